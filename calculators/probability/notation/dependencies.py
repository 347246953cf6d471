"""Which statements a part of a rule depends on, and which are rolled afresh, as in 6 of (stat)."""

from collections.abc import Iterable, Sequence

from .tree import (
    PASSES,
    Loop,
    Name,
    Node,
    Of,
    Rule,
    Statement,
    assignments_in,
    children,
    expressions_in,
    nodes_in,
)


def names_in(nodes: Iterable[Node]) -> set[str]:
    """Those that must have been rolled already."""
    found, waiting = set(), list(nodes)
    while waiting:
        match node := waiting.pop():
            case Name(name):
                found.add(name)
            case Of(count, fresh=fresh) if fresh:
                waiting.append(count)
            case _:
                waiting.extend(children(node))
    return found


def names_set_by(statement: Statement) -> set[str]:
    names = {name for name, _ in assignments_in(statement)}
    if isinstance(statement, Loop) and statement.counts_passes:
        names.add(PASSES)
    return names


def names_read_by(statement: Statement) -> set[str]:
    """From the statements above it."""
    if not isinstance(statement, Loop):
        return names_in(expressions_in(statement))
    read = names_in([statement.test])
    for name, node in reversed(statement.assignments):
        read = (read - {name}) | names_in([node])
    if statement.counts_passes:
        read.discard(PASSES)
    return read


def statements_behind(
    nodes: Iterable[Node], statements: Sequence[Statement], made: Iterable[int] = ()
) -> list[int]:
    """The places of those that must be made before these nodes can be, in order.

    Those at the places `made` are made in any case.
    """
    needed, places = names_in(nodes), set(made)
    for place, statement in reversed(list(enumerate(statements))):
        if place in places or needed & names_set_by(statement):
            places.add(place)
            needed = (needed - names_set_by(statement)) | names_read_by(statement)
    return sorted(places)


def names_behind(nodes: Sequence[Node], statements: Sequence[Statement]) -> set[str]:
    names = names_in(nodes)
    for place in statements_behind(nodes, statements):
        names |= names_in(expressions_in(statements[place]))
    return names


def fresh_names(node: Node) -> set[str]:
    return {name for each in nodes_in(node) if isinstance(each, Of) for name in each.fresh}


def made_only_per_total(rule: Rule) -> set[int]:
    """The places of the statements with no roll of their own, as in "stat = 3d6; 6 of (stat)"."""
    if not (fresh := fresh_names(rule)):
        return set()
    places = range(len(rule.statements))
    others = [place for place in places if fresh.isdisjoint(names_set_by(rule.statements[place]))]
    return set(places).difference(statements_behind(rule.asked, rule.statements, others))
