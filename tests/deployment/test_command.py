"""The `dicesite` command, run for real. With --command these try an installed wheel."""

import html
import re

from tests.reading import field_value
from tests.servers import Site, Visitor, at_once


def test_every_page_is_served_with_its_files(site):
    visitor = Visitor(site.url)
    pages = set(re.findall(r'href="(/[a-z0-9/]*)"', visitor.get("/").text))
    assert {"/average/", "/d100/", "/pig/", "/log/"} <= pages
    for page in pages:
        reply = visitor.get(page)
        assert reply.status == 200, page
        for file in re.findall(r'(?:src|href)="(/[^"]*\.(?:css|js|png|svg)[^"]*)"', reply.text):
            assert visitor.get(html.unescape(file)).status == 200, file


def test_the_monsters_are_there(site):
    [foe] = Visitor(site.url).json("/fight/data.json?foes=tarrasque")["foes"]
    assert (foe["name"], foe["ac"], foe["hp"]) == ("Tarrasque", 25, 697)


def test_debug_is_off(site):
    reply = Visitor(site.url).get("/nowhere/")
    assert reply.status == 404
    assert "rolled off the table" in reply.text


def test_of_a_newcomers_50_simultaneous_rolls_50_are_kept(site):
    fifty_simultaneous_rolls_are_kept(Visitor(site.url))


def fifty_simultaneous_rolls_are_kept(visitor):
    visitor.arrive()
    statuses = at_once(50, lambda number: visitor.post("/d100/roll/", label=number).status)
    # On a busy machine the last few wait too long for their turn, and are told they were not saved.
    unsaved = [number for number, status in enumerate(statuses) if status == 503]
    assert statuses.count(200) == 50 - len(unsaved) >= 25
    for number in unsaved:
        assert visitor.post("/d100/roll/", label=number).status == 200
    log = visitor.json("/log/data.json")
    assert log["count"] == 50
    assert {roll["label"] for roll in log["rolls"]} == {str(number) for number in range(50)}


def test_of_20_simultaneous_taps_one_plays_the_pig_move(site):
    one_of_twenty_taps_plays(Visitor(site.url))


def one_of_twenty_taps_plays(visitor):
    visitor.arrive("/pig/play/")
    stamp = field_value(
        visitor.post("/pig/play/new/", against="friends", names="A, B").text, "stamp"
    )
    replies = at_once(20, lambda _: visitor.post("/pig/play/move/", action="roll", stamp=stamp))
    assert sum("did nothing" not in reply.text for reply in replies) == 1
    assert field_value(visitor.get("/pig/play/").text, "stamp").endswith(".1")


def test_the_log_and_the_game_survive_a_restart(tmp_path, pytestconfig):
    site = Site(tmp_path, command=pytestconfig.getoption("--command"))
    with site:
        visitor = Visitor(site.url).arrive()
        visitor.post("/d100/roll/", label="before")
        stamp = field_value(visitor.post("/pig/play/new/").text, "stamp")
    with site:
        assert visitor.json("/log/data.json")["rolls"][0]["label"] == "before"
        assert field_value(visitor.get("/pig/play/").text, "stamp") == stamp
