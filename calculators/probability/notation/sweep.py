"""Varying one number in a roll, such as the size of a pool."""

import re
from typing import NamedTuple

from .parser import parse
from .text import text
from .tree import Node

DIGITS = re.compile(r"[0-9]+")


class Slot(NamedTuple):
    """One number in a roll's literal text, which keeps its reading whatever is put there."""

    before: str
    number: int
    after: str

    @property
    def pattern(self) -> str:
        return f"{self.before}N{self.after}"

    def filled(self, number: int) -> Node:
        return parse(f"{self.before}{number}{self.after}", literal=True).tree


def slots(node: Node) -> list[Slot]:
    written = text(node, literal=True)
    return [Slot(written[: match.start()], int(match[0]), written[match.end() :]) for match in DIGITS.finditer(written)]
