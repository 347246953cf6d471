from django.urls import path
from django.views.decorators.http import require_POST

from calculators.web.calculator import Calculator, roll_dice

from . import card, guide, presets
from .check_form import CheckForm
from .check_results import CheckOdds
from .forms import D100Form
from .push import push
from .results import D100Odds

app_name = "d100"
urlpatterns = [
    *Calculator("d100", D100Form, guide.roller, D100Odds.roll, presets.ROLLER).urls(),
    *Calculator("d100/check", CheckForm, guide.check, CheckOdds.roll, presets.CHECK).urls("check/", "check"),
    path("check/push/", push, {"form": CheckForm}),
    path("card/", card.page, name="card"),
    path("card/roll/", require_POST(roll_dice), {"setup": card.CardForm, "roll": card.Card.roll}),
    path("card/push/", push, {"form": card.CardForm}),
]
