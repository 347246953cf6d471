"""The odds of dice that are kept or dropped, after whatever else was done to them.

keep.py ranks a pool of a known size. Explosions and rolled counts make the size random, so here a
term is a list of cases, each a pool with its chance. Every modifier turns cases into cases, and the
total is the mixture of the cases' totals. The cost is that of keep.py times the number of cases:
for 4d6!kh3, one for each number of explosions, about 25 in all.

A case with a chance of 0 stands for the endless tail. It only widens the reach.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from .. import prices
from ..budget import spend
from ..distribution import ENDLESS, Distribution, constant, mixture
from ..keep import Pool, Worth, kept_total, size
from .explosions import SomeFaces, Term, explosions
from .faces import (
    Again,
    AgainKind,
    DropByValue,
    Keep,
    Modifier,
    RerollRanked,
    acts_on_the_pool,
    kept_ranks,
)

NEVER, ALWAYS = Fraction(0), Fraction(1)


class Case(NamedTuple):
    chance: Fraction
    pool: Pool


def cases_of(odds: Distribution, counts: Distribution) -> list[Case]:
    """A random number of like dice."""
    spend(len(counts) * prices.POOL)
    cases = [Case(Fraction(ways, counts.out_of), ((odds, count),)) for count, ways in counts]
    if counts.reach:
        cases.append(Case(NEVER, ((odds, counts.reach[1]),)))
    return cases


def joined(left: list[Case], right: list[Case]) -> list[Case]:
    """The dice of two independent terms, in one pool."""
    spend(len(left) * len(right) * prices.POOL)
    return [Case(a.chance * b.chance, a.pool + b.pool) for a in left for b in right]


def total(cases: list[Case], modifiers: Sequence[Modifier], term: Term) -> Distribution:
    """Modifiers before the last run of keeps reshape the pool.

    Those after it say what a kept die is worth.
    """
    before, keeps, after = _around_last_keeps(modifiers)
    cases = modified(cases, before, term, modifiers)
    worth: Worth | None = None
    if after or term.counting:
        worth = cache(lambda face: term.total(constant(face), 1, after))

    def total_of(pool: Pool) -> Distribution:
        if keeps:
            return kept_total(pool, *kept_ranks(keeps, size(pool)), worth)
        return sum((term.total(odds, count, after) for odds, count in pool), constant(0))

    result = _mixed([(chance, total_of(pool)) for chance, pool in cases if chance])
    cut_ends: list[int] = []
    if worth and keeps:
        for face in {face for odds in _dice_in(cases) for face in odds.totals}:
            cut_ends += worth(face).reach or ()
    if not cut_ends and not any(map(_is_cut, cases)):
        return result
    ends = _ends(cases, keeps, worth or constant)
    ends += [end for end in cut_ends if abs(end) == ENDLESS]
    return result.with_reach((min(ends), max(ends)))


def modified(
    cases: list[Case], modifiers: Sequence[Modifier], term: Term, whole: Sequence[Modifier]
) -> list[Case]:
    """The cases after these modifiers, of the `whole` run that their term has."""
    index = 0
    while index < len(modifiers):
        modifier = modifiers[index]
        keeps = _leading_keeps(modifiers[index:])
        if keeps:
            cases = [kept for case in cases for kept in _kept(case, keeps)]
        elif isinstance(modifier, DropByValue):
            cases = [passed for case in cases for passed in _only(case, modifier)]
        elif isinstance(modifier, RerollRanked):
            cases = [rerolled for case in cases for rerolled in _rerolled(case, modifier, term)]
        elif isinstance(modifier, Again) and modifier.kind == AgainKind.ADD_ONE:
            cases = [grown for case in cases for grown in _with_one_more(case, modifier, term)]
        elif isinstance(modifier, Again) and modifier.adds_dice:
            # Enough explosions to fill the kept places, so that a bounded roll reaches its maximum.
            places = sum(keep.count for keep in whole if isinstance(keep, Keep))
            cases = [grown for case in cases for grown in _exploded(case, modifier, term, places)]
        else:
            changed = {odds: term.changed(odds, modifier) for odds in _dice_in(cases)}
            cases = [
                Case(chance, tuple((changed[odds], count) for odds, count in pool))
                for chance, pool in cases
            ]
        index += len(keeps) or 1
    return cases


def _dice_in(cases: list[Case]) -> set[Distribution]:
    return {odds for case in cases for odds, _ in case.pool}


def _leading_keeps(modifiers: Sequence[Modifier]) -> list[Keep]:
    keeps = []
    for modifier in modifiers:
        if not isinstance(modifier, Keep):
            break
        keeps.append(modifier)
    return keeps


def _around_last_keeps(
    modifiers: Sequence[Modifier],
) -> tuple[Sequence[Modifier], list[Keep], Sequence[Modifier]]:
    end = len(modifiers)
    while end and not acts_on_the_pool(modifiers[end - 1]):
        end -= 1
    start = end
    while start and isinstance(modifiers[start - 1], Keep):
        start -= 1
    return modifiers[:start], _leading_keeps(modifiers[start:end]), modifiers[end:]


def _mixed(parts: list[tuple[Fraction, Distribution]]) -> Distribution:
    if len(parts) == 1:
        return parts[0][1]
    common = math.lcm(*(chance.denominator for chance, _ in parts))
    return mixture((int(chance * common), part) for chance, part in parts)


# Explosions


def _exploded(case: Case, again: Again, term: Term, places: int) -> list[Case]:
    cases = [Case(case.chance, ())]
    for odds, count in case.pool:
        if not case.chance:
            _, going = term.split(odds, again)
            extra = count if going.ways else 0
            grown = [Case(NEVER, ((odds, count), (term.fresh, extra)))]
        elif odds is term.fresh and again.kind == AgainKind.EXPLODE:
            grown = _chains(count, again, term, places)
        else:
            grown = list(_by_first_explosions(odds, count, again, term, places))
        cases = joined(cases, grown)
    return cases


def _by_first_explosions(
    odds: Distribution, count: int, again: Again, term: Term, places: int
) -> Iterator[Case]:
    """For dice that are no longer fresh: how many explode, and the fresh dice that they bring."""
    for chance, staying, going in _splits(odds, count, again.trigger(term.named)):
        first = Case(chance, staying + going)
        exploding = size(going)
        if again.happens_once:
            extra = [Case(ALWAYS, ((term.fresh, exploding),))]
        else:
            extra = _chains(exploding, again, term, places)
        yield from joined([first], extra)


def _chains(count: int, again: Again, term: Term, places: int) -> list[Case]:
    last, going = term.split(term.fresh, again)
    extra = explosions(count, going.ways, term.fresh.out_of, at_least=places)
    return joined([Case(ALWAYS, ((last.odds, count),))], cases_of(going.odds, extra))


# Choosing dice by their faces


class Split(NamedTuple):
    chance: Fraction
    failing: Pool
    passing: Pool


def _splits(odds: Distribution, count: int, test: Callable[[int], bool]) -> Iterator[Split]:
    """Some like dice, by how many of them pass a test."""
    spend(count * (prices.POOL + prices.reducing(count * odds.bits)))
    failing = SomeFaces(*odds.only(lambda face: not test(face)))
    passing = SomeFaces(*odds.only(test))
    for passes in range(count + 1):
        fails = count - passes
        if ways := math.comb(count, passes) * passing.ways**passes * failing.ways**fails:
            yield Split(
                Fraction(ways, odds.out_of**count),
                ((failing.odds, fails),),
                ((passing.odds, passes),),
            )


def _pool_splits(case: Case, test: Callable[[int], bool]) -> list[Split]:
    """The endless tail has too many dice to split.

    It keeps them all, and the others show the least.
    """
    if not case.chance:
        return [Split(NEVER, (), tuple((odds.only(test)[1], count) for odds, count in case.pool))]
    splits = [Split(case.chance, (), ())]
    for odds, count in case.pool:
        own = list(_splits(odds, count, test))
        spend(len(splits) * len(own) * prices.POOL)
        splits = [
            Split(a.chance * b.chance, a.failing + b.failing, a.passing + b.passing)
            for a in splits
            for b in own
        ]
    return splits


def _only(case: Case, only: DropByValue) -> Iterator[Case]:
    for chance, _, passing in _pool_splits(case, only):
        yield Case(
            chance, tuple((odds, count) for odds, count in passing if any(map(only, odds.totals)))
        )


def _with_one_more(case: Case, again: Again, term: Term) -> Iterator[Case]:
    if not case.chance:
        yield Case(NEVER, (*case.pool, (term.fresh, 1)))
        return
    for chance, failing, passing in _pool_splits(case, again.trigger(term.named)):
        yield Case(chance, (*failing, *passing, (term.fresh, min(1, size(passing)))))


# Keeping, and then going on


def _rerolled(case: Case, reroll: RerollRanked, term: Term) -> Iterator[Case]:
    fresh = (term.fresh, min(reroll.drop.count, size(case.pool)))
    for chance, pool in _kept(case, [reroll.drop]):
        yield Case(chance, (*pool, fresh))


def _kept(case: Case, keeps: Sequence[Keep]) -> Iterator[Case]:
    """Every set of faces that can be kept, for the rare roll that then chooses again."""
    chance, pool = case
    if _is_cut(case):
        yield from (Case(NEVER, extreme) for extreme in _extremes(pool, keeps))
    if not chance:
        return
    # Making each face worth its own digit of a big number turns "which faces?" into "what total?".
    faces = sorted({face for odds, _ in pool for face in odds.totals})
    base = size(pool) + 1
    spend(prices.coding_faces(len(faces), base))
    digits = {face: constant(base**place) for place, face in enumerate(faces)}
    dice = [constant(face) for face in faces]
    coded = kept_total(pool, *kept_ranks(keeps, size(pool)), digits.__getitem__)
    spend(len(coded) * prices.decoding_pool(len(faces), coded.bits))
    for code, ways in coded:
        counts = (code // base**place % base for place in range(len(faces)))
        kept = tuple((die, count) for die, count in zip(dice, counts, strict=True) if count)
        yield Case(chance * Fraction(ways, coded.out_of), kept)


# The true lowest and highest totals, where a tail was cut


def _is_cut(case: Case) -> bool:
    return not case.chance or any(odds.reach for odds, _ in case.pool)


def _extremes(pool: Pool, keeps: Sequence[Keep]) -> Iterator[Pool]:
    """What is kept when every die shows its lowest face, and when every die shows its highest."""
    first, stop = kept_ranks(keeps, size(pool))
    for end in (0, 1):
        kept, rank = [], 0
        faces = [(odds.bounds[end], count) for odds, count in pool]
        for face, count in sorted(faces, reverse=True):
            within = max(0, min(stop, rank + count) - max(first, rank))
            kept.append((constant(face), min(ENDLESS, within)))
            rank += count
        yield tuple(kept)


def _ends(cases: list[Case], keeps: Sequence[Keep], worth: Worth) -> list[int]:
    spend(prices.extremes(sum(len(case.pool) for case in cases)))
    return [
        sum(worth(odds.totals[0]).bounds[end] * count for odds, count in extreme)
        for case in cases
        for extreme in _extremes(case.pool, keeps)
        for end in (0, 1)
    ]
