"""A parsed roll. Trees are equal when they mean the same, wherever they stood in the text."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .messages import Span

COMPARISONS: dict[str, Callable[..., bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ROUNDINGS = ("floor", "ceil", "round")
LARGEST = 10**15  # of any number or total, so that JSON readers hold it exactly


class Die(NamedTuple):
    name: str  # as written after the d
    faces: Sequence[int]  # ascending


class Test(NamedTuple):
    comparison: str
    number: int

    def __call__(self, face: int) -> bool:
        return COMPARISONS[self.comparison](face, self.number)


@dataclass(frozen=True, slots=True)
class Keep:
    kind: str  # kh, kl, dh or dl
    count: int


@dataclass(frozen=True, slots=True)
class Clamp:
    kind: str  # min or max
    limit: int

    def __call__(self, face: int) -> int:
        return max(face, self.limit) if self.kind == "min" else min(face, self.limit)


@dataclass(frozen=True, slots=True)
class Again:
    """A modifier that rolls again: ro and rr replace the die; !, xo, !! and !p add to it."""

    kind: str
    tests: tuple[Test, ...]  # none means the highest face

    @property
    def is_reroll(self) -> bool:
        return self.kind in ("ro", "rr")

    @property
    def adds_dice(self) -> bool:
        return self.kind in ("!", "xo")

    def trigger(self, die: Die) -> Callable[[int], bool]:
        tests = self.tests or (Test("=", die.faces[-1]),)
        return tests[0].__call__ if len(tests) == 1 else lambda face: any(test(face) for test in tests)


Modifier = Keep | Clamp | Again


@dataclass(frozen=True, slots=True)
class Counting:
    success: Test
    failure: Test | None = None

    def __call__(self, face: int) -> int:
        return self.success(face) - bool(self.failure and self.failure(face))


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Dice:
    count: "Node"
    die: Die
    modifiers: tuple[Modifier, ...] = ()
    counting: Counting | None = None
    span: Span = field(default=(0, 0), compare=False)

    @property
    def is_d20(self) -> bool:
        return self.die.name == "20"

    @property
    def is_lone(self) -> bool:
        """Whether it is one die, which nothing can turn into several or score below 0 successes."""
        if not (isinstance(self.count, Number) and self.count.value == 1) or (self.counting and self.counting.failure):
            return False
        return not any(isinstance(modifier, Again) and modifier.adds_dice for modifier in self.modifiers)


@dataclass(frozen=True, slots=True)
class Group:
    """With commas the modifiers act on the members' totals; `pooled`, on all their dice."""

    members: tuple["Node", ...]
    pooled: bool
    modifiers: tuple[Modifier, ...] = ()
    counting: Counting | None = None


@dataclass(frozen=True, slots=True)
class Step:
    operator: str
    operand: "Node"
    span: Span = field(default=(0, 0), compare=False)


@dataclass(frozen=True, slots=True)
class Chain:
    """A run of + and -, or of * and /, worked from the left."""

    first: "Node"
    steps: tuple[Step, ...]

    @property
    def is_sum(self) -> bool:
        return self.steps[0].operator in "+-"


@dataclass(frozen=True, slots=True)
class Negate:
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Compare:
    comparison: str
    left: "Node"
    right: "Node"


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Advantage:
    operand: "Node"
    best: bool


Node = Number | Dice | Group | Chain | Negate | Compare | Call | Advantage


def children(node: Node) -> Sequence[Node]:
    match node:
        case Dice(count):
            return (count,)
        case Group(members) | Call(_, members):
            return members
        case Chain(first, steps):
            return (first, *(step.operand for step in steps))
        case Negate(operand) | Advantage(operand):
            return (operand,)
        case Compare(_, left, right):
            return (left, right)
    return ()


def rebuilt(node: Node, change: Callable[[Node], Node]) -> Node:
    """The node with each operand changed. A dice term is a whole, and has no operands."""
    match node:
        case Group(members, False, modifiers, counting):
            return Group(tuple(map(change, members)), False, modifiers, counting)
        case Call(function, arguments):
            return Call(function, tuple(map(change, arguments)))
        case Chain(first, steps):
            return Chain(change(first), tuple(Step(step.operator, change(step.operand), step.span) for step in steps))
        case Negate(operand):
            return Negate(change(operand))
        case Advantage(operand, best):
            return Advantage(change(operand), best)
        case Compare(comparison, left, right):
            return Compare(comparison, change(left), change(right))
    return node


def dice_in(node: Node) -> Iterator[Dice]:
    if isinstance(node, Dice):
        yield node
    else:
        for child in children(node):
            yield from dice_in(child)


def has_dice(node: Node) -> bool:
    return any(dice_in(node))


def is_yes_or_no(node: Node) -> bool:
    """Whether the roll is a test, whose answer is a chance rather than a total."""
    if isinstance(node, Advantage):
        return is_yes_or_no(node.operand)
    return isinstance(node, Compare) or (isinstance(node, Dice) and node.counting is not None and node.is_lone)


def kept_ranks(keeps: Sequence[Keep], dice: int) -> tuple[int, int]:
    """The ranks that a run of keeps and drops leaves, as (first, stop), the highest die being 0."""
    first, stop = 0, dice
    for keep in keeps:
        count = min(keep.count, stop - first)
        match keep.kind:
            case "kh":
                stop = first + count
            case "kl":
                first = stop - count
            case "dh":
                first += count
            case "dl":
                stop -= count
    return first, stop
