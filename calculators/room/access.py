"""Who is asking, what they may do, and how a tap is answered."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.core.exceptions import PermissionDenied
from django.db import connection
from django.forms import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST

from calculators.probability import TooCostly
from calculators.readers.text import Unreadable
from calculators.storage import sessions
from calculators.storage.ids import new_id
from calculators.web import replies
from calculators.web.forms import TOO_COSTLY
from calculators.web.sheets.characters import SheetCharacter, character_at

from . import guide
from .forms import Id
from .keeping import NOT_SEATED, AlreadyDone, check_is_new
from .models import KEPT_FOR, Room, Seat, Standing, visitor_of
from .results import Viewer

RoomView = Callable[[HttpRequest, Viewer], HttpResponseBase]
Tap = Callable[[HttpRequest, Viewer, Seat], None]
View = Callable[[HttpRequest, str], HttpResponseBase]

# Every phone asks this once a second, and building it through the ORM would double a poll's cost.
LAST_CHANGE = f"SELECT last FROM {Room._meta.db_table} WHERE id = %s"


def has_no_news(request: HttpRequest, room_id: str) -> bool:
    after = request.GET.get("after")
    if not after:
        return False
    with connection.cursor() as cursor:
        cursor.execute(LAST_CHANGE, [room_id])
        row = cursor.fetchone()
    return row is not None and str(row[0]) == after


def viewer_of(request: HttpRequest, room_id: str) -> Viewer:
    room = Room.objects.filter(pk=room_id, used__gte=timezone.now() - KEPT_FOR).first()
    if not room:
        raise Http404
    here = Seat.objects.filter(visitor=visitor_of(request), room=room, standing=Standing.HERE)
    seat = here.first()
    if seat:
        seat.room = room
    return Viewer(room, seat)


def for_anyone(view: RoomView) -> View:
    """Only its link protects a room, so search engines must keep out."""

    @wraps(view)
    def found(request: HttpRequest, room_id: str) -> HttpResponseBase:
        response = view(request, viewer_of(request, room_id))
        response["X-Robots-Tag"] = "noindex"
        add_never_cache_headers(response)
        return response

    return found


def answered(change: Callable[[HttpRequest, Viewer], None]) -> View:
    """A POST, whose reply is the room as it then stands, or what was wrong."""

    @wraps(change)
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
        try:
            with suppress(AlreadyDone):
                if viewer.seat:  # at once, since what a tap did may be a reason to refuse it now
                    check_is_new(request, viewer.seat.stamps)
                change(request, viewer)
        except Unreadable as error:
            return _refused(request, viewer, str(error))
        except TooCostly:
            return _refused(request, viewer, TOO_COSTLY)
        if replies.is_live(request):
            return show(request, viewer_of(request, viewer.room.id))
        opened = number_in(request.POST, "open")
        return redirect(viewer.room.path + (f"?open={opened}#opened" if opened else ""))

    return require_POST(for_anyone(view))


def for_the_seated(tap: Tap) -> View:
    @wraps(tap)
    def checked(request: HttpRequest, viewer: Viewer) -> None:
        if not viewer.seat:
            raise PermissionDenied(NOT_SEATED)
        tap(request, viewer, viewer.seat)

    return answered(checked)


def for_the_host(tap: Tap) -> View:
    @wraps(tap)
    def checked(request: HttpRequest, viewer: Viewer) -> None:
        tap(request, viewer, host_of(viewer))

    return answered(checked)


def host_of(viewer: Viewer) -> Seat:
    if not (viewer.seat and viewer.is_host):
        raise PermissionDenied("Only the room’s host can do that.")
    return viewer.seat


def sheet_of(seat: Seat | None) -> SheetCharacter | None:
    return character_at(seat.sheet) if seat and seat.sheet else None


def number_in(data: QueryDict, name: str) -> int | None:
    with suppress(ValidationError):
        number: int | None = Id(name).clean(data.get(name))
        return number
    return None


def _refused(request: HttpRequest, viewer: Viewer, message: str) -> HttpResponse:
    """The script keeps what was typed. Without it, the page does."""
    if replies.is_live(request):
        return replies.refusal(message, 400)
    response = show(request, viewer, message)
    response.status_code = 400
    return response


def show(request: HttpRequest, viewer: Viewer, mistake: str = "") -> HttpResponse:
    is_live = replies.is_live(request)
    chosen, latest = number_in(request.POST or request.GET, "open"), viewer.latest()
    template = "room/page.html"
    if is_live and (after := number_in(request.GET, "after")):
        new_rolls = sum(roll.number > after for roll in latest)
        if new_rolls == viewer.room.last - after:  # the usual news, at half the cost
            template = "room/rolls.html"
    context = {
        **guide.figures(),
        "viewer": viewer,
        "home": viewer.room.path,
        "chosen": chosen,
        "opened": viewer.opened(chosen),
        "latest": latest,
        "live": is_live,
        # Made once, since randomness for each of a dozen forms is a tenth of the page's cost.
        "token": get_token(request),
        "page_stamp": new_id(),
        "mistake": mistake,
        "refused": request.path.removeprefix(viewer.room.path) if mistake else "",
        "typed": request.POST if mistake else QueryDict(),
        "sheet": None if is_live else sheet_of(viewer.seat),
        "old_seat": None if viewer.seat else seat_of(request, viewer.room),
    }
    response = render(request, template, context)
    if not is_live:
        sessions.prepare(request, response)
    return response


def seat_of(request: HttpRequest, room: Room) -> Seat | None:
    """Even one that they have left, or were removed from."""
    return Seat.objects.filter(visitor=visitor_of(request), room=room).first()
