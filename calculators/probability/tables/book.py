"""The tables of one text, and the links by which a row sends the roll on to another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from random import Random

from .. import notation
from ..budget import spend
from ..lazy import cached_property
from ..notation.rolling import MOST_DICE, Face
from .table import Row, Table, TableError

MOST_TABLES = 50
MOST_VISITS = 100  # tables rolled on in one roll
LINK = re.compile(
    r"\[([^\[\]]{1,80})\]|(?:\broll (?:again |once |(twice) )?on|\bsee|\bgo to|->|→) ?(?=([^.,;:!?()\[\]]{1,80}))",
    re.IGNORECASE,
)
DICE = r"(?:[1-9][0-9]{0,3})?d(?:[1-9][0-9]{0,3}|%)(?:[kd][hl][0-9]{1,2})?"
ADDED = rf" ?[-+−] ?(?:{DICE}|[0-9]{{1,6}}(?![0-9%]))"
TIMES = r" ?[x×*] ?[0-9]{1,6}(?:,[0-9]{3})?"
DICE_IN_TEXT = re.compile(rf"(?<![\w.]){DICE}(?:{ADDED}){{0,4}}(?:{TIMES})?(?!\w)", re.IGNORECASE)


@dataclass
class Draw:
    """One roll on a book: the first table's total, every die thrown, and the result of each table reached."""

    total: int = 0
    faces: list[Face] = field(default_factory=list)
    results: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Book:
    tables: Sequence[Table]  # the first is the one rolled on
    notices: Sequence[str] = ()

    @classmethod
    def checked(cls, tables: Sequence[Table], notices: Sequence[str]) -> "Book":
        book = cls(tables, notices)
        if sum(book.most_visits) > MOST_VISITS:
            raise TableError(f"One roll could lead to over {MOST_VISITS} more. Link fewer tables from each row.")
        return book

    @cached_property
    def _by_name(self) -> dict[str, int]:
        names = {_name(table.title): index for index, table in reversed(list(enumerate(self.tables)))}
        return {name: index for name, index in names.items() if name}

    @cached_property
    def links(self) -> list[dict[Row, list[int]]]:
        """For each table, the rows that lead on, and the tables that they lead to."""
        return [
            {row: found for row in table.rows if (found := list(islice(self._links_in(row.text, index), MOST_VISITS)))}
            for index, table in enumerate(self.tables)
        ]

    def _links_in(self, text: str, here: int) -> Iterator[int]:
        for match in LINK.finditer(text) if self._by_name else ():
            if match[1]:
                names = [_name(match[1])]
            else:
                words = _name(match[3]).split()
                names = [" ".join(words[:count]) for count in range(min(len(words), 8), 0, -1)]
            target = next((self._by_name[name] for name in names if name in self._by_name), None)
            if target is not None and (target != here or "roll" in match[0].lower() or match[1]):
                yield from [target] * (2 if match[2] else 1)

    @cached_property
    def _order(self) -> list[int]:
        """The tables, each before those that it leads to."""
        onward = {index: {to for found in links.values() for to in found} for index, links in enumerate(self.links)}
        try:
            return list(TopologicalSorter(onward).static_order())[::-1]
        except CycleError as error:
            loop = " → ".join(self.tables[index].title[:40] for index in reversed(error.args[1]))
            raise TableError(f"These tables send the roll round in a loop: {loop}. Remove one link.") from error

    @cached_property
    def visits(self) -> list[Fraction]:
        """How often one roll reaches each table, on average: a chance, where it cannot happen twice."""
        visits = [Fraction(index == 0) for index in range(len(self.tables))]
        for index in self._order:
            table, ways = self.tables[index], [0] * len(visits)
            for row in table.rows:
                for target in self.links[index].get(row, ()):
                    ways[target] += table.chance(row).ways
            for target in filter(ways.__getitem__, range(len(ways))):
                visits[target] += visits[index] * Fraction(ways[target], table.odds.out_of)
        return visits

    @cached_property
    def most_visits(self) -> list[int]:
        """The most times that one roll can reach each table."""
        count = len(self.tables)
        onward = [[0] * count for _ in range(count)]  # the same, starting from each table
        for index in reversed(self._order):
            table, links = self.tables[index], self.links[index]
            by_row = [
                [sum(column) for column in zip(*(onward[to] for to in found), strict=True)] for found in links.values()
            ]
            together = sum if by_row and table.overlaps else max  # overlapping rows are all followed
            onward[index] = [together(column) for column in zip(*by_row, strict=True)] or [0] * count
            onward[index][index] += 1
        return onward[0]

    def roll(self, random: Random, modifier: int = 0, most_dice: int = MOST_DICE) -> Draw:
        draw = Draw()

        def throw(dice: str) -> int:
            spend(20 * len(dice))
            total, faces = notation.roll(notation.parse(dice).tree, random, most_dice - len(draw.faces))
            draw.faces += faces
            return total

        def rolled_in(match: re.Match[str]) -> str:
            return f"{throw(match[0].replace(',', '')):,} ({match[0]})"

        def visit(index: int, total: int) -> None:
            table = self.tables[index]
            rows = _rows_for(table, total)
            spend(len(table.rows) * 0.5 + sum(3 + len(row.text) * 0.15 for row in rows))
            texts = [DICE_IN_TEXT.sub(rolled_in, row.text) or "(blank)" for row in rows]
            result = " AND ".join(texts) + " (these rows overlap)" * (len(rows) > 1)
            result = result or f"No row covers {total}: the table has a gap there."
            draw.results.append(f"{table.title} ({total}): {result}" if draw.results else result)
            for target in (target for row in rows for target in self.links[index].get(row, ())):
                visit(target, throw(self.tables[target].die))

        draw.total = throw(self.tables[0].die) + modifier
        visit(0, draw.total)
        return draw


def _rows_for(table: Table, total: int) -> list[Row]:
    """A modifier can take the total off either end of the table, where the end row stands."""
    lowest, highest = table.odds.bounds
    lowest, highest = min(lowest, *(row.low for row in table.rows)), max(highest, *(row.high for row in table.rows))
    total = min(max(total, lowest), highest)
    return table.rows_in(total, total)


def _name(title: str) -> str:
    """A title as a link may give it: in any case, with or without "the", "table" and a die in brackets."""
    words = re.sub(r"\([^()]*\)|[^\w\s]", " ", title[:200].casefold()).split()
    return " ".join(word for word in words if word not in ("the", "table", "subtable"))
