"""The names that a rule has defined so far, and what can be told of an expression from its form."""

from collections.abc import Collection, Container
from dataclasses import replace
from enum import Enum, auto

from ..notation.dependencies import names_behind
from ..notation.faces import Keep, kept_ranks
from ..notation.tree import (
    PASSES,
    Advantage,
    Ask,
    Call,
    Chain,
    Definition,
    Dice,
    Group,
    If,
    Loop,
    Name,
    Node,
    Number,
    Of,
    Only,
    Question,
    RolledSides,
    Rule,
    Statement,
    Without,
    assignments_in,
    children,
    has_dice,
    is_yes_or_no,
    rebuilt,
)


class Use(Enum):
    """What an expression is good for, where it stands beside "or" or as a condition."""

    TEST = auto()  # yes or no
    COUNT = auto()  # it is natural to ask whether there are any
    AMOUNT = auto()  # it is fixed or never 0, so it can only be meant for comparing
    UNKNOWN = auto()


CHANGING = Rule((), (), None)  # what a loop's name stands for, where its form would mislead


class Names:
    def __init__(self) -> None:
        self.statements: list[Statement] = []
        self.changing: Collection[str] = ()  # by the loop that is being read
        self.definitions: dict[str, Node] = {}
        self.pools: set[str] = set()
        self.rolled: set[str] = set()  # those that depend on dice
        self.folded: set[str] = set()  # those used where the tree holds only their number: 2d(s)
        self.uses: dict[str, Use] = {}
        self.depths: dict[str, int] = {}

    def __contains__(self, name: object) -> bool:
        return name in self.definitions

    def define(self, name: str, node: Node, varied: int | None = None) -> None:
        """Its use is judged as it was typed, so that varying it cannot change how a rule reads."""
        is_a_switch = node in (Number(0), Number(1))
        self.uses[name] = Use.TEST if is_a_switch else self.use_of(node)
        if varied is not None:
            node = Number(varied)
        if self.is_rolled(node):
            self.rolled.add(name)
        self._set(name, node)
        self.statements.append(Definition(name, node))

    def _set(self, name: str, node: Node) -> None:
        if is_a_pool(node, self.pools):
            self.pools.add(name)
        else:
            self.pools.discard(name)
        self.depths[name] = self.depth(node)
        self.definitions.pop(name, None)  # so that they stay in the order last set
        self.definitions[name] = node

    @property
    def has_a_loop(self) -> bool:
        return any(isinstance(each, Loop) for each in self.statements)

    @property
    def has_own_passes(self) -> bool:
        return any(name == PASSES for each in self.statements for name, _ in assignments_in(each))

    def start_loop(self, assigned: list[str]) -> bool:
        """Whether "passes" is then its count, as it is unless the rule has one of its own."""
        counts_passes = not (self.has_own_passes or PASSES in assigned)
        if counts_passes:
            self.assign(PASSES, Number(1))
            self.uses[PASSES] = Use.AMOUNT
        self.changing = [*assigned, PASSES] if counts_passes else assigned
        for name in filter(self.__contains__, assigned):
            self.definitions[name] = CHANGING
            self.rolled.add(name)
        return counts_passes

    def assign(self, name: str, node: Node) -> None:
        """In a loop."""
        self.uses[name] = Use.TEST if node in (Number(0), Number(1)) else self.use_of(node)
        self.rolled.add(name)
        self._set(name, node)
        if not isinstance(node, Dice):
            self.definitions[name] = CHANGING

    def rolled_behind(self, node: Node) -> tuple[str, ...]:
        behind = names_behind([node], self.statements) & self.rolled
        return tuple(name for name in self.definitions if name in behind)

    def final_roll(self) -> str | None:
        """The name that all the dice so far lead up to, if there is one."""
        rolled = [name for name in self.definitions if name in self.rolled]
        if PASSES in rolled and not self.has_own_passes:
            rolled.remove(PASSES)
        if rolled and set(rolled) <= set(self.rolled_behind(Name(rolled[-1]))):
            return rolled[-1]
        return None

    def meaning(self, node: Node) -> Node:
        while isinstance(node, Name):
            node = self.definitions[node.name]
        return node

    def with_numbers(self, node: Node) -> Node:
        """With each name for a plain number replaced by it."""
        if isinstance(node, Name) and isinstance(self.definitions[node.name], Number):
            return self.definitions[node.name]
        if isinstance(node, Dice):
            return replace(node, count=self.with_numbers(node.count))
        return rebuilt(node, self.with_numbers)

    def is_rolled(self, node: Node) -> bool:
        if isinstance(node, Name):
            return node.name in self.rolled
        return isinstance(node, Dice) or any(map(self.is_rolled, children(node)))

    def depth(self, node: Node) -> int:
        """As it would be with each name written out."""
        if isinstance(node, Name):
            return 1 + self.depths[node.name]
        return 1 + max(map(self.depth, children(node)), default=0)

    def separate_totals(self, count: Node, operand: Node) -> Of:
        """Without dice of its own, the operand would only copy one roll, unless its names roll."""
        rolled = self.rolled_behind(operand)
        if has_dice(operand):
            return Of(count, operand, shared=rolled)
        return Of(count, operand, fresh=rolled)

    def is_an_amount(self, node: Node) -> bool:
        return self.use_of(node) == Use.AMOUNT

    def use_of(self, node: Node) -> Use:
        if is_yes_or_no(node):
            return Use.TEST
        match node:
            case Name(name):
                return self.uses[name]
            case Number() | RolledSides():
                return Use.AMOUNT
            case Ask(Question.COUNT | Question.SETS) | Only() | Without():
                return Use.COUNT
            case Dice() | Group() if node.counting:
                return Use.COUNT
            case Dice(_, die):
                return Use.AMOUNT if die.faces[0] > 0 else Use.COUNT
            case Chain(_, steps) if steps[-1].operator == "%":
                return Use.COUNT
            case Ask(_, operand) | Of(_, operand) | Advantage(operand):
                return self.use_of(operand)
            case If(_, then, otherwise):
                if {then, otherwise} == {Number(0), Number(1)}:
                    return Use.TEST
                return Use.UNKNOWN
        return self._use_of_arithmetic(node)

    def _use_of_arithmetic(self, node: Node) -> Use:
        uses = set(map(self.use_of, children(node)))
        if uses == {Use.AMOUNT} and (_cannot_cancel(node) or not self.is_rolled(node)):
            return Use.AMOUNT
        if uses <= {Use.TEST, Use.COUNT}:
            return Use.COUNT
        return Use.UNKNOWN


def _cannot_cancel(node: Node) -> bool:
    if any(isinstance(part, Number) and part.value <= 0 for part in children(node)):
        return False
    if isinstance(node, Chain):
        return all(step.operator in "+*" for step in node.steps)
    return isinstance(node, Call | Group)


def is_a_pool(node: Node, pools: Container[str]) -> bool:
    match node:
        case Name(name):
            return name in pools
        case Dice() | Group():
            return node.counting is None
        case Chain(_, steps):
            are_added = all(step.operator == "+" for step in steps)
            return are_added and all(is_a_pool(part, pools) for part in children(node))
    return isinstance(node, Only | Without | RolledSides | Of)


def is_one_die(node: Node) -> bool:
    """As it is written: it may still explode."""
    if not isinstance(node, Dice):
        return False
    keeps = tuple(modifier for modifier in node.modifiers if isinstance(modifier, Keep))
    return dice_kept(replace(node, modifiers=keeps)) == 1


def dice_kept(node: Node) -> int | None:
    """How many dice a term leaves, if that is plain to see."""
    if not (isinstance(node, Dice) and isinstance(node.count, Number)):
        return None
    keeps = [modifier for modifier in node.modifiers if isinstance(modifier, Keep)]
    first, stop = kept_ranks(keeps, node.count.value)
    return stop - first if len(keeps) == len(node.modifiers) else None
