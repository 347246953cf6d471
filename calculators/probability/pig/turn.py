"""One turn of Pig, played on from the present turn total."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from .rules import Variant


@dataclass(frozen=True)
class Turn:
    banked: dict[int, float]  # the chance of stopping on each turn total
    bust: float
    expected_rolls: float

    @property
    def safe(self) -> float:
        return sum(self.banked.values())

    @property
    def expected_points(self) -> float:
        """The average over all turns, a bust counting as 0."""
        return sum(points * chance for points, chance in self.banked.items())

    @property
    def expected_points_if_safe(self) -> float:
        return self.expected_points / self.safe

    def at_least(self, points: int) -> float:
        return sum((chance for banked, chance in self.banked.items() if banked >= points), 0.0)


def play_turn(variant: Variant, holds: Callable[[int], bool], turn: int = 0) -> Turn:
    """Roll until `holds` says so of the turn total. A turn always has at least one roll."""
    reached = defaultdict(float, {turn: 1.0})
    banked: dict[int, float] = {}
    rolls = 0.0
    for total in count(turn):
        if not reached:
            break
        if not (chance := reached.pop(total, 0)):
            continue
        if total and holds(total):
            banked[total] = chance
            continue
        rolls += chance
        for points, gain_chance in variant.gains.items():
            reached[total + points] += chance * gain_chance
    return Turn(banked, rolls * float(variant.bust), rolls)


def hold_at(variant: Variant, threshold: int, turn: int = 0) -> Turn:
    return play_turn(variant, lambda total: total >= threshold, turn)
