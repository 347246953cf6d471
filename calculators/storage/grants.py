"""Who may change a shared thing, with no accounts.

Its maker has a grant in their session. A link with a secret gives another session one. A grant
names the thing's era, so starting a new era ends them all at once.
"""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.db import models
from django.http import HttpRequest

from . import sessions
from .outages import database
from .stored import Format, UnreadableData

PART = "grants"
MOST_LINKS = 100  # to one thing. Past this the oldest stops working
SECRET = re.compile(r"\b[0-9a-f]{32}\b")


@dataclass(frozen=True)
class Grants:
    eras: dict[str, dict[str, int]]  # by the kind of thing, and then by its id


FORMAT = Format("Your list of sheets", 1, Grants)


class Shared(models.Model):
    """A thing with an id that cannot be guessed, and secret links that let others change it."""

    id = models.CharField(primary_key=True, max_length=32, editable=False)
    links = models.JSONField(default=list)  # the digests of their secrets

    class Meta:
        abstract = True

    def add_link(self) -> str:
        """A new secret, which only the caller will ever know."""
        secret = secrets.token_hex(16)
        self.links = [*self.links, _digest(secret)][-MOST_LINKS:]
        return secret

    def opens_with(self, typed: str) -> bool:
        """`typed` is a whole link, or its secret alone."""
        secret = SECRET.search(typed.lower())
        return secret is not None and _digest(secret[0]) in self.links


class Owned(Shared):
    era = models.PositiveIntegerField(default=1)

    class Meta:
        abstract = True

    @classmethod
    def granted(cls, request: HttpRequest) -> dict[str, int]:
        """The era of each of a visitor's grants for things of this kind, by id."""
        stored = database.attempt(lambda: request.session.get(PART))
        with suppress(UnreadableData):
            return FORMAT.load(stored).eras.get(cls.__name__, {})
        return {}

    @classmethod
    @contextmanager
    def granting(cls, request: HttpRequest) -> Iterator[dict[str, int]]:
        """Those grants, to change in place, in one transaction with the block's own writes."""
        with sessions.editing(request) as session:
            grants = FORMAT.load(session[PART]) if PART in session else Grants({})
            yield grants.eras.setdefault(cls.__name__, {})
            session[PART] = FORMAT.dump(grants)

    def is_owned_by(self, request: HttpRequest) -> bool:
        return self.granted(request).get(self.id) == self.era

    def start_era(self) -> None:
        self.era += 1
        self.links = []


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
