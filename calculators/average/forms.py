from calculators.probability import constant, die
from calculators.web import totals
from calculators.web.fields import Choice, Modifier, Target, WholeNumber
from calculators.web.forms import SetupForm

from .results import Odds, PlainDice


class AverageForm(SetupForm[Odds]):
    dice = WholeNumber("Dice", 1, 1000, 2)
    sides = WholeNumber("Sides", 2, 1000, 6)
    modifier = Modifier()
    target = Target()
    view = Choice("Show the chance of", totals.VIEWS)

    costly_field = "dice"

    def compute(self) -> Odds:
        data = self.cleaned_data
        plain = PlainDice(data["dice"], data["sides"], data["modifier"])
        odds = die(plain.sides).repeat(plain.dice) + constant(plain.modifier)
        totals.afford_listing(odds)
        return Odds(plain, odds, data["target"], data["view"])
