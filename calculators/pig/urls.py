from calculators.web.calculator import Calculator

from . import guide
from .forms import PigForm

app_name = "pig"
urlpatterns = Calculator("pig", PigForm, guide.figures).urls()
