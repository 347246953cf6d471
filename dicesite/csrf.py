"""Django's CSRF secrets, drawn in one call to the operating system and not one for each letter.

Every such call gives up the GIL. At 64 of them for a newcomer's page, threads spent a third of
their time handing it back and forth.
"""

import secrets

from django.middleware import csrf


def new_secret() -> str:
    """Letters and digits, each equally likely, as Django's own are."""
    letters = ""
    while len(letters) < csrf.CSRF_SECRET_LENGTH:
        letters += secrets.token_urlsafe(48).replace("-", "").replace("_", "")
    return letters[: csrf.CSRF_SECRET_LENGTH]


def install() -> None:
    csrf._get_new_csrf_string = new_secret
