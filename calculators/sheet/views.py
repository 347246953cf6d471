"""A kept sheet as anyone with its link has it, and the ways to start one."""

from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from calculators.readers.text import Unreadable, shortened
from calculators.storage import roll_log
from calculators.storage.address import Address
from calculators.web import replies
from calculators.web.sheets import places, pressing
from calculators.web.sheets.characters import give_characters
from calculators.web.sheets.forms import KeysForm
from calculators.web.sheets.lines import LONGEST_LABEL
from calculators.web.sheets.pasting import Pasted
from calculators.web.templating import url

from . import access, edits, fighting, keeping, making, results
from .access import for_anyone
from .content import Content
from .forms import AddForm, NewForm
from .models import Version


@never_cache  # or Back would show the sheet as it was
@require_safe
@for_anyone
def page(request: HttpRequest, shown: Version) -> HttpResponse:
    form = KeysForm(request.GET)
    address = Address(request.path, form.query())
    if "tap" in request.GET and not replies.is_live(request):  # or a reload would tap the key again
        return replies.go_to(address, "tray")
    is_owner = shown.sheet.is_owned_by(request)
    here = {"to": shown.sheet.id} if is_owner else {}
    context = {
        **access.about(shown),
        "form": form,
        "adding": AddForm(QueryDict()),
        "groups": results.groups_of(shown.content),
        "has_buttons": True,
        "is_owner": is_owner,
        "adding_to": url("sheet:add", page=url("roll:page"), **here),
        "tray": roll_log.tray(request, Address(request.path)),
    }
    template = "sheets/live.html" if replies.is_live(request) else "sheet/page.html"
    return replies.live_page(request, template, context, address)


give_characters(page, lambda sheet_id: fighting.character_of(access.find(sheet_id).content))


@require_safe
@for_anyone
def data_json(request: HttpRequest, shown: Version) -> HttpResponse:
    return JsonResponse(results.as_json(shown.content))


@require_safe
@for_anyone
def as_text(request: HttpRequest, shown: Version) -> HttpResponse:
    name = slugify(shown.content.name) or "sheet"
    return replies.download(shown.content.text + "\n", f"{name}.txt", "text/plain")


@require_POST
@for_anyone
def roll(request: HttpRequest, shown: Version) -> HttpResponse:
    picked = partial(places.picked, results.groups_of(shown.content))
    return pressing.roll(request, Address(access.path_of(shown)), KeysForm(request.POST), picked)


@require_POST
@for_anyone
def push(request: HttpRequest, shown: Version) -> HttpResponse:
    return pressing.push(request, Address(access.path_of(shown)))


@require_POST
@for_anyone
def restart(request: HttpRequest, shown: Version) -> HttpResponse:
    return pressing.restart(request, Address(access.path_of(shown)))


@require_POST
@for_anyone
def copy(request: HttpRequest, shown: Version) -> HttpResponse:
    name = f"{shortened(shown.content.title, LONGEST_LABEL - 7)} (copy)"
    try:
        return making.keep(request, replace(shown.content, name=name), is_read=True)
    except Unreadable as error:
        return replies.problem(request, 400, "No copy was made", str(error))


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    return _start(request, NewForm(QueryDict()))


def _start(request: HttpRequest, form: NewForm) -> HttpResponse:
    context = {"form": form, "sheets": keeping.to_resume(request)}
    return replies.own_page(request, "sheet/start.html", context)


def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("sheet:start")
    form = NewForm(request.POST)
    if not form.is_valid():
        return _start(request, form)
    name, system, rolls, text = (
        form.cleaned_data[key] for key in ("name", "system", "rolls", "text")
    )
    try:
        if rolls or not text:
            return making.make(request, name, system, rolls)
        return making.keep(
            request, _from_a_paste(name, system, edits.read_paste(text, Content(name, system)))
        )
    except access.REFUSALS as error:
        form.add_error("rolls" if rolls else "text", access.reason(error))
        return access.refused(_start(request, form), error)


def _from_a_paste(name: str, system: str, pasted: Pasted) -> Content:
    """One creature gives the sheet its name, AC and hit points."""
    if len(pasted.creatures) == 1:
        [creature] = pasted.creatures
        name = name or shortened(creature.name, LONGEST_LABEL)
        figures = {"AC": creature.ac, "HP": creature.hp}
        texts = [f"{key} = {figure}" for key, figure in figures.items() if figure]
        pasted = replace(pasted, texts=(*texts, *pasted.texts))
    return edits.added(Content(name, system), pasted)
