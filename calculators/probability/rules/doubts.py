"""Where a sound rule may answer another question than the one that was meant."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ..audit import DICE, SUSPECT
from ..notation import text
from ..notation.messages import Fix, Notice
from ..notation.tree import (
    Advantage,
    Ask,
    Call,
    Chain,
    Compare,
    Definition,
    Dice,
    Group,
    If,
    Logic,
    Name,
    Node,
    Not,
    Number,
    Of,
    Only,
    Rule,
    Step,
    Within,
    Without,
    children,
    dice_in,
    has_dice,
    nodes_in,
)
from .names import Names, Use, dice_kept

LONGEST_QUOTE = 60

# Beside the audit's: the words of modifiers, and p[1] or "r = 7 [or 11]".
ORDER = re.compile(
    r"\b(?:adv|dis|explod(?:es?|ing)|keep|drop|best|worst|middle|lower|"
    r"(?:or|and|plus|minus|times|min|max|ac|vs) ?[0-9]+)\b|^\[[ 0-9,.:<>=*/x-]*+\]",
    re.IGNORECASE,
)
# Any other comment may well describe the rule, as in "4d6ro1  # reroll 1s".
MISLEADING_COMMENT = re.compile(
    rf"(?<=[0-9])#{DICE}|#\s*+Or: |(?:#|//)[^;]*+;\s*+(?:\w++ *+=|[\w ]++:[^;]*[<>=])",
    re.IGNORECASE,
)
WITH_ADVANTAGE = re.compile(r"\bwith (?:dis)?adv", re.IGNORECASE)
BONUS_COMMENT = re.compile(r"# *+[-+] ?([0-9]++(?:d[0-9]++)?)", re.IGNORECASE)


def _quoted(words: str) -> str:
    words = " ".join(words.split())
    if len(words) > LONGEST_QUOTE:
        words = words[: LONGEST_QUOTE - 1] + "…"
    return f"“{words}”"


def _warning(message: str, fix: Fix | None = None) -> Notice:
    return Notice(message, fix, urgent=True)


# Text that is no part of the rule


def about_a_label(label: str) -> Iterator[Notice]:
    if SUSPECT.search(label) or ORDER.search(label):
        yield _warning(f"{_quoted(label)} is read as a label, and does not change the roll.")


def about_a_comment(comment: re.Match[str], rule: str) -> Iterator[Notice]:
    """`rule` is the text without its comments."""
    bonus = BONUS_COMMENT.match(comment[0])
    line = rule[rule.rfind("\n", 0, comment.start()) + 1 : comment.start()]
    is_not_added = bonus and line.strip() and not re.search(rf"\b{bonus[1]}\b", line)
    if is_not_added or MISLEADING_COMMENT.match(comment.string, *comment.span()):
        yield _warning(f"{_quoted(comment[0])} is a comment, and no part of the answer.")


# One line


def about_a_line(line: Node, names: Names, is_a_condition: bool) -> Iterator[Notice]:
    """A fix is the line, rewritten."""
    if is_a_condition:
        yield from _uncompared(line, names)
    for node in nodes_in(line):
        match node:
            case Logic():
                yield from _half_compared(node, names, is_whole=node is line)
            case Not(condition) | If(condition):
                yield from _uncompared(condition, names)
            case Call(_, parts) | Group(parts):
                yield from _copies(parts, names)
                if isinstance(node, Group) and any(
                    isinstance(each, Only | Without) for each in parts
                ):
                    yield _warning(f"{text(node)} is a pool of totals. To pool their dice, use +.")
            case Of(_, operand, shared=shared) if shared:
                yield from _shared(operand, shared, names)
            case Compare():
                yield from _arithmetic(node.right)
                yield from _total_for_a_face(node, names)
            case Within(Group(_, False, (), None) as listed) if not names.is_rolled(listed):
                yield _warning(f"{text(listed)} is added up. Ask about each number on its own.")
            case Within(_, among) | Only(_, among):
                for limit in among.limits:
                    yield from _arithmetic(limit)
    yield from _asked_twice(line)


def _uncompared(condition: Node, names: Names) -> Iterator[Notice]:
    if names.use_of(condition) in (Use.AMOUNT, Use.UNKNOWN):
        yield _warning(_holds_unless_0(condition))


def _holds_unless_0(condition: Node) -> str:
    return f"{_quoted(text(condition))} is compared with nothing, so it holds whenever it is not 0."


def _half_compared(logic: Logic, names: Names, is_whole: bool) -> Iterator[Notice]:
    """As in "a and b >= 4", and in "r > a and b"."""
    tests = [part for part in logic.operands if isinstance(part, Compare)]
    bare = [part for part in logic.operands if names.use_of(part) != Use.TEST]
    if not tests:
        for part in bare:
            yield from _uncompared(part, names)
    elif bare:
        meant = _each_compared(logic, bare, tests) if is_whole else None
        fix = Fix("Compare each", text(meant)) if meant else None
        yield _warning(_holds_unless_0(bare[0]), fix)


def _each_compared(logic: Logic, bare: list[Node], tests: list[Compare]) -> Node | None:
    if len(tests) > 1:
        return None
    [test] = tests
    parts = []
    for part in logic.operands:
        if part not in bare:
            parts.append(part)
        elif test in parts:
            parts.append(Compare(test.comparison, test.left, part))
        else:
            parts.append(Compare(test.comparison, part, test.right))
    return Logic(logic.word, tuple(parts))


def _copies(parts: tuple[Node, ...], names: Names) -> Iterator[Notice]:
    for part, times in Counter(parts).items():
        if times > 1 and names.is_rolled(part) and not has_dice(part):
            yield _warning(
                f"{_quoted(text(part))} is the same roll each time. "
                f"For separate rolls, write {times} of ({text(part)})."
            )


def _shared(operand: Node, shared: tuple[str, ...], names: Names) -> Iterator[Notice]:
    """Many tries against one target are usual, as in 5 of (1d6 > t)."""
    is_a_try = isinstance(operand, Compare | Within | Ask)
    if not is_a_try or any(names.uses[name] == Use.TEST for name in shared):
        yield _warning(
            f"Every total of {_quoted(text(operand))} has the same {' and '.join(shared)}. "
            "To roll it all afresh, name the whole, and put only that name in the brackets."
        )


def _arithmetic(limit: Node) -> Iterator[Notice]:
    match limit:
        case Chain(Number(first), (Step("/", Number(second)), *_)) if first < second:
            yield _warning(f"{text(limit)} is a division. For either, write {first} or {second}.")
        case Chain(Number(first), (Step("-", Number(second)),)) if first < second or not second:
            yield _warning(f"{text(limit)} is a subtraction. Write a range as in r = 96..100.")


def _total_for_a_face(test: Compare, names: Names) -> Iterator[Notice]:
    """A name is a total, where the number looks meant for a die."""
    limit = names.meaning(test.right)
    if not (isinstance(test.left, Name) and isinstance(limit, Number)):
        return
    name, sign = test.left.name, test.comparison
    match names.with_numbers(names.meaning(test.left)):
        case Dice(counting=None) as pool if sign in (">", ">=") and (dice_kept(pool) or 0) > 2:
            if limit.value in pool.die.faces:
                counted = f"count({name}, {sign}{text(test.right)})"
                yield _warning(f"Here {name} is its total. To count its dice, write {counted}.")
        case Chain(Dice(is_a_d20_test=True), (Step("+" | "-"), *_)) if sign == "=":
            if limit.value in (1, 20):
                yield _warning(
                    f"Here {name} has its bonus added. "
                    f"For a natural {limit.value}, give the d20 a name of its own."
                )


def _asked_twice(line: Node) -> Iterator[Notice]:
    """Two different questions of dice that are written alike are most often about one roll."""
    questions: defaultdict[Node, set[Node]] = defaultdict(set)
    totalled: set[Node] = set()
    for node in nodes_in(line):
        match node:
            case Ask(_, Only(Dice() as subject)) | Ask(_, Dice() as subject):
                questions[subject].add(node)
            case Compare(_, subject) | Within(subject) if has_dice(subject):
                questions[subject].add(node)
            case Chain():
                totalled.update(part for part in children(node) if isinstance(part, Dice))
    for subject, asked in questions.items():
        is_also_totalled = subject in totalled and any(isinstance(each, Ask) for each in asked)
        if len(asked) > 1 or is_also_totalled:
            yield _rolled_afresh(text(subject), "each time that it is written")


def _rolled_afresh(term: str, when: str) -> Notice:
    return _warning(
        f"{term} is rolled afresh {when}. To ask about one roll, name it "
        f"above, as in p = {term}, and write p in its place."
    )


# The whole rule


def about_a_rule(rule: Rule, names: Names) -> Iterator[Notice]:
    conditions = [condition for _, condition in rule.outcomes if condition]
    # Outcomes that each write out the same dice are most often about one roll.
    written = Counter(
        term for condition in conditions for term in {text(dice) for dice in dice_in(condition)}
    )
    for term, outcomes in written.items():
        if outcomes > 1:
            yield _rolled_afresh(term, "for each outcome")
    for name, _ in rule.outcomes:
        if name.casefold() in ("given", "given that"):
            yield _warning(f"{_quoted(name)} is an outcome here. For a condition, drop its colon.")
        if WITH_ADVANTAGE.search(name) and _has_only_plain_d20s(rule):
            yield _warning(f"{_quoted(name)} is only a name. For the roll, write 1d20 adv or dis.")
    if unused := [name for name in _unused(rule) if name not in names.folded]:
        verb = "are" if len(unused) > 1 else "is"
        yield _warning(f"{', '.join(map(_quoted, unused))} {verb} defined, but not in the answer.")


def _has_only_plain_d20s(rule: Rule) -> bool:
    d20s = [dice for dice in dice_in(rule) if dice.is_d20]
    has_advantage = any(isinstance(node, Advantage | Of) for node in nodes_in(rule))
    return len(d20s) == 1 and d20s[0].is_lone and not has_advantage


def _unused(rule: Rule) -> list[str]:
    """Those that a loop sets are let be, since they may only be there to be seen in a roll."""
    others = tuple(each for each in rule.statements if not isinstance(each, Definition))
    used = {node for node in nodes_in(replace(rule, statements=others)) if isinstance(node, Name)}
    for name, definition in reversed(rule.names):
        if Name(name) in used:
            used.update(node for node in nodes_in(definition) if isinstance(node, Name))
    return [name for name, _ in rule.names if Name(name) not in used]
