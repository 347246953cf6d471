"""AnyDice's language the slow way: a walk over the tree that lists every ordered roll.

It shares only the parser with the real interpreter. It remembers nothing and has no shortcuts.
"""

import math
import operator
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from calculators.probability.anydice import tree
from calculators.probability.anydice.parser import parse

LARGEST = 10**75
COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Mistake(Exception):
    pass


class TooSlow(Exception):
    pass


@dataclass
class Pool:
    die: dict[int, Fraction]
    count: int = 1


EMPTY = Pool({}, 0)


def checked(number):
    if abs(number) >= LARGEST:
        raise Mistake
    return number


def die(chances):
    """From pairs of a face and a weight."""
    weights = Counter()
    for face, weight in chances:
        weights[checked(face)] += weight
    if not weights:
        return EMPTY
    whole = sum(weights.values())
    return Pool({face: Fraction(weights[face], whole) for face in sorted(weights)})


def as_dice(value):
    """What `d` makes of its right side."""
    if isinstance(value, Pool):
        return value
    if isinstance(value, tuple):
        return die((face, 1) for face in value)
    if abs(value) > 100:
        raise TooSlow
    return die((face, 1) for face in range(1, value + 1) or range(value, 0) or [0])


def summed(value):
    return sum(value) if isinstance(value, tuple) else value


def number(value):
    if isinstance(value, Pool):
        raise Mistake
    return summed(value)


def negated(pool):
    if pool is EMPTY:
        return EMPTY
    return Pool({-face: chance for face, chance in pool.die.items()}, pool.count)


def power(base, exponent):
    if base == 0 and exponent < 0:
        return -(2**63)
    if abs(exponent) > 1000:
        raise TooSlow
    return int(Fraction(base) ** exponent)


ON_NUMBERS = COMPARISONS | {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda top, bottom: int(Fraction(top, bottom)) if bottom else 0,
    "^": power,
    "&": lambda left, right: bool(left and right),
    "|": lambda left, right: bool(left or right),
}


def pick(positions, numbers):
    return sum(numbers[each - 1] for each in positions if 1 <= each <= len(numbers))


def highest(count, *rolls):
    return sum(sorted(sum(rolls, ()), reverse=True)[: max(count, 0)])


def lowest(count, *rolls):
    return sum(sorted(sum(rolls, ()))[: max(count, 0)])


class Plain:
    def __init__(self, most_steps):
        self.steps_left = most_steps
        self.variables, self.outputs = {}, []
        self.depth, self.was_cut_off = 0, False
        self.settings = {
            "position order": "highest first",
            "explode depth": 2,
            "maximum function depth": 10,
        }
        built_in = {
            "absolute ?": ("n", abs),
            "? contains ?": ("sn", lambda roll, wanted: int(wanted in roll)),
            "count ? in ?": ("ss", lambda wanted, roll: sum(map(roll.count, wanted))),
            "explode ?": ("d", self.explode),
            "highest ? of ?": ("nd", lambda n, pool: self.each_roll(pool, highest, n)),
            "lowest ? of ?": ("nd", lambda n, pool: self.each_roll(pool, lowest, n)),
            "middle ? of ?": ("nd", self.middle),
            "highest of ? and ?": ("nn", max),
            "lowest of ? and ?": ("nn", min),
            "highest ? of ? and ?": ("nss", highest),
            "highest ? of ? and ? and ?": ("nsss", highest),
            "lowest ? of ? and ?": ("nss", lowest),
            "lowest ? of ? and ? and ?": ("nsss", lowest),
            "maximum of ?": ("d", lambda pool: max(self.totals(pool), default=0)),
            "reverse ?": ("s", lambda numbers: numbers[::-1]),
            "sort ?": ("s", self.in_order),
        }
        self.functions = {tuple(words.split()): each for words, each in built_in.items()}

    def step(self, steps=1):
        self.steps_left -= steps
        if self.steps_left < 0:
            raise TooSlow

    @property
    def is_highest_first(self):
        return self.settings["position order"] == "highest first"

    # Dice

    def in_order(self, numbers):
        return tuple(sorted(numbers, reverse=self.is_highest_first))

    def rolls(self, pool):
        """Each sorted roll with its chance, in the order that AnyDice hands them to a function."""
        if pool is EMPTY:
            return []
        self.step(pool.count)
        self.step(pool.count * len(pool.die) ** pool.count)
        chances = Counter()
        for roll in product(pool.die, repeat=pool.count):
            chances[self.in_order(roll)] += math.prod(pool.die[face] for face in roll)
        return sorted(chances.items(), reverse=self.is_highest_first and pool.count > 1)

    def each_roll(self, pool, score, *first):
        return die((score(*first, roll), chance) for roll, chance in self.rolls(pool))

    def totals(self, value):
        return self.each_roll(value, sum).die if isinstance(value, Pool) else {summed(value): 1}

    def blend(self, results):
        """Empty dice drop out, and the rest are rescaled."""
        return die(
            (total, share * chance)
            for result, share in results
            for total, chance in self.totals(result).items()
        )

    def pool(self, count, dice):
        if count < 0:
            return self.pool(-count, negated(dice))
        if dice is EMPTY or count == 1:
            return dice
        if count == 0:
            return die([(0, 1)])
        totals = self.totals(dice)
        checked(count * max(map(abs, totals)))
        return Pool(totals, count)

    def explode(self, pool):
        chances = self.totals(pool)
        top, exploded = max(chances, default=0), pool
        for _ in range(self.settings["explode depth"]):
            exploded = self.blend(
                (self.binary("+", face, exploded) if face == top else face, chance)
                for face, chance in chances.items()
            )
        return exploded

    def middle(self, count, pool):
        self.step(abs(count))
        first = 1 + int(Fraction(pool.count - count, 2))
        return self.each_roll(pool, pick, range(first, first + count))

    # Values

    def unary(self, sign, value):
        if sign == "+":
            return value
        if sign == "d":
            return as_dice(value)
        if sign == "!":
            return self.binary("=", summed(value), 0)
        if sign == "-":
            return negated(value) if isinstance(value, Pool) else -summed(value)
        if isinstance(value, Pool):
            return value.count
        return len(value if isinstance(value, tuple) else str(abs(value)))

    def binary(self, sign, left, right):
        if sign == "@":
            return self.at(left, right)
        if sign == "d":
            dice = as_dice(right)
            if not isinstance(left, Pool):
                return self.pool(summed(left), dice)
            return self.blend((self.pool(n, dice), share) for n, share in self.totals(left).items())
        if left is EMPTY and sign in "+|":
            return right
        if right is EMPTY and sign in "+-|":
            return summed(left)
        if left is EMPTY and sign == "-":
            left = die([(0, 1)])
        work = ON_NUMBERS[sign]
        if isinstance(left, Pool) or isinstance(right, Pool):
            pairs = list(product(self.totals(left).items(), self.totals(right).items()))
            self.step(len(pairs))
            return die((int(work(a, b)), p * q) for (a, p), (b, q) in pairs)
        if sign not in COMPARISONS:
            return checked(int(work(summed(left), summed(right))))
        if type(left) is type(right):
            return int(work(left, right))
        if isinstance(left, tuple):
            return sum(work(each, right) for each in left)
        return sum(work(left, each) for each in right)

    def at(self, where, value):
        if isinstance(where, Pool):
            raise Mistake
        positions = where if isinstance(where, tuple) else (where,)
        if isinstance(value, Pool):
            return self.each_roll(value, pick, positions)
        if isinstance(value, tuple):
            return pick(positions, value)
        digits = [int(digit) for digit in str(abs(value))]
        total = pick(positions, digits if self.is_highest_first else digits[::-1])
        return -total if value < 0 else total

    def item(self, item):
        first = self.value(item.first)
        if item.last:
            low, high = number(first), number(self.value(item.last))
            self.step(max(0, high - low))
            numbers = tuple(range(low, high + 1))
        else:
            numbers = first if isinstance(first, tuple) else tuple(self.totals(first))
        times = max(0, number(self.value(item.times))) if item.times else 1
        self.step(times * (len(numbers) or 1))
        return numbers * times

    def value(self, node):
        self.step()
        match node:
            case tree.Number():
                return node.value
            case tree.Variable():
                if node.name not in self.variables:
                    raise Mistake
                return self.variables[node.name]
            case tree.Unary():
                return self.unary(node.sign, self.value(node.operand))
            case tree.Chain():
                value = self.value(node.first)
                for link in node.links:
                    value = self.binary(link.sign, value, self.value(link.operand))
                return value
            case tree.Braces():
                return sum(map(self.item, node.items), ())
            case tree.Call():
                return self.call(node.signature, [self.value(each) for each in node.arguments])

    # Functions

    def falls(self, kind, value):
        """What a parameter is given, with the chance of each."""
        if kind == "?" or (kind == "d" and isinstance(value, Pool)):
            return [(value, 1)]
        if kind == "d":
            return [(die([(summed(value), 1)]), 1)]
        if kind == "n":
            return self.totals(value).items()
        if isinstance(value, Pool):
            return self.rolls(value)
        return [(value if isinstance(value, tuple) else (value,), 1)]

    def call(self, signature, arguments):
        if signature not in self.functions:
            raise Mistake
        if self.depth >= self.settings["maximum function depth"]:
            self.was_cut_off = True
            return EMPTY
        kinds, function = self.functions[signature]
        given = list(zip(kinds, arguments, strict=True))
        callers = self.variables
        self.variables = callers.copy()  # one copy for all the falls, so that locals last
        self.depth += 1
        results = []
        for fall in product(*(self.falls(*each) for each in reversed(given))):
            self.step()
            values = [value for value, _ in reversed(fall)]
            results.append((function(*values), math.prod(chance for _, chance in fall)))
        self.depth -= 1
        self.variables = callers
        if any(kind in "ns" and isinstance(value, Pool) for kind, value in given):
            return self.blend(results)
        return results[0][0]

    def define(self, definition):
        def function(*values):
            names = [each.name for each in definition.parameters]
            self.variables.update(reversed(list(zip(names, values, strict=True))))
            result = self.block(definition.block)
            return EMPTY if result is None else result

        kinds = [each.kind for each in definition.parameters]
        self.functions[definition.signature] = kinds, function

    # Statements

    def block(self, statements):
        for statement in statements:
            result = self.statement(statement)
            if result is not None:
                return result
        return None

    def statement(self, node):
        match node:
            case tree.Return():
                return self.value(node.value)
            case tree.If():
                return self.choose(node)
            case tree.Loop():
                return self.loop(node)
            case tree.Assignment():
                value = self.value(node.value)
                self.variables[node.name] = value
            case tree.Show():
                value = self.value(node.value)
                shown = as_dice(value) if isinstance(value, tuple) else value
                self.outputs.append(self.totals(shown))
            case tree.Setting():
                is_text = isinstance(node.value, str)
                self.settings[node.name] = node.value if is_text else self.value(node.value)
            case tree.Definition():
                self.define(node)
        return None

    def choose(self, node):
        for branch in node.branches:
            test = self.value(branch.test)
            if not isinstance(test, int):
                raise Mistake
            if test:
                return self.block(branch.block)
        return self.block(node.otherwise)

    def loop(self, node):
        numbers = self.value(node.over)
        if not isinstance(numbers, tuple):
            raise Mistake
        for each in numbers:
            self.step()
            self.variables[node.name] = each
            result = self.block(node.block)
            if result is not None:
                return result
        return None


def plain_run(program, most_steps=4000):
    """Each output's chances, and whether a call passed the depth limit."""
    plain = Plain(most_steps)
    plain.block(parse(program))
    return plain.outputs, plain.was_cut_off
