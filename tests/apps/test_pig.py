import pytest

MIDGAME = {"turn": 12, "score": 58, "opponent": 72}


@pytest.mark.parametrize(
    ("query", "race"),
    [
        ({}, 0.5346983261654404),
        ({"hold": 25}, 0.5434824220853967),
        (MIDGAME, 0.5059786972305255),
        ({**MIDGAME, "variant": "two-dice"}, 0.5059288630170631),
        ({**MIDGAME, "turn": 20, "pressure": "push"}, 0.5673784378282286),
        ({"turn": 22, "score": 30, "opponent": 30}, 0.6877884820666289),
        ({"turn": 15, "score": 90, "opponent": 99}, 1),
        ({"hold": 200, "opponent_hold": 200, "target": 200}, 0.5000281159355456),
    ],
)
def test_the_race(data, query, race):
    assert data("/pig/", **query)["race"] == pytest.approx(race, abs=1e-9)


def test_the_turn_stops_as_soon_as_it_wins(data):
    assert data("/pig/", turn=4, score=90, opponent=85)["turn"] == pytest.approx(
        {
            "bust_now": 1 / 6,
            "expected_points": 8.212962962962964,
            "expected_points_if_safe": 11.594771241830065,
            "bust_before_hold": 7 / 24,
            "expected_rolls": 1.75,
            "hold_score": 94,
            "finish_this_turn": 17 / 24,
            "opponent_finish": 0.47044979328608444,
        }
    )


def test_the_page_names_the_two_averages_apart(text):
    page = text("/pig/")
    assert "Expected points 8.14" in page
    assert "Average safe turn 21.68" in page


def test_a_game_not_yet_won_is_never_shown_as_certain(data):
    assert 0.999 < data("/pig/", target=200, score=199, opponent_hold=1)["race"] < 1


@pytest.mark.parametrize("query", [{"score": 100}, {"opponent": 100}, {"variant": "x"}, {"target": 201}, {"hold": 0}])
def test_bad_input_names_its_field(data, query):
    assert data("/pig/", 400, **query)["errors"].keys() == query.keys()
