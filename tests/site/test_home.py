"""The home page's box opens the page that answers what was typed or pasted."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from calculators.average.forms import AverageForm
from calculators.web.pages import doors, menu
from tests.reading import words

pytestmark = pytest.mark.django_db

GOBLIN = """Goblin
Small humanoid, neutral evil
Armor Class 15 (leather armor, shield)
Hit Points 7 (2d6)
Skills Stealth +6
Actions
Scimitar. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage.
"""

TEXTS = {
    "/average/": [
        "",
        "8d6",
        " d20+5 with advantage\r\n",
        "2d6 vs 1d12",
        "5d6 full house",
        "roll the bones",
        "2d6, 3 fire, 4 cold",
        "Fireball: 8d6",
        "4d6kh",
        "2d",
        "what are the odds",
        "1000d1000kh500",
    ],
    "/rule/": [
        "a = 3d6; High: a > 10",
        "pool = 3d6\r\nFull: highest(pool) = 6\r\nBad: otherwise",
        "pool = 3d6\nFull: hihgest(pool) = 6",
        "2d6+1\n10+: Hit\n7-9: Partial\n6-: Miss",
        "Hit: 1d20+5 >= 15\nMiss: otherwise",
        "Roll 2d10\nHit: 15+\nMiss: otherwise",
        "Throw two dice\nHit: a double\nMiss: otherwise",
        "Throw 2d6 and add Cool\n10+: Hit\n7-9: Partial\n6-: Miss",
        "2d6\ngiven it >= 7",
        "1d6\nrepeat until it > 20",
        "let a = 2d6\n\tlet b = 1d8\na + b",
    ],
    "/anydice/": [
        "output 3d6",
        "output [highest 3 of 4d6",
        "X: 2d6\r\nY: 1d8\r\noutput X + Y",
        "X = 2d6\noutput X",
        "loop N over {1..3} {\n  output Nd6\n}",
    ],
    "/attack/": [
        GOBLIN.splitlines()[-1],
        "+5 to hit, 1d8+3 slashing",
    ],
    "/roll/": [
        GOBLIN,
        "Goblin: AC 6 [13], HD 1-1 (3hp), Att 1 × weapon (1d6), THAC0 19 [0], ML 7",
        "Stealth: 1d20+5\nAxe: +5 to hit, 1d12+3",
        "Stealth +5\nPerception +3",
        "Spot Hidden 60%\nDodge 35%\nListen 40%",
        "Spot Hidden 60%",
        "2d6\n1d12",
        "/r 1d20+7 # Stealth",
    ],
    "/tables/": [
        "Gears\nOutput tray\nSprings",
        "d6 Weather\n1 Rain\n2 Snow\n3-4 Fog\n5 Sun\n6 Hail",
        "| d4 | Foe |\n|--|--|\n| 1 | 2d4 wolves |\n| 2 | 1d6 orcs |\n| 3 | Ogre |\n| 4 | - |",
        "1. 2d4 wolves\n2. 1d6 orcs\n3. 1d4 bears\n4. 3d6 rats",
        "1: Rain\n2: Snow\n3: Fog\n4: Sun",
        "Ale\nMead\nWine",
        "Swamp\nd8 Encounter\n1-2 2d4 frogs\n3 A lost pilgrim\n4-6 1d6 stirges\n8 Bog troll",
        "1-3 2d4 frogs\n4-6 1d6 stirges",
        "Repeat the last event\nGiven a map\nLost",
        "Weather (d6)\n1-2: Rain\n3-4: Snow\n5-6: Sun",
        "Reaction (2d6)\n2-3: Attacks\n4-6: Wary\n7-9: Unsure\n10-11: Warm\n12+: Helps",
    ],
}


@pytest.mark.parametrize(
    ("page", "text"), [(page, text) for page, texts in TEXTS.items() for text in texts]
)
def test_a_text_opens_the_page_that_answers_it(client, page, text):
    address = client.post("/open/", {"text": text})["Location"]
    assert urlsplit(address).path == page
    assert client.get(address, follow=True).status_code == 200


@pytest.mark.parametrize(
    ("text", "shown"),
    [("8d6", "28"), (GOBLIN, "Scimitar"), ("Ale\nMead\nWine", "33.3%"), ("+5 to hit, 7d4", "7d4")],
)
def test_the_page_has_the_text(client, text, shown):
    assert shown in client.post("/open/", {"text": text}, follow=True).text


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("chance of 15 or more on 3d6", "/average/?roll=3d6&target=15"),
        ("What are the odds of rolling at least 9 with 2d6+1?", "/average/?roll=2d6%2B1&target=9"),
        ("odds of 7 on 2d6", "/average/?roll=2d6&bands=7"),
        ("d100 under 45", "/average/?roll=d100&target=44&view=at-most"),
        ("d100, 45 or less", "/average/?roll=d100&target=45&view=at-most"),
        ("5d10 >= 8", "/average/?roll=5d10+%3E%3D+8"),
        ("1d20 +5", "/average/?roll=1d20+%2B5"),
        ("45%", "/d100/check/?skill=45"),
        ("pig", "/pig/"),
        ("Fireball", "/average/?dice=8&sides=6"),
        ("blades", "/check/?game=blades"),
        ("d100", "/average/?roll=d100"),
        ("anydice", "/anydice/"),
        ("Roll 2d6+3", "/roll/?roll=2d6%2B3"),
        ("roll a d20", "/roll/?roll=d20"),
        ("/r 2d6+3", "/roll/?roll=%2Fr+2d6%2B3"),
    ],
)
def test_a_question_in_words_or_a_name_is_understood(client, text, address):
    assert client.post("/open/", {"text": text})["Location"] == address


def test_outcomes_in_one_line_get_their_chances(client):
    reply = client.post("/open/", {"text": "2d6, 10+ hit, 7-9 partial, 6- miss"}, follow=True)
    assert reply.request["PATH_INFO"] == "/rule/"
    assert "16.7% hit 41.7% partial 41.7% miss" in words(reply)


@pytest.mark.parametrize("text", ["flip a coin", "sum of two dice", "initiative"])
def test_plain_words_are_told_how_dice_are_written_and_get_no_repair(client, text):
    shown = words(client.post("/open/", {"text": text}, follow=True))
    assert "There are no dice in that" in shown
    assert "→" not in shown


def test_a_name_can_be_replaced_by_0_only_beside_dice(text):
    assert "Use 0 for now" in text("/average/", roll="1d20 + @bonus")
    assert "Use 0 for now" not in text("/average/", roll="5 + @bonus")


def test_a_phrase_has_a_short_reading_and_a_chart_of_no_and_yes(text):
    assert "Read as: a yes-or-no question about the dice. Roll" in text(
        "/average/", roll="5d6 full house"
    )
    chart = AverageForm.example("roll=5d6+full+house").charts["totals"]()
    assert [(share.name, share.text) for share in chart.shares] == [
        ("No", "96.1%"),
        ("Yes", "3.86%"),
    ]


def test_an_address_works_too_and_stores_nothing(client):
    reply = client.get("/open/", {"text": "3d6"})
    assert parse_qs(urlsplit(reply["Location"]).query) == {"roll": ["3d6"]}
    assert not reply.cookies


def test_too_long_a_paste_is_refused_and_kept(client):
    text = "\n".join(f"{row} <b>é</b>" for row in range(1, 3000))
    reply = client.post("/open/", {"text": text})
    assert "too long for this box" in reply.text
    assert "2999 &lt;b&gt;é" in reply.text


def test_a_page_has_one_name_on_the_home_page_in_the_menu_and_in_its_heading(client):
    for page in [*menu(), *(page for pages in doors().values() for page in pages)]:
        if not page.setup:
            heading = re.search("<h1.*?>(.*?)</h1>", client.get(page.path).text)[1]
            assert html.unescape(heading) == page.name


def test_the_door_to_a_tally_opens_its_fold(client):
    address = re.search(r'href="([^"]*)#fold-tally"', client.get("/").text)[1]
    assert 'id="fold-tally" open' in client.get(address).text
