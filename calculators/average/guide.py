"""The figures in the explanation below the calculator."""

from typing import Any

from calculators.probability import constant, die

COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)


def figures() -> dict[str, Any]:
    return {
        "dice": {sides: die(sides) for sides in COMMON_SIDES},
        "two_d6": die(6).repeat(2),
        "greatsword": die(6).repeat(2) + constant(3),
        "fireball": die(6).repeat(8),
    }
