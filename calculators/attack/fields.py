"""The fields of a turn. Each build and each line has its own copy, under its own name."""

import copy
import re
from functools import cache
from typing import Any, NamedTuple

from calculators.probability.attack import D20Roll
from calculators.probability.budget import free_work
from calculators.probability.turn import Mastery, Rules
from calculators.readers.text import AS_ASCII
from calculators.web.buttons import USUAL_ATTACK
from calculators.web.fields import Choice, Field, Text, Tick, WholeNumber
from calculators.web.notation import Notation, with_modifier_moved

BUILDS = "abcd"
LINES = range(1, 7)
NONE = "none"  # in a later build, removes what it would have taken from the first
ALONE = {build: f"{build}_alone" for build in BUILDS[1:]}  # ticked, it takes nothing from the first

GAMES = {Rules.DND: "D&D 5e (2024 and 2014)", Rules.PATHFINDER: "Pathfinder 2e (Remaster)"}
ADVANTAGES = {
    D20Roll.PLAIN: "Normal",
    D20Roll.ADVANTAGE: "Advantage",
    D20Roll.DISADVANTAGE: "Disadvantage",
    D20Roll.BEST_OF_THREE: "Best of three",
}
MASTERY_RULES = {
    Mastery.NONE: "Graze, Vex or Topple. The others add no damage that can be counted here.",
    Mastery.GRAZE: "A miss, even a 1, deals the ability modifier. That is no hit.",
    Mastery.VEX: "A hit that deals damage gives advantage on the next attack, even next round.",
    Mastery.TOPPLE: (
        "Each hit forces a Con save. A failure gives advantage until the round ends, "
        "but only within 5 feet. Later attacks are taken to be that close."
    ),
}
MASTERY_NEEDED = {"ability": Mastery.GRAZE, "topple_dc": Mastery.TOPPLE}  # by the field for it

BONUS = r" *+([-+]? ?[0-9]{1,3}) *+"
PRINTED_BONUSES = re.compile(rf"{BONUS}[/\[(]{BONUS}(?:/{BONUS})?[\])]? *+")
FIRST_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(?= *(?:$|[-+#]))")


def printed_bonuses(typed: str) -> list[int]:
    """The two or three numbers in the like of Pathfinder's +9/+4/-1."""
    match = PRINTED_BONUSES.fullmatch(typed[:40].translate(AS_ASCII))
    if not match:
        return []
    return [int(each.replace(" ", "")) for each in match.groups() if each]


class Bonus(Notation):
    """What is added to a d20. A tap moves its number, and leaves any dice as they are."""

    def stepped(self, typed: str, sign: int) -> str:
        typed = typed.strip().translate(AS_ASCII) or self.initial
        if bonuses := printed_bonuses(typed):
            return "/".join(f"{each + sign:+}" for each in bonuses)
        if number := FIRST_NUMBER.match(typed):
            return f"{int(number[0]) + sign}{typed[number.end() :]}"
        return with_modifier_moved(typed, sign)


class TraitDie(Choice):
    """One die is its sides alone, as in deadly=8."""

    def __init__(self, label: str, hint: str, most: int = 1) -> None:
        sizes = (4, 6, 8, 10, 12)
        options = {str(sides): f"d{sides}" for sides in sizes}
        several = [f"{count}d{sides}" for count in range(2, most + 1) for sides in sizes]
        super().__init__(label, {NONE: "None", **options, **{dice: dice for dice in several}}, hint)

    def read(self, text: str) -> Any:
        return super().read(re.sub("^1?[dD]", "", text))


LINE_FIELDS: dict[str, Field] = {
    "bonus": Bonus("To hit", USUAL_ATTACK["bonus"]),
    "damage": Notation("Damage", USUAL_ATTACK["damage"]),
    "advantage": Choice("Advantage", ADVANTAGES),
    "crit": WholeNumber("Critical on", 2, 20, 20),
    "attacks": WholeNumber("Attacks", 1, 20, 1),
    "on_crit": Notation("Extra damage on a critical", hint="It is not doubled."),
    "mastery": Choice("Weapon mastery", {each: each.capitalize() for each in Mastery}),
    "ability": WholeNumber("Ability modifier", -5, 20, 3),
    "topple_dc": WholeNumber("Topple DC", 0, 100, 13, "8, plus your modifier and proficiency."),
    "agile": Tick("Agile", hint="The second strike takes −4 and later ones −8, not −5 and −10."),
    "deadly": TraitDie("Deadly", "A critical adds this, after doubling.", most=3),
    "fatal": TraitDie("Fatal", "A critical rolls these dice, and adds one after doubling."),
}
BUILD_FIELDS: dict[str, Field] = {
    "name": Text("Name", 30),
    "once": Notation("Extra damage once a turn", hint="It doubles on a critical."),
    "once_on": Choice("On the first", {"hit": "Hit", "crit": "Critical"}),
    "savage": Tick("Savage Attacker", hint="The first hit keeps the better of two weapon rolls."),
    "crit_attack": Tick("One more attack after a critical", hint="Once, last, as attack 1."),
    "luck": Tick("Luck", hint="On each attack, one natural 1 is rerolled."),
}
FROM_LINE_ONE = ("bonus", "advantage", "crit")
ONLY_IN = {
    **dict.fromkeys(("crit", "mastery", "ability", "topple_dc", "con_save"), Rules.DND),
    **dict.fromkeys(("savage", "crit_attack", "luck", "on_save"), Rules.DND),
    **dict.fromkeys(("agile", "deadly", "fatal"), Rules.PATHFINDER),
}


class Place(NamedTuple):
    """One field of one build. A build's own fields count as its first line's."""

    key: str
    build: str = "a"
    line: int = 1

    @property
    def name(self) -> str:
        name = self.key
        if self.build != "a":
            name = f"{self.build}_{name}"
        if self.line > 1:
            name += str(self.line)
        return name


PLACES = {
    place.name: place
    for build in BUILDS
    for place in (
        *(Place(key, build, line) for line in LINES for key in LINE_FIELDS),
        *(Place(key, build) for key in BUILD_FIELDS),
    )
}


@cache
def field_at(place: Place, is_alone: bool = False) -> Field:
    """Left empty, a later build's or line's field takes its value from elsewhere."""
    field = copy.copy((LINE_FIELDS | BUILD_FIELDS)[place.key])
    follows_first = place.build != "a" and not is_alone
    is_left_empty = follows_first or (place.line > 1 and place.key in (*FROM_LINE_ONE, "damage"))
    if isinstance(field, Tick) and follows_first:
        options = {"": "Same", "on": "Yes", NONE: "No"}
        return SameOrTick(str(field.label), options, str(field.help_text))
    if is_left_empty or is_alone:
        field.may_be_none = place.key != "name" and (place.key, place.line) != ("damage", 1)
    if is_left_empty:
        field.initial = None
        if isinstance(field, Choice):
            field.options = {"": "Same", **field.options}
    return field


@cache
def default_of(key: str) -> Any:
    with free_work():
        return field_at(Place(key)).clean("")


class SameOrTick(Choice):
    def read(self, text: str) -> bool:
        return Tick(str(self.label)).read(text)
