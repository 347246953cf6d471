"""The page of Pig for a class, and its moves."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from calculators.storage import sessions
from calculators.storage.outages import database
from calculators.storage.roll_log import fair_dice
from calculators.storage.stored import UnreadableData
from calculators.web import replies
from calculators.web.pages import Resume, resumes

from .class_game import FORMAT, ROUNDS, ClassGame
from .views import STALE

PART = "pig_class"


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    board = _board(request, is_stale="stale" in request.GET)
    return replies.own_page(request, "pig/class.html", board)


@require_POST
@never_cache
def move(request: HttpRequest) -> HttpResponse:
    played = _play(request, request.POST.get("action", ""), request.POST.get("stamp", ""))
    if replies.is_live(request):
        return render(request, "pig/class_board.html", _board(request, is_stale=not played))
    address = reverse("pig:class")
    if not played:
        address += "?stale"
    return redirect(address)


@resumes
def unfinished(request: HttpRequest) -> list[Resume]:
    game, _ = _open(database.attempt(lambda: request.session.get(PART)))
    if not game.rounds or game.is_over:
        return []
    about = f"Round {len(game.rounds)} of {ROUNDS}"
    return [Resume("Your class’s game", about, reverse("pig:class"))]


def _play(request: HttpRequest, action: str, stamp: str) -> bool:
    with sessions.editing(request) as session:
        game, trouble = _open(session.get(PART))
        if trouble and action != "new":
            return False
        if stamp != str(game.stamp) or not game.allows(action):
            return False
        session[PART] = FORMAT.dump(game.played(action, fair_dice))
    return True


def _open(stored: object) -> tuple[ClassGame, str]:
    """The game, and why it cannot be opened, if so. It is then left until New game is pressed."""
    if stored is None:
        return ClassGame(), ""
    try:
        return FORMAT.load(stored), ""
    except UnreadableData as error:
        return ClassGame(), f"{error} New game replaces it."


def _board(request: HttpRequest, is_stale: bool) -> dict[str, object]:
    game, warning = _open(request.session.get(PART))
    if is_stale and not warning:
        warning = STALE
    return {"game": game, "warning": warning, "round_count": ROUNDS}
