"""A loop as a Markov chain, whose state is what it carries from pass to pass.

One pass is planned as any rule is. Whatever that plan wants from beyond the loop's entrance is
carried, and nothing else. In

    turn = 0; repeat r = 1d6, turn = turn + r until r = 1 or turn >= 20; turn

that is `turn` alone: r is set before it is read, and nothing in a pass asks for `passes`.
"""

from typing import TYPE_CHECKING

from .. import prices
from ..budget import TooCostly, spend
from ..distribution import Distribution
from ..notation import NotationError, text
from ..notation.tree import PASSES, Compare, Name, nodes_in
from .by_faces import Joint
from .markov import MarkovChain, Stuck
from .numbering import Numbering, Row
from .scopes import Crossing, Exit
from .sources import TooLarge
from .steps import IfElse, PlanStep, Together, as_odds, checked

if TYPE_CHECKING:
    from .planning import Planner

THE_COUNT = Crossing(Name(PASSES))


class Passes:
    """Gives the joint odds of `wanted` after the loop, for any first values of `carried`."""

    def __init__(self, exit: Exit, wanted: list[Crossing], planner: "Planner") -> None:
        self.loop, self.planner = exit.loop, planner
        self.states, self.results = Numbering(), Numbering()
        self.moves: dict[int, Distribution] = {}
        self.solved: dict[Row, Joint] = {}
        self.is_cut = False

        # The chain can count passes far more cheaply than a state can carry them.
        self.counts = exit.loop.counts_passes and THE_COUNT in wanted
        self.wanted = [each for each in wanted if not (self.counts and each == THE_COUNT)]
        test = planner.step(exit.loop.test)
        results = list(map(planner.crossed, self.wanted))
        onward: list[PlanStep] = []
        while len(onward) < len(planner.carried):  # one's next value may need another
            onward.append(planner.crossed(list(planner.carried)[len(onward)]))
        self.carried = list(planner.carried)
        if self.counts:
            self.wanted.append(THE_COUNT)
        if self.counts and THE_COUNT in self.carried:
            results.append(planner.crossed(THE_COUNT))
            self.counts = False
        stop = Together(results, number=lambda row: ~self.results[row])
        go_on = Together(onward, number=self.states.__getitem__)
        self.work = planner.compiled(IfElse([test, stop, go_on])).work

    def endings(self, start: Row) -> Joint:
        if start not in self.solved:
            self.solved[start] = self._solve(start)
        return self.solved[start]

    def _solve(self, start: Row) -> Joint:
        spend(prices.CHAIN)
        try:
            ways, is_cut = MarkovChain(self.states[start], self._one_pass).endings(self.counts)
        except Stuck as stuck:
            raise NotationError(self._about(stuck), self.loop.span) from None
        except TooCostly:
            raise TooLarge(self._advice()) from None
        self.is_cut |= is_cut or self.planner.is_cut
        rows = {ending: tuple(map(int, self.results.rows[~ending])) for ending, _ in ways}
        if self.counts:
            return {(*rows[ending], passes): count for (ending, passes), count in ways.items()}
        return {rows[ending]: count for (ending, _), count in ways.items()}

    def _one_pass(self, state: int) -> Distribution:
        if state not in self.moves:
            row = self.states.rows[state]
            spend(prices.making_a_pass(len(row)))
            values = dict(zip(self.planner.carried.values(), map(checked, row), strict=True))
            self.moves[state] = as_odds(self.work(values))
        return self.moves[state]

    def _about(self, stuck: Stuck) -> str:
        if not (state := self._described(stuck.state)):
            return "This loop never ends, since its test cannot hold."
        if stuck.is_proved:
            return f"This loop might never end: it sticks once {state}."
        message = f"This loop might never end: once {state}, no end is in sight."
        if any(
            isinstance(each, Compare) and each.comparison == "="
            for each in nodes_in(self.loop.test)
        ):
            message += " It can jump past an =, so try >= or <=."
        return message

    def _advice(self) -> str:
        if len(self.moves) < 2:
            return "Use fewer dice in the loop, or stop it sooner."
        state = self._described(next(reversed(self.moves)))
        return f"The loop is still going when {state}. If it can end, use smaller numbers."

    def _described(self, state: int) -> str:
        return " and ".join(map(self._said, self.carried, self.states.rows[state]))

    def _said(self, crossing: Crossing, value: int) -> str:
        if not crossing.as_faces:
            return f"{text(crossing.node)} = {value:,d}"
        faces = ", ".join(map(str, self.planner.shared.faces.rows[value]))
        return f"{text(crossing.node)} shows {faces or 'nothing'}"
