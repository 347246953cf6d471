"""What each sign does."""

import operator
from collections.abc import Callable
from itertools import repeat

from ..budget import spend
from ..distribution import Distribution, constant
from ..notation.faces import COMPARISONS
from ..notation.parser import FLIPPED
from . import dice, positions, prices
from .blurs import Blur
from .dice import EMPTY, LARGEST, LONG, TOO_LARGE, Dice, Refusal, Value
from .machine import Machine

OnNumbers = Callable[[int, int], int]
POWER_PRICE = 1.0


def divide(top: int, bottom: int) -> int:
    """Toward zero, and anything over 0 is 0."""
    if not bottom:
        return 0
    if (top < 0) == (bottom < 0):
        return top // bottom
    return -(-top // bottom)


def power(base: int, exponent: int) -> int:
    if -1 <= base <= 1:
        if exponent < 0 and not base:
            return -(2**63)  # as AnyDice has it
        return int(base ** (2 + exponent % 2)) if exponent else 1
    if exponent < 0:
        return 0
    if (base.bit_length() - 1) * exponent > LARGEST.bit_length():
        raise Refusal(TOO_LARGE)
    return int(base**exponent)


ARITHMETIC: dict[str, OnNumbers] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide,
    "^": power,
    "&": lambda left, right: 1 if left and right else 0,
    "|": lambda left, right: 1 if left or right else 0,
}


def size(value: Value) -> float:
    return prices.ELEMENT * len(value) if type(value) is tuple else 0


def summed(machine: Machine, value: Value) -> int | Dice:
    value = dice.clear(value)
    return machine.admit(sum(value)) if isinstance(value, tuple) else value


def binary(machine: Machine, sign: str, left: Value, right: Value) -> Value:
    machine.pay(prices.OPERATION + size(left) + size(right))
    if sign == "@":
        return _at(machine, left, right)
    if sign == "d":
        return _roll(machine, summed(machine, left), machine.once(dice.die_of, right))
    if not isinstance(left, Dice) and not isinstance(right, Dice) and sign in COMPARISONS:
        return _compare(machine, sign, left, right)
    # In AnyDice the empty die drops out of these, and leaves the other side as it is.
    if left is EMPTY and sign in "+|":
        return right
    if right is EMPTY and sign in "+-|":
        return summed(machine, left)
    left, right = summed(machine, left), summed(machine, right)
    if isinstance(left, Dice) or isinstance(right, Dice):
        return machine.once(_on_dice, sign, left, right)
    result = ARITHMETIC[sign](left, right)
    if abs(result) >= LARGEST:
        raise Refusal(TOO_LARGE)
    return machine.admit(result)


def unary(machine: Machine, sign: str, value: Value) -> Value:
    if sign == "+":
        return value
    if sign == "#":
        if isinstance(value, int):
            machine.pay(prices.OPERATION)
            return len(str(abs(value)))
        return len(value) if isinstance(value, tuple) else value.count
    machine.pay(prices.OPERATION + size(value))
    if sign == "d":
        return machine.once(dice.die_of, value)
    value = summed(machine, value)
    if isinstance(value, int):
        return -value if sign == "-" else int(not value)
    return (
        machine.once(dice.negated, value) if sign == "-" else machine.once(_on_dice, "=", value, 0)
    )


def _compare(machine: Machine, sign: str, left: Value, right: Value) -> int:
    """A sequence against a number counts its members. Two sequences go from the left."""
    if isinstance(left, int):
        sign, left, right = FLIPPED[sign], right, left
    test = COMPARISONS[sign]
    if not isinstance(right, int):
        return int(test(dice.clear(left), dice.clear(right)))
    if isinstance(left, Blur):
        machine.pay(prices.asking_a_blur(len(left.groups)))
        return left.passing(sign, right)
    assert isinstance(left, tuple)
    return sum(map(test, left, repeat(right)))


def _at(machine: Machine, where: Value, value: Value) -> Value:
    where = dice.clear(where)
    if isinstance(where, Dice):
        raise Refusal("A position must be a number or a sequence, not dice.")
    wanted = (where,) if isinstance(where, int) else where
    if isinstance(value, Dice):
        return machine.once(positions.at, wanted, value, machine.is_highest_first)
    if isinstance(value, tuple):
        return machine.admit(sum([value[each - 1] for each in wanted if 0 < each <= len(value)]))
    if isinstance(value, Blur):
        machine.pay(len(wanted) * prices.asking_a_blur(len(value.groups)))
        ranks = positions.ranks_of(wanted, value.count, machine.is_highest_first)
        return machine.admit(sum(map(value.ranked, ranks)))
    machine.pay(3 * prices.OPERATION + prices.DIGIT * len(wanted))
    digits = str(abs(value))[:: 1 if machine.is_highest_first else -1]
    total = sum([int(digits[each - 1]) for each in wanted if 0 < each <= len(digits)])
    return -total if value < 0 else total


def _roll(machine: Machine, count: int | Dice, die: Dice) -> Dice:
    if isinstance(count, int):
        return machine.once(dice.pool, count, die)
    return machine.once(_a_rolled_count, machine, count, die)


def _a_rolled_count(machine: Machine, counts: Dice, die: Dice) -> Dice:
    if counts is EMPTY or die is EMPTY:
        return EMPTY
    return dice.blend({machine.once(dice.pool, count, die): ways for count, ways in counts.total})


def _on_dice(sign: str, left: int | Dice, right: int | Dice) -> Dice:
    if EMPTY in (left, right) and sign != "-":
        return EMPTY
    first, second = (
        each.total if isinstance(each, Dice) else constant(each) for each in (left, right)
    )
    if sign in COMPARISONS:
        return _holds(COMPARISONS[sign], first, second)
    if sign in "+-":
        total = first + second if sign == "+" else first - second
        is_shifted = total.weights is first.weights and isinstance(total.totals, range)
        return Dice(total) if is_shifted else dice.one(total)
    if sign in "&|":
        first, second = (_holds(operator.ne, each, constant(0)).die for each in (first, second))
    pairs = len(first) * len(second)
    spend(pairs * (POWER_PRICE if sign == "^" else prices.NEW_ELEMENT))
    if dice.largest(first) * dice.largest(second) >= LONG:
        spend(prices.colliding(pairs))
    return dice.one(first.combine(second, ARITHMETIC[sign]))


def _holds(test: Callable[..., bool], first: Distribution, second: Distribution) -> Dice:
    spend(prices.comparing(len(first) + len(second), max(first.bits, second.bits)))
    every = first.out_of * second.out_of
    above, level = first.beats(second).ways, first.ties(second).ways
    ways = above * test(1, 0) + level * test(0, 0) + (every - above - level) * test(0, 1)
    return dice.weighted({0: every - ways, 1: ways})
