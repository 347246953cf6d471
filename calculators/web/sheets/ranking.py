"""Which groups are worth rolling at once: those where several creatures make the same roll."""

import re

from calculators.web.buttons import Button, ButtonKind

MODIFIERS = re.compile(r"adv|dis|[-+][0-9]+$|(?<=^skill )[0-9]+$")
CHECK_DICE = ("1d20", "skill ")
# These tell one creature's checks from several creatures. Nearly every list of skills has one.
A_CHECKS_NAME = re.compile(
    r"\b(?:save|check|attack|initiative|str|dex|con|int|wis|cha|strength|dexterity|constitution"
    r"|intelligence|wisdom|charisma|fortitude|reflex|acrobatics|arcana|athletics|deception"
    r"|diplomacy|history|insight|intimidation|investigation|medicine|nature|perception"
    r"|performance|persuasion|religion|stealth|survival|alertness|climb|dodge|fighting|firearms"
    r"|first aid|library use|listen|luck|persuade|psychology|sanity|spot hidden)\b",
    re.IGNORECASE,
)


def are_rivals(heading: str, buttons: list[Button]) -> bool:
    if len(buttons) < 2:
        return False
    if "initiative" in heading.lower():
        return True
    if any(button.kind not in (ButtonKind.ROLL, ButtonKind.CHECK) for button in buttons):
        return False
    dice = {MODIFIERS.sub("", button.what) for button in buttons}
    if len(dice) > 1:
        return False
    if dice.isdisjoint(CHECK_DICE):
        return True
    # They name no check, or the same one, as "Ann’s Stealth" and "Bo’s Stealth" do.
    names = {tuple(A_CHECKS_NAME.findall(button.label)) for button in buttons}
    return len(names) == 1
