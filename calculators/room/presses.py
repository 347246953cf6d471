"""The addresses that roll in a room."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from calculators.probability.budget import share_of_budget
from calculators.readers.text import Unreadable
from calculators.storage.address import Address
from calculators.storage.entries import Entry
from calculators.web.replies import ROLLING_BUDGET
from calculators.web.sheets import keys, pressing
from calculators.web.sheets.forms import KeysForm

from . import forms, keeping, profiles, rolling, strip, tracking
from .access import for_the_seated, sheet_of
from .fight import Blow, Fight, Fighter
from .fighting import fighter_in
from .models import Roll, Seat, folded
from .results import Viewer


@for_the_seated
def roll(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    """A button of the viewer's sheet, one die, or what is typed in the tray."""
    data, edge = forms.TrayForm(request.POST).checked(), forms.edge_in(request.POST)
    if data["pick"]:
        sheet = sheet_of(seat)
        if not sheet:
            raise Unreadable("That sheet is no longer there.")
        buttons = [pressing.ready(place, edge) for place in sheet.picked(data["pick"])]
    else:
        tray = KeysForm(request.POST)
        if data["die"] in keys.DICE:
            tray.data["roll"] = f"1{data['die']}"
        tray.checked()
        buttons = [pressing.in_tray(tray, edge)]
    with share_of_budget(ROLLING_BUDGET):
        rolls = pressing.rolls(buttons)
    is_hidden = strip.is_hidden(request, seat, rolls)
    follow = partial(pressing.going_on, buttons)
    with keeping.rolling(request, seat, rolls, is_hidden, follow) as (room, rolls):
        if not is_hidden:
            keeping.take_initiative(room, folded(seat.name), rolls)


@for_the_seated
def push(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    if not pressing.take_offer(request, Address(viewer.room.path)):
        raise Unreadable("Only your latest roll here can be pushed, and only once.")


@for_the_seated
def reveal(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    """A player who names a roll that is not theirs learns nothing, not even that there is one."""
    numbers = forms.ids_in(request.POST, "roll")
    with keeping.tapping(request, seat) as room:
        theirs = Roll.objects.filter(room=room)
        if not seat.is_host:
            theirs = theirs.filter(seat=seat.id)
        named = theirs.filter(number__in=numbers, is_hidden=True).order_by("number")
        if not named and not seat.is_host and not theirs.filter(was__in=numbers).exists():
            raise PermissionDenied("Only its roller or the host can reveal a roll.")
        for each in named:
            each.was, each.number, each.is_hidden = each.number, room.next_number(), False
            each.save(update_fields=["was", "number", "is_hidden"])


# A creature's rolls


def _is_hidden(request: HttpRequest, viewer: Viewer, fighter: Fighter | None) -> bool:
    is_secret = bool(fighter and fighter.is_a_foe and viewer.room.hides_foes)
    return is_secret or forms.is_ticked(request.POST, "hidden")


def _strike(
    request: HttpRequest, seat: Seat, rolls: list[Entry], is_hidden: bool, blows: list[Blow]
) -> None:
    """The roll is stored, and any damage waits for the host."""
    words = rolls[0].label if ": " in rolls[0].label else f"{seat.name}: {rolls[0].label}"
    with keeping.rolling(request, seat, rolls, is_hidden) as (room, _):
        if blows:
            keeping.store(room, tracking.with_hit(room.fight, words, blows))


@for_the_seated
def move(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    """One of a creature's buttons or saves. An attack that has a target is judged."""
    fight, fighter = viewer.room.fight, fighter_in(request, viewer)
    data, edge = forms.MoveForm(request.POST).checked(), forms.edge_in(request.POST)
    profile, blows = fight.profile_of(fighter), []
    if ability := data["save"].title():
        rolls = rolling.plain(profile.save(ability), f"{fighter.name}: {ability} save", edge)
    elif data["move"] not in range(len(profile.moves)):
        raise Unreadable(f"{fighter.name} has no such button now.")
    else:
        chosen = profile.moves[data["move"]]
        label = f"{fighter.name}: {chosen.name}"
        if chosen.is_an_attack and data["target"]:
            target = fight.fighter(data["target"])
            entry, blow = rolling.attack(chosen, label, target, fight.profile_of(target), edge)
            rolls, blows = [entry], [blow]
        else:
            rolls = rolling.at(chosen.page, label, edge)
    _strike(request, seat, rolls, _is_hidden(request, viewer, fighter), blows)


@for_the_seated
def effect(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    """An area effect, or anything else that calls for saves."""
    fight = viewer.room.fight
    caster = fighter_in(request, viewer) if request.POST.get("creature") else None
    data, ticked = forms.EffectForm(request.POST).checked(), forms.ids_in(request.POST, "targets")
    targets = [each for each in fight.fighters if each.id in ticked]
    if not targets:
        raise Unreadable("Tick who is caught in it first.")
    with share_of_budget(ROLLING_BUDGET):
        entry, blows = rolling.effect(fight, targets, data, viewer.room.hides_foes)
    name = data["label"] or "Area effect"
    entry = replace(entry, label=f"{caster.name}: {name}" if caster else name)
    _strike(request, seat, [entry], _is_hidden(request, viewer, caster), blows)


@for_the_seated
def initiative(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    """A character takes up its sheet's latest figures. The order shows even a hidden total."""
    fighter, sheet = fighter_in(request, viewer), sheet_of(seat)
    profile, fresh = viewer.room.fight.profile_of(fighter), None
    if sheet and fighter == viewer.own:
        with suppress(Unreadable):  # it has no AC or hit points, so those typed still hold
            fresh = profiles.character(seat.name, sheet.figures, sheet)
            profile = fresh.profile
    label = f"{fighter.name}: Initiative"
    rolls = rolling.plain(profile.initiative, label, forms.edge_in(request.POST))

    def edit(fight: Fight) -> Fight:
        if fresh:
            fight = tracking.with_character(fight, fresh)
        return tracking.placed(fight, fighter.id, rolls[0].total)

    is_hidden = _is_hidden(request, viewer, fighter)
    keeping.change(request, seat, edit, f"{fighter.name}’s initiative", rolls, is_hidden)


@for_the_seated
def death_save(request: HttpRequest, viewer: Viewer, seat: Seat) -> None:
    fighter = fighter_in(request, viewer)
    rolled = rolling.death_save(fighter, forms.edge_in(request.POST))
    edit = partial(tracking.after_a_death_save, fighter_id=fighter.id, face=rolled.total)
    is_hidden = _is_hidden(request, viewer, fighter)
    keeping.change(request, seat, edit, f"{fighter.name}’s death save", [rolled], is_hidden)
