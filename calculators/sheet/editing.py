"""The views that change a kept sheet. All are for its owners."""

from collections.abc import Callable
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from calculators.readers.text import Unreadable
from calculators.storage.address import Address
from calculators.web import replies
from calculators.web.sheets.adding import lines_for
from calculators.web.sheets.lines import USUAL_SYSTEM, Sheet
from calculators.web.sheets.pasting import Pasted

from . import access, edits, keeping, making, merging
from .access import for_owners, path_of, show
from .content import Content
from .forms import AddForm, EditForm, TextForm
from .models import Version


@require_POST
@for_owners
def add(request: HttpRequest, shown: Version) -> HttpResponse:
    form = AddForm(request.POST)
    if not form.is_valid():
        return show(request, "add", shown, adding=form)
    text = form.cleaned_data["text"] or ""
    try:
        pasted = edits.read_paste(text, shown.content)
        return _add(request, shown.sheet.id, pasted, keeping.stamp_of(request, text))
    except access.REFUSALS as error:
        form.add_error("text", access.reason(error))
        return access.refused(show(request, "add", shown, adding=form), error)


def _add(request: HttpRequest, sheet_id: str, pasted: Pasted, stamp: str) -> HttpResponse:
    keeping.change(request, sheet_id, lambda content: edits.added(content, pasted), stamp)
    return redirect("sheet:page", sheet_id)


@require_POST
def add_setup(request: HttpRequest) -> HttpResponse:
    """Add to sheet, from any page. With several sheets it asks which, and is then posted again."""
    sheets = keeping.owned(request)
    chosen = request.GET.get("to")
    if chosen is None and not sheets[1:]:
        chosen = sheets[0].id if sheets else ""
    try:
        if page := request.GET.get("page"):
            texts = lines_for(page, request.POST)
        else:
            texts = Sheet.lines_in(request.POST.get("text", ""))
        if chosen is None:
            return render(request, "sheet/which.html", {"sheets": sheets, "texts": texts})
        if not chosen:
            return making.make(request, "", USUAL_SYSTEM, "\n".join(texts))
        if not any(sheet.id == chosen for sheet in sheets):
            raise PermissionDenied
        return _add(request, chosen, Pasted([], texts), keeping.stamp_of(request, *texts))
    except Unreadable as error:
        return replies.problem(request, 400, "Nothing was added to your sheet", str(error))


@require_POST
@for_owners
def undo(request: HttpRequest, shown: Version) -> HttpResponse:
    keeping.undo(request, shown.sheet.id, request.POST.get("stamp", ""))
    return redirect(path_of(shown))


@never_cache
@replies.shows_and_changes
@for_owners
def editor(request: HttpRequest, shown: Version) -> HttpResponse:
    """Every press in it is one form, so that a name which was being typed is saved with it."""
    if request.method != "POST":
        form = EditForm(request.GET)
        form.is_valid()
        return _editor(request, shown, form.cleaned_data.get("open"))
    form = EditForm(request.POST)
    if not form.is_valid():
        return _editor(request, shown, form.cleaned_data.get("line"), form)
    try:
        text = form.cleaned_data["text"]
        stamp = keeping.stamp_of(request, text) if text else ""
        was_typed = keeping.change(request, shown.sheet.id, form.applied, stamp)
    except access.REFUSALS as error:
        form.add_error(None, access.reason(error))
        response = _editor(request, shown, form.cleaned_data["line"], form)
        return response if replies.is_live(request) else access.refused(response, error)
    if "undo" in request.POST:
        keeping.undo(request, shown.sheet.id, "" if was_typed else request.POST["undo"])
    if (onward := request.POST.get("go")) in ("", "text/", "versions/", "owners/"):
        return redirect(path_of(shown) + onward)
    if replies.is_live(request):
        return _editor(request, keeping.find(shown.sheet.id), form.stays_open)
    if form.stays_open:
        return replies.go_to(Address(request.path, f"open={form.stays_open}"), "opened")
    return redirect(request.path)


def _editor(
    request: HttpRequest, shown: Version, line_id: int | None, refused: EditForm | None = None
) -> HttpResponse:
    template = "editor_form" if replies.is_live(request) else "editor"
    form = refused or EditForm(QueryDict())
    return show(request, template, shown, form=form, opened=shown.content.line(line_id))


@replies.shows_and_changes
@for_owners
def text(request: HttpRequest, shown: Version) -> HttpResponse:
    if request.method != "POST":
        as_it_stands = QueryDict(mutable=True)
        as_it_stands["rolls"] = shown.content.text
        return show(request, "text", shown, form=TextForm(as_it_stands), base=shown.number)
    form = TextForm(request.POST)
    form.is_valid()
    base = form.cleaned_data.get("version") or shown.number
    if form.errors:
        return show(request, "text", shown, form=form, base=base)
    try:
        rewrite = _rewriting(shown, base, Sheet.lines_in(form.cleaned_data["rolls"]))
        stamp = keeping.stamp_of(request, form.cleaned_data["rolls"])
        keeping.change(request, shown.sheet.id, rewrite, stamp)
    except merging.Clash as clash:
        present = keeping.find(shown.sheet.id)
        return show(request, "text", present, form=form, base=present.number, clash=str(clash))
    except access.REFUSALS as error:
        form.add_error("rolls", access.reason(error))
        return access.refused(show(request, "text", shown, form=form, base=base), error)
    return redirect(path_of(shown))


def _rewriting(shown: Version, base: int, texts: tuple[str, ...]) -> Callable[[Content], Content]:
    opened = Version.objects.filter(sheet=shown.sheet, number=base).first()
    if not opened:
        raise merging.Clash("The sheet has changed a great deal since you opened this.")
    return lambda present: merging.merged(opened.content, texts, present)


@replies.shows_and_changes
@for_owners
def versions(request: HttpRequest, shown: Version) -> HttpResponse:
    """A GET shows the version that it names, and a POST restores it."""
    form = TextForm(request.POST or request.GET)
    form.is_valid()
    listed = keeping.versions_of(shown.sheet)
    chosen = listed.defer(None).filter(number=form.cleaned_data.get("version") or 0).first()
    if request.method != "POST":
        return show(request, "versions", shown, versions=listed, chosen=chosen)
    if not chosen:
        raise Http404

    def restored(present: Content) -> Content:
        return replace(chosen.content, next_id=present.next_id)

    keeping.change(request, shown.sheet.id, restored, restoring=chosen.number)
    return redirect(path_of(shown))
