"""A kept sheet as one line of a fight. The fight's address then holds its numbers."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from calculators.storage.address import Address
from calculators.web import replies
from calculators.web.buttons import USUAL_ATTACK, ButtonKind
from calculators.web.sheets.characters import SheetCharacter
from calculators.web.sheets.lines import SheetLine
from calculators.web.templating import url

from .access import for_anyone
from .content import Content, Meaning
from .models import Version
from .results import groups_of

SET_UP = ("party", "foes", "first", "level", "tap")
LINES = ("", "2", "3", "4", "5", "6")  # as the attack page numbers them


@require_safe
@for_anyone
def join_fight(request: HttpRequest, shown: Version) -> HttpResponse:
    """The fight in the query, with this character added to its party."""
    setup = QueryDict(mutable=True)
    for name in SET_UP:
        setup.setlist(name, [each for each in request.GET.getlist(name) if each.strip()])
    setup["party"] = f"{setup.get('party') or ''}\n{line_for(shown.content)}".strip()
    if not setup.get("level") and (level := _value(shown.content, "LEVEL")):
        setup["level"] = level
    return replies.go_to(Address(url("fight:page"), setup.urlencode()))


def line_for(content: Content) -> str:
    return f"{SheetLine(content.title, '').plain_label}: {character_of(content).figures}"


def character_of(content: Content) -> SheetCharacter:
    values = [f"{name} {_value(content, name)}" for name in ("AC", "HP") if _value(content, name)]
    meanings = [line.meaning for line in content.lines if line.meaning]
    attacks = [each for each in meanings if each.kind == ButtonKind.ATTACK]
    best = _attacks(max(attacks, key=lambda each: each.mean or 0)) if attacks else []
    texts = {line.id: line.text for line in content.lines}
    statistics, attack = ", ".join(values), ", ".join(best)
    return SheetCharacter(content.name, statistics, attack, groups_of(content), texts)


def _value(content: Content, name: str) -> str:
    return next((line.value for line in content.values[::-1] if line.label.upper() == name), "")


def _attacks(meaning: Meaning) -> list[str]:
    fields = USUAL_ATTACK | QueryDict(meaning.page.query).dict()
    attacks = []
    for line in LINES:
        if damage := fields.get(f"damage{line}"):
            bonus = str(fields.get(f"bonus{line}", fields["bonus"]))
            sign = "" if bonus.startswith(("+", "-")) else "+"
            count = f"{fields[f'attacks{line}']}x " if f"attacks{line}" in fields else ""
            attacks.append(f"{count}{sign}{bonus} {damage}")
    return attacks
