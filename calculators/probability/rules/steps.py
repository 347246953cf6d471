"""A rule's plan, and working it out.

Each step gives a number, or a Distribution if it still has dice of its own to roll. Those dice are
independent of everything else, so steps combine as ordinary odds do. What is used twice is made so
by a Let, which tries each of its values in turn.
"""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np

from .. import prices
from ..budget import spend
from ..distribution import Distribution, constant, mixture
from ..keep import kept_total
from ..notation import NotationError
from ..notation.faces import COMPARISONS
from ..notation.odds import chance_that, yes_or_no
from ..notation.tree import LARGEST
from . import at_once

Values = dict["Variable", Any]
NumberOrOdds = Any  # an int or a Distribution
Work = Callable[[Values], NumberOrOdds]


@dataclass(eq=False)
class Variable:
    """A name, or a number that some step needs settled before it can start."""

    step: "PlanStep"
    level: int = 0  # how many "of"s it is rolled afresh inside


@dataclass(eq=False)
class PlanStep:
    parts: list["PlanStep"] = field(default_factory=list)
    needs: list[Variable] = field(default_factory=list)

    def compiled(self) -> "Compiled":
        raise NotImplementedError


@dataclass(frozen=True)
class Compiled:
    work: Work
    free: frozenset[Variable] = frozenset()  # what its result depends on
    is_random: bool = False
    size: int = 1
    at_once: Work | None = None  # the same work on arrays, if it can be done so
    vectorized: "Vectorized | None" = None

    @classmethod
    def of(
        cls,
        work: Work,
        parts: Collection["Compiled"],
        needs: Iterable[Variable] = (),
        binds: Variable | None = None,
        rolls: bool = False,
        at_once: Work | None = None,
    ) -> "Compiled":
        free = frozenset(needs).union(*[part.free for part in parts]) - {binds}
        if rolls or any(part.is_random for part in parts):
            return cls(_remembered(work, free), free, True, 3)
        if not all(part.at_once for part in parts):
            at_once = None
        return cls(work, free, False, 1 + sum([part.size for part in parts]), at_once)


@dataclass
class Vectorized:
    """Independent variables, and a step without dice to work out for all their values at once."""

    sources: dict[Variable, Compiled]
    body: Compiled
    arrays: dict[int, tuple[Any, at_once.ValueArray]]  # by the id of what was drawn

    @classmethod
    def of(cls, variable: Variable, source: Compiled, body: Compiled) -> "Vectorized | None":
        if body.at_once:
            return cls({variable: source}, body, {})
        inner = body.vectorized
        if inner and not any(variable in each.free for each in inner.sources.values()):
            return cls({variable: source, **inner.sources}, inner.body, inner.arrays)
        return None

    def odds(self, values: Values) -> Distribution | None:
        """None if arrays would not pay, or would be too large. Raises ArithmeticError."""
        drawn = [source.work(values) for source in self.sources.values()]
        cells = math.prod([1 if isinstance(each, int) else len(each) for each in drawn])
        if not (at_once.pays(cells, self.body.size) and at_once.fits(cells, 0)):
            return None
        arrays = [self._array(each) for each in drawn]
        bits = 0
        if len(arrays) > 1:  # their weights are to be multiplied
            bits = sum([array.bits for array in arrays])
        if not at_once.fits(cells, bits):
            return None
        spend(prices.trying_all_values(cells, self.body.size, bits))
        spend(prices.adding_weights(cells, arrays[0].bits))
        assert self.body.at_once
        results = self.body.at_once(
            values | dict(zip(self.sources, at_once.crossed(arrays), strict=True))
        )
        return at_once.odds_of(results, arrays)

    def _array(self, drawn: NumberOrOdds) -> at_once.ValueArray:
        if id(drawn) not in self.arrays:
            self.arrays[id(drawn)] = drawn, _as_array(drawn)
        return self.arrays[id(drawn)][1]


def _as_array(drawn: NumberOrOdds) -> at_once.ValueArray:
    if isinstance(drawn, dict):  # a pool's joint odds
        return at_once.ValueArray(list(drawn), list(drawn.values()), sum(drawn.values()))
    odds = as_odds(drawn)
    return at_once.ValueArray(odds.totals, odds.weights, odds.out_of)


def _each_value(drawn: NumberOrOdds) -> Iterable[tuple[Any, int]]:
    """With its weight, from some odds or from a pool's joint odds."""
    if isinstance(drawn, dict):
        return drawn.items()
    return as_odds(drawn)


def _remembered(work: Work, free: Collection[Variable]) -> Work:
    key_of = operator.itemgetter(*free) if free else lambda _: None
    known: dict[object, NumberOrOdds] = {}

    def once(values: Values) -> NumberOrOdds:
        key = key_of(values)
        if key not in known:
            spend(prices.RANDOM_STEP)
            known[key] = work(values)
        return known[key]

    return once


def as_odds(result: NumberOrOdds) -> Distribution:
    return result if isinstance(result, Distribution) else constant(int(result))


def mixed(ways: dict[NumberOrOdds, int]) -> Distribution:
    numbers = {
        int(each): count for each, count in ways.items() if not isinstance(each, Distribution)
    }
    parts = [(count, each) for each, count in ways.items() if isinstance(each, Distribution)]
    if numbers:
        parts.append((sum(numbers.values()), Distribution.from_weights(numbers)))
    return mixture(parts)


@dataclass(eq=False)
class Fixed(PlanStep):
    """A number, or the odds of some notation."""

    result: NumberOrOdds = 0

    def compiled(self) -> Compiled:
        result = self.result
        if isinstance(result, Distribution):
            return Compiled(lambda _: result, is_random=True)
        return Compiled(lambda _: result, at_once=lambda _: result)


@dataclass(eq=False)
class Read(PlanStep):
    def compiled(self) -> Compiled:
        read = operator.itemgetter(self.needs[0])
        return Compiled(read, frozenset(self.needs), at_once=read)


@dataclass(eq=False)
class Apply(PlanStep):
    """Any function of the values that it needs, and of its parts' results."""

    function: Callable[..., NumberOrOdds] = int
    rolls: bool = False

    def compiled(self) -> Compiled:
        function, parts = self.function, [part.compiled() for part in self.parts]
        if not parts:
            return Compiled.of(function, parts, self.needs, rolls=self.rolls)

        def work(values: Values) -> NumberOrOdds:
            return function(values, *(part.work(values) for part in parts))

        return Compiled.of(work, parts, self.needs, rolls=self.rolls)


class Drawing(Apply):
    """The joint odds of all that is asked of some pools, as the ways to each row of answers."""


@dataclass(eq=False)
class Picked(PlanStep):
    """One answer in the row that it needs."""

    place: int = 0

    def compiled(self) -> Compiled:
        row, place = self.needs[0], self.place

        def read(values: Values) -> NumberOrOdds:
            return values[row][place]

        return Compiled.of(read, (), self.needs, at_once=read)


@dataclass(eq=False)
class Together(PlanStep):
    """Its parts' results as one row, which goes by a number."""

    number: Callable[[tuple[int, ...]], int] = len

    def compiled(self) -> Compiled:
        parts = [part.compiled() for part in self.parts]
        number, works = self.number, [part.work for part in parts]
        if not any(part.is_random for part in parts):

            def one_way(values: Values) -> int:
                return number(tuple([work(values) for work in works]))

            return Compiled.of(one_way, parts)

        def each_way(values: Values) -> Distribution:
            all_odds = [as_odds(work(values)) for work in works]
            rows, bits = math.prod(map(len, all_odds)), sum([odds.bits for odds in all_odds])
            spend(prices.making_rows(rows, len(works), bits), rows * bits)
            numbers = map(number, product(*[odds.totals for odds in all_odds]))
            weights = map(math.prod, product(*[odds.weights for odds in all_odds]))
            return Distribution.from_weights(dict(zip(numbers, weights, strict=True)))

        return Compiled.of(each_way, parts)


def checked(total: int) -> int:
    if abs(total) > LARGEST:
        raise NotationError(f"Totals can be {LARGEST:,} at most. Use smaller numbers.", (0, 0))
    return total


def _dividing(divide: Callable[[int, int], int]) -> Callable[[int, int], int]:
    def divided(number: int, divisor: int) -> int:
        if not divisor:
            message = "This could divide by 0. Keep the divisor above it, as in max(1, n)."
            raise NotationError(message, (0, 0))
        return divide(number, divisor)

    return divided


OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "max": max, "min": min, **COMPARISONS},
    "*": lambda left, right: checked(left * right),
    **{"/": _dividing(operator.floordiv), "%": _dividing(operator.mod)},
}


@dataclass(eq=False)
class Binary(PlanStep):
    sign: str = "+"

    def compiled(self) -> Compiled:
        first, second = parts = [part.compiled() for part in self.parts]
        sign, left, right = self.sign, first.work, second.work
        if first.is_random or second.is_random:
            return Compiled.of(lambda values: _combined(sign, left(values), right(values)), parts)
        on_numbers, on_arrays = OPERATIONS[sign], at_once.OPERATIONS[sign]
        lefts, rights = _on_arrays(parts)
        return Compiled.of(
            lambda values: on_numbers(left(values), right(values)),
            parts,
            at_once=lambda values: on_arrays(lefts(values), rights(values)),
        )


def _on_arrays(parts: list[Compiled]) -> list[Work]:
    return [part.at_once or part.work for part in parts]


def _combined(sign: str, left: NumberOrOdds, right: NumberOrOdds) -> NumberOrOdds:
    left, right = as_odds(left), as_odds(right)
    if sign in ("+", "-"):
        return OPERATIONS[sign](left, right)
    if sign in COMPARISONS:
        return yes_or_no(chance_that(sign, left, right))
    if sign in ("max", "min") and len(left) * len(right) > 1000:
        rank = 0 if sign == "max" else 1
        return kept_total(((left, 1), (right, 1)), rank, rank + 1)
    return left.combine(right, OPERATIONS[sign])


@dataclass(eq=False)
class IfElse(PlanStep):
    def compiled(self) -> Compiled:
        parts = [part.compiled() for part in self.parts]
        condition, then, otherwise = (part.work for part in parts)
        if not parts[0].is_random:
            tests, firsts, seconds = _on_arrays(parts)
            return Compiled.of(
                lambda values: (then if condition(values) else otherwise)(values),
                parts,
                at_once=lambda values: np.where(tests(values), firsts(values), seconds(values)),
            )

        def work(values: Values) -> NumberOrOdds:
            odds = as_odds(condition(values))
            fails = odds.exactly(0).ways
            branches = (odds.out_of - fails, then), (fails, otherwise)
            return mixture((ways, as_odds(branch(values))) for ways, branch in branches if ways)

        return Compiled.of(work, parts)


@dataclass(eq=False)
class PerTotal(PlanStep):
    """What an "of" rolls again for each total. Names from outside stay as they fell."""

    level: int = 1

    def compiled(self) -> Compiled:
        return self.parts[0].compiled()


@dataclass(eq=False)
class Let(PlanStep):
    """Its parts are the variable's step, and the step that uses it."""

    variable: Variable | None = None

    def compiled(self) -> Compiled:
        source, body = parts = [part.compiled() for part in self.parts]
        variable, draw, use = self.variable, source.work, body.work
        assert variable
        draw_all, use_all = _on_arrays(parts)
        vectorized = Vectorized.of(variable, source, body)

        def work(values: Values) -> NumberOrOdds:
            drawn = draw(values)
            if isinstance(drawn, int):
                values[variable] = drawn
                return use(values)
            with suppress(ArithmeticError):
                if vectorized and (found := vectorized.odds(values)):
                    return found
            spend(len(drawn) * prices.trying_a_value(body.size))
            ways: defaultdict[NumberOrOdds, int] = defaultdict(int)
            for value, weight in _each_value(drawn):
                values[variable] = value
                ways[use(values)] += weight
            return mixed(ways)

        def without_dice(values: Values) -> NumberOrOdds:
            values[variable] = at_once.checked(draw_all(values))
            return use_all(values)

        compiled = Compiled.of(work, parts, binds=variable, at_once=without_dice)
        return replace(compiled, vectorized=vectorized)
