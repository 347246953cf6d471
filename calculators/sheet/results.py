"""A kept sheet's buttons as they were stored. Nothing is read again."""

import re
from dataclasses import replace
from typing import Any

from calculators.readers.text import shortened
from calculators.web.buttons import Button, ButtonKind
from calculators.web.sheets import places
from calculators.web.sheets.lines import LONGEST_LABEL
from calculators.web.sheets.places import Group, Place

from .content import Content, KeptLine, Role

COUNT_IN_A_NAME = re.compile(r"(?: [x×] ?[2-9]|\b[2-9] ?[x×])(?:\)?$| )")
COUNT_IN_WORDS = re.compile(r"\b(?:two|three|four)\b(?![- ]hand)|\b(?:twice|each)\b", re.I)
ONLY_A_NAME = "That is one attack. For two, start its roll with 2x, as in 2x +5 to hit, 1d8+3."


def groups_of(content: Content) -> list[Group]:
    groups = [Group(0, "", [], [])]
    for line in content.lines:
        if line.role == Role.HEADING:
            groups.append(Group(line.id, line.label, [], []))
        elif line.role == Role.NOTE:
            groups[-1].notes.append(line.body)
        elif line.role == Role.BUTTON:
            groups[-1].places.append(_place(line, groups[-1].name))
    return [group for group in groups if group.number or group.places or group.notes]


def _place(line: KeptLine, group: str) -> Place:
    label = shortened(line.name, LONGEST_LABEL)
    button = _noted(line.meaning.button(label), line) if line.meaning else None
    return Place(line.id, group, label, button, line.problem)


def _noted(button: Button, line: KeptLine) -> Button:
    """This note is not stored, since it must come and go with the name."""
    is_one_attack = button.kind == ButtonKind.ATTACK and "attacks=" not in button.page.query
    if is_one_attack and (COUNT_IN_A_NAME.search(line.label) or COUNT_IN_WORDS.search(line.body)):
        return replace(button, notes=(*button.notes, ONLY_A_NAME))
    return button


def as_json(content: Content) -> dict[str, Any]:
    groups = groups_of(content)
    found = places.as_json(content.name, groups)
    ids = [place.number for group in groups for place in group.places]
    found["buttons"] = [{"id": id, **each} for id, each in zip(ids, found["buttons"], strict=True)]
    found["values"] = {line.label.upper(): line.value or None for line in content.values}
    return found
