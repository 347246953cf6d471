"""What one line of a sheet means.

Every line comes down to the address of a calculator, which is what rolls it. The short kinds get
their figures here, since a form for each of hundreds of buttons would make the sheet slow.
"""

import re
import threading
from contextlib import suppress
from dataclasses import replace
from functools import cache
from urllib.parse import urlencode

from cachetools import LRUCache
from django.forms import ValidationError
from django.http import QueryDict

from calculators.probability import Chance, audit, sheet_prices
from calculators.probability import damage as damage_types
from calculators.probability.attack import dealt
from calculators.probability.budget import spend
from calculators.probability.percentile.check import Check
from calculators.probability.percentile.games import GAMES
from calculators.readers import creatures, skills
from calculators.readers.text import AS_ASCII, DICE, Unreadable, shortened
from calculators.storage import limits
from calculators.storage.address import Address
from calculators.web.buttons import Button, ButtonKind, buttons_at
from calculators.web.formats import not_counted
from calculators.web.notation import Expression, read_expression
from calculators.web.rule_values import read_rolls
from calculators.web.templating import url

from .lines import LONGEST_LABEL, USUAL_SYSTEM, SheetLine

LONGEST_KNOWN = 500
KEPT_FOR_A_LINE = 3500  # units of work, so that a vast line cannot starve the ones below it

# Of a full address, only the path and the query are ever used.
ADDRESS = re.compile(
    r"(?:https?://[^/\s]*+|[a-z][a-z0-9.-]*+(?::[0-9]++)?)?"
    r"(/(?![0-9]|r(?:oll)? )[^?#\s]*+)(?:\?([^#]*+))?(?:#.*)?",
    re.IGNORECASE,
)
SKILL = re.compile(
    r"([0-9]{1,4}) ?[%％](?:,? ?\( ?[0-9]{1,3}%? ?/ ?[0-9]{1,3}%? ?\))?"
)  # 60% (30/12)
BONUS = re.compile(
    r"(?:1?d20 ?)?([-+] ?[0-9]{1,3}|[0-9]{1,3}$)(?: to hit)?( (?:with )?(?:adv|dis)\w{0,9})?",
    re.IGNORECASE,
)
# As character sheets have it: +5 1d4+3, +7/1d8+4, +4 (2d4+2)
SHORT_ATTACK = re.compile(r"([-+][0-9]{1,2})(?: ?[/,;] ?| )(\(?[0-9]{0,2}d[0-9].*)")
TIMES = re.compile(r".*(?: [x×] ?([2-9])| ?\(([2-9])[x×]?\))|([2-9]) ?[x×] .*")
DC = re.compile(r"\bDC ?([0-9]{1,2})\b", re.IGNORECASE)
SAVE_WORD = re.compile(r"\b(?:sav(?:e|ing)|half|str|dex|con|int|wis|cha|reflex|fortitude)", re.I)
DAMAGE = re.compile(rf"{DICE}(?: (?:{damage_types.TYPE.pattern}))?", re.IGNORECASE)
NOTHING_ON_A_SAVE = re.compile(r"\b(?:no damage|none|negates)\b", re.IGNORECASE)
ATTACK = re.compile(
    r"(?:1?d20 ?(?=[-+]))?\+? ?([-+0-9d ]{1,30}?) to hit[,;:]? (?!.*\b(?:hit:|reach|range))(.+)",
    re.IGNORECASE,
)


# A sheet is loaded again and again, and a change leaves all its other lines as they were.
known_buttons: LRUCache[tuple[SheetLine, str, int], Button] = LRUCache(2000)
_knowing = threading.Lock()


def attacks_in(label: str) -> int:
    """In an address, "Claws x2" makes two attacks. On a kept sheet a name is only a name."""
    times = TIMES.fullmatch(label)
    return int(times[times.lastindex or 0]) if times else 1


def is_an_attack(body: str) -> bool:
    body = body.translate(AS_ASCII)
    return bool(
        ATTACK.fullmatch(body) or SHORT_ATTACK.fullmatch(body) or creatures.has_an_attack(body)
    )


def button_for(line: SheetLine, system: str, attacks: int = 1) -> Button:
    """Its figures, without a way to roll it. Raises Unreadable, with the reason."""
    with _knowing:
        if known := known_buttons.get((line, system, attacks)):
            return known
    try:
        button = _button(line.body, line.label, system, attacks)
    except ValidationError as error:
        raise Unreadable(error.messages[0]) from error
    label = shortened(line.label or button.label or button.what, LONGEST_LABEL)
    button = replace(button, label=label, roll=list)
    is_small = len(line.body) <= LONGEST_KNOWN and not limits.is_heavy()
    if is_small and button.kind != ButtonKind.TABLE:  # a table can be removed
        with _knowing:
            known_buttons[line, system, attacks] = button
    return button


def _button(body: str, label: str, system: str, count: int) -> Button:
    if not body:
        raise Unreadable("Add a roll after the colon, such as 1d20+5.")
    if address := ADDRESS.fullmatch(body):
        return _from_address(address[1], address[2] or "")
    spend(sheet_prices.line(len(body)))
    body = body.translate(AS_ASCII)
    if skill := SKILL.fullmatch(body):
        return _check(int(skill[1]), label, system)
    if bonus := BONUS.fullmatch(body):
        if body.isdigit() and (score := skills.rolled_at(label, int(body), system)) != int(body):
            return _check(score, label, system)
        if body.isdigit():
            raise Unreadable(f"Write {body}% for a percentile skill, or +{body} for a d20 roll.")
        return _roll(f"1d20{bonus[1]}{bonus[2] or ''}")
    if attack := ATTACK.fullmatch(body) or SHORT_ATTACK.fullmatch(body):
        with suppress(ValidationError):  # a stat block's wording may still be read
            return _attack(attack[1], attack[2], count)
    if creatures.has_an_attack(body):
        return _from_a_stat_block(body, count)
    if (dc := DC.search(body)) and SAVE_WORD.search(body) and "d20" not in body.lower():
        return _save(dc[1], DC.sub("", body))
    return _roll(body)


def _from_address(path: str, query: str) -> Button:
    buttons = buttons_at(path.removesuffix("/") + "/", QueryDict(query))
    if len(buttons) != 1:
        raise Unreadable("That page has many rolls. Open it, and add them from there.")
    return buttons[0]


def _from_a_stat_block(words: str, count: int) -> Button:
    filled = creatures.attack_fields(words)
    notes = tuple(map(not_counted, filled.left_out))
    count = int(filled.values.get("attacks", count))
    if not (filled.values.get("rules") or "damage2" in filled.values):
        return _attack(filled.values.get("bonus", "0"), filled.values["damage"], count, *notes)
    setup = {**filled.values, "attacks": count, "open": "on"}
    button = _from_address(url("attack:page"), urlencode(setup))
    return replace(button, label=filled.name, notes=notes)


def _page(route: str, **setup: object) -> Address:
    return Address(url(route), urlencode({name: value for name, value in setup.items() if value}))


def _warnings(*expressions: Expression) -> tuple[str, ...]:
    notices = (notice for each in expressions for notice in each.parsed.notices)
    return tuple(notice.message for notice in notices if notice.urgent)


def _roll(typed: str) -> Button:
    rolls = read_rolls(typed)
    first = rolls[0]
    what = ", ".join(roll.text for roll in rolls)
    label = first.parsed.comment or (typed if first.parsed.labels else "")
    page = _page("average:page", roll=typed)
    return Button(
        ButtonKind.ROLL, label, what, first.odds.mean, first.success, _warnings(*rolls), page
    )


def _attack(typed_bonus: str, typed_damage: str, count: int, *notes: str) -> Button:
    bonus, damage = read_expression(typed_bonus), read_expression(typed_damage)
    sign = "" if bonus.text.startswith("-") else "+"
    what = f"{sign}{bonus.text}, {damage.text}" + (f", {count} times" if count > 1 else "")
    attacks = count if count > 1 else ""
    page = _page("attack:page", bonus=bonus.text, damage=typed_damage, attacks=attacks, open="on")
    notes += _warnings(bonus, damage)
    return Button(ButtonKind.ATTACK, "", what, count * dealt(damage.odds).mean, None, notes, page)


def _save(dc: str, words: str) -> Button:
    """As in "8d6 fire, Dex save DC 15, half"."""
    if not (dice := [found[0] for found in DAMAGE.finditer(words)]):
        return _from_address(url("check:page"), urlencode({"dc": dc}))  # the target's own roll
    on_save = "none" if NOTHING_ON_A_SAVE.search(words) else "half"
    setup = {"damage": dice[0], "dc": dc, "on_save": on_save, "open": "on"}
    rest = re.sub(r"(?i)\bhal[fv]\w*", "", words.replace(dice[0], "", 1))
    notes = [not_counted(quote) for quote in audit.Accounts(rest).left_out()]
    if on_save == "half" and not re.search("(?i)hal[fv]", words):
        notes.append("A save is taken to halve the damage. If it stops it all, add “negates”.")
    return replace(_from_address(url("attack:save"), urlencode(setup)), notes=tuple(notes))


def _check(skill: int, label: str, system: str) -> Button:
    game = GAMES[system]
    if skill not in game.skills:
        raise Unreadable(f"Skills in {game.name} stop at {game.skills[-1]}.")
    chance = _chance_of(skill, system)
    system = "" if system == USUAL_SYSTEM else system
    page = _page("d100:check", system=system, skill=str(skill), label=label)
    return Button(ButtonKind.CHECK, "", f"skill {skill}", chance=chance, page=page)


@cache
def _chance_of(skill: int, system: str) -> Chance:
    game = GAMES[system]
    return Check(game, skill, next(iter(game.difficulties), "")).chance
