"""The one-tap examples, and the figures in the explanations below the d100 pages."""

from fractions import Fraction
from typing import Any

from calculators.probability import die
from calculators.probability.percentile.games import GAMES

from .forms import CheckForm
from .results import D100Odds


def roller() -> dict[str, Any]:
    return {
        "d100": die(100),
        "two_d10": die(10).repeat(2),
        "over": D100Odds(target=25),
        "boosted": D100Odds(target=25, modifier=10),
        "wanted": D100Odds(wanted=Fraction(2, 5)),
    }


def check() -> dict[str, Any]:
    return {
        "hard": CheckForm.example("skill=45&difficulty=hard").check,
        "bonus": [CheckForm.example(f"bonus={bonus}").check for bonus in (0, 1, -1)],
        "games": {key: CheckForm.example(f"system={key}&skill=60").check for key in GAMES},
        "d100": die(100),
        "d20": die(20),
    }


ROLLER: dict[str, dict[str, object]] = {
    "A 30% chance": {"target": 30, "direction": "under", "mode": "sum", "label": "Does it happen?"},
    "Divine Intervention (2014)": {
        "target": 10,
        "direction": "under",
        "mode": "sum",
        "tries": 7,
        "label": "Divine Intervention at level 10",
    },
    "Wild Magic: which effect": {"mode": "sum", "label": "Wild Magic effect"},
}

CHECK: dict[str, dict[str, object]] = {
    "Hard, skill 45": {"skill": 45, "difficulty": "hard"},
    "With a bonus die": {"bonus": 1},
    "Opposed, 60 against 45": {"skill": 60, "opposed": 45},
    "Warhammer, Average": {"system": "wfrp4", "skill": 35, "difficulty": "average"},
    "Mothership with advantage": {"system": "mothership", "skill": 35, "bonus": 1},
}
