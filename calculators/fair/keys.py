"""The keypad. A key adds its face to the end of the rolls, and Undo takes the last one off."""

from collections import Counter
from collections.abc import Iterable, Sequence

from calculators.readers import tallies

UNDO = "undo"
MOST_LISTED = 500  # rolls. Past that the older ones become counts, so that the address stays short
STILL_LISTED = 100  # for Undo


def tapped(faces: Sequence[int], keys: Iterable[str]) -> list[int]:
    faces = list(faces)
    for key in keys:
        if key == UNDO:
            del faces[-1:]
        else:
            faces.append(int(key))
    return faces


def typed_on(text: str, keys: Iterable[str]) -> str:
    """For rolls that cannot be read, so that no tap is lost while they are put right."""
    pieces = tallies.pieces(text)
    for key in keys:
        if key == UNDO:
            del pieces[-1:]
        else:
            pieces.append(f" {key}")
    return "".join(pieces).strip()


def added(counts: Sequence[int], faces: Iterable[int]) -> list[int]:
    more = Counter(faces)
    return [count + more[face] for face, count in enumerate(counts, 1)]


def written(numbers: Iterable[int]) -> str:
    """A space is one character in an address, where a comma is three."""
    return " ".join(map(str, numbers))
