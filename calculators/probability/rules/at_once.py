"""Steps without dice, worked out for every value of some variables at once, as arrays.

Anything that 64 bits might get wrong, or a division by 0 on a branch that may not be taken, raises
ArithmeticError. The caller then goes value by value.
"""

import math
import operator
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from ..distribution import Distribution
from ..notation.faces import COMPARISONS
from ..notation.tree import LARGEST

FEWEST_STEPS = 300  # over all the values, for arrays to pay
MOST_BITS = 10**8  # in their weights and indexes


def checked(numbers: Any) -> Any:
    if np.abs(numbers).max() > LARGEST:
        raise OverflowError
    return numbers


def _product(left: Any, right: Any) -> Any:
    checked(np.multiply(left, right, dtype=float))
    return left * right


def _dividing(divide: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def divided(left: Any, right: Any) -> Any:
        if not np.all(right):
            raise ZeroDivisionError
        return divide(left, right)

    return divided


def _as_number(compare: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda left, right: compare(left, right) * 1  # arrays of truths would add as "or"


OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "-": operator.sub, "*": _product, "max": np.maximum, "min": np.minimum},
    **{"/": _dividing(operator.floordiv), "%": _dividing(operator.mod)},
    **{sign: _as_number(compare) for sign, compare in COMPARISONS.items()},
}


class ValueArray:
    """The values that a variable can take, each a number or a row of them, and their weights."""

    def __init__(self, values: Sequence[Any], weights: Sequence[int], out_of: int) -> None:
        if isinstance(values, range):
            checked([values[0], values[-1]])
            self.columns = np.arange(values.start, values.stop, values.step, dtype=np.int64)
        else:
            self.columns = checked(np.array(values, np.int64).T)
        self.weights = np.fromiter(weights, object, len(weights))
        self.out_of = out_of
        self.bits = out_of.bit_length()


def pays(cells: int, steps: int) -> bool:
    return cells * steps >= FEWEST_STEPS


def fits(cells: int, bits: int) -> bool:
    return cells * (bits + 512) <= MOST_BITS


def crossed(arrays: Sequence[ValueArray]) -> list[Any]:
    """Each array's columns along an axis of its own, so that every combination is tried."""
    return [
        array.columns.reshape(*array.columns.shape, *[1] * (len(arrays) - place))
        for place, array in enumerate(arrays, 1)
    ]


def odds_of(results: Any, arrays: Sequence[ValueArray]) -> Distribution:
    """Each result, with the weights of all the combinations that give it."""
    kind = np.int64 if sum([array.bits for array in arrays]) < 64 else object
    weights = reduce(np.multiply.outer, [array.weights.astype(kind) for array in arrays])
    results = (results + np.zeros(weights.shape, np.int64)).ravel()
    order = results.argsort()
    ranked = results[order]
    is_new = np.concatenate(([True], ranked[1:] != ranked[:-1]))
    [firsts] = is_new.nonzero()
    sums = np.add.reduceat(weights.ravel()[order], firsts)
    out_of = math.prod([array.out_of for array in arrays])
    return Distribution(ranked[firsts].tolist(), sums.tolist(), out_of)
