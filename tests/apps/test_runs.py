"""Rolls that follow one another, real dice, and what the log says of each."""

import csv
import html
import io
import re
from unittest.mock import patch

import lxml.html
import pytest

from calculators.storage.roll_log import fair_dice
from calculators.web.sheets import keys as tray
from tests.reading import part

pytestmark = pytest.mark.django_db

DYING = {"game": "death-save"}


@pytest.fixture
def press(client):
    """Post with every die showing one face, and give the tray that follows."""

    def post(address, face=12, **setup):
        with patch.multiple(fair_dice, choice=lambda _: face, randrange=lambda _: face - 1):
            return part(client.post(address, setup, follow=True), "rolled")

    return post


def test_the_big_button_goes_on_with_a_run_until_it_ends(press, client):
    assert "A new count: 1 passed" in press("/check/roll/", **DYING)
    client.post("/d100/roll/")
    assert "1 passed and 1 failed" in press("/check/roll/", 5, **DYING, advantage="advantage")
    assert "1 passed and 1 failed" in part(client.get("/check/", DYING), "rolled")
    assert "2 passed and 1 failed" in press("/check/judge/", **DYING, faces=15)
    assert "Stable" in press("/check/roll/", **DYING)
    assert "A new count: 1 passed" in press("/check/roll/", **DYING)


def test_another_count_replaces_a_run_which_never_comes_back(press, client):
    press("/check/roll/", **DYING)
    assert "Next save" in part(client.get("/check/", {**DYING, "failures": 2}), "rolled")
    assert "A new count: 1 passed and 2 failed" in press("/check/roll/", **DYING, failures=2)
    assert "Dies" in press("/check/roll/", 5, **DYING, failures=2)
    assert "A new count: 1 passed and 0" in press("/check/roll/", **DYING)


def test_several_real_saves_are_all_logged(press, data):
    assert "2 passed and 1 failed" in press("/check/judge/", **DYING, faces="12 5 13")
    assert data("/log/")["rolls"][0]["faces"] == [12, 5, 13]


def test_each_character_has_a_run(press):
    press("/check/roll/", **DYING, label="Ann")
    assert "A new count" in press("/check/roll/", **DYING, label="Bo")
    assert "2 passed and 0 failed" in press("/check/roll/", **DYING, label="Ann")


def test_the_next_save_is_rolled_once_as_the_page_now_stands(press, data):
    press("/check/roll/", **DYING)
    for _ in range(2):
        shown = press("/check/push/?roll=1", **DYING, advantage="advantage")
        assert shown.startswith("12 12 dropped 12 Success. That makes 2 passed")
    assert [len(roll["faces"]) for roll in data("/log/")["rolls"]] == [2, 1]


def test_a_run_can_be_started_again(press, data):
    press("/check/roll/", **DYING)
    assert "Next save" not in press("/check/restart/?roll=1", **DYING)
    assert data("/log/")["count"] == 1
    assert "A new count" in press("/check/roll/", **DYING)


def test_a_sheets_buttons_each_go_on_with_their_own_run(press):
    sheet = {"rolls": "Ann: /check/?game=death-save\nBo: /check/?game=death-save"}
    press("/roll/roll/", **sheet, pick=1)
    assert "A new count" in press("/roll/roll/", **sheet, pick=2)
    assert "2 passed" in press("/roll/roll/", **sheet, pick=1)
    press("/roll/restart/?roll=3", **sheet)
    assert "A new count" in press("/roll/roll/", **sheet, pick=1)


def test_a_card_of_several_lines_keeps_its_roll_and_names_the_push(press, client):
    press("/d100/card/roll/", 8, skills="Climb 5\nSwim 40", pick=1)
    reloaded = client.get("/d100/card/", {"skills": "Climb 5\r\nSwim 40"})
    assert "Push the roll for Climb" in part(reloaded, "rolled")


@pytest.mark.parametrize(
    ("page", "real_dice", "verdict"),
    [("/check/", {"faces": "17"}, "Success"), ("/d100/check/", {"face": "9"}, "Extreme success")],
)
def test_real_dice_are_logged_once_and_only_by_a_press(client, data, page, real_dice, verdict):
    client.get(page, real_dice)
    client.post(f"{page}judge/")
    client.post(f"{page}judge/", dict.fromkeys(real_dice, "999"))
    assert data("/log/")["count"] == 0
    assert client.post(f"{page}judge/", real_dice)["Location"] == page
    assert "typed in" in part(client.get(page), "rolled")
    [roll] = data("/log/")["rolls"]
    assert (roll["verdict"], roll["typed"]) == (verdict, True)
    assert "rolls fair?" not in client.get("/log/").text


def test_percentile_games_keep_what_was_typed_for_each_other(client):
    typed = {"skill": "120", "difficulty": "extreme", "bonus": "2", "loss": "1/1d6"}
    setup = {"system": "coc7", "was": "coc7", **typed}
    for system in "delta-green", "wfrp4", "coc7":
        page = client.get("/d100/check/", {**setup, "system": system}).text
        controls = lxml.html.fromstring(page).get_element_by_id("setup").form_values()
        setup = {name: value for name, value in controls if name in ("was", "spare", *typed)}
    assert setup == {"was": "coc7", "spare": "", **typed}


def test_doubtful_set_ups_get_a_word(data, text):
    assert data("/check/", bonus="3+1d4")["notices"] == []
    assert data("/d100/check/", bonus=1)["notices"] == []
    for page, setup in [
        ("/check/", {"bonus": "1d20+5"}),
        ("/d100/check/", {"bonus": 1, "loss": "0/1"}),
    ]:
        [notice] = data(page, **setup)["notices"]
        assert notice in text(page, **setup)


@pytest.mark.parametrize(
    ("keys", "typed"),
    [("advantage d20", "1d20 adv"), ("plus d20", "1d20+1"), ("d20 d20 plus", "2d20+1")],
)
def test_the_d20_that_a_key_implied_is_not_added_again(keys, typed):
    roll = ""
    for key in keys.split():
        roll = tray.tapped(roll, key)
    assert roll == typed


@pytest.mark.parametrize(
    ("address", "setup", "expected"),
    [
        ("/rule/roll/", {"rule": "a = 3d1; Low: a < 9"}, {"total": None, "outcome": "Low"}),
        ("/rule/roll/", {"rule": "a = 3d1; Low: a < 9; a"}, {"total": 3, "outcome": "Low: 3"}),
        ("/d100/check/roll/", {"loss": "2/2"}, {"outcome": "2 Sanity lost"}),
        ("/average/tally/", {"roll": "2d1", "sample": 10}, {"outcome": "Average 2"}),
        ("/average/roll/", {"roll": "{1d1,1d{2}}kh1"}, {"dice": "(1) 2", "total": 2}),
        (
            "/check/judge/",
            {"game": "genesys", "ability": 1, "difficulty": 1, "faces": "SA T"},
            {"dice": "SA T", "verdict": "Success"},
        ),
    ],
)
def test_the_page_the_json_and_the_csv_agree(client, data, text, address, setup, expected):
    client.post(address, setup)
    [roll] = data("/log/")["rolls"]
    assert roll.items() >= expected.items()
    [row] = csv.DictReader(io.StringIO(client.get("/log/data.csv").content.decode("utf-8-sig")))
    for key in "outcome", "dice", "verdict", "total":
        assert row[key] == ("" if roll[key] is None else str(roll[key]))
    shown = html.unescape(text("/log/"))
    assert roll["outcome"] in shown
    assert re.sub(r"\((.*?)\)", r"\1 dropped", roll["dice"]) in shown
    total = re.search(r'class="total \w*">(.*?)<', client.get("/log/").text)[1]
    assert total == row["total"]
