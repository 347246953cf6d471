"""Kept sheets on two real workers, with SQLite and with PostgreSQL."""

import re
from http.client import HTTPException
from threading import Semaphore
from urllib.parse import quote

from tests.servers import Visitor, at_once


class Owner(Visitor):
    def __init__(self, site):
        super().__init__(site.url)
        self.arrive("/sheet/")
        made = self.post("/sheet/new/", rolls="DEX = 1\nFirst: 1d20 + DEX")
        self.path = made.url.removeprefix(self.url)

    def do(self, action, **fields):
        return self.post(f"{self.path}{action}/", **fields)

    @property
    def buttons(self):
        return self.json(self.path + "data.json")["buttons"]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]


def test_twenty_additions_at_once_all_count_and_follow_a_changed_value(workers):
    owner = Owner(workers)
    texts = [f"Skill {number}: 1d20 + DEX" for number in range(20)]
    texts.insert(10, "DEX = 5")
    assert set(at_once(21, lambda index: owner.do("add", text=texts[index]).status)) == {200}
    assert sorted(owner.labels) == sorted(["First", *(f"Skill {n}" for n in range(20))])
    assert {button["mean"] for button in owner.buttons} == {15.5}
    assert len({button["id"] for button in owner.buttons}) == 21


def test_every_addition_that_was_answered_survives_a_killed_server(workers):
    owner, answered, answers = Owner(workers), [], Semaphore(0)

    def add_or_kill(number):
        if number == 20:
            try:
                assert all(answers.acquire(timeout=60) for _ in range(20))
            finally:
                workers.kill()
            return
        for turn in range(15):
            try:
                status = owner.do("add", text=f"Roll {number}-{turn}: 1d6").status
            except (OSError, HTTPException):
                return
            assert status == 200
            answered.append(f"Roll {number}-{turn}")
            answers.release()

    try:
        at_once(21, add_or_kill)
    finally:
        workers.__enter__()
    assert 20 <= len(answered) < 300  # it was killed in the thick of it
    assert owner.do("add", text="After: 1d6").status == 200
    assert {*answered, "After"} <= set(owner.labels)
    assert len(set(owner.labels)) == len(owner.labels)


def test_each_of_several_undos_among_additions_takes_back_one_change(workers):
    owner = Owner(workers)
    for number in range(5):
        owner.do("add", text=f"Early {number}: 1d6")

    def undo_or_add(number):
        return owner.do("add", text=f"Late {number}: 1d6") if number % 3 else owner.do("undo")

    assert {reply.status for reply in at_once(15, undo_or_add)} == {200}
    assert len({button["id"] for button in owner.buttons}) == 1 + 5 + 10 - 5


def test_a_form_sent_many_times_at_once_counts_once(workers):
    visitor = Visitor(workers.url).arrive("/sheet/")
    replies = at_once(8, lambda _: visitor.post("/sheet/new/", rolls="Axe: 1d12", stamp="a"))
    [path] = {reply.url.removeprefix(workers.url) for reply in replies}
    assert set(re.findall(r"/sheet/\w{14}/", visitor.get("/sheet/").text)) == {path}

    visitor.post(path + "add/", text="Bow: 1d8")
    at_once(8, lambda _: visitor.post(path + "add/", text="Club: 1d4", stamp="b"))
    assert visitor.get(path + "sheet.txt").text == "Axe: 1d12\nBow: 1d8\nClub: 1d4\n"
    at_once(8, lambda _: visitor.post(path + "undo/", stamp=3))
    assert visitor.get(path + "sheet.txt").text == "Axe: 1d12\nBow: 1d8\n"


def test_editing_restoring_sharing_and_deleting(workers):
    owner, friend = Owner(workers), Visitor(workers.url).arrive()
    owner.do("edit", line=owner.buttons[0]["id"], label="Renamed")
    owner.do("text", version=1, rolls="DEX = 1\nFirst: 1d20 + DEX\nSecond: 1d4")
    assert owner.labels == ["Renamed", "Second"]
    owner.do("versions", version=1)
    assert owner.labels == ["First"]

    link = re.search(r"own/#[0-9a-f]{32}", owner.do("link").text)[0]
    friend.post(owner.path + "own/", link=link)
    friend.post(owner.path + "add/", text="Theirs: 1d4")
    owner.do("end")
    assert friend.post(owner.path + "add/", text="Too late: 1d4").status == 403
    assert owner.labels == ["First", "Theirs"]

    copy = friend.post(owner.path + "copy/").url.removeprefix(workers.url)
    owner.do("delete")
    assert (friend.get(owner.path).status, friend.get(copy).status) == (404, 200)


# PostgreSQL stores no NUL, no lone surrogate and no infinity, however they were spelt.
ODD = ["a\0b", "\u202e😀\u2028²'%", "9" * 30]
ODD_LINES = [
    *("A\0: 1d6 # \0", "# \0a", "X = \0", "/nowhere/%00", "/tables/%00/", "/check/?game=%00"),
    *("/average/?roll=d6%00", "/average/?roll=d6+%23+a%00", "/average/?roll=d6[a%00]"),
    *("/rule/?rule=a%00b:+d6>3", "/check/?label=a%00", "/attack/?damage=1d6+%00&name=%00"),
    *("/d100/card/?skills=a%00b+50", "/attack/?paste=A%00.+%2B4+to+hit.+Hit:+1d6+%00"),
    "Go\0b\nArmor Class 15\nHit Points 7\nA\0xe. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6) \0",
    '{"name": "a\\u0000\\ud800", "armor_class": 15, "hit_points": 7}',
]
FIELDS = {
    "add": "text stamp",
    "undo": "stamp",
    "edit": "name system label body group open remove step move text undo go line stamp",
    "text": "rolls version stamp",
    "versions": "version",
    "own": "link",
    "roll": "pick edge roll",
    "copy": "stamp",
}


def test_odd_characters_break_nothing(workers):
    owner = Owner(workers)
    sound = {"line": owner.buttons[0]["id"], "rolls": "DEX = 1\nFirst: 1d20 + DEX"}
    replies = {}
    for odd in ODD:
        for action, names in FIELDS.items():
            for name in names.split():
                replies[action, name, odd] = owner.do(action, **sound | {name: odd})
        for name in "name", "system", "rolls", "text", "stamp":
            replies["new", name, odd] = owner.post("/sheet/new/", **{name: odd})
        escaped = quote(odd)
        for query in f"to={escaped}", f"to=&page={escaped}", "to=":
            replies[query, odd] = owner.post(f"/sheet/add/?{query}", text=odd)
        for path in "edit/?open=", "versions/?version=", "?roll=":
            replies[path, odd] = owner.get(owner.path + path + escaped)
        assert owner.get(f"/sheet/{escaped}/").status == 404
        assert owner.post(f"/sheet/{escaped}/add/", text="1d6").status == 404
    for line in ODD_LINES:
        replies["new", line] = owner.post("/sheet/new/", text=line)
        replies["rolls", line] = owner.post("/sheet/new/", rolls=line)
        replies["add", line] = owner.do("add", text=line)
    assert [sent for sent, reply in replies.items() if reply.status >= 500] == []
