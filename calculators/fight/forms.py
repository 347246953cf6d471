from contextlib import suppress
from typing import Any

from django.forms import ValidationError
from django.http import QueryDict

from calculators.probability.fight import Endless, First
from calculators.readers import bestiary, sides
from calculators.readers.creatures import Creature
from calculators.readers.sides import Side
from calculators.readers.text import Unreadable
from calculators.web.fields import Choice, Paragraphs, Text, WholeNumber
from calculators.web.forms import STEPS, SetupForm

from .results import Encounter

USUAL_FOES = "3 wolves and an ogre"
USUAL_LEVEL = 3
LONGEST_SIDE = sides.LONGEST
NO_FOES = "Name a monster, such as “2 wolves”, or find one below."
ENDLESS = "This fight might never end: it can come to two creatures that cannot hurt each other."


class Level(WholeNumber):
    """Stock characters have the usual one unless it is given. Typed ones have none."""

    def stepped(self, typed: str, sign: int) -> str:
        return super().stepped(typed.strip() or str(USUAL_LEVEL), sign)


class FightForm(SetupForm[Encounter]):
    level = Level("Level", 1, 20)
    characters = WholeNumber("Characters", 1, 10, 4)
    foes = Paragraphs("Monsters", LONGEST_SIDE, USUAL_FOES)
    party = Paragraphs(
        "Your own party", LONGEST_SIDE, hint="One a line, in the order that they are attacked."
    )
    first = Choice(
        "Who goes first",
        {First.EITHER: "Either first", First.PARTY: "Party first", First.FOES: "Monsters first"},
    )
    find = Text("Add a monster", 60)
    # The page's form sends blank=ask, which tells an emptied box from ?foes= in an address.
    blank = Text("Without monsters", 10)

    costly_field = "foes"
    too_costly = "That fight is too large to work out exactly. Try fewer creatures or hit points."

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.sides: dict[str, Side] = {}
        if self.data.get("blank") != "ask" and not self._text("foes"):
            self.data["foes"] = USUAL_FOES

    def _text(self, name: str) -> str:
        return self.data.get(name, "").replace("\r\n", "\n").strip()

    def tap(self, name: str, change: str) -> None:
        """Also "find Giant_Rat", which adds one, "foes 0/up/Wolf", and "party stock"."""
        with suppress(Unreadable, ValidationError):  # the field is marked as it is cleaned
            if name == "find":
                self._add_a_foe(change.replace("_", " "))
            elif name == "foes":
                self._step_a_foe(change)
            elif name == "party":
                self.data["party"] = self._text("party") or self._stock_party()
            else:
                super().tap(name, change)

    def _foes(self) -> Side:
        self.fields["foes"].clean(self._text("foes"))
        return sides.read_side(self._text("foes"))

    def _add_a_foe(self, name: str) -> None:
        try:
            self.data["foes"] = self._foes().with_one_more(name)
        except Unreadable:  # another line is wrong, and stays marked
            self.data["foes"] = f"{self._text('foes')}\n{name}"
        self.data["find"] = ""

    def _step_a_foe(self, change: str) -> None:
        """Its name goes with its place, since an earlier tap may have removed it."""
        foes = self._foes()
        for index, member in enumerate(foes.members):
            for way, step in STEPS.items():
                if change == self.step_for(index, way, member.name):
                    self.data["foes"] = foes.with_count(index, member.count + step)
                    self.data["blank"] = "ask"

    @staticmethod
    def step_for(index: int, way: str, name: str) -> str:
        return f"{index}/{way}/{'_'.join(name.split())}"

    def _stock_party(self) -> str:
        level, characters = (
            self.fields[name].clean(self.data.get(name)) for name in ("level", "characters")
        )
        return sides.stock_party(level or USUAL_LEVEL, characters)

    def in_address(self, name: str) -> list[str]:
        if name == "blank" and self._text("foes"):
            return []
        return super().in_address(name)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self._text("foes"):
            self.add_error("foes", NO_FOES)
        if not self._text("party") and {"level", "characters"} <= data.keys():
            data["level"] = data["level"] or USUAL_LEVEL
            data["party"] = self._stock_party()
        for name in "party", "foes":
            if data.get(name):
                self._read(name)
        return data

    def _read(self, name: str) -> None:
        try:
            side = sides.read_side(self.cleaned_data[name])
        except Unreadable as error:
            self.add_error(name, str(error))
            return
        self.sides[name] = side
        if not side.members:
            self.add_error(name, "There is no creature in that.")

    @property
    def matches(self) -> list[Creature]:
        """For the search box."""
        typed = self.cleaned_data.get("find")
        return bestiary.search(typed) if typed else []

    def compute(self) -> Encounter:
        data = self.cleaned_data
        try:
            return Encounter.of(
                self.sides["party"], self.sides["foes"], data["first"], data["level"]
            )
        except Endless as error:
            raise ValidationError({"foes": ENDLESS}) from error
