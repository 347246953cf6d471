"""Rows go by number, which is far quicker to look up than a nest of tuples, and fits in odds."""

from typing import Any

Row = tuple[Any, ...]


class Numbering(dict[Row, int]):
    """Each row gets the next number when it is first looked up."""

    def __init__(self) -> None:
        self.rows: list[Row] = []

    def __missing__(self, row: Row) -> int:
        self[row] = len(self.rows)
        self.rows.append(row)
        return self[row]
