"""The few words on a sheet's button. Its menu and the log say in full what it rolls."""

import re
from typing import NamedTuple

from calculators.probability import damage
from calculators.web.buttons import Button, ButtonKind

# What a button rolls, as its calculator words it. Any other wording is shown whole.
D20 = re.compile(r"1d20(adv|dis)?([-+][0-9]+)")
SKILL = re.compile(r"skill ([0-9]+)")
ONE_ATTACK = re.compile(r"([^,]+) at ([-+][^,]+)(?:, .*)?")
ATTACKS = re.compile(r", ([0-9]+) attacks")
SAVE = re.compile(r"([^,]+) at (DC [0-9]+)(?:, .*)?")
BARE_SAVE = re.compile(r"\+0 against (DC [0-9]+)")
DAMAGE_TYPE = re.compile(rf" (?:{damage.TYPE.pattern})", re.IGNORECASE)
# In a label, as in "Claws, target’s Con save"
WHICH_SAVE = re.compile(r", (?:target’s )?(\w+) save\b")
A_SAVE = re.compile(r"(?:Str|Dex|Con|Int|Wis|Cha|Fort|Fortitude|Ref|Reflex|Will) save")


class Caption(NamedTuple):
    name: str
    figures: str


def caption(button: Button) -> Caption:
    if button.label == button.what:
        return Caption(button.label, "")
    if bare_save := BARE_SAVE.fullmatch(button.what):
        return _save(button.label, bare_save[1])
    if button.kind == ButtonKind.SAVE and (save := SAVE.fullmatch(button.what)):
        name, dc = _save(button.label, save[2])
        return Caption(name, f"{dc} · {_dice(save[1])}")
    if button.kind == ButtonKind.ATTACK:
        return Caption(button.label, _attack(button.what))
    if d20 := D20.fullmatch(button.what):
        return Caption(button.label, f"{d20[2]} {d20[1] or ''}".strip())
    if skill := SKILL.fullmatch(button.what):
        return Caption(button.label, f"{skill[1]}%")
    return Caption(button.label, button.what)


def is_aimed(button: Button) -> bool:
    """Whether it is an attack, or makes its targets save."""
    return button.kind in (ButtonKind.ATTACK, ButtonKind.SAVE) or bool(
        BARE_SAVE.fullmatch(button.what)
    )


def _save(label: str, dc: str) -> Caption:
    if which := WHICH_SAVE.search(label):
        return Caption(label.replace(which[0], ""), f"{dc} {which[1]}")
    return Caption(label, dc)


def _attack(what: str) -> str:
    count = 0
    for line in what.split("; then "):
        several = ATTACKS.search(line)
        count += int(several[1]) if several else 1
    if count > 1:
        return f"{count} attacks"
    if attack := ONE_ATTACK.fullmatch(what):
        return f"{attack[2]} · {_dice(attack[1])}"
    return what.replace(", ", " · ", 1)


def _dice(typed_damage: str) -> str:
    return DAMAGE_TYPE.sub("", typed_damage).replace(" + ", "+")
