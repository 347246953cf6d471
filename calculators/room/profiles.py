"""Creatures and characters as the fight keeps them. Their buttons are a sheet's."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from django.http import QueryDict

from calculators.probability import notation
from calculators.probability.attack import D20Roll
from calculators.probability.turn import OnSave
from calculators.readers.creatures import System
from calculators.readers.sides import Member, read_side, usual_turn
from calculators.readers.text import ABILITIES, DEFENCES, Unreadable, shortened
from calculators.storage.roll_log import fair_dice
from calculators.web.buttons import USUAL_SAVE_DAMAGE, Button, ButtonKind
from calculators.web.formats import not_counted
from calculators.web.sheets import captions, pasting
from calculators.web.sheets.characters import SheetCharacter
from calculators.web.sheets.lines import USUAL_SYSTEM
from calculators.web.sheets.reading import button_for

from .fight import Effect, Move, Profile, UsualAttack
from .models import LONGEST_NAME, folded, printable
from .tracking import Newcomer

MOST_MOVES = 30
MOST_NOTES = 8
NO_ATTACK = "Write an attack as its bonus and damage, such as +5 1d8+3."

ABILITY_NAMES = {name.lower(): name for name in ABILITIES}
ABILITY_NAMES |= {"for": "Con", "ref": "Dex", "wil": "Wis"}  # Pathfinder's saves
WHICH_SAVE = re.compile(
    r"\b(?:str|dex|con|int|wis|cha|fort|ref|will)"
    r"(?:ength|terity|stitution|elligence|dom|risma|itude|lex)?\b",
    re.IGNORECASE,
)
DC = re.compile(r"DC ([0-9]+)")
IS_INITIATIVE = re.compile(r"\binit(?:iative)?\b", re.IGNORECASE)


def foes_in(text: str) -> list[Newcomer]:
    """Each with its initiative rolled."""
    foes = []
    for foe in _newcomers(text):
        rolled = notation.roll(notation.parse(foe.profile.initiative).tree, fair_dice)
        foes.append(foe._replace(initiative=rolled.total))
    return foes


def party_in(text: str) -> list[Newcomer]:
    """Whoever joins the room by a character's name may change it."""
    return [each._replace(player=folded(each.name)) for each in _newcomers(text)]


def _newcomers(text: str) -> list[Newcomer]:
    side = read_side(text)
    found = []
    for member in side.members:
        notes = [each for each in side.notices if member.name.casefold() in each.casefold()]
        if member.creature.game == System.PATHFINDER:
            notes = []  # they speak of D&D's rules, but here its strikes keep their own
        notes += map(not_counted, member.creature.left_out)
        profile = replace(_profile(member), notes=tuple(map(printable, notes[:MOST_NOTES])))
        name = shortened(printable(member.name), LONGEST_NAME) or "Creature"
        found += [Newcomer(name, profile, member.combatant.ac, member.combatant.hp)] * member.count
    return found


def _profile(member: Member) -> Profile:
    creature, defences = member.creature, member.combatant.defences
    moves = []
    for line in list(pasting.lines_of(replace(creature, saves={})))[:MOST_MOVES]:
        with suppress(Unreadable):  # the rest of it is still of use
            moves.append(_move(button_for(line, USUAL_SYSTEM), line.label))
    turn = []
    for action, times in usual_turn(creature):
        if (attack := action.attack) and times:
            advantage = attack.traits.get("advantage", D20Roll.PLAIN.value)
            turn.append(UsualAttack(attack.bonus or 0, attack.damage, times, advantage))
    lists = {name: sorted(getattr(defences, name)) for name in DEFENCES}
    return Profile(
        f"1d20{creature.initiative or 0:+}",
        _saves((name, f"1d20{bonus:+}") for name, bonus in creature.saves.items()),
        tuple(moves),
        tuple(turn),
        {name: kinds for name, kinds in lists.items() if kinds},
    )


def _saves(rolls: Iterable[tuple[str, str]]) -> dict[str, str]:
    found = {ABILITY_NAMES.get(name[:3].lower()): roll for name, roll in rolls}
    return {name: found[name] for name in ABILITIES if name in found}


def _move(button: Button, text: str) -> Move:
    """`text` may say which save it calls for."""
    name, figures = map(printable, captions.caption(button))
    dc = DC.match(figures)
    if not dc:
        return Move(name, figures, button.page, button.kind == ButtonKind.ATTACK)
    setup = QueryDict(button.page.query)
    damage = setup.get("damage", USUAL_SAVE_DAMAGE) if button.kind == ButtonKind.SAVE else ""
    words = WHICH_SAVE.findall(text) or ["Dex"]
    ability = ABILITY_NAMES.get(words[-1][:3].lower(), "Dex")
    effect = Effect(printable(damage), int(dc[1]), ability, setup.get("on_save", OnSave.HALF.value))
    return Move(name, figures, button.page, effect=effect)


def character(player: str, figures: str, sheet: SheetCharacter | None) -> Newcomer:
    """A player's own, from figures such as "AC 16, HP 12, +5 1d8+3" and any sheet."""
    members = read_side(f"Character: {figures}").members
    if len(members) != 1:
        raise Unreadable(NO_ATTACK)
    [member] = members
    name, profile = player, _profile(member)
    if sheet:
        name = shortened(printable(sheet.name), LONGEST_NAME) or player
        profile = _with_sheet(profile, sheet)
    return Newcomer(name, profile, member.combatant.ac, member.combatant.hp, folded(player))


def _with_sheet(profile: Profile, sheet: SheetCharacter) -> Profile:
    moves, saves, initiative = [], [], profile.initiative
    for place in sheet.places:
        if not (button := place.button):
            continue
        if captions.is_aimed(button):
            moves.append(_move(button, sheet.texts[place.number]))
        elif place.is_a_save and _is_a_d20(button):
            saves.append((place.label, button.what))
        elif IS_INITIATIVE.search(place.label) and _is_a_d20(button):
            initiative = button.what
    return replace(
        profile,
        initiative=initiative,
        saves=_saves(saves),
        moves=tuple(moves[:MOST_MOVES]) or profile.moves,
    )


def _is_a_d20(button: Button) -> bool:
    with suppress(notation.NotationError):
        return "d20" in button.what and bool(notation.parse(button.what))
    return False
