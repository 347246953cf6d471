"""The odds of dice whose modifiers treat each die on its own: rerolls, floors, caps and explosions."""

import math
import operator
from collections.abc import Callable, Sequence
from itertools import compress

from ..budget import product_price, spend
from ..distribution import ENDLESS, Distribution, constant, die, mixture
from ..lazy import cached_property
from .tree import Again, Clamp, Counting, Die, Modifier

# Less than one part in this many is folded into the end of a tail. Well under the promised 1e-12,
# since every exploding term in a roll adds its own share.
TAIL = 10**14


def explosions(chains: int, ways: int, out_of: int, tail: int = TAIL, at_least: int = 0) -> Distribution:
    """How often dice explode before `chains` of them have failed to: a negative binomial."""
    if not chains or not ways:
        return constant(0)
    spend(0, chains * out_of.bit_length() * 100)
    terms = [(out_of - ways) ** chains]
    whole = out_of**chains
    left = whole - terms[0]
    while left * tail >= whole or len(terms) <= at_least:
        spend(2 + whole.bit_length() / 300, len(terms) * whole.bit_length())
        terms.append(terms[-1] * ways * (chains + len(terms) - 1) // len(terms))
        whole *= out_of
        left = left * out_of - terms[-1]
    terms[-1] += left
    spend(len(terms) * product_price(whole.bit_length(), whole.bit_length()) / 3)
    scale = 1
    for index in reversed(range(len(terms))):
        terms[index] *= scale
        scale *= out_of
    return Distribution(range(len(terms)), terms, whole, (0, ENDLESS))


def repeated(each: Distribution, counts: Distribution) -> Distribution:
    """The sum of a random number of rolls."""
    reach = counts.joint_reach(each, operator.mul)
    if len(each) == 1:
        return counts.map(lambda count: count * each.totals[0]).with_reach(reach)
    spend(0, len(counts) * counts.totals[-1] ** 2 * (len(each) - 1) * each.bits // 16)  # all the sums, held at once
    return mixture((weight, each.repeat(count)) for count, weight in counts).with_reach(reach)


class Thrower:
    """Works out one dice term. Every roll after a die's first is of the `fresh`, unmodified die."""

    def __init__(self, named: Die, counting: Counting | None, dice: int = 1) -> None:
        self.named, self.counting = named, counting
        self.tail = TAIL * max(1, dice)

    @cached_property
    def fresh(self) -> Distribution:
        faces = self.named.faces
        return die(len(faces), faces[0]) if isinstance(faces, range) else Distribution.from_faces(faces)

    def split(self, odds: Distribution, again: Again) -> tuple[tuple[int, Distribution], tuple[int, Distribution]]:
        """The faces that stay and those that roll again, each with their ways."""
        trigger = again.trigger(self.named)
        spend(len(odds) * len(again.tests) * 0.8)
        return odds.only(lambda face: not trigger(face)), odds.only(trigger)

    def changed(self, odds: Distribution, modifier: Modifier) -> Distribution:
        """One die after a modifier that leaves it one die."""
        if isinstance(modifier, Clamp):
            return odds.map(modifier)
        assert isinstance(modifier, Again)
        if modifier.kind == "ro" and odds is self.fresh:
            return self._rerolled_once(modifier)
        stays, (ways, going) = self.split(odds, modifier)
        if modifier.kind == "ro":
            after = self.fresh
        elif modifier.kind == "rr":
            after = self.split(self.fresh, modifier)[0][1]
        else:
            less = -1 if modifier.kind == "!p" else 0
            after = going + self._chains(1, modifier, lambda faces, count: faces.shift(less).repeat(count))
        return _reduced(mixture([stays, (ways, after)]))

    def _rerolled_once(self, again: Again) -> Distribution:
        """The usual reroll, in one pass: any face can come on a second roll, and those that stay also on the first."""
        fresh = self.fresh
        spend(4 + len(fresh) * (3 + len(again.tests) * 0.8))
        goes = list(map(again.trigger(self.named), fresh.totals))
        second = sum(compress(fresh.weights, goes))
        either = second + fresh.out_of
        weights = [ways * (second if going else either) for ways, going in zip(fresh.weights, goes, strict=True)]
        return _reduced(Distribution(fresh.totals, weights, fresh.out_of**2))

    def total(self, odds: Distribution, count: int, modifiers: Sequence[Modifier]) -> Distribution:
        """The total of `count` dice, under modifiers that neither keep nor drop."""
        if not modifiers:
            return (_reduced(odds.map(self.counting)) if self.counting else odds).repeat(count)
        first, rest = modifiers[0], modifiers[1:]
        # When dice are only added up, it makes no difference whether extra rolls compound.
        just_added = not rest and not self.counting
        if not (isinstance(first, Again) and (first.adds_dice or (first.kind == "!!" and just_added))):
            return self.total(self.changed(odds, first), count, rest)

        def onward(faces: Distribution, dice: int = 1) -> Distribution:
            return self.total(faces, dice, rest)

        if odds is self.fresh and first.kind != "xo":
            return self._chains(count, first, onward)
        (stay_ways, staying), (ways, going) = self.split(odds, first)
        extra = onward(self.fresh) if first.kind == "xo" else self._chains(1, first, onward)
        return mixture([(stay_ways, onward(staying)), (ways, onward(going) + extra)]).repeat(count)

    def _chains(self, count: int, again: Again, total: Callable[[Distribution, int], Distribution]) -> Distribution:
        """`count` fresh dice, each rolled until it stops exploding: that many last rolls, plus the explosions."""
        (_, last), (ways, going) = self.split(self.fresh, again)
        return total(last, count) + repeated(total(going, 1), explosions(count, ways, self.fresh.out_of, self.tail))


def _reduced(odds: Distribution) -> Distribution:
    """The same odds in the smallest weights, before they are raised to a power."""
    common = math.gcd(*odds.weights) if odds.bits < 2000 else 1
    if common == 1:
        return odds
    return Distribution(odds.totals, [weight // common for weight in odds.weights], odds.out_of // common, odds.reach)
