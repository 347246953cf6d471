from calculators.web.calculator import Calculator

from . import guide
from .forms import FairForm

calculator = Calculator("fair", FairForm, guide.figures, guide.PRESETS)
