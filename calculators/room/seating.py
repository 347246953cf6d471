"""Starting a room, and who is in it."""

from contextlib import suppress

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from calculators.readers.text import Unreadable
from calculators.storage import limits, sessions
from calculators.storage.ids import id_for, new_id
from calculators.storage.outages import database, writing
from calculators.web import links, replies
from calculators.web.pages import Resume, resumes

from . import access, keeping
from .access import answered, for_anyone, for_the_host
from .fight import FORMAT, Fight
from .forms import JoinForm, NewForm, is_ticked
from .models import Room, Seat, Standing, folded, visitor_of
from .results import Viewer
from .strip import sharing_seat

MOST_PEOPLE = 40
ROOMS_LISTED = 5
NO_SUCH_LINK = "That is not a host’s link of this room, or the host has ended it."


@resumes
def not_in_the_strip(request: HttpRequest) -> list[Resume]:
    rooms = to_resume(request)
    if rooms and (seat := database.attempt(lambda: sharing_seat(request))):
        return [room for room in rooms if room.address != seat.room.path]
    return rooms


def to_resume(request: HttpRequest) -> list[Resume]:
    visitor = visitor_of(request)
    if not visitor:
        return []
    seats = Seat.objects.filter(visitor=visitor).exclude(standing=Standing.REMOVED)
    latest = seats.select_related("room").defer("room__stored").order_by("-active")[:ROOMS_LISTED]
    found = database.attempt(lambda: list(latest)) or []
    return [Resume(seat.room.name, "Game room", seat.room.path) for seat in found]


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    return _start(request, NewForm(QueryDict("name=&who=")))


def _start(request: HttpRequest, form: NewForm, status: int = 200) -> HttpResponse:
    context = {"form": form, "rooms": to_resume(request)}
    return replies.own_page(request, "room/start.html", context, status=status)


def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("room:start")
    form = NewForm(request.POST)
    if not form.is_valid():
        return _start(request, form, status=400)
    name, who = form.cleaned_data["name"], form.cleaned_data["who"]
    limits.use(limits.NEW_ROOMS)
    sessions.start(request)
    stamp = request.POST.get("stamp")
    room_id = id_for(visitor_of(request), "room", stamp, name, who) if stamp else new_id()
    with writing():
        figures = {"name": name, "last": 1, "stored": FORMAT.dump(Fight())}
        room, is_new = Room.objects.get_or_create(id=room_id, defaults=figures)
        if is_new:
            Seat.objects.create(room=room, visitor=visitor_of(request), name=who, is_host=True)
    if is_new:
        _leave_other_rooms(request, room)
    return redirect(room.path)


def _leave_other_rooms(request: HttpRequest, room: Room) -> None:
    """One at a time, since nothing may hold two rooms' locks."""
    here = Seat.objects.filter(visitor=visitor_of(request), standing=Standing.HERE)
    joined = here.filter(room=room).values("active")
    for seat in here.exclude(room=room).filter(active__lte=joined[:1]):
        with suppress(Http404), writing(), keeping.locked(seat.room_id) as other:
            _unseat(other, seat, Standing.LEFT)


def _unseat(room: Room, seat: Seat, standing: Standing) -> None:
    Seat.objects.filter(pk=seat.pk).update(standing=standing)
    room.next_number()


def _sit(room: Room, seat: Seat) -> None:
    seat.standing, seat.active = Standing.HERE, timezone.now()
    seat.save()
    room.next_number()


@answered
def join(request: HttpRequest, viewer: Viewer) -> None:
    sessions.start(request)
    with writing(), keeping.locked(viewer.room.id) as room:
        seat = access.seat_of(request, room) or Seat(room=room, visitor=visitor_of(request))
        if seat.pk and seat.standing == Standing.HERE:
            return
        if seat.standing == Standing.REMOVED:
            raise PermissionDenied("The host has removed you from this room.")
        if room.is_closed and not seat.pk:
            raise PermissionDenied("The host has closed this room to newcomers.")
        if not seat.is_host:
            seat.name = _free_name(room, JoinForm(request.POST).checked()["who"])
        _sit(room, seat)
    _leave_other_rooms(request, room)


def _free_name(room: Room, name: str) -> str:
    """The host's is kept for them while they are away."""
    seats = Seat.objects.filter(room=room)
    holders = seats.filter(standing=Standing.HERE) | seats.filter(is_host=True)
    taken = {folded(each) for each in holders.values_list("name", flat=True)}
    if folded(name) in taken:
        raise Unreadable(f"Someone here is already called {name}. Choose another name.")
    if len(taken) >= MOST_PEOPLE:
        raise Unreadable(f"A room holds {MOST_PEOPLE} people. You can still watch.")
    return name


@answered
def leave(request: HttpRequest, viewer: Viewer) -> None:
    seat = access.seat_of(request, viewer.room)
    if not seat or seat.standing == Standing.REMOVED:
        raise PermissionDenied(keeping.NOT_SEATED)
    # A second tap finds them gone, as it asked.
    with suppress(PermissionDenied), keeping.tapping(request, seat) as room:
        _unseat(room, seat, Standing.LEFT)


@for_the_host
def remove(request: HttpRequest, viewer: Viewer, host: Seat) -> None:
    name = folded(JoinForm(request.POST).checked()["who"])
    with keeping.tapping(request, host) as room:
        for seat in Seat.objects.filter(room=room, is_host=False, standing=Standing.HERE):
            if folded(seat.name) == name:
                _unseat(room, seat, Standing.REMOVED)


@for_the_host
def readmit(request: HttpRequest, viewer: Viewer, host: Seat) -> None:
    """Those who were removed may join again."""
    with keeping.tapping(request, host) as room:
        Seat.objects.filter(room=room, standing=Standing.REMOVED).update(standing=Standing.LEFT)
        room.next_number()


@for_the_host
def switch(request: HttpRequest, viewer: Viewer, host: Seat) -> None:
    with keeping.tapping(request, host) as room:
        room.is_closed = is_ticked(request.POST, "closed", room.is_closed)
        room.hides_foes = is_ticked(request.POST, "hides_foes", room.hides_foes)
        room.next_number()


# The host's other devices


@require_POST
@for_anyone
def new_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    host = access.host_of(viewer)
    limits.use(limits.WRITES)
    with writing(), keeping.locked(host.room_id) as room:
        secret = room.add_link()
        room.next_number()
    link = links.with_secret(request, f"{room.path}host/", secret)
    return render(request, "room/host.html", {"room": room, "link": link})


@replies.shows_and_changes
@for_anyone
def take_link(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.is_host:
        return redirect(viewer.room.path + "#main")  # or the secret would go along
    typed = request.POST.get("link", "")
    if viewer.room.opens_with(typed):
        sessions.start(request)
        with writing(), keeping.locked(viewer.room.id) as room:
            if not room.opens_with(typed):  # it has just been ended
                raise PermissionDenied(NO_SUCH_LINK)
            seat = access.seat_of(request, room) or Seat(room=room, visitor=visitor_of(request))
            seat.name, seat.is_host = Seat.objects.filter(room=room, is_host=True)[0].name, True
            _sit(room, seat)
        _leave_other_rooms(request, room)
        return redirect(room.path)
    error = NO_SUCH_LINK if request.method == "POST" else ""
    context = {"room": viewer.room, "link": None, "typed": typed, "error": error}
    return replies.own_page(request, "room/host.html", context, status=403 if error else 200)


@for_the_host
def end_links(request: HttpRequest, viewer: Viewer, host: Seat) -> None:
    with keeping.tapping(request, host) as room:
        Seat.objects.filter(room=room, is_host=True).exclude(pk=host.pk).delete()
        room.links = []
        room.next_number()
