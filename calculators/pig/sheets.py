"""Two pages beside the calculator: the pocket card, and simple strategies against perfect play."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers
from django.views.decorators.http import require_safe

from calculators.probability.pig.strategy import Rule
from calculators.web import replies

from .forms import PigForm, TableForm
from .solver import BEST, Strategy

CARD_STEPS = 10
SIMPLE_STRATEGIES: dict[str, Strategy] = {
    **{f"Hold at {hold}": Rule("hold", hold) for hold in (15, 20, 25, 30)},
    "Hold at 20, push near the finish": Rule("push", 20),
    "Keep pace": Rule("pace"),
    "Perfect play": BEST,
}


@require_safe
def card(request: HttpRequest) -> HttpResponse:
    form = PigForm(request.GET)
    context: dict[str, object] = {"form": form, "result": (result := form.solve())}
    if result:
        target = result.solver.target
        context["scores"] = range(0, target, -(-target // CARD_STEPS))
        context["holds"] = result.solver.first_holds(result.theirs).tolist()
    return render(request, "pig/card.html", context)


@require_safe
def strategies(request: HttpRequest) -> HttpResponse:
    form, rows = TableForm(request.GET), {}
    if form.is_valid():
        solver = form.solver
        for name, strategy in SIMPLE_STRATEGIES.items():
            mine, theirs = solver.chances(strategy, BEST)[:, 0, 0]
            rows[name] = (float(mine), float(1 - theirs))
    template = "pig/strategy_table.html" if replies.is_live(request) else "pig/strategies.html"
    response = render(request, template, {"form": form, "rows": rows})
    patch_vary_headers(response, ["HX-Request"])
    return response
