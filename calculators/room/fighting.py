"""The addresses that change the fight. Each names a change, and is made on top of any other."""

from contextlib import suppress
from functools import partial

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from calculators.readers.text import Unreadable
from calculators.storage import limits
from calculators.storage.outages import writing
from calculators.web.formats import plural
from calculators.web.sheets.characters import character_at

from . import forms, keeping, profiles, tracking
from .access import for_the_host, for_the_seated, number_in, sheet_of
from .fight import Fight, Fighter
from .models import Seat
from .results import Viewer


def fighter_in(request: HttpRequest, viewer: Viewer) -> Fighter:
    """The creature that a request is about, if it is the viewer's to change."""
    fighter_id = number_in(request.POST, "creature")
    if not viewer.may_change(fighter_id):
        raise PermissionDenied("Only the host can change a creature that is not yours.")
    return viewer.room.fight.fighter(fighter_id)


@for_the_host
def add(request: HttpRequest, viewer: Viewer, host: Seat) -> None:
    data = forms.AddForm(request.POST).checked()
    added = profiles.party_in(data["party"]) + profiles.foes_in(data["foes"])
    if not added:
        raise Unreadable("Name a creature, such as “2 wolves”, or paste its stat block.")
    words = f"adding {plural(len(added), 'creature') if added[1:] else added[0].name}"
    keeping.change(request, host, partial(tracking.with_newcomers, newcomers=added), words)


@for_the_seated
def use_sheet(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    """A player's sheet joins the fight too, if it has an AC and hit points."""
    path = request.POST.get("sheet", "")
    sheet = character_at(path)
    if path and not sheet:
        raise Unreadable("There is no sheet at that address.")
    limits.use(limits.WRITES)
    with writing():
        Seat.objects.filter(pk=seat.pk).update(sheet=path)
    if sheet and not seat.is_host:
        with suppress(Unreadable):  # they are then asked for those figures
            _enter(request, seat, profiles.character(seat.name, sheet.figures, sheet))


@for_the_seated
def character(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    data, sheet = forms.CharacterForm(request.POST).checked(), sheet_of(seat)
    attack = data["attack"] or (sheet.attack if sheet else "")
    figures = f"AC {data['ac']}, HP {data['hp']}, Initiative {data['bonus']:+}, {attack}"
    own = profiles.character(seat.name, figures, sheet)
    if data["attack"] and not own.profile.turn:
        raise Unreadable(profiles.NO_ATTACK)
    _enter(request, seat, own)


def _enter(request: HttpRequest, seat: Seat, own: tracking.Newcomer) -> None:
    edit = partial(tracking.with_character, character=own)
    keeping.change(request, seat, edit, f"{own.name}’s figures")


@for_the_seated
def hurt(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    fighter = fighter_in(request, viewer)
    data = forms.HurtForm(request.POST).checked()
    amount = abs(data["by"])
    edit: keeping.Edit
    if data["kind"] == "temporary":
        edit = partial(tracking.with_temporary, fighter_id=fighter.id, amount=amount)
        words = f"{amount} temporary for {fighter.name}"
    elif amount and (data["kind"] == "heal" or data["by"] < 0):
        edit = partial(tracking.healed, fighter_id=fighter.id, amount=amount)
        words = f"{amount} healing for {fighter.name}"
    else:
        edit = partial(tracking.hurt, fighter_id=fighter.id, amount=amount)
        words = f"{amount} damage to {fighter.name}"
    keeping.change(request, seat, edit, words)


@for_the_seated
def condition(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    fighter = fighter_in(request, viewer)
    data = forms.ConditionForm(request.POST).checked()
    name = data["lift"] or data["condition"]
    if not name:
        raise Unreadable("Name the condition first, such as Prone.")

    def edit(fight: Fight) -> Fight:
        if data["lift"]:
            return tracking.without_condition(fight, fighter.id, name)
        return tracking.with_condition(fight, fighter.id, name, data["rounds"])

    words = f"{fighter.name} {'no longer ' if data['lift'] else ''}{name}"
    keeping.change(request, seat, edit, words)


@for_the_seated
def figures(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    """What is left empty stays as it is."""
    fighter = fighter_in(request, viewer)
    data = forms.FiguresForm(request.POST).checked()

    def edit(fight: Fight) -> Fight:
        now = fight.fighter(fighter.id)
        ac = now.ac if data["ac"] is None else data["ac"]
        name, hp = data["name"] or now.name, data["hp"] or now.most_hp
        fight = tracking.with_figures(fight, now.id, name, ac, hp)
        if data["initiative"] is None:
            return fight
        return tracking.placed(fight, now.id, data["initiative"])

    keeping.change(request, seat, edit, f"{fighter.name}’s figures")


@for_the_seated
def stabilise(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    fighter = fighter_in(request, viewer)
    edit = partial(tracking.stable, fighter_id=fighter.id)
    keeping.change(request, seat, edit, f"{fighter.name} stable")


@for_the_seated
def drop(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    fighter = fighter_in(request, viewer)
    edit = partial(tracking.without, fighter_id=fighter.id)
    keeping.change(request, seat, edit, f"removing {fighter.name}")


@for_the_host
def earlier(request: HttpRequest, viewer: Viewer, host: Seat) -> None:
    fighter = fighter_in(request, viewer)
    edit = partial(tracking.ahead_of_a_tie, fighter_id=fighter.id)
    keeping.change(request, host, edit, f"moving {fighter.name} up")


@for_the_host
def apply(request: HttpRequest, viewer: Viewer, host: Seat) -> None:
    """The host may skip a hit, or rule on who saved."""
    named = forms.ids_in(request.POST, "hit")
    saved = forms.ids_in(request.POST, "saved")
    hit = next((each for each in viewer.room.fight.hits if each.id in named), None)
    if not hit:  # the host's other device has dealt with it
        return
    if "skip" in request.POST:
        skip = partial(tracking.without_hit, hit_id=hit.id)
        keeping.change(request, host, skip, f"skipping {hit.words}")
        return
    if "ruled" in request.POST and saved != {each.target for each in hit.blows if each.is_saved}:
        with writing(), keeping.locked(host.room_id) as room:  # no step, so that Undo keeps it
            keeping.store(room, tracking.ruled(room.fight, hit.id, saved))
    keeping.change(request, host, partial(tracking.applied, hit_id=hit.id), hit.words)


@for_the_host
def next_turn(request: HttpRequest, viewer: Viewer, host: Seat) -> None:
    def edit(fight: Fight) -> Fight:
        is_stale = request.POST.get("moment", "") not in ("", fight.moment)
        return fight if is_stale else tracking.next_turn(fight)

    keeping.change(request, host, edit, "passing the turn")


@for_the_host
def end(request: HttpRequest, viewer: Viewer, host: Seat) -> None:
    keeping.change(request, host, tracking.ended, "ending the fight")


@for_the_seated
def undo(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    keeping.undo(request, seat, request.POST.get("step", ""))
