"""The party's chance, as /fight/ gives it for the present hit points, in the order of adding."""

import hashlib
from contextlib import suppress

from calculators.probability import TooCostly
from calculators.probability.budget import share_of_budget
from calculators.probability.fight import Combatant, Endless, fight_odds
from calculators.probability.turn import Line
from calculators.readers.creatures import Attack
from calculators.readers.sides import as_a_line, defences_in
from calculators.storage.limits import TooManyRequests

from .fight import Fight, Fighter, Profile, Win

BUDGET = 600_000  # half of /fight/'s, since every hit waits for it


def is_current(fight: Fight) -> bool:
    return fight.win.matchup == _matchup(fight)


def worked_out(fight: Fight) -> Win:
    if is_current(fight):
        return fight.win
    with suppress(TooCostly, Endless, TooManyRequests), share_of_budget(BUDGET):
        return Win(_matchup(fight), _chance(fight))
    return Win(_matchup(fight))


def _as_added(fight: Fight) -> list[Fighter]:
    return sorted(fight.fighters, key=lambda each: each.id)


def _matchup(fight: Fight) -> str:
    figures = [
        (each.is_a_foe, each.profile, each.ac, _hit_points(each)) for each in _as_added(fight)
    ]
    return hashlib.sha256(repr(figures).encode()).hexdigest()[:12] if figures else ""


def _hit_points(fighter: Fighter) -> int:
    return fighter.hp + fighter.temporary if fighter.hp else 0


def _chance(fight: Fight) -> float | None:
    lines = {key: _lines(profile) for key, profile in fight.profiles.items()}
    party: list[Combatant] = []
    foes: list[Combatant] = []
    for each in _as_added(fight):
        side = foes if each.is_a_foe else party
        defences = defences_in(fight.profile_of(each).defences)
        side.append(Combatant(each.ac, _hit_points(each), lines[each.profile], defences))
    if not party or not foes or any(each.hp and not each.lines for each in party):
        return None
    return fight_odds(party, foes).win


def _lines(profile: Profile) -> tuple[Line, ...]:
    return tuple(
        as_a_line(Attack(each.bonus, each.damage, traits={"advantage": each.advantage}), each.times)
        for each in profile.turn
    )
