from fractions import Fraction
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from calculators.probability import TooCostly, notation, work_budget
from calculators.probability.notation import NotationError
from calculators.probability.notation.tree import Question
from calculators.probability.rules import (
    TooLarge,
    at_once,
    closed_forms,
    joint_forms,
    outcome_chances,
    parse_rule,
    value_odds,
)
from calculators.probability.rules.by_faces import PoolTerm, Walk
from calculators.probability.rules.questions import NO_CAP, Query, Selection

from .enumeration import enumerated
from .rule_writer import LoopWriter, Writer
from .test_distribution import chances


@pytest.mark.parametrize("batch", range(8))
def test_random_rules_match_rolling_every_way(batch, monkeypatch):
    monkeypatch.setattr(at_once, "FEWEST_STEPS", 2 if batch % 2 else 9999)
    checked = 0
    for seed in range(batch * 50, batch * 50 + 50):
        typed = Writer(seed).rule()
        rule = parse_rule(typed).rule
        assert parse_rule(notation.text(rule)).rule == rule, typed
        assert notation.reading(rule)
        expected, unfollowed = enumerated(rule, most_throws=30, most_branches=700)
        try:
            found = chances(value_odds(rule))
        except NotationError as error:
            if "cannot be one pool" not in error.message:
                raise
            continue
        assert unfollowed or found == expected, typed
        assert all(found[total] >= chance for total, chance in expected.items()), typed
        checked += not unfollowed
    assert checked >= 20


@pytest.mark.parametrize(
    "typed",
    [
        "p = 2d3!; set(p) + 9 * count(p, >=2)",
        "p = 2d3!kh2; run(p) + 9 * (lowest(p) > 1)",
        "a = 1d3!!; a + a % 2",
    ],
)
def test_exploding_rules_match_as_far_as_they_are_followed(typed):
    rule = parse_rule(typed).rule
    expected, unfollowed = enumerated(rule, most_throws=12)
    found = chances(value_odds(rule))
    assert unfollowed < 1e-3
    assert all(-1e-12 <= found[total] - chance <= unfollowed for total, chance in expected.items())


@given(st.integers(1, 12), st.integers(2, 12), st.sampled_from([Question.SET, Question.RUN]))
def test_closed_forms_match_going_face_by_face(dice, sides, question):
    formula = closed_forms.largest_set if question == Question.SET else closed_forms.longest_run
    term = PoolTerm([(Fraction(1), ((notation.odds(notation.parse(f"1d{sides}").tree), dice),))])
    joint = Walk([term], {Query(question, (Selection(0),)): NO_CAP}).joint()
    assert {(total,): ways for total, ways in formula(dice, sides)} == joint


@given(
    st.integers(1, 7),
    st.sampled_from(["1d2", "1d5", "1d{1,1,3,4}", "1d{2,4,6}"]),
    st.sampled_from([sorted(joint_forms.PATTERNS), sorted(joint_forms.RANKS)]).flatmap(
        lambda kind: st.lists(st.tuples(st.sampled_from(kind), st.integers(0, 4)), min_size=1)
    ),
)
def test_joint_forms_match_going_face_by_face(dice, die, asked):
    die = notation.odds(notation.parse(die).tree)
    caps = {Query(question, (Selection(0),), number): NO_CAP for question, number in asked}
    found = joint_forms.patterns(die, dice, [*caps]) or joint_forms.ranks(die, dice, [*caps])
    assume(found)
    assert found == Walk([PoolTerm([(Fraction(1), ((die, dice),))])], caps).joint()


def odds_of(typed):
    with work_budget():
        return value_odds(parse_rule(typed).rule)


def test_outcomes_are_tried_in_order_and_the_rest_is_other():
    found = outcome_chances(
        parse_rule("A = 1D6\r\nLow one: a <= 2 # so\n\nLower: A = 1; 6!: a = 6").rule
    )
    assert {name: 6 * chance.fraction for name, chance in found.items()} == {
        **{"Low one": 2, "Lower": 0, "6!": 1, "Other": 3}
    }


@pytest.mark.parametrize(
    ("typed", "mean"),
    [
        ("h = 1; 4d6 - h", 13),
        ("x = 2; 1d6 * x + x", 9),
        ("dex = 3; 1d20 + dex", 13.5),
        ("a = 1d4\nif a = 1\n  then 5\n  else 1", 2),
        ("5d10>=8", 1.5),
        ("if 1d4! >= 4 then 1 else 0", 0.25),
        ("if 2d20kh1 >= 11 then 1 else 0", 0.75),
        ("if 2d6 >= 10 then 6 else 0", 1),
        ("a = 1d4 - 1; if a > 0 then 6 / a else 0", 2.75),
        ("a = 1d40 - 1; if a > 0 then a / a else 0", 0.975),
        ("a = 1d40; if a = 1 then a * 9999999999999 * 99 else a - a", 9999999999999 * 99 / 40),
        ("a = 1d20; a = 1 or a = 20", 0.1),
        ("not 1 = 1 or 1 and 0", 0),
        ("1d6 not in {1, 2..3}", 0.5),
        ("s = 8; 2d(s)", 9),
        ("count(3d6, even) = 3", 1 / 8),
        ("(1d6 * 1d6) is not odd", 3 / 4),
        ("even = 5; count(3d6, even)", 1 / 2),
        ("count(6d6, != 6)", 5),
        ("count(6d6 >= 5)", 2),
        ("p = 3d6; o = 2d6; count(p, in o) >= 1", (91 + 5 * 152) / 1296),
        ("n = 2; o = (n)d6; count(3d6, not in o)", 3 * 25 / 36),
        ("o = 2d6; 1d6 in o", 11 / 36),
        ("2d{0:3, 4}", 2),
        # These fit the budget only if independent names stay apart, and alike faces merge.
        ("a = 50d6; b = 50d6; c = 50d6; d = 50d6; a - a + b - b + c - c + d", 175),
        ("p = 100d100; count(p, >90) - count(p, 1)", 9),
        ("t = 1d10; p = 60d10; count(p, >t) + count(p, <t)", 54),
        ("p = 200d20; nth(p, 1) >= nth(p, 2)", 1),
    ],
)
def test_values(typed, mean):
    assert float(odds_of(typed).mean) == pytest.approx(mean)


def test_an_endless_name_keeps_no_maximum():
    assert (odds_of("a = 1d6!; a + a").min, odds_of("a = 1d6!; a + a").max) == (2, None)
    assert odds_of("a = 1d6!; min(a, 9) + (a > 3)").max == 10


@pytest.mark.parametrize(
    ("typed", "word", "fixed"),
    [
        ("pool = 4d6\nYes: count(pol, 6) > 1", "pol", "pool = 4d6\nYes: count(pool, 6) > 1"),
        ("Yes: 2d6 >= 6", "2d6 >= 6", "Yes: (2d6) >= 6"),
        ("1 and 2d6>3", "2d6>3", "1 and (2d6) > 3"),
        ("Yes: 1d20!=1", "!=", "Yes: not 1d20 = 1"),
        ("n = 2; (2n)d6", "n", "n = 2; (2 * n)d6"),
        ("n = 2; nd6", "nd6", "n = 2; (n)d6"),
        ("p = 3d6; max(p)", "max", "p = 3d6; highest(p)"),
        ("higest(3d6)", "higest", "highest(3d6)"),
        ("straight(5d6)", "straight", "run(5d6)"),
        ("count(5d6, 4-6)", "4-6", "count(5d6, 4..6)"),
        ("count(5d6, 5+)", "5+", "count(5d6, >=5)"),
        ("a = 1d6; a > 2 && a < 5", "&&", "a = 1d6; a > 2 and a < 5"),
        ("if 1d6 > 2 then 1", "", "if 1d6 > 2 then 1 else 0"),
        ("set = 3d6; set + 1", "set", "my_set = 3d6; my_set + 1"),
        ("a = 1d6; a = 6", "a", "a = 1d6; (a) = 6"),
    ],
)
def test_an_error_points_to_its_word_and_its_fix_works(typed, word, fixed):
    with pytest.raises(NotationError) as caught:
        parse_rule(typed)
    assert (typed[slice(*caught.value.span)], caught.value.fixes[0].text) == (word, fixed)
    assert parse_rule(fixed)


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("d4 < d6 < d8", "join the two with “and”"),
        ("rolls of d6 until sum >= 10", "repeat r = 1d6 until"),
        ("draw 4 from {1,1,3}", "cannot draw"),
        ("4d6 reroll 1s", "4d6ro1"),
        ("o = 2d6!; count(3d6, in o)", "plain dice"),
    ],
)
def test_what_cannot_be_said_so_gets_advice(typed, advice):
    with pytest.raises(NotationError, match=advice):
        parse_rule(typed)


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("o = 2d6; count(3d6, o)", "o is its total"),
        ("n = 4; Three: set((n)d6) >= 3; Two: set((n)d6) >= 2", "rolled afresh"),
    ],
)
def test_what_may_be_meant_otherwise_is_pointed_out(typed, warning):
    [notice] = parse_rule(typed).notices
    assert warning in notice.message
    assert notice.urgent


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "set(3)",
        "A: 1; a: 2",
        "1; 2",
        "d6 = 3",
        "a = a",
        "1 / (1d2 - 1 + set(0d6))",
        "(0 - 1) of (1d6)",
        "not " * 400 + "1",
        "function: x { result: 1 }",
    ],
)
def test_what_is_refused(typed):
    with pytest.raises(NotationError):
        odds_of(typed)


@pytest.mark.parametrize(
    "typed", ["set(900d900)", "p = 300d30; set(p) + run(p)", "sets(2000d6, 2)"]
)
def test_a_vast_rule_is_refused_before_most_of_the_work(typed):
    with work_budget() as budget, pytest.raises(TooLarge, match="fewer dice or sides in"):
        value_odds(parse_rule(typed).rule)
    assert budget.spent < 600_000


PIECES = [
    *"()(){},,;:\n+-*/%=<>#",
    *(" if ", " then ", " else ", " and ", " or ", " not ", " in ", " of ", "..", "otherwise", "!"),
    *(
        "count(",
        "only(",
        "set(",
        "sets(",
        "run(",
        "nth(",
        "highest(",
        "max(",
        "floor(",
        "kh1",
        "adv",
    ),
    *("p", "p", "n", "2d3", "1d4", "d", "0", "2", "q = ", "A: ", "[", "]", "output ", "é"),
    *("repeat ", " until ", "given ", " without ", "passes", ", p = ", " += "),
]


@pytest.mark.parametrize("seed", range(8))
def test_mangled_rules_get_an_answer_or_a_message(seed):
    random, answered = Random(seed), 0
    for number in range(700):
        typed = "n = 2; " + (Writer if number % 2 else LoopWriter)(number).rule()
        for _ in range(random.choice([1, 1, 2])):
            at = random.randrange(len(typed))
            typed = typed[:at] + random.choice(PIECES) + typed[at + random.choice([0, 0, 1, 4]) :]
        try:
            with work_budget(20_000):
                rule = parse_rule(typed).rule
                assert sum(chance.fraction for chance in outcome_chances(rule).values()) in (0, 1)
                if rule.value:
                    assert value_odds(rule).exactly(notation.roll(rule, random).total).ways, typed
                assert notation.reading(rule)
                answered += 1
        except (NotationError, TooCostly):
            pass
    assert answered > 10
