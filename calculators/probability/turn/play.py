"""One turn, die by die."""

from collections.abc import Callable
from typing import NamedTuple

from ..attack import D20Roll
from ..notation import Node, Rolled, parse
from ..notation.dice_roller import Face
from . import blows, machine
from .d20 import DICE, kept
from .machine import FRESH, Event, Strike
from .setup import Mastery, Result, Target, Turn

Roller = Callable[[Node], Rolled]
ONE_D20 = parse("1d20").tree


class PlayedAttack(NamedTuple):
    strike: Strike
    to_hit: Rolled
    result: Result
    damage: dict[str, Rolled]  # by type, before defences
    dealt: int
    save: Rolled | None  # against Topple


def roll_d20(roll: Roller, how: D20Roll, bonus: Node, luck: bool = False) -> tuple[int, Rolled]:
    """The natural roll, and the whole with its bonus."""
    faces: list[Face] = [roll(ONE_D20).faces[0] for _ in range(DICE[how])]
    ones = [face for face in faces if face.shows == 1]
    if luck and ones:
        ones[0].marks.append("rerolled")
        faces += roll(ONE_D20).faces
    standing = [face for face in faces if not face.marks]
    natural = kept(how, [face.shows for face in standing])
    counted = next(face for face in standing if face.shows == natural)
    for face in standing:
        if face is not counted:
            face.marks.append("dropped")
    added = roll(bonus)
    return natural, Rolled(natural + added.total, faces + added.faces)


def play(turn: Turn, target: Target, ac: int | None, roll: Roller) -> list[PlayedAttack]:
    """Without an AC each attack is taken to meet it exactly, and the target rolls no save."""
    played, state = [], FRESH
    for strike in machine.strikes(turn):
        if not strike.is_made(state):
            continue
        line, attack = strike.line, machine.attack_roll(turn, strike, state)
        natural, to_hit = roll_d20(roll, attack.roll, line.bonus, turn.luck)
        to_hit = to_hit._replace(total=to_hit.total - strike.penalty)
        over = 0 if ac is None else to_hit.total - ac
        event = Event(turn, line, attack.result(natural, over))
        dice = blows.dice_of(machine.blow(event, state), turn, target.defences)
        damage = {kind: roll(node) for kind, node in dice.items()}
        totals = {kind: rolled.total for kind, rolled in damage.items()}
        dealt = blows.amount_taken(totals, target.defences)
        save = None
        if event.hits_with(Mastery.TOPPLE) and machine.PRONE not in state and ac is not None:
            d20 = roll(ONE_D20)
            save = d20._replace(total=d20.total + target.con_save)
        fails_save = save is not None and save.total < line.topple_dc
        event = event._replace(deals_damage=dealt > 0, target_fails_save=fails_save)
        state = machine.after(event, state)
        played.append(PlayedAttack(strike, to_hit, event.result, damage, dealt, save))
    return played
