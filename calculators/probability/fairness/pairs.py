"""How often a fair die's rolls hold at least so many matching pairs.

Two rolls that show one face are a pair, so a face that came up c times makes c(c - 1)/2 of them.
For a given number of rolls, Pearson's statistic rises with the pairs and depends on nothing else.
So "at least this uneven" is "at least this many pairs", which is a question about whole numbers.
"""

import math
from typing import Protocol

import gmpy2

from .. import prices
from ..budget import spend

MOST_EXACT = 100  # rolls


class Pairs(Protocol):
    def at_least(self, pairs: int, rolls: int) -> float: ...


def pairs_among(count: int) -> int:
    return count * (count - 1) // 2


def statistic(sides: int, rolls: int, pairs: int) -> float:
    """Pearson's chi-square: the sum of (count - expected)² / expected."""
    squares = rolls + 2 * pairs
    return (sides * squares - rolls**2) / rolls


def fair_pairs(sides: int, most_rolls: int, most_pairs: int) -> Pairs:
    """It answers for any rolls and pairs up to those."""
    if most_rolls <= MOST_EXACT:
        return CountedPairs(sides, most_rolls, most_pairs)
    return CurvePairs(sides)


class CountedPairs:
    """Exact, by counting every sequence of rolls.

    Let W[n] be the polynomial whose coefficient of y^p counts the sequences of n rolls with p
    pairs. For a d2, W[3] is 6y + 2y³. One face has the exponential generating function
    f = Σ y^pairs(c) x^c / c!, and the die has F = f^sides. Then f F' = sides f' F, which reads

        W[n] = Σ (sides C(n - 1, c - 1) - C(n - 1, c)) y^pairs(c) W[n - c],  for c from 1 to n.

    That is at most n²/2 steps, however many sides there are. Each W is packed into one integer, as
    in polynomial.py, and cut off at `most_pairs`, which spares most of the steps.
    """

    def __init__(self, sides: int, most_rolls: int, most_pairs: int) -> None:
        self.sides = sides
        self.slot = (sides**most_rolls).bit_length() + 1
        self.ways = [gmpy2.mpz(1)]
        counts = [count for count in range(1, most_rolls + 1) if pairs_among(count) < most_pairs]
        spend(prices.counting_pairs(most_rolls, len(counts), most_pairs, self.slot))
        for rolls in range(1, most_rolls + 1):
            total = gmpy2.mpz(0)
            for count in counts[:rolls]:
                factor = sides * math.comb(rolls - 1, count - 1) - math.comb(rolls - 1, count)
                pairs = pairs_among(count)
                earlier = self._below(most_pairs - pairs, rolls - count)
                total += (earlier * factor) << (pairs * self.slot)
            self.ways.append(gmpy2.f_mod_2exp(total, most_pairs * self.slot))

    def _below(self, pairs: int, rolls: int) -> gmpy2.mpz:
        return gmpy2.f_mod_2exp(self.ways[rolls], pairs * self.slot)

    def at_least(self, pairs: int, rolls: int) -> float:
        if pairs <= 0:
            return 1.0
        fewer = int(self._below(pairs, rolls) % (2**self.slot - 1))  # adds up the slots
        sequences: int = self.sides**rolls
        return (sequences - fewer) / sequences


class CurvePairs:
    """From the chi-square curve, which the statistic nears as each face gets more rolls."""

    def __init__(self, sides: int) -> None:
        self.sides = sides

    def at_least(self, pairs: int, rolls: int) -> float:
        if pairs > pairs_among(rolls):
            return 0.0
        if pairs <= 0:
            return 1.0
        spend(prices.chi_square_tail(self.sides))
        return chi_square_tail(statistic(self.sides, rolls, pairs), self.sides - 1)


def chi_square_tail(value: float, freedom: int) -> float:
    """The chance of `value` or more. Each two degrees of freedom add one term to that of 0 or 1."""
    if value <= 0:
        return 1.0
    half = value / 2
    tail = 0.0
    if freedom % 2:
        tail = math.erfc(math.sqrt(half))
    for fewer in range(freedom % 2, freedom, 2):
        power = fewer / 2
        tail += math.exp(power * math.log(half) - half - math.lgamma(power + 1))
    return min(tail, 1.0)
