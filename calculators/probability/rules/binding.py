"""Where each variable is settled: at the smallest step that holds all its uses."""

from collections import Counter
from collections.abc import Container, Iterator

from .. import prices
from ..budget import spend
from .steps import Drawing, Let, PerTotal, PlanStep, Read, Variable


def needed_by(step: PlanStep) -> Iterator[Variable]:
    yield from step.needs
    for part in step.parts:
        yield from needed_by(part)


def in_order(step: PlanStep) -> list[Variable]:
    """All the variables that a step depends on, each after those that it depends on."""
    found: dict[Variable, None] = {}
    begun = set()

    def visit(current: PlanStep) -> None:
        for variable in needed_by(current):
            spend(prices.BINDING)
            if variable not in begun:
                begun.add(variable)
                visit(variable.step)
                found[variable] = None

    visit(step)
    return list(found)


def with_lets(root: PlanStep, settled: Container[Variable]) -> PlanStep:
    for variable in reversed(in_order(root)):
        if variable in settled:
            continue
        uses: Counter[PlanStep] = Counter()
        _count(root, variable, uses)
        spend(prices.BINDING * len(uses))
        root = _bound(root, variable, uses)
    return root


def _count(step: PlanStep, variable: Variable, uses: Counter[PlanStep]) -> int:
    uses[step] = (variable in step.needs) + sum(
        [_count(part, variable, uses) for part in step.parts]
    )
    return uses[step]


def _bound(step: PlanStep, variable: Variable, uses: Counter[PlanStep]) -> PlanStep:
    if isinstance(step, Read):  # its only use
        return variable.step
    for index, part in enumerate(step.parts):
        if uses[part] == uses[step] and not _is_repeated(part, variable):
            step.parts[index] = _bound(part, variable, uses)
            return step
    return Let([variable.step, step], variable=variable)


def _is_repeated(part: PlanStep, variable: Variable) -> bool:
    """Whether it must be settled outside this part: a pool's answers are no number to mix."""
    if isinstance(part, PerTotal):
        return part.level > variable.level
    if not isinstance(part, Drawing):
        return False
    users = [each for each in part.parts if variable in needed_by(each)]
    return variable in part.needs or len(users) > 1 or _is_repeated(users[0], variable)
