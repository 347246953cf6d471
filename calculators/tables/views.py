import json
import re
from collections.abc import Callable
from functools import cache, partial, wraps

from django.db.models import TextField
from django.db.models.functions import Cast, Length
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import resolve
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from calculators.probability import sheet_prices
from calculators.probability.budget import free_work, spend
from calculators.readers.tables import MOST_BYTES, MOST_ROWS, Book, TableError, export, read
from calculators.readers.tables.table import die_odds
from calculators.readers.text import Unreadable, shortened
from calculators.storage import limits, roll_log, sessions
from calculators.storage.address import Address
from calculators.storage.ids import id_for
from calculators.storage.outages import REST, Outage, writing
from calculators.web import replies
from calculators.web.buttons import Button, ButtonKind, Edge, give_buttons

from . import downloads, recent, results
from .forms import PreviewChartForm, RollForm, TableForm
from .guide import EXAMPLES
from .models import SavedTable

MANY_ROWS = 1000
LARGE_TABLE = 50_000  # characters, as typed


# The editor


def _posted(request: HttpRequest) -> TableForm:
    return TableForm(request.POST, request.FILES.get("file"))


@replies.shows_and_changes
@never_cache
def editor(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _preview(request, _posted(request))
    data = QueryDict(mutable=True)
    data["table"] = request.GET.get("table", "")  # from the home page's box
    if table_id := request.GET.get("from"):
        original = find(table_id)
        name = f"{shortened(original.name or 'Table', 70)} (copy)"
        data.update({"table": original.source, "die": original.die, "name": name})
        data["instead"] = original.opened.instead
    return _preview(request, TableForm(data))


def _preview(request: HttpRequest, form: TableForm) -> HttpResponse:
    if not form.upload and not form.data.get("table", "").strip():
        return _show(request, form, None)
    return _show(request, form, form.solve())


def _show(request: HttpRequest, form: TableForm, book: Book | None) -> HttpResponse:
    examples = {key: find(key).name for key in EXAMPLES}
    context = {
        "form": form,
        "book": book,
        "live": replies.is_live(request),
        "offered_name": export.own_name(book) if book else "",
        "chart_query": results.chart_query,
        "recent": recent.load(request),
        "examples": examples,
        "most_rows": MOST_ROWS,
        "most_bytes": MOST_BYTES,
    }
    response = replies.own_page(request, "tables/editor.html", context)
    if request.GET:
        response["X-Robots-Tag"] = "noindex"
    return response


@require_POST
@never_cache
def save(request: HttpRequest) -> HttpResponse:
    form = _posted(request)
    try:
        if not (book := form.solve()):
            return _show(request, form, None)
        source, die, name, instead = (
            form.cleaned_data[key] for key in ("table", "die", "name", "instead")
        )
        content = SavedTable.content_of(book, name or export.own_name(book), instead)
        size = len(source.encode()) + len(json.dumps(content))
        limits.use(limits.SAVES, max(limits.SMALLEST_SAVE, size // 1000))
        with writing():
            table, _ = SavedTable.objects.get_or_create(
                id=id_for(request.COOKIES.get(sessions.TICKET), source, die, name, instead),
                defaults={"source": source, "die": die, "content": content},
            )
    except limits.TooManyRequests as error:
        return _not_saved(request, form, str(error), 429, error.retry_after)
    except Outage:
        return _not_saved(request, form, "Our storage is not answering. Try again soon.", 503, REST)
    recent.note(request, table.id, table.name)
    return redirect("tables:saved", table.id)


def _not_saved(
    request: HttpRequest, form: TableForm, why: str, status: int, retry_after: int
) -> HttpResponse:
    """The editor again, so that the table is not lost."""
    form.add_error("table", f"Not saved. {why}")
    response = _show(request, form, None)
    response.status_code, response["Retry-After"] = status, retry_after
    return response


@require_POST
@csrf_exempt  # it stores nothing
def preview_file(
    request: HttpRequest, download: Callable[[Book, str], HttpResponse]
) -> HttpResponse:
    form = _posted(request)
    book = form.solve()
    if not book:
        return replies.errors(form.messages)
    return download(book, form.cleaned_data["name"])


@require_safe
@replies.cached_chart
def preview_chart(request: HttpRequest) -> HttpResponse:
    form = PreviewChartForm(request.GET)
    if not form.is_valid():
        return replies.errors(form.messages)
    data = form.cleaned_data
    try:
        odds = die_odds(data["die"])
    except TableError as error:
        return replies.errors({"die": [str(error)]})
    return replies.chart(request, {"rows": lambda: results.chart(odds, data["rows"], data["per"])})


# A saved table


def find(table_id: str) -> SavedTable:
    if not re.fullmatch("[a-z0-9-]{1,32}", table_id):
        raise Http404
    if table_id in EXAMPLES:
        return _example(table_id)
    stored = SavedTable.objects.filter(pk=table_id)
    for typed, kept in stored.values_list(Length("source"), Length(Cast("content", TextField()))):
        spend(sheet_prices.saved_table(kept))
        if typed > LARGE_TABLE:
            limits.begin_heavy_work()  # before it is loaded, which is half the work
    table = get_object_or_404(stored)
    if sum(len(part.rows) for part in table.book.tables) > MANY_ROWS:
        limits.begin_heavy_work()
    return table


@cache
def _example(table_id: str) -> SavedTable:
    with free_work():
        return SavedTable(
            table_id, EXAMPLES[table_id], "", SavedTable.content_of(read(EXAMPLES[table_id]))
        )


def of_saved_table(
    view: Callable[[HttpRequest, SavedTable], HttpResponse],
) -> Callable[..., HttpResponse]:
    """Look up the table for a view. Only its link protects it, so search engines must keep out."""

    @wraps(view)
    def found(request: HttpRequest, table_id: str) -> HttpResponse:
        response = view(request, find(table_id))
        response["X-Robots-Tag"] = "noindex"
        return response

    return found


@require_safe
@of_saved_table
def saved(request: HttpRequest, table: SavedTable) -> HttpResponse:
    form = RollForm(request.GET)
    address = Address(request.path, form.query())
    context = {
        "saved": table,
        "book": table.book,
        "form": form,
        "tray": roll_log.tray(request, address),
    }
    response = replies.live_page(request, "tables/saved.html", context, address)
    sessions.prepare(request, response)
    return response


@require_POST
@of_saved_table
def roll(request: HttpRequest, table: SavedTable) -> HttpResponse:
    form = RollForm(request.POST)
    address = Address(request.path.removesuffix("roll/"), form.query())
    if not form.is_valid():
        return replies.not_rolled(request, address)
    recent.note(request, table.id, table.name)
    return replies.rolled(
        request, address, lambda: results.rolls(table.book, table.name, **form.cleaned_data)
    )


def buttons(path: str, setup: QueryDict, edge: Edge) -> list[Button]:
    form = RollForm(setup)
    data = form.checked()
    try:
        table = find(resolve(path).kwargs["table_id"])
    except Http404:
        raise Unreadable("There is no saved table at that address.") from None
    roll = partial(results.rolls, table.book, table.name, **data)
    what = f"{table.book.tables[0].die} table"
    return [Button(ButtonKind.TABLE, table.name, what, page=Address(path, form.query()), roll=roll)]


give_buttons(saved, buttons)


@require_safe
@of_saved_table
def data_json(request: HttpRequest, table: SavedTable) -> HttpResponse:
    return downloads.json_file(table.book, table.name, is_attachment=False)


@require_safe
@of_saved_table
def data_csv(request: HttpRequest, table: SavedTable) -> HttpResponse:
    return downloads.csv_file(table.book, table.name)


@require_safe
@of_saved_table
def markdown(request: HttpRequest, table: SavedTable) -> HttpResponse:
    return downloads.markdown_file(table.book, table.name)


@require_safe
@of_saved_table
@replies.cached_chart
def chart(request: HttpRequest, table: SavedTable) -> HttpResponse:
    first = table.book.tables[0]
    texts = [row.text for row in first.rows]
    charts = {"rows": lambda: results.chart(first.odds, *results.bars(first), texts)}
    return replies.chart(request, charts)
