"""The kinds of reply that the apps share."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.views.decorators.http import require_http_methods

from calculators.charts import SIZES, THEMES, Chart
from calculators.charts import render as draw
from calculators.probability import TooCostly
from calculators.probability.budget import share_of_budget
from calculators.probability.notation.rolling import MOST_DICE, TooRare
from calculators.storage import limits, roll_log, sessions
from calculators.storage.address import LONGEST_QUERY, Address
from calculators.storage.caches import charts as drawn_charts
from calculators.storage.entries import Entry, Run
from calculators.storage.outages import Outage
from calculators.storage.stored import UnreadableData

from .fields import Choice
from .forms import Form

Rows = Iterable[Sequence[object]]
Tables = Mapping[str, Callable[[], Rows]]

MOST_AT_ONCE = 120  # rolls in one press
ROLLING_BUDGET = 400_000  # of a request's work, beyond the odds' share
CHART_CACHING = "public, max-age=86400"
# A spreadsheet runs a cell that starts like a formula. A leading apostrophe makes it text.
FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")

shows_and_changes = require_http_methods(["GET", "HEAD", "POST"])


def is_live(request: HttpRequest) -> bool:
    """Whether a page's script is asking, for a part of that page."""
    return request.META.get("HTTP_HX_REQUEST") == "true"


def live_page(
    request: HttpRequest, template: str, context: Mapping[str, object], address: Address
) -> HttpResponse:
    """A page that follows its form. Its script gets the parts that change, and the address."""
    response = render(request, template, {**context, "address": address, "live": is_live(request)})
    if is_live(request):
        response["HX-Replace-Url"] = str(address)
    patch_vary_headers(response, ["HX-Request"])  # or Back would show a bare fragment
    return response


def own_page(
    request: HttpRequest, template: str, context: Mapping[str, object], status: int = 200
) -> HttpResponse:
    """A page that shows a visitor's own data, or has a button that stores some."""
    response = render(request, template, context, status=status)
    sessions.prepare(request, response)
    return response


def refusal(message: str, status: int) -> HttpResponse:
    """For a page's script, which shows the message as it is."""
    return HttpResponse(message, content_type="text/plain; charset=utf-8", status=status)


def errors(messages: Mapping[str, list[str]], status: int = 400) -> HttpResponse:
    return JsonResponse({"errors": messages}, status=status)


def table(request: HttpRequest, tables: Tables, page: str) -> HttpResponse:
    """The table that the request names, as a CSV file."""
    form = Form(request.GET)
    field = form.fields["table"] = Choice("Table", {name: name for name in tables})
    if not form.is_valid():
        return errors(form.messages)
    name = form.cleaned_data["table"]
    return csv_file(tables[name](), page if name == field.initial else f"{page}-{name}")


class Written(str):
    """Rows that are CSV already, for a table too long to go cell by cell."""


def csv_bytes(rows: Rows) -> bytes:
    """Encoded as it goes, since a long table takes several times the memory as one string."""
    body = io.BytesIO()
    out = io.TextIOWrapper(body, "utf-8", newline="")
    writer = csv.writer(out)
    for row in rows:
        if isinstance(row, Written):
            out.write(row)
        else:
            writer.writerow([_inert(cell) for cell in row])
    out.flush()
    return body.getvalue()


def csv_file(rows: Rows, name: str) -> HttpResponse:
    body = csv_bytes(rows)
    if not body.isascii():
        # Excel needs the byte-order mark to see UTF-8; other readers are better off without one.
        body = codecs.BOM_UTF8 + body
    return download(body, f"{name.replace('/', '-')}.csv", "text/csv")


def _inert(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and FORMULA.match(cell) else cell


def download(text: str | bytes, filename: str, kind: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return HttpResponse(text, content_type=f"{kind}; charset=utf-8", headers=headers)


class ChartForm(Form):
    theme = Choice("Theme", {name: name for name in THEMES})
    size = Choice("Size", {name: name for name in SIZES})


def chart(request: HttpRequest, charts: Mapping[str, Callable[[], Chart]]) -> HttpResponse:
    """Draw the chart that the request names, and remember it."""
    form = ChartForm(request.GET)
    form.fields["chart"] = Choice("Chart", {name: name for name in charts})
    if not form.is_valid():
        return errors(form.messages)
    png = draw(
        charts[form.cleaned_data["chart"]](), form.cleaned_data["theme"], form.cleaned_data["size"]
    )
    drawn_charts.put(_chart_key(request), png)
    return _png(png)


def cached_chart(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a view that ends in `chart`. It runs only for a chart that is not known, in its turn."""

    @wraps(view)
    def known_or_drawn(request: HttpRequest, *arguments: object) -> HttpResponse:
        if png := drawn_charts.get(_chart_key(request)):
            return _png(png)
        limits.begin_chart()
        return view(request, *arguments)

    return known_or_drawn


def _chart_key(request: HttpRequest) -> str:
    return f"{request.path}?{request.META.get('QUERY_STRING', '')}"


def _png(png: bytes) -> HttpResponse:
    return HttpResponse(png, content_type="image/png", headers={"Cache-Control": CHART_CACHING})


def rolled(
    request: HttpRequest,
    address: Address,
    roll: Callable[[], list[Entry]],
    follow: roll_log.Follow | None = None,
) -> HttpResponse:
    try:
        with share_of_budget(ROLLING_BUDGET):
            rolls = roll()
    except TooRare:
        advice = "Nothing was rolled: in thousands of tries, what is given never came up."
        return problem(request, 400, "Too rare to roll", f"{advice} The odds are not affected.")
    except TooCostly:
        advice = (
            f"Nothing was rolled: one press can make {MOST_AT_ONCE} rolls, "
            f"of {MOST_DICE:,} dice at most. The odds are not affected."
        )
        return problem(request, 400, "Too many dice to show", advice)
    try:
        roll_log.record(request, address, rolls, follow=follow)
    except Outage:
        return _unsaved(request, address, rolls, "Our storage is not answering.")
    except UnreadableData as error:
        return _unsaved(request, address, rolls, str(error))
    return show_rolls(request, address)


def _unsaved(request: HttpRequest, address: Address, rolls: list[Entry], why: str) -> HttpResponse:
    """The game goes on: show the roll, and say that the log does not have it."""
    shown = [replace(roll_log.placed(roll, address), offer=None) for roll in rolls]
    tray = roll_log.Tray(address, 0, shown, [])
    context = {"tray": tray, "warning": f"This roll was not saved. {why}"}
    if is_live(request):
        response = render(request, "components/rolled.html", context)
    else:
        response = render(request, "site/roll.html", context, status=503)
    add_never_cache_headers(response)
    return response


def not_rolled(request: HttpRequest, address: Address, run: Run | None = None) -> HttpResponse:
    return show_rolls(request, address, "Nothing was rolled. Fix the marked field first.", run)


def not_followed(request: HttpRequest, address: Address, run: Run | None = None) -> HttpResponse:
    """A run that has moved on is simply shown as it stands."""
    warning = "" if run else "Only the latest roll can be pushed, and only once."
    return show_rolls(request, address, warning, run)


def show_rolls(
    request: HttpRequest, address: Address, warning: str = "", run: Run | None = None
) -> HttpResponse:
    """The dice tray for a script; otherwise a redirect, so that Reload and Back never roll."""
    page = roll_log.page_of(address)
    if not is_live(request) and len(page.query) <= LONGEST_QUERY:
        return go_to(page)
    context = {"tray": roll_log.tray(request, address, run), "warning": warning}
    template = "components/rolled.html" if is_live(request) else "site/roll.html"
    response = render(request, template, context)
    add_never_cache_headers(response)
    return response


def go_to(address: Address, place: str = "") -> HttpResponse:
    response = redirect(address.path)
    # Set afterwards, since Django refuses addresses half as long as ours may be.
    response["Location"] = f"{address}#{place}" if place else str(address)
    return response


def problem(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    """A failure that belongs to no field, in the form that the asker can use."""
    if is_live(request):
        response = refusal(f"{heading}. {advice}", status)
    elif request.path.endswith((".json", ".csv", ".png")):
        response = errors({"request": [f"{heading}. {advice}"]}, status)
    else:
        response = render(
            request, "site/problem.html", {"heading": heading, "advice": advice}, status=status
        )
    add_never_cache_headers(response)
    return response
