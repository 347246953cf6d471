"""The tray and the sheet."""

import re
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators.average.tally import roll_many
from calculators.probability import notation
from calculators.web.notation import read_expression
from calculators.web.sheets import keys as tray
from calculators.web.sheets.lines import MOST_LINES, Sheet, SheetLine
from tests.reading import field_value, part, words
from tests.stat_blocks import HERON, MIRE_CAT, WISP

pytestmark = pytest.mark.django_db


@pytest.fixture
def button(data):
    return lambda line, **more: data("/roll/", rolls=line, **more)["buttons"][0]


@pytest.fixture
def press(client, data):
    """Roll a line of a sheet, and give the log."""

    def roll(rolls, pick=1, **more):
        client.post("/roll/roll/", {"rolls": rolls, "pick": pick, **more})
        return data("/log/")["rolls"]

    return roll


def sheet_after(reply):
    return parse_qs(urlsplit(reply["Location"]).query)["rolls"][0].split("\n")


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        ("d6 d6 plus d8 plus", "2d6+1d8+2"),
        ("plus advantage d4", "1d20+1d4+1 adv"),
        ("d20 advantage disadvantage", "1d20 dis"),
        ("d20 advantage advantage", "1d20"),
        ("d10 d100 d10 minus", "2d10+1d100-1"),
        ("d6 plus minus", "1d6"),
        ("d6 clear d8 nonsense", "1d8"),
    ],
)
def test_keys(client, keys, typed):
    reply = client.get("/roll/", {"tap": keys.split()}, follow=True)
    assert field_value(reply.text, "roll") == typed
    assert "tap" not in reply.request["QUERY_STRING"]


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("4d6kh3 # Str", "d6", "4d6kh3+1d6 # Str"),
        ("2d6 fire + 3", "d6", "2d6 fire+1d6+3"),
        ("2d20kh1+5", "disadvantage", "1d20+5 dis"),
        ("1d8-1d4", "d4", "1d8-1d4+1d4"),
    ],
)
def test_a_key_leaves_what_was_typed_alone(before, key, after):
    assert tray.tapped(before, key) == after


@given(st.lists(st.sampled_from([*tray.DICE, *tray.STEPS]), max_size=12))
def test_keys_add_up(keys):
    typed, mean = "1d4", 2.5
    for key in keys:
        typed = tray.tapped(typed, key)
        mean += tray.STEPS.get(key) or (int(key[1:]) + 1) / 2
    assert notation.odds(notation.parse(typed).tree).mean == mean


def test_a_roll_from_the_tray_has_subtotals_and_its_luck(client, data):
    reply = client.post("/roll/roll/", {"roll": "2d1+3 slashing + 1d2 fire"}, follow=True)
    assert re.search(r"5 slashing 1 1 [12] fire .* Higher than", part(reply, "rolled"))
    assert data("/log/")["count"] == 1


@pytest.mark.parametrize(
    ("line", "label", "kind", "mean", "chance"),
    [
        ("8d6", "8d6", "roll", 28, None),
        ("8d6 # Fireball", "Fireball", "roll", 28, None),
        ("Stealth: +6", "Stealth", "roll", 16.5, None),
        ("Sneak Attack: 3d6", "Sneak Attack", "roll", 10.5, None),
        ("Longsword 1d8 − 1", "Longsword", "roll", 3.5, None),
        ("Dodge d20", "Dodge", "roll", 10.5, None),
        ("Climb: /r 1d20+5>=15", "Climb", "roll", 0.55, 0.55),
        ("/roll 2d6", "2d6", "roll", 7, None),
        ("&{template:default} {{Zap=[[2d4]]}}", "Zap", "roll", 5, None),
        ("Axe: +5 to hit, 1d12ro<3+3 slashing", "Axe", "attack", 31 / 3, None),
        ("Axe: 1d20+5 to hit 1d12+3", "Axe", "attack", 9.5, None),
        (
            "Peck. Melee Attack Roll: +3, reach 5 ft. Hit: 3 (1d4 + 1) Acid damage.",
            "Peck",
            "attack",
            3.5,
            None,
        ),
        ("Fighting (Brawl): 45 %", "Fighting (Brawl)", "check", None, 0.45),
        ("Dagger +5 1d4+3", "Dagger", "attack", 5.5, None),
        ("Sword: +7/1d8+4", "Sword", "attack", 8.5, None),
        ("Bite +4 (2d4+2)", "Bite", "attack", 7, None),
        ("Claws x2: +5 to hit, 1d6+3", "Claws x2", "attack", 13, None),
        ("Tusk: Melee tusk +11 (deadly d8), Damage 1d10+5 piercing", "Tusk", "attack", 10.5, None),
        ("Melee ◆ beak +9; Damage 1d8+3 piercing", "Beak", "attack", 7.5, None),
        ("Claw: +5 to hit, reach 5 ft. Hit: 1d6+3 acid damage x2", "Claw", "attack", 13, None),
        ("Melee Damage 2d6+3", "Melee Damage", "roll", 10, None),
        ("Axe: attack: 1d20+5", "Axe", "roll", 15.5, None),
        ("Dodge 45% (22/9)", "Dodge", "check", None, 0.45),
        ("Goblin 2 d20+2", "Goblin 2", "roll", 12.5, None),
        ("Stealth +6 with advantage", "Stealth", "roll", 19.825, None),
        ("Fireball 8d6 DC 15 dex half", "Fireball", "save", 28, None),
        ("Flame: DC 13 Dex, 1d8 radiant, no damage on save", "Flame", "save", 4.5, None),
        ("Spot Hidden 60%", "Spot Hidden", "check", None, 0.6),
        ("http://a.example:8000/d100?target=51&label=Odds#x", "Odds", "roll", 50.5, 0.5),
        ("Hit: a.example/attack/?bonus=4", "Hit", "attack", 5.35, 0.5),
        ("Boom: /attack/save/?on_save=none", "Boom", "save", 19.6, 0.3),
        ("Down: /tables/example-cellar/", "Down", "table", None, None),
    ],
)
def test_lines(button, client, press, line, label, kind, mean, chance):
    found = button(line)
    assert (found["label"], found["kind"], found["problem"]) == (label, kind, None)
    assert (found["mean"], found["chance"]) == pytest.approx((mean, chance))
    assert found["page"].startswith("/")
    assert "No answer yet" not in client.get(found["page"]).text
    assert len(press(line)) == 1


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Oops: 2d", "sides"),
        ("Empty:", "Add a roll"),
        ("Dodge: 40", "Write 40%"),
        ("Vast: 9999d9999", "too much work"),
        ("/pig/", "no Roll button"),
        ("/roll/?rolls=/roll/", "no Roll button"),
        ("/d100/?count=99", "from 1 to 20"),
        ("/tables/nosuch/", "no saved table"),
        ("https://a.example/log/data.json", "no such page"),
    ],
)
def test_a_bad_line_says_why_and_the_others_work(data, press, line, reason):
    rolls = f"{line}\nGood: 1d1"
    bad, good = data("/roll/", rolls=rolls)["buttons"]
    assert reason in bad["problem"]
    assert good["mean"] == 1
    assert press(rolls, 1) == []
    assert press(rolls, 2)[0]["total"] == 1


def test_costly_lines_do_not_starve_the_cheap_ones(data):
    *_, last = data("/roll/", rolls="150d6dh9dl9\n" * 4 + "2d6")["buttons"]
    assert last["mean"] == 7


def test_skills_follow_the_sheets_game(button):
    assert button("Luck: 99%", system="mothership")["chance"] < button("Luck: 99%")["chance"]


@pytest.mark.parametrize(
    ("line", "edge", "dice"),
    [
        ("1d20+5", "advantage", 2),
        ("1d20+5 to climb the wall # Ann", "disadvantage", 2),
        ("1d20+5 adv", "advantage", 2),
        ("2d20kh1+5", "disadvantage", 1),
        ("/average/?dice=1&sides=20&target=5", "advantage", 2),
        ("+5 to hit, 3", "advantage", 2),
        ("/attack/?damage=3&advantage=disadvantage", "advantage", 1),
        ("Dodge: 50%", "advantage", 2),
        ("/d100/", "advantage", 1),
    ],
)
def test_advantage_is_for_one_tap(press, line, edge, dice):
    assert len(press(line, edge=edge)[0]["faces"]) == dice


def test_a_group_is_rolled_at_once_and_sorted(client):
    rolls = "# Order\nAnn: 1d1+4\nOops: 2d\nBo: 1d1+9\nCy: /average/?roll=7\n# Other\nDi: 1d1"
    reply = client.post("/roll/roll/", {"rolls": rolls, "pick": 1}, follow=True)
    assert re.search(r"Order, highest first 10 Bo \(rolled 1\) 7 Cy 5 Ann", part(reply, "rolled"))


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("Stealth: 1d20+5", "Stealth +5"),
        ("Stealth -1", "Stealth −1"),
        ("Stealth +6 with advantage", "Stealth +6 adv"),
        ("Blessed: 1d20+1d4+2", "Blessed 1d20+1d4+2"),
        ("1d20+5", "1d20+5"),
        ("Dodge: 45%", "Dodge 45%"),
        ("Club: +6 to hit, 2d8+4 bludgeoning", "Club +6 · 2d8+4"),
        ("Axe: /attack/?bonus=4&damage=1d8+slashing+%2B+1d6+fire&crit=19", "Axe +4 · 1d8+1d6"),
        ("Multiattack: /attack/?damage=1d10&damage2=1d6&attacks2=2", "Multiattack 3 attacks"),
        ("Claws, target’s Con save: /check/?dc=11", "Claws DC 11 Con"),
        ("Roar, Wis save, 1/day: 4d6 thunder, DC 13 Wis, half", "Roar, 1/day DC 13 Wis · 4d6"),
    ],
)
def test_a_button_shows_its_name_and_its_bonus_alone(client, line, shown):
    page = client.get("/roll/", {"rolls": line}).text
    face = re.search(r'(?s)<button name="pick"[^>]*><b>(.*?)</button>', page)[1]
    assert face.replace("</b>", "").strip() == shown


def test_a_buttons_menu_has_its_odds(client):
    page = client.get("/roll/", {"rolls": "Stealth: 1d20+5"}).text
    menu = re.search(r'(?s)aria-label="Menu of Stealth".*?</details>', page)[0]
    assert 'href="/average/?roll=1d20%2B5">Odds <small>average 15.5' in menu


def test_saves_have_a_row_of_their_own_unless_they_are_few(client):
    saves = "Bite: 1d6\nStr save +1\nDex save +2"
    assert 'class="saves"' not in client.get("/roll/", {"rolls": saves}).text
    page = client.get("/roll/", {"rolls": saves + "\nCon save +3\nStealth +4"}).text
    row = re.search(r'(?s)<ul class="saves">.*?</ul>', page)[0]
    assert re.findall(r'name="pick" value="(\d)"', row) == ["2", "3", "4"]


@pytest.mark.parametrize(
    ("rolls", "is_offered"),
    [
        ("# Initiative|Ann +1|Bo: 1d10", True),
        ("# Initiative|Ann +1|Oops: 2d", False),
        ("# Stealth|Ann +1|Bo +3 with advantage", True),
        ("# Party|Ann’s Stealth +1|Bo’s Stealth +3", True),
        ("# Spot Hidden|Ann: 60%|Bo: 45%", True),
        ("# Scores|Str: 4d6kh3|Dex: 4d6kh3", True),
        ("# Ann|Spot Hidden: 60%|Occult: 45%", False),
        ("# Wolf|Dex save +2|Stealth +4", False),
        ("# Wolf|Bite: +4 to hit, 1d6|Claw: +4 to hit, 1d6", False),
        ("# Revolver|Shoot: 40%|Damage: 1d10", False),
    ],
)
def test_roll_all_is_offered_for_like_rolls_to_rank(client, rolls, is_offered):
    page = client.get("/roll/", {"rolls": rolls.replace("|", "\n")})
    assert ("Roll all" in page.text) == is_offered


def test_a_mixed_group_can_still_be_posted(press):
    assert len(press("# Wolf\nBite: +4 to hit, 1d6\nStealth +4")) == 2


@pytest.mark.parametrize(
    ("address", "first", "second"),
    [
        ("/roll/change/", {"paste": "1d6"}, {"rolls": "1d6", "paste": "1d8"}),
        ("/roll/add/?page=/average/", {"roll": "1d6"}, {"roll": "1d8"}),
        ("/roll/add/?page=/roll/", {"roll": "1d6"}, {"rolls": "1d4", "roll": "1d8"}),
    ],
)
def test_only_a_changed_sheet_warns_of_an_older_bookmark(client, address, first, second):
    for _ in range(2):  # a double tap
        assert "older bookmark" not in client.post(address, first, follow=True).text
    assert "older bookmark" in client.post(address, second, follow=True).text


def test_the_trays_error_is_shown_once(client):
    reason = "The number of sides must follow the d"
    page = client.get("/roll/", {"roll": "2d"})
    assert page.text.count(reason) == part(page, "answer").count(reason) == 1
    refusal = client.post("/roll/roll/", {"roll": "2d"}, headers={"HX-Request": "true"})
    assert words(refusal) == "Nothing was rolled. Fix the marked field first."


def test_the_keys_count_their_dice():
    counts = tray.counts("2d6 + D6 + 4d10kh3 + 1d100 + 1d7 # no d4")
    assert {die: count for die, count in counts.items() if count} == {"d6": 3, "d10": 4, "d100": 1}


def test_the_tray_lists_its_own_earlier_rolls(client):
    client.post("/roll/roll/", {"roll": "1d1+40"})
    client.post("/roll/roll/", {"rolls": "1d1+50", "pick": 1})
    reply = client.post("/roll/roll/", {"roll": "1d1+60"}, follow=True)
    assert "3 rolls so far 61 41" in part(reply, "rolled")


def test_the_log_rolls_a_button_again_under_its_name(client, press):
    press("# Cat\nBite: +4 to hit, 1d6", 2)
    form = re.search(
        r'(?s)<form method="post" action="(/attack/roll/)">(.*?)</form>', client.get("/log/").text
    )
    fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', form[2]))
    client.post(form[1], fields)
    assert [roll["label"] for roll in client.get("/log/data.json").json()["rolls"]] == [
        "Cat: Bite"
    ] * 2
    assert sheet_after(client.post("/roll/add/?page=/attack/", fields))[0].startswith(
        "Bite: /attack/"
    )


def test_pages_add_to_the_last_sheet(client, press):
    press("# Cat\nBite: 1d6", 2)
    for page, setup in {
        "/average/": {"dice": 8},
        "/d100/card/": {"skills": "Dodge 35, Climb 20"},
        "/tables/example-cellar/": {"times": 2},
        "/roll/": {"roll": "2d4"},
    }.items():
        for _ in range(2):  # a double tap
            reply = client.post(f"/roll/add/?page={page}", setup)
    labels = [SheetLine.of(text).label for text in sheet_after(reply)]
    assert labels[:3] + labels[4:] == ["", "Dodge", "Climb", "", "Cat", "Bite"]
    assert "The sheet has a new address" in client.get(reply["Location"]).text
    assert client.post("/roll/add/?page=/average/", {"roll": "2d"}).status_code == 400


def test_pasted_stat_blocks_become_groups_with_initiative(client, data):
    reply = client.post("/roll/change/", {"paste": "\n".join([MIRE_CAT, HERON, WISP, MIRE_CAT])})
    buttons = data("/roll/", rolls="\n".join(sheet_after(reply)))["buttons"]
    means = {(each["group"], each["label"]): each["mean"] for each in buttons}
    assert not any(each["problem"] for each in buttons)
    assert [label for group, label in means if group == "Initiative"] == [
        *("Mire Cat", "Storm Heron", "Bog Wisp", "Mire Cat 2")
    ]
    assert (
        means.items()
        >= {
            ("Initiative", "Storm Heron"): 16.5,
            ("Mire Cat", "Bite"): 9.5,
            ("Mire Cat", "Dex save"): 15.5,
            ("Mire Cat", "Int save"): 6.5,
            ("Mire Cat", "Stealth"): 17.5,
            ("Storm Heron", "Beak"): 12.5,
            ("Storm Heron", "Thunderclap, Con save, Recharge 5-6"): 14,
            ("Mire Cat", "Multiattack"): 24.5,
            ("Storm Heron", "Wis save"): 14.5,
            ("Bog Wisp", "Chill Touch"): 7,
            ("Bog Wisp", "Chill Touch, necrotic against beasts"): 3.5,
        }.items()
    )


def test_a_pasted_skill_list_becomes_checks(client):
    reply = client.post("/roll/change/", {"paste": "Spot Hidden 60 (30/12), Dodge 35"})
    assert sheet_after(reply) == ["Spot Hidden: 60%", "Dodge: 35%"]
    reply = client.post("/roll/change/", {"paste": "Perception +3, Stealth +14"})
    assert sheet_after(reply) == ["Perception +3", "Stealth +14"]


def test_the_initiative_follows_its_groups(client):
    rolls = "# Initiative\nCat: 1d20\nCat 2: 1d20\nRat: 1d20\n# Cat\n1d4\n# Rat\n1d6"
    reply = client.post("/roll/change/", {"rolls": rolls, "label-5": "Tom", "remove": 7})
    assert sheet_after(reply) == ["# Initiative", "Tom: 1d20", "Tom 2: 1d20", "# Tom", "1d4"]


@pytest.mark.parametrize(
    ("change", "after"),
    [
        ({"up": 3}, "a: 1d4|b: 1d6|# A|# B|c: 1d8"),
        ({"down": 2}, "a: 1d4|# B|c: 1d8|# A|b: 1d6"),
        ({"up": 2}, "a: 1d4|# A|b: 1d6|# B|c: 1d8"),
        ({"down": 5}, "a: 1d4|# A|b: 1d6|# B|c: 1d8"),
        ({"remove": 2}, "a: 1d4|# B|c: 1d8"),
        ({"label-1": "# Hit: hard", "label-4": "Bo", "remove": 3}, "Hit hard: 1d4|# A|# Bo|c: 1d8"),
    ],
)
def test_the_editor(client, change, after):
    reply = client.post("/roll/change/", {"rolls": "a: 1d4\n# A\nb: 1d6\n# B\nc: 1d8", **change})
    assert sheet_after(reply) == after.split("|")


@given(st.text(max_size=70), st.sampled_from(["1d6", "+4 to hit, 1d6", "/d100/?count=2", "60%"]))
def test_a_new_name_never_changes_the_roll(name, body):
    assert Sheet(texts=(f"Old: {body}",)).renamed({0: name}).lines[0].body == body


def test_past_the_limit_the_sheet_and_the_paste_are_kept(client):
    rolls = "\n".join(f"b{number}: 1d6" for number in range(MOST_LINES))
    reply = client.post("/roll/change/", {"rolls": rolls, "paste": "More: 1d8"})
    assert "A sheet holds" in words(reply)
    assert "More: 1d8</textarea>" in reply.text
    assert "b299: 1d6</textarea>" in reply.text


def test_the_home_page_leads_with_what_was_left(client, press):
    assert "left off" not in client.get("/").text
    press("Bite: 1d6", name="Crypt")
    client.post("/tables/save/", {"table": "1-6 Rats", "name": "Cellar"})
    client.post("/pig/play/new/")
    assert re.search(
        "left off ★ Crypt .* Your game of Pig .* Cellar .* For players", words(client.get("/"))
    )


def test_a_tally_is_one_entry_with_a_chart(client, data):
    reply = client.post("/average/tally/", {"dice": 20, "sample": 1000}, follow=True)
    [counts] = set(re.findall(r"tally=([0-9.]+)", reply.text))
    assert sum(map(int, counts.split("."))) == 1000
    assert data("/log/")["count"] == 1
    chart = client.get("/average/chart.png", {"dice": 20, "tally": counts, "chart": "tally"})
    assert chart["Content-Type"] == "image/png"
    assert client.post("/average/tally/", {"dice": 51, "sample": 1000}).status_code == 400


def test_a_tally_follows_the_odds():
    counts = roll_many(read_expression("d{1,2,2,2}"), 1000, Random(1)).tally.split(".")
    assert list(map(int, counts)) == pytest.approx([250, 750], abs=45)
