import re
from typing import Any

from django import forms
from django.http import QueryDict

from calculators.probability import notation
from calculators.probability.notation import NotationError
from calculators.probability.notation.sweep import Slot, slots
from calculators.probability.ranges import RANGE, Range, range_of
from calculators.web import totals
from calculators.web.fields import Choice, Field, Modifier, Target, WholeNumber
from calculators.web.forms import Control, SetupForm
from calculators.web.notation import Expression, read_expression

from .results import Odds, PlainDice, RollOdds, match_ups
from .sweep import Sweep

MOST_ROLLS = 6
MOST_BANDS = 6
MOST_STEPS = 30
PLAIN_FIELDS = ("dice", "sides", "modifier")


class Rolls(Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[Expression]:
        typed = [roll.strip() for roll in value or () if roll.strip()]
        if len(typed) > MOST_ROLLS:
            raise forms.ValidationError(f"Compare {MOST_ROLLS} rolls at most, not {len(typed)}.")
        several = len(typed) > 1
        return [read_expression(roll, i, f"Roll {i + 1}: " if several else "") for i, roll in enumerate(typed)]


class Bands(Field):
    def read(self, text: str) -> list[Range]:
        parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
        if len(parts) > MOST_BANDS:
            raise forms.ValidationError(f"Give {MOST_BANDS} bands at most.")
        return [self._band(part) for part in parts]

    def _band(self, part: str) -> Range:
        # Games write "6-" for 6 or less.
        if not (match := RANGE.fullmatch(re.sub(r"(?<=[0-9])[-−–]$", " or less", part))):
            raise forms.ValidationError(f"“{part[:30]}” is not a band. Write: 6 or less, 7 to 9, 10 or more.")
        low, high = band = range_of(match)
        if low is not None and high is not None and low > high:
            raise forms.ValidationError(f"“{part}” runs backwards. Put the lower number first.")
        return band


class AverageForm(SetupForm[Odds]):
    dice = WholeNumber("Dice", 1, 1000, 2)
    sides = WholeNumber("Sides", 2, 1000, 6)
    modifier = Modifier()
    roll = Rolls("Or type any roll")
    target = Target()
    view = Choice("Show the chance of", totals.VIEWS)
    times = WholeNumber("Rolls at once", 1, 20, 1)
    bands = Bands("Outcome bands")
    sweep = WholeNumber("Vary the number at N", 1, 250)
    sweep_from = WholeNumber("From", 0, 1_000_000, 1)
    sweep_to = WholeNumber("To", 0, 1_000_000, 10)

    slots: list[Slot] = []  # the numbers that a sweep can vary, once the first roll has been read

    def __init__(self, data: QueryDict) -> None:
        boxes = data.getlist("roll")
        # With the page's first box empty and a later one filled, the plain fields are the first roll to compare.
        if len(boxes) == MOST_ROLLS and not boxes[0].strip() and "".join(boxes).strip() and "dice" in data:
            data = data.copy()
            data.setlist("roll", [_as_notation(data), *boxes[1:]])
        super().__init__(data)

    def clean(self) -> dict[str, Any]:
        self.costly_field = "roll" if self.uses("roll") else "dice"
        if self.uses("roll"):
            for name in PLAIN_FIELDS:
                self.errors.pop(name, None)
        return self.cleaned_data

    def compute(self) -> Odds:
        data = self.cleaned_data
        plain = None if data["roll"] else PlainDice(*(data[name] for name in PLAIN_FIELDS))
        expressions = [plain.expression()] if plain else data["roll"]
        self.slots = slots(expressions[0].parsed.tree)
        for expression in expressions:
            totals.afford_listing(expression.odds)
        rolls = [RollOdds(expression, data["target"]) for expression in expressions]
        bands = data["bands"] or []
        return Odds(rolls, match_ups(rolls), plain, data["target"], data["view"], data["times"], bands, self._sweep())

    def _sweep(self) -> Sweep | None:
        data = self.cleaned_data
        if data["sweep"] is None:
            return None
        if data["sweep"] > len(self.slots):
            raise forms.ValidationError({"sweep": "This roll has no such number. Choose another to vary."})
        numbers = range(data["sweep_from"], data["sweep_to"] + 1)
        if not 1 <= len(numbers) <= MOST_STEPS:
            raise forms.ValidationError({"sweep_to": f"A sweep goes upwards, by {MOST_STEPS} steps at most."})
        self.costly_field = "sweep_to"
        try:
            return Sweep.of(self.slots[data["sweep"] - 1], numbers, data["target"], data["bands"] or [])
        except NotationError as error:
            raise forms.ValidationError({"sweep_from": error.message}) from error

    def roll_boxes(self) -> tuple[Control, ...]:
        typed = [roll for roll in self.data.getlist("roll") if roll.strip()]
        wrong = {getattr(mistake, "index", 0) for mistake in self.mistakes("roll")}
        typed += [""] * (MOST_ROLLS - len(typed))
        errors = self.control("roll").errors
        return tuple(Control("roll", self.fields["roll"], roll, errors * (i in wrong)) for i, roll in enumerate(typed))

    def rewritten(self, index: int, roll: str) -> str:
        """The query string with one roll replaced."""
        rolls = self.typed("roll")
        return self.query(roll=[*rolls[:index], roll, *rolls[index + 1 :]])


def _as_notation(data: QueryDict) -> str:
    try:
        values = [AverageForm.base_fields[name].clean(data.get(name)) for name in PLAIN_FIELDS]
    except forms.ValidationError:
        return "{}d{}+{}".format(*(data.get(name, "") for name in PLAIN_FIELDS))  # the notation will say what is wrong
    return notation.text(PlainDice(*values).tree)
