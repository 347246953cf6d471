"""The variables that a function touches. It sees its caller's, so its result can depend on them."""

from collections.abc import Mapping

from . import tree
from .tree import Block, Expression, Signature


class Names:
    """What one function's own text does."""

    def __init__(self, definition: tree.Definition) -> None:
        self.assigned: set[str] = set()
        self.free: set[str] = set()  # read where it may not have given them a value
        self.calls: dict[Signature, frozenset[str]] = {}  # with what it has surely assigned by then
        self._block(definition.block, frozenset(each.name for each in definition.parameters))

    def _block(self, block: Block, bound: frozenset[str]) -> frozenset[str] | None:
        """What is surely assigned after it, or None if it always gives a result."""
        for statement in block:
            match statement:
                case tree.Assignment(name, value):
                    self._value(value, bound)
                    self.assigned.add(name)
                    bound |= {name}
                case tree.Return(value):
                    self._value(value, bound)
                    return None
                case tree.Loop(name, over, inner):
                    self._value(over, bound)
                    self.assigned.add(name)
                    self._block(inner, bound | {name})
                case tree.If(branches, otherwise):
                    for branch in branches:
                        self._value(branch.test, bound)
                    blocks = [*(branch.block for branch in branches), otherwise]
                    ends = [end for each in blocks if (end := self._block(each, bound)) is not None]
                    if not ends:
                        return None
                    bound = frozenset.intersection(*ends)
        return bound

    def _value(self, node: Expression, bound: frozenset[str]) -> None:
        if isinstance(node, tree.Variable) and node.name not in bound:
            self.free.add(node.name)
        if isinstance(node, tree.Call):
            self.calls[node.signature] = self.calls.get(node.signature, bound) & bound
        for operand in tree.operands(node):
            self._value(operand, bound)


def free_in(names: Names, defined: Mapping[Signature, Names]) -> tuple[set[str], int]:
    """Its own and those of all that it may call, with the steps that finding them took."""
    free, steps = set(names.free), 0
    for signature, bound in names.calls.items():
        reached, waiting = {signature}, [signature]
        while waiting:
            if callee := defined.get(waiting.pop()):
                free |= callee.free - bound
                waiting += callee.calls.keys() - reached
                reached.update(callee.calls)
                steps += 1 + len(callee.free) + len(callee.calls)
    return free, steps
