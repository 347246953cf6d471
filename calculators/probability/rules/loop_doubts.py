"""Where a sound loop, or a given, may answer another question than the one that was meant."""

from collections.abc import Iterator, Sequence

from ..notation import text
from ..notation.dependencies import fresh_names, names_in, names_set_by, statements_behind
from ..notation.messages import Fix, Notice
from ..notation.tree import Definition, Given, Loop, Rule, Statement, dice_in, has_dice


def about_no_question(statements: Sequence[Statement], typed: str) -> Iterator[Notice]:
    """The last name is then the value, which is seldom meant unless it is a running total."""
    loop = statements[-1]
    if isinstance(loop, Loop) and loop.assignments and loop.counts_passes:
        name, node = loop.assignments[-1]
        if name not in names_in([node]):
            message = f"This gives the last {name}. To ask for something else, add it as a line."
            yield Notice(message, Fix("Count the passes", f"{typed.rstrip()}\npasses"), urgent=True)


def about_a_rule(rule: Rule) -> Iterator[Notice]:
    if len(rule.names) == len(rule.statements):
        return
    givens = [place for place, each in enumerate(rule.statements) if isinstance(each, Given)]
    used = statements_behind(rule.asked, rule.statements, givens)
    for place, statement in enumerate(rule.statements):
        if isinstance(statement, Given):
            yield from _with_its_own_dice(statement, rule)
        if not isinstance(statement, Loop):
            continue
        yield from _rolled_only_once(statement, rule.statements[:place])
        if place not in used and names_set_by(statement).isdisjoint(fresh_names(rule)):
            message = (
                f"The loop until {text(statement.test)} is not in the answer. "
                "To keep its count from the next loop, put first = passes below it."
            )
            yield Notice(message, urgent=True)


def _with_its_own_dice(given: Given, rule: Rule) -> Iterator[Notice]:
    asked = {dice for node in rule.asked for dice in dice_in(node)}
    for dice in dice_in(given.test):
        if dice in asked or not names_in([given.test]):
            message = (
                f"The {text(dice)} after “given” is a roll of its own, and says nothing of any "
                f"other. Name it above, as in p = {text(dice)}, and write p in its place."
            )
            yield Notice(message, urgent=True)


def _rolled_only_once(loop: Loop, above: Sequence[Statement]) -> Iterator[Notice]:
    """As damage is in "damage = 1d8; repeat hp -= damage". A point in the test is meant so."""
    in_steps = names_in(node for _, node in loop.assignments) - names_set_by(loop)
    for each in above:
        if isinstance(each, Definition) and each.name in in_steps and has_dice(each.node):
            message = (
                f"{each.name} is rolled once, and is the same on every pass. "
                f"For fresh dice, write {text(each.node)} in the loop."
            )
            yield Notice(message, urgent=True)
