"""Rules words typed into a roll, where they are only labels and do nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from calculators.probability.turn import Rules
from calculators.readers.text import DEFENCES
from calculators.web.notation import Expression, split_comment

from .fields import BUILD_FIELDS, LINE_FIELDS, ONLY_IN, Place

# Each word, and the option that it means, with its value. A group in the pattern is the value.
WORDS = {
    r"(graze|vex|topple)": "mastery",
    r"savage(?: attack(?:er)?)?": "savage",
    r"(?:halfling )?lucky?": "luck",
    r"agile": "agile",
    r"deadly[ -]?1?d?(4|6|8|10|12)?": "deadly",
    r"fatal[ -]?1?d?(4|6|8|10|12)?": "fatal",
    r"(evasion)": "on_save",
    r"resist(?:ed|ant|ance)?": "resist",
    r"vulnerab(?:le|ility)": "vulnerable",
    r"immun(?:e|ity)": "immune",
    r"cleave|nick|sap|gwf|gwm|great weapon \w+|sharpshooter|brutal critical|forceful|sweep": "",
}
PATTERNS = {
    re.compile(rf" ?[(\[]?\b(?:{words})\b[)\]]?", re.I): key for words, key in WORDS.items()
}
USUAL_TRAIT_DIE = "8"


class Remark(NamedTuple):
    field: str  # that it is shown by
    message: str
    changes: dict[str, str]  # to the set-up, which turn the option on; none if there is no option


def rules_words(name: str, roll: Expression, place: Place | None) -> Iterator[Remark]:
    """`place` is None on the page for saves."""
    typed, comment = split_comment(roll.typed)
    for pattern, key in PATTERNS.items():
        if not (match := pattern.search(typed)):
            continue
        word = match[0].strip(" ([])")
        message = f"“{word}” in a roll is not a rule, and is not counted as one."
        if not _is_an_option(key, on_saves_page=place is None):
            if not any(word in notice.message for notice in roll.parsed.notices):
                yield Remark(name, message, {})
            continue
        option = _option_name(key, place)
        changes = {name: pattern.sub("", typed) + comment, option: _value(key, match, roll)}
        if ONLY_IN.get(key) == Rules.DND:
            changes["rules"] = ""
        elif key in ONLY_IN:
            changes["rules"] = ONLY_IN[key]
        yield Remark(name, message, changes)


def _is_an_option(key: str, on_saves_page: bool) -> bool:
    if on_saves_page:
        return key in ("on_save", *DEFENCES)
    return key not in ("", "on_save")


def _option_name(key: str, place: Place | None) -> str:
    if place and key in LINE_FIELDS:
        return place._replace(key=key).name
    if place and key in BUILD_FIELDS:
        return Place(key, place.build).name
    return key


def _value(key: str, match: re.Match[str], roll: Expression) -> str:
    if key in DEFENCES:
        return ", ".join(filter(None, roll.by_type)) or "all"
    if not match.groups():
        return "on"
    return (match[1] or USUAL_TRAIT_DIE).lower()
