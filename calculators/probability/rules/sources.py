"""The joint odds of all that is asked of some pools, by the cheapest way that fits."""

import math
from collections.abc import Sequence
from dataclasses import replace

from .. import prices
from ..budget import TooCostly, spend
from ..distribution import Distribution, constant, mixture
from ..keep import Pool, kept_total, size
from ..notation.faces import Keep
from ..notation.odds import pool_cases
from ..notation.tree import Dice, Group, Question
from . import closed_forms, joint_forms
from .by_faces import Joint, PoolTerm, Walk
from .questions import NO_CAP, Query, Selection, Whole


class TooLarge(TooCostly):
    """Past the budget, with what to make smaller."""

    def __init__(self, advice: str) -> None:
        super().__init__(f"That is too much work to do exactly. {advice}")


def term_of(node: Dice | Group) -> tuple[PoolTerm, bool]:
    """A term, and whether an endless tail was cut from it. Its last keeps are left to the walk."""
    modifiers, keeps = list(node.modifiers), list[Keep]()
    while modifiers and isinstance(last := modifiers[-1], Keep):
        keeps.insert(0, last)
        modifiers.pop()
    cases = pool_cases(replace(node, modifiers=tuple(modifiers)))
    is_cut = any(not chance or any(die.reach for die, _ in pool) for chance, pool in cases)
    return PoolTerm([case for case in cases if case.chance], keeps), is_cut


def joint(terms: Sequence[PoolTerm], caps: dict[Query, int]) -> Joint:
    term, queries = terms[0], list(caps)
    has_no_formula = any(query.cancels or query.question == Whole.FACES for query in queries)
    if len(terms) > 1 or term.keeps or has_no_formula:
        return Walk(terms, caps).joint()
    if len(queries) == len(term.cases) == 1 and (odds := _alone(term.cases[0][1], queries[0])):
        return {(total,): ways for total, ways in odds}
    if len(term.cases) == 1 and (found := _together(term.cases[0][1], queries)):
        return found
    if _is_best_added_up(term, caps):
        return _added_up(term, queries)
    return Walk(terms, caps).joint()


def _is_best_added_up(term: PoolTerm, caps: dict[Query, int]) -> bool:
    """Several counts, or capped ones, have so few states that the walk is quicker."""
    asked = [query.question for query in caps]
    if not set(asked) <= {Question.COUNT, Whole.TOTAL}:
        return False
    is_a_pair = len(asked) == 2 and len(term.cases) == 1 and set(caps.values()) == {NO_CAP}
    return len(asked) == 1 or is_a_pair or Whole.TOTAL in asked


def _alone(pool: Pool, query: Query) -> Distribution | None:
    if len(pool) != 1 or len(query.selections) > 1:
        return None
    [(die, dice)], [selection], number = pool, query.selections, max(0, query.number)
    assert isinstance(selection, Selection)
    if query.question == Question.COUNT:
        return closed_forms.passing(die, dice, selection.holds)
    if selection.tests:
        return None
    is_fair = dice and die.is_fair
    match query.question:
        case Question.HIGHEST:
            return kept_total(pool, 0, min(dice, number))
        case Question.LOWEST:
            return kept_total(pool, max(0, dice - number), dice)
        case Question.NTH if 1 <= number <= dice:
            return closed_forms.nth_highest(die, dice, number)
        case Question.SET if is_fair:
            return closed_forms.largest_set(dice, len(die))
        case Question.RUN if is_fair and die.step == 1:
            return closed_forms.longest_run(dice, len(die))
    return None


def _together(pool: Pool, queries: list[Query]) -> Joint | None:
    if len(pool) != 1 or any(query.selections != (Selection(0),) for query in queries):
        return None
    [(die, dice)] = pool
    return joint_forms.patterns(die, dice, queries) or joint_forms.ranks(die, dice, queries)


def _added_up(term: PoolTerm, queries: list[Query]) -> Joint:
    """Counts and totals add up die by die, so each gets its own digits of one summed number."""
    most = max(size(pool) for _, pool in term.cases)
    dice = {die for _, pool in term.cases for die, _ in pool}
    ends = [0, *(most * end for die in dice for end in (die.totals[0], die.totals[-1]))]
    spans = [
        range(min(ends), max(ends) + 1) if query.question == Whole.TOTAL else range(most + 1)
        for query in queries
    ]
    places = [
        math.prod(span.stop - span.start for span in spans[:index]) for index in range(len(queries))
    ]

    selections = [
        each for query in queries for each in query.selections if isinstance(each, Selection)
    ]

    def coded(face: int) -> int:
        return sum(
            place * (face if query.question == Whole.TOTAL else 1)
            for query, selection, place in zip(queries, selections, places, strict=True)
            if selection.holds(face)
        )

    codes = {die: die.with_reach(None).map(coded) for die in dice}
    common = math.lcm(*(chance.denominator for chance, _ in term.cases))
    sums = mixture(
        (int(chance * common), sum((codes[die].repeat(count) for die, count in pool), constant(0)))
        for chance, pool in term.cases
    )
    spend(prices.ANSWERS * len(sums) * len(queries))
    columns, rest = [], sums.totals
    for span in spans:
        low, width = span.start, span.stop - span.start
        columns.append([(code - low) % width + low for code in rest])
        rest = [(code - low) // width for code in rest]
    return dict(zip(zip(*columns, strict=True), sums.weights, strict=True))
