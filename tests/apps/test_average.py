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
