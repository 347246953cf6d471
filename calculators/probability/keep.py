"""Keeping some of a handful of dice by rank, without listing the ways that they can fall."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

import gmpy2

from . import polynomial
from .budget import product_price, spend
from .distribution import Distribution, constant

Hand = tuple[tuple[Distribution, int], ...]  # kinds of dice, and how many of each
Worth = Callable[[int], Distribution]  # what a kept die adds to the total, given its face
Weights = defaultdict[int, int]


def size(hand: Hand) -> int:
    return sum(count for _, count in hand)


def kept_total(hand: Hand, first: int, stop: int, worth: Worth | None = None) -> Distribution:
    """The total of the dice ranked `first` to `stop` - 1, the highest being 0. A die's default worth is its face."""
    hand = tuple((die, count) for die, count in hand if count)
    if first >= stop:
        return constant(0)
    if len(hand) > 1:
        top, count = max(hand, key=lambda kind: kind[0].totals[0])
        if len(top) == 1 and all(die.totals[-1] < top.totals[0] for die, _ in hand if die is not top):
            # Dice sure to rank first, as exploded ones are, can be set aside.
            count = sum(count for die, count in hand if die is top)
            rest = tuple(kind for kind in hand if kind[0] is not top)
            sure = (worth or constant)(top.totals[0]).repeat(max(0, min(stop, count) - first))
            return sure + kept_total(rest, max(0, first - count), stop - count, worth)
    elif worth is None:
        [(die, count)] = hand
        if first == 0:
            return highest(die, count, stop)
        if stop == count:
            return -highest(-die, count, count - first)
    return _face_by_face(hand, first, stop, worth or constant)


def highest(die: Distribution, count: int, keep: int) -> Distribution:
    """The total of the highest `keep` of `count` like dice."""
    if keep == count or len(die) == 1:
        return die.repeat(keep)
    bits = count * die.bits
    spend(len(die) * keep * (1 + 3 * product_price(bits, bits // 4)), len(die) * keep * bits)
    if keep == 1:
        ways = [high - low for low, high in pairwise(below**count for below in die.cumulative)]
        return Distribution(die.totals, ways, die.out_of**count, die.reach)
    step = die.step
    if die.slots(step) > 8 * len(die):
        return _face_by_face(((die, count),), 0, keep, constant)
    ways = _highest_fair(len(die), count, keep) if die.is_fair else _highest_packed(die, count, keep)
    reach = die.reach and (die.reach[0] * keep, die.reach[1] * keep)
    return Distribution.from_polynomial(die.totals[0] * keep, step, ways, die.out_of**count, reach)


def _ways_by_dice_above(below: int, level: int, count: int, keep: int) -> list[int]:
    """Given the lowest kept face, the ways to place the other dice when 0, 1, ... keep - 1 dice beat it.

    `level` is that face's weight, and `below` the weight of all lower faces. The dice that do not
    beat it are level or below, and at most count - keep of them are below.
    """
    dropped = count - keep
    ways = []
    placings, one_too_many = (below + level) ** dropped, below ** (dropped + 1)
    for others in range(dropped, count):
        placings = (below + level) * placings - math.comb(others, dropped) * one_too_many
        one_too_many *= level
        ways.append(math.comb(count, others + 1) * placings)
    return ways[::-1]


def _highest_fair(sides: int, count: int, keep: int) -> list[int]:
    """On a fair die, j dice above the lowest kept face make (x (1 - x^m) / (1 - x))^j, for m higher faces.

    The numerator has only j + 1 terms, and dividing by 1 - x is a running sum, shared by all faces.
    """
    length, bits = keep * (sides - 1) + 1, count * sides.bit_length()
    spend(sides * keep**2 / 2 * product_price(bits, keep) + keep * length * (0.08 + bits / 12000), length * bits)
    placings = [_ways_by_dice_above(face, 1, count, keep) for face in range(sides)]
    ways = [0] * length
    for above in reversed(range(1, keep)):
        terms = [(-1) ** index * math.comb(above, index) for index in range(above + 1)]
        for face in range(sides - 1):
            placed = placings[face][above]
            for power, term in zip(range(keep * face + above, length, sides - 1 - face), terms, strict=False):
                ways[power] += placed * term
        ways = list(accumulate(ways))
    for face in range(sides):
        ways[keep * face] += placings[face][0]
    return ways


def _highest_packed(die: Distribution, count: int, keep: int) -> list[int]:
    """For each lowest kept face, sum the powers of the higher faces' polynomial by Horner's rule."""
    weights, slot = die.coefficients(die.step), count * die.bits
    length = keep * len(weights)
    spend(len(die) * (keep + 1) * polynomial.packed_price(length // 4, slot) / 2, length * slot)
    total = higher = gmpy2.mpz(0)
    below = die.out_of
    for face in reversed(range(len(weights))):
        higher <<= slot
        if weights[face]:
            below -= weights[face]
            part = 0
            for placed in reversed(_ways_by_dice_above(below, weights[face], count, keep)):
                part = part * higher + placed
            total += part << (keep * face * slot)
            higher += weights[face]
    return polynomial.unpack(total, slot)


def _face_by_face(hand: Hand, first: int, stop: int, worth: Worth) -> Distribution:
    """The general case. From the highest face down, choose how many of each kind's remaining dice show it."""
    dice, bits = size(hand), sum(die.bits * count for die, count in hand)
    spend(sum(len(die) for die, _ in hand) * 20, sum(len(die) for die, _ in hand) * bits)
    faces = sorted(((face, kind, ways) for kind, (die, _) in enumerate(hand) for face, ways in die), reverse=True)
    worths = {face: worth(face) for face, _, _ in faces}
    scale = math.lcm(*[each.out_of for each in worths.values()])
    unseen = [die.out_of for die, _ in hand]
    states: dict[tuple[int, ...], Weights] = {tuple(count for _, count in hand): defaultdict(int, {0: 1})}
    done: Weights = defaultdict(int)
    for face, kind, ways in faces:
        unseen[kind] -= ways
        following: defaultdict[tuple[int, ...], Weights] = defaultdict(lambda: defaultdict(int))
        for left, totals in states.items():
            placed = dice - sum(left)
            spend((left[kind] + len(left)) * (1 + product_price(bits, bits // 4)))
            for showing, share, after in _choices(left, kind, ways, unseen, stop - placed):
                kept = max(0, placed + showing - max(first, placed))
                added = worths[face].repeat(kept)
                share *= scale**kept // added.out_of
                price = product_price(bits // 2, share.bit_length() + added.bits)
                spend(4 + len(totals) * len(added) * price, len(following) * len(totals) * (bits + 800))
                _add_product(done if after is None else following[after], totals, added, share)
        states = following
    return Distribution.from_weights(done)


def _choices(
    left: tuple[int, ...], kind: int, ways: int, unseen: Sequence[int], wanted: int
) -> Iterator[tuple[int, int, tuple[int, ...] | None]]:
    """How many dice show this face, in how many ways, and the dice then left: None once `wanted` are placed."""
    count, finishing = left[kind], 0
    for showing in range(0 if unseen[kind] else count, count + 1):
        share = math.comb(count, showing) * ways**showing
        if showing < wanted:
            yield showing, share, (*left[:kind], count - showing, *left[kind + 1 :])
        else:
            finishing += share * unseen[kind] ** (count - showing)
    if finishing:
        others = math.prod(unseen[other] ** left[other] for other in range(len(left)) if other != kind)
        yield wanted, finishing * others, None


def _add_product(into: Weights, totals: Weights, added: Distribution, share: int) -> None:
    for amount, weight in added:
        weight *= share
        for total, ways in totals.items():
            into[total + amount] += ways * weight
