"""The one-tap examples, and the figures in the explanation below the calculator."""

from typing import Any

from calculators.probability.fairness import MOST_EXACT, Tally

PRESETS: dict[str, dict[str, object]] = {
    "A d6 that likes sixes": {"sides": 6, "counts": "2 3 4 3 2 10"},
    "100 rolls of a d20": {"counts": "4 6 3 5 11 4 5 2 6 5 7 3 4 6 5 8 3 4 5 4"},
}
SIDES = (6, 20)
ROLLS = (60, 120, 600, 3000)


def figures() -> dict[str, Any]:
    missed = {
        rolls: [Tally((rolls // sides,) * sides).missed_share for sides in SIDES] for rolls in ROLLS
    }
    return {"dice": SIDES, "missed": missed, "most_exact": MOST_EXACT}
