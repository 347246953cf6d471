"""The joint odds of any questions about some dice, without listing the ways that they can fall.

Go through the faces in order, deciding how many of the dice that are left show each. All that is
carried is how many are left, and what the questions keep in mind; rolls that agree on that become
one at once. For the largest set in 5d6, after the 6s and 5s, "two dice left, and a pair so
far" stands for both 665 and 655.

Faces that no question tells apart are taken as one, so the hits and 1s of 30d6 have three. So are
dice that have the same faces left, as a d8 and a d6 do after the 7s. A state whose answers are
settled leaves early. The cost is faces × states × the dice left.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby, product
from typing import Any, NamedTuple

from gmpy2 import mpq

from .. import prices
from ..budget import TooCostly, spend, work_left
from ..distribution import Distribution
from ..keep import Pool, size
from ..notation.faces import Keep, kept_ranks
from ..notation.tree import Question
from .numbering import Numbering
from .questions import Cancelled, Query, Selection, machine

Joint = dict[tuple[int, ...], int]  # the ways to each row of answers
Window = tuple[int, int] | None  # the ranks that are kept, among a term's dice still to be placed
Terms = tuple[
    Any, ...
]  # whose dice a question sees on a face: each a term, or a Cancelled of Terms
Position = tuple[tuple[int, ...], tuple[Window, ...]]  # each kind's dice left, each term's window


class PoolTerm(NamedTuple):
    """Some dice, of which `keeps` leaves some. Explosions make several cases."""

    cases: Sequence[tuple[Any, Pool]]
    keeps: Sequence[Keep] = ()


class DieKind(NamedTuple):
    term: int
    die: Distribution


class FaceGroup(NamedTuple):
    """One face, or several that are alike."""

    ways: tuple[int, ...]  # on each kind of die
    seen: tuple[tuple[Terms, Any], ...]  # by each question: in which terms, and its note


class LazyDict(dict[Any, Any]):
    """Works out each value when first asked. In the inner loop, `cache` would be slower."""

    def __init__(self, work_out: Callable[[Any], Any]) -> None:
        self.work_out = work_out

    def __missing__(self, key: Any) -> Any:
        value = self[key] = self.work_out(key)
        return value


class Walk:
    def __init__(self, terms: Sequence[PoolTerm], caps: dict[Query, int]) -> None:
        self.terms, self.queries = terms, list(caps)
        asked = {query.question for query in caps}
        asks_from_the_top = Question.HIGHEST in asked or Question.NTH in asked
        self.descending = asks_from_the_top or Question.LOWEST not in asked
        self.machines = [machine(query, cap, self.descending) for query, cap in caps.items()]
        self.cancels = any(query.cancels for query in caps)  # then no faces or terms are alike
        self.can_finish = all(each.is_done for each in self.machines)
        dice = ((index, pool) for index, term in enumerate(terms) for _, pool in term.cases)
        self.kinds = list({DieKind(index, die): None for index, pool in dice for die, _ in pool})
        spend(prices.KNOWN_FACE * sum(len(kind.die) == 1 for kind in self.kinds))
        self.homes = list(range(len(self.kinds)))  # the kind that holds each kind's dice
        self.numbers = Numbering()
        self.states = self.numbers.rows
        # By what the questions see of a face, then by the dice that show it, then by state.
        self.moves = LazyDict(self._moves_on_a_face)
        self.moves_by_change = LazyDict(self._moves_for)
        self.afters = [cache(each.after) for each in self.machines]
        # Most faces split the dice just as the one before did.
        self.splits = LazyDict(self._splits_on_a_face)
        self.worked_out = 0  # moves that have not been paid for yet
        self.is_done = LazyDict(self._is_done)

    def joint(self) -> Joint:
        start = self.numbers[tuple(each.start for each in self.machines)]
        places = {position: {start: ways} for position, ways in self._starts().items()}
        bits = max(
            ways[start].bit_length()
            + sum(n * kind.die.bits for n, kind in zip(left, self.kinds, strict=True))
            for (left, _), ways in places.items()
        )
        ways_left = [kind.die.out_of for kind in self.kinds]
        ends: defaultdict[int, int] = defaultdict(int)
        faces = self._faces()
        for index, face in enumerate(faces):
            if len(self.kinds) > 1:
                places = self._merged(places, faces[index:])
            ways_left = [left - here for left, here in zip(ways_left, face.ways, strict=True)]
            self._pay(places, face, ways_left, bits, len(faces) - index - 1)
            places = self._after(places, face, ways_left)
            if self.can_finish:
                self._finish(places, ways_left, ends)
        self._finish(places, ways_left, ends, everything=True)
        spend(prices.ANSWERS * len(ends) * len(self.machines))
        joint: defaultdict[tuple[int, ...], int] = defaultdict(int)
        for state, ways in ends.items():
            parts = zip(self.machines, self.states[state], strict=True)
            joint[tuple(each.answer(part) for each, part in parts)] += ways
        return joint

    def _starts(self) -> dict[Position, int]:
        """Weighted so that, once their dice are placed, the cases stand in their true ratio."""
        spend(prices.POOL * math.prod(len(term.cases) for term in self.terms))
        places = {kind: place for place, kind in enumerate(self.kinds)}
        shares: defaultdict[Position, Any] = defaultdict(int)
        for cases in product(*(term.cases for term in self.terms)):
            left, windows, share = [0] * len(self.kinds), [], mpq(1)
            for index, (chance, pool) in enumerate(cases):
                share *= mpq(chance)
                for die, count in pool:
                    spend(prices.reducing(count * die.bits))
                    left[places[DieKind(index, die)]] += count
                    share /= die.out_of**count
                windows.append(self._window(self.terms[index].keeps, size(pool)))
            shares[tuple(left), tuple(windows)] += share
        common = math.lcm(*(share.denominator for share in shares.values()))
        return {position: int(share * common) for position, share in shares.items()}

    def _window(self, keeps: Sequence[Keep], dice: int) -> Window:
        if not keeps:
            return None
        first, stop = kept_ranks(keeps, dice)
        return (first, stop) if self.descending else (dice - stop, dice - first)

    def _faces(self) -> list[FaceGroup]:
        spend(prices.FACE_SEEN * sum(len(kind.die) for kind in self.kinds) * len(self.queries))
        weights = [dict(kind.die) for kind in self.kinds]
        numbers = sorted(set().union(*weights), reverse=self.descending)
        views = [list(self._views(index, numbers)) for index in range(len(self.queries))]
        seen = dict(zip(numbers, zip(*views, strict=True), strict=True))

        def likeness(number: int) -> object:
            pairs = zip(self.machines, seen[number], strict=True)
            is_told_apart = any(each.tells_faces_apart and terms for each, (terms, _) in pairs)
            return number if is_told_apart or self.cancels else seen[number]

        if not any(term.keeps for term in self.terms):  # otherwise only neighbours can be merged
            first: dict[object, int] = {}
            places = {number: first.setdefault(likeness(number), len(first)) for number in numbers}
            numbers.sort(key=places.__getitem__)
        groups = [list(group) for _, group in groupby(numbers, key=likeness)]
        return [
            FaceGroup(tuple(sum(each.get(n, 0) for n in group) for each in weights), seen[group[0]])
            for group in groups
        ]

    def _views(self, index: int, numbers: list[int]) -> Iterator[tuple[Terms, Any]]:
        """What one question sees of each face."""
        selections, note, last = self.queries[index].selections, self.machines[index].note, None
        for number in numbers:
            terms = _terms_on(number, selections)
            if not terms or not note:
                yield terms, None
                continue
            if note == "face":
                yield terms, number
            else:
                yield terms, last in (number - 1, number + 1)
            last = number

    def _merged(self, places: dict[Position, Any], faces: list[FaceGroup]) -> dict[Position, Any]:
        """With each kind's dice moved to the first kind that is alike from here on."""
        spend(prices.MOVE * len(faces) * len(self.kinds))
        firsts: dict[object, int] = {}
        homes = []
        for place, (term, _) in enumerate(self.kinds):
            rest = [
                (face.ways[place], *(terms.count(term) for terms, _ in face.seen)) for face in faces
            ]
            is_apart = self.terms[term].keeps or self.cancels  # a keep ranks only its own dice
            owner = term if is_apart else None
            homes.append(firsts.setdefault((owner, *rest), place))
        if homes == self.homes:
            return places
        self.homes = homes
        merged: defaultdict[Position, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for (left, windows), states in places.items():
            together = [0] * len(left)
            for home, count in zip(homes, left, strict=True):
                together[home] += count
            target = merged[tuple(together), windows]
            for state, ways in states.items():
                target[state] += ways
        return merged

    def _pay(
        self,
        places: dict[Position, Any],
        face: FaceGroup,
        ways_left: list[int],
        bits: int,
        faces_left: int,
    ) -> None:
        moving = [place for place, here in enumerate(face.ways) if here and ways_left[place]]
        splits = pairs = 0
        for (left, _), states in places.items():
            count = math.prod([left[place] + 1 for place in moving])
            splits += count
            pairs += count * len(states)
        cost = prices.placing_a_face(splits, pairs, bits)
        if not self.can_finish and cost * faces_left / 2 > work_left():
            raise TooCostly  # now, and not after most of the work
        spend(cost)

    def _after(
        self, places: dict[Position, dict[int, int]], face: FaceGroup, ways_left: list[int]
    ) -> dict[Position, dict[int, int]]:
        later: defaultdict[Position, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        moves = self.moves[face.seen]
        splits = self.splits[face.ways, tuple(map(bool, ways_left))]
        for position, states in places.items():
            items = states.items()
            for moved, showing, factor in splits[position]:
                target, move = later[moved], moves[showing]
                for state, ways in items:
                    target[move[state]] += ways * factor
            if self.worked_out > 500:
                spend(prices.MOVE * self.worked_out * (1 + len(self.machines)))
                self.worked_out = 0
        return later

    def _splits_on_a_face(self, face: tuple[tuple[int, ...], tuple[bool, ...]]) -> LazyDict:
        return LazyDict(partial(self._splits, *face))

    def _splits(
        self, here: tuple[int, ...], has_more: tuple[bool, ...], position: Position
    ) -> list[tuple[Position, tuple[int, ...], int]]:
        """Each way to put dice on a face: what is left, each term's dice there, and the ways."""
        left, windows = position
        choices = [_choices(*each) for each in zip(left, here, has_more, strict=True)]
        splits = []
        for choice in product(*choices):
            showing, rest, factor = [0] * len(windows), list(left), 1
            for place, (dice, ways) in enumerate(choice):
                showing[self.kinds[place].term] += dice
                rest[place] -= dice
                factor *= ways
            moved = list(windows)
            for term, window in enumerate(windows):
                if window:
                    (first, stop), dice = window, showing[term]
                    showing[term] = max(0, min(stop, dice) - first)
                    moved[term] = max(0, first - dice), max(0, stop - dice)
            splits.append(((tuple(rest), tuple(moved)), tuple(showing), factor))
        return splits

    def _finish(
        self,
        places: dict[Position, dict[int, int]],
        ways_left: list[int],
        ends: dict[int, int],
        everything: bool = False,
    ) -> None:
        """Where the answers are settled, the dice that are left may fall as they like."""
        for position, states in list(places.items()):
            if done := [state for state in states if everything or self.is_done[state]]:
                anyhow = math.prod(map(pow, ways_left, position[0]))
                for state in done:
                    ends[state] += states.pop(state) * anyhow
            if not states:
                del places[position]

    def _moves_on_a_face(self, seen: Any) -> LazyDict:
        return LazyDict(partial(self._moves, seen))

    def _moves(self, seen: Any, showing: tuple[int, ...]) -> Any:
        changes = [
            (index, min(each.enough, _dice_in(terms, showing)), note)
            for index, (each, (terms, note)) in enumerate(zip(self.machines, seen, strict=True))
            if terms
        ]
        return self.moves_by_change[tuple(changes)]

    def _moves_for(self, changes: tuple[tuple[int, int, Any], ...]) -> LazyDict:
        """Each state's next, worked out when it is first needed."""
        afters = self.afters

        def moved(state: int) -> Any:
            self.worked_out += 1
            parts = list(self.states[state])
            for index, dice, note in changes:
                parts[index] = afters[index](parts[index], dice, note)
            return self.numbers[tuple(parts)]

        return LazyDict(moved)

    def _is_done(self, state: int) -> bool:
        parts = zip(self.machines, self.states[state], strict=True)
        return all(each.is_done and each.is_done(part) for each, part in parts)


def _terms_on(face: int, selections: Sequence[Selection | Cancelled]) -> Terms:
    terms: list[object] = []
    for each in selections:
        if isinstance(each, Cancelled):
            terms.append(Cancelled(_terms_on(face, each.pool), _terms_on(face, each.cancelling)))
        elif not each.tests or each.holds(face):
            terms.append(each.term)
    return tuple(terms)


def _dice_in(terms: Terms, showing: tuple[int, ...]) -> int:
    dice = 0
    for term in terms:
        if isinstance(term, Cancelled):
            dice += max(0, _dice_in(term.pool, showing) - _dice_in(term.cancelling, showing))
        else:
            dice += showing[term]
    return dice


def _choices(dice: int, here: int, has_more: bool) -> list[tuple[int, int]]:
    """How many of some like dice show a face, with the ways for that."""
    if not here:
        return [(0, 1)]
    if not has_more:
        return [(dice, here**dice)]
    choices, ways = [], 1
    for showing in range(dice + 1):
        choices.append((showing, ways))
        ways = ways * here * (dice - showing) // (showing + 1)
    return choices
