"""Values as closures. Each tries plain numbers first, and leaves the rest to `operators`."""

from collections.abc import Callable
from itertools import repeat
from typing import NamedTuple

from ..notation.faces import COMPARISONS
from ..notation.parser import FLIPPED
from . import advice, operators, prices, tree
from .calls import Library
from .dice import EMPTY, LONG, Dice, Refusal, Sequence, Value, clear
from .machine import Machine
from .operators import ARITHMETIC
from .scanner import ProgramError
from .tree import LONGEST_NESTED, Expression

Evaluate = Callable[[], Value]
Join = Callable[[Value, Value], Value]

LINK_PRICES = {"/": 3, "&": 2.5, "|": 2.5, "d": 4, "^": 8}  # in nodes


class Compiled(NamedTuple):
    evaluate: Evaluate
    price: float
    frames: int  # of the stack, at most
    is_constant: bool


class Expressions:
    def __init__(self, library: Library) -> None:
        self.library, self.machine = library, library.machine

    def compile(self, node: Expression) -> Compiled:
        if isinstance(node, tree.Number):
            return Compiled(repeat(node.value).__next__, prices.NODE / 2, 0, True)
        if isinstance(node, tree.Variable):
            return Compiled(self._variable(node), prices.NODE, 1, False)
        parts = [self.compile(operand) for operand in tree.operands(node)]
        operands = [part.evaluate for part in parts]
        price = sum(part.price for part in parts)
        frames = 1 + max((part.frames for part in parts), default=0)
        is_constant = all(part.is_constant for part in parts)
        match node:
            case tree.Unary():
                evaluate, price = self._unary(node, *operands), price + 3 * prices.NODE
            case tree.Chain(links=links):
                evaluate = self._chain(links, operands)
                price += sum(LINK_PRICES.get(link.sign, 1.5) * prices.NODE for link in links)
                frames += min(len(links), LONGEST_NESTED) - 1
                is_constant &= all(link.sign != "@" for link in links)  # which a setting changes
            case tree.Braces():
                evaluate, frames = self._braces(node, operands), frames + 1
                price += prices.NODE * (4 + 3 * len(operands))
            case tree.Call():
                evaluate, is_constant = self._call(node, operands), False
                price, frames = price + prices.calling(len(node.signature)), frames + 1
        if is_constant:
            return Compiled(self._once(evaluate, price), prices.NODE, frames + 1, True)
        return Compiled(evaluate, price, frames, False)

    def _once(self, evaluate: Evaluate, price: float) -> Evaluate:
        """Not before it is needed, since a branch that is never taken may be costly or wrong."""
        known: Value | None = None

        def constant() -> Value:
            nonlocal known
            if known is None:
                self.machine.pay(price)
                known = evaluate()
            return known

        return constant

    def _variable(self, node: tree.Variable) -> Evaluate:
        variables, name = self.machine.variables, node.name

        def variable() -> Value:
            try:
                return variables[name]
            except KeyError:
                raise advice.on_a_variable(name, variables, node.span) from None

        return variable

    def _unary(self, node: tree.Unary, operand: Evaluate) -> Evaluate:
        machine, sign = self.machine, node.sign

        def unary() -> Value:
            try:
                return operators.unary(machine, sign, operand())
            except Refusal as error:
                raise ProgramError(str(error), node.span) from None

        return unary

    # Two values and a sign

    def _chain(self, links: tuple[tree.Link, ...], operands: list[Evaluate]) -> Evaluate:
        first, *others = operands
        if len(links) <= LONGEST_NESTED:
            for link, operand in zip(links, others, strict=True):
                first = self._binary(link, first, operand)
            return first
        so_far: list[Value] = []  # each step takes its left side at once, before any call can
        steps = [
            self._binary(link, so_far.pop, operand)
            for link, operand in zip(links, others, strict=True)
        ]

        def chain() -> Value:
            value = first()
            for step in steps:
                so_far.append(value)
                value = step()
            return value

        return chain

    def _binary(self, link: tree.Link, left: Evaluate, right: Evaluate) -> Evaluate:
        machine, sign = self.machine, link.sign

        def in_general(first: Value, second: Value) -> Value:
            try:
                return operators.binary(machine, sign, first, second)
            except Refusal as error:
                raise ProgramError(str(error), link.span) from None

        if sign in COMPARISONS:
            return _comparison(sign, left, right, in_general, machine.pay)
        if sign == "@":
            return _position(left, right, in_general, machine)
        if sign in "d^":
            return lambda: in_general(left(), right())
        return _arithmetic(ARITHMETIC[sign], left, right, in_general)

    # Sequences and calls

    def _braces(self, node: tree.Braces, operands: list[Evaluate]) -> Evaluate:
        waiting = iter(operands)
        items = []
        for item in node.items:
            first = next(waiting)
            last = next(waiting) if item.last else None
            times = next(waiting) if item.times else None
            items.append(self._item(item, first, last, times))

        def braces() -> Value:
            numbers: list[int] = []
            for item in items:
                value = item()
                if type(value) is int:
                    numbers.append(value)
                else:
                    numbers += self._listed(value)
            return tuple(numbers)

        return braces

    def _listed(self, value: Value) -> Sequence:
        """Dice give each total that they can have, once."""
        value = clear(value)
        if isinstance(value, int):
            return (value,)
        if isinstance(value, tuple):
            self.machine.pay(prices.ELEMENT * len(value))
            return value
        totals = () if value is EMPTY else value.total.totals
        self.machine.pay(prices.NEW_ELEMENT * len(totals))
        return tuple(map(self.machine.admit, totals))

    def _item(
        self, item: tree.Item, first: Evaluate, last: Evaluate | None, times: Evaluate | None
    ) -> Evaluate:
        pay = self.machine.pay

        def number(value: Value, what: str) -> int:
            if type(value) is int:
                return value
            pay(prices.OPERATION + operators.size(value))
            value = operators.summed(self.machine, value)
            if isinstance(value, Dice):
                raise ProgramError(f"{what} must be a number, not dice.", item.span)
            return value

        def stretch() -> Value:
            numbers: Sequence | range
            if last:
                low, high = number(first(), "A range’s start"), number(last(), "A range’s end")
                pay(prices.OPERATION + prices.NEW_ELEMENT * max(0, high - low))
                numbers = range(low, high + 1)
                if abs(low) >= LONG:
                    numbers = tuple(map(self.machine.admit, numbers))
            else:
                numbers = self._listed(first())
            if not times:
                return tuple(numbers)
            copies = max(0, number(times(), "The count after a colon"))
            pay(prices.CALL + 2 * prices.ELEMENT * copies * max(1, len(numbers)))
            return tuple(numbers) * copies

        return stretch if last or times else first

    def _call(self, node: tree.Call, operands: list[Evaluate]) -> Evaluate:
        callers, signature = self.library.callers, node.signature

        def call() -> Value:
            if signature not in callers:
                for argument, operand in zip(node.arguments, operands, strict=True):
                    if isinstance(argument, tree.Variable) and argument.name == "D":
                        operand()  # 3D6 reads as three values, and D's mistake says more
                raise advice.on_a_function(signature, callers, node.span)
            try:
                return callers[signature]([operand() for operand in operands])
            except Refusal as error:
                raise ProgramError(str(error), node.span) from None

        return call


def _arithmetic(
    on_numbers: operators.OnNumbers, left: Evaluate, right: Evaluate, in_general: Join
) -> Evaluate:
    lowest, highest = -LONG, LONG

    def arithmetic() -> Value:
        first, second = left(), right()
        if type(first) is int and type(second) is int:
            result = on_numbers(first, second)
            if lowest < result < highest:
                return result
        return in_general(first, second)

    return arithmetic


def _comparison(
    sign: str, left: Evaluate, right: Evaluate, in_general: Join, pay: Callable[[float], None]
) -> Evaluate:
    test, turned, is_equality = COMPARISONS[sign], COMPARISONS[FLIPPED[sign]], sign == "="
    each = prices.ELEMENT / 3 if is_equality else prices.ELEMENT

    def comparison() -> Value:
        first, second = left(), right()
        if type(second) is int:
            if type(first) is int:
                return 1 if test(first, second) else 0
            if type(first) is tuple:
                pay(prices.COUNTING + each * len(first))
                return first.count(second) if is_equality else sum(map(test, first, repeat(second)))
        elif type(first) is int and type(second) is tuple:
            pay(prices.COUNTING + each * len(second))
            return second.count(first) if is_equality else sum(map(turned, second, repeat(first)))
        return in_general(first, second)

    return comparison


def _position(left: Evaluate, right: Evaluate, in_general: Join, machine: Machine) -> Evaluate:
    def position() -> Value:
        place, numbers = left(), right()
        if type(place) is int and type(numbers) is tuple:
            return numbers[place - 1] if 0 < place <= len(numbers) else 0
        # Programs pack several results into the digits of one number.
        if type(place) is int and type(numbers) is int and numbers >= 0:
            machine.pay(prices.DIGIT)
            digits = str(numbers)
            if not 0 < place <= len(digits):
                return 0
            return int(digits[place - 1 if machine.is_highest_first else -place])
        return in_general(place, numbers)

    return position
