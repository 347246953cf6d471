from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any

from calculators.charts import Chart, Lines, Mark
from calculators.probability import Chance, Distribution, notation
from calculators.probability.lazy import cached_property
from calculators.probability.notation.rolling import MOST_DICE, Rolled
from calculators.probability.notation.terms import plain_roll
from calculators.probability.notation.tree import Node, is_yes_or_no
from calculators.probability.ranges import Range
from calculators.web import totals
from calculators.web.formats import listed, number, percent, shortened
from calculators.web.notation import Expression, throws
from calculators.web.roll_log import Roll, fair_dice

from .sweep import Sweep, chance_of

PERCENTILES = (5, 25, 75, 95)
MOST_LIKELIEST = 4


@dataclass(frozen=True)
class PlainDice:
    dice: int
    sides: int
    modifier: int

    @property
    def tree(self) -> Node:
        return plain_roll(self.dice, self.sides, self.modifier)

    def expression(self) -> Expression:
        tree = self.tree
        return Expression(notation.text(tree), notation.Parsed(tree, [], [], ""), notation.odds(tree))


@dataclass(frozen=True)
class RollOdds:
    expression: Expression
    target: int | None

    @property
    def odds(self) -> Distribution:
        return self.expression.odds

    @cached_property
    def name(self) -> str:
        return shortened(self.expression.parsed.name or self.expression.text, 40)

    @property
    def success(self) -> Chance | None:
        """For a test such as 1d20+5>=15, the chance that it passes."""
        return self.odds.at_least(1) if is_yes_or_no(self.expression.parsed.tree) else None

    @property
    def answer(self) -> str:
        return percent(self.success) if self.success else f"average {number(self.odds.mean)}"

    @cached_property
    def target_chances(self) -> dict[str, Chance]:
        if (target := self.target) is None:
            return {}
        odds = self.odds
        return {"at_least": odds.at_least(target), "exactly": odds.exactly(target), "at_most": odds.at_most(target)}

    @property
    def range(self) -> int | None:
        low, high = self.odds.min, self.odds.max
        return None if low is None or high is None else high - low

    @property
    def percentiles(self) -> dict[int, int]:
        return {rank: self.odds.quantile(rank) for rank in PERCENTILES}

    @property
    def likeliest(self) -> str:
        found = self.odds.likeliest
        if len(found) <= MOST_LIKELIEST:
            return listed(map(number, found))
        if len(found) == len(self.odds):
            return "All alike"
        if found[-1] - found[0] + 1 == len(found):
            return f"{number(found[0])} to {number(found[-1])}"
        return f"{number(found[0])} and {number(len(found) - 1)} others"

    def chance_of(self, band: Range) -> Chance:
        return chance_of(band, self.odds)

    def as_json(self) -> dict[str, Any]:
        odds, parsed = self.odds, self.expression.parsed
        return {
            "notation": self.expression.text,
            "label": parsed.name,
            "reading": self.expression.reading,
            "notices": [notice.message for notice in parsed.notices],
            "mean": float(odds.mean),
            "stat_block": odds.rounded_down_mean,
            "sd": odds.sd,
            "min": odds.min,
            "max": odds.max,
            "median": odds.median,
            "percentiles": self.percentiles,
            "outcomes": totals.outcomes(odds),
            **dict.fromkeys(("at_least", "exactly", "at_most")),
            **{key: float(chance) for key, chance in self.target_chances.items()},
        }

    def logged(self, rolled: Rolled) -> Roll:
        total, verdict, tone = rolled.total, "", ""
        if self.success or self.target is not None:
            made_it = total >= (1 if self.success else self.target or 0)
            verdict, tone = ("Success", "good") if made_it else ("Failure", "bad")
        beaten, beating = self.odds.at_most(total - 1), self.odds.at_least(total + 1)
        note = "" if self.success else f"Higher than {percent(beaten)} of rolls, lower than {percent(beating)}."
        label = shortened(self.expression.parsed.name, 80)
        return Roll(self.expression.text, throws(rolled.faces), total, label, verdict, tone, note)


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
    target: int | None
    view: str
    times: int
    bands: list[Range]
    sweep: Sweep | None

    @property
    def highest(self) -> RollOdds:
        return max(self.rolls, key=lambda roll: roll.odds.mean)

    @property
    def surest(self) -> RollOdds:
        """The likeliest to make the target, which need not be the one with the highest average."""
        return max(self.rolls, key=lambda roll: float(roll.target_chances["at_least"]))

    @property
    def has_urgent_notice(self) -> bool:
        return any(notice.urgent for roll in self.rolls for notice in roll.expression.parsed.notices)

    @property
    def is_banded(self) -> bool:
        return any(len(totals.listed_range(roll.odds)) > totals.MOST_ROWS for roll in self.rolls)

    @property
    def rows(self) -> list[totals.Row]:
        return totals.table([roll.odds for roll in self.rolls], self.view, self.target)

    @property
    def title(self) -> str:
        if len(self.rolls) > 1:
            return " vs ".join(roll.name for roll in self.rolls)
        return f"{self.rolls[0].name}: {self.rolls[0].answer}"

    @cached_property
    def summary(self) -> str:
        def sentence(roll: RollOdds) -> str:
            chance = roll.target_chances.get("at_least")
            making = f", {percent(chance)} for {number(self.target or 0)} or more" if chance else ""
            return f"{roll.name}: {roll.answer}{making}."

        return " ".join(map(sentence, self.rolls))

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {"totals": self._chart, **({"sweep": self.sweep.chart} if self.sweep else {})}

    def _chart(self) -> Chart:
        if len(self.rolls) == 1:
            return totals.chart(self.rolls[0].odds, self.view, self.target, under=self.view == "at-most")
        lines = [
            totals.line(roll.odds, self.view, f"{shortened(roll.name, 12)}: {number(roll.odds.mean, 1)}")
            for roll in self.rolls
        ]
        marks = [] if self.target is None else [Mark(self.target, f"target {number(self.target)}")]
        return Lines(lines, f"Chance of {totals.VIEWS[self.view].lower()} this total", marks=marks)

    def as_json(self) -> dict[str, Any]:
        rolls = [roll.as_json() for roll in self.rolls]
        # Against a second roll of itself, a roll wins half of the times that it does not tie.
        beats = [[max(0, 1 - sum(chance**2 for _, chance in roll["outcomes"])) / 2] * len(rolls) for roll in rolls]
        for pair in self.match_ups:
            beats[pair.first][pair.second], beats[pair.second][pair.first] = float(pair.beats), float(pair.loses)
        bands = [
            {"from": band.low, "to": band.high, "chances": [float(roll.chance_of(band)) for roll in self.rolls]}
            for band in self.bands
        ]
        return {"rolls": rolls, "beats": beats, "bands": bands or None, "sweep": self.sweep and self.sweep.as_json()}

    def as_csv(self) -> Iterator[Sequence[object]]:
        several = len(self.rolls) > 1
        yield *totals.CSV_HEADER, *["roll"] * several
        for roll in self.rolls:
            yield from ((*row, *[roll.name] * several) for row in totals.csv_rows(roll.odds))

    def roll(self, random: Random = fair_dice) -> list[Roll]:
        entries, allowance = [], MOST_DICE
        for roll in self.rolls * self.times:
            rolled = notation.roll(roll.expression.parsed.tree, random, allowance)
            allowance -= len(rolled.faces)
            entries.append(roll.logged(rolled))
        return entries
