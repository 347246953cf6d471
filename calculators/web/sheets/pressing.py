"""What a press of a sheet's button, or of its tray's Roll, does."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict

from calculators.probability import TooCostly
from calculators.probability.notation.rolling import MOST_DICE
from calculators.readers.text import Unreadable, shortened
from calculators.storage import roll_log
from calculators.storage.address import Address
from calculators.storage.entries import Entry, Logged
from calculators.web import replies
from calculators.web.buttons import Button, Edge, buttons_at
from calculators.web.replies import MOST_AT_ONCE
from calculators.web.templating import url

from . import keys
from .forms import KeysForm, PickForm
from .places import Place

LONGEST_LOGGED_LABEL = 80


def roll(
    request: HttpRequest,
    address: Address,
    tray: KeysForm,
    picked: Callable[[int], list[Place]],
    has_buttons: bool = True,
) -> HttpResponse:
    """The button that was picked, or else the tray."""
    press = PickForm(request.POST)
    press.is_valid()
    try:
        buttons = _picked(press, picked) if press.data.get("pick") else [in_tray(tray)]
    except Unreadable as error:
        response = replies.show_rolls(request, address, f"Nothing was rolled. {error}")
    else:
        response = replies.rolled(
            request, address, partial(rolls, buttons), partial(going_on, buttons)
        )
    if response.status_code != 302:
        return response
    place = f"line-{press.cleaned_data['pick']}" if press.cleaned_data.get("pick") else "tray"
    return replies.go_to(Address(address.path, tray.query()), place if has_buttons else "")


def push(request: HttpRequest, address: Address) -> HttpResponse:
    if not take_offer(request, address):
        return replies.not_followed(request, address)
    return replies.show_rolls(request, address)


def take_offer(request: HttpRequest, address: Address) -> bool:
    """Log the roll that an earlier one from this address offered, if it still can be made."""
    last = roll_log.offer(request)
    if not (last and last.logged.via and roll_log.is_from(last, address)):
        return False
    return roll_log.record(request, address, following(last), after=last)


def restart(request: HttpRequest, address: Address) -> HttpResponse:
    if last := roll_log.offer(request):
        roll_log.withdraw(request, last)
    return replies.show_rolls(request, address)


def in_tray(tray: KeysForm, edge: Edge = Edge.NONE) -> Button:
    if "roll" in tray.errors:
        raise Unreadable("Fix the marked field first.")
    typed = tray.control("roll").typed.strip() or keys.USUAL
    [button] = buttons_at(url("average:page"), QueryDict(urlencode({"roll": typed})), edge)
    return button


def _picked(press: PickForm, picked: Callable[[int], list[Place]]) -> list[Button]:
    data = press.checked()
    places = picked(data["pick"])
    del places[MOST_AT_ONCE + 1 :]  # one too many is enough for the press to be refused
    return [ready(place, data["edge"]) for place in places]


def ready(place: Place, edge: Edge) -> Button:
    """A place's button as its own calculator has it, and so with a way to roll."""
    assert place.button
    page = place.button.page
    [button] = buttons_at(page.path, QueryDict(page.query), edge)
    if edge and button.page == buttons_at(page.path, QueryDict(page.query))[0].page:
        button = replace(button, notes=(f"{edge.capitalize()} changes nothing here.",))
    else:
        button = replace(button, notes=())
    label = ": ".join(filter(None, [place.group, place.label]))
    return replace(button, label=shortened(label, LONGEST_LOGGED_LABEL))


def rolls(buttons: Iterable[Button]) -> list[Entry]:
    """Several buttons' are sorted, the highest first, as for initiative."""
    entries: list[Entry] = []
    for button in buttons:
        entries += [_as_pressed(entry, button) for entry in button.roll()]
        if len(entries) > MOST_AT_ONCE or sum(len(entry.faces) for entry in entries) > MOST_DICE:
            raise TooCostly
    if len({entry.label for entry in entries}) > 1:
        entries.sort(key=lambda entry: (entry.shown_total is None, -entry.total))
    return entries


def following(last: Entry) -> list[Entry]:
    """The roll that a button's last one offered."""
    [button] = buttons_at(last.logged.page, QueryDict(last.logged.query))
    return going_on([replace(button, label=last.label, notes=())], last)


def going_on(buttons: list[Button], last: Entry) -> list[Entry]:
    """The next roll of a run, by whichever of these buttons it belongs to."""
    followers = [button for button in buttons if button.follow]
    button = next((each for each in followers if each.label == last.label), followers[0])
    assert button.follow
    return [_as_pressed(entry, button) for entry in button.follow(last)]


def _as_pressed(entry: Entry, button: Button) -> Entry:
    note = " ".join(filter(None, [entry.meaning.note, *button.notes]))
    return replace(
        entry,
        label="" if button.label == entry.what else button.label or entry.label,
        meaning=replace(entry.meaning, note=note),
        offer=entry.offer if button.follow else None,
        logged=Logged(button.page.path, button.page.query),
    )
