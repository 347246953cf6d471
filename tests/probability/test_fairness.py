"""The test of a real die, against enumeration, simulation and printed tables."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from calculators.probability import TooCostly, die, work_budget
from calculators.probability.fairness import Tally
from calculators.probability.fairness.pairs import CountedPairs, CurvePairs, chi_square_tail


def tally_of(faces, sides):
    return Tally(tuple(faces.count(face) for face in range(sides)))


def squares(faces):
    return sum(count**2 for count in Counter(faces).values())


def ways_by_squares(sides, rolls):
    """Face by face, choosing which of the rolls that are left show it."""
    states = {(rolls, 0): 1}
    for _ in range(sides - 1):
        after = Counter()
        for (left, total), ways in states.items():
            for count in range(left + 1):
                after[left - count, total + count**2] += ways * math.comb(left, count)
        states = after
    found = Counter()
    for (left, total), ways in states.items():
        found[total + left**2] += ways
    return found


@pytest.mark.parametrize(("sides", "rolls"), [(2, 1), (2, 11), (3, 7), (6, 5), (20, 3), (100, 2)])
def test_p_is_the_share_of_all_sequences_that_are_as_uneven(sides, rolls):
    sequences = list(product(range(sides), repeat=rolls))
    totals = [squares(faces) for faces in sequences]
    for total, faces in dict(zip(totals, sequences, strict=True)).items():
        assert tally_of(faces, sides).p == sum(each >= total for each in totals) / len(totals)


@seed(1)
@settings(max_examples=60)
@given(data=st.data(), sides=st.integers(2, 14))
def test_any_tally_agrees_with_counting_face_by_face(data, sides):
    faces = data.draw(st.lists(st.integers(0, sides - 1), min_size=1, max_size=22))
    tally, ways = tally_of(faces, sides), ways_by_squares(sides, len(faces))
    as_uneven = sum(each for total, each in ways.items() if total >= squares(faces))
    expected = Fraction(len(faces), sides)
    assert tally.p == as_uneven / sides ** len(faces)
    assert tally.statistic == float(sum((n - expected) ** 2 / expected for n in tally.counts))


def test_so_does_one_of_a_hundred_rolls():
    ways = ways_by_squares(3, 100)
    as_uneven = sum(each for total, each in ways.items() if total >= 45**2 + 30**2 + 25**2)
    assert Tally((45, 30, 25)).p == as_uneven / 3**100


@pytest.mark.parametrize("sides", [2, 20, 120])
def test_the_dearest_tally_is_exact_within_the_budget(sides):
    tally = Tally((100, *[0] * (sides - 1)))
    with work_budget():
        assert tally.p == 1 / sides**99
        assert 1 / sides < tally.missed_share < 1
    assert tally.is_exact


def test_counting_is_paid_for():
    with work_budget(10_000), pytest.raises(TooCostly):
        CountedPairs(20, 100, 4950)


def test_one_pair_or_more_is_the_birthday_problem():
    tally = Tally((2, *[1] * 10, *[0] * 89))
    assert tally.p == pytest.approx(1 - math.perm(100, 12) / 100**12, rel=1e-12)


@pytest.mark.parametrize(
    ("freedom", "value", "tail"),
    [(1, 3.841, 0.05), (2, 9.210, 0.01), (5, 20.515, 0.001), (19, 30.144, 0.05),
     (100, 124.342, 0.05), (100, 77.929, 0.95), (5, 1e7, 0), (5, 0, 1)],
)  # fmt: skip
def test_the_curve_has_the_printed_tables_values(freedom, value, tail):
    assert chi_square_tail(value, freedom) == pytest.approx(tail, rel=1e-3)


def test_the_curve_takes_over_past_a_hundred_rolls_and_is_rough_with_few_a_face():
    tallies = [Tally((5,) * 20), Tally((6, *[5] * 19)), Tally((2,) * 100), Tally((5,) * 100)]
    assert [tally.is_exact for tally in tallies] == [True, False, False, False]
    assert [tally.is_rough for tally in tallies] == [False, False, True, False]


def test_where_it_is_roughest_a_rare_tally_looks_about_twice_as_rare():
    curve, counted = CurvePairs(100), CountedPairs(100, 101, 100)
    pairs = next(pairs for pairs in range(100) if curve.at_least(pairs, 101) < 0.001)
    assert 1.5 < counted.at_least(pairs, 101) / curve.at_least(pairs, 101) < 2.2


@pytest.mark.parametrize(("sides", "rolls"), [(2, 9), (6, 24), (20, 100), (100, 30), (6, 600)])
def test_the_band_is_the_middle_of_one_faces_exact_odds(sides, rolls):
    one_face = die(sides).map(lambda face: int(face == 1)).repeat(rolls)
    low, high, strays = Tally((rolls, *[0] * (sides - 1))).band
    assert (low, high) == (one_face.quantile(1, 40), one_face.quantile(39, 40))
    assert strays == pytest.approx(sides * float(one_face.between(low, high).opposite))


@pytest.mark.parametrize(("sides", "rolls"), [(2, 10), (3, 7), (6, 5)])
def test_the_missed_bias_goes_unnoticed_in_a_fifth_of_all_sequences(sides, rolls):
    sequences = list(product(range(sides), repeat=rolls))
    totals = Counter(map(squares, sequences))
    ordinary = {
        total
        for total in totals
        if 20 * sum(ways for each, ways in totals.items() if each >= total) > len(sequences)
    }
    share = tally_of(sequences[0], sides).missed_share
    chances = [share, *[(1 - share) / (sides - 1)] * (sides - 1)]
    unnoticed = [faces for faces in sequences if squares(faces) in ordinary]
    missed = sum(math.prod(chances[face] for face in faces) for faces in unnoticed)
    assert missed == pytest.approx(0.2, abs=1e-5)


@pytest.mark.parametrize(
    ("sides", "rolls"), [(20, 60), (2, 400), (6, 120), (20, 500), (100, 200), (6, 600_000)]
)
def test_and_in_a_fifth_of_simulated_tallies(sides, rolls):
    share = Tally((rolls // sides,) * sides).missed_share
    chances = [share, *[(1 - share) / (sides - 1)] * (sides - 1)]
    tallies = np.random.default_rng(1).multinomial(rolls, chances, 10_000)
    in_order = tallies[(tallies**2).sum(axis=1).argsort()]
    just_under, just_over = (Tally(tuple(in_order[place].tolist())) for place in (1800, 2200))
    assert just_under.p > 0.05 >= just_over.p


@pytest.mark.parametrize("counts", [(0, 0), (5, 0), (2, 0, 0, 0, 0, 0), (1, *[0] * 99)])
def test_a_few_rolls_could_miss_any_bias(counts):
    assert Tally(counts).missed_share is None
