"""The tables that a visitor has saved or rolled on lately, kept in the session."""

from contextlib import suppress

from django.http import HttpRequest

from calculators.web import sessions
from calculators.web.formats import shortened
from calculators.web.limits import TooManyRequests
from calculators.web.outages import database

PART = "tables"
FORMAT = 1
KEPT = 20


def load(request: HttpRequest) -> list[dict[str, str]]:
    stored = database.attempt(lambda: sessions.read(request, PART))
    return stored["recent"] if stored else []


def note(request: HttpRequest, table_id: str, title: str) -> None:
    """A convenience, so never a reason for a roll or a save to fail."""
    if [entry["id"] for entry in load(request)[:1]] != [table_id]:
        with suppress(TooManyRequests):
            database.attempt(lambda: _put_first(request, table_id, title))


def _put_first(request: HttpRequest, table_id: str, title: str) -> None:
    with sessions.editing(request) as session:
        others = [entry for entry in session.get(PART, {}).get("recent", []) if entry["id"] != table_id]
        latest = {"id": table_id, "title": shortened(title, 60)}
        session[PART] = {"version": FORMAT, "recent": [latest, *others][:KEPT]}
