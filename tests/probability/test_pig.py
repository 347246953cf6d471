from fractions import Fraction

import pytest

from calculators.probability.pig.position import options_by_turn
from calculators.probability.pig.race import race, turns_of
from calculators.probability.pig.rules import VARIANTS
from calculators.probability.pig.strategy import Rule
from calculators.probability.pig.turn import hold_at

from . import plain_pig

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


@pytest.mark.parametrize(
    ("key", "bust", "average"),
    [("one-die", "1/6", "4"), ("two-dice", "11/36", "8"), ("snake-eyes", "11/36", "8"), ("big-pig", "5/18", "265/26")],
)
def test_one_roll(key, bust, average):
    assert (VARIANTS[key].bust, VARIANTS[key].safe_average) == (Fraction(bust), Fraction(average))


def test_holding_at_20_is_worth_8_and_not_22():
    turn = hold_at(VARIANTS["one-die"], 20)
    assert turn.expected_points == pytest.approx(8.141794893727031)
    assert turn.expected_points_if_safe == pytest.approx(21.684901143394274)
    assert turn.bust + turn.safe == pytest.approx(1)


@every_variant
@pytest.mark.parametrize(("mine", "theirs"), [(1, 9), (6, 20)])
def test_the_race_matches_value_iteration_in_every_state(variant, mine, theirs):
    target = 14
    plain = plain_pig.solve(variant, target, [lambda i, j, k: k >= mine, lambda i, j, k: k >= theirs])
    chances = race(*(turns_of(variant, Rule("hold", hold).policy(target)) for hold in (mine, theirs)))
    for (player, score, other, turn), expected in plain.items():
        hold = (mine, theirs)[player]
        options = options_by_turn(variant, chances[1 - player], score, other, hold)
        assert options[turn].following(turn, hold) == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(
    ("own", "other", "hold"), [(0, 0, 21), (0, 4, 22), (4, 0, 21), (5, 0, 20), (0, 70, 30), (10, 71, 90), (71, 0, 29)]
)
def test_keeping_pace_rounds_halves_up_and_races_at_the_end(own, other, hold):
    assert Rule("pace").thresholds(100)[own, other] == hold
