"""A real die's rolls, or its count of each face, as people type them or copy them from a sheet.

Every word is a number, a separator, or part of a heading, which is handed back to be shown.
"""

import re
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from .text import AS_ASCII, INVISIBLE, Unreadable, pattern, shortened, tidy

WORD = re.compile(r"""[^\s,;:=|/+&()\[\]{}"'“”*•·，、；]+""")
FILLER = pattern(r"-+|\.+|and")
NUMBER = re.compile(r"([0-9]{1,9})(?:\.0*)?")  # a spreadsheet may write 7 as 7.0
RUN_TOGETHER = re.compile(r"\b[1-9]{4,500}\b")  # a shorter one may be a roll of the wrong die
DASHED = re.compile(r"[0-9]+(?:-[0-9]+){2,}")  # with one dash, it might be a range
THOUSANDS = re.compile(r"(?<![0-9,])[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}(?!,?[0-9])")
FACE_AND_COUNT = re.compile(r"[0-9] {0,3}[:=] {0,3}[0-9]")
HEADING_CELL = re.compile(r"""[\s"|*]{0,9}(?:#|[^\W\d])[^\n\t:,;|]{0,80}[\n\t:,;|]""")
HEADING_WORD = re.compile(r"\s{0,9}[^\W\d]\w{0,40}\b")
NAMED_DIE = pattern(r"\b1?d([0-9]{1,3})\b")
ROW_LABEL = re.compile(r"\n[^\W\d]{1,20}")
ZERO_IS_HIGHEST = (10, 100)
FEWEST_IN_A_NUMBERED_ROW = 4


class Read(NamedTuple):
    numbers: list[int]
    heading: str = ""


def read_rolls(text: str, sides: int) -> Read:
    """The faces, in order."""
    heading, body = _split_heading(text, sides)
    if sides < 10:
        body = RUN_TOGETHER.sub(lambda digits: " ".join(digits[0]), body)
    lines = _lines_of_numbers(body)
    if FACE_AND_COUNT.search(body) or _is_numbered(lines):
        raise Unreadable(
            "Some of these numbers look like labels, not rolls. A tally goes under Counts. "
            "From a numbered list, copy only the faces."
        )
    return Read([_face(number, sides) for line in lines for number in line], heading)


def read_counts(text: str, sides: int) -> Read:
    """A count for each face, from 1 up."""
    heading, body = _split_heading(text, sides)
    if heading and body.strip().count("\n") == 1:  # a row of faces, over a row called "Count"
        body = ROW_LABEL.sub("\n", body)
    lines = _lines_of_numbers(body)
    if not lines:
        return Read([0] * sides, heading)
    try:
        return Read(_counts(body, lines, sides), heading)
    except Unreadable:
        joined = THOUSANDS.sub(lambda number: number[0].replace(",", ""), body)
        with suppress(Unreadable):
            return Read(_counts(joined, _lines_of_numbers(joined), sides), heading)
        raise


def pieces(text: str) -> list[str]:
    """Each word, with the separators before it."""
    ends = [0, *(word.end() for word in WORD.finditer(text))]
    return [text[start:end] for start, end in pairwise(ends)]


def _counts(body: str, lines: list[list[int]], sides: int) -> list[int]:
    numbers = [number for line in lines for number in line]
    if labelled := len(FACE_AND_COUNT.findall(body)):
        if len(numbers) != 2 * labelled:
            raise Unreadable("Give every count its face, as in “1: 12”, or give none a face.")
        return _by_face(numbers[::2], numbers[1::2], sides)
    is_two_columns = len(lines) > 1 and all(len(line) == 2 for line in lines)
    if is_two_columns and len(lines) == sides:
        return _by_face(numbers[::2], numbers[1::2], sides)
    if len(lines) == 2 and len(lines[0]) == len(lines[1]) == sides:
        return _by_face(lines[0], lines[1], sides)
    if is_two_columns:
        raise Unreadable(
            f"That is {len(lines)} lines of a face and its count, and a d{sides} has {sides} faces."
            " Choose the right die, or write “1: 12” to leave faces out."
        )
    if len(numbers) != sides:
        raise Unreadable(
            f"A d{sides} needs {sides} counts, and this has {len(numbers):,}. "
            "Choose the right die, or write 0 for a face that never came up."
        )
    return numbers


def _by_face(faces: list[int], counts: list[int], sides: int) -> list[int]:
    found: dict[int, int] = {}
    for number, count in zip(faces, counts, strict=True):
        face = _face(number, sides)
        if face in found:
            raise Unreadable(f"Face {face} has two counts.")
        found[face] = count
    return [found.get(face, 0) for face in range(1, sides + 1)]


def _face(number: int, sides: int) -> int:
    if number == 0 and sides in ZERO_IS_HIGHEST:
        return sides
    if number == 0:
        raise Unreadable(f"A d{sides} has no 0. Only a d10 and a d100 do.")
    if number > sides:
        raise Unreadable(
            f"A d{sides} has no {number}. Choose the right die, and keep a space between rolls."
        )
    return number


def _is_numbered(lines: list[list[int]]) -> bool:
    """Whether the first of two rows, or the first of several columns, just counts up."""
    if len(lines) == 2 and len(lines[0]) == len(lines[1]) >= FEWEST_IN_A_NUMBERED_ROW:
        return lines[0] == list(range(1, len(lines[0]) + 1))
    column = [line[0] for line in lines if len(line) > 1]
    return column[:3] in ([0, 1, 2], [1, 2, 3])


def _split_heading(text: str, sides: int) -> tuple[str, str]:
    """The words before the first number, and the rest. "Die 2" is a heading, as a whole cell."""
    text = "\n".join(INVISIBLE.sub("", text).translate(AS_ASCII).splitlines())
    end = 0
    while cell := HEADING_CELL.match(text, end):
        numbers = [word for word in WORD.findall(cell[0]) if NUMBER.fullmatch(word)]
        if len(numbers) > 1 or (numbers and cell[0][-1] in ",;"):  # as in "rolled 3, 4, 5"
            break
        end = cell.end()
    while word := HEADING_WORD.match(text, end):
        end = word.end()
    heading = tidy(text[:end]).strip(":,;|* ")
    if heading and not re.search("[0-9]", text[end:]):
        raise Unreadable(f"“{shortened(heading, 20)}” has no rolls after it. Give them in digits.")
    named = NAMED_DIE.search(heading)
    if named and int(named[1]) != sides:
        raise Unreadable(f"This says {named[0]}, but the die that is chosen is a d{sides}.")
    return heading, text[end:]


def _lines_of_numbers(text: str) -> list[list[int]]:
    lines = [
        [number for word in WORD.findall(line) for number in _numbers_in(word)]
        for line in text.split("\n")
    ]
    return [line for line in lines if line]


def _numbers_in(word: str) -> list[int]:
    if number := NUMBER.fullmatch(word):
        return [int(number[1])]
    if FILLER.fullmatch(word):
        return []
    if DASHED.fullmatch(word):
        return [number for part in word.split("-") for number in _numbers_in(part)]
    raise Unreadable(
        f"“{shortened(word, 20)}” is not a face or a count. "
        "Give whole numbers, with a space, comma or new line between them."
    )
