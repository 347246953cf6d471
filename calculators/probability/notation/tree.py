"""A parsed roll. Trees are equal when they mean the same, wherever they stood in the text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from .faces import COMPARISONS, Again, Counting, Die, Keep, Modifier, kept_ranks
from .messages import Span

# What a face can be asked in a rule. Even and odd take 2 as their limit.
OPTIONS: dict[str, Callable[[int, int], bool]] = {
    **COMPARISONS,
    "even": lambda number, two: number % two == 0,
    "odd": lambda number, two: number % two == 1,
}
PARITIES = ("even", "odd")
ROUNDINGS = ("floor", "ceil", "round")
LARGEST = 10**15  # of any number or total, so that JSON readers hold it exactly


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
    def is_a_d20_test(self) -> bool:
        """Whether it comes down to one d20, as with advantage.

        On that, cs and cf mark criticals.
        """
        if not self.is_d20 or (self.counting and self.counting.failure):
            return False
        keeps = [modifier for modifier in self.modifiers if isinstance(modifier, Keep)]
        if keeps and isinstance(self.count, Number):
            first, stop = kept_ranks(keeps, self.count.value)
            return stop - first == 1 and replace(self, count=Number(1)).is_lone
        return self.is_lone

    @property
    def is_lone(self) -> bool:
        """Whether it is one die, which nothing can turn into several or score below 0 successes."""
        if self.count != Number(1):
            return False
        if self.counting and self.counting.failure:
            return False
        return not any(
            isinstance(modifier, Again) and modifier.adds_dice for modifier in self.modifiers
        )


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
    """A run of + and -, or of *, / and %, worked from the left."""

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


# Rules add the nodes below. They stand only inside a Rule.


@dataclass(frozen=True, slots=True)
class Name:
    name: str  # in lower case


@dataclass(frozen=True, slots=True)
class Among:
    """Which numbers pass: any of the options, each some comparisons that must all hold."""

    options: tuple[tuple[tuple[str, "Node"], ...], ...]
    negated: bool = False  # then it is the other numbers that pass

    @property
    def limits(self) -> list["Node"]:
        return [limit for option in self.options for _, limit in option]

    def holds(self, number: int, limits: Sequence[int]) -> bool:
        """Given what each of its limits came to."""
        if len(limits) == 1:
            return OPTIONS[self.options[0][0][0]](number, limits[0]) != self.negated
        values = iter(limits)
        passes = [
            [OPTIONS[sign](number, next(values)) for sign, _ in option] for option in self.options
        ]
        return any(map(all, passes)) != self.negated


class Question(StrEnum):
    COUNT = "count"
    HIGHEST = "highest"
    LOWEST = "lowest"
    NTH = "nth"
    SET = "set"
    SETS = "sets"
    RUN = "run"


@dataclass(frozen=True, slots=True)
class Ask:
    """A count of some faces is a count of Only those."""

    question: Question
    pool: "Node"
    number: "Node | None" = None


@dataclass(frozen=True, slots=True)
class Only:
    pool: "Node"
    among: Among


@dataclass(frozen=True, slots=True)
class Without:
    """Each cancelling die takes one die that shows the same face out of the pool."""

    pool: "Node"
    cancelling: "Node"


@dataclass(frozen=True, slots=True)
class RolledSides:
    """As in 2d(size), where size depends on dice. The die of `dice` only holds its place."""

    dice: Dice
    sides: "Node"


@dataclass(frozen=True, slots=True)
class Of:
    """A pool of separate totals."""

    count: "Node"
    operand: "Node"
    # The names with dice that the operand depends on, in the order defined. Only one has any.
    fresh: tuple[str, ...] = ()  # rolled again for each total
    shared: tuple[str, ...] = ()  # as they fell, in every total


@dataclass(frozen=True, slots=True)
class Within:
    operand: "Node"
    among: Among


@dataclass(frozen=True, slots=True)
class Not:
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Logic:
    word: str  # "and" or "or"
    operands: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class If:
    condition: "Node"
    then: "Node"
    otherwise: "Node"


PASSES = "passes"


class Definition(NamedTuple):
    name: str
    node: "Node"


@dataclass(frozen=True, slots=True)
class Loop:
    """A pass makes the assignments in order, and then tries the test."""

    assignments: tuple[Definition, ...]
    test: "Node"
    counts_passes: bool  # unless the rule has a "passes" of its own
    pools: frozenset[str] = frozenset()  # the names that it assigns dice to, and not one number
    span: Span = field(default=(0, 0), compare=False)


@dataclass(frozen=True, slots=True)
class Given:
    test: "Node"
    span: Span = field(default=(0, 0), compare=False)


Statement = Definition | Loop | Given


@dataclass(frozen=True, slots=True)
class Rule:
    """As a node, it is its value. That and the outcomes come after all the statements."""

    statements: tuple[Statement, ...]
    outcomes: tuple[tuple[str, "Node | None"], ...]  # None always holds
    value: "Node | None"

    @property
    def names(self) -> list[Definition]:
        """Those outside its loops."""
        return [each for each in self.statements if isinstance(each, Definition)]

    @property
    def givens(self) -> list[Given]:
        return [each for each in self.statements if isinstance(each, Given)]

    @property
    def asked(self) -> list["Node"]:
        return [*filter(None, [*(condition for _, condition in self.outcomes), self.value])]


Plain = Number | Dice | Group | Chain | Negate | Compare | Call | Advantage
Node = Plain | Name | Ask | Only | Without | RolledSides | Of | Within | Not | Logic | If | Rule


def assignments_in(statement: Statement) -> Sequence[Definition]:
    if isinstance(statement, Definition):
        return (statement,)
    if isinstance(statement, Loop):
        return statement.assignments
    return ()


def expressions_in(statement: Statement) -> list[Node]:
    assigned = [node for _, node in assignments_in(statement)]
    if isinstance(statement, Definition):
        return assigned
    return [*assigned, statement.test]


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
        case Compare(_, left, right) | Without(left, right) | RolledSides(left, right):
            return (left, right)
        case Ask(_, pool, number):
            return (pool, number) if number else (pool,)
        case Only(operand, among) | Within(operand, among):
            return (operand, *among.limits)
        case Of(count, operand):
            return (count, operand)
        case Not(operand):
            return (operand,)
        case Logic(_, operands):
            return operands
        case If(condition, then, otherwise):
            return (condition, then, otherwise)
        case Rule(statements):
            return [*(part for each in statements for part in expressions_in(each)), *node.asked]
    return ()


def nodes_in(node: Node) -> list[Node]:
    """It, and all that it holds."""
    found = [node]
    for each in found:
        found.extend(children(each))
    return found


def is_plain(node: Node) -> bool:
    """Whether it needs nothing that rules add."""
    return isinstance(node, Plain) and all(map(is_plain, children(node)))


def rebuilt(node: Node, change: Callable[[Node], Node]) -> Node:
    """The node with each operand changed. A dice term is a whole, and has no operands."""
    match node:
        case Group(members, False, modifiers, counting):
            return Group(tuple(map(change, members)), False, modifiers, counting)
        case Call(function, arguments):
            return Call(function, tuple(map(change, arguments)))
        case Chain(first, steps):
            return Chain(
                change(first),
                tuple(Step(step.operator, change(step.operand), step.span) for step in steps),
            )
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
    if isinstance(node, Dice):
        return node.counting is not None and node.is_lone
    if isinstance(node, Rule):
        value = node.value
        for statement in reversed(node.statements):
            for name, meaning in reversed(assignments_in(statement)):
                if value == Name(name):
                    value = meaning
        return value is not None and is_yes_or_no(value)
    return isinstance(node, Compare | Within | Not | Logic)
