"""One roll on a book of tables, following its links."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from calculators.probability import notation, prices
from calculators.probability.budget import spend
from calculators.probability.notation.dice_roller import Face
from calculators.readers.text import DICE

from .table import Link, Row, Table

NOTHING = ("-", "–", "—")
AMOUNT = re.compile(rf"{DICE}[ x×*0-9,()]{{0,30}}")


@dataclass
class TableRoll:
    """The first table's total, every die rolled, and the result of each table reached."""

    total: int = 0
    faces: list[Face] = field(default_factory=list)
    results: list[str] = field(default_factory=list)


def roll_on(tables: Sequence[Table], random: Random, modifier: int, most_dice: int) -> TableRoll:
    roller = _Roller(tables, random, most_dice)
    roller.rolled.total = roller.roll(tables[0].die) + modifier
    roller.visit(0, roller.rolled.total)
    return roller.rolled


class _Roller:
    def __init__(self, tables: Sequence[Table], random: Random, most_dice: int) -> None:
        self.tables, self.random, self.most_dice = tables, random, most_dice
        self.rolled = TableRoll()

    def roll(self, dice: str) -> int:
        spend(prices.parsing(dice))
        dice_left = self.most_dice - len(self.rolled.faces)
        total, faces = notation.roll(notation.parse(dice).tree, self.random, dice_left)
        self.rolled.faces += faces
        return total

    def visit(self, index: int, total: int) -> None:
        table = self.tables[index]
        rows = _rows_for(table, total)
        spend(prices.table_lookup(len(table.rows), [row.text for row in rows]))
        result = " AND ".join(self.text_of(table, row) for row in rows)
        if len(rows) > 1:
            result += " (these rows overlap)"
        if not rows:
            result = f"No row covers {total}: the table has a gap there."
        if self.rolled.results:
            result = f"{table.title or 'Again'} ({total}): {result}"
        self.rolled.results.append(result)
        for row in rows:
            for link in row.links:
                for _ in range(self.roll(link.times)):
                    self.visit(link.table, self.total_for(link))

    def total_for(self, link: Link) -> int:
        table = self.tables[link.table]
        while True:
            total = self.roll(table.die)
            spend(prices.table_lookup(len(table.rows), []))
            onward = (other.table for row in _rows_for(table, total) for other in row.links)
            if not link.skips_repeats or link.table not in onward:
                return total

    def text_of(self, table: Table, row: Row) -> str:
        """Among several columns, each cell is named: "11 (3d6) GP", or "Trade: Smith"."""
        texts = []
        for index, cell in enumerate(row.cells):
            text = self.with_dice_rolled(row, index)
            name = "".join(table.columns[index : index + 1]) if row.cells[1:] else ""
            if not cell or (name and cell in NOTHING):
                continue
            if not name:
                texts.append(text)
            elif AMOUNT.fullmatch(cell):
                texts.append(f"{text} {name}")
            else:
                texts.append(f"{name}: {text}")
        return " | ".join(texts) or "(blank)"

    def with_dice_rolled(self, row: Row, cell: int) -> str:
        text, pieces, done = row.cells[cell], [], 0
        assert row.meaning
        for dice in row.meaning.dice:
            if dice.cell == cell:
                pieces.append(
                    f"{text[done : dice.start]}{self.roll(dice.roll):,} "
                    f"({text[dice.start : dice.end]})"
                )
                done = dice.end
        return "".join(pieces) + text[done:]


def _rows_for(table: Table, total: int) -> list[Row]:
    """A modifier can take the total off either end of the table, where the end row stands."""
    lowest, highest = table.odds.bounds
    lowest = min(lowest, *(row.low for row in table.rows))
    highest = max(highest, *(row.high for row in table.rows))
    total = min(max(total, lowest), highest)
    return table.rows_in(total, total)
