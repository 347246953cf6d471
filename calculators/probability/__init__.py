"""Exact dice maths, free of Django and matplotlib.

>>> greatsword = die(6).repeat(2) + constant(3)
>>> greatsword.mean
Fraction(10, 1)
>>> greatsword.at_least(10).fraction
Fraction(7, 12)
"""

from .budget import TooCostly, work_budget
from .chance import Chance
from .distribution import Distribution, constant, die, mixture

__all__ = ["Chance", "Distribution", "TooCostly", "constant", "die", "mixture", "work_budget"]
