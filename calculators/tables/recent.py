"""The tables that a visitor has saved or rolled on lately, kept in the session.

They are a convenience, and so never a reason for a page, a roll or a save to fail.
"""

from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from django.http import HttpRequest
from django.urls import reverse

from calculators.readers.text import shortened
from calculators.storage import sessions
from calculators.storage.limits import TooManyRequests
from calculators.storage.outages import database
from calculators.storage.stored import Format, UnreadableData
from calculators.web.pages import Resume, resumes

PART = "tables"
KEPT = 20
ON_HOME_PAGE = 4


@dataclass(frozen=True)
class Listing:
    id: str
    title: str


@dataclass(frozen=True)
class Listings:
    recent: list[Listing]  # newest first


FORMAT = Format("Your list of tables", 1, Listings)


def load(request: HttpRequest) -> list[Listing]:
    stored = database.attempt(lambda: request.session.get(PART))
    with suppress(UnreadableData):
        return FORMAT.load(stored).recent
    return []


@resumes
def to_resume(request: HttpRequest) -> list[Resume]:
    return [
        Resume(listing.title, "Random table", reverse("tables:saved", args=[listing.id]))
        for listing in load(request)[:ON_HOME_PAGE]
    ]


def note(request: HttpRequest, table_id: str, name: str) -> None:
    if [listing.id for listing in load(request)[:1]] != [table_id]:
        with suppress(TooManyRequests, UnreadableData):
            database.attempt(
                lambda: _put_first(request, table_id, shortened(name or "Untitled", 60))
            )


def _put_first(request: HttpRequest, table_id: str, name: str) -> None:
    with sessions.editing(request) as session:
        listed = FORMAT.load(session[PART]).recent if PART in session else []
        others = [listing for listing in listed if listing.id != table_id]
        own = [listing for listing in listed if listing.id == table_id]
        latest = own or [Listing(table_id, _unlike(others, name))]
        session[PART] = FORMAT.dump(Listings([*latest, *others][:KEPT]))


def _unlike(others: list[Listing], name: str) -> str:
    """A second table of one name is "Loot (2)"."""
    taken = {listing.title for listing in others}
    names = (f"{name} ({number})" for number in range(2, KEPT + 2))
    return next(each for each in chain([name], names) if each not in taken)
