"""The sheet that a visitor last rolled from or changed. Its address is the only other copy."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from calculators.storage import sessions
from calculators.storage.limits import TooManyRequests
from calculators.storage.outages import database
from calculators.storage.stored import Format, UnreadableData
from calculators.web.formats import plural
from calculators.web.pages import Resume, resumes
from calculators.web.sheets.lines import Sheet

PART = "sheet"


@dataclass(frozen=True)
class Last:
    sheet: Sheet
    is_changed: bool = False  # and not rolled from since, so any bookmark is still of the old one


FORMAT = Format("Your sheet", 1, Last)


def load(request: HttpRequest) -> Last:
    stored = database.attempt(lambda: request.session.get(PART))
    with suppress(UnreadableData):
        return FORMAT.load(stored)
    return Last(Sheet())


def add(request: HttpRequest, texts: Iterable[str], on_show: Sheet | None = None) -> Sheet:
    """Lines join the sheet on show, or else the last one."""
    with sessions.editing(request) as session:
        last = _last_in(session)
        before = on_show or last.sheet
        sheet = before.with_loose(texts).checked()
        if sheet != last.sheet:
            session[PART] = FORMAT.dump(Last(sheet, is_changed=bool(before.texts)))
    return sheet


def note(request: HttpRequest, last: Last) -> None:
    """A convenience, and so never a reason for a roll or a change to fail."""

    def store() -> None:
        with sessions.editing(request) as session:
            _last_in(session)
            session[PART] = FORMAT.dump(last)

    if load(request) != last:
        with suppress(TooManyRequests, UnreadableData):
            database.attempt(store)


def _last_in(session: dict[str, Any]) -> Last:
    return FORMAT.load(session[PART]) if PART in session else Last(Sheet())


@resumes
def to_resume(request: HttpRequest) -> list[Resume]:
    sheet = load(request).sheet
    if not sheet.texts:
        return []
    buttons = plural(sum(not (line.is_heading or line.is_note) for line in sheet.lines), "button")
    return [
        Resume(sheet.name or "My sheet", f"A sheet of {buttons}, not kept yet", str(sheet.address))
    ]
