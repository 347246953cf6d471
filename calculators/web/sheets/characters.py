"""A kept sheet as other apps see it. They find it by its address, as a sheet finds a calculator."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import Http404, HttpResponse
from django.urls import resolve

from . import places
from .places import Group, Place


class SheetCharacter(NamedTuple):
    name: str
    statistics: str  # "AC 16, HP 12", as far as it has them
    attack: str  # its most damaging: "2x +5 1d8+3"
    groups: list[Group]
    texts: dict[int, str]  # each line as it was typed

    @property
    def figures(self) -> str:
        """As a fight's short line has them."""
        return ", ".join(filter(None, [self.statistics, self.attack]))

    @property
    def places(self) -> list[Place]:
        return [place for group in self.groups for place in group.places]

    def picked(self, number: int) -> list[Place]:
        return places.picked(self.groups, number)


Finder = Callable[..., SheetCharacter]
_finders: dict[Callable[..., HttpResponse], Finder] = {}


def give_characters(view: Callable[..., HttpResponse], finder: Finder) -> None:
    """`finder` takes the arguments in that view's address."""
    _finders[view] = finder


def character_at(path: str) -> SheetCharacter | None:
    try:
        found = resolve(path)
        return _finders[found.func](**found.kwargs) if found.func in _finders else None
    except Http404:
        return None
