"""What the benchmarks share. Every target is a ratio to something timed in the same run."""

import multiprocessing
import sys
import time
from collections.abc import Callable
from typing import NoReturn, TypeVar

T = TypeVar("T")


def cpu_time(work: Callable[[], object], repeats: int = 5) -> float:
    """The least CPU time of several runs, in seconds."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def in_a_new_process(work: Callable[..., T], *arguments: object) -> T:
    """A fork, so that no cache is warmed for the next timing (Linux)."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(work, arguments)


def finish(targets: dict[str, bool]) -> NoReturn:
    print()
    for target, met in targets.items():
        print(f"{'met   ' if met else 'MISSED'} {target}")
    sys.exit(not all(targets.values()))
