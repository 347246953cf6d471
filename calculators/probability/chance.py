"""A chance as a count of ways, left unreduced because a gcd on thousands of digits is slow."""

from fractions import Fraction
from typing import NamedTuple


class Chance(NamedTuple):
    ways: int
    out_of: int
    # False when an endless tail was cut: the chance is then within 1e-12, and 0 may mean "almost 0".
    exact: bool = True

    def __float__(self) -> float:
        return self.ways / self.out_of

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.ways, self.out_of)

    @property
    def opposite(self) -> "Chance":
        return Chance(self.out_of - self.ways, self.out_of, self.exact)

    def at_least_once(self, tries: int) -> "Chance":
        out_of = self.out_of**tries
        return Chance(out_of - (self.out_of - self.ways) ** tries, out_of, self.exact)
