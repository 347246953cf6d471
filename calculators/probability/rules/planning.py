"""From a rule's tree to a plan of steps.

The point is to hold as little as possible at once. A name that is used once is simply put in its
place. One that is used more is settled at the smallest step that holds all its uses, so that
independent names are never tried against each other. A pool is never settled whole: only the
answers to what the rule asks of it are, together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, reduce

from .. import prices
from ..budget import TooCostly, spend
from ..distribution import Distribution
from ..notation import NotationError, odds
from ..notation.terms import numbered_die
from ..notation.tree import (
    Advantage,
    Ask,
    Call,
    Chain,
    Compare,
    Dice,
    Group,
    If,
    Logic,
    Name,
    Negate,
    Node,
    Not,
    Number,
    Of,
    Only,
    Plain,
    Question,
    RolledSides,
    Step,
    Within,
    Without,
    children,
    is_plain,
    rebuilt,
)
from .asking import (
    Argument,
    Asked,
    Pools,
    PoolSource,
    Seen,
    SeenWithout,
    View,
    all_seen,
    narrowed,
    settled,
)
from .binding import with_lets
from .loops import Passes
from .numbering import Numbering
from .questions import Whole
from .scopes import Crossing, Edge, Exit, Named, Scope
from .sources import TooLarge
from .steps import (
    OPERATIONS,
    Apply,
    Binary,
    Compiled,
    Drawing,
    Fixed,
    IfElse,
    PerTotal,
    Picked,
    PlanStep,
    Read,
    Values,
    Variable,
    as_odds,
    checked,
)

LONGEST_SUM = 100  # a longer one is halved, since each term makes the plan one step deeper


ONE = Number(1)
CROSS_ALONE = (Whole.TOTAL, Whole.FACES, Question.COUNT)


def _binary(sign: str, left: PlanStep, right: PlanStep) -> PlanStep:
    numbers = [each.result for each in (left, right) if isinstance(each, Fixed)]
    # A 0 may be a divisor on a branch that is never taken.
    if len(numbers) == 2 and all(isinstance(each, int) for each in numbers) and numbers[1]:
        return Fixed(result=int(OPERATIONS[sign](*numbers)))
    return Binary([left, right], sign=sign)


class Shared:
    """What all the plans for one rule have in common, so that no loop is solved twice."""

    def __init__(self) -> None:
        self.faces = Numbering()
        self.wanted: defaultdict[Exit, dict[Crossing, None]] = defaultdict(dict)
        self.loops: dict[Exit, Passes] = {}

    def passes(self, exit: Exit) -> Passes:
        wanted = list(self.wanted[exit])
        if exit not in self.loops or len(self.loops[exit].wanted) < len(wanted):
            self.loops[exit] = Passes(exit, wanted, Planner(self, exit.end_of_pass, exit))
        return self.loops[exit]


class Planner:
    def __init__(self, shared: Shared, scope: Scope, inside: Exit | None = None) -> None:
        """It plans one pass of the loop that it is `inside`, or else some of the rule itself."""
        self.shared, self.scope, self.inside = shared, scope, inside
        self.level = 0
        self.numbers: dict[Named, Argument] = {}
        self.views: dict[Named | tuple[Edge, Node], View] = {}
        self.meanings: dict[Variable, Named] = {}
        self.possibles: dict[tuple[object, ...], Sequence[int]] = {}
        self.carried: dict[Crossing, Variable] = {}
        self.rows: dict[Exit, Variable] = {}  # each loop's results
        self.picks: defaultdict[Exit, list[tuple[Crossing, Picked]]] = defaultdict(list)
        self.pools = Pools(self.possible, self.carried.values(), shared.faces)
        self.loops: list[Passes] = []
        self._is_cut = False

    @property
    def is_cut(self) -> bool:
        return self._is_cut or self.pools.is_cut or any(each.is_cut for each in self.loops)

    def compiled(self, root: PlanStep) -> Compiled:
        while self.rows:  # a loop may want more of those above it
            self.join_loop(max(self.rows, key=lambda exit: exit.place))
        self.pools.join_up()
        return with_lets(root, set(self.carried.values())).compiled()

    def worked_out(self, root: PlanStep, carried: Values | None = None) -> Distribution:
        try:
            return as_odds(self.compiled(root).work(carried or {}))
        except TooLarge:
            raise
        except TooCostly:
            advice = (
                "Use smaller dice for the names that are used more than once, or fewer such names."
            )
            raise TooLarge(advice) from None

    def possible(self, variable: Variable, values: Values) -> Sequence[int]:
        """The values that a variable can take."""
        carried = {each: values[each] for each in self.carried.values()}
        if (key := (variable, *carried.values())) not in self.possibles:
            meaning = self.meanings[variable]
            planner = Planner(self.shared, meaning.scope, self.inside)
            planner.carried.update(self.carried)
            self.possibles[key] = planner.worked_out(planner.step(meaning.node), carried).totals
        return self.possibles[key]

    def apart(self, node: Node) -> PlanStep:
        """With a roll of every name to itself, it is independent of all the rest."""
        spend(prices.PLANNED_NODE * len(self.scope.meanings))
        planner = Planner(self.shared, self.inside.above if self.inside else self.scope)
        found = planner.worked_out(planner.step(node))
        self._is_cut |= planner.is_cut
        return Fixed(result=found)

    @contextmanager
    def at(self, scope: Scope, level: int = 0) -> Iterator[None]:
        was = self.scope, self.level
        self.scope, self.level = scope, level
        yield
        self.scope, self.level = was

    # The edges of loops

    def crossed(self, crossing: Crossing) -> PlanStep:
        """On the side where it is worked out."""
        if crossing.as_faces:
            return self.asked(Whole.FACES, self.view(crossing.node))
        return self.step(crossing.node)

    def from_beyond(self, edge: Edge, crossing: Crossing) -> PlanStep:
        """On the side where it is wanted."""
        if not isinstance(edge, Exit):
            return Read(needs=[self.carried.setdefault(crossing, Variable(PlanStep()))])
        picked = Picked(needs=[self.results_of(edge)])
        self.picks[edge].append((crossing, picked))
        self.shared.wanted[edge][crossing] = None
        return picked

    def results_of(self, exit: Exit) -> Variable:
        return self.rows.setdefault(exit, Variable(PlanStep()))

    def join_loop(self, exit: Exit) -> None:
        """Now that all that is wanted of it is known."""
        passes = self.shared.passes(exit)
        for crossing, picked in self.picks[exit]:
            picked.place = passes.wanted.index(crossing)
        with self.at(exit.above):
            start = [self.as_argument(self.crossed(crossing)) for crossing in passes.carried]
        self.rows.pop(exit).step = Drawing(
            needs=_variables(start),
            function=lambda values: passes.endings(settled(start, values)),
            rolls=True,
        )
        self.loops.append(passes)

    # Numbers

    def step(self, node: Node) -> PlanStep:
        spend(prices.PLANNED_NODE)
        if isinstance(node, Number):
            return Fixed(result=node.value)
        if is_plain(node):
            return Fixed(result=self.odds(node))
        match node:
            case Name(name) if name not in self.scope.pools:
                return self.number(name)
            case Name() | Only() | Without() | RolledSides() | Of():
                return self.added(Whole.TOTAL, self.view(node))
            case Ask():
                return self.ask(node)
            case Chain(first, steps) if len(steps) > LONGEST_SUM and node.is_sum:
                return self.step(_in_halves(node))
            case Chain(first, steps):
                total = self.step(first)
                for each in steps:
                    total = _binary(each.operator, total, self.step(each.operand))
                return total
            case Negate(operand):
                return _binary("-", Fixed(), self.step(operand))
            case Compare(sign, left, right):
                return self.comparison(sign, self.step(left), self.step(right))
            case Call("min" | "max" as function, arguments):
                pick = partial(_binary, function)
                return reduce(pick, map(self.step, arguments))
            case Advantage(operand, best):
                return _binary("max" if best else "min", self.step(operand), self.step(operand))
            case If() | Logic() | Not() | Within():
                return self.condition(node)
        return self.filled_in(node)

    def condition(self, node: If | Logic | Not | Within) -> PlanStep:
        match node:
            case If(condition, then, otherwise):
                return IfElse([self.step(condition), self.step(then), self.step(otherwise)])
            case Not(operand):
                return _binary("=", self.step(operand), Fixed())
            case Logic(word, operands):
                is_and = word == "and"
                rest: PlanStep = Fixed(result=int(is_and))
                for operand in reversed(operands):
                    branches = [rest, Fixed()] if is_and else [Fixed(result=1), rest]
                    rest = IfElse([self.step(operand), *branches])
                return rest
            case Within(operand, among):
                arguments = [self.argument(part) for part in (operand, *among.limits)]

                def holds(values: Values) -> bool:
                    subject, *limits = settled(arguments, values)
                    return among.holds(subject, limits)

                return _applied(holds, arguments)

    def comparison(self, sign: str, left: PlanStep, right: PlanStep) -> PlanStep:
        """Against a number, a count need go no further than one past it."""
        if isinstance(left, Asked) and isinstance(right, Fixed) and isinstance(right.result, int):
            cap = right.result
            if sign not in (">=", "<"):  # the others tell the number from what is above it
                cap += 1
            left.cap = max(1, cap)
        return _binary(sign, left, right)

    def odds(self, node: Node) -> Distribution | int:
        found = odds(node)
        self._is_cut |= found.reach is not None
        return found.with_reach(None) if len(found) > 1 else found.totals[0]

    def filled_in(self, node: Node) -> PlanStep:
        """Notation with holes in it, such as (n)d6 or floor(a/2), for each filling of them."""
        fill, arguments = self.template(node)
        return _applied(lambda values: self.odds(fill(values)), arguments, rolls=True)

    def template(self, node: Node) -> tuple[Callable[[Values], Node], list[Argument]]:
        holes: list[Node] = []

        def note(hole: Node) -> Node:
            holes.append(hole)
            return hole

        _with_holes(node, note)
        arguments = [self.argument(hole) for hole in holes]

        def fill(values: Values) -> Node:
            numbers = iter(settled(arguments, values))
            return _with_holes(node, lambda _: Number(next(numbers)))

        return fill, arguments

    def argument(self, node: Node) -> Argument:
        """A number, or a variable for one that is rolled."""
        argument = self.as_argument(self.step(node))
        if isinstance(argument, Variable):
            self.meanings.setdefault(argument, Named(node, self.scope))
        return argument

    def as_argument(self, step: PlanStep) -> Argument:
        if isinstance(step, Fixed) and isinstance(step.result, int):
            return step.result
        if isinstance(step, Read):
            return step.needs[0]
        return Variable(step, self.level)

    def number(self, name: str) -> PlanStep:
        meaning = self.scope.meanings[name]
        if isinstance(meaning, Edge):
            return self.from_beyond(meaning, Crossing(Name(name)))
        if meaning not in self.numbers:
            with self.at(meaning.scope):
                self.numbers[meaning] = self.argument(meaning.node)
        value = self.numbers[meaning]
        return Fixed(result=value) if isinstance(value, int) else Read(needs=[value])

    # Pools

    def view(self, node: Node) -> View:
        spend(prices.PLANNED_NODE)
        if isinstance(node, Name) and node.name not in self.scope.pools:
            message = f"{node.name} is asked about as dice, so its loop must set it to dice."
            raise NotationError(message, (0, 0))
        if edge := self.scope.edge_beyond(node):
            return self.views.setdefault((edge, node), [Seen(PoolSource(node, 0, [], edge=edge))])
        match node:
            case Name(name):
                return self.named_view(self.scope.meanings[name])
            case Only(pool, among):
                test = among, [self.argument(limit) for limit in among.limits]
                return narrowed(self.view(pool), test)
            case Without(pool, cancelling):
                return [SeenWithout(self.view(pool), self.view(cancelling))]
            case Of(count, operand, fresh):
                number = self.argument(count)
                with self.at(self.scope, self.level + 1):
                    total = self.apart(operand) if fresh else self.step(operand)
                    each = PerTotal([total], level=self.level)
                return [Seen(PoolSource(node, self.level, [number], each=each))]
            case Group(members, False, (), None):
                return [item for member in members for item in self.view(Of(ONE, member))]
            case RolledSides(dice, sides):
                size = [self.argument(dice.count), self.argument(sides)]
                return [Seen(PoolSource(node, self.level, size, partial(_of_that_size, size)))]
            case Dice() | Group():
                fill, arguments = self.template(node)
                return [Seen(PoolSource(node, self.level, arguments, fill))]
        return [item for part in children(node) for item in self.view(part)]

    def named_view(self, meaning: Named | Edge) -> View:
        assert isinstance(meaning, Named)
        if meaning not in self.views:
            with self.at(meaning.scope):
                self.views[meaning] = self.view(meaning.node)
        spend(prices.PLANNED_NODE * len(list(all_seen(self.views[meaning]))))
        return self.views[meaning]

    def ask(self, node: Ask) -> PlanStep:
        if edge := self.scope.edge_beyond(node):
            return self.from_beyond(edge, Crossing(node))
        view = self.view(node.pool)
        if node.question == Question.COUNT:
            return self.added(Question.COUNT, view)
        return self.asked(node.question, view, self.argument(node.number or ONE))

    def added(self, question: Question | Whole, view: View) -> PlanStep:
        """A count or a total is asked of each term apart, which keeps them independent."""
        answers = (self.asked(question, [item]) for item in view)
        return reduce(partial(_binary, "+"), answers)

    def asked(self, question: Question | Whole, view: View, number: Argument = 1) -> PlanStep:
        """A pool's faces cross an edge only if nothing less will do."""
        match view:
            case [Seen(PoolSource(node, edge=Edge() as edge), ())] if question in CROSS_ALONE:
                if question == Question.COUNT:
                    node = Ask(Question.COUNT, node)
                return self.from_beyond(edge, Crossing(node, question == Whole.FACES))
        for source, _ in all_seen(view):
            if source.edge and not source.arguments:
                with self.at(self.scope):
                    faces = self.from_beyond(source.edge, Crossing(source.node, as_faces=True))
                    source.arguments = [self.as_argument(faces)]
        return self.pools.asked(question, view, number)


def _of_that_size(size: list[Argument], values: Values) -> Dice:
    count, sides = settled(size, values)
    if sides < 1:
        raise NotationError(f"A die needs at least one side, and one could have {sides}.", (0, 0))
    return Dice(Number(count), numbered_die(checked(sides)))


def _variables(arguments: list[Argument]) -> list[Variable]:
    return [argument for argument in arguments if isinstance(argument, Variable)]


def _applied(
    function: Callable[[Values], object], arguments: list[Argument], rolls: bool = False
) -> PlanStep:
    return Apply(needs=_variables(arguments), function=function, rolls=rolls)


def _in_halves(total: Chain) -> Chain:
    """a + b - c + d as (a + b) + (0 - c + d)."""
    middle = len(total.steps) // 2
    first = Chain(total.first, total.steps[:middle])
    second = Chain(Number(0), total.steps[middle:])
    return Chain(first, (Step("+", second),))


def _with_holes(node: Node, fill: Callable[[Node], Node]) -> Node:
    """The node, with each part that is not notation replaced."""
    if is_plain(node):
        return node
    if isinstance(node, Advantage) or not isinstance(node, Plain):
        return fill(node)
    if isinstance(node, Dice):
        return replace(node, count=fill(node.count))
    if isinstance(node, Group):
        return replace(node, members=tuple(_with_holes(member, fill) for member in node.members))
    return rebuilt(node, lambda part: _with_holes(part, fill))
