"""The quick ways to start a sheet: a short form, or a character's file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from calculators.readers import characters
from calculators.readers.text import Unreadable
from calculators.storage import limits
from calculators.web import replies
from calculators.web.sheets.lines import USUAL_SYSTEM
from calculators.web.templating import url

from . import making
from .dnd import DndForm


@replies.shows_and_changes
@never_cache
def dnd(request: HttpRequest) -> HttpResponse:
    form = DndForm(request.POST)
    if request.method == "POST" and form.is_valid():
        try:
            return _make(request, form.character())
        except Unreadable as error:
            form.add_error("name", str(error))
    return render(request, "sheet/dnd.html", {"form": form}, status=400 if form.errors else 200)


@replies.shows_and_changes
@never_cache
def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "sheet/from_a_file.html")
    try:
        return _make(request, _character_in_the_file(request))
    except Unreadable as error:
        return render(request, "sheet/from_a_file.html", {"refusal": str(error)}, status=400)


def _character_in_the_file(request: HttpRequest) -> characters.Character:
    file = request.FILES.get("file")
    if not file:
        raise Unreadable(f"Choose a file first. {characters.WHAT_IS_READ}")
    limits.begin_heavy_work()
    return characters.read(file.read(), url("attack:page"))


def _make(request: HttpRequest, character: characters.Character) -> HttpResponse:
    return making.make(request, character.name, USUAL_SYSTEM, character.text)
