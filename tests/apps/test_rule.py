import re
from urllib.parse import urlencode

import pytest

from calculators.probability.rules.words import WORDS
from calculators.rule import guide, manual
from calculators.rule.forms import RuleForm
from tests.reading import part, rows

pytestmark = pytest.mark.django_db

GRID = {
    "rule": "n = 3; t = 5; Pass: count((n)d6, >=t) >= 1; Never: n > 9",
    "vary": "N",
    "vary_to": 2,
}
GRID |= {"across": "t", "across_from": 4, "across_to": 6}


def test_outcomes_then_the_value_then_the_reading(client, data):
    rule = "p = 2d6\nDoubles: set(p) = 2\nhighest(p)"
    found = data("/rule/", rule=rule)
    assert found["outcomes"] == {"Doubles": 1 / 6, "Other": 5 / 6}
    assert (found["value"]["mean"], found["value"]["min"], found["sweep"]) == (161 / 36, 1, None)
    assert found["reading"] == (
        "Roll 2 six-sided dice, once, and call it p. It is Doubles if the most dice that show one "
        "face in p is exactly 2. The value is the highest die in p."
    )
    page = client.get("/rule/", {"rule": rule}).text
    assert re.findall('id="fold-(\\w+)"', page) == ["vary", "outcomes", "value", "reading"]


def test_a_grid(client, data):
    found = data("/rule/", **GRID)
    assert [(cell["vary"], cell["across"]) for cell in found["sweep"]][2:4] == [(1, 6), (2, 4)]
    assert found["sweep"][3]["outcomes"] == {"Pass": 0.75, "Never": 0, "Other": 0.25}
    assert "“Never” can never happen" in found["notices"][0]
    table = rows(client.get("/rule/data.csv", {**GRID, "table": "grid", "show": "other"}))
    assert (table[0], table[2][:2]) == (["n by t", "4", "5", "6"], ["2", "0.25"])


@pytest.mark.parametrize(
    ("field", "change"),
    [
        ("vary", {"vary": "x"}),
        ("across", {"across": "n"}),
        ("vary_to", {"vary_to": 99}),
        ("vary_from", {"vary_from": -2, "vary_to": -1}),
        ("vary_to", {"rule": "n = 1; t = 1; p = (n * 20)d20; set(p) + run(p)", "vary_to": 30}),
    ],
)
def test_a_bad_sweep_names_its_field(data, field, change):
    assert data("/rule/", 400, **GRID | change)["errors"].keys() == {field}


def test_a_grids_table_lies_as_its_chart_does(text):
    setup = {**GRID, "rule": "n = 1; t = 1; n * 10 + t + 0 * 1d2"}
    chart = RuleForm.example(urlencode(setup)).sweep.chart()
    assert (chart.x_label, chart.y_label) == ("n", "t")
    assert "n t 1 2 6 16 26 5 15 25 4 14 24" in text("/rule/", **setup)


@pytest.mark.parametrize(
    ("setup", "chart"),
    [({}, "outcomes"), ({"rule": "2d6"}, "value"), (GRID, "sweep")],
)
def test_the_felt_has_the_chart_that_goes_with_the_answer(client, setup, chart):
    page = client.get("/rule/", setup).text
    assert re.search(r'(?s)id="felt-chart".*?chart=(\w+)', page)[1] == chart


@pytest.mark.parametrize(
    ("setup", "said"),
    [({"rule": "a = 2d6; pol > 3"}, "has no meaning"), ({"rule": "2d6", "vary": "n"}, "To vary")],
)
def test_a_mistake_is_said_once(text, setup, said):
    assert text("/rule/", **setup).count(said) == 1


def test_an_error_names_its_line(text):
    assert "Line 3: “pol” has no meaning" in text("/rule/", rule="pool = 2d6\r\n\r\nA: pol > 3")


def test_roll_shows_each_names_dice_and_the_outcome(client, data):
    rule = "n = 2; a = (n)d1; b = a + 1; Low: b < 3; High: otherwise"
    reply = client.post("/rule/roll/", {"rule": rule}, follow=True)
    assert re.match("High 2 a 1 1 3 b ", part(reply, "rolled"))
    page = client.post("/roll/add/?page=/rule/", {"rule": rule}, follow=True)
    assert "<b>Low/High</b>" in page.text


def test_every_rule_in_the_gallery_answers(client):
    entries = [entry for entries in guide.figures()["gallery"].values() for entry in entries]
    assert len(entries) >= 20
    for question, query, _ in entries:
        assert client.get(f"/rule/data.json?{query}").json()["notices"] == [], question


def test_the_reference_has_an_example_of_every_word():
    examples = " ".join(rule for _, rules in manual.TOPICS.values() for rule in rules)
    of_notation = {
        "min",
        "max",
        "abs",
        "floor",
        "ceil",
        "round",
        "adv",
        "dis",
        "advantage",
        "disadvantage",
    }
    assert WORDS - of_notation <= set(re.findall("[a-z]+", examples))


@pytest.mark.parametrize(
    ("roll", "mean"),
    [
        ("2d6 DOUBLES", 1 / 6),
        ("3d6 three of a kind # Trips", 1 / 36),
        ("5d6 full house", 300 / 7776),
        ("4d6 two pairs", 90 / 1296),
        ("5d6 small straight", 1200 / 7776),
        ("2d10 at least two 10s", 0.01),
        ("{1d4+1d6} a pair", 1 / 6),
        ("Luck: a = 1d20; if a = 20 then 40 else a", 11.5),
        ("a = 1d6; b = 1d8; a + b", 8),
        ("count(4d6, 6)", 2 / 3),
        ("2d6 = 7 or 11", 8 / 36),
        ("highest(1d20, 1d20)", 13.825),
        # These keep their released answers.
        ("1d6 and 1d8", 8),
        ("2d6 if prone", 7),
        ("2d6+1 doubles", 8),
        ("2d6 [doubles]", 7),
        ("2d6 doubles damage", 7),
    ],
)
def test_the_average_page_takes_phrases_and_rules(client, data, roll, mean):
    assert data("/average/", roll=roll)["rolls"][0]["mean"] == pytest.approx(mean)
    assert client.post("/average/roll/", {"roll": roll}, follow=True).status_code == 200
    assert data("/log/")["count"] == 1
    assert data("/roll/", rolls=roll)["buttons"][0]["mean"] == pytest.approx(mean)


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        ("a = 2d6; b = 2d6; highest(a, b)", "how many dice"),
        ("a = 1d6; b = 1d8; b", "“a” is defined"),
        ("count(4d6 [reroll 1s], 6)", "is read as a label"),
        ("2d6 [twice] doubles", "is read as a label"),
        ("2d6+1 doubles", "read as a label"),
    ],
)
def test_a_rule_on_one_line_shows_its_notices(data, text, roll, words):
    assert words in data("/average/", roll=roll)["rolls"][0]["notices"][0]
    assert words in data("/roll/", rolls=roll)["buttons"][0]["notices"][0]
    assert "Check the note below" in text("/average/", roll=roll)


def test_a_rule_added_to_a_sheet_keeps_its_notices(data):
    [button] = data("/roll/", rolls="Best: /rule/?rule=highest(2d6,2d6)")["buttons"]
    assert "how many dice" in button["notices"][0]


def test_a_notice_is_flagged_however_many_outcomes_there_are(text):
    outcomes = "; ".join(f"Face {face}: r = {face}" for face in range(1, 7))
    assert "Check the note below" not in text("/rule/", rule=f"r = 1d6; {outcomes}")
    assert "Check the note below" in text("/rule/", rule=f"r = 1d6 [+1]; {outcomes}")


def test_roll_shows_no_spare_roll_of_a_name_that_is_rolled_afresh(client):
    reply = client.post("/rule/roll/", {"rule": "s = 2d1; all = 3 of (s)"}, follow=True)
    assert re.match("6 6 all 1 1 1 1 1 1 ", part(reply, "rolled"))


def test_the_reference_is_free_of_notices():
    for _, rules in manual.TOPICS.values():
        for rule in rules:
            assert guide.worked(rule).parsed.notices == [], rule


def test_it_links_to_rules_where_the_text_is_one_too(client, data):
    assert "Open it as your own mechanic" in client.get("/average/", {"roll": "6 of (4d6kh3)"}).text
    assert (
        "Open it as your own mechanic" not in client.get("/average/", {"roll": "2d6 if prone"}).text
    )
    assert "set(p) >= 2" in data("/average/", roll="2d6 doubles")["rolls"][0]["reading"]


def test_a_number_that_has_left_the_rule_can_be_let_go(client):
    page = client.get("/rule/", {"rule": "2d6", "vary": "n"}).text
    assert 'href="?rule=2d6">Stop varying it' in page


def test_a_varied_rules_headline_gives_its_ends_and_any_peak(text):
    page = text("/rule/", rule="n = 2; Seven: (2d6) = n", vary="n", vary_from=2, vary_to=11)
    assert "2.78% to 5.56% Seven, as n goes from 2 to 11. It peaks at 16.7%, at 7" in page


@pytest.mark.parametrize("typed", ["", " \r\n"])
def test_an_emptied_box_asks_for_a_rule_and_rolls_nothing(client, data, typed):
    hidden = re.findall(r'type="hidden"[^>]* name="(\w+)" value="(\w+)"', client.get("/rule/").text)
    sent = {**dict(hidden), "rule": typed}
    address = client.get("/rule/", sent, headers={"HX-Request": "true"})["HX-Replace-Url"]
    for page in (client.get(address), client.post("/rule/roll/", sent, follow=True)):
        assert 'href="#error-rule"' in page.text
        assert page.text.count("Write a rule") == 1
        assert re.search(r">\s*</textarea>", page.text)
    assert data("/log/")["count"] == 0


def test_an_address_with_no_rule_has_the_usual_one(client, data):
    assert data("/rule/", rule="") == data("/rule/")
    assert "Bad: otherwise</textarea>" in client.get("/rule/?rule=").text
    assert 'data-address="/rule/?rule=2d6"' in client.get("/rule/?rule=2d6&blank=ask").text


def test_the_menu_follows_the_grid_when_its_outcome_is_renamed(client):
    for show, chosen, caption in (("other", "Other", "Other"), ("x", "The first outcome", "Pass")):
        page = client.get("/rule/", {**GRID, "show": show}).text
        assert re.search(r'(?s)id="field-show".*? selected>(.*?)<', page)[1] == chosen
        assert f">{caption}, by n and t</h2>" in page


def test_an_impossible_cell_is_a_gap(client, data, text):
    line = {"rule": "n = 3; t = 1; 12 / (n - t) + 1d1", "vary": "n", "vary_to": 3}
    grid = {**line, "across": "t", "across_to": 2}
    found = data("/rule/", **grid)
    assert [cell["mean"] for cell in found["sweep"]] == [None, -11, 13, None, 7, 13]
    assert "With n = 1 and t = 1: This could divide by 0" in found["notices"][0]
    assert rows(client.get("/rule/data.csv", {**grid, "table": "grid"}))[1] == ["1", "", "-11.0"]
    assert "n t 1 2 3 2 −11 – 13 1 – 13 7" in text("/rule/", **grid)
    assert "13 to 7 Average, as n goes from 2 to 3" in text("/rule/", **line)
    for setup in (line, grid):
        assert client.get("/rule/chart.png", {**setup, "chart": "sweep"}).status_code == 200


def test_an_impossible_outcome_is_flagged_among_many(text):
    outcomes = "; ".join(f"Face {face}: r = {face}" for face in range(1, 7))
    assert "Check the note below" in text("/rule/", rule=f"r = 1d5; {outcomes}")


@pytest.mark.parametrize("value", ["1d20 + n >= 15", "hit = d20+n >= 15", "a = d20+n > 14; b = a"])
def test_a_varied_test_is_a_percentage(text, value):
    assert "35% to 80% Chance" in text("/rule/", rule=f"n = 1; {value}", vary="n")


def test_a_swept_test_is_a_percentage_and_a_count_is_not(text):
    page = text("/average/", roll="1d20+5 >= 15", sweep=3)
    assert "35% to 80% chance" in page
    assert "N Chance 1 35% 2 40%" in page
    assert "N Average 1 0.5 2 1 " in text("/average/", roll="2d6>=4", sweep=1)


def test_the_highest_of_two_exploding_totals(data):
    found = data("/rule/", rule="highest({1d8!,1d6!})")["value"]["mean"]
    assert found == pytest.approx(data("/average/", roll="max(1d8!,1d6!)")["rolls"][0]["mean"])


def test_what_is_given_is_shown_with_its_chance(client, data):
    rule = "p = 2d6\ngiven p = 6\nThree: count(p, 3) >= 1"
    assert (data("/rule/", rule=rule)["given"], data("/rule/")["given"]) == (5 / 36, None)
    assert "13.9% of rolls" in part(client.get("/rule/", {"rule": rule}), "answer")
    assert "13.9%" in part(client.get("/rule/", {"rule": "p = 2d6; given p = 6; p"}), "answer")
    varied = {"rule": f"n = 2\n{rule.replace('2d6', '(n)d6')}", "vary": "n", "vary_to": 3}
    assert "13.9% of rolls" in client.get("/rule/", varied).text


def test_a_loop_that_sticks_is_refused_at_its_line(client):
    reply = client.get("/rule/data.json", {"rule": "x = 1d6\nrepeat r = 1d6 until r > x\nr"})
    assert reply.json()["errors"]["rule"] == [
        "Line 2: This loop might never end: it sticks once x = 6."
    ]


def test_an_average_that_the_cut_tail_decides_is_flagged(data):
    doubling = data("/rule/", rule="x = 1; repeat r = 1d2, x = x * 2 until r = 1; x")
    assert "may be far larger" in doubling["notices"][0]
    assert data("/rule/", rule="x = 1; repeat r = 1d2, x += 2 until r = 1; x")["notices"] == []


def test_a_roll_shows_its_passes():
    def rolled(limit):
        rule = f"t = 0; repeat r = 1d1, t += r until t = {limit}; last = 1d1; t + last"
        [entry] = RuleForm.example(urlencode({"rule": rule})).roll()
        return entry, [(line[0].heading, [part.total for part in line]) for line in entry.lines]

    assert rolled(2)[1] == [("Pass 2", [1, 2]), ("Pass 1", [1, 1]), ("Then", [1])]
    entry, lines = rolled(1000)
    assert (entry.total, len(entry.faces), len(lines)) == (1001, 1001, 13)
    assert lines[-3:-1] == [("Pass 990", [1, 990]), ("The first", [989])]


@pytest.mark.parametrize(("page", "field"), [("/rule/", "rule"), ("/average/", "roll")])
def test_a_roll_that_is_too_rare_says_so(client, page, field):
    reply = client.post(f"{page}roll/", {field: "p = 30d6; given p = 180; p"})
    assert (reply.status_code, "Too rare to roll" in reply.text) == (400, True)


def test_a_loop_on_one_line_has_an_average(data):
    assert data("/average/", roll="repeat r = 1d6 until r = 6; passes")["rolls"][0][
        "mean"
    ] == pytest.approx(6)
