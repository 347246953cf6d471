"""A sheet's buttons, in their groups."""

from itertools import groupby
from typing import Any, NamedTuple

from calculators.readers.text import Unreadable
from calculators.web.buttons import Button, ButtonKind
from calculators.web.formats import number, percent

from . import captions, ranking

FEWEST_IN_A_ROW = 3  # saves, for them to have a row of their own


class Place(NamedTuple):
    """A line that is no heading: its button, or why it has none."""

    number: int  # its line's, from 1, or its id on a kept sheet
    group: str
    label: str
    button: Button | None
    problem: str = ""

    @property
    def caption(self) -> captions.Caption:
        assert self.button
        return captions.caption(self.button)

    @property
    def is_a_save(self) -> bool:
        return bool(self.button and captions.A_SAVE.fullmatch(self.label))

    @property
    def is_aimed(self) -> bool:
        return bool(self.button and captions.is_aimed(self.button))

    @property
    def odds(self) -> str:
        """The figure beside the link to its odds."""
        assert self.button
        if self.button.chance is not None:
            word = "to hit" if self.button.kind == ButtonKind.ATTACK else "chance"
            return f"{percent(self.button.chance)} {word}"
        if self.button.mean is None:
            return ""
        return f"average {number(self.button.mean, 1)}"

    def as_json(self) -> dict[str, Any]:
        found: dict[str, Any] = dict.fromkeys(("kind", "page", "mean", "chance"))
        if button := self.button:
            figures = {"mean": button.mean, "chance": button.chance}
            found |= {name: float(value) for name, value in figures.items() if value is not None}
            found |= {"kind": button.kind, "page": str(button.page)}
        notices = self.button.notes if self.button else ()
        about = {"group": self.group, "label": self.label}
        return {**about, **found, "problem": self.problem or None, "notices": notices}


class Group(NamedTuple):
    number: int  # its heading's; 0 for the lines above any heading
    name: str
    places: list[Place]
    notes: list[str]

    @property
    def rows(self) -> list[tuple[bool, list[Place]]]:
        """Its places in order, with each run of saves apart, and whether that is what they are."""
        runs = groupby(self.places, lambda place: place.is_a_save)
        rows = [(are_saves, list(run)) for are_saves, run in runs]
        if any(are_saves and len(run) >= FEWEST_IN_A_ROW for are_saves, run in rows):
            return rows
        return [(False, self.places)]

    @property
    def can_be_ranked(self) -> bool:
        buttons = [place.button for place in self.places if place.button]
        return ranking.are_rivals(self.name, buttons)


def as_json(name: str, groups: list[Group]) -> dict[str, Any]:
    places = [place.as_json() for group in groups for place in group.places]
    notes = [note for group in groups for note in group.notes]
    return {"name": name, "buttons": places, "notes": notes}


def picked(groups: list[Group], number: int) -> list[Place]:
    """A button, or those under a heading."""
    for group in groups:
        found = [place for place in group.places if number in (place.number, group.number)]
        if found or group.number == number:
            return rollable(found)
    raise Unreadable("The sheet has no such button now. Reload it.")


def rollable(places: list[Place]) -> list[Place]:
    """Raises Unreadable if none of them has a button."""
    if not any(place.button for place in places):
        raise Unreadable(places[0].problem if places else "That group has no buttons.")
    return [place for place in places if place.button]
