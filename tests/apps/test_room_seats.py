"""Starting a room, joining and leaving it, and hosting it from another device."""

import re

import pytest
from django.core.management import CommandError, call_command

from calculators.room import seating
from calculators.room.models import Room
from calculators.storage import limits
from tests.reading import words
from tests.rooms import Person, all_rows, new_room

pytestmark = pytest.mark.django_db


@pytest.fixture
def host():
    return new_room()


def link_from(host):
    return re.search(r"host/#[0-9a-f]{32}", host.post("link").text)[0]


def test_a_new_room(host):
    assert re.fullmatch(r"/room/[\w-]{14,}/", host.home)
    assert host.news() == {
        "name": "The Keep",
        "people": ["DM"],
        "last": 1,
        "more": False,
        "rolls": [],
        "fight": {"round": 1, "turn": None, "win": None, "creatures": []},
    }
    page = host.get()
    assert page["X-Robots-Tag"] == "noindex"
    assert "until a year after its last use" in words(host.client.get("/privacy/"))
    assert host.home in host.client.get("/").text


def test_a_new_room_sent_twice_is_one_room(client):
    homes = {client.post("/room/new/", {"stamp": "a"}).url for _ in range(2)}
    assert len(homes) == Room.objects.count() == 1
    assert Person().client.post("/room/new/", {"stamp": "a"}).url not in homes


def test_joining_and_leaving_each_take_a_number(host):
    aria = host.guest("Aria")
    aria.tap("join", who="Aria")
    assert (host.news()["people"], host.news()["last"]) == (["DM", "Aria"], 2)
    aria.tap("leave")
    aria.client.post("/d100/roll/")
    assert (host.news()["people"], host.news()["last"], host.rolls) == (["DM"], 3, [])


@pytest.mark.parametrize("name", ["Aria", " aRIA ", "Ａria", "Ar\u200bia", "Aria\u2060", "dm"])
def test_two_people_cannot_have_one_name(host, name):
    host.guest("Aria")
    assert "already called" in Person(host.home).refusal("join", who=name)


def test_a_name_is_free_once_its_player_leaves_but_their_hidden_rolls_are_not(host):
    aria = host.guest("Aria")
    aria.tap("roll", hidden="on")
    aria.tap("leave")
    assert host.guest("Aria").rolls == []


def test_a_host_who_leaves_keeps_their_name_and_their_rights(host):
    host.tap("leave")
    assert host.post("next").status_code == 403
    assert "already called" in Person(host.home).refusal("join", who="DM")
    host.tap("join")
    host.tap("add", foes="Wolf")
    assert host.news()["people"] == ["DM"]


def test_someone_is_in_one_room_at_a_time(host):
    aria, other = host.guest("Aria"), new_room()
    aria.home = other.home
    aria.tap("join", who="Aria")
    aria.client.post("/d100/roll/")
    assert (host.news()["people"], host.rolls, len(other.rolls)) == (["DM"], [], 1)
    aria.client.post("/room/new/")
    assert other.news()["people"] == ["DM"]


def test_a_refused_join_leaves_someone_where_they_were(host):
    aria = host.guest("Aria")
    aria.home = new_room().home
    aria.refusal("join", who="DM")
    assert host.news()["people"] == ["DM", "Aria"]


def test_a_closed_room_turns_away_only_newcomers(host):
    aria, newcomer = host.guest("Aria"), Person(host.home)
    aria.tap("leave")
    host.tap("switch", closed="on")
    host.tap("switch", hides_foes="on")
    assert newcomer.post("join", who="Bram").status_code == 403
    assert "closed to newcomers" in words(newcomer.get())
    aria.tap("join", who="Aria")
    host.tap("switch", closed="off")
    newcomer.tap("join", who="Bram")


def test_someone_removed_only_watches_until_they_are_let_back(host):
    aria = host.guest("Aria")
    for name in "aria", "DM":
        host.tap("remove", who=name)
    aria.client.post("/d100/roll/")
    assert (host.news()["people"], host.rolls, len(aria.log)) == (["DM"], [], 1)
    assert aria.post("join", who="Another").status_code == 403
    host.tap("readmit")
    aria.tap("join", who="Aria")


def test_the_hosts_link_makes_a_second_device_a_host_until_it_is_ended(host):
    link, tablet = link_from(host), Person(host.home)
    assert link.partition("#")[2] not in str(all_rows())
    host.tap("roll", hidden="on")
    tablet.tap("host", link=link)
    tablet.tap("add", foes="Wolf")
    assert (tablet.news()["people"], len(tablet.rolls)) == (["DM"], 1)
    host.tap("end-links")
    assert (tablet.post("next").status_code, tablet.rolls) == (403, [])
    assert tablet.post("host", link=link).status_code == 403
    host.tap("next")


def test_a_link_opens_no_other_room(host):
    assert Person(new_room().home).post("host", link=link_from(host)).status_code == 403


def test_a_full_room(host):
    for number in range(seating.MOST_PEOPLE - 1):
        last = host.guest(f"Player {number}")
    assert "holds 40 people" in Person(host.home).refusal("join", who="Late")
    last.tap("leave")
    host.guest("Late")


def test_only_so_many_rooms_are_made_in_an_hour(client, settings, monkeypatch):
    settings.RATE_LIMIT = 1
    monkeypatch.setattr(limits, "NEW_ROOMS", limits.Allowance("rooms in a test", 2, 10**12))
    assert [client.post("/room/new/").status_code for _ in range(3)] == [302, 302, 429]
    assert Room.objects.count() == 2


def test_past_the_allowance_for_changes_a_roll_is_stored_nowhere(host, settings, monkeypatch):
    settings.RATE_LIMIT = 1
    monkeypatch.setattr(limits, "ROOM_CHANGES", limits.ROOM_CHANGES._replace(amount=0))
    before = all_rows()
    for path in host.home + "roll/", "/d100/roll/":
        assert host.client.post(path).status_code == 429
    assert (all_rows(), host.log) == (before, [])


def test_whoever_runs_the_site_can_remove_a_room(host):
    host.tap("add", foes="Wolf")
    host.tap("roll")
    call_command("remove", f"https://dice.example{host.home}?open=1")
    assert all_rows() == [[]] * 4
    assert host.get().status_code == 404
    assert host.client.post("/d100/roll/").status_code == 302
    with pytest.raises(CommandError):
        call_command("remove", host.home)


def test_a_second_tap_on_leave_changes_nothing(host):
    aria = host.guest("Aria")
    aria.tap("leave", stamp="a")
    before = all_rows()
    aria.tap("leave", stamp="a")
    assert (all_rows(), host.news()["people"]) == (before, ["DM"])


def test_the_home_page_lists_a_room_only_while_no_strip_leads_to_it(host):
    assert words(host.client.get("/")).count("The Keep") == 1
    assert "left off" not in words(host.client.get("/"))
    host.tap("leave")
    assert "left off ★ The Keep" in words(host.client.get("/"))
