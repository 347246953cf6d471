from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from calculators.charts import Chart
from calculators.probability import Distribution
from calculators.web import totals
from calculators.web.formats import number, percent, signed


@dataclass(frozen=True)
class PlainDice:
    dice: int
    sides: int
    modifier: int

    @property
    def notation(self) -> str:
        return f"{self.dice}d{self.sides}{signed(self.modifier)}"


@dataclass(frozen=True)
class Odds:
    plain: PlainDice
    odds: Distribution
    target: int | None
    view: str

    @property
    def range(self) -> int:
        return self.odds.totals[-1] - self.odds.totals[0]

    @property
    def rows(self) -> list[totals.Band]:
        return totals.bands([self.odds])

    @property
    def title(self) -> str:
        return f"{self.plain.notation}: average {number(self.odds.mean)}"

    @property
    def summary(self) -> str:
        text = f"{self.plain.notation} averages {number(self.odds.mean)}."
        if self.target is None:
            return text
        return f"{text} It rolls {number(self.target)} or more {percent(self.odds.at_least(self.target))} of the time."

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {"totals": lambda: totals.chart(self.odds, self.view, self.target, under=self.view == "at-most")}

    def as_json(self) -> dict[str, Any]:
        odds, target = self.odds, self.target
        roll = {
            "notation": self.plain.notation,
            "reading": f"Roll {self.plain.notation}.",
            "notices": [],
            "mean": float(odds.mean),
            "sd": odds.sd,
            "min": odds.min,
            "max": odds.max,
            "median": odds.median,
            "outcomes": totals.outcomes(odds),
        }
        for chance in (odds.at_least, odds.exactly, odds.at_most):
            roll[chance.__name__] = None if target is None else float(chance(target))
        return {"rolls": [roll], "beats": [[0.0]]}

    def as_csv(self) -> Iterator[Sequence[object]]:
        yield "total", "exactly", "at_least", "at_most"
        yield from totals.csv_rows(self.odds)
