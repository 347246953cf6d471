"""Finding the parts of a loop in its text. It may be spread over several lines.

loop       = "repeat" [assignment {("," | ";" | NEWLINE) assignment}] "until" test
assignment = NAME ("=" | "+=" | "-=" | "*=") test
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from ..notation.messages import NotationError, Span

# With a colon further on, it is the name of an outcome.
REPEAT = re.compile(
    r"repeat\b(?!\s*+:?=)(?: *+:(?=\s*+\Z|.*\buntil\b)|(?![^:{\n;]*+:(?!=)))",
    re.IGNORECASE | re.DOTALL,
)
UNTIL = re.compile(r"\buntil\b", re.IGNORECASE)
MARK = re.compile(r"[(){}\[\],;\n\r]|\b(?:and|then)\b", re.IGNORECASE)
SETS = re.compile(
    r"[\s,;]*+(?:(?:and|then|let|set) ++)*(\w++) *+([-+*:]?)=(?![=<>])", re.IGNORECASE
)
NO_STEP = re.compile(r"\s*+(if|given|repeat)\b(?! *+[-+*:]?=)", re.IGNORECASE)
BETWEEN_STEPS = " \t\n\r,;"

EXAMPLE = "repeat r = 1d6 until r = 6"
NO_NAME = f"Each step of a loop sets a name, as in {EXAMPLE}."
INSTEAD = {
    "if": "Each step of a loop sets a name, as in hits = if r >= 5 then hits + 1 else hits.",
    "given": "“given” cannot be inside a loop. Put it on a line below “until”.",
    "repeat": "One loop cannot be inside another. End the first with “until”.",
}


class Assignment(NamedTuple):
    name: Span
    sign: str  # the + of +=
    value: Span


def assignments_between(text: str, start: int, end: int, names: Container[str]) -> list[Assignment]:
    """`names` are those from above the loop."""
    if not text[start:end].strip(BETWEEN_STEPS):
        return []
    _refuse_what_is_no_step(text, start, end)
    if not (first := SETS.match(text, start, end)):
        raise NotationError(NO_NAME, (start, end))
    steps, stops = [first], []
    for mark in _outside_brackets(text, first.end(), end):
        if mark.start() < steps[-1].end():
            continue
        if mark[0] in BETWEEN_STEPS:
            _refuse_what_is_no_step(text, mark.end(), end)
        elif re.search(r"\bif\b", text[steps[-1].end() : mark.start()], re.IGNORECASE):
            continue
        step = SETS.match(text, mark.end(), end)
        if step and (mark[0] in BETWEEN_STEPS or _is_no_comparison(step, steps, names)):
            steps.append(step)
            stops.append(mark.start())
    return [
        Assignment(step.span(1), step[2].strip(":"), (step.end(), _trimmed(text, step.end(), stop)))
        for step, stop in zip(steps, [*stops, end], strict=True)
    ]


def _refuse_what_is_no_step(text: str, start: int, end: int) -> None:
    if word := NO_STEP.match(text, start, end):
        raise NotationError(INSTEAD[word[1].lower()], word.span(1))


def _outside_brackets(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    depth = 0
    for mark in MARK.finditer(text, start, end):
        if mark[0] in "({[":
            depth += 1
        elif mark[0] in ")}]":
            depth -= 1
        elif not depth:
            yield mark


def _is_no_comparison(
    step: re.Match[str], earlier: list[re.Match[str]], names: Container[str]
) -> bool:
    """After "and" or "then", b = 2 compares a known b, while t = t + r can only be a step."""
    name = step[1].casefold()
    is_known = name in names or any(each[1].casefold() == name for each in earlier)
    uses_itself = re.compile(rf" *+{name}\b", re.IGNORECASE).match(step.string, step.end())
    return not name[0].isdigit() and bool(step[2] or uses_itself or not is_known)


def _trimmed(text: str, start: int, end: int) -> int:
    return start + len(text[start:end].rstrip(BETWEEN_STEPS))
