import re
from functools import cache
from typing import Any

from django.forms import ValidationError
from django.http import QueryDict

from calculators.probability import sheet_prices
from calculators.probability.budget import spend
from calculators.probability.checks import GAMES, Control, Kind, WrongFaces
from calculators.probability.checks.game import MOST_DICE
from calculators.probability.checks.real_dice import with_lost_pluses
from calculators.probability.notation import NotationError
from calculators.probability.notation.tree import dice_in
from calculators.readers.text import AS_ASCII
from calculators.storage.entries import Run
from calculators.web.buttons import Edge
from calculators.web.fields import Choice, Field, Label, Text, Tick, WholeNumber
from calculators.web.forms import SetupForm
from calculators.web.notation import Notation

from .results import CheckOdds

LEADING_NUMBER = re.compile(r" *([-+]?[0-9]{1,6})(?= *(?:[-+]|$))")


class Stepped(WholeNumber):
    def __init__(self, control: Control) -> None:
        super().__init__(control.label, control.values[0], control.values[-1], control.default)
        self.values = control.values

    def read(self, text: str) -> int:
        number = super().read(text.removeprefix("d") if self.values.step > 1 else text)
        if number not in self.values:
            raise ValidationError(f"{self.label} must be even, {self.limits}.")
        return number

    def stepped(self, typed: str, sign: int) -> str:
        number = self.clean(typed) + sign * self.values.step
        return str(number) if number in self.values else typed


class Bonus(Notation):
    def stepped(self, typed: str, sign: int) -> str:
        """Dice in it, such as Guidance's, stay."""
        typed = typed.strip().translate(AS_ASCII) or "0"
        if number := LEADING_NUMBER.match(typed):
            return f"{int(number[1]) + sign}{typed[number.end() :]}"
        return f"{sign}{'' if typed[0] in '+-' else '+'}{typed}"


class RealDice(Text):
    is_real_dice = True


def _field(control: Control) -> Field:
    match control.kind:
        case Kind.BONUS:
            return Bonus(control.label, "0")
        case Kind.ADVANTAGE:
            better, worse = control.words
            return Choice(
                control.label, {"none": "Normal", "advantage": better, "disadvantage": worse}
            )
        case Kind.TICK:
            return Tick(control.label, hint=control.words[0])
    return Stepped(control)


@cache
def game_fields(key: str) -> dict[str, Field]:
    game = GAMES[key]
    faces = RealDice("I rolled", 400, hint=f"Your own dice: {game.order}.")
    return {**{control.key: _field(control) for control in game.controls}, "faces": faces}


class CheckForm(SetupForm[CheckOdds]):
    game = Choice("Game", {key: game.name for key, game in GAMES.items()})
    label = Label()

    real_dice = "faces"

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        typed = data.get("game", "").strip().lower()
        self.key = typed if typed in GAMES else next(iter(GAMES))
        self.chosen = GAMES[self.key]
        self.fields.update(game_fields(self.key))
        self.costly_field = "bonus" if "bonus" in self.fields else None
        is_being_typed = "faces" in self.edited  # when a space is only a space
        if self.chosen.has_fate_dice and "faces" in data and not is_being_typed:
            self.data["faces"] = with_lost_pluses(data.get("faces", ""))

    def keys_of(self, *kinds: str) -> list[str]:
        return [control.key for control in self.chosen.controls if control.kind.name in kinds]

    def compute(self) -> CheckOdds:
        spend(sheet_prices.GAME_CHECK)
        if self.cleaned_data["faces"]:
            spend(sheet_prices.JUDGING)
        data = self.cleaned_data
        setup: dict[str, Any] = {control.key: data[control.key] for control in self.chosen.controls}
        if "bonus" in setup:
            setup["bonus"] = setup["bonus"].text
        pool = self.keys_of("DICE")
        if (dice := sum(setup[key] for key in pool)) > MOST_DICE:
            message = f"A pool can have {MOST_DICE} dice at most, not {dice}."
            raise ValidationError({max(pool, key=setup.__getitem__): message})
        faces = data["faces"].translate(AS_ASCII)
        try:
            odds = self.chosen.odds(setup)
            judged = self.chosen.judge(setup, faces) if faces else None
        except WrongFaces as error:
            raise ValidationError({"faces": str(error)}) from error
        except NotationError as error:
            raise ValidationError({"bonus": error.message}) from error
        return CheckOdds(self.chosen, setup, odds, judged, data["label"], faces, self.notices)

    @property
    def notices(self) -> list[str]:
        bonus = self.cleaned_data.get("bonus")
        if bonus and any(dice.is_d20 for dice in dice_in(bonus.parsed.tree)):
            return ["This adds a d20. Give only the bonus."]
        return []

    @property
    def run(self) -> Run | None:
        self.is_valid()
        label = self.cleaned_data.get("label", "")
        return Run(self.chosen.run, label) if self.chosen.run else None

    def with_edge(self, edge: Edge) -> dict[str, object]:
        if "advantage" not in self.fields:
            return {}
        had = self.cleaned_data["advantage"]
        return {"advantage": edge + Edge("" if had == "none" else had), "faces": ""}
