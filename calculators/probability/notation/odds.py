"""From a tree to its exact distribution."""

import math
import operator
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple, cast

from .. import prices
from ..budget import TooCostly, hold, spend
from ..chance import Chance
from ..distribution import ENDLESS, Distribution, constant, fair_dice
from ..keep import highest
from . import pools
from .explosions import Term, repeated
from .faces import Clamp, Counting, Die, DropByValue, Keep, Modifier, Test, acts_on_the_pool
from .messages import NotationError
from .tree import (
    LARGEST,
    ROUNDINGS,
    Advantage,
    Call,
    Chain,
    Compare,
    Dice,
    Group,
    Negate,
    Node,
    Number,
    Step,
)

NO_DIE = Die("", ())  # for groups, which roll nothing of their own
MOST_DICE = 100_000
MOST_BITS_IN_A_TOTAL = 2000


class Value(NamedTuple):
    """A distribution of totals / scale.

    Inside floor, ceil and round, this keeps fractions exact in integers.
    """

    odds: Distribution
    scale: int = 1


def odds(node: Node) -> Distribution:
    """May raise NotationError, or TooCostly inside a work budget."""
    if isinstance(node, Chain) and len(node.steps) > 1 and node.is_sum:
        _refuse_a_vast_sum(node)
    result = _value(node, exact=False).odds
    if result.totals[0] < -LARGEST or result.totals[-1] > LARGEST:
        raise NotationError(f"Totals can be {LARGEST:,} at most. Use smaller numbers.", (0, 0))
    return result


def _refuse_a_vast_sum(chain: Chain) -> None:
    """Plain dice give away the size of their sum, so a vast one need not be begun."""
    totals = bits = 0
    for term in (chain.first, *[step.operand for step in chain.steps]):
        if not isinstance(term, Dice) or term.modifiers or term.counting:
            continue
        if isinstance(term.count, Number) and term.die.name.isdigit():
            totals += term.count.value * (len(term.die.faces) - 1)
            bits += term.count.value * (len(term.die.faces).bit_length() - 1)
    hold(totals * bits)


def _value(node: Node, exact: bool) -> Value:
    match node:
        case Dice():
            return Value(_dice(node))
        case Number(value):
            return Value(constant(value))
        case Chain(first, steps):
            total = _value(first, exact)
            for step in steps:
                total = _step(total, step, _value(step.operand, exact), exact)
            return total
        case Negate(operand):
            inner, scale = _value(operand, exact)
            return Value(-inner, scale)
        case Advantage(operand, best):
            inner, scale = _value(operand, exact)
            return Value(highest(inner, 2, 1) if best else -highest(-inner, 2, 1), scale)
        case Compare(sign, left, right):
            (mine, theirs), _ = _aligned([_value(left, exact), _value(right, exact)])
            return Value(yes_or_no(chance_that(sign, mine, theirs)))
        case Call():
            return _call(node, exact)
        case Group():
            return _group(node, exact)
    raise ValueError("The odds of a rule come from probability.rules")


def _dice(node: Dice) -> Distribution:
    count, faces = node.count, node.die.faces
    is_plain = not node.modifiers and not node.counting and isinstance(faces, range)
    if is_plain and isinstance(count, Number) and 0 <= count.value <= MOST_DICE:
        return fair_dice(count.value, len(faces), faces[0])
    if not any(map(acts_on_the_pool, node.modifiers)):
        counts = _counts(node)
        term = Term(node.die, node.counting, counts.totals[-1])
        if len(counts) == 1 and not counts.reach:
            return term.total(term.fresh, counts.totals[0], node.modifiers)
        return repeated(term.total(term.fresh, 1, node.modifiers), counts)
    cases, term = _cases(node)
    return pools.total(cases, node.modifiers, term)


def _counts(node: Dice) -> Distribution:
    counts = _value(node.count, exact=False).odds
    if counts.bounds[0] < 0:
        raise NotationError(
            "The number of dice could be negative. Stop it at 0, as in (max(0,1d4-2))d6.", node.span
        )
    if counts.totals[-1] > MOST_DICE:
        raise TooCostly
    return counts


def _cases(node: Dice) -> tuple[list[pools.Case], Term]:
    counts = _counts(node)
    term = Term(node.die, node.counting, counts.totals[-1])
    return pools.cases_of(term.fresh, counts), term


def pool_cases(node: Dice | Group) -> list[pools.Case]:
    """The dice that a term, or a group, is left with."""
    if isinstance(node, Dice):
        return _modified(node)
    if node.pooled:
        cases = reduce(pools.joined, map(pool_cases, cast(Sequence[Dice], node.members)))
    else:
        cases = [pools.Case(pools.ALWAYS, tuple((odds(member), 1) for member in node.members))]
    return pools.modified(cases, node.modifiers, Term(NO_DIE, None), node.modifiers)


def _modified(node: Dice) -> list[pools.Case]:
    cases, term = _cases(node)
    return pools.modified(cases, node.modifiers, term, node.modifiers)


def _group(node: Group, exact: bool) -> Value:
    if node.pooled:
        cases = reduce(
            pools.joined, (_modified(member) for member in node.members if isinstance(member, Dice))
        )
        return Value(pools.total(cases, node.modifiers, Term(NO_DIE, node.counting)))
    alike = Counter(node.members)
    kinds, scale = _aligned([_value(member, exact) for member in alike])
    pool = tuple(zip(kinds, alike.values(), strict=True))
    modifiers = [_scaled(modifier, scale) for modifier in node.modifiers]
    counting = node.counting and _scaled_counting(node.counting, scale)
    result = pools.total([pools.Case(pools.ALWAYS, pool)], modifiers, Term(NO_DIE, counting))
    return Value(result, 1 if counting else scale)


def _scaled(modifier: Modifier, scale: int) -> Modifier:
    if isinstance(modifier, Clamp):
        return replace(modifier, limit=modifier.limit * scale)
    if isinstance(modifier, DropByValue):
        return replace(modifier, tests=tuple(_scaled_test(test, scale) for test in modifier.tests))
    return modifier


def _scaled_counting(counting: Counting, scale: int) -> Counting:
    failure = counting.failure and _scaled_test(counting.failure, scale)
    return Counting(_scaled_test(counting.success, scale), failure)


def _scaled_test(test: Test, scale: int) -> Test:
    return Test(test.comparison, test.number * scale)


def _call(node: Call, exact: bool) -> Value:
    if node.function in ("min", "max"):
        return _group(
            Group(node.arguments, False, (Keep.one(highest=node.function == "max"),)), exact
        )
    inner, scale = _value(node.arguments[0], exact or node.function in ROUNDINGS)
    if node.function == "abs":
        return Value(inner.map(abs), scale)
    nudge = {"floor": 0, "ceil": scale - 1, "round": scale // 2}[node.function]
    return Value(inner.map(lambda total: (total + nudge) // scale))


def _step(left: Value, step: Step, right: Value, exact: bool) -> Value:
    if step.operator in "+-" and isinstance(step.operand, Number):
        amount = step.operand.value * left.scale
        return Value(left.odds.shift(amount if step.operator == "+" else -amount), left.scale)
    if step.operator in "+-":
        (mine, theirs), scale = _aligned([left, right])
        return Value(mine + theirs if step.operator == "+" else mine - theirs, scale)
    if step.operator in "/%":
        zero = right.odds.exactly(0)
        is_a_gap = right.odds.totals[0] < 0 < right.odds.totals[-1]
        if zero.ways or not (zero.exact or is_a_gap):
            raise NotationError(
                "This could divide by 0. Keep the divisor above it, as in max(1,1d4-1).", step.span
            )
        if step.operator == "%":
            return _remainder(left, right)
        if not exact:
            return Value(left.odds.combine(right.odds, operator.floordiv))
        right = _reciprocal(right)
    spend(prices.wide_totals(len(left.odds) * len(right.odds), _width(left) + _width(right)))
    product = Value(left.odds.combine(right.odds, operator.mul), left.scale * right.scale)
    if _width(product) > MOST_BITS_IN_A_TOTAL:
        raise TooCostly
    return product


def _remainder(left: Value, right: Value) -> Value:
    (mine, theirs), scale = _aligned([left, right])
    remainders = mine.with_reach(None).combine(theirs.with_reach(None), operator.mod)
    is_cut = mine.reach or theirs.reach
    return Value(remainders.with_reach(remainders.bounds if is_cut else None), scale)


def _width(value: Value) -> int:
    return max(-value.odds.totals[0], value.odds.totals[-1], value.scale).bit_length()


def _reciprocal(value: Value) -> Value:
    scale = 1
    for total in value.odds.totals:
        scale = math.lcm(scale, total)
        if scale.bit_length() > MOST_BITS_IN_A_TOTAL:
            raise TooCostly
    spend(prices.reciprocals(len(value.odds)))

    def inverted(total: int) -> int:
        if 0 < abs(total) < ENDLESS:
            return scale * value.scale // total
        return 0

    return Value(value.odds.map(inverted), scale)


def _aligned(values: Sequence[Value]) -> tuple[list[Distribution], int]:
    """The values over one scale."""
    common = math.lcm(*[value.scale for value in values])
    if common.bit_length() > MOST_BITS_IN_A_TOTAL:
        raise TooCostly
    aligned = []
    for odds, scale in values:
        if scale != common:
            odds = odds.map(partial(operator.mul, common // scale))
        aligned.append(odds)
    return aligned, common


def chance_that(sign: str, left: Distribution, right: Distribution) -> Chance:
    match sign:
        case ">":
            return left.beats(right)
        case "<":
            return right.beats(left)
        case ">=":
            return right.beats(left).opposite
        case "<=":
            return left.beats(right).opposite
        case "!=":
            return left.ties(right).opposite
    return left.ties(right)


def yes_or_no(chance: Chance) -> Distribution:
    weights = {0: chance.opposite.ways, 1: chance.ways}
    possible = {total: ways for total, ways in weights.items() if ways}
    return Distribution.from_weights(possible, None if chance.exact else (0, 1))
