"""The Jinja environment, whose macros make the shared components."""

from functools import cache
from typing import Any
from urllib.parse import urlencode

import jinja2
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse

from calculators.charts import SIZES
from calculators.storage.address import Address
from calculators.storage.ids import new_id

from . import formats, pages

FILTERS = (
    formats.number,
    formats.percent,
    formats.rough_percent,
    formats.in_words,
    formats.signed,
    formats.plural,
    formats.listed,
)


def environment(**options: Any) -> jinja2.Environment:
    options.update(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja = jinja2.Environment(**options)
    jinja.globals.update(url=url, static=static, settings=settings)
    jinja.globals.update(menu=pages.menu, more_menu=pages.more_menu)
    jinja.globals.update(
        Address=Address, stamp=new_id, kept_sheets=pages.kept_sheets, CHART_SIZES=SIZES
    )
    jinja.filters.update({function.__name__: function for function in FILTERS})
    return jinja


def url(name: str, /, **query: object) -> str:
    return str(Address(_path_of(name), urlencode(query, doseq=True) if query else ""))


_path_of = cache(reverse)
