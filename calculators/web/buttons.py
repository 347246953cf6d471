"""A page's set-up as a button on a sheet.

The sheet knows no calculator. It finds each by its address, among those that `give_buttons`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Protocol

from django.http import Http404, HttpResponse, QueryDict
from django.urls import resolve

from calculators.probability import Chance, sheet_prices
from calculators.probability.budget import spend
from calculators.readers.text import Unreadable
from calculators.storage.address import Address
from calculators.storage.entries import Entry

from .pages import all_pages

# What an attack's address, and a save's, leave out.
USUAL_ATTACK = {"bonus": "5", "damage": "2d6+3"}
USUAL_SAVE_DAMAGE = "8d6"


class ButtonKind(StrEnum):
    ROLL = "roll"
    ATTACK = "attack"
    SAVE = "save"
    CHECK = "check"
    TABLE = "table"


class Edge(StrEnum):
    NONE = ""
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"

    @property
    def sign(self) -> int:
        return (self == Edge.ADVANTAGE) - (self == Edge.DISADVANTAGE)

    def __add__(self, other: "Edge") -> "Edge":  # type: ignore[override]
        """Two of a kind are one, and opposites cancel."""
        if self.sign + other.sign == 0:
            return Edge.NONE
        return self or other


@dataclass(frozen=True)
class Button:
    kind: ButtonKind
    label: str
    what: str  # a few characters on what it rolls
    mean: Fraction | float | None = None
    chance: Chance | float | None = None
    notes: tuple[str, ...] = ()  # what was left out, or may have been misread
    page: Address = field(default_factory=lambda: Address(""))  # its odds
    line: str = ""  # a plainer way to write it on a sheet than that address
    roll: Callable[[], list[Entry]] = list
    follow: Callable[[Entry], list[Entry]] | None = None  # such as a push, after a roll


class ButtonMaker(Protocol):
    def __call__(self, path: str, setup: QueryDict, edge: Edge, /) -> list[Button]:
        """Raises Unreadable, with the reason, if the set-up rolls nothing."""


_makers: dict[Callable[..., HttpResponse], ButtonMaker] = {}


def give_buttons(view: Callable[..., HttpResponse], maker: ButtonMaker) -> None:
    """Let a sheet roll the set-ups of the page that a view shows."""
    _makers[view] = maker


def buttons_at(path: str, setup: QueryDict, edge: Edge = Edge.NONE) -> list[Button]:
    """What the page at a path would roll. Raises Unreadable, with the reason, if it is nothing."""
    spend(sheet_prices.form(sum(len(value) for _, values in setup.lists() for value in values)))
    try:
        found = resolve(path)
        page = next(page for page in all_pages() if page.route == found.view_name)
    except (Http404, StopIteration):
        raise Unreadable("This site has no such page.") from None
    if found.func not in _makers:
        raise Unreadable(f"“{page.name}” has no Roll button.")
    buttons = _makers[found.func](path, setup, edge)
    spend(sheet_prices.form(0) * len(buttons[1:]))  # a card fills in a form for each skill
    return buttons
