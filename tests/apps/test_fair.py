import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.reading import part, rows, words

pytestmark = pytest.mark.django_db

SIXES = {"sides": 6, "counts": "2,3,4,3,2,10"}


def after_keys(client, setup, *keys):
    """The set-up that a browser without scripts is sent on to."""
    reply = client.get("/fair/", {**setup, "tap": [f"rolls {key}" for key in keys]})
    return dict(parse_qsl(urlsplit(reply["Location"]).query))


def test_json_and_csv(client):
    assert client.get("/fair/data.json", SIXES).json() == {
        "rolls": 24,
        "statistic": 11.5,
        "p": 0.04388303853498154,
        "exact": True,
    }
    table = rows(client.get("/fair/data.csv", SIXES))
    assert table[0] == ["face", "count", "expected", "band_low", "band_high"]
    assert table[6:] == [["6", "10", "4.0", "1", "8"]]


def test_with_no_rolls_there_is_no_figure(client):
    assert client.get("/fair/data.json").json()["p"] is None
    assert part(client.get("/fair/"), "answer").startswith("Roll your d20")


@pytest.mark.parametrize(
    ("counts", "how_often"),
    [
        ("2 3 4 3 2 10", "1 time in 23. That is unusual."),
        ("4 4 4 4 5 3", "nearly every time. That is no clear sign"),
        ("1 1 1 2 0 0", "9 times in 10."),
        ("6: 30", "less than 1 time in 1,000,000. That is hard to put down to luck."),
        ("95 110 88 102 97 128", "about 1 time in 12."),
        ("50 50 50 50 52 50", "nearly every time."),
        ("6: 30000", "less than 1 time in 1,000."),
    ],
)
def test_the_answer_is_a_sentence(client, counts, how_often):
    answer = part(client.get("/fair/", {"sides": "d6", "counts": counts}), "answer")
    assert answer.startswith(f"A fair die looks this uneven {how_often}")


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        (SIXES, "24 rolls could miss a face that comes up 47% of the time instead of 16.7%."),
        (SIXES, "band is 1 to 8"),
        ({"rolls": "7"}, "1 roll could miss any bias"),
        ({"sides": 100, "counts": "2 " * 100}, "This chance is rough"),
        ({"rolls": "1 2 3 4 5 6 6 6"}, "If this is a d6, choose that die"),
        ({"rolls": "Die 2\n17"}, "“Die 2” was taken as a heading"),
        ({"rolls": "six 17"}, "“six” was taken as a heading"),
        ({**SIXES, "rolls": "1 1"}, "added together, to make 26"),
    ],
)
def test_the_page_says_what_the_answer_rests_on(client, setup, said):
    assert said in words(client.get("/fair/", setup))


def test_a_plain_tally_has_no_notes(client):
    assert 'class="notice' not in client.get("/fair/", {"rolls": "1 5 3 17"}).text


def test_rolls_and_counts_are_added(client):
    both = {"sides": 6, "counts": "2 3 4 3 1 8", "rolls": "6 5 6"}
    assert client.get("/fair/data.json", both).json() == client.get("/fair/data.json", SIXES).json()


@pytest.mark.parametrize(
    ("setup", "field"),
    [
        ({"sides": "2d6", "rolls": "7"}, "sides"),
        ({"sides": 121}, "sides"),
        ({"sides": 6, "rolls": "1 2 7"}, "rolls"),
        ({"rolls": "1 " * 6001}, "rolls"),
        ({"counts": "1 2 3"}, "counts"),
        ({"counts": "1: 1000001"}, "counts"),
    ],
)
def test_an_error_belongs_to_one_field_and_is_shown_once(client, setup, field):
    errors = client.get("/fair/data.json", setup).json()["errors"]
    assert list(errors) == [field]
    assert words(client.get("/fair/", setup)).count(errors[field][0]) == 1


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("", [7, 7, 20, "undo", 7, 1], "7 7 7 1"),
        ("3", ["undo", "undo", 4], "4"),
        ("Roll\r\n3\r\n4", [5], "3 4 5"),
        ("3, oops, 4", [5], "3, oops, 4 5"),
        ("3, 4, 77", ["undo", 5], "3, 4 5"),
        ("", [1, 2] * 150, " ".join("12" * 150)),
    ],
)
def test_each_key_counts_once_and_in_order(client, before, keys, after):
    assert after_keys(client, {"rolls": before}, *keys) == {"rolls": after}


def test_a_long_tally_becomes_counts_and_keeps_its_latest_rolls_for_undo(client):
    setup = {"sides": "4", "counts": "2: 7", "rolls": "1 " * 450 + "3 " * 50}
    latest = "1 " * 49 + "3 " * 50 + "4"
    assert after_keys(client, setup, 4) == {"sides": "4", "counts": "401 7 0 0", "rolls": latest}


@pytest.mark.parametrize("setup", [{"counts": "1 2"}, {"counts": "1: 2", "edited": "counts"}])
def test_but_not_while_the_counts_are_wrong_or_being_typed(client, setup):
    after = after_keys(client, {**setup, "rolls": "1 " * 500}, 4)
    assert after == {"rolls": "1 " * 500 + "4", "counts": setup["counts"]}


def test_the_log_links_to_the_same_answer(client):
    for _ in range(3):
        client.post("/d100/roll/", {"count": 20})
    log = client.get("/log/")
    page = client.get(html.unescape(re.search(r'href="(/fair/\?[^"]*)"', log.text)[1]))
    assert "60 rolls of a d10" in page.text
    assert re.match(r".*?\.", part(page, "answer"))[0] in words(log)


def test_a_tens_die_is_not_condemned_as_a_d100(client):
    page = client.get("/fair/", {"sides": 100, "rolls": "00 10 90 40 30 70"}).text
    assert "Test a tens die as a d10" in page


def test_a_small_die_needs_no_separators(data):
    assert data("/fair/", sides=6, rolls="3516246613") == data(
        "/fair/", sides=6, counts="2 1 2 1 1 3"
    )


def test_even_counts_are_not_called_uneven(client):
    page = client.get("/fair/", {"sides": 6, "counts": "4 4 4 4 4 4"})
    assert "as even as can be" in part(page, "answer")
