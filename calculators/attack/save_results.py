from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any

from calculators.charts import Chart
from calculators.probability import Chance
from calculators.probability.turn import SavingThrow
from calculators.probability.turn.saves import DEGREES, FAILURE
from calculators.storage.entries import Entry
from calculators.storage.roll_log import fair_dice
from calculators.web import totals
from calculators.web.buttons import Button, ButtonKind
from calculators.web.formats import number, percent
from calculators.web.notation import Cup, Expression
from calculators.web.replies import Rows, Tables

from . import description, rolling
from .outcome import Outcome, drop_table


@dataclass(frozen=True)
class SaveOdds:
    save: SavingThrow
    damage: Expression
    outcome: Outcome
    notices: list[str]
    is_open: bool | None  # the targets roll their own saves

    @property
    def rows(self) -> list[totals.Row]:
        return totals.table([self.outcome.odds], target=self.outcome.hp)

    @property
    def degrees(self) -> list[tuple[str, Chance, Fraction]]:
        """Each with its chance and its average damage."""
        save = self.save
        return [
            (DEGREES[each], save.chances[each], save.taken[each].mean) for each in save.portions
        ]

    @property
    def what(self) -> str:
        return description.of_save(self.save, with_target=not self.is_open)

    @property
    def title(self) -> str:
        average = number(self.outcome.odds.mean)
        return f"{description.of_save(self.save, with_target=True)}: average {average}"

    @property
    def summary(self) -> str:
        return f"{self.title}. The save fails {percent(self.save.fail)} of the time."

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {"damage": self.outcome.chart}

    def as_json(self) -> dict[str, Any]:
        return {"fail": float(self.save.fail), **self.outcome.as_json(), "notices": self.notices}

    @property
    def tables(self) -> Tables:
        tables = {"damage": self._damage_table}
        if self.outcome.hp:
            tables["drop"] = lambda: drop_table(["chance"], [self.outcome])
        return tables

    def _damage_table(self) -> Rows:
        yield totals.CSV_HEADER
        yield from totals.csv_rows(self.outcome.odds)

    def roll(self, random: Random = fair_dice) -> list[Entry]:
        roll = rolling.damage_alone if self.is_open else rolling.save
        return [roll(self.save, self.what, Cup(random))]

    @property
    def button(self) -> Button:
        label = self.damage.parsed.comment
        if self.is_open:
            return Button(ButtonKind.SAVE, label, self.what, self.save.taken[FAILURE].mean)
        return Button(
            ButtonKind.SAVE, label, self.what, self.outcome.odds.mean, self.save.fail.opposite
        )
