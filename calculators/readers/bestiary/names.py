"""Which creature a name means. Whatever is more than another way to write it gets a notice."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from ..creatures import Creature
from ..text import Unreadable, shortened, tidy
from . import table
from .other_names import NICKNAMES, RENAMED, STAND_INS

LONGEST_NAME = 60
MOST_CHOICES = 6
SHORTEST_SLIP = 6  # letters. Shorter words are too often other words, or people: Bard, Mike, Rolf
SHORTEST_SWAP = 4

SINGULARS = {
    "cubi": "cubus",
    "fungi": "fungus",
    "pegasi": "pegasus",
    "octopi": "octopus",
    "potami": "potamus",
    "sauri": "saurus",
    "homunculi": "homunculus",
    "sphinges": "sphinx",
    "ves": "f",
    "ies": "y",
    "ae": "a",
    **{f"{end}es": end for end in ("s", "x", "ch", "sh", "o")},
    "s": "",
}
SPELLINGS = {"armour": "armor", "grey": "gray", "spectre": "specter", "sabre": "saber"}

Words = tuple[str, ...]


class Found(NamedTuple):
    creature: Creature
    notice: str  # empty if the name was its own


class IndexEntry(NamedTuple):
    name: str  # its own, or another that it goes by
    words: Words
    letters: str
    creature: str
    notice: str = ""


def look_up(name: str) -> Found:
    """Raises Unreadable, with the nearest creatures."""
    if found := known(name):
        return found
    raise Unreadable(why_not(name))


def why_not(name: str) -> str:
    quoted = f"“{shortened(tidy(name), LONGEST_NAME)}”"
    choices = _choices(_words(name))
    if len(choices) > 1:
        return f"{quoted} could be {_either(choices)}. Say which."
    nearest = choices or _nearest(_words(name))
    advice = f" Did you mean {_either(nearest)}?" if nearest else ""
    return f"No creature in the free rules (SRD 5.2.1) is called {quoted}.{advice}"


def known(name: str) -> Found | None:
    words = _words(name)
    if entry := _exactly(words):
        return Found(table.creature(entry.creature), entry.notice)
    slips = _slips(words)
    if len({entry.creature for entry in slips}) != 1:
        return None
    entry = slips[0]
    notice = f"We took “{tidy(name)}” for {entry.name}. {entry.notice}".strip()
    return Found(table.creature(entry.creature), notice)


def is_a_kind(name: str) -> bool:
    """As "red dragon" and "bear" are, which end several names. "Fire" is not."""
    words = _singular(_words(name))
    return sum(_words(choice)[-1:] == words[-1:] for choice in _choices(words)) > 1


def _choices(typed: Words) -> list[str]:
    """The creatures whose names have all of these words."""
    words = set(_singular(typed))
    if not words:
        return []
    entries = [each for each in _entries() if each.name == each.creature and words <= {*each.words}]
    return [each.name for each in sorted(entries, key=lambda each: len(each.words))]


def search(text: str, most: int = 8) -> list[Creature]:
    """For a search box: the best first, from as little as a letter."""
    words = _words(text)
    if not words:
        return []
    letters, singular = "".join(words), _singular(words)
    entries = [entry] if (entry := _exactly(words)) else []
    ranked = [(rank, each) for each in _entries() if (rank := _rank(each, letters, singular))]
    ranked.sort(key=lambda pair: (pair[0], len(pair[1].words), pair[1].name != pair[1].creature))
    entries += [each for _, each in ranked]
    names = dict.fromkeys(each.creature for each in entries or _slips(words) or _begun(letters))
    return [table.creature(name) for name in list(names)[:most]]


def _rank(entry: IndexEntry, letters: str, words: Words) -> int:
    """From 1 for the best, or 0 for no match."""
    if entry.letters.startswith(letters):
        return 1
    if words[0] not in entry.letters:
        return 0
    if all(any(own.startswith(word) for own in entry.words) for word in words):
        return 2
    return 3 if len(letters) > 3 and letters in entry.letters else 0


def _begun(letters: str) -> list[IndexEntry]:
    """Those whose names begin with these letters, but for a slip."""
    if len(letters) < 4:
        return []
    return [each for each in _entries() if _is_one_edit(letters, each.letters[: len(letters)])]


# Ways to write a name


def _words(name: str) -> Words:
    if len(name) > 2 * LONGEST_NAME:
        return ()
    plain = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name).casefold())
    return tuple(word for word in re.findall(r"\w+", plain) if word != "of")


def _singular(words: Words) -> Words:
    return tuple(map(_as_in_the_book, words))


def _as_in_the_book(word: str) -> str:
    for form in _forms(word):
        if form in _vocabulary():
            return form
    return word


def _forms(word: str) -> list[str]:
    """Itself, and whatever it may be the plural of."""
    forms = [word.removesuffix(end) + one for end, one in SINGULARS.items() if word.endswith(end)]
    return [SPELLINGS.get(form, form) for form in (word, *sorted(forms, key=len, reverse=True))]


def _exactly(words: Words) -> IndexEntry | None:
    """In any order, or with its spaces anywhere."""
    for form in _forms("".join(words)):
        if form in _by_letters():
            return _by_letters()[form]
    return _by_words().get(tuple(sorted(_singular(words))))


def _slips(words: Words) -> list[IndexEntry]:
    """Those that it is one slip from. "Giant cat" and "giant ram" are no slips for Giant Rat."""
    strange = [word for word in _singular(words) if word not in _vocabulary()]
    if not strange or not all(word.isalpha() and len(word) >= SHORTEST_SWAP for word in strange):
        return []
    forms = {*_forms("".join(words)), "".join(_singular(words))}
    return [
        entry
        for form in forms
        for entry in _entries()
        if entry.letters[:1] == form[:1] and _is_a_slip(form, entry.letters)
    ]


def _is_a_slip(typed: str, meant: str) -> bool:
    if abs(len(typed) - len(meant)) > 1:
        return False
    if len(typed) == len(meant):
        wrong = [at for at in range(len(meant)) if typed[at] != meant[at]]
        is_close = bool(wrong) and wrong[-1] - wrong[0] <= (2 if len(meant) > SHORTEST_SLIP else 1)
        if is_close and sorted(typed) == sorted(meant):  # orge, owlbare
            return True
    return len(meant) >= SHORTEST_SLIP and _is_one_edit(typed, meant)


def _is_one_edit(one: str, other: str) -> bool:
    if one[:2] != other[:2] and one[-2:] != other[-2:]:
        return False
    at = 0
    while at < len(one) and one[at] == other[at : at + 1]:
        at += 1
    return one[at + 1 :] in (other[at + 1 :], other[at:]) or one[at:] == other[at + 1 :]


def _nearest(words: Words) -> list[str]:
    letters, singular = "".join(words), set(_singular(words))
    alike = [_by_letters()[each] for each in get_close_matches(letters, _by_letters(), 3, 0.7)]
    within = [each for each in _entries() if singular.issuperset(each.words)]
    names = [each.creature for each in (*_slips(words), *within, *alike)]
    names += [each.name for each in search(" ".join(words), 3)]
    return list(dict.fromkeys(names))[:3]


def _either(names: list[str]) -> str:
    if len(names) > MOST_CHOICES:
        names = [*names[: MOST_CHOICES - 1], f"{len(names) - MOST_CHOICES + 1} others"]
    return " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


# The index


@cache
def _entries() -> list[IndexEntry]:
    names = [(name, name, "") for name in table.rows()]
    for old, new in RENAMED.items():
        names.append((old, new, f"{old} is {new} in the 2024 rules."))
    for old, (cr, new) in STAND_INS.items():
        stand_in = f"{new} (CR {table.rows()[new]['cr']})"
        notice = f"The free 2024 rules have no {old} (CR {cr}), so {stand_in} stands in."
        names.append((old, new, notice))
    for said, name in NICKNAMES.items():
        names.append((said, name, f"We took “{said}” for {name}."))
    return [
        IndexEntry(name, _indexed(name), "".join(_words(name)), creature, notice)
        for name, creature, notice in names
    ]


def _indexed(name: str) -> Words:
    """A swarm is named in the plural, and may be typed as "rat swarm"."""
    words = _words(name)
    return tuple(word.removesuffix("s") for word in words) if "swarm" in words else words


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(word for entry in _entries() for word in entry.words)


@cache
def _by_letters() -> dict[str, IndexEntry]:
    return {entry.letters: entry for entry in _entries()}


@cache
def _by_words() -> dict[Words, IndexEntry]:
    return {tuple(sorted(entry.words)): entry for entry in _entries()}
