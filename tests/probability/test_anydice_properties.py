"""Random programs, against an interpreter that lists every roll."""

from fractions import Fraction

import pytest
from hypothesis import assume, given, note, settings
from hypothesis import strategies as st

from calculators.probability import work_budget
from calculators.probability.anydice import ProgramError, calls, falls, run

from .plain_anydice import Mistake, TooSlow, plain_run
from .random_programs import (
    PIECES,
    any_program,
    any_values,
    changing_surroundings,
    deep_calls,
    mutated,
    questions_about_rolls,
)


def assert_as_the_plain_way(program):
    note(program)
    try:
        expected, was_cut_off = plain_run(program)
    except TooSlow:
        assume(False)
    except Mistake:
        with work_budget(), pytest.raises(ProgramError):
            run(program)
        return
    with work_budget():
        outputs, notices, stopped = run(program)
    assert not stopped
    chances = [
        {total: Fraction(ways, odds.out_of) for total, ways in odds or ()} for _, odds in outputs
    ]
    assert chances == expected
    assert any("past that" in notice for notice in notices) == was_cut_off


randoms = st.randoms(use_true_random=True)


@settings(max_examples=250)
@given(randoms)
def test_signs_and_built_in_functions(random):
    assert_as_the_plain_way(any_values(random))


@settings(max_examples=250)
@given(randoms)
def test_whole_programs(random):
    assert_as_the_plain_way(any_program(random))


@settings(max_examples=60)
@given(randoms)
def test_remembered_calls_whose_callers_variables_change(random):
    assert_as_the_plain_way(changing_surroundings(random))


@settings(max_examples=250)
@given(randoms)
def test_blurred_rolls(random):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(falls, "FEWEST_TO_BLUR", 2)  # a call with no pool counts as 1
        # At 1, blurs are often given up part of the way through. At 0.01 they never are.
        patch.setattr(falls, "ROLLS_A_BLUR", random.choice([1, 0.01, 0.01]))
        assert_as_the_plain_way(questions_about_rolls(random))


@settings(max_examples=150)
@given(randoms)
def test_calls_too_deep_for_the_stack(random):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(calls, "MOST_FRAMES", random.choice([2, 15, 40]))
        patch.setattr(falls, "FEWEST_TO_BLUR", random.choice([2, 400]))
        patch.setattr(falls, "ROLLS_A_BLUR", 0.01)
        assert_as_the_plain_way(random.choice([deep_calls, deep_calls, any_program])(random))


def assert_runs_or_is_refused(program):
    try:
        with work_budget(30_000 + 10 * len(program)):
            outputs, _, error = run(program)
    except ProgramError as mistake:
        outputs, error = [], mistake
    assert outputs or error
    if error:
        assert error.message
        assert 0 <= error.span[0] <= error.span[1] <= len(program)
    for _, odds in outputs:
        assert odds is None or (min(odds.weights) > 0 and sum(odds.weights) == odds.out_of)


@settings(max_examples=100)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_runs_or_is_refused(text):
    assert_runs_or_is_refused(text)
    assert_runs_or_is_refused(f"output {text}")


@settings(max_examples=200)
@given(randoms)
def test_a_spoiled_program_runs_or_is_refused(random):
    program = mutated(random)
    note(program)
    assert_runs_or_is_refused(program)
