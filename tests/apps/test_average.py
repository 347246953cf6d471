from decimal import Decimal

import pytest

from tests.reading import rows


def test_a_greatsword(data):
    roll = data("/average/", dice=2, sides=6, modifier=3, target=10)["rolls"][0]
    expected = {"mean": 10, "sd": 2.41522945769824, "min": 5, "max": 15, "median": 10, "at_least": 21 / 36}
    assert {key: roll[key] for key in expected} == pytest.approx(expected)
    assert (roll["exactly"], roll["at_most"], roll["outcomes"][0]) == (6 / 36, 21 / 36, [5, 1 / 36])


def test_figures_not_asked_for_are_null(data):
    assert data("/average/")["rolls"][0]["at_least"] is None


def test_66_sides_are_a_plain_die(data):
    assert data("/average/", dice=1, sides=66)["rolls"][0]["mean"] == 33.5


def test_the_page_works_the_formula_and_gives_fractions(text):
    page = text("/average/", modifier=-3, target=4)
    assert "2 × (6 + 1) / 2 − 3 = 4" in page
    assert "At least 4 58.3% 7/12" in page
    assert "Exactly 4 16.7% 1 in 6" in page


def test_a_long_table_is_banded_and_its_csv_is_whole(client):
    query = {"dice": 1000, "sides": 6}
    assert client.get("/average/", query).text.count("<tr") < 80
    table = rows(client.get("/average/data.csv", query))
    assert len(table) == 1 + 5001
    assert float(Decimal(table[1][1]) * 6**1000) == pytest.approx(1)


def test_100d100_is_exact_at_its_ends(data):
    assert data("/average/", dice=100, sides=100, target=100)["rolls"][0]["exactly"] == 1e-200


@pytest.mark.parametrize(
    ("query", "field"), [({"dice": 0}, "dice"), ({"sides": 10**9}, "sides"), ({"dice": 1000, "sides": 1000}, "dice")]
)
def test_sizes_past_the_limits_are_refused(data, query, field):
    assert list(data("/average/", 400, **query)["errors"]) == [field]


def test_rolls_are_compared_by_name(data, text):
    rolls = ["2d6 # Sword", "1d12[Axe]"]
    reply = data("/average/", roll=rolls, dice="ignored")
    assert (reply["beats"][0][1], reply["beats"][1][0]) == (0.5, 5 / 12)
    assert reply["beats"][1][1] == pytest.approx(11 / 24)
    assert reply["rolls"][0]["percentiles"] == {"5": 3, "25": 5, "75": 9, "95": 11}
    assert "Sword against Axe 50% 8.33% 41.7%" in text("/average/", roll=rolls)
    assert "at most" in data("/average/", 400, roll=["d6"] * 7)["errors"]["roll"][0]


def test_a_comparison_names_the_roll_likeliest_to_make_the_target(text):
    page = text("/average/", roll=["2d6[Sword]", "1d12[Axe]"], target=9)
    assert "7 highest average: Sword 33.3% 9 or more, best with Axe" in page


def test_a_second_box_is_compared_with_the_plain_fields(data):
    reply = data("/average/", dice=3, modifier=-1, roll=["", "1d12", "", "", "", ""])
    assert [roll["notation"] for roll in reply["rolls"]] == ["3d6-1", "1d12"]


@pytest.mark.parametrize("bands", ["6 or less, 7 to 9, 10 or more", "6-; 7–9; 10+", "<7, 7..9, >=10"])
def test_outcome_bands(data, bands):
    assert [band["chances"] for band in data("/average/", bands=bands)["bands"]] == [[15 / 36], [15 / 36], [6 / 36]]


@pytest.mark.parametrize(
    ("roll", "slot", "numbers", "means"),
    [
        ("1d10>=8", 1, (1, 3), [0.3, 0.6, 0.9]),
        ("5d20>=19", 1, (1, 2), [0.1, 0.2]),
        ("3d6>=10", 3, (3, 4), [1, 215 / 216]),
        ("2d6>=5", 3, (6, 7), [1 / 3, 0]),
        ("1d60", 2, (65, 66), [33, 33.5]),
    ],
)
def test_a_sweep_keeps_its_first_reading(data, roll, slot, numbers, means):
    sweep = data("/average/", roll=roll, sweep=slot, sweep_from=numbers[0], sweep_to=numbers[1])["sweep"]
    assert [step["mean"] for step in sweep["steps"]] == pytest.approx(means)


def test_one_budget_covers_the_whole_request(data):
    assert data("/average/", roll="1000d12")["rolls"][0]["mean"] == 6500
    assert "too much work" in data("/average/", 400, roll=["1000d12"] * 6)["errors"]["roll"][0]


@pytest.mark.parametrize("roll", ["100d100", "1000d6", "500d6+500d8", "100d6!", "100d100kh50", "10d10!!kh5"])
def test_the_budget_admits(data, roll):
    outcomes = data("/average/", roll=roll)["rolls"][0]["outcomes"]
    assert sum(chance for _, chance in outcomes) == pytest.approx(1, abs=2e-12)


def test_a_notice_links_to_the_other_reading_and_keeps_the_rest(client):
    page = client.get("/average/", {"roll": ["1d12", "2d6ro<2"], "target": 7}).text
    assert 'href="?target=7&amp;roll=1d12&amp;roll=2d6ro%3C%3D2"' in page
    assert "Check the note below" in page


def test_an_error_points_at_its_place(client):
    assert "1d20+<mark>@mod</mark>" in client.get("/average/", {"roll": "1d20+@mod"}).text


@pytest.mark.django_db
def test_six_ability_scores_show_every_die(client, data, text):
    client.post("/average/roll/", {"roll": "4d6dl1 # Stat", "times": 6})
    log = data("/log/")
    assert [sum(sorted(roll["faces"])[1:]) - roll["total"] for roll in log["rolls"]] == [0] * 6
    page = text("/average/", roll="4d6dl1 # Stat", times=6)
    assert (page.count("dropped"), page.count("Higher than")) == (6, 6)


@pytest.mark.django_db
def test_too_many_dice_are_refused_whole(client, data):
    assert "2,500 dice at most" in client.post("/average/roll/", {"roll": "1000d6", "times": 3}).text
    assert data("/log/")["count"] == 0


@pytest.mark.django_db
def test_a_roll_that_doubles_forever_without_dice_is_refused(client):
    assert client.post("/average/roll/", {"roll": "0d6" + " adv" * 100}).status_code == 400
