"""Rolling a tree or a whole rule, with its names, loops and givens."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import NamedTuple

from .. import prices
from ..budget import TooCostly, spend
from .dependencies import made_only_per_total, statements_behind
from .dice_roller import Amount, DiceRoller, Face, Member, Rolled
from .terms import numbered_die
from .tree import (
    PASSES,
    Among,
    Ask,
    Chain,
    Definition,
    Dice,
    Given,
    Group,
    If,
    Logic,
    Loop,
    Name,
    Node,
    Not,
    Of,
    Only,
    Question,
    RolledSides,
    Rule,
    Statement,
    Within,
    Without,
)

MOST_DICE = 2500  # so that every die can be shown and logged
MOST_TRIES = 100_000  # at a roll that meets a rule's givens. A request's budget runs out sooner


def roll(node: Node, random: Random, most_dice: int = MOST_DICE) -> Rolled:
    """Roll a tree whose odds have been worked out, and which is thus known to be sound."""
    roller = _Roller(random, most_dice)
    return Rolled(roller.amount(node, exact=False), roller.faces)


class RolledName(NamedTuple):
    name: str
    rolled: Rolled
    in_pass: int = 0  # of a loop, from 1


class RolledRule(NamedTuple):
    steps: list[RolledName]
    outcome: int | None  # the index of the first that held
    value: int | None
    other_faces: list[Face]  # of dice that have no name

    @property
    def names(self) -> dict[str, Rolled]:
        return {step.name: step.rolled for step in self.steps}


class TooRare(TooCostly):
    """No roll that meets a rule's givens came up in the time that there was."""


def roll_rule(rule: Rule, random: Random, most_dice: int = MOST_DICE) -> RolledRule:
    roller = _Roller(random, most_dice)
    steps = roller.roll_statements(rule)
    holding = (
        index
        for index, (_, condition) in enumerate(rule.outcomes)
        if condition is None or roller.amount(condition, exact=False)
    )
    outcome = next(holding, None)
    value = roller.amount(rule.value, exact=False) if rule.value else None
    named = {id(face) for step in steps for face in step.rolled.faces}
    return RolledRule(
        steps, outcome, value, [each for each in roller.faces if id(each) not in named]
    )


class _Roller(DiceRoller):
    def __init__(self, random: Random, most_dice: int) -> None:
        super().__init__(random, most_dice)
        self.names: dict[str, list[Member]] = {}
        self.above: Sequence[Statement] = ()  # the statements before what is being rolled

    def roll_statements(self, rule: Rule) -> list[RolledName]:
        """All over again until every given holds, which leaves each such roll its true chance."""
        per_total = made_only_per_total(rule)
        places = [place for place in range(len(rule.statements)) if place not in per_total]
        for tries in range(MOST_TRIES):
            try:
                spend(prices.ROLLED_DIE * len(self.faces))
                self.faces = []
                if (steps := self.make(rule.statements, places)) is not None:
                    return steps
            except TooCostly:
                if not tries:
                    raise
                break
        raise TooRare

    def make(self, statements: Sequence[Statement], places: list[int]) -> list[RolledName] | None:
        """Those at these places. None if a given does not hold."""
        steps = []
        for place in places:
            self.above = statements[:place]
            match statements[place]:
                case Definition(name, node):
                    steps.append(self.assign(name, node))
                case Loop() as loop:
                    steps += self.repeat(loop)
                case Given(test) if not self.amount(test, exact=False):
                    return None
        self.above = statements
        return steps

    def assign(self, name: str, node: Node, in_pass: int = 0) -> RolledName:
        before = len(self.faces)
        self.names[name] = self.pool(node)
        total = self.amount(Name(name), exact=False)
        return RolledName(name, Rolled(total, self.faces[before:]), in_pass)

    def repeat(self, loop: Loop) -> list[RolledName]:
        steps, passes = [], 0
        while not passes or not self.amount(loop.test, exact=False):
            passes += 1
            if loop.counts_passes:
                self.names[PASSES] = [Member(passes, [])]
            for name, node in loop.assignments:
                steps.append(step := self.assign(name, node, passes))
                if name not in loop.pools:  # or a running total would grow by a member a pass
                    self.names[name] = [Member(*step.rolled)]
        return steps

    def of_rules(self, node: Node, exact: bool) -> Amount:
        match node:
            case Rule(value=value) if value:
                self.roll_statements(node)
                return self.amount(value, exact)
            case Ask(question, pool, number):
                faces = [member.amount for member in self.pool(pool)]
                return _answer(question, faces, self.amount(number, False) if number else 1)
            case Within(operand, among):
                return int(self.test(among)(self.amount(operand, False)))
            case Not(operand):
                return int(not self.amount(operand, False))
            case Logic(word, operands):
                joined = all if word == "and" else any
                return int(joined(self.amount(operand, False) for operand in operands))
            case If(condition, then, otherwise):
                return self.amount(then if self.amount(condition, False) else otherwise, False)
        return sum(member.amount for member in self.pool(node))

    def test(self, among: Among) -> Callable[[int], bool]:
        limits = [self.amount(limit, False) for limit in among.limits]
        return lambda number: among.holds(number, limits)

    def pool(self, node: Node) -> list[Member]:
        """Anything that is no pool is one member."""
        match node:
            case Name(name):
                spend(len(self.names[name]))
                return self.names[name]
            case Dice(counting=None) | Group(counting=None):
                return self.kept(node, exact=False)
            case Chain(first, steps) if all(step.operator == "+" for step in steps):
                parts = (first, *(step.operand for step in steps))
                return [member for part in parts for member in self.pool(part)]
            case Only(pool, among):
                members, passes = self.pool(pool), self.test(among)
                return [member for member in members if passes(member.amount)]
            case Without(pool, cancelling):
                return _uncancelled(self.pool(pool), self.pool(cancelling))
            case RolledSides(dice, sides):
                die = numbered_die(max(1, self.amount(sides, False)))  # 1 only if it goes unused
                return self.kept(replace(dice, die=die), exact=False)
            case Of(count):
                return [self.separate_total(node) for _ in range(self.amount(count, False))]
        return [self.member(node, exact=False)]

    def separate_total(self, node: Of) -> Member:
        before, names, above = len(self.faces), self.names, self.above
        if node.fresh:
            self.names = dict(names)
            self.make(above, statements_behind([node.operand], above))
        amount = self.amount(node.operand, exact=False)
        self.names, self.above = names, above
        return Member(amount, self.faces[before:])


def _uncancelled(pool: list[Member], cancelling: list[Member]) -> list[Member]:
    unspent, left = Counter(die.amount for die in cancelling), []
    for die in pool:
        if unspent[die.amount]:
            unspent[die.amount] -= 1
            die.mark("dropped")
        else:
            left.append(die)
    return left


def _answer(question: Question, faces: list[int], number: int) -> int:
    ranked, alike = sorted(faces, reverse=True), Counter(faces).values()
    match question:
        case Question.COUNT:
            return len(faces)
        case Question.HIGHEST:
            return sum(ranked[: max(0, number)])
        case Question.LOWEST:
            return sum(ranked[::-1][: max(0, number)])
        case Question.NTH:
            return ranked[number - 1] if 1 <= number <= len(ranked) else 0
        case Question.SET:
            return max(alike, default=0)
        case Question.SETS:
            return sum(count >= number for count in alike)
        case Question.RUN:
            runs = groupby(face - place for place, face in enumerate(sorted(set(faces))))
            return max((len(list(run)) for _, run in runs), default=0)
