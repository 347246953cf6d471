"""Rooms on two real workers, with SQLite and with PostgreSQL, and on two machines."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from http.client import HTTPException
from threading import Barrier, Event, Semaphore
from urllib.parse import urlencode

import pytest

from tests.servers import Site, Visitor, at_once

SETTINGS = {"DICESITE_RATE_LIMIT": "0", "DICESITE_SECRET_KEY": "shared-" * 9}
NO_ANSWER = (OSError, HTTPException)
POLLERS = 3
PARTY = "Bram: AC 15, HP 30, +5 1d8+3"


class Person(Visitor):
    def __init__(self, site, path="", name=""):
        super().__init__(site.url)
        self.path, self.name = path, name
        self.arrive("/room/")

    def do(self, action, **fields):
        return self.post(f"{self.path}{action}/", **fields)

    def news(self, after=0):
        return self.json(f"{self.path}data.json?after={after}")

    @property
    def fight(self):
        return self.news()["fight"]

    def creature(self, name):
        return next(each for each in self.fight["creatures"] if each["name"] == name)

    def roll_marked(self, mark):
        """The total gives the mark back. Odd ones are rolled in the room, and even ones outside."""
        dice = f"1d6+{mark}0"
        if mark % 2:
            return self.do("roll", roll=dice, stamp=mark)
        return self.post("/average/roll/", roll=dice)


def marks(rolls):
    return [roll["total"] // 10 for roll in rolls]


def host_on(site):
    host = Person(site, name="DM")
    host.path = host.post("/room/new/", who=host.name).url.removeprefix(site.url)
    return host


def table_of_six(*sites):
    """The host comes first. They are dealt out among the sites."""
    people = [host_on(sites[0])]
    for number in range(1, 6):
        player = Person(sites[number % len(sites)], people[0].path, f"Player {number}")
        assert player.do("join", who=player.name).status == 200
        people.append(player)
    return people


def together(count, action):
    """As `at_once`, but none starts before all can."""
    ready = Barrier(count)

    def wait_and_act(number):
        ready.wait(60)
        return action(number)

    return at_once(count, wait_and_act)


def follow(person, after, is_over):
    """The rolls that polling brings, through any outage, up to a poll begun after the end."""
    rolls = []
    while True:
        is_last = is_over.is_set()
        try:
            news = person.news(after)
        except NO_ANSWER:
            if is_last:
                raise
            time.sleep(0.1)
            continue
        rolls += news["rolls"]
        after = news["last"]
        if is_last and not news.get("more"):
            return rolls
        time.sleep(0.05)


@contextmanager
def polling(people):
    """Gives a list that holds, after the block, the rolls that each poller was sent."""
    after, is_over, seen = people[0].news()["last"], Event(), []
    with ThreadPoolExecutor(POLLERS) as pool:
        pollers = [pool.submit(follow, person, after, is_over) for person in people[:POLLERS]]
        try:
            yield seen
        finally:
            is_over.set()
    seen += [poller.result() for poller in pollers]


def check_nothing_is_lost(people, seen, answered):
    room = people[0].news()
    rolls = room["rolls"]
    assert set(answered) <= set(marks(rolls))
    assert len(set(marks(rolls))) == len(rolls)
    # Nothing but rolls happened, so they have all the latest numbers.
    numbers = range(room["last"] - len(rolls) + 1, room["last"] + 1)
    assert [roll["number"] for roll in rolls] == list(numbers)
    assert seen == [rolls] * POLLERS
    for person in people:
        assert person.news()["rolls"] == rolls
        own = [roll for roll in rolls if roll["who"] == person.name]
        assert marks(person.json("/log/data.json")["rolls"]) == marks(reversed(own))


def test_every_roll_that_was_answered_survives_a_killed_server(workers):
    people, answered, answers = table_of_six(workers), [], Semaphore(0)
    unanswered = {}

    def roll(seat, mark):
        assert people[seat].roll_marked(mark).status == 200
        answered.append(mark)
        answers.release()

    def roll_or_kill(seat):
        if seat == 6:
            try:
                assert all(answers.acquire(timeout=60) for _ in range(24))
            finally:
                workers.kill()
            return
        for mark in range(101 * seat + 1, 101 * seat + 31):
            try:
                roll(seat, mark)
            except NO_ANSWER:
                unanswered[seat] = mark
                return

    def carry_on(seat):
        """The room's page sends its tap again, whether or not that was stored."""
        if unanswered.get(seat, 0) % 2:
            roll(seat, unanswered[seat])
        roll(seat, 1000 + seat)

    with polling(people) as seen:
        try:
            together(7, roll_or_kill)
        finally:
            workers.__enter__()
        together(6, carry_on)
    assert unanswered  # it was killed in the thick of it
    check_nothing_is_lost(people, seen, answered)


def test_twenty_hits_at_once_all_count_and_the_chance_follows(workers):
    host = host_on(workers)
    foe = "Troll: AC 13, HP {}, +4 1d6+2".format
    host.do("add", party=PARTY, foes=foe(240))
    troll = host.creature("Troll")["id"]

    replies = together(20, lambda number: host.do("hurt", creature=troll, by=number + 1))

    assert {reply.status for reply in replies} == {200}
    assert host.creature("Troll")["hp"] == 30
    odds = host.json("/fight/data.json?" + urlencode({"party": PARTY, "foes": foe(30)}))
    assert 0.1 < odds["win"] < 0.9  # where one hit more or less would show
    assert host.fight["win"] == pytest.approx(odds["win"])


def test_several_nexts_from_one_moment_move_one_turn(workers):
    host = host_on(workers)
    host.do("add", foes="10 wolves")
    first, second = (each["id"] for each in host.fight["creatures"][:2])

    replies = together(8, lambda number: host.do("next", moment=f"1.{first}", stamp=number))

    assert {reply.status for reply in replies} == {200}
    assert (host.fight["round"], host.fight["turn"]) == (1, second)


def test_a_tap_sent_many_times_at_once_counts_once(workers):
    host = Person(workers)
    replies = together(8, lambda _: host.post("/room/new/", stamp="a"))
    [host.path] = {reply.url.removeprefix(workers.url) for reply in replies}

    replies += together(8, lambda _: host.do("add", foes="Troll: AC 13, HP 90, +4 1d6", stamp="b"))
    [troll] = host.fight["creatures"]
    replies += together(8, lambda _: host.do("hurt", creature=troll["id"], by=5, stamp="c"))
    host.do("hurt", creature=troll["id"], by=7)
    replies += together(8, lambda _: host.do("undo", stamp="d"))
    replies += together(8, lambda _: host.do("roll", roll="1d20", stamp="e"))

    assert {reply.status for reply in replies} == {200}
    assert host.news()["people"] == ["DM"]
    assert host.creature("Troll")["hp"] == 85
    assert [roll["roll"] for roll in host.news()["rolls"]].count("1d20") == 1
    assert [roll["roll"] for roll in host.json("/log/data.json")["rolls"]] == ["1d20"]


def test_one_of_those_who_race_for_a_name_gets_it(workers):
    host = host_on(workers)
    rivals = [Person(workers, host.path, name) for name in ["Ann", "ann", "ANN"] * 2]

    statuses = together(6, lambda seat: rivals[seat].do("join", who=rivals[seat].name).status)

    assert sorted(statuses) == [200] + [400] * 5
    assert host.news()["people"] == ["DM", rivals[statuses.index(200)].name]


def test_a_nul_breaks_nothing(workers):
    """PostgreSQL stores none, in text or in JSON."""
    host = Person(workers)
    host.path = host.post("/room/new/", name="a\0b", who="D\0M").url.removeprefix(workers.url)
    table = host.post("/tables/save/", table="1-6 a\0b").url.removeprefix(workers.url)
    replies = [
        Person(workers, host.path).do("join", who="A\0nn"),
        host.do("roll", roll="1d6 # a\0b", stamp="\0"),
        host.post("/average/roll/", roll="1d6 # a\0b"),
        host.post("/d100/roll/", label="a\0b"),
        host.post(table + "roll/"),
        host.do("add", party="Br\0am: AC 15, HP 30, +5 1d8", foes="Tr\0oll: AC 9, HP 9, +4 1d6"),
    ]
    creature = host.fight["creatures"][0]["id"]
    replies += [
        host.do("figures", creature=creature, name="a\0b"),
        host.do("condition", creature=creature, condition="a\0b"),
        host.do("effect", targets=creature, label="a\0b", damage="1d6 # a\0b", dc=10),
        host.do("undo"),
        host.get(host.path + "data.csv"),
    ]
    assert [reply.status for reply in replies] == [200] * len(replies)
    assert len(host.news()["rolls"]) == host.json("/log/data.json")["count"] == 5


def test_two_machines_share_a_room(postgres, tmp_path):
    sites = [Site(tmp_path / name, DATABASE_URL=postgres.url, **SETTINGS) for name in "ab"]
    with ExitStack() as stack:
        at_once(2, lambda index: stack.enter_context(sites[index]))
        people = table_of_six(*sites)

        def roll_four(seat):
            for mark in range(1 + seat * 4, 5 + seat * 4):
                assert people[seat].roll_marked(mark).status == 200

        with polling(people) as seen:
            together(6, roll_four)
        check_nothing_is_lost(people, seen, range(1, 25))

        host = people[0]
        host.url = sites[1].url  # a proxy may send anyone to either
        assert host.do("add", foes="wolf").status == 200
        assert [len(person.fight["creatures"]) for person in people] == [1] * 6
