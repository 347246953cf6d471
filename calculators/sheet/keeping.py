"""Opening a kept sheet, and storing each change to it as a version."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import msgspec
from django.core.exceptions import PermissionDenied
from django.db.models import F, QuerySet
from django.http import Http404, HttpRequest
from django.urls import reverse

from calculators.storage import limits
from calculators.storage.outages import Outage, database, writing
from calculators.storage.stored import Data
from calculators.web.pages import Resume, resumes

from .changes import described
from .content import FORMAT, Content
from .meanings import Reader
from .models import KeptSheet, Version

VERSIONS_KEPT = 50  # before the one on show
NOT_YOURS = "Ask the sheet’s owner for an edit link, or make a copy of your own."
MOST_TRIES = 100  # at one change, while others keep getting in first


def find(sheet_id: str) -> Version:
    """The version on show, with its sheet."""
    shown = Version.objects.filter(sheet_id=sheet_id, number=F("sheet__shown"))
    version = shown.select_related("sheet").first()
    if not version:
        raise Http404
    return version


def versions_of(sheet: KeptSheet) -> QuerySet[Version]:
    return Version.objects.filter(sheet=sheet).defer("stored").order_by("-number")


def owned(request: HttpRequest) -> list[KeptSheet]:
    """A visitor's sheets, the latest first."""
    eras = KeptSheet.granted(request)
    sheets = KeptSheet.objects.filter(pk__in=eras).order_by("-changed")
    found = database.attempt(lambda: list(sheets)) or []
    return [sheet for sheet in found if sheet.era == eras[sheet.id]]


@resumes
def to_resume(request: HttpRequest) -> list[Resume]:
    return [
        Resume(sheet.name, "Sheet", reverse("sheet:page", args=[sheet.id]))
        for sheet in owned(request)
    ]


def pay_for(stored: Data) -> None:
    limits.use(limits.SHEET_CHANGES, 1 + len(msgspec.json.encode(stored)) // 1000)


def locked(sheet_id: str, eras: dict[str, int]) -> KeptSheet:
    """Inside a transaction. The grant is checked again here, since it may just have been ended."""
    sheet = KeptSheet.objects.select_for_update().filter(pk=sheet_id).first()
    if not sheet:
        raise Http404
    if eras.get(sheet.id) != sheet.era:
        raise PermissionDenied(NOT_YOURS)
    return sheet


@contextmanager
def owning(request: HttpRequest, sheet_id: str) -> Iterator[KeptSheet]:
    eras = KeptSheet.granted(request)
    with writing():
        yield locked(sheet_id, eras)


def stamp_of(request: HttpRequest, *change: str) -> str:
    """The same for a form that is sent twice, and nothing for a request without a stamp."""
    stamp = request.POST.get("stamp")
    if "page" in request.GET:  # a calculator's token is new each time that the page is drawn
        stamp = request.POST.get("csrfmiddlewaretoken")
    return hashlib.sha256(repr((stamp, change)).encode()).hexdigest() if stamp else ""


def change(
    request: HttpRequest,
    sheet_id: str,
    edit: Callable[[Content], Content],
    stamp: str = "",
    restoring: int = 0,
) -> bool:
    """Make an edit to the sheet as it stands, and say if that changed it. May raise Unreadable.

    Reading its buttons may be slow, so that is done outside the lock. If another change has come
    in by then, the edit is made again on top of that one.
    """
    limits.use(limits.WRITES)
    reader = Reader()
    for tries in range(MOST_TRIES):
        shown = find(sheet_id)
        if stamp and _stands(stamp, shown):
            return False
        before = replace(shown.content, next_id=shown.sheet.next_id)
        after = edit(before).checked()
        if not restoring:  # that version has its meanings
            after = reader.settled(before, after)
        if after == before:
            return False
        words = f"Restored version {restoring}" if restoring else described(before, after)
        made = Version(change=words, stamp=stamp, parent=shown.number, stored=FORMAT.dump(after))
        if not tries:
            pay_for(made.stored)
        with owning(request, sheet_id) as sheet:
            if (sheet.shown, sheet.latest) == (shown.sheet.shown, shown.sheet.latest):
                _store(sheet, made, after)
                return True
    raise Outage("too many changes to one sheet at once")


def _stands(stamp: str, shown: Version) -> bool:
    """Whether the change with this stamp has been made, and not undone."""
    newest_first = versions_of(shown.sheet).values_list("number", "parent", "stamp")
    ancestor = shown.number
    for number, parent, its_stamp in newest_first:
        if number == ancestor:
            if its_stamp == stamp:
                return True
            ancestor = parent
    return False


def _store(sheet: KeptSheet, version: Version, content: Content) -> None:
    sheet.latest += 1
    sheet.shown, sheet.name, sheet.next_id = sheet.latest, content.title, content.next_id
    sheet.save()
    version.sheet, version.number = sheet, sheet.latest
    version.save()
    old = Version.objects.filter(sheet=sheet, number__lt=sheet.latest - VERSIONS_KEPT)
    old.exclude(number=version.parent).delete()


def can_undo(shown: Version) -> bool:
    """The latest version's parent is kept however old it is."""
    latest = shown.sheet.latest
    return shown.parent > 0 and (shown.number == latest or shown.parent >= latest - VERSIONS_KEPT)


def undo(request: HttpRequest, sheet_id: str, stamp: str) -> None:
    """`stamp` is the number of the version to take back, if the request names one."""
    limits.use(limits.WRITES)
    with owning(request, sheet_id) as sheet:
        shown = find(sheet_id)
        if can_undo(shown) and stamp in ("", str(shown.number)):
            earlier = Version.objects.get(sheet=sheet, number=shown.parent)
            sheet.shown, sheet.name = earlier.number, earlier.content.title
            sheet.save()
