"""Edit links, ending them, and deleting a sheet."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST, require_safe

from calculators.readers.text import Unreadable
from calculators.storage import limits
from calculators.web import links, replies

from . import keeping, making
from .access import for_anyone, for_owners, path_of, show
from .models import KeptSheet, Version

NO_SUCH_LINK = "That is not an edit link of this sheet, or its owner has ended it."


@require_safe
@for_owners
def page(request: HttpRequest, shown: Version) -> HttpResponse:
    return show(request, "owners", shown, link="")


@require_POST
@for_owners
def new_link(request: HttpRequest, shown: Version) -> HttpResponse:
    limits.use(limits.WRITES)
    with keeping.owning(request, shown.sheet.id) as sheet:
        secret = sheet.add_link()
        sheet.save(update_fields=["links"])
    link = links.with_secret(request, f"{path_of(shown)}own/", secret)
    response = show(request, "owners", shown, link=link)
    add_never_cache_headers(response)
    return response


@replies.shows_and_changes
@for_anyone
def take_link(request: HttpRequest, shown: Version) -> HttpResponse:
    if request.method != "POST":
        if shown.sheet.is_owned_by(request):
            return redirect(path_of(shown) + "#main")  # or the secret would go along
        return show(request, "own", shown, typed="", error="")
    typed = request.POST.get("link", "")
    try:
        if not shown.sheet.opens_with(typed):
            raise Unreadable(NO_SUCH_LINK)
        with KeptSheet.granting(request) as eras:
            making.grant(eras, shown.sheet)
    except Unreadable as error:
        response = show(request, "own", shown, typed=typed, error=str(error))
        response.status_code = 403
        return response
    return redirect(path_of(shown))


@require_POST
@for_owners
def end_others(request: HttpRequest, shown: Version) -> HttpResponse:
    with KeptSheet.granting(request) as eras:
        sheet = keeping.locked(shown.sheet.id, eras)
        sheet.start_era()
        sheet.save(update_fields=["era", "links"])
        eras[sheet.id] = sheet.era
    return redirect(path_of(shown) + "owners/?ended")


@require_POST
@for_owners
def delete(request: HttpRequest, shown: Version) -> HttpResponse:
    with KeptSheet.granting(request) as eras:
        keeping.locked(shown.sheet.id, eras).delete()
        del eras[shown.sheet.id]
    return redirect("sheet:start")
