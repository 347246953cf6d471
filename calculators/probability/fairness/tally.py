"""A die's tally, beside what a fair die gives."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from ..lazy import cached_property
from .one_face import OneFace, likely_counts
from .pairs import MOST_EXACT, Pairs, fair_pairs, pairs_among, statistic

UNUSUAL = 1 / 20  # a tally is, if a fair die is so uneven no more often than this
MISSED = 1 / 5  # a bias could be, if it leaves an ordinary tally at least this often
FEWEST_FOR_THE_CURVE = 5  # rolls a face
SHARE_STEPS = 10**7


class Band(NamedTuple):
    """The counts that any one face of a fair die stays within, at least 19 times in 20."""

    low: int
    high: int
    strays: float  # how many of a fair die's faces fall outside it, on average

    def holds(self, count: int) -> bool:
        return self.low <= count <= self.high


@dataclass(frozen=True)
class Tally:
    counts: tuple[int, ...]  # of each face, from 1 up

    @property
    def sides(self) -> int:
        return len(self.counts)

    @cached_property
    def rolls(self) -> int:
        return sum(self.counts)

    @property
    def pairs(self) -> int:
        return sum(map(pairs_among, self.counts))

    @property
    def statistic(self) -> float:
        return statistic(self.sides, self.rolls, self.pairs)

    @cached_property
    def p(self) -> float:
        """The chance that a fair die's statistic is at least as large."""
        return self._as_many(self.pairs)

    def _as_many(self, pairs: int) -> float:
        return self._fair.at_least(pairs, self.rolls)

    @cached_property
    def _fair(self) -> Pairs:
        return fair_pairs(self.sides, self.rolls, max(self.pairs, self._surely_unusual))

    @property
    def _surely_unusual(self) -> int:
        """So many pairs are, by Cantelli's inequality."""
        mean = pairs_among(self.rolls) / self.sides
        variance = mean * (1 - 1 / self.sides)
        return int(mean + math.sqrt(variance * (1 / UNUSUAL - 1))) + 1

    @property
    def _fewest_unusual(self) -> int:
        pairs = range(self._surely_unusual)
        return bisect_left(pairs, True, key=lambda each: self._as_many(each) <= UNUSUAL)

    @property
    def is_exact(self) -> bool:
        return self.rolls <= MOST_EXACT

    @property
    def is_rough(self) -> bool:
        return not self.is_exact and self.rolls < FEWEST_FOR_THE_CURVE * self.sides

    @cached_property
    def band(self) -> Band:
        counts = likely_counts(self.sides, self.rolls)
        chances = OneFace(self.rolls, counts).chances(1 / self.sides)
        low, high = chances.cumsum().searchsorted([UNUSUAL / 2, 1 - UNUSUAL / 2])
        outside = chances[:low].sum() + chances[high + 1 :].sum()
        return Band(counts[low], counts[high], float(outside) * self.sides)

    @cached_property
    def missed_share(self) -> float | None:
        """How often one face could come up, and so many rolls still look ordinary 1 time in 5.

        None if they would do so even were it to come up every time. The other faces are taken to
        be alike, so once the favoured one's count is known, the rest are a fair die's rolls.
        """
        sides, rolls = self.sides, self.rolls
        unusual = self._fewest_unusual
        if unusual > pairs_among(rolls):
            return None
        others = fair_pairs(sides - 1, rolls, unusual)

        def looks_ordinary(count: int) -> float:
            return 1 - others.at_least(unusual - pairs_among(count), rolls - count)

        possible = range(rolls + 1)
        too_many = bisect_left(possible, True, rolls // sides, key=lambda n: not looks_ordinary(n))
        counts = range(likely_counts(sides, rolls).start, too_many)
        favoured = OneFace(rolls, counts)
        ordinary = [looks_ordinary(count) for count in counts]

        def is_caught(step: int) -> bool:
            return bool(favoured.chances(step / SHARE_STEPS).dot(ordinary) < MISSED)

        fair = SHARE_STEPS // sides
        return bisect_left(range(SHARE_STEPS), True, fair, key=is_caught) / SHARE_STEPS
