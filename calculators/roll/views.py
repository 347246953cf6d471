from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from calculators.readers.text import Unreadable
from calculators.storage import roll_log, sessions
from calculators.storage.address import Address
from calculators.web import replies
from calculators.web.pages import Resume, resumable
from calculators.web.sheets import pasting, pressing
from calculators.web.sheets.adding import lines_for
from calculators.web.sheets.lines import Sheet
from calculators.web.sheets.places import Place
from calculators.web.templating import url

from . import guide, last
from .forms import ChangeForm, SheetForm, TrayForm
from .last import Last
from .results import Buttons, paste_as_json, text_to_keep


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    form = TrayForm(request.GET)
    address = Address(request.path, form.query())
    if "tap" in request.GET and not replies.is_live(request):  # or a reload would tap the key again
        return replies.go_to(address, "tray" if form.sheet.texts else "")
    context = {
        "form": form,
        "sheet": form.sheet,
        "has_buttons": bool(form.sheet.texts),
        "groups": [] if replies.is_live(request) else Buttons(form.sheet).groups,
        "text_to_keep": text_to_keep,
        "adding_to": "",
        "tray": roll_log.tray(request, form.sheet.address),
        "last": last.load(request),
        "sheets": [] if replies.is_live(request) else _sheets_of(request, form.sheet),
        "examples": guide.EXAMPLES,
    }
    template = "sheets/live.html" if replies.is_live(request) else "roll/page.html"
    response = replies.live_page(request, template, context, address)
    sessions.prepare(request, response)
    return response


def _sheets_of(request: HttpRequest, on_show: Sheet) -> list[Resume]:
    """The kept ones, and then any that the session has only as an address."""
    found = resumable(request)
    places = [url("sheet:start")]
    if not on_show.texts:  # one roll from a sheet on show would make that the session's
        places.append(url("roll:page"))
    return [each for place in places for each in found if each.address.startswith(place)]


@require_safe
def data_json(request: HttpRequest) -> HttpResponse:
    form = SheetForm(request.GET)
    if not form.is_valid():
        return replies.errors(form.messages)
    return JsonResponse(Buttons(form.sheet).as_json())


@require_POST
@csrf_exempt  # it stores nothing
def paste_json(request: HttpRequest) -> HttpResponse:
    form = ChangeForm(request.POST)
    if not form.is_valid():
        return replies.errors(form.messages)
    try:
        pasted = pasting.read(form.cleaned_data["paste"] or "", form.sheet.system)
        return JsonResponse(paste_as_json(pasted, form.sheet.system))
    except Unreadable as error:
        return replies.errors({"paste": [str(error)]})


@require_POST
def roll(request: HttpRequest) -> HttpResponse:
    form = TrayForm(request.POST)
    sheet = form.sheet

    def picked(number: int) -> list[Place]:
        if form.sheet_errors:
            raise Unreadable(form.sheet_errors[0])
        return Buttons(sheet).picked(number)

    if sheet.texts and not form.sheet_errors:
        last.note(request, Last(sheet))
    return pressing.roll(request, sheet.address, form, picked, has_buttons=bool(sheet.texts))


@require_POST
def push(request: HttpRequest) -> HttpResponse:
    return pressing.push(request, SheetForm(request.POST).sheet.address)


@require_POST
def restart(request: HttpRequest) -> HttpResponse:
    return pressing.restart(request, SheetForm(request.POST).sheet.address)


# Changing a sheet


@require_safe
def editor(request: HttpRequest) -> HttpResponse:
    return _editor(request, ChangeForm(request.GET))


def _editor(request: HttpRequest, form: ChangeForm) -> HttpResponse:
    context = {"form": form, "sheet": form.sheet, "text_to_keep": text_to_keep}
    return replies.own_page(request, "roll/editor.html", context)


@require_POST
def change(request: HttpRequest) -> HttpResponse:
    form = ChangeForm(request.POST)
    if not (changed := form.changed()):
        return _editor(request, form)
    sheet, line = changed
    if str(sheet.address) != request.POST.get("was"):
        last.note(request, Last(sheet, is_changed=bool(form.sheet.texts)))
    if line:
        return replies.go_to(replace(sheet.address, path=url("roll:edit")), f"line-{line}")
    return replies.go_to(sheet.address)


@require_POST
def add(request: HttpRequest) -> HttpResponse:
    """Add to sheet, from another page: its form is posted here, and joins the last sheet used."""
    path = request.GET.get("page", "")
    try:
        # The tray's roll joins the sheet on its own page.
        here = SheetForm(request.POST).sheet if path == url("roll:page") else Sheet()
        sheet = last.add(request, lines_for(path, request.POST), here if here.texts else None)
    except Unreadable as error:
        return replies.problem(request, 400, "Nothing was added to your sheet", str(error))
    return replies.go_to(sheet.address)
