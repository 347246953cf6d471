from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_safe

from calculators.storage import roll_log
from calculators.storage.address import Address
from calculators.web import replies
from calculators.web.buttons import Button, Edge, give_buttons
from calculators.web.calculator import RollingCalculator

from . import guide
from .forms import CardForm, CheckForm, D100Form

roller = RollingCalculator("d100", D100Form, guide.roller, guide.ROLLER)
check = RollingCalculator("d100/check", CheckForm, guide.check, guide.CHECK)


@require_safe
def card(request: HttpRequest) -> HttpResponse:
    form = CardForm(request.GET)
    solved = form.solve()
    context = {
        "card": solved,
        "form": form,
        "tray": roll_log.tray(request, Address(request.path, form.query())),
    }
    return replies.own_page(request, "d100/card.html", context)


@require_safe
def card_json(request: HttpRequest) -> HttpResponse:
    form = CardForm(request.GET)
    solved = form.solve()
    return JsonResponse(solved.as_json()) if solved else replies.errors(form.messages)


def card_buttons(path: str, setup: QueryDict, edge: Edge) -> list[Button]:
    """The skill that was picked, or else all of them."""
    form = CardForm(setup)
    card = form.insist()
    buttons = []
    for skill in [card.skills[card.pick - 1]] if card.pick else card.skills:
        one = {"system": form.cleaned_data["system"], "skill": skill.check.base}
        query = QueryDict(urlencode({**one, "label": skill.label}))
        buttons += check.buttons(reverse("d100:check"), query, edge)
    return buttons


give_buttons(card, card_buttons)
