"""Other bots' spellings, as the modifiers and rolls that they stand for.

Only what this notation would refuse, or take for a label, is read here. clashes.py has the
spellings that it reads in its own way.
"""

import re
from collections import Counter
from dataclasses import replace

from .. import prices
from ..budget import spend
from . import chat
from .faces import Again, AgainKind, Counting, Die, Keep, KeepKind, Modifier, Test
from .grammar import LETTER
from .messages import Span
from .modifiers import telling_faces
from .scanner import Scanner
from .tree import Dice, Number

# Short names for a whole roll. B4, G4 and W4 are Rollem's, and the rest are Dice Maiden's.
POOL = r"([1-9][0-9]{0,2})"
ALIASES = {
    rf"{POOL}cod": r"\1d10 ie10 t8",
    rf"{POOL}cod([89])": r"\1d10 ie\2 t8",
    rf"{POOL}wod([2-9]|10)": r"\1d10 f1 t\2",
    rf"{POOL}wh([2-6])\+": r"\1d6 t\2",
    rf"{POOL}yz": r"\1d6 t6",
    rf"sr{POOL}": r"\1d6 t5",
    rf"sp{POOL}": r"\1d10 ie10 t8",
    rf"snm{POOL}": r"\1d6 ie6 t4",
    rf"ex{POOL}": r"\1d10 t7 t10",
    rf"ex{POOL}t([2-9])": r"\1d10 t\2 t10",
    rf"d6s{POOL}": r"\1d6 + 1d6 ie",
    r"dd([1-9])([1-9])": r"1d\1*10 + 1d\2",
    r"sw(4|6|8|10|12)": r"{1d\1!,1d6!}kh1",
    r"age": "2d6 + 1d6",
    r"dndstats": "4d6kh3",
    r"(?:attack|skill|save)(?= *(?:[-+] *[0-9]|#|\Z))": "1d20",
    rf"b{POOL}(!?)": r"\1d6\2cs>=4",
    rf"g{POOL}(!?)": r"\1d6\2cs>=3",
    rf"w{POOL}(!?)": r"\1d6\2cs>=2",
}
# Only after a command, since +d4 is also a bonus.
SIGNED_ALIASES = {
    r"\+d([1-9][0-9]{0,3})": r"2d\1kh1",
    r"-d([1-9][0-9]{0,3})": r"2d\1kl1",
    r"\+d%": "(2d10kl1-1)*10 + 1d10",
    r"-d%": "(2d10kh1-1)*10 + 1d10",
}
ALIAS = re.compile(rf" *({'|'.join(ALIASES | SIGNED_ALIASES)})(?!\w)")

# Dice Maiden's options, and caith's tt. A run that has one of its own is read wholly by its rules.
OPTION = re.compile(r" *(irg|ir|ie|rg|tl|tt|ds|k[hlm]|[tfbkdre])([0-9]{1,9})?")
OPTIONS = re.compile(
    r"(?: *+(?:(?:irg|ir|rg|tl|tt|ds|k[hlm]|[tfbkdr])[0-9]{1,9}+|i?e[0-9]{0,9}+))+(?![\w<>=\[])"
)
ONLY_MAIDENS = re.compile(r"i[er]|rg|t|km| b|e(?![0-9])")
# Each with the faces that its number picks out.
AGAINS = {
    "r": (AgainKind.REROLL_ONCE, "<="),
    "ir": (AgainKind.REROLL_UNTIL_CLEAR, "<="),
    "rg": (AgainKind.REROLL_ONCE, ">="),
    "irg": (AgainKind.REROLL_UNTIL_CLEAR, ">="),
    "e": (AgainKind.EXPLODE_ONCE, ">="),
    "ie": (AgainKind.EXPLODE, ">="),
}
KEEPS = {"d": "dl", "k": "kh", "kh": "kh", "kl": "kl"}
SPACED_DROP = re.compile(rf" d([0-9]{{1,4}})(?= *\Z| +[-+#]| +{LETTER})")
LISTED_TARGETS = re.compile(r" ?t\[([0-9]{1,4}(?:, ?[0-9]{1,4}){0,50})\]")
MOST_SCORED_FACES = 1000


def read_alias(scanner: Scanner) -> str | None:
    """The notation for a short name at the scanner's place."""
    if not (match := scanner.sees(ALIAS)):
        return None
    aliases = ALIASES
    if chat.SLASH_COMMAND.match(scanner.text):
        aliases = ALIASES | SIGNED_ALIASES
    for name, notation in aliases.items():
        if found := re.compile(rf"{name}(?!\w)").match(scanner.text, match.start(1)):
            scanner.at = found.end()
            scanner.borrowed.append(found.span())
            meant = found.expand(notation)
            if name in SIGNED_ALIASES:
                scanner.notice(f"Here {found[0]} is {meant}, as in Dice Maiden.", urgent=True)
            return meant
    return None


def read_options(scanner: Scanner, dice: Dice) -> Dice | None:
    """Dice Maiden rerolls and explodes, then drops, keeps and counts, in whatever order typed."""
    if len(dice.die.faces) <= MOST_SCORED_FACES and (listed := scanner.take(LISTED_TARGETS)):
        faces = {int(face) for face in listed[1].split(",")}
        return replace(dice, die=_scoring_die(dice.die, [Test("=", face) for face in faces]))
    run = scanner.sees(OPTIONS)
    if not run or not (ONLY_MAIDENS.search(run[0]) or _drops(scanner, dice)):
        return None
    scanner.at = run.end()
    span = (dice.span[0], run.end())
    scanner.borrowed.append(span)
    options = [(name, int(number) if number else None) for name, number in OPTION.findall(run[0])]
    numbered = [(name, number) for name, number in options if number is not None]
    modifiers = (*_agains(scanner, options, dice.die, span), *_keeps(scanner, numbered, dice, span))
    if any(name == "b" for name, _ in options):
        scanner.notice("Dice Maiden lists botches apart, so b does not change the total.")
    if run[0] == f"t{dice.die.faces[-1]}":
        scanner.notice(f"Here {run[0]} is a target, as in Dice Maiden. Sidekick counts it twice.")
    return _counted(scanner, numbered, replace(dice, modifiers=modifiers, span=span))


def _drops(scanner: Scanner, dice: Dice) -> bool:
    """In /roll 5d6 d2 two dice are dropped. With no command, a d2 is added."""
    drop = scanner.sees(SPACED_DROP)
    if not (drop and chat.SLASH_COMMAND.match(scanner.text) and isinstance(dice.count, Number)):
        return False
    if not 1 < int(drop[1]) < dice.count.value:
        return False
    fix = scanner.fix("Add the die", (drop.start(), drop.start() + 1), "+")
    scanner.notice(f"Here d{drop[1]} drops the lowest {drop[1]}, as in Dice Maiden.", fix)
    return True


def _agains(
    scanner: Scanner, options: list[tuple[str, int | None]], die: Die, span: Span
) -> list[Again]:
    found = []
    for name, number in options:
        if name not in AGAINS:
            continue
        kind, sign = AGAINS[name]
        is_highest = number is None or (sign == ">=" and number == die.faces[-1])
        if is_highest and name in ("e", "ie"):
            again = Again(kind, ())
        else:
            again = Again(kind, (Test(sign, number or 0),))
        sets_off = list(map(again.trigger(die), telling_faces(die, again.tests)))
        if all(sets_off) and not again.happens_once:
            scanner.fail("Every face would roll again, so this never ends.", span)
        if not any(sets_off):
            message = f"No face of a d{die.name} sets off {name}{number}, so it does nothing."
            scanner.notice(message, urgent=True)
        found.append(again)
    rerolls = [again for again in found if again.is_reroll]
    explosions = [again for again in found if not again.is_reroll]
    if len(rerolls) > 1 or len(explosions) > 1:
        scanner.fail("Give one way to reroll and one way to explode, at most.", span)
    if rerolls and explosions:
        message = "Here dice are rerolled and then explode. Dice Maiden may reroll extra dice too."
        scanner.notice(message, urgent=True)
    return rerolls + explosions


def _keeps(
    scanner: Scanner, options: list[tuple[str, int]], dice: Dice, span: Span
) -> list[Modifier]:
    found: list[Modifier] = []
    for name, number in sorted(options, key=lambda option: option[0] != "d"):
        if name in KEEPS:
            found.append(Keep(KeepKind(KEEPS[name]), number))
        elif name == "km":
            spare = dice.count.value - number if isinstance(dice.count, Number) else -1
            if spare < 0 or len(options) > 1:
                scanner.fail("To keep the middle, drop from each end, as in 5d6dh1dl1.", span)
            found.append(Keep(KeepKind.DROP_HIGHEST, spare - spare // 2))
            found.append(Keep(KeepKind.DROP_LOWEST, spare // 2))
    return found


def _counted(scanner: Scanner, options: list[tuple[str, int]], dice: Dice) -> Dice:
    sign = "<=" if "tl" in dict(options) else ">="
    successes = [Test(sign, number) for name, number in options if name in ("t", "tl", "ds")]
    if doubles := dict(options).get("tt"):
        single = min(doubles, dict(options).get("t", doubles))
        successes = [Test(">=", single), Test(">=", doubles)]
    failures = [Test("<=", number) for name, number in options if name == "f"]
    if not successes and not failures:
        return dice
    if not successes or len(failures) > 1 or {"t", "tl"} <= dict(options).keys():
        scanner.fail("Give one target, and then any failures, as in 6d10 t7 f1.", dice.span)
    if len(successes) < 2:
        return replace(dice, counting=Counting(*successes, *failures))
    if dice.modifiers or failures or len(dice.die.faces) > MOST_SCORED_FACES:
        scanner.fail("A second target cannot go with other options here.", dice.span)
    return replace(dice, die=_scoring_die(dice.die, successes))


def _scoring_die(die: Die, tests: list[Test]) -> Die:
    """A die that shows how many of the tests its face passes."""
    spend(prices.testing_faces(len(die.faces), len(tests)))
    scores = sorted(sum(test(face) for test in tests) for face in die.faces)
    sides = Counter(scores)
    if len(sides) == 1:
        return Die(f"{{{scores[0]}}}", range(scores[0], scores[0] + 1))
    names = [f"{score}:{count}" if count > 1 else str(score) for score, count in sides.items()]
    return Die("{" + ",".join(names) + "}", tuple(scores))
