"""What each name means at each point of a rule, since a loop gives names new values.

A pass is planned apart from the rest of the rule, so a loop has two edges. Names from above cross
its entrance, as do its own from the pass before. Its own cross its exit, to the lines below.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ..notation.dependencies import names_in, names_set_by
from ..notation.tree import (
    PASSES,
    Ask,
    Chain,
    Dice,
    Loop,
    Name,
    Node,
    Number,
    Of,
    Step,
    nodes_in,
)
from .names import is_a_pool

ONE_MORE_PASS = Chain(Name(PASSES), (Step("+", Number(1)),))


class Crossing(NamedTuple):
    """One thing that is wanted from the far side of an edge."""

    node: Node
    as_faces: bool = False  # a whole pool, and not its total


class Named:
    def __init__(self, node: Node, scope: "Scope") -> None:
        self.node, self.scope = node, scope


class Scope(NamedTuple):
    meanings: dict[str, "Named | Edge"]
    pools: frozenset[str] = frozenset()

    def with_name(self, name: str, node: Node) -> "Scope":
        pools = self.pools - {name}
        if is_a_pool(node, self.pools):
            pools |= {name}
        return Scope(self.meanings | {name: Named(node, self)}, pools)

    def is_a_constant(self, name: str) -> bool:
        meaning = self.meanings[name]
        return isinstance(meaning, Named) and isinstance(meaning.node, Number)

    def edge_beyond(self, node: Node) -> "Edge | None":
        """The edge on whose far side this pool, or question of one, can be wholly worked out.

        Then only its answer has to cross: the highest of 10d10 has 10 values, and its faces 92,378.
        """
        if not any(isinstance(each, Edge) for each in self.meanings.values()):
            return None
        if any(isinstance(each, Dice | Of) for each in nodes_in(node)):
            return None
        for name in sorted(names_in([node.pool if isinstance(node, Ask) else node])):
            edge = self.meanings[name]
            if isinstance(edge, Edge) and self._is_unchanged_since(edge, names_in([node])):
                return edge
        return None

    def _is_unchanged_since(self, edge: "Edge", names: set[str]) -> bool:
        return all(self.meanings[name] is edge.scope.meanings.get(name) for name in names)


class Edge:
    """`scope` is as things stand just after these names have crossed."""

    def __init__(self, names: Iterable[str], outside: Scope) -> None:
        self.scope = Scope(outside.meanings | dict.fromkeys(names, self), outside.pools)


class Exit(Edge):
    def __init__(self, loop: Loop, place: int, above: Scope) -> None:
        if loop.counts_passes:
            above = above.with_name(PASSES, Number(0))
        own = names_set_by(loop)
        entering = [name for name in above.meanings if name in own or not above.is_a_constant(name)]
        self.loop, self.place, self.above = loop, place, above
        self.entrance = Edge(entering, above)
        self.end_of_pass = self.entrance.scope
        if loop.counts_passes:
            self.end_of_pass = self.end_of_pass.with_name(PASSES, ONE_MORE_PASS)
        for name, node in loop.assignments:
            self.end_of_pass = self.end_of_pass.with_name(name, node)
        super().__init__(own, Scope(above.meanings, self.end_of_pass.pools))
