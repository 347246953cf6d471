"""A side's text as its members, and the same text with one of them changed."""

import re
from dataclasses import dataclass, field, replace

from calculators.probability.budget import spend
from calculators.probability.prices import CREATURE_CHARACTER

from .. import creatures
from ..bestiary.counts import BETWEEN
from ..bestiary.names import known
from ..creatures import Creature, System
from ..text import Unreadable, pattern, shortened, tidy
from . import spells, uncounted
from .entries import EntryKind, SideEntry, entries
from .members import Member, member
from .names import QUOTED, look_up
from .short_lines import NO_ATTACK, head_length, mixes_weapons, read_figures

LONGEST = 16_000  # characters: a dragon's stat block can take 4,000
MOST_CREATURES = 60
SEVERAL = pattern(rf"{BETWEEN.pattern}|\(one\b")
NAMELESS = "Creature"
OTHER_GAMES = {System.PATHFINDER: "a Pathfinder", System.OLD_SCHOOL: "an old-school"}


@dataclass(frozen=True)
class Side:
    members: list[Member]
    notices: list[str]
    text: str = ""
    entries: list[SideEntry] = field(default_factory=list, repr=False)  # one for each member

    def with_count(self, index: int, count: int) -> str:
        """The text with so many of one member. 0 removes it."""
        entry = self.entries[index]
        if count < 1:
            return _without(self.text, *entry.span)
        head = entry.counted.written(count)
        if count == 1 and entry.kind == EntryKind.NAME and entry.counted.number > 1:
            head = _singular(entry.counted.name)
        return self.text[: entry.head[0]] + head + self.text[entry.head[1] :]

    def with_one_more(self, name: str) -> str:
        """A name that is not known is added as it is, and refused when the text is read."""
        name = tidy(name)
        names = {name.casefold()}
        if found := known(name):
            names.add(found.creature.name.casefold())
        for index, each in enumerate(self.members):
            if each.name.casefold() in names:
                return self.with_count(index, each.count + 1)
        return f"{self.text.rstrip()}\n{name}".lstrip("\n")


def read_side(text: str) -> Side:
    """Raises Unreadable, with the line that is at fault."""
    if len(text) > LONGEST:
        raise Unreadable(f"A side can be {LONGEST:,} characters at most, not {len(text):,}.")
    spend(
        2 * CREATURE_CHARACTER * len(text)
    )  # to find each creature, and to see what it leaves out
    members: list[Member] = []
    notices: list[str] = []
    found = []
    for entry in entries(text):
        if not entry.counted.number:
            continue
        if sum(each.count for each in members) + entry.counted.number > MOST_CREATURES:
            raise Unreadable(f"A side can have {MOST_CREATURES} creatures at most.")
        try:
            members.append(READERS[entry.kind](entry, notices))
        except Unreadable as error:
            if entry.kind == EntryKind.NAME:  # the bestiary's refusal has the name in it
                raise
            line = tidy(text[slice(*entry.span)])
            raise Unreadable(f"“{shortened(line, QUOTED)}”: {error}") from error
        found.append(entry)
    return Side(members, list(dict.fromkeys(filter(None, notices))), text, found)


def _from_a_name(entry: SideEntry, notices: list[str]) -> Member:
    found = look_up(entry.counted.name)
    notices.append(found.notice)
    return _of_the_book(found.creature, found.creature.name, entry)


def _from_a_block(entry: SideEntry, notices: list[str]) -> Member:
    creature, *others = creatures.read(entry.words)
    creature.name = creature.name or entry.counted.name or NAMELESS
    creature.left_out += [other.name or "another creature" for other in others]
    if game := OTHER_GAMES.get(creature.game):
        notices.append(
            f"{creature.name} is {game} creature, but D&D’s rules are used: "
            "AC counts up, a 20 doubles the dice, and later attacks take no penalty."
        )
    return member(creature, entry.counted.number, uncounted.of_a_stat_block(entry.words, creature))


def _from_a_line(entry: SideEntry, notices: list[str]) -> Member:
    """It may change a creature of the book: "Ogre: HP 80", or "Boss: Ogre, HP 100"."""
    name, words = entry.counted.name or NAMELESS, entry.words.lstrip(" :,;-")
    own = read_figures(name, words)
    kind = words[: head_length(words)].partition(",")[0]
    is_complete = own.ac is not None and own.hp is not None and own.actions
    if not is_complete and (found := known(kind)):
        own = read_figures(name, words[len(kind) :])
    # With an attack of its own, "Druid" is someone's character.
    elif not own.actions and not NO_ATTACK.search(words) and (found := known(name)):
        notices.append(f"{name}: what its line does not give is from the book.")
    elif not own.actions and None in (own.ac, own.hp) and SEVERAL.search(name):
        raise Unreadable("Put a changed creature on a line of its own, as in “Ogre: HP 90”.")
    else:
        if mixes_weapons(own):
            notices.append(f"{name} uses every weapon each turn. Put “or” before a spare one.")
        return member(own, entry.counted.number)
    notices.append(found.notice)
    return _of_the_book(_changed(found.creature, own), found.creature.name, entry)


READERS = {
    EntryKind.NAME: _from_a_name,
    EntryKind.SHORT: _from_a_line,
    EntryKind.BLOCK: _from_a_block,
}


def _of_the_book(creature: Creature, kind: str, entry: SideEntry) -> Member:
    known_spells = spells.CASTERS.get(kind, {})
    return member(creature, entry.counted.number, uncounted.of_spells(known_spells))


def _changed(base: Creature, own: Creature) -> Creature:
    figures = {name: getattr(own, name) for name in ("ac", "hp", "cr", "initiative")}
    kinds = {name: [*base.defences.get(name, []), *more] for name, more in own.defences.items()}
    return replace(
        base,
        name=own.name,
        defences=base.defences | kinds,
        actions=own.actions + base.actions,
        routines=own.routines or base.routines,
        left_out=own.left_out + base.left_out,
        **{name: figure for name, figure in figures.items() if figure is not None},
    )


def _singular(name: str) -> str:
    """An orc stays an orc, though another creature stands in for it."""
    found = look_up(name)
    if not found.notice:
        return found.creature.name
    shorter = known(name.removesuffix("s"))
    if shorter and shorter.creature.name == found.creature.name:
        return name.removesuffix("s")
    return name


def _without(text: str, start: int, end: int) -> str:
    before, after = text[:start], text[end:]
    if not before or before.endswith("\n"):
        after = re.sub(r"\A\r?\n", "", after)
    return (before + after).strip("\r\n")
