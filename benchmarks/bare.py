"""The site's WSGI application with one more page, /bare/, that does nothing: the baseline for ratios."""

import io
from urllib.parse import urlsplit

from django.http import HttpResponse
from django.urls import clear_url_caches, path

from dicesite.wsgi import application  # isort: skip  (it sets Django up for the import below)
from dicesite import urls

urls.urlpatterns.insert(0, path("bare/", lambda request: HttpResponse("Hello")))
clear_url_caches()

__all__ = ["application", "fetch"]


def fetch(address: str) -> tuple[int, bytes]:
    """One GET, without a server."""
    parts, statuses = urlsplit(address), []
    environ = {"REQUEST_METHOD": "GET", "PATH_INFO": parts.path, "QUERY_STRING": parts.query, "HTTP_HOST": "localhost"}
    extras = {"wsgi.input": io.BytesIO(), "wsgi.url_scheme": "http", "REMOTE_ADDR": "127.0.0.1", "SERVER_PORT": "80"}
    body = b"".join(application(environ | extras, lambda status, headers: statuses.append(status)))  # type: ignore[arg-type]
    return int(statuses[0][:3]), body
