"""What a rule asks of each pool. Pools that are asked about together are drawn together."""

import operator
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from .. import prices
from ..budget import TooCostly, spend
from ..distribution import constant
from ..notation import NotationError, odds, text
from ..notation.odds import MOST_DICE
from ..notation.tree import Among, Dice, Group, Node, Question
from . import sources
from .binding import in_order
from .by_faces import Joint, PoolTerm
from .numbering import Numbering
from .questions import NO_CAP, Cancelled, Query, Selection, Whole
from .scopes import Edge
from .steps import Compiled, Drawing, NumberOrOdds, Picked, PlanStep, Values, Variable, as_odds

Argument = int | Variable


def settled(arguments: Sequence[Argument], values: Values) -> tuple[int, ...]:
    return tuple([each if isinstance(each, int) else int(values[each]) for each in arguments])


@dataclass(eq=False)
class PoolSource:
    """One dice term or one "of", as it is rolled once, or a pool from beyond a loop's edge."""

    node: Node
    level: int
    arguments: list[Argument]
    fill: Callable[[Values], Node] | None = None
    each: PlanStep | None = None  # for an "of", whose one argument is its count
    edge: Edge | None = None  # then its one argument is the number of its faces' row
    terms: dict[tuple[int, ...], PoolTerm] = field(default_factory=dict)  # by its arguments' values


FaceTest = tuple[Among, list[Argument]]  # of an "only"


class Seen(NamedTuple):
    source: PoolSource
    tests: tuple[FaceTest, ...] = ()


class SeenWithout(NamedTuple):
    pool: "View"
    cancelling: "View"


View = list[Seen | SeenWithout]  # a pool, as the dice that it is made from


def all_seen(view: View) -> Iterator[Seen]:
    for each in view:
        if isinstance(each, Seen):
            yield each
        else:
            yield from all_seen(each.pool + each.cancelling)


def narrowed(view: View, test: FaceTest) -> View:
    return [
        Seen(each.source, (*each.tests, test))
        if isinstance(each, Seen)
        else SeenWithout(narrowed(each.pool, test), each.cancelling)
        for each in view
    ]


def _selections(
    view: View, group: list[PoolSource], values: Values
) -> tuple[Selection | Cancelled, ...]:
    selections: list[Selection | Cancelled] = []
    for each in view:
        if isinstance(each, Seen):
            tests = tuple([(among, settled(given, values)) for among, given in each.tests])
            selections.append(Selection(group.index(each.source), tests))
        else:
            selections.append(Cancelled(*(_selections(side, group, values) for side in each)))
    return tuple(selections)


@dataclass(eq=False)
class Asked(PlanStep):
    question: Question | Whole = Whole.TOTAL
    view: View = field(default_factory=list)
    number: Argument = 1
    cap: int = NO_CAP
    # Its place in a row of answers, by the values of any arguments that the pool itself decides.
    late: list[Variable] = field(default_factory=list)
    places: dict[tuple[int, ...], int] = field(default_factory=dict)

    @property
    def variables(self) -> list[Variable]:
        limits = [
            limit for _, tests in all_seen(self.view) for _, given in tests for limit in given
        ]
        return list({each: None for each in [*limits, self.number] if isinstance(each, Variable)})

    def query(self, group: list[PoolSource], values: Values) -> Query:
        selections = _selections(self.view, group, values)
        return Query(self.question, selections, *settled([self.number], values))

    def compiled(self) -> Compiled:
        row, late, places = self.needs[0], self.late, self.places
        if late:
            return Compiled.of(
                lambda values: values[row][places[settled(late, values)]], (), self.needs
            )
        return Picked(needs=self.needs, place=places[()]).compiled()


class Pools:
    def __init__(
        self,
        possible: Callable[[Variable, Values], Sequence[int]],
        carried: Collection[Variable],
        faces: Numbering,
    ) -> None:
        """`possible` lists a variable's values, which in a loop depend on those `carried`."""
        self.possible, self.carried, self.faces = possible, carried, faces
        self.all_asked: list[Asked] = []
        self.is_cut = False

    def asked(self, question: Question | Whole, view: View, number: Argument) -> PlanStep:
        self.all_asked.append(Asked(question=question, view=view, number=number))
        return self.all_asked[-1]

    def join_up(self) -> None:
        """Give each group of sources one variable, whose value is a row of answers."""
        drawings = []
        for group, all_asked in self._groups():
            arguments = [each for source in group for each in source.arguments]
            needs = [each for each in arguments if isinstance(each, Variable)]
            drawing = Drawing([source.each for source in group if source.each], needs, rolls=True)
            row = Variable(drawing, group[0].level)
            for asked in all_asked:
                asked.needs = [row, *asked.variables]
            drawings.append((group, all_asked, drawing, row))
        for group, _, drawing, row in drawings:
            if row in in_order(drawing) or any(source.level != row.level for source in group):
                message = (
                    f"{_names(group)} cannot be one pool, as some of it is rolled after the rest."
                )
                raise NotationError(message, (0, 0))
        for group, all_asked, drawing, row in drawings:
            self._place(group, all_asked, drawing, row)

    def _groups(self) -> list[tuple[list[PoolSource], list[Asked]]]:
        groups: list[tuple[list[PoolSource], list[Asked]]] = []
        for asked in self.all_asked:
            spend(prices.BINDING * len(groups))
            group, together = dict.fromkeys(source for source, _ in all_seen(asked.view)), [asked]
            for other in [other for other in groups if not group.keys().isdisjoint(other[0])]:
                groups.remove(other)
                group, together = dict.fromkeys(other[0]) | group, other[1] + together
            groups.append((list(group), together))
        return groups

    def _place(
        self, group: list[PoolSource], all_asked: list[Asked], drawing: Drawing, row: Variable
    ) -> None:
        """An argument is settled before the pool, if it can be. If not, every value is asked."""
        columns: list[tuple[Asked, Values]] = []

        def add_column(asked: Asked, numbers: tuple[int, ...]) -> None:
            spend(prices.PLANNED_NODE)
            asked.places[numbers] = len(columns)
            columns.append((asked, dict(zip(asked.late, numbers, strict=True))))

        for asked in all_asked:
            for variable in asked.variables:
                is_late = variable.level > row.level or row in in_order(variable.step)
                if is_late:
                    asked.late.append(variable)
                else:
                    drawing.needs.append(variable)
            asked.needs = [row, *asked.late]
            if asked.late:
                drawing.needs.extend(self.carried)
            else:
                add_column(asked, ())

        def draw(values: Values, *totals: NumberOrOdds) -> Joint:
            for asked in all_asked:
                for numbers in product(*(self.possible(each, values) for each in asked.late)):
                    if numbers not in asked.places:
                        add_column(asked, numbers)
            queries = [(asked.query(group, values | late), asked.cap) for asked, late in columns]
            try:
                return self._joint(group, queries, values, list(totals))
            except TooCostly:
                advice = f"Use fewer dice or sides in {_names(group)}, or ask less about it."
                raise sources.TooLarge(advice) from None

        drawing.function = draw

    def _joint(
        self,
        group: list[PoolSource],
        queries: list[tuple[Query, int]],
        values: Values,
        totals: list[NumberOrOdds],
    ) -> Joint:
        caps: dict[Query, int] = {}
        for query, cap in queries:
            caps[query] = max(cap, caps.get(query, 0))
        if list(caps) == [Query(Whole.TOTAL, (Selection(0),))] and group[0].fill:
            found = odds(group[0].fill(values))
            self.is_cut |= found.reach is not None
            return {(total,) * len(queries): ways for total, ways in found}
        joint = sources.joint([self._term(source, values, totals) for source in group], caps)
        if any(query.question == Whole.FACES for query in caps):
            joint = {tuple(map(self._as_a_number, row)): ways for row, ways in joint.items()}
        if len(caps) == len(queries):
            return joint
        places = {query: place for place, query in enumerate(caps)}
        in_order_asked = operator.itemgetter(*(places[query] for query, _ in queries))
        return {in_order_asked(answers): ways for answers, ways in joint.items()}

    def _as_a_number(self, answer: Any) -> int:
        return self.faces[answer] if isinstance(answer, tuple) else answer

    def _term(self, source: PoolSource, values: Values, totals: list[NumberOrOdds]) -> PoolTerm:
        if source.fill:
            given = settled(source.arguments, values)
            if given not in source.terms:
                node = source.fill(values)
                assert isinstance(node, Dice | Group)
                source.terms[given], is_cut = sources.term_of(node)
                self.is_cut |= is_cut
            return source.terms[given]
        if source.edge:
            [number] = settled(source.arguments, values)
            showing = Counter(self.faces.rows[number]) or {0: 0}
            spend(prices.POOL * len(showing))
            pool = tuple((constant(face), dice) for face, dice in showing.items())
            return PoolTerm([(Fraction(1), pool)])
        [count] = settled(source.arguments, values)
        if count < 0:
            raise NotationError("The number before “of” could be negative.", (0, 0))
        if count > MOST_DICE:
            raise TooCostly
        return PoolTerm([(Fraction(1), ((as_odds(totals.pop(0)), count),))])


def _names(group: list[PoolSource]) -> str:
    """As they were typed: a member of {a, b} is held as "1 of (a)"."""
    return " + ".join(text(source.node).removeprefix("1 of ") for source in group)[:80]
