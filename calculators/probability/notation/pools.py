"""The odds of dice that are kept or dropped.

A pool is a mixture of hands, each with its chance. Explosions and rolled counts make several
hands. A hand with a chance of 0 stands for the endless tail: it only widens the reach.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import takewhile
from operator import add

from ..budget import spend
from ..distribution import ENDLESS, Distribution, constant, mixture
from ..keep import Hand, Worth, kept_total, size
from .explosions import Thrower, explosions
from .tree import Again, Keep, Modifier, kept_ranks

Pool = list[tuple[Fraction, Hand]]
NEVER, ALWAYS = Fraction(0), Fraction(1)
HAND_PRICE = 40


def pool_of(odds: Distribution, counts: Distribution) -> Pool:
    spend(len(counts) * HAND_PRICE)
    pool: Pool = [(Fraction(weight, counts.out_of), ((odds, count),)) for count, weight in counts]
    return [*pool, (NEVER, ((odds, counts.reach[1]),))] if counts.reach else pool


def joined(left: Pool, right: Pool) -> Pool:
    spend(len(left) * len(right) * HAND_PRICE)
    return [(chance * other_chance, hand + other) for chance, hand in left for other_chance, other in right]


def total(pool: Pool, modifiers: Sequence[Modifier], thrower: Thrower) -> Distribution:
    """Modifiers up to the last run of keeps reshape the pool; those after it say what a kept die is worth."""
    end = max((index + 1 for index, modifier in enumerate(modifiers) if isinstance(modifier, Keep)), default=0)
    keeps = _leading_keeps(modifiers[:end][::-1])[::-1]
    pool, rest = modified(pool, modifiers[: end - len(keeps)], thrower, modifiers), modifiers[end:]
    worth: Worth | None = None
    if rest or thrower.counting:
        worth = cache(lambda face: thrower.total(constant(face), 1, rest))
    parts = []
    for chance, hand in pool:
        if chance and keeps:
            parts.append((chance, kept_total(hand, *kept_ranks(keeps, size(hand)), worth)))
        elif chance:
            parts.append((chance, reduce(add, (thrower.total(odds, count, rest) for odds, count in hand), constant(0))))
    result = parts[0][1] if len(parts) == 1 else _mixed(parts)
    faces = {face for _, hand in pool for odds, _ in hand for face in odds.totals} if worth and keeps else ()
    cut_ends = [end for face in faces if worth for end in worth(face).reach or ()]
    if not cut_ends and not _is_cut(pool):
        return result
    ends = _ends(pool, keeps, worth or constant) + [end for end in cut_ends if abs(end) == ENDLESS]
    return result.with_reach((min(ends), max(ends)))


def modified(pool: Pool, modifiers: Sequence[Modifier], thrower: Thrower, whole: Sequence[Modifier] = ()) -> Pool:
    """The pool after these modifiers, of the `whole` run that its term has."""
    index = 0
    while index < len(modifiers):
        modifier, keeps = modifiers[index], _leading_keeps(modifiers[index:])
        if keeps:
            pool = [kept for chance, hand in pool for kept in _kept_hands(chance, hand, keeps)]
        elif isinstance(modifier, Again) and modifier.adds_dice:
            # Enough explosions to fill the kept places, so that a bounded roll reaches its maximum.
            places = sum(keep.count for keep in whole if isinstance(keep, Keep))
            pool = [grown for chance, hand in pool for grown in _exploded(chance, hand, modifier, thrower, places)]
        else:
            changed = {odds: thrower.changed(odds, modifier) for odds in {odds for _, hand in pool for odds, _ in hand}}
            pool = [(chance, tuple((changed[odds], count) for odds, count in hand)) for chance, hand in pool]
        index += len(keeps) or 1
    return pool


def _leading_keeps(modifiers: Sequence[Modifier]) -> list[Keep]:
    return [keep for keep in takewhile(lambda each: isinstance(each, Keep), modifiers) if isinstance(keep, Keep)]


def _mixed(parts: list[tuple[Fraction, Distribution]]) -> Distribution:
    common = math.lcm(*(chance.denominator for chance, _ in parts))
    return mixture((int(chance * common), part) for chance, part in parts)


def _exploded(chance: Fraction, hand: Hand, again: Again, thrower: Thrower, places: int) -> Pool:
    pool: Pool = [(chance, ())]
    for odds, count in hand:
        if not chance:
            grows = thrower.split(odds, again)[1][0] and count
            pool = joined(pool, [(NEVER, ((odds, count), (thrower.fresh, count if grows else 0)))])
        elif odds is thrower.fresh and again.kind == "!":
            pool = joined(pool, _chains(count, again, thrower, places))
        else:
            pool = joined(pool, list(_by_first_explosions(odds, count, again, thrower, places)))
    return pool


def _by_first_explosions(
    odds: Distribution, count: int, again: Again, thrower: Thrower, places: int
) -> Iterator[tuple[Fraction, Hand]]:
    """For dice that are no longer fresh: how many of them explode, and the fresh dice that those bring."""
    (stay_ways, staying), (ways, going) = thrower.split(odds, again)
    spend(count * (HAND_PRICE + (count * odds.bits) ** 2 / 100_000))
    for exploding in range(count + 1):
        share = math.comb(count, exploding) * ways**exploding * stay_ways ** (count - exploding)
        if share:
            first: Pool = [(Fraction(share, odds.out_of**count), ((staying, count - exploding), (going, exploding)))]
            once: Pool = [(ALWAYS, ((thrower.fresh, exploding),))]
            yield from joined(first, once if again.kind == "xo" else _chains(exploding, again, thrower, places))


def _chains(count: int, again: Again, thrower: Thrower, places: int) -> Pool:
    (_, last), (ways, going) = thrower.split(thrower.fresh, again)
    extra = explosions(count, ways, thrower.fresh.out_of, at_least=places)
    return joined([(ALWAYS, ((last, count),))], pool_of(going, extra))


def _kept_hands(chance: Fraction, hand: Hand, keeps: Sequence[Keep]) -> Iterator[tuple[Fraction, Hand]]:
    """Every set of faces that can be kept, for the rare roll that goes on to choose among them again."""
    if _is_cut([(chance, hand)]):
        yield from ((NEVER, extreme) for extreme in _extremes(hand, keeps))
    if not chance:
        return
    # Making each face worth its own digit of a big number turns "which faces?" into "what total?".
    faces, base = sorted({face for odds, _ in hand for face in odds.totals}), size(hand) + 1
    spend(len(faces) ** 2 * base.bit_length())
    digits = {face: constant(base**place) for place, face in enumerate(faces)}
    dice = [constant(face) for face in faces]
    coded = kept_total(hand, *kept_ranks(keeps, size(hand)), digits.__getitem__)
    spend(len(coded) * (HAND_PRICE + len(faces) + coded.bits**2 / 100_000))
    for code, weight in coded:
        counts = (code // base**place % base for place in range(len(faces)))
        yield chance * Fraction(weight, coded.out_of), tuple(kind for kind in zip(dice, counts, strict=True) if kind[1])


def _is_cut(pool: Pool) -> bool:
    return any(not chance or any(odds.reach for odds, _ in hand) for chance, hand in pool)


def _extremes(hand: Hand, keeps: Sequence[Keep]) -> Iterator[Hand]:
    """What is kept when every die shows its lowest face, and when every die shows its highest."""
    first, stop = kept_ranks(keeps, size(hand))
    for end in (0, 1):
        kept, rank = [], 0
        for face, count in sorted(((odds.bounds[end], count) for odds, count in hand), reverse=True):
            kept.append((constant(face), min(ENDLESS, max(0, min(stop, rank + count) - max(first, rank)))))
            rank += count
        yield tuple(kept)


def _ends(pool: Pool, keeps: Sequence[Keep], worth: Worth) -> list[int]:
    spend(sum(len(hand) for _, hand in pool) * 15)
    return [
        sum(worth(odds.totals[0]).bounds[end] * count for odds, count in extreme)
        for _, hand in pool
        for extreme in _extremes(hand, keeps)
        for end in (0, 1)
    ]
