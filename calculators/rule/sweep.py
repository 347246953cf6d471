"""A rule as one or two of its numbers change."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from calculators.charts import MOST_LINES, Chart, HeatMap, Line, Lines
from calculators.probability import Chance, prices
from calculators.probability.budget import spend
from calculators.probability.notation import NotationError
from calculators.probability.notation.tree import Rule, is_yes_or_no
from calculators.probability.rules import Answer, parse_rule
from calculators.web.formats import listed, number, percent
from calculators.web.replies import Rows

NEVER = Chance(0, 1)
GAP = "–"
ROW_LENGTH = 36  # the characters of a grid's figures that fit across a phone
NARROWEST_COLUMN = 6

Numbers = tuple[int, ...]  # one from each axis


class VariedName(NamedTuple):
    name: str
    numbers: range


class Cell(NamedTuple):
    outcomes: dict[str, Chance]
    mean: Fraction | None
    success: Chance | None  # if the value is a test


class Column(NamedTuple):
    name: str
    is_an_outcome: bool
    is_a_chance: bool

    def figure(self, cell: Cell) -> Chance | Fraction:
        if self.is_an_outcome:
            return cell.outcomes.get(self.name, NEVER)
        if self.is_a_chance:
            return cell.success or NEVER
        return cell.mean or Fraction()

    def amount(self, cell: Cell | None) -> float | None:
        if cell is None:
            return None
        return float(self.figure(cell))

    def text(self, cell: Cell | None) -> str:
        if cell is None:
            return GAP
        if self.is_a_chance:
            return percent(self.figure(cell))
        return number(float(self.figure(cell)))


@dataclass(frozen=True)
class Sweep:
    axes: list[VariedName]
    cells: dict[Numbers, Cell]
    gaps: dict[Numbers, str]  # where the rule has no answer, as with a divisor of 0, and why
    columns: list[Column]
    shown: Column  # in a grid, which has room for one figure

    @classmethod
    def of(cls, typed: str, axes: list[VariedName], show: str) -> "Sweep":
        """Raises NotationError if no cell has an answer."""
        cells, gaps = {}, {}
        for numbers in product(*(axis.numbers for axis in axes)):
            given = {axis.name: each for axis, each in zip(axes, numbers, strict=True)}
            spend(prices.reparsing_a_rule(len(typed)))
            try:
                cells[numbers] = _cell(parse_rule(typed, given).rule)
            except NotationError as error:
                where = listed(f"{name} = {each}" for name, each in given.items())
                gaps[numbers] = f"With {where}: {error.message}"
        if not cells:
            raise NotationError(next(iter(gaps.values())), (0, 0))
        names = {name: None for cell in cells.values() for name in cell.outcomes}
        columns = [Column(name, True, True) for name in names]
        if all(cell.success for cell in cells.values()):
            columns.append(Column("Chance", is_an_outcome=False, is_a_chance=True))
        elif all(cell.mean is not None for cell in cells.values()):
            columns.append(Column("Average", is_an_outcome=False, is_a_chance=False))
        shown = next((each for each in columns if each.name.lower() == show.lower()), columns[0])
        return cls(axes, cells, gaps, columns, shown)

    @property
    def rows(self) -> list[tuple[Numbers, Cell | None]]:
        """Gaps too. The last axis changes fastest."""
        places = product(*(axis.numbers for axis in self.axes))
        return [(numbers, self.cells.get(numbers)) for numbers in places]

    @property
    def about_gaps(self) -> str:
        reason = next(iter(self.gaps.values()))
        return f"A dash in the table marks where the rule has no answer. {reason}"

    @property
    def is_a_grid(self) -> bool:
        return len(self.axes) > 1

    @property
    def strips(self) -> list[range]:
        """The first axis, cut into even runs that each fit across a phone."""
        numbers = self.axes[0].numbers
        longest = max(len(self.shown.text(cell)) for cell in self.cells.values())
        most_columns = max(1, ROW_LENGTH // max(longest + 1, NARROWEST_COLUMN))
        count = math.ceil(len(numbers) / most_columns)
        width = math.ceil(len(numbers) / count)
        return [numbers[start : start + width] for start in range(0, len(numbers), width)]

    @property
    def title(self) -> str:
        return f"{self.shown.name}, by {listed(axis.name for axis in self.axes)}"

    @property
    def headline(self) -> tuple[str, str]:
        """A line's two ends, or a grid's least and greatest figures."""
        cells, shown = list(self.cells.values()), self.shown
        least, *_, most = sorted([cells[0], *cells], key=lambda cell: float(shown.figure(cell)))
        if self.is_a_grid:
            return f"{shown.text(least)} to {shown.text(most)}", self.title
        name, numbers = self.axes[0].name, [x for (x,) in self.cells]
        ends = shown.text(cells[0]), shown.text(cells[-1])
        caption = f"{shown.name}, as {name} goes from {numbers[0]} to {numbers[-1]}"
        if shown.text(most) not in ends:
            caption += f". It peaks at {shown.text(most)}, at {numbers[cells.index(most)]}"
        return " to ".join(ends), caption

    def chart(self) -> Chart:
        if self.is_a_grid:
            return self._heat_map()
        [first] = self.axes
        alike = [each for each in self.columns if each.is_a_chance == self.shown.is_a_chance]
        lines = [
            Line(
                column.name,
                [x for (x,) in self.cells],
                [float(column.figure(cell)) for cell in self.cells.values()],
            )
            for column in alike[:MOST_LINES]
        ]
        title = f"As {first.name} changes"
        return Lines(title, lines, first.name, percent=self.shown.is_a_chance)

    def _heat_map(self) -> HeatMap:
        xs, ys = self.axes
        known = {numbers: float(self.shown.figure(cell)) for numbers, cell in self.cells.items()}
        grid = [[(x, y) for y in ys.numbers] for x in xs.numbers]
        figures = [[known.get(place) for place in column] for column in grid]
        texts = [[_short(self.shown, self.cells.get(place)) for place in column] for column in grid]
        return HeatMap(self.title, xs.numbers, ys.numbers, figures, texts, xs.name, ys.name)

    def table(self) -> Rows:
        yield *(axis.name for axis in self.axes), *(column.name for column in self.columns)
        for numbers, cell in self.rows:
            yield *numbers, *(column.amount(cell) for column in self.columns)

    def grid(self) -> Rows:
        first, second = self.axes
        yield f"{first.name} by {second.name}", *second.numbers
        for x in first.numbers:
            yield x, *(self.shown.amount(self.cells.get((x, y))) for y in second.numbers)

    def as_json(self) -> list[dict[str, Any]]:
        outcomes = [column for column in self.columns if column.is_an_outcome]
        return [
            {
                "vary": numbers[0],
                "across": numbers[1] if len(numbers) > 1 else None,
                "outcomes": {column.name: column.amount(cell) for column in outcomes},
                "mean": None if cell is None or cell.mean is None else float(cell.mean),
                "error": self.gaps.get(numbers),
            }
            for numbers, cell in self.rows
        ]


def _cell(rule: Rule) -> Cell:
    outcomes, value, _ = Answer.of(rule)
    if not value:
        return Cell(outcomes, None, None)
    spend(prices.averaging(len(value), value.bits))
    success = value.at_least(1) if is_yes_or_no(rule) else None
    return Cell(outcomes, value.mean, success)


def _short(column: Column, cell: Cell | None) -> str:
    """For a cell of the heat map. Only what is certain is 0% or 100%."""
    if cell is None:
        return GAP
    figure = float(column.figure(cell))
    if not column.is_a_chance:
        return number(figure, 1)
    if 0.005 <= figure < 0.995:
        return f"{figure:.0%}"
    text = column.text(cell)
    if text in ("0%", "100%"):
        return text
    return "<1%" if figure < 0.5 else ">99%"
