"""Rolling dice, one by one. It shares no arithmetic with the odds, so each checks the other."""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from .. import prices
from ..budget import TooCostly, spend
from .faces import (
    COMPARISONS,
    Again,
    AgainKind,
    Clamp,
    Die,
    DropByValue,
    Keep,
    RerollRanked,
    kept_ranks,
)
from .tree import (
    ROUNDINGS,
    Advantage,
    Call,
    Chain,
    Compare,
    Dice,
    Group,
    Negate,
    Node,
    Number,
)

Amount = Any  # an int, or a Fraction inside floor, ceil and round
OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
}
FUNCTIONS: dict[str, Any] = {
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda amount: math.floor(amount + Fraction(1, 2)),
}


@dataclass
class Face:
    """One die, as it fell."""

    die: Die
    shows: int
    marks: list[str] = field(default_factory=list)


@dataclass
class Member:
    """What a modifier acts on: a die (several faces, if it compounded) or a group's member."""

    amount: Amount
    faces: list[Face]

    def mark(self, word: str) -> None:
        for face in self.faces:
            if word not in face.marks:
                face.marks.append(word)


class Rolled(NamedTuple):
    total: int
    faces: list[Face]  # in the order rolled


class DiceRoller:
    """For the notation's own nodes. rolling.py adds those of rules."""

    def __init__(self, random: Random, most_dice: int) -> None:
        self.random, self.most_dice = random, most_dice
        self.faces: list[Face] = []

    def amount(self, node: Node, exact: bool) -> Amount:
        # Each advantage doubles the work, even where there are no dice to run out of.
        spend(prices.ROLLED_NODE)
        match node:
            case Number(value):
                return value
            case Dice() | Group():
                return _total(node, self.kept(node, exact))
            case Chain(first, steps):
                total = self.amount(first, exact)
                for step in steps:
                    total = _worked(step.operator, total, self.amount(step.operand, exact), exact)
                return total
            case Negate(operand):
                return -self.amount(operand, exact)
            case Compare(sign, left, right):
                return int(COMPARISONS[sign](self.amount(left, exact), self.amount(right, exact)))
            case Call(function, arguments):
                return FUNCTIONS[function](
                    *(self.amount(each, exact or function in ROUNDINGS) for each in arguments)
                )
            case Advantage(operand, best):
                return self.amount(
                    Group((operand, operand), False, (Keep.one(highest=best),)), exact
                )
        return self.of_rules(node, exact)

    def of_rules(self, node: Node, exact: bool) -> Amount:
        raise NotImplementedError

    def kept(self, node: Dice | Group, exact: bool) -> list[Member]:
        if isinstance(node, Dice):
            pool = [self.roll_die(node.die) for _ in range(self.amount(node.count, exact=False))]
        elif node.pooled:
            pool = [
                die
                for term in node.members
                if isinstance(term, Dice)
                for die in self.kept(term, exact)
            ]
        else:
            pool = [self.member(member, exact) for member in node.members]
        for modifier in node.modifiers:
            if isinstance(modifier, Keep):
                pool = _keep(pool, modifier)
            elif isinstance(modifier, Clamp):
                _clamp(pool, modifier)
            elif isinstance(modifier, DropByValue):
                pool = _drop_by_value(pool, modifier)
            elif isinstance(node, Dice):
                pool = self.rolled_again(pool, modifier, node.die)
        return pool

    def rolled_again(
        self, pool: list[Member], modifier: Again | RerollRanked, die: Die
    ) -> list[Member]:
        if isinstance(modifier, RerollRanked):
            kept = _keep(pool, modifier.drop, "rerolled")
            return kept + [self.roll_die(die) for _ in range(len(pool) - len(kept))]
        if modifier.kind == AgainKind.ADD_ONE:
            passing = [member for member in pool if modifier.trigger(die)(member.amount)]
            if not passing:
                return pool
            passing[0].mark("exploded")
            return [*pool, self.roll_die(die)]
        return [after for before in pool for after in self.again(before, modifier, die)]

    def roll_die(self, die: Die) -> Member:
        if len(self.faces) >= self.most_dice:
            raise TooCostly
        self.faces.append(Face(die, self.random.choice(die.faces)))
        return Member(self.faces[-1].shows, self.faces[-1:])

    def member(self, node: Node, exact: bool) -> Member:
        before = len(self.faces)
        return Member(self.amount(node, exact), self.faces[before:])

    def again(self, first: Member, again: Again, die: Die) -> list[Member]:
        trigger, chain = again.trigger(die), [first]
        while trigger(chain[-1].amount) and not (again.happens_once and len(chain) == 2):
            chain[-1].mark("rerolled" if again.is_reroll else "exploded")
            chain.append(self.roll_die(die))
        if again.is_reroll:
            return chain[-1:]
        if again.adds_dice:
            return chain
        if again.kind == AgainKind.PENETRATE:
            for extra in chain[1:]:
                extra.amount -= 1
                extra.mark(f"counts as {extra.amount}")
        return [
            Member(
                sum(each.amount for each in chain), [face for each in chain for face in each.faces]
            )
        ]


def _worked(sign: str, left: Amount, right: Amount, exact: bool) -> Amount:
    if sign in "/%" and not right:
        return 0  # the odds refuse this, unless it is in a name that this roll will not use
    if sign == "/" and exact:
        return Fraction(left, right)
    return OPERATIONS[sign](left, right)


def _keep(pool: list[Member], keep: Keep, mark: str = "dropped") -> list[Member]:
    ranked = sorted(pool, key=lambda die: -die.amount)
    first, stop = kept_ranks([keep], len(pool))
    for die in ranked[:first] + ranked[stop:]:
        die.mark(mark)
    return ranked[first:stop]


def _drop_by_value(pool: list[Member], stays: DropByValue) -> list[Member]:
    for die in pool:
        if not stays(die.amount):
            die.mark("dropped")
    return [die for die in pool if stays(die.amount)]


def _clamp(pool: Sequence[Member], clamp: Clamp) -> None:
    for die in pool:
        if clamp(die.amount) != die.amount:
            die.amount = clamp.limit
            die.mark(f"counts as {clamp.limit}")


def _total(node: Dice | Group, pool: Sequence[Member]) -> Amount:
    if not node.counting:
        return sum(die.amount for die in pool)
    scores = [node.counting(die.amount) for die in pool]
    for die, score in zip(pool, scores, strict=True):
        if score:
            die.mark("success" if score > 0 else "failure")
    return sum(scores)
