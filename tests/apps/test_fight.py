"""The fight page: its figures, its steppers and search, and its honesty about the model."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from calculators.readers import bestiary
from calculators.web.formats import rough_percent
from tests.reading import part, rows, words

HEROES = "Hero x4: AC 15, HP 20, +5 1d8+3"
PAIR = "Aria: AC 16, HP 12, +5 1d8+3\nBram: AC 13, HP 9, +5 1d10"
RAIDERS = "Raider x3: AC 15, HP 7, +4 1d6+2"


def after(client, *taps, **setup):
    address = client.get("/fight/", {**setup, "tap": taps}).url
    return dict(parse_qsl(urlsplit(address).query))


def foes_of(data, setup):
    return [foe["name"] for foe in data("/fight/", **setup)["foes"]]


def test_two_with_one_hit_point_each(data):
    """Each hits half the time, so whoever goes first wins 1/2 + 1/8 + ... = 2/3."""
    line = "AC 15, HP 1, +4 1d4"
    fight = data("/fight/", party=f"Aria: {line}", foes=f"Rat: {line}", first="party")
    assert fight["down"] == pytest.approx([2 / 3, 1 / 3])
    assert (fight["win"], fight["rounds"]) == pytest.approx((2 / 3, 4 / 3))
    assert (fight["xp"], fight["rating"]) == (None, None)


@pytest.mark.parametrize(
    ("first", "win"), [("party", 0.573443), ("foes", 0.287781), ("", 0.430612)]
)
def test_who_goes_first(data, first, win):
    assert data("/fight/", party=PAIR, foes=RAIDERS, first=first)["win"] == pytest.approx(win, 1e-5)


@pytest.mark.parametrize(
    ("setup", "xp", "rating"),
    [
        ({"party": HEROES, "level": 1, "foes": "A: AC 14, HP 33, CR 1, +4 2d6"}, 200, "low"),
        ({"party": HEROES, "level": 3, "foes": "2 ogres"}, 900, "moderate"),
        ({"party": HEROES, "level": 1, "foes": "Ogre"}, 450, "beyond"),
        ({"party": HEROES, "foes": "3 wolves and an ogre"}, 600, None),
        ({"characters": 2, "foes": "3 wolves and an ogre"}, 600, "high"),
    ],
)
def test_the_rulebooks_rating(data, setup, xp, rating):
    fight = data("/fight/", **setup)
    assert (fight["xp"], fight["rating"]) == (xp, rating)


def test_a_level_and_some_names_are_enough(client, data):
    setup = {"level": 2, "foes": "3 wolves and an ogre"}
    fight = data("/fight/", **setup)
    assert [foe["hp"] for foe in fight["foes"]] == [11, 11, 11, 68]
    assert len(fight["party"]) == 4
    answer = part(client.get("/fight/", setup), "answer")
    assert answer.startswith(
        f"{rough_percent(fight['win'])} the party wins {rough_percent(1 - fight['down'][0])}"
    )
    assert "moderate difficulty, 600 XP" in answer


@pytest.mark.parametrize(
    ("setup", "field", "cause"),
    [
        ({"foes": "Owlbeast"}, "foes", "Owlbear"),
        ({"party": "Aria: AC 16, +5 1d8+3"}, "party", "(?i)hit points|HP"),
        ({"party": "Hostage: AC 10, HP 4", "foes": "Door: AC 15, HP 20"}, "foes", "never end"),
        ({"foes": "", "blank": "ask"}, "foes", "Name a monster"),
        ({"foes": "40 tarrasques", "level": 20, "characters": 10}, "foes", "too large"),
    ],
)
def test_refusals_name_their_field_and_their_cause(client, setup, field, cause):
    reply = client.get("/fight/data.json", setup)
    assert reply.status_code == 400
    assert re.search(cause, reply.json()["errors"][field][0])
    assert "No answer yet" in client.get("/fight/", setup).text


def test_a_dragons_breath_is_named_and_the_headline_owns_up(client):
    page = client.get("/fight/", {"foes": "Young Red Dragon", "level": 8})
    assert "The real fight is harder" in part(page, "answer")
    assert "Not counted: Fire Breath" in words(page)
    assert words(page).count("Not counted") == 1
    plain = client.get("/fight/", {"foes": "Ogre"})
    assert "harder" not in part(plain, "answer")
    assert ("Not counted" in plain.text, "Nobody heals" in plain.text) == (False, True)


def test_fewer_or_more_are_those_fights(client, data):
    _, *found = rows(client.get("/fight/data.csv", {"foes": "wolf and an ogre", "table": "foes"}))
    assert [row[0] for row in found] == ["0", "1", "2", "3"]
    for row, foes in (found[0], "ogre"), (found[3], "3 wolves and an ogre"):
        assert float(row[1]) == pytest.approx(data("/fight/", foes=foes)["win"])


def test_steppers_and_the_search_box_change_the_foes(client, data):
    assert "Giant_Rat" in client.get("/fight/", {"find": "giant ra"}).text
    setup = after(client, "foes 0/down/Wolf", "foes 1/up/Ogre", "find Giant_Rat", find="rat")
    assert foes_of(data, setup) == ["Wolf", "Wolf", "Ogre", "Ogre", "Giant Rat"]
    assert "find" not in setup


def test_a_second_tap_on_a_foe_that_has_gone_leaves_the_next_alone(client, data):
    setup = after(client, "foes 0/down/Wolf", "foes 0/down/Wolf", foes="a wolf and an ogre")
    assert foes_of(data, setup) == ["Ogre"]
    assert after(client, "foes 0/down/Ogre", **setup) == {"blank": "ask"}


def test_stock_characters_become_lines_that_mean_the_same(client, data):
    setup = after(client, "level up", "party stock")
    assert (setup["level"], setup["party"].count("\n")) == ("4", 3)
    assert data("/fight/", **setup) == data("/fight/", level=4)


@pytest.mark.django_db
def test_a_kept_sheet_joins_the_party_as_numbers(client, data):
    rolls = "LEVEL = 5\nAC 17, HP 40\nDagger: +6 to hit, 1d4\nAxe: 2x +7 to hit, 1d12+4 slashing"
    sheet = client.post("/sheet/new/", {"name": "Bram", "rolls": rolls}).url
    assert f'formaction="{sheet}fight/"' in client.get("/fight/").text
    address = client.get(sheet + "fight/", {"party": HEROES, "foes": "Ogre"}).url
    setup = dict(parse_qsl(urlsplit(address).query))
    assert setup["party"] == f"{HEROES}\nBram: AC 17, HP 40, 2x +7 1d12+4 slashing"
    assert (len(data("/fight/", **setup)["party"]), setup["level"]) == (5, "5")


def test_every_creature_can_be_put_in_a_fight(data):
    for creature in bestiary.everyone():
        fight = data("/fight/", foes=creature.name, level=5)
        assert [foe["hp"] for foe in fight["foes"]] == [creature.hp], creature.name
        assert sum(fight["down"]) == pytest.approx(1), creature.name


def test_a_monster_can_be_added_beside_a_line_that_is_wrong(client):
    assert after(client, "find Troll", foes="Grumbleweed")["foes"] == "Grumbleweed\nTroll"
