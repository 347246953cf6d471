"""The work budget. Every costly step states its price from the size of its operands, before it starts.

A unit is about a microsecond of CPU. Prices are formulas and not clock readings, so the same
roll is admitted or refused on every machine, under any load.
"""

from collections.abc import Callable
from contextvars import ContextVar

WORK_LIMIT = 1_200_000
HEAVY = 60_000
MOST_BITS = 160_000_000  # in the weights of one distribution: 20 MB


class TooCostly(Exception):
    """The next step would pass the budget."""


class Budget:
    def __init__(self, limit: float, on_heavy: Callable[[], None] | None) -> None:
        self.limit, self.on_heavy = limit, on_heavy
        self.spent = 0.0

    def __enter__(self) -> "Budget":
        self._outer = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._outer)


_current: ContextVar[Budget | None] = ContextVar("budget", default=None)


def work_budget(limit: float = WORK_LIMIT, on_heavy: Callable[[], None] | None = None) -> Budget:
    """Limit all the work done inside the block. Outside such a block there is no limit.

    `on_heavy` is called once, before the step that makes the work heavy.
    """
    return Budget(limit, on_heavy)


def spend(units: float, bits: int = 0) -> None:
    """Pay for a step that takes `units` of work and makes a result of `bits` bits."""
    budget = _current.get()
    if budget is None:
        return
    if bits > MOST_BITS or units > budget.limit - budget.spent:
        raise TooCostly
    if budget.on_heavy and budget.spent <= HEAVY < budget.spent + units:
        budget.on_heavy()
    budget.spent += units


def product_price(bits: int, other_bits: int) -> float:
    """The price of multiplying two Python integers and adding the product into a dict."""
    return 0.2 + (bits + other_bits) / 6000 + bits * other_bits / 600_000
