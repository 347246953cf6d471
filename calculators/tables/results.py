"""What the pages, JSON and charts say about a book of tables."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any
from urllib.parse import urlencode

from calculators.charts import MOST_SHARES, Bars, Chart, Share, Shares
from calculators.probability import Distribution
from calculators.probability.notation.rolling import MOST_DICE
from calculators.readers.tables import Book, Table
from calculators.readers.tables.export import own_name
from calculators.readers.tables.table import span
from calculators.readers.text import shortened, tidy
from calculators.storage.entries import Entry, Meaning
from calculators.storage.roll_log import fair_dice
from calculators.web.formats import percent, signed
from calculators.web.notation import faces_of

MOST_BARS = 200
LONGEST_RESULT = 4000  # in the log, where 200 of them must stay quick to load


def as_json(book: Book, name: str = "") -> dict[str, Any]:
    first, *others = (_table_json(book, index) for index in range(len(book.tables)))
    return {
        **first,
        "name": name or own_name(book),
        "tables": others,
        "notices": book.notices,
        "guesses": [guess.message for guess in book.guesses],
    }


def _table_json(book: Book, index: int) -> dict[str, Any]:
    table = book.tables[index]
    rows = [
        {
            "from": row.low,
            "to": row.high,
            "text": row.text,
            "cells": row.cells,
            "chance": float(table.chance(row)),
            "overall": float(overall),
        }
        for row, overall in zip(table.rows, book.overall(index), strict=True)
    ]
    about = {"title": table.title, "die": table.die, "columns": table.columns, "notes": table.notes}
    return {**about, "rows": rows, "gaps": table.gaps, "overlaps": table.overlaps}


def bars(table: Table) -> tuple[list[tuple[int, int]], int]:
    """The range of each bar, and the rows in one: a long table's are taken several at a time."""
    per = math.ceil(len(table.rows) / MOST_BARS)
    groups = (table.rows[start : start + per] for start in range(0, len(table.rows), per))
    return [(min(row.low for row in rows), max(row.high for row in rows)) for rows in groups], per


def chart_query(table: Table) -> str:
    spans, per = bars(table)
    return urlencode(
        {"die": table.die, "rows": ".".join(f"{low}_{high}" for low, high in spans), "per": per}
    )


def chart(
    odds: Distribution, spans: Sequence[tuple[int, int]], per: int, texts: Sequence[str] = ()
) -> Chart:
    """A preview's has no texts, since its address holds only numbers."""
    chances = [odds.between(low, high) for low, high in spans]
    if len(spans) <= MOST_SHARES:
        names = [span(*ends) for ends in spans]
        if texts:
            names = [tidy(f"{name}: {text}") for name, text in zip(names, texts, strict=True)]
        shares = [Share(name, float(c), percent(c)) for name, c in zip(names, chances, strict=True)]
        return Shares("Chance of each row", shares)
    title = "Chance of each row" if per == 1 else f"Chance of each {per} rows"
    return Bars(title, range(1, len(spans) * per + 1, per), list(map(float, chances)), "Row")


def rolls(
    book: Book, name: str, times: int, modifier: int, random: Random = fair_dice
) -> list[Entry]:
    table, entries, allowance = book.tables[0], [], MOST_DICE
    for _ in range(times):
        rolled = book.roll(random, modifier, allowance)
        allowance -= len(rolled.faces)
        text = shortened("\n".join(rolled.results), LONGEST_RESULT)
        what = table.die + signed(modifier)
        entries.append(
            Entry(what, faces_of(rolled.faces), rolled.total, name, Meaning(result=text))
        )
    return entries
