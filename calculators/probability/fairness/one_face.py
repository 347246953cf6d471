"""How many times one face comes up: a binomial, in floats, since the rolls may be a million."""

import math

import numpy as np
from numpy.typing import NDArray

from .. import prices
from ..budget import spend

REACH = 7  # standard deviations from the mean, past which a count is negligible


def likely_counts(sides: int, rolls: int) -> range:
    """For one face of a fair die."""
    mean = rolls / sides
    reach = REACH * (math.sqrt(mean * (1 - 1 / sides)) + 1)
    return range(max(0, int(mean - reach)), min(rolls, int(mean + reach)) + 1)


class OneFace:
    def __init__(self, rolls: int, counts: range) -> None:
        spend(prices.one_face(len(counts)))
        self.rolls = rolls
        self.counts = np.array(counts)
        orders = [math.lgamma(count + 1) + math.lgamma(rolls - count + 1) for count in counts]
        self.log_ways = math.lgamma(rolls + 1) - np.array(orders)

    def chances(self, share: float) -> NDArray[np.float64]:
        """Of each of the counts, for a face that comes up that share of the time."""
        others = self.rolls - self.counts
        logs = self.log_ways + self.counts * math.log(share) + others * math.log1p(-share)
        return np.asarray(np.exp(logs))
