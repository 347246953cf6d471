"""repeat, given and without."""

from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators.probability import Distribution, notation, work_budget
from calculators.probability.notation import NotationError, rolling
from calculators.probability.rules import Answer, TooLarge, markov, parse_rule

from .enumeration import enumerated
from .rule_writer import LoopWriter
from .test_distribution import chances

CRAPS = "point = 2d6; repeat r = 2d6 until r = point or r = 7; "
PIG = (
    "turn = 0; repeat r = 1d6, turn = turn + r until r = 1 or turn >= 20; if r = 1 then 0 else turn"
)


def answer(typed):
    with work_budget():
        return Answer.of(parse_rule(typed).rule)


@pytest.mark.parametrize("batch", range(8))
def test_random_rules_match_rolling_every_way(batch, monkeypatch):
    monkeypatch.setattr(rolling, "MOST_TRIES", 1)
    checked = 0
    for seed in range(batch * 60, batch * 60 + 60):
        typed = LoopWriter(seed).rule()
        try:
            rule = parse_rule(typed).rule
        except NotationError as error:
            if "afresh" not in error.message:
                raise
            continue
        assert parse_rule(notation.text(rule)).rule == rule, typed
        assert notation.reading(rule)
        expected, unfollowed = enumerated(rule, most_throws=40, most_branches=900)
        holds = 1 - expected.pop(None, 0)
        if unfollowed:
            continue
        try:
            _, value, given_chance = Answer.of(rule)
        except NotationError as error:
            assert "cannot be one pool" in error.message or not holds, typed  # noqa: PT017
            continue
        exact = {total: float(chance / holds) for total, chance in expected.items()}
        assert {total: float(p) for total, p in chances(value).items()} == pytest.approx(exact), (
            typed
        )
        assert float(given_chance or 1) == pytest.approx(holds), typed
        checked += 1
    assert checked >= 15


def by_plain_passes(moves, passes):
    """The chance of each ending on each pass, from state 0."""
    here, found = {0: 1.0}, {}
    for number in range(1, passes):
        after = {}
        for state, chance in here.items():
            for target, ways in moves[state]:
                after[target] = after.get(target, 0) + chance * ways / moves[state].out_of
        found |= {(state, number): chance for state, chance in after.items() if state < 0}
        here = {state: chance for state, chance in after.items() if state >= 0}
    return found


@given(st.lists(st.lists(st.integers(-3, 5), max_size=3), min_size=6, max_size=6), st.booleans())
def test_a_chain_matches_following_it_plainly(faces, counts_passes):
    moves = [Distribution.from_faces([-1 - state % 2, *some]) for state, some in enumerate(faces)]
    expected = {}
    for (ending, number), chance in by_plain_passes(moves, 130).items():
        key = ending, number * counts_passes
        expected[key] = expected.get(key, 0) + chance
    ways, _ = markov.MarkovChain(0, moves.__getitem__).endings(counts_passes)
    for key in expected | ways:
        assert ways.get(key, 0) / sum(ways.values()) == pytest.approx(expected[key], abs=1e-12)


@pytest.mark.parametrize(
    ("typed", "chance"),
    [
        (CRAPS + "Win: point in {7, 11} or (r = point and point in 4..10)", Fraction(244, 495)),
        ("x = 3; repeat x += 2 * 1d2 - 3 until x = 0 or x = 10; Win: x = 10", Fraction(3, 10)),
        ("k = 0; repeat k = if 1d6 = 6 then k + 1 else 0 until k = 30; Win: k = 30", 1),
        ("p = 2d6; given p = 6; Win: count(p, 3) >= 1", Fraction(1, 5)),
        ("x = 1d6; given x < 6; repeat r = 1d6 until r > x; Win: r = 6", Fraction(137, 300)),
        ("p = 3d6; Win: count(p without only(p, 6)) = 3", Fraction(125, 216)),
    ],
)
def test_chances_are_exact(typed, chance):
    found = answer(typed).outcomes["Win"]
    assert (found.fraction, found.exact) == (chance, True)


@pytest.mark.parametrize(
    ("typed", "mean", "least", "most"),
    [
        ("total = 0; repeat total = total + 1d6 until total > 12", 14.69021934010218, 13, 18),
        ("t = 0; repeat t += 1d6 until t > 12; passes", 4.197205525743479, 3, 13),
        ("repeat r = 1d6 until r = 6; passes", 6, 1, None),
        ("repeat until 1d6 = 6; passes", 6, 1, None),
        ("seen = 0; repeat seen = seen + (1d6 > seen) until seen = 6; passes", 14.7, 6, None),
        (PIG, 8.14179489372704, 0, 25),
        ("t = 0; repeat r = 1d6, t += r until r = 1; t", 21, 1, None),
        ("k = 0; repeat k = if 1d2 = 2 then k + 1 else 0 until k = 3; passes", 14, 3, None),
        ("x = 10; repeat x += 2 * 1d2 - 3 until x = 0 or x = 20; passes", 100, 10, None),
        ("p = 0d6; repeat p = p + 1d6 until set(p) = 2; passes", 1223 / 324, 2, 7),
        ("repeat r = 1d6! until r > 6; r", 10.2, 7, None),
        ("repeat s = 1d6 until s > 4; highest(2 of (s))", 5.75, 5, 6),
        ("s = 1d2; repeat p = 2 of (s) until p > 2; p", 10 / 3, 3, 4),
        (
            "repeat r = 1d2 until r = 2; a = passes; repeat r = 1d4 until r = 4; a + passes",
            6,
            2,
            None,
        ),
        ("passes = 10; repeat r = 1d2, passes += 1 until r = 2", 12, 11, None),
        ("p = 4d6; given count(p, 1) = 0; highest(p, 3)", 13.4336, 6, 18),
        ("action = 3d6; danger = 2d6; highest(action without danger)", 4.445216049382716, 1, 6),
        ("size = 8; repeat size -= 2 * (1d(size) <= 2) until size = 2; passes", 9, 3, None),
        ("n = 4; repeat n = d(n) until n = 1; passes", 1 + 1 + 1 / 2 + 1 / 3, 1, None),
        ("t = 1; repeat t *= 2 until passes = 3", 8, 8, 8),
        ("repeat p = 5d6 until set(p) = 5; passes", 1296, 1, None),
        # Within the budget: long loops, and large pools whose faces need not cross an edge.
        ("t = 0; repeat t += 1d6 until t >= 1000; passes", 286 + 4 / 21, 167, 1000),
        ("t = 0; repeat t += 1d6 until t >= 1000; t", 1001 + 2 / 3, 1000, 1005),
        ("t = 0; repeat t += 1d100 until t >= 1000; t", 1033, 1000, 1099),
        ("p = 20d20; repeat r = 1d20 until r >= lowest(p) * 0 + 11; r", 15.5, 11, 20),
        ("repeat p = 20d20 until highest(p) = 20; highest(p)", 20, 20, 20),
    ],
)
def test_values(typed, mean, least, most):
    value = answer(typed).value
    assert (float(value.mean), value.min, value.max) == (pytest.approx(mean, 1e-9), least, most)


def test_rerolling_what_is_not_a_six_is_three_tries_for_each_die():
    typed = "p = 0d6; repeat p = only(p, 6) + (5 - count(p, 6))d6 until passes = 3; count(p, 6)"
    assert answer(typed).value.mean == 5 * (1 - Fraction(5, 6) ** 3)


@pytest.mark.parametrize(
    "typed",
    [
        "t = 0\nrepeat:\n  r = 1d6\n  t = t + r\nuntil r = 1 or t > 9",
        "t = 0\nREPEAT\n  r = 1d6,  # a die\n  t = t + r\nUntil r = 1\n  or t > 9\nt",
        "t = 0; repeat r = 1d6; t += r until r = 1 or t > 9",
        "t = 0; repeat r = 1d6 then t = t + r until r = 1 or t > 9",
        "t = 0; repeat r = 1d6 and t = t + r until r = 1 or t > 9",
        "t = 0; repeat: r := 1d6, then t = t + r, until r == 1 or t > 9",
    ],
)
def test_a_loop_may_be_laid_out_in_many_ways(typed):
    plain = "t = 0; repeat r = 1d6, t = t + r until r = 1 or t > 9; t"
    assert parse_rule(typed) == (parse_rule(plain).rule, [])


@pytest.mark.parametrize(
    ("typed", "mean"),
    [
        ("given = 1d6; repeat = 2; passes = 3; given + repeat + passes", 8.5),
        ("until = 2; without = 1d4; until * without", 5),
        ("repeat = 1d6; repeat x 2", 7),
        ("given = 1d6; given - 1", 2.5),
        ("roll = 1d6; roll x 2", 7),
        ("Roll 2d6", 7),
    ],
)
def test_no_word_is_reserved(typed, mean):
    assert answer(typed).value.mean == mean


def test_outcomes_may_start_with_the_words():
    found = answer("r = 1d4; Repeat: r = 1; Given up: r = 2; Repeat until done: r = 3")
    assert list(found.outcomes) == ["Repeat", "Given up", "Repeat until done", "Other"]
    assert found.given is None


@pytest.mark.parametrize(
    ("typed", "message", "place"),
    [
        ("repeat r = 1d6 until r = 7; passes", "never ends", "repeat"),
        ("x = 1d6; repeat r = 1d6 until r > x; x", "sticks once x = 6", "repeat"),
        ("t = 0; repeat t += 1d6 until t = 10", "once t = 11", "repeat"),
        ("t = 0; repeat t = min(t + 1d6, 12) until t = 10", "sticks once t = 11", "repeat"),
        ("p = 2d2; repeat r = 1d2 until count(p, r) = 2; r", "p shows 1, 2", "repeat"),
        ("p = 2d6; given p = 13; p", "can never hold.", "given p = 13"),
        ("p = 2d6; given p > 9; given p < 5; given p > 2; p", "along with", "given p < 5"),
        ("repeat r = 1d6 until r = 6; given passes > 170; passes", "too rarely", "given"),
        ("s = 3d6; given s > 7; 6 of (s)", "repeat s = … until s > 7", "given"),
        ("repeat r = 1d6; r", "Say when it stops", "repeat"),
        ("repeat 1d6 until 6", "sets a name", " 1d6"),
        ("n = 0; repeat r = 1d6, if r > 3 then n = n + 1 until n = 2", "else hits", "if"),
        ("repeat a = 1d6, b = 2 of (a) until b > 3", "inside its own loop", "2 of"),
        ("t = 1d6; Big: t > 3; repeat t += 1 until t > 9", "asked about above", "repeat"),
        ("p = 2d6; repeat k = highest(p), p = k + 1 until p > 9", "must set it to dice", "p ="),
        ("repeat r = d6; given r is even; until r = 6", "inside a loop", "given"),
        ("n = 8\nrepeat\nif 1d6 < 3: n = n - 2\nuntil n < 4", "else hits", "if"),
        ("repeat r = d6 until r = 6; rolls", "called passes", "rolls"),
        ("hp = 20; repeat hp -= 1d8 until hp = 0", "try >= or <=", "repeat"),
        ("n = 1d4 - 1; 1d(n)", "could have 0", "n ="),
        ("1d6 + 1 without 1d6", "one number", "1d6 + 1"),
        ("p = 2d6; count(p, 3) given p = 6", "line of its own", "given"),
    ],
)
def test_what_is_refused_says_why_and_where(typed, message, place):
    with pytest.raises(NotationError) as refusal:
        answer(typed)
    assert message in refusal.value.message
    assert typed[refusal.value.span[0] :].startswith(place)


def test_a_loop_that_drifts_off_for_ever_says_where_it_got_to():
    with work_budget(100_000), pytest.raises(TooLarge, match="still going when t = -"):
        Answer.of(parse_rule("t = 0; repeat t -= 1d6 until t > 10").rule)


@pytest.mark.parametrize(
    ("typed", "fixed"),
    [
        ("repeat t += 1d6 until t > 9", "t = 0\nrepeat t += 1d6 until t > 9"),
        ("4d6 without {1,2}", "only(4d6, not {1,2})"),
        ("highest(4d6 without 6)", "highest(only(4d6, not 6))"),
    ],
)
def test_fixes(typed, fixed):
    with pytest.raises(NotationError) as refusal:
        parse_rule(typed)
    assert refusal.value.fixes[0].text == fixed
    assert answer(fixed).value


def test_readings():
    typed = "t = 0; repeat r = 2d6, t += r until t > 9; given r > 2; highest(r without 1d6)"
    assert notation.reading(parse_rule(typed).rule) == (
        "Let t be 0. On each pass, with fresh dice, set r to 2 six-sided dice; then set t to t, "
        "plus r. Stop after the first pass in which t is over 9. Keep only the rolls in which r "
        "is over 2. The value is the highest die in [what is left of r once each die of 1 "
        "six-sided die cancels one of the same face]."
    )


def test_a_roll_meets_what_is_given_or_gives_up():
    random = Random(1)
    rare = parse_rule("p = 4d6; given p = 24; p").rule
    assert [face.shows for face in notation.roll(rare, random).faces] == [6] * 4
    with work_budget(20_000), pytest.raises(rolling.TooRare):
        notation.roll(parse_rule("p = 20d6; given p = 120; p").rule, random)


def test_a_name_that_a_roll_does_not_use_may_divide_by_0():
    rule = parse_rule("k = 1d2 - 1; x = 10 / k; if k > 0 then x else 0").rule
    assert enumerated(rule) == ({0: Fraction(1, 2), 10: Fraction(1, 2)}, 0)


def test_a_few_rare_states_are_followed_to_a_true_maximum():
    assert answer("hp = 20; n = 0; repeat hp -= 1d8, n += 1 until hp <= 0; n").value.max == 20


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("given d20 > 10; d20", "a roll of its own"),
        ("hp = 20; hit = 1d8; repeat hp -= hit until hp <= 0; passes", "same on every pass"),
        ("p = 2d6; repeat p = {only(p, 6), 1d6} until passes = 2; p", "pool of totals"),
        ("repeat a = d8 until a < 3; repeat b = d6 until b < 3; passes", "not in the answer"),
        ("repeat r = d6 until r = 6", "gives the last r"),
        ("p = 2d6; Given: p = 6", "drop its colon"),
    ],
)
def test_what_may_be_meant_otherwise_is_pointed_out(typed, warning):
    [notice] = parse_rule(typed).notices
    assert (warning in notice.message, notice.urgent) == (True, True)
