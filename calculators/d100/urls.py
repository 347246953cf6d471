from calculators.web.calculator import Calculator

from . import guide
from .forms import D100Form
from .results import D100Odds

app_name = "d100"
urlpatterns = Calculator("d100", D100Form, guide.roller, D100Odds.roll).urls()
