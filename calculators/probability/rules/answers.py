"""What is asked of a rule: its outcomes, its value, and the chance of what it is given."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..chance import Chance
from ..distribution import ENDLESS, Distribution
from ..notation import NotationError, odds
from ..notation.tree import LARGEST, Definition, Given, Loop, Name, Number, Rule, is_plain
from .planning import Planner, Shared
from .scopes import Exit, Scope
from .sources import TooLarge
from .statements import OTHER
from .steps import Apply, Fixed, IfElse, PlanStep, checked

TAIL_END = 10**9  # where a tail was cut, an end this unlikely is taken to be where it was cut
RAREST_BESIDE_A_CUT = 10**5  # a given that holds less often would leave too much to the cut tail
NOT_GIVEN = 2 * LARGEST + 1  # the result of a roll that a given leaves out


class Answer(NamedTuple):
    outcomes: dict[str, Chance]
    value: Distribution | None
    given: Chance | None  # that all the givens hold

    @classmethod
    def of(cls, rule: Rule) -> "Answer":
        with _working_out(rule) as work:
            if rule.value and rule.outcomes and work.loops:  # so that one chain serves both
                Planner(work.shared, work.scope).step(rule.value)
            outcomes = work.outcomes()
            value = work.value() if rule.value else None
            return cls(outcomes, value, work.given)


def outcome_chances(rule: Rule) -> dict[str, Chance]:
    """Every outcome, and Other if some rolls are none of them."""
    with _working_out(rule) as work:
        return work.outcomes()


def value_odds(rule: Rule) -> Distribution:
    with _working_out(rule) as work:
        return work.value()


@contextmanager
def _working_out(rule: Rule) -> Iterator["_Work"]:
    try:
        work = _Work(rule)
        yield work
        work.refuse_endless_loops()
    except RecursionError:  # a plan is as deep as its longest product, with each name written out
        raise TooLarge("Use fewer terms.") from None


class _Work:
    def __init__(self, rule: Rule) -> None:
        self.rule, self.shared, self.scope = rule, Shared(), Scope({})
        self.givens: list[tuple[Given, Scope]] = []
        self.loops: list[tuple[Exit, int]] = []  # each with the number of givens above it
        self.given: Chance | None = None
        for place, statement in enumerate(rule.statements):
            match statement:
                case Definition(name, node):
                    self.scope = self.scope.with_name(name, node)
                case Given():
                    self.givens.append((statement, self.scope))
                case Loop():
                    exit = Exit(statement, place, self.scope)
                    self.loops.append((exit, len(self.givens)))
                    self.scope = exit.scope

    def outcomes(self) -> dict[str, Chance]:
        if not (outcomes := self.rule.outcomes):
            return {}
        planner = Planner(self.shared, self.scope)
        step: PlanStep = Fixed(result=len(outcomes))
        for index, (_, condition) in reversed(list(enumerate(outcomes))):
            step = IfElse([planner.step(condition or Number(1)), Fixed(result=index), step])
        found = self.odds_given_all(planner, step)
        ways = {name: found.exactly(index).ways for index, (name, _) in enumerate(outcomes)}
        if uncovered := found.exactly(len(outcomes)).ways:
            ways[OTHER] = ways.get(OTHER, 0) + uncovered
        is_exact = not planner.is_cut
        return {name: Chance(count, found.out_of, is_exact) for name, count in ways.items()}

    def value(self) -> Distribution:
        value = self.rule.value
        assert value
        if not (self.givens or self.loops):
            meaning = dict(self.rule.names)[value.name] if isinstance(value, Name) else value
            if is_plain(meaning):
                return odds(meaning)
        planner = Planner(self.shared, self.scope)
        found = self.odds_given_all(planner, planner.step(value))
        low, high = checked(found.totals[0]), checked(found.totals[-1])
        if not planner.is_cut:
            return found
        if low < 0 and found.weights[0] * TAIL_END < found.out_of:
            low = -ENDLESS
        if high > 1 and found.weights[-1] * TAIL_END < found.out_of:
            high = ENDLESS
        return found.with_reach((low, high))

    def odds_given_all(self, planner: Planner, step: PlanStep) -> Distribution:
        found = self.worked_out(planner, step, len(self.givens))
        if not self.givens:
            return found
        ways, kept = found.only(lambda total: total != NOT_GIVEN)
        if planner.is_cut and ways * RAREST_BESIDE_A_CUT < found.out_of:
            message = "This holds too rarely, if ever, to work out where rolls can go on for ever."
            raise NotationError(message, self.givens[-1][0].span)
        if not ways:
            raise self.never_holds()
        self.given = Chance(ways, found.out_of, not planner.is_cut)
        return kept

    def worked_out(self, planner: Planner, step: PlanStep, givens: int) -> Distribution:
        """It is NOT_GIVEN wherever one of the first few givens fails."""
        for given, scope in reversed(self.givens[:givens]):
            with planner.at(scope):
                step = IfElse([planner.step(given.test), step, Fixed(result=NOT_GIVEN)])
        return planner.worked_out(step)

    def never_holds(self) -> NotationError:
        """It points to the first given that leaves no roll."""
        for number, (given, _) in enumerate(self.givens, 1):
            if 0 not in self.worked_out(Planner(self.shared, self.scope), Fixed(), number).totals:
                together = " along with what is given above" if number > 1 else ""
                return NotationError(f"This can never hold{together}.", given.span)
        raise AssertionError

    def refuse_endless_loops(self) -> None:
        """Even one that the answer does not always need, since a roll makes them all."""
        for exit, givens in self.loops:
            planner = Planner(self.shared, self.scope)
            ends = Apply(needs=[planner.results_of(exit)], function=lambda _: 0)
            self.worked_out(planner, ends, givens)
