from calculators.web.calculator import Calculator

from . import guide
from .forms import AverageForm

app_name = "average"
urlpatterns = Calculator("average", AverageForm, guide.figures).urls()
