"""The figures in the explanations below the d100 pages."""

from fractions import Fraction
from typing import Any

from calculators.probability import die

from .results import D100Odds


def roller() -> dict[str, Any]:
    return {
        "d100": die(100),
        "two_d10": die(10).repeat(2),
        "over": D100Odds(target=25),
        "boosted": D100Odds(target=25, modifier=10),
        "wanted": D100Odds(wanted=Fraction(2, 5)),
    }
