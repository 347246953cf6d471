"""Where a Markov chain ends, from one start. States are numbered from 0, and endings from -1 down.

The chain is found by following it, pass by pass, with the chance of being in each state. Only the
states that are at all likely are asked where they lead, since there may be no end of them.

- If every state that can be reached gets found, the states are then taken out one by one. When a
  leads to b with chance p, and b to c with q, a leads to c with pq. That is exact however long the
  loop may go on, and with no way back to an earlier state it costs one product for each move.
- If not, or if the number of passes is wanted, following goes on until less than 1e-14 is left.
  Each pass costs one array product for each move.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

import numpy as np
from gmpy2 import mpfr, mpq

from .. import prices
from ..budget import TooCostly, share_of_budget, spend, work_left
from ..distribution import Distribution
from ..notation import NotationError

TAIL = 1e-14
NEGLIGIBLE = 1e-20  # a state that is less likely on a pass need not be followed from
# Smaller chances are raised to these, so that nothing possible underflows to 0.
TINIEST, RAREST_MOVE = 1e-200, 1e-100
LONGEST_FRACTION = 512  # in bits. A longer one is rounded to a float, of unlimited range
FEW_STATES = 32  # are followed outright, however unlikely
FEW_STATES_WORK, WORTH_A_MAXIMUM = 5000, 150_000
MOST_QUIET_PASSES = 500  # in which no roll ends, after some have

Chances = dict[tuple[int, int], Any]  # by the ending, and the passes or else 0


class Stuck(Exception):
    def __init__(self, state: int, is_proved: bool) -> None:
        self.state, self.is_proved = state, is_proved


class Endings(NamedTuple):
    ways: dict[tuple[int, int], int]
    is_cut: bool


class MarkovChain:
    def __init__(self, start: int, one_pass: Callable[[int], Distribution]) -> None:
        self.start, self.one_pass = start, one_pass
        self.moves: dict[int, Distribution] = {}
        # The arrays go by place, which is the order in which states and endings were met.
        self.places, self.met = {start: 0}, [start]
        self.waiting = {start: 0}  # the states that have not been followed, with their places
        self.unlisted: list[int] = []  # those that have, but are not in the arrays
        self.sources, self.targets, self.chances = np.empty(0, int), np.empty(0, int), np.empty(0)
        self.is_a_state = np.empty(0, bool)

    @property
    def is_whole(self) -> bool:
        return not self.waiting

    def endings(self, counts_passes: bool) -> Endings:
        """Raises Stuck if it may never end."""
        self._follow_a_few()
        if not self.is_whole:
            flows = self._flows(until_whole=True)
            self._follow_a_few()  # all that is left may be rare states, such as twenty 1s running
        if not self.is_whole:
            self._refuse_if_stuck(are_waiting_free=True)
            return Endings(_as_ways(self._gathered(flows, counts_passes)), is_cut=True)
        self._refuse_if_stuck()
        if not counts_passes:
            with suppress(TooCostly), share_of_budget(work_left() / 2):  # too dear if it is dense
                return Endings(_as_ways(self._by_elimination()), is_cut=False)
        # With no way back, it ends within as many passes as it has states.
        to_the_end = len(self.moves) * self._list_moves()
        is_cut = to_the_end > WORTH_A_MAXIMUM or self._has_a_cycle()
        flows = self._flows(tail=TAIL if is_cut else 0)
        return Endings(_as_ways(self._gathered(flows, counts_passes)), is_cut)

    def _follow(self, state: int) -> None:
        odds = self.one_pass(state)
        spend(prices.noting_moves(len(odds)))
        self.moves[state] = odds
        self.unlisted.append(state)
        del self.waiting[state]
        for target in odds.totals:
            if target not in self.places:
                self.places[target] = len(self.met)
                self.met.append(target)
                if target >= 0:
                    self.waiting[target] = self.places[target]

    def _follow_a_few(self) -> None:
        enough = len(self.moves) + FEW_STATES
        with suppress(TooCostly, NotationError), share_of_budget(FEW_STATES_WORK):
            while self.waiting and len(self.moves) < enough:
                self._follow(next(iter(self.waiting)))

    # Pass by pass

    def _flows(self, tail: float = TAIL, until_whole: bool = False) -> list[Any]:
        """For each pass, the chance that it is the last with each ending, in the order met."""
        here: Any = np.zeros(len(self.met))
        here[0] = left = 1
        flows: list[Any] = []
        last_with_an_end = math.inf
        while left > tail:
            if until_whole:
                self._follow_the_likely(here)
                if self.is_whole:
                    break
            if self.unlisted or not flows:
                price = self._list_moves()
                [ending_places] = np.nonzero(~self.is_a_state)
                states = self.is_a_state.astype(float)
            spend(price)
            here = np.bincount(self.targets, self.chances * here[self.sources], len(self.met))
            if len(flows) <= len(self.moves):  # by then it has reached all that it can
                np.maximum(here, TINIEST, out=here, where=here > 0)
            flows.append(here[ending_places])
            left = here.dot(states)
            if until_whole and flows[-1].sum() > NEGLIGIBLE:
                last_with_an_end = len(flows)
            if len(flows) == last_with_an_end + MOST_QUIET_PASSES:
                self._refuse_if_stuck(are_waiting_free=True)
                self._refuse_if_stuck()
        return flows

    def _follow_the_likely(self, here: Any) -> None:
        """And the first of the rest, so that a finite chain gets whole in the end."""
        waiting = np.fromiter(self.waiting.values(), int)
        spend(prices.shifting(len(waiting)))
        likely = waiting[here[waiting] > NEGLIGIBLE].tolist()
        for place in likely:
            self._follow(self.met[place])
        if len(likely) < len(waiting):
            with suppress(NotationError):  # as when a prize that doubles has grown too large
                self._follow(next(iter(self.waiting)))

    def _list_moves(self) -> float:
        """Bring the arrays up to date, and give the price of a pass over them."""
        spend(prices.growing_a_chain(len(self.sources)))
        sources, targets, chances = [], [], []
        for state in self.unlisted:
            odds = self.moves[state]
            sources += [self.places[state]] * len(odds)
            targets += [self.places[target] for target in odds.totals]
            chances += [max(ways / odds.out_of, RAREST_MOVE) for ways in odds.weights]
        self.unlisted = []
        self.sources = np.concatenate((self.sources, np.array(sources, int)))
        self.targets = np.concatenate((self.targets, np.array(targets, int)))
        self.chances = np.concatenate((self.chances, chances))
        newly_met = np.array(self.met[len(self.is_a_state) :])
        self.is_a_state = np.concatenate((self.is_a_state, newly_met >= 0))
        endings = len(self.met) - len(self.moves) - len(self.waiting)
        return prices.following_a_pass(len(self.sources), len(self.met), endings)

    def _gathered(self, flows: list[Any], counts_passes: bool) -> Chances:
        endings = [state for state in self.met if state < 0]
        spend(prices.gathering(len(flows), len(endings)))
        table = np.zeros((len(flows), len(endings)))
        for row, flow in zip(table, flows, strict=True):
            row[: len(flow)] = flow
        if not counts_passes:
            table = table.sum(axis=0, keepdims=True)
        rows, columns = np.nonzero(table)
        passes = rows + int(counts_passes)
        spend(prices.GATHERED * len(rows))
        keys = zip([endings[column] for column in columns.tolist()], passes.tolist(), strict=True)
        return dict(zip(keys, table[rows, columns].tolist(), strict=True))

    # The shape of the chain

    def _leading_to(self) -> defaultdict[int, set[int]]:
        spend(prices.TRACED_MOVE * sum(map(len, self.moves.values())))
        sources = defaultdict(set)
        for state, odds in self.moves.items():
            for target in odds.totals:
                sources[target].add(state)
        return sources

    def _refuse_if_stuck(self, are_waiting_free: bool = False) -> None:
        """It is proved only if no state that is still to be followed could lead to an ending."""
        leading_to = self._leading_to()
        free = [
            each for each in self.met if each < 0 or (are_waiting_free and each in self.waiting)
        ]
        is_free = set(free)
        for state in free:
            more = leading_to[state] - is_free
            is_free |= more
            free.extend(more)
        for state in self.moves:
            if state not in is_free:
                raise Stuck(state, is_proved=are_waiting_free or self.is_whole)

    def _has_a_cycle(self) -> bool:
        try:
            TopologicalSorter(self._leading_to()).prepare()
        except CycleError:
            return True
        return False

    # State by state

    def _by_elimination(self) -> Chances:
        """Those with the fewest ways in go first, since each way in takes on all their ways out."""
        leading_to = self._leading_to()
        moves = {state: dict(_fractions(odds)) for state, odds in self.moves.items()}
        from_the_start = {self.start: mpq(1)}
        queue = [(0, self.start)]
        while queue:
            _, state = heapq.heappop(queue)
            if state not in moves:
                continue
            onward, sources = moves.pop(state), leading_to.pop(state, set()) - {state}
            spend(prices.eliminating(len(sources) + 1, len(onward)))
            onward.pop(state, None)  # it may stay for some passes, but leaves in the end
            leaves = sum(onward.values())
            for row in [from_the_start, *(moves[source] for source in sources)]:
                share = row.pop(state) / leaves
                for target, chance in onward.items():
                    row[target] = _kept_short(row.get(target, 0) + share * chance)
            for target in onward:
                if target >= 0:
                    leading_to[target].discard(state)
                    leading_to[target] |= sources
                    heapq.heappush(queue, (len(leading_to[target] - {target}), target))
        return {(ending, 0): chance for ending, chance in from_the_start.items()}


def _fractions(odds: Distribution) -> Iterator[tuple[int, Any]]:
    for state, ways in odds:
        yield state, mpq(ways, odds.out_of)


def _kept_short(chance: Any) -> Any:
    if isinstance(chance, mpq) and chance.denominator.bit_length() > LONGEST_FRACTION:
        return mpfr(chance)
    return chance


def _as_ways(chances: Chances) -> dict[tuple[int, int], int]:
    ratios = {key: chance.as_integer_ratio() for key, chance in chances.items()}
    common = math.lcm(*{int(out_of) for _, out_of in ratios.values()})
    bits = common.bit_length()
    spend(prices.whole_weights(len(ratios), bits), len(ratios) * bits)
    return {key: int(ways * (common // out_of)) for key, (ways, out_of) in ratios.items()}
