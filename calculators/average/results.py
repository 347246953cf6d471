import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random
from typing import Any, NamedTuple

from calculators.charts import Chart, Clusters, Lines, Mark, Share, Shares
from calculators.probability import Chance, TooCostly
from calculators.probability.lazy import cached_property
from calculators.probability.ranges import Range
from calculators.storage.entries import Entry
from calculators.storage.roll_log import fair_dice
from calculators.web import totals
from calculators.web.buttons import Button, ButtonKind
from calculators.web.formats import listed, number, percent, span
from calculators.web.notation import Cup
from calculators.web.replies import MOST_AT_ONCE, Rows, Tables

from .roll_odds import PERCENTILES, Goal, PlainDice, RollOdds
from .sweep import Sweep
from .tally import Tally

MOST_HEADLINES = 6


class Headline(NamedTuple):
    value: str
    caption: str


class Answer(NamedTuple):
    headlines: list[Headline]
    lead: str = ""
    are_equals: bool = False  # otherwise the first is the main one
    best: int | None = None  # among equals, the one that leads


@dataclass(frozen=True)
class MatchUp:
    first: int
    second: int
    beats: Chance
    ties: Chance
    loses: Chance


def match_ups(rolls: Sequence[RollOdds]) -> list[MatchUp]:
    pairs = combinations(enumerate(roll.odds for roll in rolls), 2)
    return [MatchUp(i, j, a.beats(b), a.ties(b), b.beats(a)) for (i, a), (j, b) in pairs]


@dataclass(frozen=True)
class Odds:
    rolls: list[RollOdds]
    match_ups: list[MatchUp]
    plain: PlainDice | None
    goal: Goal | None
    view: str
    times: int
    bands: list[Range]
    sweep: Sweep | None
    tally: Tally | None = None

    @property
    def is_comparison(self) -> bool:
        return len(self.rolls) > 1

    @property
    def target(self) -> int | None:
        return self.goal.number if self.goal else None

    @property
    def is_banded(self) -> bool:
        return any(len(totals.listed_range(roll.odds)) > totals.MOST_ROWS for roll in self.rolls)

    @property
    def rows(self) -> list[totals.Row]:
        return totals.table([roll.odds for roll in self.rolls], self.view, self.target)

    @property
    def full_rows(self) -> list[totals.FullRow]:
        return totals.full_table(self.rolls[0].odds, self.target)

    # What leads the page

    @property
    def answer(self) -> Answer:
        """What was asked for comes first."""
        first = self.rolls[0]
        asked = [self.goal.totals] if self.goal else self.bands[-1:]
        if self.is_comparison and not self.sweep:
            return self._comparison(asked[0] if asked else None)
        headlines = [Headline(percent(first.chance_of(band)), span(*band)) for band in self.bands]
        target = [Headline(percent(first.chance_of(asked[0])), str(self.goal))] if self.goal else []
        if self.sweep:
            return Answer(
                [Headline(*self.sweep.headline), *(target if self.bands else [])], self.sweep.title
            )
        if self.bands:
            return Answer((target + headlines)[:MOST_HEADLINES], are_equals=True)
        if first.success:
            return Answer(
                [*target, Headline(percent(first.success), f"chance of passing {first.name}")]
            )
        reach = Headline(first.short_range, "range")
        if target:
            return Answer([*target, Headline(number(first.odds.mean), "average"), reach])
        return Answer([Headline(number(first.odds.mean), f"average of {first.name}"), reach])

    def _comparison(self, band: Range | None) -> Answer:
        """Each roll's chance of a band, or else its average, and which is highest."""
        show: Callable[[Any], str] = percent
        figures: Sequence[Chance | Fraction]
        if band:
            measure = f"Chance of {span(*band)}"
            figures = [roll.chance_of(band) for roll in self.rolls]
        else:
            measure = "Chance of passing"
            figures = [roll.success for roll in self.rolls if roll.success]
            if len(figures) < len(self.rolls):
                figures = [roll.odds.mean for roll in self.rolls]
                measure, show = "Average", number
        headlines = [
            Headline(show(figure), roll.name)
            for figure, roll in zip(figures, self.rolls, strict=True)
        ]
        leaders = [
            name for value, name in headlines if value == show(max(figures))
        ]  # what prints alike is level
        if len(leaders) == len(self.rolls):
            verdict = "the same for both" if len(leaders) == 2 else "the same for all"
        elif len(leaders) > 1:
            verdict = f"{listed(leaders)} tie"
        else:
            verdict = f"{leaders[0]} leads"
        best = None if leaders[1:] else [name for _, name in headlines].index(leaders[0])
        return Answer(headlines, f"{measure}: {verdict}", are_equals=True, best=best)

    @property
    def bands_remark(self) -> str:
        """Why the bands' chances do not add up to 100%, if they do not."""
        in_order = sorted(self.bands, key=lambda band: -math.inf if band.low is None else band.low)
        for lower, upper in pairwise(in_order):
            if lower.high is None or upper.low is None or upper.low <= lower.high:
                return f"“{lower}” and “{upper}” overlap, so some totals count in both."
            if upper.low > lower.high + 1:
                return f"No band covers {Range(lower.high + 1, upper.low - 1)}."
        return ""

    @property
    def title(self) -> str:
        if self.is_comparison:
            return " vs ".join(roll.name for roll in self.rolls)
        return f"{self.rolls[0].name}: {self.rolls[0].answer}"

    @cached_property
    def summary(self) -> str:
        def sentence(roll: RollOdds) -> str:
            making = (
                f", {percent(roll.chance_of(self.goal.totals))} for {self.goal}"
                if self.goal
                else ""
            )
            return f"{roll.name}: {roll.answer}{making}."

        sentences = [sentence(roll) for roll in self.rolls]
        if self.sweep:
            [(value, caption), *_] = self.answer.headlines
            sentences.append(f"{self.answer.lead}: {value} {caption}.")
        return " ".join(sentences)

    # Charts

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        charts = {"totals": self._totals_chart}
        if self.bands:
            charts["bands"] = self._bands_chart
        if self.sweep:
            charts["sweep"] = self.sweep.chart
        if self.tally:
            charts["tally"] = self.tally.chart
        return charts

    @property
    def main_chart(self) -> str:
        """The one that goes with the answer, on the felt."""
        if self.sweep:
            return "sweep"
        return "bands" if self.bands else "totals"

    def _totals_chart(self) -> Chart:
        success = self.rolls[0].success
        if success and not (self.is_comparison or self.goal):
            shares = [
                Share("No", float(success.opposite), percent(success.opposite), is_strong=False),
                Share("Yes", float(success), percent(success)),
            ]
            return Shares("Does it pass?", shares)
        if not self.is_comparison:
            return totals.chart(
                self.rolls[0].odds, self.view, self.target, under=self.view == "at-most"
            )
        lines = [totals.line(roll.odds, self.view, roll.name) for roll in self.rolls]
        marks = [] if self.target is None else [Mark(self.target, f"target {number(self.target)}")]
        return Lines(totals.chart_title(self.view, "total"), lines, "Total", marks=marks)

    def _bands_chart(self) -> Chart:
        title = "Chance of each band"
        if self.is_comparison:
            chances = {
                roll.name: [float(roll.chance_of(band)) for band in self.bands]
                for roll in self.rolls
            }
            return Clusters(title, list(map(_short_name, self.bands)), chances, "Total")
        by_band = {span(*band): self.rolls[0].chance_of(band) for band in self.bands}
        return Shares(
            title, [Share(name, float(chance), percent(chance)) for name, chance in by_band.items()]
        )

    # Data

    def as_json(self) -> dict[str, Any]:
        rolls = [roll.as_json() for roll in self.rolls]
        # Against a second roll of itself, a roll wins half of the times that it does not tie.
        beats = [
            [max(0, 1 - sum(chance**2 for _, chance in roll["outcomes"])) / 2] * len(rolls)
            for roll in rolls
        ]
        for pair in self.match_ups:
            beats[pair.first][pair.second], beats[pair.second][pair.first] = (
                float(pair.beats),
                float(pair.loses),
            )
        bands = [
            {
                "from": band.low,
                "to": band.high,
                "chances": [float(roll.chance_of(band)) for roll in self.rolls],
            }
            for band in self.bands
        ]
        return {
            "rolls": rolls,
            "beats": beats,
            "bands": bands or None,
            "sweep": self.sweep and self.sweep.as_json(),
        }

    @property
    def tables(self) -> Tables:
        tables = {"totals": self._totals_table, "figures": self._figures_table}
        if self.is_comparison:
            tables["head-to-head"] = self._head_to_head_table
        if self.bands:
            tables["bands"] = self._bands_table
        if self.sweep:
            tables["sweep"] = self.sweep.table
        if self.tally:
            tables["tally"] = self.tally.table
        return tables

    def _totals_table(self) -> Rows:
        if not self.is_comparison:
            yield totals.CSV_HEADER
            yield from totals.csv_rows(self.rolls[0].odds)
            return
        yield *totals.CSV_HEADER, "roll"
        for roll in self.rolls:
            yield from ((*row, roll.csv_name) for row in totals.csv_rows(roll.odds))

    def _figures_table(self) -> Rows:
        ranks = (f"percentile_{rank}" for rank in PERCENTILES)
        yield (
            "roll",
            "average",
            "stat_block",
            "sd",
            "min",
            "max",
            "median",
            *ranks,
            *self.rolls[0].target_chances,
        )
        for roll in self.rolls:
            odds = roll.odds
            figures = (
                float(odds.mean),
                odds.rounded_down_mean,
                odds.sd,
                odds.min,
                odds.max,
                odds.median,
            )
            yield (
                roll.name,
                *figures,
                *roll.percentiles.values(),
                *map(float, roll.target_chances.values()),
            )

    def _head_to_head_table(self) -> Rows:
        yield "roll", "against", "beats", "ties", "loses"
        for pair in self.match_ups:
            names = self.rolls[pair.first].name, self.rolls[pair.second].name
            yield *names, float(pair.beats), float(pair.ties), float(pair.loses)

    def _bands_table(self) -> Rows:
        yield "from", "to", *(roll.name for roll in self.rolls)
        for band in self.bands:
            yield *band, *(float(roll.chance_of(band)) for roll in self.rolls)

    def roll(self, random: Random = fair_dice) -> list[Entry]:
        wanted = [roll for roll in self.rolls for _ in range(roll.expression.times)] * self.times
        if len(wanted) > MOST_AT_ONCE:
            raise TooCostly
        cup = Cup(random)
        return [roll.roll(cup, self.bands) for roll in wanted]

    @property
    def button(self) -> Button:
        first = self.rolls[0]
        what = ", ".join(roll.expression.text for roll in self.rolls)
        chance = first.chance_of(self.goal.totals) if self.goal else first.success
        is_plain = not (self.is_comparison or self.goal or self.bands or self.times > 1)
        line = first.expression.typed if is_plain else ""
        label = first.expression.parsed.comment
        return Button(ButtonKind.ROLL, label, what, first.odds.mean, chance, line=line)


def _short_name(band: Range) -> str:
    if band.low is None:
        return f"≤{band.high}"
    if band.high is None:
        return f"{band.low}+"
    return span(*band).replace(" to ", "–")
