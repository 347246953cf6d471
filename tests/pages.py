"""Every page and address, for the tests that cover the whole site.

All come from the apps' own lists.
"""

import re
from importlib import import_module
from inspect import getmembers, isclass

from django.http import QueryDict

from calculators.web.editor import EditorForm
from calculators.web.forms import Form
from calculators.web.pages import all_pages, apps_with_pages

LIVE = [page.path for page in all_pages() if page.is_live]
CALCULATORS = [
    page.path
    for page in all_pages()
    if page.is_live and page.is_in_sitemap and page.app not in ("tables", "roll")
]
WITH_ROLL_BUTTON = [page.path for page in all_pages() if page.rolls]
PAGES = [
    "/",
    "/privacy/",
    *(page.path for page in all_pages()),
    *(f"{page.path}?{sample}" for page in all_pages() for sample in page.samples),
]
APPS = apps_with_pages()


def addresses_of(app):
    """Each of an app's addresses, with its pages' examples where one takes an argument."""
    example = next((page.arguments[0] for page in app.pages if page.arguments), "")
    routes = import_module(f"{app.name}.urls").urlpatterns
    if not example:  # as with rooms, which exist only once someone opens one
        routes = [route for route in routes if not route.pattern.converters]
    return [f"/{app.label}/{re.sub('<[^>]*>', example, str(route.pattern))}" for route in routes]


def fields_of(app):
    """The fields of all an app's forms, by name."""
    fields = {}
    for _, form in getmembers(import_module(f"{app.name}.forms"), isclass):
        if issubclass(form, Form) and form is not EditorForm:  # which has no box of its own
            for sample in ("", *(sample for page in app.pages for sample in page.samples)):
                fields |= form(QueryDict(sample)).fields
    return fields
