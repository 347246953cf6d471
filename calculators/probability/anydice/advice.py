"""What a mistake may have meant, in plain words."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from .scanner import ProgramError, Span, Token, TokenKind
from .tree import SLOT, Signature

KEYWORDS = ("output", "named", "function", "result", "if", "else", "loop", "over", "set", "to")
A_PROGRAM = re.compile(
    r"(?:^|[\\{}]|(?-i:[A-Z]) ?:[^\n]{1,200} )[ \t]*+output\b(?![ \t]*+(?:[=:+*/<>]|$))"
    r"|^[ \t]*+(?:function ?:[^\n{]{0,200}\s{0,20}\{|loop \w+ over\b)"
    r"|\[(?:highest|lowest|middle|count|explode) [^\]\n]{0,40}(?:\bof |\bin |d[0-9])",
    re.IGNORECASE | re.MULTILINE,
)
MOST_TO_COMPARE = 100  # names, since a close match can take milliseconds for each
LETTERS = re.compile(r"[A-Za-z_]+")
OUR_MODIFIER = re.compile(r"k[hl]?|d[hl]|r[or]?|x|e|cs|adv|dis")


def looks_like_a_program(text: str) -> bool:
    return bool(A_PROGRAM.search(text))


def on_a_slip(program: str, last: Token, token: Token) -> ProgramError | None:
    """A habit from another language, or a phone's capital letter."""
    touches = last.span[1] == token.span[0]
    both = last.span[0], token.span[1]
    if touches and last.text == token.text and token.text in "=&|":
        return ProgramError(f"Write “{token.text}”, not “{2 * token.text}”.", both, token.text)
    if touches and last.text + token.text in ("=>", "=<", "<>"):
        sign = "!=" if last.text == "<" else token.text + "="
        return ProgramError(f"That is written {sign}.", both, sign)
    if touches and last.text == token.text == "/":
        return ProgramError("A comment goes between backslashes, \\ like this \\.", both)
    if token.text in ("and", "or"):
        sign = "&" if token.text == "and" else "|"
        return ProgramError(f"Write “{sign}” for “{token.text}”.", token.span, sign)
    if touches and last.kind == TokenKind.NUMBER and token.text == "D":
        return ProgramError("Dice take a small d, as in 3d6.", token.span, "d")
    if touches and last.text == "D" and token.kind == TokenKind.NUMBER:
        return ProgramError("Dice take a small d, as in 3d6.", last.span, "d")
    if touches and last.kind == TokenKind.NUMBER and OUR_MODIFIER.fullmatch(token.text):
        message = (
            f"“{token.text}” is dice notation, which a program does not take. "
            "Use a function, such as [highest 3 of 4d6] or [explode d6]."
        )
        return ProgramError(message, token.span)
    is_in_a_name = touches and last.kind == TokenKind.VARIABLE
    if is_in_a_name and token.kind in (TokenKind.WORD, TokenKind.NUMBER):
        return _on_a_word(program, last.span[0]) or ProgramError(
            "A variable’s name has only CAPITALS and underscores.", both
        )
    if token.kind in (TokenKind.WORD, TokenKind.VARIABLE):
        return _on_a_word(program, token.span[0])
    return None


def _on_a_word(program: str, start: int) -> ProgramError | None:
    """One that is nearly a keyword."""
    word = LETTERS.match(program, start)
    if not word or word[0] in KEYWORDS:
        return None
    if word[0].lower() in KEYWORDS:
        return ProgramError(
            f"Write “{word[0].lower()}” in small letters.", word.span(), word[0].lower()
        )
    for meant in get_close_matches(word[0][:20].lower(), KEYWORDS, 1, 0.72):
        return ProgramError(
            f"“{word[0][:20]}” is not a word here. Did you mean “{meant}”?", word.span(), meant
        )
    return None


def on_a_statement(
    program: str, last: Token, token: Token, after: Token, is_in_a_function: bool
) -> ProgramError:
    """For a token that starts none."""
    text, span = token.text[:20], token.span
    if token.kind == TokenKind.WORD and after.text in (":", "=") and text not in KEYWORDS:
        slip = _on_a_word(program, span[0])
        return slip or ProgramError("A variable’s name is in CAPITALS.", span, token.text.upper())
    if slip := on_a_slip(program, last, token) or on_a_slip(program, token, after):
        return slip
    if token.kind == TokenKind.VARIABLE and after.text == "=":
        return ProgramError(
            f"Give a variable its value with a colon, as in {text}: 3.", after.span, ":"
        )
    if text in (")", "]", "}"):
        return ProgramError(f"This “{text}” closes nothing.", span, "")
    if token.kind == TokenKind.STRING:
        return ProgramError("Put “named” before a name.", span, f"named {token.text}")
    misplaced = {
        "result": "“result” belongs inside a function. Use “output” here.",
        "else": "“else” must come straight after the “}” of an “if”.",
        "named": "“named” must come straight after an output’s value.",
    }
    if text in misplaced:
        return ProgramError(misplaced[text], span)
    if token.kind == TokenKind.WORD:
        message = f"“{text}” is not a word here. A comment goes between backslashes."
        return ProgramError(message, span)
    starts_a_line = last is token or "\n" in program[last.span[1] : span[0]] or last.text == "{"
    if not starts_a_line:
        return ProgramError(f"A sign, such as + or *, is missing before “{text}”.", span)
    opening = "result:" if is_in_a_function else "output"
    return ProgramError(f"Put “{opening}” before a value.", span, f"{opening} {token.text}")


def on_a_missing_value(last: Token, token: Token) -> str:
    if token.text == "legacy":
        return "“legacy” is an older notation, which is not run here. Try [highest 3 of 4d6]."
    if token.kind == TokenKind.WORD and token.text not in KEYWORDS:
        return (
            f"“{token.text[:20]}” is not a value. A variable is in CAPITALS, "
            "and a function goes in square brackets."
        )
    return f"A number or some dice must follow “{last.text[:20]}”."


def on_a_variable(name: str, known: Iterable[str], span: Span) -> ProgramError:
    if name == "D":
        return ProgramError("Dice take a small d, as in 3d6.", span, "d")
    message = f"“{name[:30]}” has no value yet."
    names = [each[:30] for each in islice(known, MOST_TO_COMPARE)]
    for meant in get_close_matches(name[:30], names, 1, 0.7):
        return ProgramError(f"{message} Did you mean “{meant}”?", span, meant)
    return ProgramError(f"{message} Give it one above, as in {name[:30]}: 3.", span)


def on_a_function(signature: Signature, known: Iterable[Signature], span: Span) -> ProgramError:
    def written(words: Signature) -> str:
        return f"[{' '.join('…' if word == SLOT else word for word in words)[:60]}]"

    message = f"There is no function {written(signature)}."
    names = [written(each) for each in islice(known, MOST_TO_COMPARE)]
    for meant in get_close_matches(written(signature), names, 1):
        return ProgramError(f"{message} Did you mean {meant}?", span)
    return ProgramError(f"{message} Define it above the line that uses it.", span)
