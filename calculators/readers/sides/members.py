"""A Creature as a fight counts it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from calculators.probability.fight import Combatant
from calculators.probability.turn import Defences

from ..creatures import Creature, System
from ..text import DEFENCES, Unreadable
from .turns import as_a_line, if_all_hit, in_brief, usual_turn
from .uncounted import Uncounted, in_words, of_a_creature

MOST_HP = 10_000
MOST_AC = 50
MOST_ATTACKS = 20  # in one creature's turn


@dataclass(frozen=True)
class Member:
    """So many creatures that are alike."""

    name: str
    count: int
    creature: Creature
    combatant: Combatant
    turn: str  # the attacks that are counted: "2x +6 2d6+3 slashing"
    left_out: list[str]
    is_understated: bool  # something that is left out would deal more than its turn


def member(creature: Creature, count: int, besides: Iterable[Uncounted] = ()) -> Member:
    """`besides` is what it is known to have that a Creature does not hold."""
    if creature.ac is None or creature.hp is None:
        lacks = {"an AC": creature.ac, "hit points": creature.hp}
        needs = " and ".join(name for name, figure in lacks.items() if figure is None)
        raise Unreadable(f"It needs {needs}, as in “Aria: AC 16, HP 12, +5 1d8+3”.")
    if not 1 <= creature.hp <= MOST_HP:
        raise Unreadable(f"Hit points go from 1 to {MOST_HP:,}.")
    if creature.ac > MOST_AC:
        raise Unreadable(f"An AC can be {MOST_AC} at most.")
    routine = usual_turn(creature)
    attacks = [(action.attack, times) for action, times in routine if action.attack and times]
    if sum(times for _, times in attacks) > MOST_ATTACKS:
        raise Unreadable(f"A creature can make {MOST_ATTACKS} attacks a turn at most.")
    lines = tuple(as_a_line(attack, times) for attack, times in attacks)
    uncounted = [*of_a_creature(creature, routine), *besides]
    counted = if_all_hit(routine)
    return Member(
        creature.name,
        count,
        creature,
        Combatant(creature.ac, creature.hp, lines, _defences(creature)),
        ", ".join(in_brief(attack, times) for attack, times in attacks),
        in_words(uncounted, routine),
        any(each.threat > counted for each in uncounted),
    )


def defences_in(lists: Mapping[str, Iterable[str]]) -> Defences:
    """From the damage types under each of DEFENCES."""
    resist, vulnerable, immune = (frozenset(lists.get(name, ())) for name in DEFENCES)
    return Defences(resist, vulnerable, immune)


def _defences(creature: Creature) -> Defences:
    defences = defences_in(creature.defences)
    if creature.game == System.PATHFINDER:  # whose others are amounts, and do not halve or double
        return Defences(immune=defences.immune)
    return defences
