"""What a kept sheet holds. The field names are those of the stored format."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from calculators.readers import values
from calculators.readers.text import UNPRINTABLE, Unreadable
from calculators.storage.address import Address
from calculators.storage.stored import Format
from calculators.web.buttons import Button, ButtonKind
from calculators.web.sheets.lines import USUAL_SYSTEM, SheetLine

MOST_LINES = 400
LONGEST_TEXT = 60_000
LONGEST_LINE = 8000
TOO_LARGE = (
    f"A sheet holds {MOST_LINES} lines and {LONGEST_TEXT:,} characters, with {LONGEST_LINE:,} "
    "in a line. Remove some, or start a second sheet."
)


def printable(words: str) -> str:
    """A calculator may quote a %00 from an address, and PostgreSQL would refuse to store that."""
    return UNPRINTABLE.sub(" ", words)


class Role(StrEnum):
    HEADING = "heading"
    NOTE = "note"
    VALUE = "value"
    BUTTON = "button"


@dataclass(frozen=True)
class Meaning:
    """What a button's text was read as. A better reader never alters it."""

    kind: ButtonKind
    label: str  # for a line that has none of its own
    what: str
    page: Address  # which rolls it, and has its odds
    mean: float | None = None
    chance: float | None = None
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, button: Button) -> Self:
        mean = None if button.mean is None else float(button.mean)
        chance = None if button.chance is None else float(button.chance)
        label, what, *notes = map(printable, (button.label, button.what, *button.notes))
        return cls(button.kind, label, what, button.page, mean, chance, tuple(notes))

    def button(self, label: str) -> Button:
        figures = self.mean, self.chance
        return Button(self.kind, label or self.label, self.what, *figures, self.notes, self.page)


@dataclass(frozen=True)
class KeptLine:
    id: int  # it keeps this through every edit, and no other line ever has it
    role: Role
    label: str
    body: str
    meaning: Meaning | None = None  # a button's
    value: str = ""  # what a value came to
    problem: str = ""  # why it has neither

    @property
    def text(self) -> str:
        if self.role == Role.VALUE:
            return f"{self.label} = {self.body}"
        return str(SheetLine(self.label, self.body, is_heading=self.role == Role.HEADING))

    @property
    def name(self) -> str:
        if self.label or not self.meaning:
            return self.label or self.body[:40] or "Group"
        return self.meaning.label

    @property
    def is_unread(self) -> bool:
        return self.role == Role.BUTTON and not (self.meaning or self.problem)


def lines_of(text: str) -> list[KeptLine]:
    """One line of text as it is kept, with no id or meaning yet. Each value gets a line."""
    if defined := values.definitions(text):
        return [KeptLine(0, Role.VALUE, name, body) for name, body in defined]
    line = SheetLine.of(text)
    if line.is_heading:
        return [KeptLine(0, Role.HEADING, line.label, "")]
    if line.is_note:
        return [KeptLine(0, Role.NOTE, "", line.body)]
    label, body = line.label, line.body
    if ":" not in text:
        label, body = values.split_label(label, body)
    return [KeptLine(0, Role.BUTTON, label, body)]


@dataclass(frozen=True)
class Content:
    name: str = ""
    system: str = USUAL_SYSTEM
    lines: tuple[KeptLine, ...] = ()
    next_id: int = 1

    @property
    def title(self) -> str:
        return self.name or "My sheet"

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def values(self) -> list[KeptLine]:
        return [line for line in self.lines if line.role == Role.VALUE]

    @property
    def groups(self) -> list[list[KeptLine]]:
        """The lines above the first heading, which may be none, and then each heading's."""
        groups: list[list[KeptLine]] = [[]]
        for line in self.lines:
            if line.role == Role.HEADING:
                groups.append([])
            groups[-1].append(line)
        return groups

    @property
    def headings(self) -> list[tuple[int, str]]:
        return [(line.id, line.name) for line in self.lines if line.role == Role.HEADING]

    def line(self, line_id: int | None) -> KeptLine | None:
        return next((line for line in self.lines if line.id == line_id), None)

    def with_lines(self, lines: Iterable[KeptLine]) -> "Content":
        """Those that are new get their ids."""
        numbered, next_id = [], self.next_id
        for line in lines:
            if line.id:
                numbered.append(line)
            else:
                numbered.append(replace(line, id=next_id))
                next_id += 1
        return replace(self, lines=tuple(numbered), next_id=next_id)

    def checked(self) -> "Content":
        lengths = [len(line.label) + len(line.body) + 3 for line in self.lines]
        is_long = sum(lengths) > LONGEST_TEXT or max(lengths, default=0) > LONGEST_LINE
        if is_long or len(lengths) > MOST_LINES:
            raise Unreadable(TOO_LARGE)
        return self


FORMAT = Format("This sheet", 1, Content)
