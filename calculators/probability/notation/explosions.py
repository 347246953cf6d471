"""The odds of dice whose modifiers treat each die on its own: rerolls, floors, caps and explosions.

Such a modifier turns one die's distribution into another, and the term is that die repeated.

Explosions would make that die endless, so they are turned round. However often they explode, n dice
end in exactly n rolls that did not, and the number that did is a negative binomial, independent of
which faces showed. So 3d6! is 3d5 plus 6 for each explosion. The cost is one sum for each number of
explosions kept, and that is a few dozen before the chance of more falls below one part in TAIL.
"""

import math
import operator
from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple, assert_never

from .. import prices
from ..budget import hold, spend
from ..distribution import ENDLESS, Distribution, constant, die, mixture
from ..lazy import cached_property
from .faces import Again, AgainKind, Clamp, Counting, Die, Modifier

# Less than one part in this many is folded into the end of a tail. Well under the promised 1e-12,
# since every exploding term in a roll adds its own share.
TAIL = 10**14


def explosions(
    chains: int, ways: int, out_of: int, tail: int = TAIL, at_least: int = 0
) -> Distribution:
    """How often dice explode before `chains` of them have failed to: a negative binomial."""
    if not chains or not ways:
        return constant(0)
    hold(chains * out_of.bit_length() * 100)
    terms = [(out_of - ways) ** chains]
    whole = out_of**chains
    left = whole - terms[0]
    while left * tail >= whole or len(terms) <= at_least:
        spend(prices.one_more_explosion(whole.bit_length()), len(terms) * whole.bit_length())
        terms.append(terms[-1] * ways * (chains + len(terms) - 1) // len(terms))
        whole *= out_of
        left = left * out_of - terms[-1]
    terms[-1] += left
    spend(prices.rescaling_explosions(len(terms), whole.bit_length()))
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
    most = counts.totals[-1]
    hold(len(counts) * most**2 * (len(each) - 1) * each.bits // 16)  # all the sums at once
    return mixture((weight, each.repeat(count)) for count, weight in counts).with_reach(reach)


class SomeFaces(NamedTuple):
    """Some of a die's faces: the ways to roll one of them, and the odds among them."""

    ways: int
    odds: Distribution


class Term:
    """Works out one dice term. Every roll after a die's first is of the `fresh`, unmodified die."""

    def __init__(self, named: Die, counting: Counting | None, dice: int = 1) -> None:
        self.named, self.counting = named, counting
        self.tail = TAIL * max(1, dice)

    @cached_property
    def fresh(self) -> Distribution:
        faces = self.named.faces
        if isinstance(faces, range):
            return die(len(faces), faces[0])
        return Distribution.from_faces(faces)

    def split(self, odds: Distribution, again: Again) -> tuple[SomeFaces, SomeFaces]:
        """The faces that stay, and those that roll again."""
        trigger = again.trigger(self.named)
        spend(prices.splitting(len(odds), len(again.tests)))
        staying = odds.only(lambda face: not trigger(face))
        return SomeFaces(*staying), SomeFaces(*odds.only(trigger))

    def changed(self, odds: Distribution, modifier: Modifier) -> Distribution:
        """One die after a modifier that leaves it one die."""
        if isinstance(modifier, Clamp):
            return odds.map(modifier)
        assert isinstance(modifier, Again)
        if modifier.kind == AgainKind.REROLL_ONCE and odds is self.fresh:
            return self._rerolled_once(modifier)
        staying, going = self.split(odds, modifier)
        after = self._after(modifier, going.odds)
        return _reduced(mixture([staying, (going.ways, after)]))

    def _after(self, again: Again, going: Distribution) -> Distribution:
        """What a die comes to, given that it rolls again."""
        match again.kind:
            case AgainKind.REROLL_ONCE:
                return self.fresh
            case AgainKind.REROLL_UNTIL_CLEAR:
                clear, _ = self.split(self.fresh, again)
                return clear.odds
            case AgainKind.COMPOUND:
                return going + self._chains(1, again, Distribution.repeat)
            case AgainKind.PENETRATE:
                return going + self._chains(
                    1, again, lambda faces, count: faces.shift(-1).repeat(count)
                )
            case AgainKind.EXPLODE | AgainKind.EXPLODE_ONCE | AgainKind.ADD_ONE:
                raise ValueError("These make more dice")
            case _:
                assert_never(again.kind)

    def _rerolled_once(self, again: Again) -> Distribution:
        """In one pass: any face can come second, and those that stay can also come first."""
        fresh = self.fresh
        spend(prices.rerolling_once(len(fresh), len(again.tests)))
        goes = list(map(again.trigger(self.named), fresh.totals))
        second = sum(compress(fresh.weights, goes))
        either = second + fresh.out_of
        weights = [
            ways * (second if going else either)
            for ways, going in zip(fresh.weights, goes, strict=True)
        ]
        return _reduced(Distribution(fresh.totals, weights, fresh.out_of**2))

    def total(self, odds: Distribution, count: int, modifiers: Sequence[Modifier]) -> Distribution:
        """The total of `count` dice, under modifiers that neither keep nor drop."""
        if not modifiers:
            if self.counting:
                odds = _reduced(odds.map(self.counting))
            return odds.repeat(count)
        first, rest = modifiers[0], modifiers[1:]
        if not isinstance(first, Again) or not self._is_explosion(first, rest):
            return self.total(self.changed(odds, first), count, rest)

        def onward(faces: Distribution, dice: int = 1) -> Distribution:
            return self.total(faces, dice, rest)

        if odds is self.fresh and not first.happens_once:
            return self._chains(count, first, onward)
        staying, going = self.split(odds, first)
        extra = onward(self.fresh) if first.happens_once else self._chains(1, first, onward)
        stays = staying.ways, onward(staying.odds)
        explodes = going.ways, onward(going.odds) + extra
        return mixture([stays, explodes]).repeat(count)

    def _is_explosion(self, again: Again, rest: Sequence[Modifier]) -> bool:
        """When dice are only added up, it makes no difference whether extra rolls compound."""
        are_just_added = not rest and not self.counting
        return again.adds_dice or (again.kind == AgainKind.COMPOUND and are_just_added)

    def _chains(
        self, count: int, again: Again, total: Callable[[Distribution, int], Distribution]
    ) -> Distribution:
        """`count` fresh dice, each rolled until it stops: their last rolls, plus explosions."""
        last, going = self.split(self.fresh, again)
        how_many = explosions(count, going.ways, self.fresh.out_of, self.tail)
        return total(last.odds, count) + repeated(total(going.odds, 1), how_many)


def _reduced(odds: Distribution) -> Distribution:
    """The same odds in the smallest weights, before they are raised to a power."""
    common = math.gcd(*odds.weights) if odds.bits < 2000 else 1
    if common == 1:
        return odds
    return Distribution(
        odds.totals,
        [weight // common for weight in odds.weights],
        odds.out_of // common,
        odds.reach,
    )
