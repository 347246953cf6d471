"""Django's database sessions, with changes that survive simultaneous requests.

Stock sessions load at the start of a request and save at the end, so the last write wins. Here
every change goes through `editing`, which loads, changes and saves under one lock.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.crypto import salted_hmac

from . import limits

TICKET = "visitor"
VAST = 100_000  # characters, compressed


class SessionStore(db.SessionStore):
    def _validate_session_key(self, key: str | None) -> bool:
        """A cookie is anyone's text, and PostgreSQL raises an error on some."""
        return bool(key and len(key) >= 8 and key.isascii() and key.isalnum())

    def adopt(self, key: str, data: dict[str, Any]) -> None:
        """Take on data that is already saved, so that the middleware sends the cookie for it."""
        self._session_key, self._session_cache = key, data
        self.accessed = self.modified = True

    def save(self, must_create: bool = False) -> None:
        """Leave the row alone: saving here, outside the lock, would undo other requests' changes."""


def prepare(request: HttpRequest, response: HttpResponse) -> None:
    """Finish a page that shows a visitor's own data, or has a button that stores some.

    A GET stores nothing, so a newcomer has no session yet, and simultaneous first rolls would each
    start their own. A random ticket, from which the session's key is derived, brings them to one.
    """
    patch_cache_control(response, private=True, no_cache=True)
    if TICKET not in request.COOKIES:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(TICKET, secrets.token_hex(16), secure=secure, httponly=True, samesite="Lax")


def read(request: HttpRequest, part: str) -> Any:
    return request.session.get(part)


@contextmanager
def editing(request: HttpRequest) -> Iterator[dict[str, Any]]:
    """The session's data, to change in place. Keep the block short: SQLite has one lock for everyone."""
    limits.use(limits.WRITES)
    store = request.session
    assert isinstance(store, SessionStore)
    if _is_vast(store.session_key):
        limits.begin_heavy_work()
    with transaction.atomic():
        row = _locked_row(request)
        data = store.decode(row.session_data) if row.expire_date > timezone.now() else {}
        yield data
        row.session_data = store.encode(data)
        row.expire_date = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
        row.save(force_update=True)
    store.adopt(row.session_key, data)


def _is_vast(key: str | None) -> bool:
    """A log full of thousand-dice rolls is slow to rewrite."""
    sizes = Session.objects.filter(pk=key).values_list(Length("session_data"), flat=True)
    return bool(key) and any(size > VAST for size in sizes)


def _locked_row(request: HttpRequest) -> Session:
    rows = Session.objects.select_for_update()
    key = request.session.session_key
    if key and (row := rows.filter(pk=key).first()):
        return row
    ticket = request.COOKIES.get(TICKET) or secrets.token_hex(16)
    key = salted_hmac("dicesite.session", ticket, algorithm="sha256").hexdigest()[:32]
    return rows.get_or_create(pk=key, defaults={"expire_date": timezone.now()})[0]
