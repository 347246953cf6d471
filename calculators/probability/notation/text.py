"""A tree's canonical text, which parses back to the same tree."""

import re
from dataclasses import replace

from .faces import Again, Clamp, Counting, DropByValue, Keep, Modifier, RerollRanked, Test
from .tree import (
    PARITIES,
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
    Name,
    Negate,
    Node,
    Not,
    Number,
    Of,
    Only,
    Question,
    RolledSides,
    Rule,
    Statement,
    Within,
    Without,
    children,
)

CHOICE, OR, AND, NOT, TEST, POOL, SUM, PRODUCT, SIGNED, ATOM = range(10)


def text(node: Node, literal: bool = False) -> str:
    """With `literal`, it is for parse(literal=True), and reads alike with any numbers in it."""
    return _Writer(literal).write(node, CHOICE)


def binding(node: Node) -> int:
    match node:
        case If() | Rule():
            return CHOICE
        case Logic(word):
            return OR if word == "or" else AND
        case Not():
            return NOT
        case Compare() | Within():
            return TEST
        case Without():
            return POOL
        case Chain():
            return SUM if node.is_sum else PRODUCT
        case Negate() | Of():
            return SIGNED
        case Number(value) if value < 0:
            return SIGNED
    return ATOM


class _Writer:
    def __init__(self, literal: bool) -> None:
        self.literal = literal

    def write(self, node: Node, at_least: int) -> str:
        if isinstance(node, Dice) and node.counting and node.is_a_d20_test and not self.literal:
            # On one d20, cs would only mark criticals.
            sign, number = node.counting.success
            written = f"{self._bare(replace(node, counting=None))} {sign} {number}"
            return written if at_least <= TEST else f"({written})"
        written = self._bare(node)
        return written if binding(node) >= at_least else f"({written})"

    def _bare(self, node: Node) -> str:
        match node:
            case Number(value):
                return str(value)
            case Dice(count, die, modifiers, counting):
                is_plain = isinstance(count, Number) and count.value >= 0
                amount = self._bare(count) if is_plain else f"({self.write(count, TEST)})"
                name = (
                    "{11..16,21..26,31..36,41..46,51..56,61..66}"
                    if self.literal and die.name == "66"
                    else die.name
                )
                return f"{amount}d{name}{_modifiers(modifiers, counting)}"
            case Group(members, pooled, modifiers, counting):
                inside = ("+" if pooled else ",").join(
                    self.write(member, TEST) for member in members
                )
                return f"{{{inside}}}{_modifiers(modifiers, counting)}"
            case Chain(first, steps):
                tighter = binding(node) + 1
                return self.write(first, tighter) + "".join(
                    s.operator + self.write(s.operand, tighter) for s in steps
                )
            case Negate(operand):
                return "-" + self.write(operand, ATOM)
            case Compare("!=", left, right):  # straight after dice it would explode them
                return f"({self.write(left, TEST)}) != {self._side(right)}"
            case Compare(sign, left, right):
                return f"{self._side(left)} {sign} {self._side(right)}"
            case Call(function, arguments):
                return (
                    f"{function}({','.join(self.write(argument, TEST) for argument in arguments)})"
                )
            case Advantage(operand, best):
                is_plain = isinstance(operand, Dice) and not operand.counting
                inside = self._bare(operand) if is_plain else f"({self.write(operand, TEST)})"
                return inside + ("adv" if best else "dis")
        return self._of_rules(node)

    def _of_rules(self, node: Node) -> str:
        match node:
            case Name(name):
                return name
            case Ask(Question.COUNT, Only(pool, among)):
                return f"count({self.write(pool, POOL)}, {self._among(among)})"
            case Ask(question):
                return f"{question}({', '.join(self.write(part, POOL) for part in children(node))})"
            case Only(pool, among):
                return f"only({self.write(pool, POOL)}, {self._among(among)})"
            case Without(pool, cancelling):
                return f"{self.write(pool, POOL)} without {self.write(cancelling, SUM)}"
            case RolledSides(dice):
                return self._bare(dice)
            case Of(count, operand):
                return f"{self.write(count, ATOM)} of ({self.write(operand, CHOICE)})"
            case Within(operand, Among(((("=", Name(name)),),), negated)):
                # Without brackets, a pool's name would mean any of its dice.
                return f"{self.write(operand, SUM)} in {'not ' * negated}({name})"
            case Within(operand, among):
                return f"{self.write(operand, SUM)} in {self._among(among)}"
            case Not(operand):
                return f"not {self.write(operand, NOT)}"
            case Logic(word, operands):
                # Without brackets, "r = 7 or x" could compare r with x.
                at_least = binding(node) + 1 if _is_all_tests(node) else SUM
                return f" {word} ".join(self.write(part, at_least) for part in operands)
            case If(condition, then, otherwise):
                first = f"if {self.write(condition, OR)} then {self.write(then, OR)}"
                return f"{first} else {self.write(otherwise, CHOICE)}"
        assert isinstance(node, Rule)
        lines = list(map(self._statement, node.statements))
        for name, test in node.outcomes:
            lines.append(f"{name}: {self.write(test, CHOICE) if test else 'otherwise'}")
        if node.value:  # in brackets, or "a = 3" would define a
            lines.append(re.sub(r"^(\w+) =", r"(\1) =", self.write(node.value, CHOICE)))
        return "; ".join(lines)

    def _statement(self, statement: Statement) -> str:
        if isinstance(statement, Definition):
            return f"{statement.name} = {self.write(statement.node, CHOICE)}"
        test = self.write(statement.test, CHOICE)
        if isinstance(statement, Given):
            return f"given {test}"
        assignments = ", ".join(map(self._statement, statement.assignments))
        return f"repeat {assignments}".rstrip() + f" until {test}"

    def _among(self, among: Among) -> str:
        options = [self._option(option) for option in among.options]
        listed = f"{{{', '.join(options)}}}" if len(options) > 1 else options[0]
        return f"not {listed}" if among.negated else listed

    def _option(self, option: tuple[tuple[str, Node], ...]) -> str:
        (sign, limit), *upper = option
        if upper:
            return "..".join(self.write(end, SUM) for _, end in option)
        if sign == "=" and isinstance(limit, Chain):
            return f"({self.write(limit, SUM)})"  # or 4-6 would look like a run of faces
        return sign if sign in PARITIES else sign.lstrip("=") + self.write(limit, SUM)

    def _side(self, node: Node) -> str:
        """Brackets keep a dice term in a comparison from being counted."""
        return f"({self.write(node, TEST)})" if isinstance(node, Dice) else self.write(node, SUM)


def _is_all_tests(node: Node) -> bool:
    if isinstance(node, Logic | Not):
        return all(map(_is_all_tests, children(node)))
    return isinstance(node, Compare | Within)


def _modifiers(modifiers: tuple[Modifier, ...], counting: Counting | None) -> str:
    written = "".join(map(_modifier, modifiers))
    if counting:
        written += f"cs{_test(counting.success)}" + (
            f"f{_test(counting.failure)}" if counting.failure else ""
        )
    return written


def _modifier(modifier: Modifier) -> str:
    match modifier:
        case Keep(kind, number) | Clamp(kind, number):
            return f"{kind}{number}"
        case Again(kind, tests):
            return "".join(kind + _test(test) for test in tests) or kind
        case DropByValue(tests):
            return "".join("p" + _test(test) for test in tests)
        case RerollRanked(drop):
            return f"ro{drop.kind.removeprefix('d')}{drop.count}"


def _test(test: Test) -> str:
    return (
        str(test.number)
        if test.comparison == "=" and test.number >= 0
        else f"{test.comparison}{test.number}"
    )
