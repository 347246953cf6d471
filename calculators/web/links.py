"""Links to hold up to another phone: QR codes, and those whose secret makes a browser an owner."""

import io
from typing import NamedTuple

import segno
from django.http import HttpRequest
from markupsafe import Markup


class SecretLink(NamedTuple):
    address: str
    code: Markup


def qr_code(address: str) -> str:
    """As SVG, which can stand alone or in a page."""
    out = io.BytesIO()
    code = segno.make(address, micro=False)
    code.save(out, "svg", xmldecl=False, omitsize=True, light="white", svgclass="qr")
    return out.getvalue().decode()


def with_secret(request: HttpRequest, path: str, secret: str) -> SecretLink:
    """The secret goes after the #, which no browser sends to a server."""
    address = f"{request.build_absolute_uri(path)}#{secret}"
    return SecretLink(address, Markup(qr_code(address)))
