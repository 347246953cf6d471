from calculators.web.calculator import Calculator

from . import guide
from .forms import AttackForm, SaveForm

app_name = "attack"
urlpatterns = [
    *Calculator("attack", AttackForm, guide.attack, presets=guide.ATTACKS).urls(),
    *Calculator("attack/save", SaveForm, guide.save, presets=guide.SAVES).urls("save/", "save"),
]
