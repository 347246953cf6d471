"""The home page's box: which page answers a text. Each page's own reader has the say."""

import re
from contextlib import suppress
from urllib.parse import urlencode

from django.forms import ValidationError

from calculators.average.views import calculator as average
from calculators.probability import TooCostly, anydice
from calculators.probability.notation import LONGEST, NotationError
from calculators.probability.notation.grammar import COMMAND
from calculators.probability.ranges import RANGE, range_of
from calculators.probability.rules import LONGEST_RULE, parse_rule
from calculators.probability.rules.shorthand import band_in
from calculators.readers import creatures
from calculators.readers.text import DIE, Unreadable
from calculators.roll.results import Buttons
from calculators.storage.address import LONGEST_QUERY, Address
from calculators.web.pages import all_games, menu
from calculators.web.rule_values import belongs_on_the_rules_page, read_rolls
from calculators.web.sheets import pasting
from calculators.web.sheets.lines import USUAL_SYSTEM, Sheet
from calculators.web.sheets.pasting import LONGEST_PASTE
from calculators.web.templating import url

TOO_LONG = "That is too long for this box. Paste it under Your sheets, or Random tables."
A_LINE_OF_A_RULE = re.compile(
    r"^[ \t]*(?:(?:let )?[^\W\d]\w* *=(?!=)|(?:repeat|given)\b.*[<>=])|: *otherwise[ .]*$",
    re.MULTILINE | re.IGNORECASE,
)
AN_OUTCOME = re.compile(r"(?P<band>[0-9]+(?:[-–][0-9]+|[-+–])?):? (?P<name>[^\W\d][^:]*)")
AN_ORDER = re.compile(r"roll:? +(?:an? +)?", re.IGNORECASE)
A_STATEMENT = re.compile(r"^[ \t]*(?:output |function:|loop [A-Z_]+ over )", re.MULTILINE)
A_ROW = re.compile(r"^[| ]*[0-9]+(?: ?[-–] ?[0-9]+)?[.):|\t ]+[^-+*/.):|\s]", re.MULTILINE)
MOST_OUTCOMES = 3  # up to this many rows may be a rule's, as in "7-9: Partial"
A_SKILL = re.compile(r"([0-9]{1,3}) ?%")
ASKING = re.compile(
    r"(?:what(?:’s|'s| is| are) )?(?:the )?(?:chances?|odds|probability) (?:of|to) "
    r"(?:roll(?:ing)? |get(?:ting)? )?",
    re.IGNORECASE,
)
TARGET_FIRST = re.compile(r"(?P<totals>.{1,30}?) (?:on|with) (?P<roll>\S{1,60}?)\??")
TARGET_LAST = re.compile(r"(?P<roll>\S{1,60}),? (?P<totals>.{1,30}?)\??")
SIGNS = {"under": "<", "below": "<", "over": ">", "above": ">", "at least": ">=", "at most": "<="}


def page_for(text: str) -> Address:
    """Raises Unreadable if it is too long for an address, or lists a creature that is unknown."""
    text = text.replace("\r\n", "\n").strip()
    if len(text) > LONGEST_PASTE:
        raise Unreadable(TOO_LONG)
    if _is_a_program(text):
        address = _page("anydice:page", program=text)
    else:
        address = _for_lines(text) if "\n" in text else _for_one_line(text)
    if len(address.query) > LONGEST_QUERY:
        raise Unreadable(TOO_LONG)
    return address


def _for_one_line(text: str) -> Address:
    if asked := _named(text) or _with_a_target(text):
        return asked
    if skill := A_SKILL.fullmatch(text):
        return _page("d100:check", skill=skill[1])
    pasted = pasting.read(text, USUAL_SYSTEM) if pasting.named_in(text) else _pasted(text)
    if pasted and any(creature.has_statistics for creature in pasted.creatures):
        return pasted.added_to(Sheet()).address
    if creatures.has_an_attack(text):
        return _page("attack:page", paste=text)
    if rule := _with_outcomes(text):
        return _page("rule:page", rule=rule)
    if roll := _ordered(text):
        return _page("roll:page", roll=roll)
    if _is_a_roll(text):
        return _page("average:page", roll=text)
    if _is_meant_as_a_program(text):
        return _page("anydice:page", program=text)
    if _is_a_rule(text) or belongs_on_the_rules_page(text[:LONGEST_RULE], []):
        return _page("rule:page", rule=text)
    # If nothing reads it, the page for rolls has the most advice.
    return _sheet_of(pasted) or _page("average:page", roll=text)


def _for_lines(text: str) -> Address:
    if A_STATEMENT.search(text) and _is_meant_as_a_program(text):
        return _page("anydice:page", program=text)
    if A_LINE_OF_A_RULE.search(text):  # even with a mistake in it, which that page will point at
        return _page("rule:page", rule=text)
    pasted = _pasted(text)
    if pasted and pasted.creatures:
        return pasted.added_to(Sheet()).address
    rows = len(A_ROW.findall(text))
    if rows <= MOST_OUTCOMES and (_is_a_rule(text) or _has_bands_under_dice(text)):
        return _page("rule:page", rule=text)
    if rows < 2 and (sheet := _sheet_of(pasted)):
        return sheet
    return _page("tables:page", table=text)


def _named(text: str) -> Address | None:
    """A page, a game or an example, by its name or the first words of that."""
    places = [(page.menu, Address(page.path)) for page in menu()]
    places += [(page.name, Address(page.path)) for page in menu()]
    places += [
        (name, Address(url("average:page"), query)) for name, query in average.preset_queries
    ]
    places += all_games()
    start = f"{text} ".casefold()
    if not text[:3].isalpha():  # as "d100" is a roll
        return None
    return next((place for name, place in places if f"{name} ".casefold().startswith(start)), None)


def _with_a_target(text: str) -> Address | None:
    """As in "chance of 15 or more on 3d6", or "d100 under 45"."""
    question = ASKING.sub("", text.lower(), count=1)
    for order in TARGET_FIRST, TARGET_LAST:
        asked = order.fullmatch(question)
        if not asked or not re.search(DIE, asked["roll"]):
            continue
        totals = re.sub("|".join(SIGNS), lambda word: SIGNS[word[0]], asked["totals"])
        found = RANGE.fullmatch(totals)
        if not found or asked["totals"][0] in "+-<>":  # those are notation, with its own meaning
            continue
        roll = asked["roll"].rstrip(",")
        low, high = wanted = range_of(found)
        if high is None:
            return _page("average:page", roll=roll, target=str(low))
        if low is None:
            return _page("average:page", roll=roll, target=str(high), view="at-most")
        if order is TARGET_FIRST:
            return _page("average:page", roll=roll, bands=str(wanted))
    return None


def _with_outcomes(text: str) -> str:
    """The rule that "2d6, 10+ hit, 7-9 partial, 6- miss" stands for."""
    roll, *parts = (part.strip() for part in re.split("[,;]", text))
    outcomes = [found for part in parts if (found := AN_OUTCOME.fullmatch(part))]
    if len(outcomes) < max(2, len(parts)) or not re.search(DIE, roll):
        return ""
    if all(found["band"].isdecimal() for found in outcomes):  # as in "2d6, 3 fire, 4 cold"
        return ""
    return "\n".join([roll, *(f"{found['band']}: {found['name']}" for found in outcomes)])


def _ordered(text: str) -> str:
    """The dice that "roll 2d6+3" asks for. A bot's command stays, since it changes some words."""
    if order := AN_ORDER.match(text):
        text = text[order.end() :]
    elif not COMMAND.match(text.lower()):
        return ""
    return text if _is_a_roll(text) else ""


def _has_bands_under_dice(text: str) -> bool:
    """As "Hit: 15+" is under "Roll 2d10". A random table's rows have two ends."""
    first, *lines = text.split("\n")
    if ":" in first.rstrip(": ") or not re.search(DIE, first):
        return False
    bands = [band_in(side) for line in lines if ":" in line for side in line.split(":", 1)]
    return any(len(band) == 1 and band[0][0] != "=" for band in bands)


def _page(route: str, **setup: str) -> Address:
    return Address(url(route), urlencode({name: text for name, text in setup.items() if text}))


def _pasted(text: str) -> pasting.Pasted | None:
    """Creatures' names, one to a line, are a table to roll on."""
    with suppress(Unreadable):
        return pasting.read_without_names(text, USUAL_SYSTEM)
    return None


def _sheet_of(pasted: pasting.Pasted | None) -> Address | None:
    """The sheet, if most of its lines are buttons."""
    if not pasted:
        return None
    with suppress(Unreadable):
        sheet = pasted.added_to(Sheet())
        places = [place for group in Buttons(sheet).groups for place in group.places]
        if 2 * sum(bool(place.button) for place in places) > len(places):
            return sheet.address
    return None


def _is_a_roll(text: str) -> bool:
    with suppress(ValidationError, TooCostly):
        return len(text) <= LONGEST and bool(read_rolls(text))
    return False


def _is_a_rule(text: str) -> bool:
    with suppress(NotationError):
        rule = parse_rule(text).rule
        return bool(rule.outcomes) or len(rule.names) > 1
    return False


def _is_a_program(text: str) -> bool:
    with suppress(anydice.ProgramError, TooCostly):
        return anydice.looks_like_a_program(text) and bool(anydice.parse(text))
    return False


def _is_meant_as_a_program(text: str) -> bool:
    """Though it has a mistake, which that page will point at."""
    try:
        parse_rule(text)
    except NotationError:
        return anydice.looks_like_a_program(text)
    return False
