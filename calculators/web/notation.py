"""Dice notation in a form: the field that reads it, and its dice as the log keeps them."""

import re
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import Any

from django import forms

from calculators.probability import Chance, Distribution, TooCostly, damage, notation
from calculators.probability.lazy import cached_property
from calculators.probability.notation import (
    Node,
    NotationError,
    Parsed,
    Rolled,
    chat,
    clashes,
    several,
    wording,
)
from calculators.probability.notation.dice_roller import Face
from calculators.probability.notation.rolling import MOST_DICE
from calculators.probability.notation.scanner import Scanner
from calculators.probability.notation.tree import Rule, is_yes_or_no
from calculators.storage.entries import Faces, Part

from .buttons import Edge
from .fields import Field
from .forms import TOO_COSTLY

SHAPES = {name: f"d{name}" for name in ("4", "6", "8", "10", "12", "20", "100", "F")}
SHAPES["%"] = "d100"
LAST_NUMBER = re.compile(r" ?([-+] ?[0-9]{1,9})$")
EDGE_WORD = re.compile(r" *(?:with +)?(?<![a-z])(adv|dis)(?:(?:adv)?antage)?\b", re.IGNORECASE)
TWO_D20S = re.compile(r"(?<![0-9])2d20k([hl])1?(?![0-9])", re.IGNORECASE)


@dataclass(frozen=True)
class Expression:
    typed: str
    parsed: Parsed
    odds: Distribution

    @property
    def times(self) -> int:
        return several.times(self.typed)

    @cached_property
    def text(self) -> str:
        return notation.text(self.parsed.tree)

    @property
    def is_a_rule(self) -> bool:
        return isinstance(self.parsed.tree, Rule)

    @property
    def success(self) -> Chance | None:
        """For a test such as 1d20+5>=15, the chance that it passes."""
        return self.odds.at_least(1) if is_yes_or_no(self.parsed.tree) else None

    @cached_property
    def by_type(self) -> damage.Damage:
        if not self.parsed.name or self.is_a_rule:
            return {damage.UNTYPED: self.parsed.tree}
        return damage.by_type(self.typed)

    @property
    def reading(self) -> str:
        words = notation.reading(self.parsed.tree)
        names = [*self.parsed.labels, *filter(None, [self.parsed.comment])]
        if self.is_a_rule:
            return f"{words} As a rule: {self.text}"
        return f"{words} Labelled {', '.join(f'“{name}”' for name in names)}." if names else words


class Mistake(forms.ValidationError):
    """A notation error, with what a template needs to point at the place and offer fixes."""

    def __init__(self, typed: str, error: NotationError, prefix: str = "") -> None:
        start, end = error.span
        super().__init__(prefix + error.message + (f" (At character {start + 1}.)" if end else ""))
        self.typed = typed
        self.parts = typed[:start], typed[start:end][: notation.LONGEST], typed[end:]
        self.fixes = [fix for fix in error.fixes if fix.text]


def read_expression(typed: str, prefix: str = "", label: str = "") -> Expression:
    try:
        parsed = notation.parse(typed)
        odds = notation.odds(parsed.tree)
    except NotationError as error:
        raise Mistake(typed, error, prefix) from error
    except TooCostly as error:
        raise forms.ValidationError(prefix + TOO_COSTLY) from error
    can_be_negative = odds.min is None or odds.min < 0
    notices = [clashes.on_division(typed, parsed.tree, can_be_negative)]
    if label:
        parsed = parsed._replace(comment=label)
        notices.append(wording.notice_beside(label, parsed.tree))
    parsed.notices.extend(filter(None, notices))
    return Expression(typed, parsed, odds)


class Notation(Field):
    def to_python(self, value: Any) -> Expression | None:
        return super().to_python((value or "").strip() or self.initial) or None

    def read(self, typed: str) -> Expression:
        pieces = several.rolls_in(typed, is_one_total=True)
        if pieces[1:]:
            raise forms.ValidationError(f"{self.label} takes one roll, and that is {len(pieces)}.")
        return read_expression(pieces[0].text, label=pieces[0].label)


def without_edge(typed: str) -> tuple[str, Edge]:
    """A roll without its advantage or disadvantage, and which it had."""
    roll, comment = split_comment(typed)
    if word := EDGE_WORD.search(roll):
        edge = Edge.ADVANTAGE if word[1].lower() == "adv" else Edge.DISADVANTAGE
        return EDGE_WORD.sub("", roll, count=1) + comment, edge
    if pair := TWO_D20S.search(roll):
        edge = Edge.ADVANTAGE if pair[1].lower() == "h" else Edge.DISADVANTAGE
        return TWO_D20S.sub("1d20", roll, count=1) + comment, edge
    return typed, Edge.NONE


def with_edge(typed: str, edge: Edge) -> str:
    """As in D&D, two of a kind are one, and opposites cancel."""
    plain, had = without_edge(typed)
    roll, comment = split_comment(plain)
    if not (edge := had + edge):
        return plain
    # After a label of several words, a bare word would be read as more of the label.
    return f"{roll} ({edge[:3]}){comment}" if roll[-1:].isalpha() else f"{roll} {edge[:3]}{comment}"


def split_modifier(roll: str) -> tuple[str, int]:
    """The roll without the number that is added at its end, and that number."""
    if ending := LAST_NUMBER.search(roll):
        return roll[: ending.start()], int(ending[1].replace(" ", ""))
    return roll, 0


def with_modifier_moved(typed: str, by: int) -> str:
    plain, edge = without_edge(typed.strip())
    roll, comment = split_comment(plain)
    dice, modifier = split_modifier(roll)
    ending = f"{modifier + by:+}" if modifier + by else ""
    return with_edge(dice + ending + comment, edge)


def split_comment(typed: str) -> tuple[str, str]:
    """The roll, and any comment with its mark. The # of 6#4d6 is part of the roll."""
    mark = chat.comment_mark(Scanner(typed).text)
    cut = len(typed[: mark[0]].rstrip(" ")) if mark else len(typed)
    return typed[:cut].rstrip(), typed[cut:]


class Cup:
    """The dice for one press of Roll. It raises TooCostly when there would be too many to show."""

    def __init__(self, random: Random) -> None:
        self.random, self.dice_left = random, MOST_DICE

    def roll(self, node: Node) -> Rolled:
        rolled = notation.roll(node, self.random, self.dice_left)
        self.dice_left -= len(rolled.faces)
        return rolled


def part_of(rolled: Rolled, what: str, verdict: str = "", tone: str = "") -> Part:
    return Part(what, faces_of(rolled.faces), rolled.total, verdict, tone)


def faces_of(faces: list[Face]) -> list[Faces]:
    found = []
    for name, alike in groupby(faces, key=lambda face: face.die.name):
        run = list(alike)
        marks = [" ".join(face.marks) for face in run]
        shape = SHAPES.get(name, "other")
        found.append(
            Faces(shape, [face.shows for face in run], marks if any(marks) else [], f"d{name}"[:20])
        )
    return found
