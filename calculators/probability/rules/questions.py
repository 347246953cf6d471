"""What each question must keep in mind while a pool is gone through face by face.

Each is a small machine. `after` takes its state and how many dice show the next face, and `answer`
reads the last state. The less a state holds, the fewer there are to carry.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from ..notation.tree import Among, Question


class Whole(StrEnum):
    """What is asked of a pool with no word for it."""

    TOTAL = "total"
    FACES = "faces"  # all of them, as a tuple, for a pool that crosses the edge of a loop


class Selection(NamedTuple):
    """The dice of one term that pass some tests, each with what its limits came to."""

    term: int
    tests: tuple[tuple[Among, tuple[int, ...]], ...] = ()

    def holds(self, face: int) -> bool:
        return all(among.holds(face, limits) for among, limits in self.tests)


class Cancelled(NamedTuple):
    """On each face, the dice of a pool that are left once others have cancelled theirs."""

    pool: tuple["Selection | Cancelled", ...]
    cancelling: tuple["Selection | Cancelled", ...]


class Query(NamedTuple):
    question: Question | Whole
    selections: tuple[Selection | Cancelled, ...]
    number: int = 1

    @property
    def cancels(self) -> bool:
        return any(isinstance(each, Cancelled) for each in self.selections)


NO_CAP = 10**18


@dataclass(frozen=True)
class Machine:
    start: Any
    after: Callable[[Any, int, Any], Any]  # the third argument is its `note` of the face
    answer: Callable[[Any], Any] = int
    is_done: Callable[[Any], bool] | None = None
    note: str = ""  # "face", or "follows" for whether the face is next to the last one
    tells_faces_apart: bool = True
    enough: int = NO_CAP  # more dice than this on one face make no further difference


def machine(query: Query, cap: int, descending: bool) -> Machine:
    """Answers of `cap` or more need not be told apart."""
    number = query.number
    is_capped = None if cap == NO_CAP else cap.__le__
    match query.question:
        case Question.COUNT:
            return Machine(
                0, lambda count, dice, _: min(cap, count + dice), int, is_capped, "", False
            )
        case Whole.TOTAL:
            return Machine(0, lambda total, dice, face: total + dice * face, note="face")
        case Whole.FACES:
            return Machine(
                (), lambda faces, dice, face: faces + (face,) * dice, _sorted, note="face"
            )
        case Question.SET:
            return Machine(0, lambda most, dice, _: min(cap, max(most, dice)), int, is_capped)
        case Question.SETS:
            least = max(1, number)
            return Machine(
                0,
                lambda sets, dice, _: min(cap, sets + (dice >= least)),
                int,
                is_capped,
                enough=least,
            )
        case Question.RUN:
            return _run(cap)
        case Question.NTH:
            return _first(number - 1, number) if number > 0 else _first(0, 0)
    comes_first = descending == (query.question == Question.HIGHEST)
    if comes_first or number < 1:
        return _first(0, max(0, number))
    return _last(number)


def _sorted(faces: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(faces))


def _run(cap: int) -> Machine:
    """The state is the longest run, and the one that is still open."""

    def after(state: tuple[int, int], dice: int, follows: bool) -> tuple[int, int]:
        longest, length = state
        if not dice:
            length = 0
        elif follows:
            length += 1
        else:
            length = 1
        longest = max(longest, length)
        if longest >= cap:
            return cap, 0
        return longest, length

    is_done = None if cap == NO_CAP else (cap, 0).__eq__
    return Machine((0, 0), after, lambda state: state[0], is_done, "follows", enough=1)


def _first(start: int, stop: int) -> Machine:
    """The sum of the dice that are met at these places. The state is how many were, and the sum."""

    def after(state: tuple[int, int], dice: int, face: int) -> tuple[int, int]:
        met, total = state
        now = min(stop, met + dice)
        return now, total + face * max(0, now - max(met, start))

    def is_done(state: tuple[int, int]) -> bool:
        return state[0] == stop

    return Machine((0, 0), after, lambda state: state[1], is_done, "face", enough=stop)


def _last(count: int) -> Machine:
    def after(latest: tuple[int, ...], dice: int, face: int) -> tuple[int, ...]:
        return (latest + (face,) * dice)[-count:]

    return Machine((), after, sum, note="face", enough=count)
