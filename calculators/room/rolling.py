"""The dice of a fight. Players may see any of these rolls, so none names an AC or hit points."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict

from calculators.probability import notation
from calculators.probability.turn.blows import amount_taken
from calculators.probability.turn.saves import FAILURE, PORTIONS, SUCCESS
from calculators.readers.sides import defences_in
from calculators.readers.text import DEFENCES
from calculators.storage.address import Address
from calculators.storage.entries import Entry, Logged, Meaning
from calculators.storage.roll_log import fair_dice
from calculators.web.buttons import Edge, buttons_at
from calculators.web.formats import number
from calculators.web.notation import Cup, part_of
from calculators.web.sheets import pressing
from calculators.web.templating import url

from .fight import Blow, Fight, Fighter, Move, Profile
from .tracking import DEATH_SAVE_DC

OF_THE_TARGET = ("open", "ac", "hp", *DEFENCES)  # the attack page's fields
FAILED_DEATH_SAVES = {"Miss": 0, "Hit": 1, "Critical": 2}


def at(page: Address, label: str, edge: Edge = Edge.NONE) -> list[Entry]:
    """What a calculator's Roll button would give."""
    [button] = buttons_at(page.path, QueryDict(page.query), edge)
    return pressing.rolls([replace(button, label=label, notes=())])


def plain(dice: str, label: str, edge: Edge = Edge.NONE) -> list[Entry]:
    return at(Address(url("average:page"), urlencode({"roll": dice})), label, edge)


def attack(
    move: Move, label: str, target: Fighter, profile: Profile, edge: Edge
) -> tuple[Entry, Blow]:
    setup = QueryDict(move.page.query, mutable=True)
    for name in OF_THE_TARGET:
        setup.pop(name, None)
    setup["ac"] = str(target.ac)
    for name, kinds in profile.defences.items():
        if name == "immune" or setup.get("rules") != "pf2e":  # whose others need amounts
            setup[name] = ", ".join(kinds)
    [rolled] = at(Address(move.page.path, setup.urlencode()), label, edge)
    verdicts = [part.verdict for part in rolled.parts if part.what == "to hit"]
    hits = sum(verdict != "Miss" for verdict in verdicts)
    meaning = Meaning(
        verdict=f"{hits} of {len(verdicts)} hit" if verdicts[1:] else verdicts[0],
        tone="good" if hits else "bad",
        headline=f"{number(rolled.total)} damage" if rolled.total else "No damage",
    )
    parts = rolled.parts if verdicts[1:] else [replace(each, verdict="") for each in rolled.parts]
    entry = Entry(
        f"{move.figures}, at {target.name}".lstrip(", "),
        [],
        rolled.total,
        label,
        meaning,
        parts,
        logged=Logged(move.page.path, move.page.query),
    )
    failures = sum(FAILED_DEATH_SAVES[verdict] for verdict in verdicts)
    return entry, Blow(target.id, rolled.total, failures)


def effect(
    fight: Fight, targets: list[Fighter], setup: dict[str, Any], hides_foes: bool
) -> tuple[Entry, list[Blow]]:
    """The damage is rolled once, and each target saves. `setup` is from an EffectForm."""
    damage, dc, on_save = setup["damage"], setup["dc"], setup["on_save"]
    ability = setup["ability"].title()
    cup = Cup(fair_dice)
    rolled = {kind: cup.roll(node) for kind, node in damage.by_type.items()} if damage else {}
    totals = {kind: each.total for kind, each in rolled.items()}
    parts = [part_of(each, kind or "damage") for kind, each in rolled.items()]
    blows = []
    for target in targets:
        profile = fight.profile_of(target)
        save = cup.roll(notation.parse(profile.save(ability)).tree)
        is_saved = save.total >= dc
        verdict, tone = ("Saves", "good") if is_saved else ("Fails", "bad")
        if not (hides_foes and target.is_a_foe):  # the host sees how it went, in its blow
            parts.append(part_of(save, target.name, verdict, tone))
        full, saved = (
            amount_taken(totals, defences_in(profile.defences), PORTIONS[on_save][degree].of)
            for degree in (FAILURE, SUCCESS)
        )
        blows.append(Blow(target.id, full, if_saved=saved, is_saved=is_saved, save=save.total))
    total, what = max(0, sum(totals.values())), f"DC {dc} {ability} save"
    if not damage:
        meaning = Meaning(headline=what, has_total=False)
        logged = Logged(url("check:page"), urlencode({"dc": dc}))
    else:
        what, meaning = f"{damage.typed}, {what}", Meaning(headline=f"{number(total)} damage")
        setup = {"damage": damage.typed, "dc": dc, "on_save": on_save, "open": "on"}
        logged = Logged(url("attack:save"), urlencode(setup))
    return Entry(what, [], total, meaning=meaning, parts=parts, logged=logged), blows


def death_save(fighter: Fighter, edge: Edge) -> Entry:
    [rolled] = plain("1d20", f"{fighter.name}: Death save", edge)
    if rolled.total == 20:
        meaning = Meaning("Back up", "good")
    elif rolled.total >= DEATH_SAVE_DC:
        meaning = Meaning("Success", "good")
    else:
        meaning = Meaning("Two failures" if rolled.total == 1 else "Failure", "bad")
    return replace(rolled, meaning=meaning)
