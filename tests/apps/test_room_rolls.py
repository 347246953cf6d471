"""A room's rolls: from every page, hidden and revealed, polled for, and kept."""

import time
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from calculators.room import keeping
from calculators.room.models import Roll, Room, Seat
from calculators.storage import limits
from tests.reading import rows, words
from tests.rooms import LIVE, Person, all_rows, dice_showing, new_room

pytestmark = pytest.mark.django_db

PAGES = {
    "/roll/roll/": {"roll": "2d6"},
    "/average/roll/": {"roll": "3#1d6"},
    "/average/tally/": {"roll": "2d6", "sample": 10},
    "/rule/roll/": {"rule": "a = 3d6; Low: a < 9"},
    "/d100/roll/": {},
    "/d100/check/roll/": {"label": "Climb"},
    "/d100/check/judge/": {"face": 9},
    "/check/roll/": {},
    "/check/judge/": {"faces": 17},
    "/attack/roll/": {},
    "/attack/save/roll/": {},
}
ALIKE = ("label", "roll", "faces", "total", "verdict", "result", "typed", "time")
STRIP = "Your rolls go to"


@pytest.fixture
def host():
    return new_room()


@pytest.fixture
def aria(host):
    return host.guest("Aria")


def alike(rolls):
    return [[roll[key] for key in ALIKE] for roll in rolls]


def a_table(person):
    return person.client.post("/tables/save/", {"table": "1-2 Sun\n3-4 Fog"}).url


def roll_everywhere(person, **fields):
    """Yields after each press."""
    sheet = person.client.post("/sheet/new/", {"rolls": "Stealth: 1d20+6"}).url
    [button] = person.client.get(sheet + "data.json").json()["buttons"]
    more = {sheet + "roll/": {"pick": button["id"]}, a_table(person) + "roll/": {}}
    for path, setup in (PAGES | more | {person.home + "roll/": {"die": "d8"}}).items():
        person.client.post(path, setup | fields)
        yield path


def test_a_roll_on_any_page_goes_to_the_room_and_the_log(host, aria):
    count = 0
    for path in roll_everywhere(aria):
        rolls = Person(host.home).rolls
        assert len(rolls) > count, path
        assert alike(rolls) == alike(aria.log), path
        assert (rolls[-1]["who"], rolls[-1]["typed"]) == ("Aria", "judge" in path)
        assert ("Aria , typed in" in words(host.get(headers=LIVE))[:200]) == ("judge" in path)
        count = len(rolls)
    assert host.log == []


def test_hidden_on_any_page_is_for_the_roller_and_the_host(host, aria):
    bram = host.guest("Bram")
    presses = list(roll_everywhere(aria, hidden="on"))
    assert len(aria.rolls) >= len(presses)
    assert all(roll["hidden"] for roll in aria.rolls)
    assert host.rolls == aria.rolls
    assert bram.rolls == Person(host.home).rolls == rows(bram.get("data.csv"))[1:] == []


def test_a_roll_that_the_room_cannot_store_is_not_logged_either(aria):
    with patch.object(Roll.objects, "bulk_create", side_effect=OperationalError):
        aria.client.post("/d100/roll/")
    assert aria.log == aria.rolls == []


@pytest.mark.parametrize("route", ["/d100/roll/", "{}roll/"])
def test_nor_is_one_in_the_room_that_the_log_cannot_store(aria, route):
    with patch("calculators.storage.sessions.SessionStore.encode", side_effect=ValueError):
        aria.client.raise_request_exception = False
        assert aria.client.post(route.format(aria.home)).status_code == 500
    assert aria.log == aria.rolls == []


def test_a_push_reaches_the_room_once(aria):
    with dice_showing(8):
        aria.client.post("/d100/check/roll/")
        for _ in range(2):
            aria.client.post("/d100/check/push/?roll=1")
    assert len(aria.rolls) == 2
    assert alike(aria.rolls) == alike(aria.log)


def test_a_sheets_roll_is_pushed_in_the_room(host, aria):
    sheet = aria.use_sheet("Climb: 40%")
    [button] = aria.client.get(sheet + "data.json").json()["buttons"]
    with dice_showing(8):
        aria.tap("roll", pick=button["id"])
        assert "Push the roll" in words(aria.get())
        assert "Push the roll" not in words(host.get())
        statuses = [aria.client.post(aria.home + "push/?roll=1").status_code for _ in range(2)]
    assert statuses == [302, 400]
    assert [roll["label"] for roll in host.rolls] == ["Climb", "Climb"]


def test_the_hosts_table_rolls_start_hidden_and_do_not_lead_to_the_table(host, aria):
    table = a_table(host)
    host.client.post(table + "roll/")
    host.client.post(table + "roll/", {"hidden": "off"})
    host.client.post(table + "roll/", {"hidden": ["off", "on"]})
    aria.client.post(a_table(aria) + "roll/")
    assert [roll["hidden"] for roll in host.rolls] == [True, False, True, False]
    assert table not in str(all_rows())


@pytest.mark.parametrize("by_the_host", [True, False])
def test_a_reveal_takes_a_new_number(host, aria, by_the_host):
    watcher = Person(host.home)
    aria.tap("roll", roll="1d1+6", hidden="on")
    aria.tap("roll")
    hidden, last = aria.rolls[0]["number"], watcher.news()["last"]
    for _ in range(2):
        (host if by_the_host else aria).tap("reveal", roll=hidden)
    news = watcher.news(after=last)
    [roll] = news["rolls"]
    assert (roll["number"], roll["total"], roll["hidden"]) == (last + 1, 7, False)
    assert news["last"] == last + 1


# Polling


def test_rolls_come_two_hundred_at_a_time(host, aria):
    for hidden in "", "on", "", "", "", "":
        host.tap("roll", roll="90#1d6", hidden=hidden)
    host.tap("switch", closed="on")
    seen, sizes, after = [], [], 0
    for _ in range(3):
        news = aria.news(after=after)
        seen += [roll["number"] for roll in news["rolls"]]
        sizes.append((len(news["rolls"]), news["more"]))
        after = news["last"]
    assert sizes == [(200, True), (200, True), (50, False)]
    assert seen == sorted(set(seen))
    assert aria.news(after=after) == {"last": seen[-1] + 1, "rolls": []}
    assert [int(row[0]) for row in rows(aria.get("data.csv"))[1:]] == seen


@pytest.mark.parametrize("route", ["data.json", "", "strip/"])
def test_a_poll_with_no_news_is_one_read_and_uses_no_allowance(aria, route):
    aria.tap("roll")
    last = aria.news()["last"]
    with patch.object(limits, "_count") as count, CaptureQueriesContext(connection) as queries:
        reply = aria.get(route, LIVE, after=last)
    assert reply.status_code == (200 if route == "data.json" else 204)
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"]
    assert not count.called
    assert not reply.cookies


def test_a_poll_with_news_neither_writes_nor_opens_the_log(aria):
    aria.tap("roll")
    with CaptureQueriesContext(connection) as queries:
        for route in "data.json", "", "strip/":
            assert aria.get(route, LIVE, after=1).status_code == 200
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    assert not [query for query in queries if "django_session" in query["sql"]]


def test_a_stamp_counts_once_and_no_stamp_always_counts(host, aria):
    for stamp in "a", "b", "a", "", "":
        aria.tap("roll", die="d6", stamp=stamp)
    assert len(aria.rolls) == len(aria.log) == 4
    aria.tap("roll", die="d8", stamp="a")  # another button of the same page
    host.tap("roll", die="d6", stamp="a")
    assert len(aria.rolls) == 6


# How long things last


def test_the_last_five_thousand_are_kept(host):
    host.tap("roll", roll="3#1d6")
    Room.objects.update(rolled=4999)
    host.tap("roll")
    assert len(host.rolls) == 4
    others = host.rolls[1:]
    host.tap("roll")
    assert host.rolls[:-1] == others


def test_a_roll_of_very_many_dice_takes_several_places(host):
    host.tap("roll", roll="1000d6")
    assert host.room.rolled == 1 + 1000 // keeping.DICE_A_PLACE


def hours_pass(hours, monkeypatch):
    later = time.time() + hours * 3600
    monkeypatch.setattr("django.core.signing.time.time", lambda: later)
    for seat in Seat.objects.all():
        Seat.objects.filter(pk=seat.pk).update(active=seat.active - timedelta(hours=hours))


def is_shared(person):
    before, has_a_strip = len(person.rolls), STRIP in person.client.get("/d100/").text
    person.client.post("/d100/roll/")
    assert len(person.rolls) - before == has_a_strip
    return has_a_strip


def test_sharing_stops_after_twelve_hours_and_opening_the_room_starts_it_again(aria, monkeypatch):
    aria.get()
    for _ in range(2):  # each roll gives twelve more
        hours_pass(11.9, monkeypatch)
        assert is_shared(aria)
    hours_pass(12.1, monkeypatch)
    aria.get(headers=LIVE, after=1)  # a page that was left open
    assert not is_shared(aria)
    aria.get()
    hours_pass(11.9, monkeypatch)
    assert is_shared(aria)
    assert len(aria.log) == 4


def test_the_strip_shows_the_latest_roll_and_leads_back(host, aria):
    host.tap("roll", roll="1d1+76 # Luck")
    page = aria.client.get("/attack/")
    assert f"{STRIP} The Keep › DM · 77 (Luck)" in words(page)
    assert f'href="{host.home}"' in page.text
    assert STRIP not in Person().client.get("/attack/").text


@pytest.mark.parametrize(("days", "status"), [(364, 200), (366, 404)])
def test_a_room_goes_a_year_after_its_last_use(host, days, status):
    host.tap("add", foes="Wolf")
    host.tap("roll")
    Room.objects.update(used=timezone.now() - timedelta(days=days))
    assert host.get().status_code == status
    Room.clear_expired()
    assert [bool(each) for each in all_rows()] == [status == 200] * 4


def test_a_roll_is_a_use(host):
    Room.objects.update(used=timezone.now() - timedelta(days=364))
    host.tap("roll")
    assert timezone.now() - host.room.used < timedelta(days=1)


def test_five_busy_rooms_of_six_fit_one_addresss_rates(host):
    """One round is counted. Each room plays one a minute, which no table keeps up."""
    players = [host.guest(f"Player {number}") for number in range(5)]
    for player in players:
        player.tap("character", ac=15, hp=30, attack="+5 1d8+3")
    host.tap("add", foes="4 wolves and an ogre")
    ogre, everyone = host.id_of("Ogre"), [each["id"] for each in host.fight["creatures"]]
    with patch.object(limits, "use", wraps=limits.use) as use, dice_showing(15):
        for own, player in enumerate(players, 1):
            player.tap("roll", roll="1d20+5")
            for person, attacker, target in (player, own, ogre), (host, ogre, own):
                person.tap("move", creature=attacker, move=0, target=target)
                host.apply()
                host.tap("next")
        host.tap("effect", damage="8d6 fire", dc=15, targets=everyone)
        host.apply()
    for allowance in limits.WRITES, limits.ROOM_CHANGES:
        drawn = [(*call.args, 1)[1] for call in use.call_args_list if call.args[0] == allowance]
        assert 0 < 5 * sum(drawn) * allowance.seconds / 60 < allowance.amount / 2
