"""A tree in plain words, so that people can check that we read what they meant."""

import re
from collections.abc import Iterator
from dataclasses import replace

from .dependencies import made_only_per_total, names_in
from .faces import (
    Again,
    AgainKind,
    Clamp,
    ClampKind,
    Counting,
    Die,
    DropByValue,
    Keep,
    KeepKind,
    Modifier,
    RerollRanked,
    Test,
)
from .text import ATOM, SIGNED, binding
from .tree import (
    PASSES,
    Advantage,
    Among,
    Ask,
    Call,
    Chain,
    Compare,
    Definition,
    Dice,
    Given,
    Group,
    If,
    Logic,
    Loop,
    Name,
    Negate,
    Node,
    Not,
    Number,
    Of,
    Only,
    Plain,
    Question,
    RolledSides,
    Rule,
    Within,
    Without,
    children,
    has_dice,
    is_yes_or_no,
)

OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "%": "modulo"}
COMPARISONS = {
    "=": "exactly",
    "!=": "not",
    "<": "under",
    "<=": "at most",
    ">": "over",
    ">=": "at least",
}
TESTS = {"=": "{}", "<": "under {}", "<=": "{} or less", ">": "over {}", ">=": "{} or more"}
TESTS |= {"even": "an even number", "odd": "an odd number"}
KEEPS = {
    KeepKind.KEEP_HIGHEST: "keep the highest",
    KeepKind.KEEP_LOWEST: "keep the lowest",
    KeepKind.DROP_HIGHEST: "drop the highest",
    KeepKind.DROP_LOWEST: "drop the lowest",
}
AGAINS = {
    AgainKind.REROLL_ONCE: "reroll {} once",
    AgainKind.REROLL_UNTIL_CLEAR: "reroll {} until clear",
    AgainKind.EXPLODE: "on {} roll an extra die, again and again",
    AgainKind.EXPLODE_ONCE: "on {} roll one extra die",
    AgainKind.ADD_ONE: "if any shows {}, roll one extra die",
    AgainKind.COMPOUND: "on {} roll again and add it to that die",
    AgainKind.PENETRATE: "on {} roll again and add one less to that die",
}
FUNCTIONS = {
    "min": "the lowest of {}",
    "max": "the highest of {}",
    "abs": "{} without its sign",
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
    "round": "{}, rounded to the nearest",
}
# Without a number, and with one.
QUESTIONS = {
    Question.COUNT: ("the number of dice in {}",),
    Question.HIGHEST: ("the highest die in {}", "the sum of the highest {1} in {0}"),
    Question.LOWEST: ("the lowest die in {}", "the sum of the lowest {1} in {0}"),
    Question.NTH: ("", "die number {1} from the highest in {0}"),
    Question.SET: ("the most dice that show one face in {}",),
    Question.SETS: ("", "the number of faces that show {1} or more times in {0}"),
    Question.RUN: ("the longest run of faces in {}",),
}
NAMED_DICE = {"%": "percentile {}", "F": "Fate {}", "66": "d66 {} (tens and units, 11 to 66)"}


def reading(node: Node) -> str:
    if isinstance(node, Rule):
        return " ".join(sentences(node))
    if isinstance(node, Compare):
        return (
            f"Test whether {_words(node.left)} is "
            f"{COMPARISONS[node.comparison]} {_words(node.right)}."
        )
    return f"{'Roll' if has_dice(node) else 'No dice, just'} {_words(node)}."


def sentences(rule: Rule) -> Iterator[str]:
    per_total = made_only_per_total(rule)
    for place, statement in enumerate(rule.statements):
        match statement:
            case Loop():
                yield _loop(statement)
            case Given(test):
                yield f"Keep only the rolls in which {_condition(test)}."
            case Definition(name, node) if _is_a_roll(node) and place not in per_total:
                yield f"Roll {_words(node)}, once, and call it {name}."
            case Definition(name, node):
                yield f"Let {name} be {_words(node)}."
    for index, (name, condition) in enumerate(rule.outcomes):
        when = f" if {_condition(condition)}" if condition else ""
        yield f"{'Otherwise it' if index else 'It'} is {name}{when}."
    if rule.value and is_yes_or_no(rule.value):
        yield f"Test whether {_condition(rule.value)}."
    elif rule.value:
        yield f"The value is {_words(rule.value)}."


def _is_a_roll(node: Node) -> bool:
    return isinstance(node, Plain | RolledSides) and has_dice(node)


def _loop(loop: Loop) -> str:
    ending = f"Stop after the first pass in which {_condition(loop.test)}."
    if not loop.assignments:
        return f"Make pass after pass, with fresh dice. {ending}"
    steps = "; then ".join(f"set {name} to {_words(node)}" for name, node in loop.assignments)
    if loop.counts_passes and PASSES in names_in(node for _, node in loop.assignments):
        steps += " (passes is 1 on the first)"
    return f"On each pass, with fresh dice, {steps}. {ending}"


def _condition(node: Node) -> str:
    match node:
        case Compare(sign, left, right):
            return f"{_inner(left, False)} is {COMPARISONS[sign]} {_inner(right, False)}"
        case Within(operand, among):
            return f"{_inner(operand, False)} is {_among(among)}"
        case Not(operand):
            return f"it is not so that [{_condition(operand)}]"
        case Logic(word, operands):
            parts = (
                (f"[{_condition(part)}]" if isinstance(part, Logic) else _condition(part))
                for part in operands
            )
            return f", {word} ".join(parts)
    return f"{_inner(node, False)} is not 0"


def _among(among: Among) -> str:
    options = []
    for option in among.options:
        limits = [_inner(limit, False) for _, limit in option]
        if len(limits) > 1:
            options.append(" to ".join(limits))
        else:
            [(sign, _)] = option
            options.append(TESTS[sign].format(*limits))
    return ("anything but " if among.negated else "") + " or ".join(options)


def _of_rules(node: Node) -> str:
    match node:
        case Name(name):
            return name
        case Ask(question):
            parts = [_inner(part, False) for part in children(node)]
            return QUESTIONS[question][len(parts) - 1].format(*parts)
        case Only(pool, among):
            return f"{_inner(pool, False)} that show {_among(among)}"
        case Without(pool, cancelling):
            left, right = _inner(pool, False), _inner(cancelling, False)
            return f"what is left of {left} once each die of {right} cancels one of the same face"
        case RolledSides(dice):
            return _words(dice)
        case Of(count, operand, fresh, shared):
            totals = f"{_inner(count, False)} separate totals of [{_words(operand)}]"
            if fresh:
                return f"{totals} (with {' and '.join(fresh)} rolled afresh for each)"
            if shared:
                return f"{totals} (with the same {' and '.join(shared)} in each)"
            return totals
        case If(condition, then, otherwise):
            return f"{_inner(then, False)} if {_condition(condition)}, or else {_words(otherwise)}"
    return f"1 if {_condition(node)}, else 0"


def _words(node: Node, exact: bool = False) -> str:
    match node:
        case Number(value):
            return f"{value:,}".replace("-", "−")
        case Dice(count, die, modifiers, counting):
            amount = _words(count) if isinstance(count, Number) else f"[{_words(count)}]"
            return f"{amount} {_die(die, count == Number(1))}{_steps(modifiers, counting, die)}"
        case Group(members, pooled, modifiers, counting):
            inside = " and ".join(_inner(member, exact) for member in members)
            how = "as separate totals" if modifiers or counting else "added up"
            if pooled:
                how = "as one pool"
            return f"[{inside}] {how}{_steps(modifiers, counting)}"
        case Chain(first, steps):
            words = _inner(first, exact)
            for step in steps:
                rounding = " (round down)" if step.operator == "/" and not exact else ""
                words += f", {OPERATORS[step.operator]} {_inner(step.operand, exact)}{rounding}"
            return words
        case Negate(operand):
            return f"minus {_inner(operand, exact)}"
        case Compare(sign, left, right):
            return (
                f"1 if {_inner(left, exact)} is {COMPARISONS[sign]} {_inner(right, exact)}, else 0"
            )
        case Call(function, arguments):
            exact = exact or function in ("floor", "ceil", "round")
            return FUNCTIONS[function].format(
                " and ".join(_inner(argument, exact) for argument in arguments)
            )
        case Advantage(operand, best):
            return f"{_inner(operand, exact)} twice (take the {'better' if best else 'worse'})"
    return _of_rules(node)


def _inner(node: Node, exact: bool) -> str:
    stands_alone = binding(node) in (SIGNED, ATOM) and not isinstance(node, Call)
    return _words(node, exact) if stands_alone else f"[{_words(node, exact)}]"


def _die(die: Die, one: bool) -> str:
    noun = "die" if one else "dice"
    if die.name.startswith("{"):
        return f"{noun} numbered {_listed_faces(die.name[1:-1])}"
    if die.name in NAMED_DICE:
        return NAMED_DICE[die.name].format(noun)
    names = {
        "4": "four",
        "6": "six",
        "8": "eight",
        "10": "ten",
        "12": "twelve",
        "20": "twenty",
        "100": "hundred",
    }
    return (
        f"{names[die.name]}-sided {noun}" if die.name in names else f"{noun} with {die.name} sides"
    )


def _listed_faces(listing: str) -> str:
    weighted = re.sub(r":([0-9]+)", r" (×\1)", listing)
    return weighted.replace(",", ", ").replace("..", " to ")


def _steps(
    modifiers: tuple[Modifier, ...], counting: Counting | None, die: Die | None = None
) -> str:
    steps = [_modifier(modifier, die) for modifier in modifiers]
    if counting:
        steps.append(f"count each {_faces(counting.success)} as a success")
        if counting.failure:
            steps.append(f"take one off for each {_faces(counting.failure)}")
    return f" ({'; then '.join(steps)})" if steps else ""


def _modifier(modifier: Modifier, die: Die | None) -> str:
    match modifier:
        case Keep(kind, count):
            return KEEPS[kind] + ("" if count == 1 else f" {count}")
        case Clamp(kind, limit):
            side = "under" if kind == ClampKind.FLOOR else "over"
            return f"count anything {side} {limit} as {limit}"
        case DropByValue(tests):
            return f"drop each {_faces(*tests)}"
        case RerollRanked(drop):
            return _modifier(drop, die).replace("drop", "reroll") + " once"
        case Again(kind, tests):
            if die and not tests:
                return _modifier(replace(modifier, tests=(Test("=", die.faces[-1]),)), die)
            return AGAINS[kind].format(_faces(*tests))


def _faces(*tests: Test) -> str:
    return " or ".join(TESTS[sign].format(number) for sign, number in tests)
