import re
from collections.abc import Callable
from typing import Any

from django.forms import ValidationError

from calculators.probability.fairness import Tally
from calculators.readers.tallies import Read, read_counts, read_rolls
from calculators.readers.text import Unreadable, pattern
from calculators.web.fields import Field, WholeNumber
from calculators.web.forms import SetupForm

from . import keys
from .results import Fairness

MOST_SIDES = 120
MOST_ROLLS = 1_000_000
DICE = {sides: f"d{sides}" for sides in (4, 6, 8, 10, 12, 20, 100)}
AS_A_DIE = pattern(r"^1? ?d ?(?=[0-9])")
KEY = re.compile(rf"rolls ([0-9]{{1,3}}|{keys.UNDO})")


class Sides(WholeNumber):
    def read(self, text: str) -> int:
        if text.lower() == "d%":
            return 100
        return super().read(AS_A_DIE.sub("", text))


class Numbers(Field):
    """Text that is read once the sides are known."""

    longest = 12_000

    def read(self, text: str) -> str:
        text = text.replace("\r\n", "\n")
        if len(text) > self.longest:
            raise ValidationError(
                f"{self.label} can be {self.longest:,} characters at most. "
                "For more rolls than that, give one count for each face."
            )
        return text


class FairForm(SetupForm[Fairness]):
    sides = Sides("Sides", 2, MOST_SIDES, 20)
    rolls = Numbers("Rolls", "", "Each face as it came up. A spreadsheet’s row or column will do.")
    counts = Numbers("Counts", "", "One for each face from 1 up, or lines such as “1: 12”.")

    dice = DICE

    def take_taps(self) -> None:
        """The keypad's are taken together, however many waited for a connection."""
        taps = self.data.getlist("tap")
        self.data.setlist("tap", [tap for tap in taps if not KEY.fullmatch(tap)])
        super().take_taps()
        if pressed := [key[1] for key in map(KEY.fullmatch, taps) if key]:
            self._press(pressed)

    def _press(self, pressed: list[str]) -> None:
        try:
            faces = keys.tapped(self._read("rolls", read_rolls).numbers, pressed)
        except ValidationError:
            self.data["rolls"] = keys.typed_on(self.data.get("rolls", ""), pressed)
            return
        # A reply never writes to the box that is being typed in.
        if len(faces) > keys.MOST_LISTED and "counts" not in self.edited:
            faces = self._count_the_older(faces)
        self.data["rolls"] = keys.written(faces)

    def _count_the_older(self, faces: list[int]) -> list[int]:
        """Gives those that stay in the list."""
        try:
            counts = self._read("counts", read_counts).numbers
        except ValidationError:
            return faces
        older, newer = faces[: -keys.STILL_LISTED], faces[-keys.STILL_LISTED :]
        if not all(1 <= face <= len(counts) for face in older):
            return faces
        self.data["counts"] = keys.written(keys.added(counts, older))
        return newer

    def _read(self, name: str, reader: Callable[[str, int], Read]) -> Read:
        sides, text = (self.fields[each].clean(self.data.get(each)) for each in ("sides", name))
        try:
            return reader(text, sides)
        except Unreadable as error:
            raise ValidationError(str(error)) from error

    def clean(self) -> dict[str, Any]:
        for name, reader in ("rolls", read_rolls), ("counts", read_counts):
            if self.has_error("sides") or self.has_error(name):
                continue
            try:
                self.cleaned_data[name] = self._read(name, reader)
            except ValidationError as error:
                self.add_error(name, error)
        return self.cleaned_data

    def compute(self) -> Fairness:
        rolls, counts = self.cleaned_data["rolls"], self.cleaned_data["counts"]
        tally = Tally(tuple(keys.added(counts.numbers, rolls.numbers)))
        if tally.rolls > MOST_ROLLS:
            raise ValidationError({"counts": f"A tally can have {MOST_ROLLS:,} rolls at most."})
        headings = [read.heading for read in (rolls, counts) if read.heading]
        return Fairness(tally, rolls.numbers, headings)

    @property
    def keypad(self) -> range:
        """It stays while the rolls or the counts are wrong."""
        self.is_valid()
        return range(1, self.cleaned_data.get("sides", 0) + 1)
