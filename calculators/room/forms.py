"""What a room's buttons post. Any mistake is refused with its first message."""

from typing import Any

from django.forms import ValidationError
from django.http import QueryDict

from calculators.probability.turn import OnSave
from calculators.readers.sides import LONGEST, MOST_AC, MOST_HP
from calculators.readers.text import ABILITIES, Unreadable
from calculators.web.buttons import Edge
from calculators.web.fields import Choice, Paragraphs, Text, Tick, WholeNumber
from calculators.web.forms import Form
from calculators.web.notation import Expression, Notation

from .keeping import LARGEST_INITIATIVE
from .models import LONGEST_NAME, printable

LARGEST_ID = 2**31 - 1


class Name(Text):
    def __init__(self, label: str, default: str = "", longest: int = LONGEST_NAME) -> None:
        super().__init__(label, longest, default)

    def read(self, text: str) -> str:
        return super().read(printable(text)) or self.initial


class Id(WholeNumber):
    def __init__(self, label: str) -> None:
        super().__init__(label, 0, LARGEST_ID)


class Damage(Notation):
    may_be_none = True

    def read(self, typed: str) -> Expression:
        roll = super().read(typed)
        if roll.times > 1 or roll.is_a_rule or roll.success is not None:
            raise ValidationError(f"{self.label} is one roll, such as 8d6 fire.")
        return roll


class RoomForm(Form):
    needs: dict[str, str] = {}  # the fields that cannot be empty, with what to say if one is

    def clean(self) -> dict[str, Any]:
        for name, message in self.needs.items():
            if name not in self.errors and self.cleaned_data[name] in (None, ""):
                self.add_error(name, message)
        return self.cleaned_data


def ids_in(data: QueryDict, name: str) -> set[int]:
    try:
        return {Id("A creature").read(each) for each in data.getlist(name)}
    except ValidationError as error:
        raise Unreadable(error.messages[0]) from error


def edge_in(data: QueryDict) -> Edge:
    edge = Edge.NONE
    for each in Edge:
        if each in data.getlist("edge"):
            edge += each
    return edge


def is_ticked(data: QueryDict, name: str, otherwise: bool = False) -> bool:
    """Whatever is not a plain no counts, since a secret roll must never be opened by a slip."""
    typed = data.get(name, "").strip().lower()
    return typed not in Tick.NO if typed else otherwise


class NewForm(RoomForm):
    name = Name("The room’s name", "Our game")
    who = Name("Your name", "DM")


class JoinForm(RoomForm):
    who = Name("Your name")
    needs = {"who": "Type your name first."}


class NewsForm(RoomForm):
    after = Id("The last change seen")


class AddForm(RoomForm):
    foes = Paragraphs("Monsters", LONGEST)
    party = Paragraphs("Players with no phone", LONGEST)


class HurtForm(RoomForm):
    by = WholeNumber("The amount", -MOST_HP, MOST_HP)
    kind = Choice("The kind", {"damage": "Damage", "heal": "Heal", "temporary": "Temp"})
    needs = {"by": "Type an amount first."}


class ConditionForm(RoomForm):
    condition = Name("Condition", longest=20)
    rounds = WholeNumber("Rounds", 1, 100)
    lift = Name("The condition to end", longest=20)


class FiguresForm(RoomForm):
    name = Name("Name")
    initiative = WholeNumber("Initiative", -LARGEST_INITIATIVE, LARGEST_INITIATIVE)
    ac = WholeNumber("AC", 0, MOST_AC)
    hp = WholeNumber("Full HP", 1, MOST_HP)


class CharacterForm(RoomForm):
    ac = WholeNumber("AC", 0, MOST_AC)
    hp = WholeNumber("Hit points", 1, MOST_HP)
    bonus = WholeNumber("Initiative bonus", -20, 30, 0)
    attack = Text("Your usual attack", 200)
    needs = {"ac": "Type your AC.", "hp": "Type your hit points."}


class MoveForm(RoomForm):
    move = Id("The button")
    target = Id("The target")
    save = Choice("The save", {"": "", **{name.lower(): name for name in ABILITIES}})


class EffectForm(RoomForm):
    label = Name("Name")
    damage = Damage("Damage")
    dc = WholeNumber("DC", 0, 100)
    ability = Choice("Save", {name.lower(): name for name in ("Dex", *ABILITIES)})
    on_save = Choice("On a save", {OnSave.HALF: "Half", OnSave.NONE: "None"})
    needs = {"dc": "Type the save’s DC."}


class TrayForm(RoomForm):
    pick = Id("The button")
    die = Text("The die", 10)
