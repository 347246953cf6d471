from contextlib import suppress
from dataclasses import astuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from calculators.charts import Line, Lines
from calculators.storage import sessions
from calculators.storage.outages import database
from calculators.storage.roll_log import fair_dice
from calculators.storage.stored import UnreadableData
from calculators.web import replies
from calculators.web.calculator import Calculator
from calculators.web.pages import Resume, resumes

from . import guide
from .coach import Coach
from .forms import GameForm, NewGameForm, PigForm, ReviewForm
from .match import FORMAT, MOST_MOVES, Match
from .strategies import chances

PART = "pig"
STALE = (
    "The game had moved on, perhaps in another tab, "
    "so that tap did nothing. This is how it stands now."
)


calculator = Calculator("pig", PigForm, guide.figures)
holds_a_token = cache_control(private=True, no_cache=True)


@require_safe
@holds_a_token
def card(request: HttpRequest) -> HttpResponse:
    form = PigForm(request.GET)
    return render(request, "pig/card.html", {"form": form, "result": form.solve()})


@require_safe
@holds_a_token
def strategies(request: HttpRequest) -> HttpResponse:
    form = GameForm(request.GET)
    rows = chances(form.solver) if form.is_valid() else {}
    template = "pig/strategy_table.html" if replies.is_live(request) else "pig/strategies.html"
    position = PigForm(request.GET).query()
    response = render(request, template, {"form": form, "rows": rows, "position": position})
    patch_vary_headers(response, ["HX-Request"])
    return response


# The game


@require_safe
@never_cache
def game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.GET)
    if not form.query() and (match := _load(request)):
        form = NewGameForm.like(match)
    return _show(request, form, STALE if "stale" in request.GET else "")


@require_POST
@never_cache
def new_game(request: HttpRequest) -> HttpResponse:
    form = NewGameForm(request.POST)
    if not form.is_valid():
        return _show(request, form)
    match = form.match().with_computers_turn(fair_dice)
    with sessions.editing(request) as session:
        session[PART] = FORMAT.dump(match)
    return redirect("pig:play")


@require_POST
@never_cache
def move(request: HttpRequest) -> HttpResponse:
    played = _play(request, request.POST.get("action", ""), request.POST.get("stamp", ""))
    if replies.is_live(request):
        warning = "" if played else STALE
        return render(request, "pig/board.html", _board(request, warning))
    page = request.path.removesuffix("move/")
    if not played:
        page += "?stale"
    return redirect(page)


def _play(request: HttpRequest, action: str, stamp: str) -> bool:
    match = _load(request)
    if not match or match.stamp != stamp or not match.allows(action):
        return False
    after = match.played(action, fair_dice)  # may need a solve, so it is done outside the lock
    with sessions.editing(request) as session:
        unchanged = PART in session and FORMAT.load(session[PART]).stamp == stamp
        if unchanged:
            session[PART] = FORMAT.dump(after)
    return unchanged


@resumes
def unfinished(request: HttpRequest) -> list[Resume]:
    match = database.attempt(lambda: _load(request))
    if not match or not match.allows("roll"):
        return []
    scores = zip(match.seats, match.now.scores, strict=True)
    about = ", ".join(f"{seat.name} {score}" for seat, score in scores)
    return [Resume("Your game of Pig", about, reverse("pig:play"))]


def _load(request: HttpRequest) -> Match | None:
    """A game that cannot be opened is left where it is, until a new one is started."""
    with suppress(UnreadableData):
        return FORMAT.load(request.session.get(PART))
    return None


def _coach(match: Match | None) -> Coach | None:
    """Only a game for two is solved."""
    if match and len(match.seats) == 2:
        return Coach(match)
    return None


def _board(request: HttpRequest, warning: str) -> dict[str, object]:
    match = _load(request)
    rematch = NewGameForm.like(match) if match else None
    return {
        "match": match,
        "coach": _coach(match),
        "rematch": rematch,
        "warning": warning,
        "most_moves": MOST_MOVES,
    }


def _show(request: HttpRequest, form: NewGameForm, warning: str = "") -> HttpResponse:
    return replies.own_page(request, "pig/play.html", {"form": form, **_board(request, warning)})


@require_safe
@never_cache
def mistakes(request: HttpRequest) -> HttpResponse:
    """The review's table."""
    coach = _coach(_load(request))
    found = coach.mistakes if coach else []
    header = "player", "score", "other_score", "turn_total", "move", "cost_in_points"
    return replies.csv_file([header, *map(astuple, found)], "pig-mistakes")


@require_safe
@replies.cached_chart
def review_chart(request: HttpRequest) -> HttpResponse:
    form = ReviewForm(request.GET)
    if not form.is_valid():
        return replies.errors(form.messages)
    chances, skipped = form.cleaned_data["chances"], form.cleaned_data["skipped"]
    line = Line("", range(skipped, skipped + len(chances)), chances)
    chart = Lines("Chance of winning", [line], "Turns played", top=1)
    return replies.chart(request, {"review": lambda: chart})
