"""A rule's roll as lines of parts: a line for each pass of a loop."""

from dataclasses import replace
from itertools import groupby

from calculators.probability.notation.dice_roller import Rolled
from calculators.probability.notation.rolling import RolledName
from calculators.storage.entries import Part
from calculators.web.notation import part_of

MOST_PASSES_SHOWN = 12  # one by one. The dice of earlier ones are shown together


def parts_of(steps: list[RolledName]) -> list[Part]:
    parts: list[Part] = []
    for is_a_loop, some in groupby(steps, key=lambda step: step.in_pass > 0):
        if is_a_loop:
            parts += _passes(list(some))
        else:
            parts += _line(list(some), "Then" if parts else "")
    return parts


def _passes(steps: list[RolledName]) -> list[Part]:
    """The last comes first, since it decided, and a phone shows only three."""
    passes = [list(line) for _, line in groupby(steps, key=lambda step: step.in_pass)]
    earliest = []
    if len(passes) > MOST_PASSES_SHOWN:
        early, passes = passes[: 1 - MOST_PASSES_SHOWN], passes[1 - MOST_PASSES_SHOWN :]
        faces = [face for line in early for step in line for face in step.rolled.faces]
        earliest = [replace(part_of(Rolled(len(early), faces), "passes"), heading="The first")]
    lines = [_line(line, f"Pass {line[0].in_pass}") for line in reversed(passes)]
    return [part for line in lines for part in line] + earliest


def _line(steps: list[RolledName], heading: str) -> list[Part]:
    first, *rest = [part_of(step.rolled, step.name) for step in steps]
    return [replace(first, heading=heading), *rest]
