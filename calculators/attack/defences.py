"""A target's defences as typed: `fire, cold` in D&D, and `fire 5, physical 3` in Pathfinder."""

import re
from collections.abc import Iterator
from itertools import groupby, zip_longest
from typing import NamedTuple

from django.forms import ValidationError

from calculators.probability import damage
from calculators.probability.turn.setup import ALL
from calculators.readers.text import AS_ASCII, shortened
from calculators.web.fields import Field, WholeNumber
from calculators.web.formats import listed

AMOUNT = WholeNumber("The amount", 0, 1000)
GROUPS = {"physical": damage.PHYSICAL, ALL: (*damage.TYPES, damage.UNTYPED)}
FILLERS = {"and", "or", "damage", "none", "to", "resist", "resistance", "resistances"}
FILLERS |= {"weak", "weakness", "weaknesses"}

# An exception runs to the end of its brackets, or else to a semicolon.
PIECE = re.compile(
    r"\( ?except\b(?P<bracketed>[^)]*+)\)?|except\b(?P<bare>[^;]*+)"
    r"|(?P<end>[,;])|(?P<word>[0-9]++(?:\.[0-9]++)?|[^\s,;/&+:=().0-9-]++)"
)
BETWEEN_EXCEPTIONS = re.compile(r"[,;/]|\b(?:and|or|damage)\b")


class Defence(NamedTuple):
    name: str  # a damage type, or a group of them
    amount: int | None = None
    exceptions: tuple[str, ...] = ()

    @property
    def types(self) -> set[str]:
        spared = {kind for name in self.exceptions for kind in _types_in(name)}
        return set(_types_in(self.name)) - spared

    @property
    def unknown_exceptions(self) -> list[str]:
        """Such as silver, of which the damage says nothing."""
        return [name for name in self.exceptions if not _is_known(name)]


class DefenceList(Field):
    def read(self, text: str) -> list[Defence]:
        defences: list[Defence] = []
        words: list[str] = []
        for piece in PIECE.finditer(text.translate(AS_ASCII).lower()):
            if piece["word"]:
                words.append(piece["word"])
                continue
            defences += _with_amounts(words)
            words = []
            if not piece["end"]:
                _add_exceptions(defences, piece["bracketed"] or piece["bare"] or "")
        return defences + list(_with_amounts(words))


def _types_in(name: str) -> tuple[str, ...]:
    return GROUPS.get(name, (name,))


def _is_known(name: str) -> bool:
    return name in damage.TYPES or name in GROUPS


def _is_amount(word: str) -> bool:
    return "0" <= word[0] <= "9"


def _with_amounts(words: list[str]) -> Iterator[Defence]:
    """Types and amounts take turns, whichever comes first: `fire 5 cold 3`, `5 fire and cold`."""
    runs_of_names, amounts = [], []
    for is_amount, run in groupby((word for word in words if word not in FILLERS), _is_amount):
        if is_amount:
            amounts.append(AMOUNT.read(" ".join(run)))
        else:
            runs_of_names.append(_known_names(list(run)))
    for names, amount in zip_longest(runs_of_names, amounts):
        if not names:
            raise ValidationError(f"{amount} needs a type, as in fire {amount} or all {amount}.")
        for name in names:
            yield Defence(name, amount)


def _known_names(names: list[str]) -> list[str]:
    unknown = [name for name in names if not _is_known(name)]
    if not unknown:
        return names
    word = "cold iron" if "cold iron" in " ".join(names) else shortened(unknown[0], 20)
    raise ValidationError(f"“{word}” is not a damage type. Use ones such as fire, physical or all.")


def _add_exceptions(defences: list[Defence], text: str) -> None:
    """To the last defence."""
    if not defences or re.search("[0-9]", text):
        raise ValidationError("Put an exception last and in brackets: all 5 (except force).")
    last = defences[-1]
    names = (name.strip(" .()") for name in BETWEEN_EXCEPTIONS.split(text))
    defences[-1] = last._replace(exceptions=(*last.exceptions, *filter(None, names)))


def types_of(defences: list[Defence]) -> frozenset[str]:
    return frozenset(kind for defence in defences for kind in defence.types)


def amounts_of(defences: list[Defence]) -> frozenset[tuple[str, int]]:
    return frozenset((kind, each.amount) for each in defences if each.amount for kind in each.types)


def doubts(defences: list[Defence], dealt: set[str], needs_amounts: bool) -> str:
    """What in one list is not counted, and why."""
    sentences = []
    names = sorted({each.name for each in defences})
    bare = sorted({each.name for each in defences if each.amount is None})
    if bare and needs_amounts:
        sentences.append(
            f"Add an amount, as in {bare[0]} 5. A type is not counted without one: {listed(bare)}."
        )
    elif names and ALL not in names and not types_of(defences) & dealt:
        example = _types_in(names[0])[0]
        sentences.append(
            f"No damage here is {listed(names, 'or')}. "
            f"Write its type after it, as in 2d6+3 {example}."
        )
    unknown = [f"“{name}”" for each in defences for name in each.unknown_exceptions]
    if unknown:
        sentences.append(f"The exception for {shortened(listed(unknown), 100)} is not counted.")
    return " ".join(sentences)
