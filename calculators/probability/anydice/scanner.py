"""A program's words and signs."""

import re
from enum import Enum, auto
from typing import NamedTuple

LONGEST_PROGRAM = 16_000

Span = tuple[int, int]


class ProgramError(ValueError):
    """A mistake, with its place. `fix` is what to put there, where that is plain."""

    def __init__(self, message: str, span: Span, fix: str | None = None) -> None:
        super().__init__(message)
        self.message, self.span, self.fix = message, span, fix

    def place_in(self, program: str) -> tuple[int, int]:
        """Its line and column, each from 1."""
        before = program[: self.span[0]]
        return before.count("\n") + 1, len(before) - before.rfind("\n")


class TokenKind(Enum):
    NUMBER = auto()
    WORD = auto()
    VARIABLE = auto()
    STRING = auto()
    SIGN = auto()
    END = auto()


class Token(NamedTuple):
    kind: TokenKind
    text: str
    span: Span


# Phones and forums change these. Each keeps its place.
PLAIN = str.maketrans("“”„−–×\u200b\ufeff", '"""--*  ')
TOKEN = re.compile(
    r"""(?:\s|\\[^\\]*+\\)*+
    (?:(?P<NUMBER>[0-9]+)
      |(?P<SIGN>d(?![a-z])|\.\.|[<>!]=|[-+*/^@#!&|<>=(){}\[\],:?])
      |(?P<WORD>[a-z]+)
      |(?P<VARIABLE>[A-Z_]+)
      |(?P<STRING>"[^"]*+")
      |(?P<END>\Z)
      |(?P<other>.))""",
    re.VERBOSE,
)
STRAYS = {
    "\\": "This comment has no end. Close it with another backslash.",
    '"': "This name has no end. Close it with another quotation mark.",
    ".": "There are only whole numbers. A range has two dots, as in {1..6}.",
    "%": "There is no % sign. Write d100 for d%, and A - A / B * B for a remainder.",
    "'": 'A name goes in double quotation marks, as in named "sword".',
    ";": "Statements need nothing between them. Take the semicolon out.",
}


def tokens_of(program: str) -> list[Token]:
    if len(program) > LONGEST_PROGRAM:
        message = f"A program can be {LONGEST_PROGRAM:,} characters at most, not {len(program):,}."
        raise ProgramError(message, (LONGEST_PROGRAM, len(program)))
    # A name with plain quotation marks around it keeps any curly ones inside.
    plain = re.sub(
        r'("[^"\n]*+")|[^"]+|"', lambda part: part[1] or part[0].translate(PLAIN), program
    )
    tokens = []
    for found in TOKEN.finditer(plain):
        name = found.lastgroup or "other"
        text, span = found[name], found.span(name)
        if name == "other":
            message = STRAYS.get(text, f"“{text}” means nothing in a program.")
            raise ProgramError(message, span, "" if text == ";" else None)
        tokens.append(Token(TokenKind[name], text, span))
        if name == "END":
            break
    return tokens
