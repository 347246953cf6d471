"""A die, the tests of its faces, and the modifiers that act on them."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, assert_never

COMPARISONS: dict[str, Callable[..., bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Die(NamedTuple):
    name: str  # as written after the d
    faces: Sequence[int]  # ascending


class Test(NamedTuple):
    comparison: str
    number: int

    def __call__(self, face: int) -> bool:
        return COMPARISONS[self.comparison](face, self.number)


# Each kind of modifier has its canonical spelling as its value.


class KeepKind(StrEnum):
    KEEP_HIGHEST = "kh"
    KEEP_LOWEST = "kl"
    DROP_HIGHEST = "dh"
    DROP_LOWEST = "dl"


class ClampKind(StrEnum):
    FLOOR = "min"
    CAP = "max"


class AgainKind(StrEnum):
    REROLL_ONCE = "ro"
    REROLL_UNTIL_CLEAR = "rr"
    EXPLODE = "!"
    EXPLODE_ONCE = "xo"
    COMPOUND = "!!"
    PENETRATE = "!p"
    ADD_ONE = "ra"  # one more die in all, however many pass


@dataclass(frozen=True, slots=True)
class Keep:
    kind: KeepKind
    count: int

    @classmethod
    def one(cls, highest: bool) -> "Keep":
        return cls(KeepKind.KEEP_HIGHEST if highest else KeepKind.KEEP_LOWEST, 1)

    @property
    def drops(self) -> bool:
        return self.kind in (KeepKind.DROP_HIGHEST, KeepKind.DROP_LOWEST)


@dataclass(frozen=True, slots=True)
class Clamp:
    kind: ClampKind
    limit: int

    def __call__(self, face: int) -> int:
        if self.kind == ClampKind.FLOOR:
            return max(face, self.limit)
        return min(face, self.limit)


@dataclass(frozen=True, slots=True)
class Again:
    """A modifier that rolls again: ro and rr replace the die; !, xo, !! and !p add to it."""

    kind: AgainKind
    tests: tuple[Test, ...]  # none means the highest face

    @property
    def is_reroll(self) -> bool:
        return self.kind in (AgainKind.REROLL_ONCE, AgainKind.REROLL_UNTIL_CLEAR)

    @property
    def happens_once(self) -> bool:
        return self.kind in (AgainKind.REROLL_ONCE, AgainKind.EXPLODE_ONCE, AgainKind.ADD_ONE)

    @property
    def adds_dice(self) -> bool:
        return self.kind in (AgainKind.EXPLODE, AgainKind.EXPLODE_ONCE, AgainKind.ADD_ONE)

    def trigger(self, die: Die) -> Callable[[int], bool]:
        tests = self.tests or (Test("=", die.faces[-1]),)
        if len(tests) == 1:
            return tests[0].__call__
        return lambda face: any(test(face) for test in tests)


@dataclass(frozen=True, slots=True)
class DropByValue:
    """Drops the dice that pass any of the tests."""

    tests: tuple[Test, ...]

    def __call__(self, face: int) -> bool:
        return not any(test(face) for test in self.tests)


@dataclass(frozen=True, slots=True)
class RerollRanked:
    """Reroll, once, the dice that `drop` would drop."""

    drop: Keep


Modifier = Keep | Clamp | Again | DropByValue | RerollRanked


def acts_on_the_pool(modifier: Modifier) -> bool:
    """As against treating each die on its own, and leaving it there."""
    if isinstance(modifier, Again):
        return modifier.kind == AgainKind.ADD_ONE
    return not isinstance(modifier, Clamp)


@dataclass(frozen=True, slots=True)
class Counting:
    success: Test
    failure: Test | None = None

    def __call__(self, face: int) -> int:
        return self.success(face) - bool(self.failure and self.failure(face))


def kept_ranks(keeps: Sequence[Keep], dice: int) -> tuple[int, int]:
    """The ranks that a run of keeps and drops leaves, as (first, stop), the highest die being 0."""
    first, stop = 0, dice
    for keep in keeps:
        count = min(keep.count, stop - first)
        match keep.kind:
            case KeepKind.KEEP_HIGHEST:
                stop = first + count
            case KeepKind.KEEP_LOWEST:
                first = stop - count
            case KeepKind.DROP_HIGHEST:
                first += count
            case KeepKind.DROP_LOWEST:
                stop -= count
            case _:
                assert_never(keep.kind)
    return first, stop
