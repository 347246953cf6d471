"""Reading, previewing and saving a table."""

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from calculators.probability import work_budget
from calculators.probability.tables import MOST_BYTES, MOST_ROWS, Book, TableError
from calculators.probability.tables.table import die_odds
from calculators.web import replies, sessions

from . import recent, results, saved
from .examples import EXAMPLES
from .forms import ChartForm, TableForm
from .models import SavedTable


def _posted(request: HttpRequest) -> TableForm:
    return TableForm(request.POST, request.FILES.get("file"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _preview(request, _posted(request))
    data = QueryDict(mutable=True)
    if table_id := request.GET.get("from"):
        original = saved.find(table_id)
        data.update({"table": original.source, "die": original.die})
    return _preview(request, TableForm(data))


def _preview(request: HttpRequest, form: TableForm) -> HttpResponse:
    is_blank = not (form.upload or form.data.get("table", "").strip())
    return _show(request, form, None if is_blank else form.solve())


def _show(request: HttpRequest, form: TableForm, book: Book | None) -> HttpResponse:
    context = {"form": form, "book": book, "chart_query": results.chart_query}
    if replies.is_live(request):
        return render(request, "tables/live.html", context)
    examples = {key: saved.find(key).book.tables[0].title for key in EXAMPLES}
    extras = {"recent": recent.load(request), "examples": examples, "most_rows": MOST_ROWS, "most_bytes": MOST_BYTES}
    response = render(request, "tables/editor.html", context | extras)
    sessions.prepare(request, response)
    if "from" in request.GET:
        response["X-Robots-Tag"] = "noindex"
    return response


@require_POST
@never_cache
def save(request: HttpRequest) -> HttpResponse:
    form = _posted(request)
    if not (book := form.solve()):
        return _show(request, form, None)
    data = form.cleaned_data
    table = SavedTable.objects.create(source=data["table"], die=data["die"], content=SavedTable.content_of(book))
    recent.note(request, table.id, book.tables[0].title)
    return redirect("tables:saved", table.id)


@require_POST
@csrf_exempt  # it stores nothing
def data_json(request: HttpRequest) -> HttpResponse:
    form = _posted(request)
    book = form.solve()
    return JsonResponse(results.as_json(book)) if book else replies.errors(form.messages)


@require_safe
def chart(request: HttpRequest) -> HttpResponse:
    if known := replies.known_chart(request):
        return known
    form = ChartForm(request.GET)
    if not form.is_valid():
        return replies.errors(form.messages)
    data = form.cleaned_data
    try:
        with work_budget():
            odds = die_odds(data["die"])
    except TableError as error:
        return replies.errors({"die": [str(error)]})
    return replies.chart(request, {"rows": lambda: results.chart(odds, data["rows"], data["per"])})
