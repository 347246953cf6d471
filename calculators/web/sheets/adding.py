"""Add to sheet: the set-up on a page, as lines."""

from urllib.parse import parse_qsl, urlencode

from django.http import QueryDict

from calculators.storage.address import Address
from calculators.web.buttons import Button, buttons_at
from calculators.web.templating import url

from . import keys
from .forms import KeysForm
from .lines import Sheet, SheetLine

PASTE = "pasted"  # a page shows this text beside the fields that it filled in


def lines_for(path: str, setup: QueryDict) -> tuple[str, ...]:
    """Raises Unreadable if the set-up is wrong, or the page has nothing to roll."""
    if path == url("roll:page"):
        return _in_tray(KeysForm(setup))
    called = setup.get("called", "").rpartition(": ")[2]
    lines = [_line_for(button, called) for button in buttons_at(path, setup)]
    return Sheet.lines_in("\n".join(lines))


def _in_tray(tray: KeysForm) -> tuple[str, ...]:
    tray.checked()
    return Sheet.lines_in(tray.control("roll").typed) or (keys.USUAL,)


def _line_for(button: Button, called: str) -> str:
    if button.line:
        return str(SheetLine(called, button.line))
    fields = parse_qsl(button.page.query, keep_blank_values=True)
    query = urlencode([(name, value) for name, value in fields if name != PASTE])
    return str(SheetLine(called or button.label, str(Address(button.page.path, query))))
