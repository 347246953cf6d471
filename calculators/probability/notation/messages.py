"""What the notation has to say about its input."""

from typing import NamedTuple

Span = tuple[int, int]


class Fix(NamedTuple):
    """The whole roll, rewritten."""

    label: str
    text: str


class Notice(NamedTuple):
    """The roll was read, but someone might have meant it another way."""

    message: str
    fix: Fix | None = None
    urgent: bool = False


class NotationError(ValueError):
    def __init__(self, message: str, span: Span, *fixes: Fix) -> None:
        super().__init__(message)
        self.message, self.span, self.fixes = message, span, fixes
