"""Ways to play. A policy is a table that says, for every position, whether to hold.

Policies are indexed [standing, own score, other's score], where the standing is the banked
score plus the turn total. A standing at or past the target has already won, so it has no entry.
"""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Policy = NDArray[np.bool_]

ENDGAME = 29  # within this of the target, pushing and pace-keeping players roll for the win
PACE_BASE, PACE_DIVISOR = 21, 8


@dataclass(frozen=True)
class Rule:
    """A strategy simple enough to follow at the table: a turn total to hold at, given both scores."""

    kind: Literal["hold", "push", "pace"]
    hold: int = 0

    def threshold(self, target: int, own: Any, other: Any) -> Any:
        """The turn total to hold at, for one pair of scores or for arrays of them."""
        hold = np.full_like(own, self.hold)
        if self.kind == "pace":
            hold = PACE_BASE + (other - own + PACE_DIVISOR // 2) // PACE_DIVISOR
        if self.kind != "hold":
            hold = np.where(np.maximum(own, other) >= target - ENDGAME, target, hold)
        return np.clip(hold, 1, target - own)

    def policy(self, target: int) -> Policy:
        scores = np.arange(target)
        return scores[:, None, None] >= scores[:, None] + self.threshold(target, *np.indices((target, target)))  # type: ignore[no-any-return]
