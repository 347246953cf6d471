"""Building dice terms and groups, and saying where other tools would read them differently."""

import re
from itertools import pairwise

from . import dialects
from .faces import Again, AgainKind, Die, DropByValue, Keep, kept_ranks
from .grammar import FACE, FACES
from .messages import Span
from .modifiers import MAY_START, RUNS_ON, Modifiers, telling_faces
from .scanner import Scanner
from .tree import Chain, Dice, Group, Node, Number, Step

MOST_LISTED_FACES = 1000

NAMED_DICE = {
    "%": Die("%", range(1, 101)),
    "00": Die("%", range(1, 101)),
    "f": Die("F", range(-1, 2)),
    "66": Die("66", tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))),
}


def read_die(scanner: Scanner, match: re.Match[str], literal: bool) -> Die:
    """The die named by a match's `sides`; a list of faces is still to be read."""
    sides, span = match["sides"], match.span("sides")
    if not sides:
        return _custom_die(scanner)
    if sides == "66" and not literal:
        fix = scanner.fix("Use 66 sides", span, "{1..66}")
        scanner.notice(
            "Here d66 is two d6 read as tens and units, 11 to 66. Some tools roll 1 to 66.", fix
        )
    if sides in NAMED_DICE and not (literal and sides == "66"):
        return NAMED_DICE[sides]
    count = scanner.number(sides, span)
    if not count:
        scanner.fail("A die needs at least one side.", span, scanner.fix("Use d6", span, "6"))
    return numbered_die(count)


def numbered_die(sides: int) -> Die:
    return Die("{1..66}" if sides == 66 else str(sides), range(1, sides + 1))


def plain_roll(count: int, sides: int, modifier: int) -> Node:
    dice = Dice(Number(count), numbered_die(sides))
    return (
        Chain(dice, (Step("+" if modifier > 0 else "-", Number(abs(modifier))),))
        if modifier
        else dice
    )


def _custom_die(scanner: Scanner) -> Die:
    example = "List whole-number faces, as in d{1,2,4,4}, d{-2..2} or d{0:7,1:3}."
    listing = scanner.take(FACES)
    if not listing:
        scanner.fail(example, (scanner.at, len(scanner.text)))
    runs = []
    for part in listing[1].split(","):
        if not (face := FACE.fullmatch(part)):
            scanner.fail(example, listing.span())
        low, high = sorted(
            scanner.number(end, listing.span()) for end in (face[1], face[2] or face[1])
        )
        runs.append((range(low, high + 1), int(face[3] or 1)))
    name = "{" + ",".join(_run_name(*run) for run in runs) + "}"
    if len(runs) == 1:
        return Die(name, runs[0][0])
    if sum(len(faces) * weight for faces, weight in runs) > MOST_LISTED_FACES:
        scanner.fail(f"A list can have {MOST_LISTED_FACES:,} faces at most.", listing.span())
    return Die(name, tuple(sorted(face for faces, weight in runs for face in [*faces] * weight)))


def _run_name(faces: range, weight: int) -> str:
    name = f"{faces[0]}..{faces[-1]}" if len(faces) > 1 else str(faces[0])
    return f"{name}:{weight}" if weight > 1 else name


def read_dice(scanner: Scanner, count: Node, die: Die, start: int, literal: bool) -> Dice:
    if not (scanner.sees(MAY_START) or scanner.sees(RUNS_ON)):
        return Dice(count, die, span=(start, scanner.at))
    plain = Dice(count, die, span=(start, scanner.at))
    if scanner.reads_dialects and (borrowed := dialects.read_options(scanner, plain)):
        return borrowed
    found = Modifiers(scanner, die)
    found.read()
    span = (start, scanner.at)
    plain = Dice(count, die, found.modifiers, span=span)
    if "cf" in found.marks or (not literal and not found.failure):
        _critical_markers(scanner, found, plain)
    _explosion_notices(scanner, found, plain)
    if isinstance(count, Number):
        _keep_notices(scanner, found, count.value)
    return (
        Dice(count, die, plain.modifiers, counting, span) if (counting := found.counting) else plain
    )


def _critical_markers(scanner: Scanner, found: Modifiers, dice: Dice) -> None:
    """Roll20 colours a d20's criticals with cs and cf, which changes no total."""
    if not dice.is_a_d20_test and "cf" not in found.marks:
        is_kept = any(isinstance(modifier, Keep) for modifier in dice.modifiers)
        if dice.is_d20 and is_kept and "cs" in found.marks:
            fix = scanner.fix("Use the total", found.marks["cs"], "")
            scanner.notice(
                "Here cs counts successes. In Roll20 it only marks criticals.", fix, urgent=True
            )
        return
    if span := found.marks.pop("cf", None):
        message = f"{scanner.quote(span)} only marks fumbles, and does not change the total."
        if not dice.is_a_d20_test:
            message += " Foundry counts failures with it: use cs for that."
        scanner.notice(message, urgent=not dice.is_a_d20_test)
    if (span := found.marks.pop("cs", None)) and found.success:
        counted = scanner.typed[dice.span[0] : span[0]] + scanner.typed[span[1] : dice.span[1]]
        fix = scanner.fix(
            "Count it", dice.span, f"({counted} {found.success.comparison} {found.success.number})"
        )
        scanner.notice(
            f"Here {scanner.quote(span)} only marks criticals, as in Roll20. Foundry counts it.",
            fix,
        )
        found.success = None


def _explosion_notices(scanner: Scanner, found: Modifiers, dice: Dice) -> None:
    for index, (modifier, span) in enumerate(found.found):
        if not isinstance(modifier, Again):
            continue
        typed = scanner.quote(span)
        if index == 0 and not any(
            map(modifier.trigger(dice.die), telling_faces(dice.die, modifier.tests))
        ):
            scanner.notice(
                f"No face of a d{dice.die.name} sets off {typed}, so it does nothing.", urgent=True
            )
        if modifier.is_reroll:
            continue
        if len(modifier.tests) == 1 and modifier.tests[0].comparison != "=" and not found.success:
            sign, number = modifier.tests[0]
            fix = scanner.fix("Count successes", span, f"{modifier.kind}cs{sign}{number}")
            scanner.notice(
                f"Here {typed} says which faces explode. Some tools count successes instead.", fix
            )
        if re.fullmatch(r"![0-9]+", typed) and 1 < int(typed[1:]) < dice.die.faces[-1]:
            fix = scanner.fix("Explode above it too", span, f"!>={typed[1:]}")
            scanner.notice(f"Here {typed} is that face alone. Rollem adds those above it.", fix)
        if modifier.kind == AgainKind.EXPLODE and any(
            isinstance(later, Keep) for later in dice.modifiers[index:]
        ):
            compounding = "".join(f"!!{sign}{number}" for sign, number in modifier.tests) or "!!"
            message = (
                "Extra dice join the pool and are kept or dropped one by one. "
                "Some tools add them into one die."
            )
            scanner.notice(message, scanner.fix("Add them into one die", span, compounding))


def _keep_notices(scanner: Scanner, found: Modifiers, dice: int) -> None:
    for (first_keep, _), (second_keep, span) in pairwise(found.found):
        if (
            isinstance(first_keep, Keep)
            and isinstance(second_keep, Keep)
            and not (first_keep.drops or second_keep.drops)
        ):
            scanner.notice(
                f"Here {scanner.quote(span)} chooses among the dice already kept. "
                "Avrae keeps both choices."
            )
    for modifier, span in found.found:
        if isinstance(modifier, Again) and modifier.adds_dice:
            return
        if isinstance(modifier, DropByValue):
            return
        if isinstance(modifier, Keep):
            if not modifier.drops and modifier.count > dice:
                scanner.notice(
                    f"{scanner.quote(span)} keeps more than the {dice} there are, so all are kept."
                )
            first, stop = kept_ranks([modifier], dice)
            if dice and first == stop:
                scanner.notice(
                    f"{scanner.quote(span)} leaves no dice, so they come to 0.", urgent=True
                )
            dice = stop - first


def read_group(scanner: Scanner, members: list[Node], span: Span) -> Node:
    """What a pair of brackets stands for, given the modifiers after it."""
    found = Modifiers(scanner, None)
    found.read()
    if mark := found.marks.get("cf"):
        scanner.fail("cf only marks fumbles on dice. To subtract failures, use f1.", mark)
    if len(members) > 1:
        _keep_notices(scanner, found, len(members))
        return Group(tuple(members), False, found.modifiers, found.counting)
    if not found.modifiers and not found.counting:
        return members[0]
    terms = members
    if isinstance(chain := members[0], Chain) and all(step.operator == "+" for step in chain.steps):
        terms = [chain.first, *(step.operand for step in chain.steps)]
    if not all(isinstance(term, Dice) and not term.counting for term in terms):
        message = (
            "Without commas a group can hold only dice added together. "
            "To choose among totals, use {a,b}kh1."
        )
        scanner.fail(message, span)
    return Group(tuple(terms), True, found.modifiers, found.counting)
