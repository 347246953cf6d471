from dataclasses import asdict
from typing import Any

from django.db import models
from django.utils.crypto import get_random_string

from calculators.probability.tables import Book, Row, Table

FORMAT = 1
ID_LENGTH = 14  # of 31 letters and digits: 69 bits, and none that can be misread


def new_id() -> str:
    return get_random_string(ID_LENGTH, "abcdefghjkmnpqrstuvwxyz23456789")


class SavedTable(models.Model):
    """Never changed once saved. It holds the tables as they were read, so a better reader cannot alter a bookmark."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    source = models.TextField()  # as typed, for editing
    die = models.TextField(blank=True)  # as typed, if the die was overridden
    content = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.id

    @staticmethod
    def content_of(book: Book) -> dict[str, Any]:
        return {"version": FORMAT, "tables": [asdict(table) for table in book.tables]}

    @property
    def book(self) -> Book:
        return Book([_table(**table) for table in self.content["tables"]])


def _table(title: str, die: str, columns: list[str], notes: list[str], rows: list[dict[str, Any]]) -> Table:
    read = tuple(Row(row["low"], row["high"], tuple(row["cells"])) for row in rows)
    return Table(title, die, tuple(columns), tuple(notes), read)
