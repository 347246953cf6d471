from fractions import Fraction
from itertools import product
from unittest.mock import patch

import pytest
from django.contrib.sessions.models import Session

from calculators.pig.class_game import MOST_ROLLS, STOPS, ClassGame, Round
from tests.reading import field_value, words

pytestmark = pytest.mark.django_db


def stamp_of(client):
    return field_value(client.get("/pig/class/").text, "stamp")


def play(client, actions, dice=(), stamp=None):
    with patch("calculators.pig.class_views.fair_dice") as fair_dice:
        fair_dice.randint.side_effect = dice
        for action in actions.split():
            move = {"action": action, "stamp": stamp or stamp_of(client)}
            reply = client.post("/pig/class/move/", move, follow=True)
    return words(reply)


def test_looking_stores_nothing(text):
    assert "All stand" in text("/pig/class/")
    assert not Session.objects.exists()


def test_rolls_and_real_faces_add_up_until_a_1(client):
    assert "Round 1 of 5 5 11 Sit to bank it" in play(client, "roll 5", dice=[6])
    page = play(client, "1")
    assert "Bust Anyone standing scores 0 this round" in page
    assert "Roll for round 2" in page
    assert "Round 2 of 5 3 3 Sit to bank it" in play(client, "3")


def test_each_rule_is_scored_and_marked_where_it_outlasted_the_class(client):
    assert "Had you stood, the die went on: 6, 5, 1" in play(client, "6 4 sit", dice=[6, 5, 1])
    assert "Long-run" not in play(client, "1 6 6 6 6 6 1 2 1 5")
    page = play(client, "1")
    assert "10 10 0 12 0 0 22 34.4" in page
    assert "20 21 * 0 24 0 0 45 40.7" in page
    assert "25 0 * 0 30 0 0 30 40.0" in page
    assert "Everyone sat before that total" in page
    assert "that tap did nothing" in play(client, "6")


def test_undo_takes_back_each_kind_of_move(client):
    play(client, "6 4 sit 1 new new", dice=[1])
    for shown in ("Round 2 of 5 1 Bust", "All sat with 10", "4 10 Sit", "6 6 Sit", "All stand"):
        assert shown in play(client, "undo")
    assert "that tap did nothing" in play(client, "undo")


def test_a_move_counts_once_even_after_an_undo(client):
    play(client, "6")
    stamp = stamp_of(client)
    page = play(client, "4 4", stamp=stamp)
    assert "The game had moved on" in page
    assert "4 10 Sit" in page
    play(client, "undo")
    assert "6 6 Sit" in play(client, "4", stamp=stamp)


@pytest.mark.parametrize("action", ["0", "7", "12", "hold", "sit"])
def test_what_is_not_a_move_plays_nothing(client, action):
    assert "that tap did nothing" in play(client, action)
    assert stamp_of(client) == "0"


def test_the_longest_round_can_still_be_ended():
    game = ClassGame(rounds=[Round([2] * MOST_ROLLS)])
    assert [game.allows(action) for action in ("roll", "2", "sit")] == [False, False, True]


def banked_by_hand(faces, stop):
    total = 0
    for face in faces:
        if face == 1:
            return 0
        total += face
        if total >= stop:
            return total
    raise AssertionError("Too few faces")


@pytest.mark.parametrize("stop", [5, 10])
def test_scores_over_every_run_of_faces_come_to_the_average(stop):
    runs = [[*faces, 1] for faces in product(range(1, 7), repeat=5)]
    scores = [banked_by_hand(run, stop) for run in runs]
    for run, score in zip(runs, scores, strict=True):
        faces = run[: run.index(1) + 1]
        assert Round(faces).banked(stop) == score
        assert Round(faces[:1], faces[1:]).banked(stop) == score  # however early the class sat
    average = ClassGame().stop_rules[STOPS.index(stop)].average
    assert average == pytest.approx(5 * sum(scores) / len(scores), abs=1e-12)


def test_every_average_against_working_back_from_the_stop():
    for rule in ClassGame().stop_rules:
        worth = {total: Fraction(total) for total in range(rule.stop, rule.stop + 6)}
        for total in reversed(range(rule.stop)):
            worth[total] = sum(worth[total + face] for face in range(2, 7)) / 6
        assert rule.average == pytest.approx(5 * worth[0], abs=1e-12)


def test_the_home_page_leads_back_to_a_game_until_it_is_over(client, text):
    assert "left off" not in text("/")
    play(client, "1 4")
    assert "left off ★ Your class’s game Round 2 of 5" in text("/")
    assert "Did anyone beat this game’s gold score?" in play(client, "1 1 1 1")
    assert "left off" not in text("/")
