"""The Jinja environment. Its macros make the shared components, and it renders several times as fast
as Django's own engine, which would spend an ordinary page's whole time allowance."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2
from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse

from calculators.charts import SIZES

from . import formats


def environment(**options: Any) -> jinja2.Environment:
    options.update(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja = jinja2.Environment(**options)
    jinja.globals.update(
        url=url, static=static if settings.DEBUG else cache(static), CHART_SIZES=SIZES, settings=settings
    )
    for function in (formats.number, formats.percent, formats.in_words, formats.signed, formats.plural, formats.listed):
        jinja.filters[function.__name__] = function
    return jinja


def url(name: str, **query: object) -> str:
    return f"{_path(name)}?{urlencode(query, doseq=True)}" if query else _path(name)


@cache
def _path(name: str) -> str:
    return reverse(name)


def static(name: str) -> str:
    """A static file's address, with a hash of its content so that browsers can keep it for good."""
    found = finders.find(name)
    assert isinstance(found, str), f"No static file {name}"
    return f"{settings.STATIC_URL}{name}?v={hashlib.sha256(Path(found).read_bytes()).hexdigest()[:10]}"
