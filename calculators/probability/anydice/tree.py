"""A program as it was read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from .scanner import Span

Signature = tuple[str, ...]  # a function's words, with SLOT for each value
SLOT = "?"
LONGEST_NESTED = 4  # links of a chain. A longer one is run as a loop, to spare the stack


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Variable:
    name: str
    span: Span


@dataclass(frozen=True)
class Unary:
    sign: str
    operand: Expression
    span: Span


@dataclass(frozen=True)
class Link:
    sign: str
    operand: Expression
    span: Span


@dataclass(frozen=True)
class Chain:
    """Operators of one level, from the left. It is flat, so that a long sum needs no deep stack."""

    first: Expression
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Item:
    """first..last:times"""

    first: Expression
    last: Expression | None
    times: Expression | None
    span: Span


@dataclass(frozen=True)
class Braces:
    items: tuple[Item, ...]


@dataclass(frozen=True)
class Call:
    signature: Signature
    arguments: tuple[Expression, ...]
    span: Span


Expression = Number | Variable | Unary | Chain | Braces | Call


def operands(node: Expression) -> Iterator[Expression]:
    match node:
        case Unary():
            yield node.operand
        case Chain():
            yield node.first
            yield from (link.operand for link in node.links)
        case Braces():
            for item in node.items:
                yield from filter(None, [item.first, item.last, item.times])
        case Call():
            yield from node.arguments


@dataclass(frozen=True)
class Assignment:
    name: str
    value: Expression
    span: Span


@dataclass(frozen=True)
class Branch:
    test: Expression
    block: Block
    span: Span  # of the test


@dataclass(frozen=True)
class If:
    branches: tuple[Branch, ...]
    otherwise: Block


@dataclass(frozen=True)
class Loop:
    name: str
    over: Expression
    block: Block
    span: Span


@dataclass(frozen=True)
class Return:
    """A `result` statement."""

    value: Expression


@dataclass(frozen=True)
class Show:
    """An `output` statement."""

    value: Expression
    name: str | None
    span: Span


@dataclass(frozen=True)
class Setting:
    name: str
    value: Expression | str
    span: Span


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str  # n, s, d, or ? for any


@dataclass(frozen=True)
class Definition:
    signature: Signature
    parameters: tuple[Parameter, ...]
    block: Block


Statement = Assignment | If | Loop | Return | Show | Setting | Definition
Block = tuple[Statement, ...]
