from typing import Any

from calculators.probability.pig.rules import VARIANTS
from calculators.web.fields import Choice, WholeNumber
from calculators.web.forms import SetupForm

from .results import PigOdds

LARGEST_TARGET = 200


class PigForm(SetupForm[PigOdds]):
    turn = WholeNumber("Turn total", 0, 1000, 0)
    score = WholeNumber("Your score", 0, LARGEST_TARGET - 1, 0)
    opponent = WholeNumber("Their score", 0, LARGEST_TARGET - 1, 0)
    variant = Choice("Game", {key: variant.name for key, variant in VARIANTS.items()})
    target = WholeNumber("Play to", 2, LARGEST_TARGET, 100)
    hold = WholeNumber("You hold at", 1, LARGEST_TARGET, 20)
    opponent_hold = WholeNumber("They hold at", 1, LARGEST_TARGET, 20)
    pressure = Choice("Near the finish, you", {"steady": "Stay steady", "push": "Push for the win"})

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for name in ("score", "opponent"):
            if name in data and "target" in data and data[name] >= data["target"]:
                label = self.fields[name].label
                self.add_error(name, f"{label} must be under the target of {data['target']}, or the game is over.")
        return data

    def compute(self) -> PigOdds:
        return PigOdds(**{**self.cleaned_data, "variant": VARIANTS[self.cleaned_data["variant"]]})
