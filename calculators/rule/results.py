from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from calculators.charts import MOST_SHARES, Chart, Share, Shares
from calculators.probability import Chance, Distribution, notation
from calculators.probability.lazy import cached_property
from calculators.probability.notation.reading import sentences
from calculators.probability.notation.rolling import roll_rule
from calculators.probability.notation.tree import is_yes_or_no
from calculators.probability.rules import OTHER, Answer, ParsedRule
from calculators.readers.text import shortened
from calculators.storage.entries import Entry, Meaning
from calculators.storage.roll_log import fair_dice
from calculators.web import totals
from calculators.web.buttons import Button, ButtonKind
from calculators.web.formats import number, percent, span
from calculators.web.notation import faces_of
from calculators.web.replies import Rows, Tables

from .rolls import parts_of
from .sweep import Sweep

UNSURE_AVERAGE = "The average hangs on rolls too rare to follow, and may be far larger, or endless."
MOST_HEADLINES = 6


@dataclass(frozen=True)
class RuleOdds:
    parsed: ParsedRule
    answer: Answer
    sweep: Sweep | None

    @property
    def outcomes(self) -> dict[str, Chance]:
        return self.answer.outcomes

    @property
    def value(self) -> Distribution | None:
        return self.answer.value

    @property
    def given(self) -> Chance | None:
        return self.answer.given

    @cached_property
    def text(self) -> str:
        return notation.text(self.parsed.rule)

    @property
    def value_name(self) -> str:
        value = self.parsed.rule.value
        return shortened(notation.text(value), 50) if value else ""

    @property
    def success(self) -> Chance | None:
        """If the value is a test, the chance that it holds."""
        if self.value and is_yes_or_no(self.parsed.rule):
            return self.value.at_least(1)
        return None

    @property
    def reading(self) -> list[str]:
        return list(sentences(self.parsed.rule))

    @property
    def impossible(self) -> list[str]:
        """A sentence on each outcome that never happens, unless a varied number lets it."""
        answers = [
            self.outcomes,
            *(cell.outcomes for cell in (self.sweep.cells.values() if self.sweep else ())),
        ]
        return [
            f"“{name}” {'can never happen' if chance.exact else 'happens almost never, if ever'}"
            + (": an outcome above it may take all its rolls." if index else ".")
            for index, (name, chance) in enumerate(self.outcomes.items())
            if not any(name in each and each[name].ways for each in answers)
        ]

    @cached_property
    def warnings(self) -> list[str]:
        warnings = self.impossible
        if self.value and _hangs_on_its_tail(self.value):
            warnings.append(UNSURE_AVERAGE)
        if self.sweep and self.sweep.gaps:
            warnings.append(self.sweep.about_gaps)
        return warnings

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.warnings) or any(notice.urgent for notice in self.parsed.notices)

    @property
    def headlines(self) -> list[tuple[str, str]]:
        if self.sweep:
            return [self.sweep.headline]
        if self.outcomes:
            return [(percent(chance), name) for name, chance in self.outcomes.items()][
                :MOST_HEADLINES
            ]
        assert self.value
        if self.success:
            figures = [(percent(self.success), f"chance that {self.value_name}")]
        else:
            extent = span(self.value.min, self.value.max)
            average = number(self.value.mean), f"average of {self.value_name}"
            figures = [average, (extent, "lowest to highest")]
        if self.given:
            return [figures[0], (percent(self.given), "of rolls qualify")]
        return figures

    @property
    def summary(self) -> str:
        return ", ".join(f"{caption} {figure}" for figure, caption in self.headlines) + "."

    @property
    def title(self) -> str:
        return shortened(self.summary.rstrip("."), 90)

    @property
    def rows(self) -> list[totals.FullRow]:
        return totals.full_table(self.value) if self.value else []

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        charts: dict[str, Callable[[], Chart]] = {}
        if self.outcomes:
            charts["outcomes"] = self._outcomes_chart
        if value := self.value:
            charts["value"] = lambda: totals.chart(value, noun="value", x_label="Value")
        if self.sweep:
            charts["sweep"] = self.sweep.chart
        return charts

    @property
    def main_chart(self) -> str:
        """The one that goes with the headlines."""
        if self.sweep:
            return "sweep"
        return next(iter(self.charts))

    def _outcomes_chart(self) -> Chart:
        shares = [
            Share(name, float(chance), percent(chance), name != OTHER)
            for name, chance in self.outcomes.items()
        ]
        title = (
            f"The first {MOST_SHARES} outcomes"
            if shares[MOST_SHARES:]
            else "Chance of each outcome"
        )
        return Shares(title, shares[:MOST_SHARES])

    def as_json(self) -> dict[str, Any]:
        value = None
        if odds := self.value:
            value = {"mean": float(odds.mean), "sd": odds.sd, "min": odds.min, "max": odds.max}
        return {
            "outcomes": {name: float(chance) for name, chance in self.outcomes.items()},
            "value": odds and value and {**value, "outcomes": totals.outcomes(odds)},
            "given": self.given and float(self.given),
            "reading": " ".join(self.reading),
            "notices": [notice.message for notice in self.parsed.notices] + self.warnings,
            "sweep": self.sweep and self.sweep.as_json(),
        }

    @property
    def tables(self) -> Tables:
        tables: dict[str, Callable[[], Rows]] = {}
        if self.outcomes:
            chances = [(name, float(chance)) for name, chance in self.outcomes.items()]
            tables["outcomes"] = lambda: [("outcome", "chance"), *chances]
        if value := self.value:
            tables["value"] = lambda: [totals.CSV_HEADER, *totals.csv_rows(value)]
        if self.sweep:
            tables["sweep"] = self.sweep.table
        if self.sweep and self.sweep.is_a_grid:
            tables["grid"] = self.sweep.grid
        return tables

    def roll(self, random: Random = fair_dice) -> list[Entry]:
        rule = self.parsed.rule
        steps, index, value, other_faces = roll_rule(rule, random)
        shown = [step for step in steps if step.in_pass or step.name not in self.parsed.numbers]
        parts = parts_of(shown)
        outcome = OTHER if index is None else rule.outcomes[index][0]
        headline = outcome if rule.outcomes else ""
        if self.success and not rule.outcomes:
            headline = "Yes" if value else "No"
        elif rule.outcomes and value is not None:
            headline = f"{outcome}: {number(value)}"
        total = value if value is not None else next((part.total for part in parts), 0)
        what = shortened(self.text, 120)
        has_total = value is not None and not (self.success and not rule.outcomes)
        meaning = Meaning(headline=headline, has_total=has_total)
        return [Entry(what, faces_of(other_faces), total, meaning=meaning, parts=parts)]

    @property
    def button(self) -> Button:
        label = "/".join(self.outcomes) or self.value_name
        mean = self.value.mean if self.value else None
        what = shortened(self.text, 40)
        notes = tuple(notice.message for notice in self.parsed.notices if notice.urgent)
        return Button(ButtonKind.ROLL, shortened(label, 40), what, mean, self.success, notes)


def _hangs_on_its_tail(odds: Distribution) -> bool:
    """As a prize does that doubles with each pass: its last listed totals still move the mean."""
    listed = totals.listed_range(odds)
    unlisted = [*range(listed.start), *range(listed.stop, len(odds))]
    moved = sum(abs(odds.totals[index]) * odds.weights[index] for index in unlisted) / odds.out_of
    return moved > 1e-4 * max(1.0, abs(float(odds.mean)))
