from django.urls import path

from calculators.web.calculator import Calculator

from . import guide, manual
from .forms import AverageForm
from .presets import PRESETS
from .results import Odds

app_name = "average"
urlpatterns = Calculator("average", AverageForm, guide.figures, Odds.roll, PRESETS).urls()
urlpatterns.append(path("notation/", manual.page, name="notation"))
