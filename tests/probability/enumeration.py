"""Brute force: run the roller down every branch that its dice can take."""

from collections import defaultdict
from fractions import Fraction

from calculators.probability.notation import roll
from calculators.probability.notation.rolling import TooRare

DEEP = object()


class TooDeep(Exception):
    pass


class Script:
    """Stands in for Random: replays some choices, then takes the first face of every later die."""

    def __init__(self, choices, most_throws):
        self.choices, self.sizes, self.most_throws = choices, [], most_throws

    def choice(self, faces):
        if len(self.sizes) == self.most_throws:
            raise TooDeep
        if len(self.sizes) == len(self.choices):
            self.choices.append(0)
        self.sizes.append(len(faces))
        return faces[self.choices[len(self.sizes) - 1]]


def enumerated(tree, most_throws=12, most_branches=float("inf")):
    """The chance of each total, and the chance of the branches that were not followed to their
    end. A roll that gives up on its givens has the total None.
    """
    chances, choices, branches = defaultdict(Fraction), [], 0
    while branches < most_branches:
        branches += 1
        script = Script(choices, most_throws)
        try:
            total = roll(tree, script).total
        except TooDeep:
            total = DEEP
        except TooRare:
            total = None
        if total is not DEEP:
            ways = 1
            for size in script.sizes:
                ways *= size
            chances[total] += Fraction(1, ways)
        while choices and choices[-1] == script.sizes[len(choices) - 1] - 1:
            choices.pop()
        if not choices:
            break
        choices[-1] += 1
    return chances, 1 - sum(chances.values())
