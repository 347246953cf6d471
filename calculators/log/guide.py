"""“Are my d100 rolls fair?”: a visitor's own faces, put to the same test as a real die's."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from calculators.probability.fairness import Tally
from calculators.storage.entries import Entry
from calculators.web.fairness import Finding

MOST_FACES = 1000


@dataclass(frozen=True)
class Fairness:
    tally: Tally  # each run of ten faces is one face of a d10, since a hundred need far more rolls

    @classmethod
    def of(cls, rolls: Sequence[Entry]) -> "Fairness":
        faces = islice(_independent_faces(rolls), MOST_FACES)
        counts = Counter((face - 1) // 10 for face in faces)
        return cls(Tally(tuple(counts[run] for run in range(10))))

    @property
    def finding(self) -> Finding:
        return Finding(self.tally)

    @property
    def tens(self) -> list[tuple[int, int, int]]:
        """Each run of ten faces, as (first, last, times rolled)."""
        return [(10 * run + 1, 10 * run + 10, count) for run, count in enumerate(self.tally.counts)]


def _independent_faces(rolls: Sequence[Entry]) -> Iterator[int]:
    """Every d100 that the site threw, kept or not, since keeping would bias them.

    Numbers sharing a units die count once.
    """
    for roll in (roll for roll in rolls if not roll.is_typed):
        for dice in roll.throws:
            if dice.die == "shared-units":
                yield dice.faces[0] or 100
            elif dice.die in ("percentile", "d100"):
                yield from (face or 100 for face in dice.faces)
