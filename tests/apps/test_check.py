from itertools import product
from unittest.mock import patch

import lxml.html
import pytest

from calculators.log.guide import Fairness
from calculators.probability.percentile.games import GAMES
from calculators.storage.entries import Entry, Faces
from calculators.storage.roll_log import fair_dice
from tests.reading import part, words


@pytest.mark.parametrize(
    ("system", "face", "level"),
    [("coc7", "05", "extreme"), ("coc7", "00", "fumble"), ("mothership", "00", "critical")],
)
def test_a_real_dice_verdict(data, system, face, level):
    assert data("/d100/check/", system=system, skill=25, face=face)["face_level"] == level


def test_a_regular_success_fails_a_hard_check(text):
    assert (
        "Failure (only regular) for the 30 on your own dice 8 Luck would make it a success."
        in text("/d100/check/", skill=45, difficulty="hard", face=30)
    )


@pytest.mark.parametrize(
    ("system", "query"),
    [
        ("coc7", {"bonus": 3}),
        ("coc7", {"face": 0}),
        ("coc7", {"difficulty": "easy"}),
        ("delta-green", {"skill": 100}),
        ("mothership", {"face": 100}),
        ("mothership", {"bonus": 2}),
        ("runequest", {"difficulty": "hard"}),
        ("brp", {"opposed": 50}),
        ("brp", {"bonus": 1}),
    ],
)
def test_what_a_game_does_not_have_gets_a_message(data, client, system, query):
    assert data("/d100/check/", 400, system=system, **query)["errors"].keys() == query.keys()
    assert (
        f'id="error-{next(iter(query))}"></p>'
        not in client.get("/d100/check/", {"system": system, **query}).text
    )


@pytest.mark.parametrize(("old", "new"), list(product(GAMES, repeat=2)))
def test_switching_game_always_gives_an_answer(data, old, new):
    game = GAMES[old]
    query = {"skill": game.skills[-1], "face": game.faces[-1], "bonus": game.bonuses[-1]}
    query |= {"difficulty": ["", *game.difficulties][-1], "opposed": 40 if game.contest else ""}
    assert data("/d100/check/", system=new, was=old, **query)["chance"] > 0


@pytest.mark.django_db
def test_a_failure_can_be_pushed_once(client, data):
    with patch.object(fair_dice, "randrange", side_effect=[4, 7, 8, 0, 9, 9]):
        page = words(client.post("/d100/check/roll/", {"bonus": 1, "label": "Climb"}, follow=True))
        assert "70 kept 80 dropped 4 units 74 Failure 24 Luck would make it a success." in page
        assert "Push the roll" in page
        for _ in range(2):
            assert "Push the roll" not in words(
                client.post("/d100/check/push/?roll=1", follow=True)
            )
    assert [(roll["total"], roll["label"]) for roll in data("/log/")["rolls"]] == [
        (90, "Climb"),
        (74, "Climb"),
    ]


@pytest.mark.parametrize(
    "skills",
    [
        "Spot Hidden 60, Dodge 35",
        "Spot Hidden: 60%\r\n\r\nDodge 35% (17/7).",
        "Spot Hidden - 60; Dodge=35",
    ],
)
def test_a_card_lists_thresholds(text, skills):
    page = text("/d100/card/", skills=skills)
    assert "Spot Hidden 60 Hard 30 · Extreme 12 · Fumble 100" in page
    assert "Dodge 35 Hard 17 · Extreme 7 · Fumble 96+" in page


@pytest.mark.parametrize("skills", ["Dodge", "60", "Dodge 3.5"])
def test_a_card_names_what_it_cannot_read(text, skills):
    assert f"“{skills}” needs" in text("/d100/card/", skills=skills)


def test_fairness_counts_only_independent_d100_faces():
    throws = [
        Faces("shared-units", [14, 94]),
        Faces("percentile", [0]),
        Faces("d6", [3]),
        Faces("d100", [51]),
    ]
    fairness = Fairness.of([Entry("", throws, 0)])
    assert [first for first, _, count in fairness.tens if count] == [11, 51, 91]
    assert fairness.tally.rolls == 3


def test_fairness_is_an_exact_test_of_the_tens():
    def of(faces):
        return Fairness.of([Entry("", [Faces("d100", faces)], 0)])

    assert of([1, 5, 10]).tally.p == pytest.approx(1 / 100)
    assert "no clear sign" in of(list(range(1, 101))).finding.verdict
    assert "hard to put down to luck" in of([7] * 60).finding.verdict


def test_numbers_can_be_written_as_percentages(data):
    assert data("/d100/check/", skill="45%", modifier="+10 %", opposed="40%")["chance"] == 0.55
    assert data("/d100/", target="45%", direction="under")["chance"] == 0.45


def test_a_delta_green_skill_of_0_is_kept_and_cannot_pass(data, text):
    assert (
        data("/d100/check/", system="delta-green", was="coc7", skill=0, modifier=20)["chance"] == 0
    )
    assert data("/d100/check/", system="delta-green", skill=10, modifier=-40)["chance"] == 0.01
    assert "A skill of 0 is untrained" in text(
        "/d100/card/", system="delta-green", skills="Unnatural 0"
    )


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("skill", "can_push"),
    [
        ("Sanity", False),
        ("SAN", False),
        ("Luck", False),
        ("Dodge", False),
        ("Firearms (Handgun)", False),
        ("Climb", True),
    ],
)
def test_sanity_luck_and_combat_rolls_offer_no_push(client, skill, can_push):
    with patch.object(fair_dice, "randrange", side_effect=[4, 7]):
        page = client.post("/d100/card/roll/", {"skills": f"{skill} 30", "pick": 1}, follow=True)
    assert "74 Failure" in words(page)
    assert ("Push the roll" in page.text) == can_push


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ("%2B+0+%2B+0", "tie"),
        ("%2B+%E2%88%92+0+0", "failure"),
        ("+0+0", "tie"),
        ("+++0", "success"),
        ("+%200%20+%200", "tie"),
        ("+,0,+,0", "tie"),
    ],
)
def test_fate_faces_in_an_address(client, faces, verdict):
    assert client.get(f"/check/data.json?game=fate&faces={faces}").json()["verdict"] == verdict


def test_a_space_after_two_fate_faces_is_no_plus(client):
    assert client.get("/check/data.json", {"game": "fate", "faces": "0 0 "}).status_code == 400


def test_the_box_shows_the_pluses_that_an_address_lost(client):
    assert 'value="+0+0"' in client.get("/check/?game=fate&faces=+0+0").content.decode()
    assert (
        'value="-- 0"' in client.get("/check/?game=fate&faces=--+0&edited=faces").content.decode()
    )


def test_the_faces_are_shaded_by_what_they_would_give(client):
    page = lxml.html.fromstring(client.get("/d100/check/?skill=40&difficulty=hard").text)
    shades = [face.get("class") for face in page.find_class("hundred")[0]]
    assert shades == ["best"] * 8 + ["better"] * 12 + [None] * 75 + ["worst"] * 5


@pytest.mark.parametrize(
    ("address", "answer"),
    [
        ("/check/", "30% to succeed 70% to fail"),
        ("/check/?game=pbta", "58.3% to succeed Strong hit 16.7% Weak hit 41.7% Miss 41.7%"),
        ("/d100/check/?system=delta-green", "50% to succeed Critical 5% Success 45% Failure"),
    ],
)
def test_the_felt_has_the_chance_and_then_the_outcomes(client, address, answer):
    assert part(client.get(address), "answer").startswith(answer)


@pytest.mark.parametrize(
    ("address", "tap", "after"),
    [
        ("/check/", "advantage disadvantage", "/check/?advantage=disadvantage"),
        ("/d100/check/", "bonus -2", "/d100/check/?bonus=-2"),
    ],
)
def test_a_chip_sets_its_field_which_the_form_then_keeps(client, address, tap, after):
    reply = client.get(address, {"tap": tap}, follow=True)
    assert reply.redirect_chain[0][0] == after
    page = lxml.html.fromstring(reply.text)
    assert page.xpath("//button[@aria-pressed='true']/@value") == [tap]
    assert tuple(tap.split()) in page.get_element_by_id("setup").form_values()


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ({}, "+0 against DC 15"),
        ({"bonus": -1, "advantage": "advantage"}, "-1 against DC 15, advantage"),
        ({"game": "vampire5"}, "dice pool 5, hunger 1, difficulty 3"),
    ],
)
def test_a_set_up_is_named_as_at_the_table(client, query, named):
    assert f" odds, {named}: " in client.get("/check/", query).text
