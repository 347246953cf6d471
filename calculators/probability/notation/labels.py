"""Words in a roll: labels, which change nothing, and refusals for whatever else cannot be read."""

import re
from typing import NoReturn

from .grammar import ADVANTAGE_WORD, LABEL, LABEL_GOES_ON, LETTER, ODD_LABEL, WORD
from .messages import Span
from .scanner import Scanner
from .wording import LabelKind

# After a run of words, as in "if the attack roll had Advantage", it is prose and not an order.
PROSE_ADVANTAGE = re.compile(rf"(?<!damage) +{ADVANTAGE_WORD}(?: +{WORD})*")
TERM_NEXT = re.compile(r" *(?:[0-9]|d[0-9%{])")
HAS_DICE = re.compile(rf"(?<!{LETTER})d(?:[0-9%{{(]|f\b)")
VARIABLE = re.compile(rf"[@?$&%]\{{[^}}]*\}}?|[@$][\w.]+|{LETTER}\w*")
UNFINISHED_DICE = re.compile(rf"d(?!{LETTER})")
DECIMAL = re.compile(r"([0-9]*)\.([0-9]{1,6})")
ONLY_WORDS = re.compile(rf" *{LETTER}(?:{LETTER}|[ ,.'’?!])*")
NO_DICE = "There are no dice in that. Write two six-sided dice as 2d6, or a coin as 1d2."
TOKEN = re.compile(r"\w+|.", re.DOTALL)

ANYDICE = re.compile(r"output\b(?! *\Z)")

# Before a number or dice, one of these is an order in words.
RULE_WORDS = re.compile(
    r"\b(reroll\w*|explod\w*|keep\w*|drop\w*|highest|lowest|best|worst|times|twice|doubled?|half|halved|divided|"
    r"or|vs|versus|against|over|under|dc|ac|to|min\w*mum|max\w*mum|min|max|str|dex|con|int|wis|cha|mod|prof)\b"
)


def read_label(scanner: Scanner) -> bool:
    if not (match := scanner.take(LABEL)):
        return _read_odd_label(scanner)
    span = match.span(match.lastindex or 0)
    if words := match[3]:
        span = _with_what_follows(scanner, words, span)
    scanner.add_label(span, LabelKind.LOOSE if match[1] is None else LabelKind.NAME)
    return True


def _with_what_follows(scanner: Scanner, words: str, span: Span) -> Span:
    if output := ANYDICE.match(scanner.text, span[0]):
        scanner.fail(
            "That is AnyDice, and not dice notation. Try the “Programs” page.", output.span()
        )
    if words.count(" ") >= 2 and (more := scanner.take(PROSE_ADVANTAGE)):
        return span[0], more.end()
    if RULE_WORDS.search(words) and scanner.sees(TERM_NEXT):
        message = (
            f"“{scanner.quote(span)}” is not dice notation. "
            "Use symbols, such as ro1, kh3, *2 or >=15."
        )
        scanner.fail(message, span)
    if more := scanner.take(LABEL_GOES_ON):
        return span[0], more.end()
    return span


def _read_odd_label(scanner: Scanner) -> bool:
    match = scanner.sees(ODD_LABEL)
    if not match or (match[2] and HAS_DICE.search(match[2])):
        return False
    scanner.at = match.end()
    scanner.add_label(match.span(match.lastindex or 0), LabelKind.LOOSE)
    return True


def refuse(scanner: Scanner, wanted_term: bool) -> NoReturn:
    """Point at what stands at the scanner's place, and say what would work."""
    before, scanner.at = scanner.at, scanner.next
    end = len(scanner.text)
    if scanner.at == end:
        done = len(scanner.text[:before].rstrip(" +-*/<>=≤≥,"))
        if not done or scanner.text[done - 1] in "({[" or scanner.text.strip()[1:].isalpha():
            scanner.fail("Type some dice, such as 2d6+3.", (end, end))
        fix = scanner.fix("Remove it", (done, end), "")
        scanner.fail("This stops too soon. Add a number or dice here.", (done, end), fix)
    if match := scanner.sees(UNFINISHED_DICE):
        sides = scanner.text[match.end() :].lstrip(" ")
        span = (match.start(), end - len(sides))
        fix = (
            scanner.fix("Close the gap", span, "d")
            if sides[:1].isdigit()
            else scanner.fix("Use d6", match.span(), "d6")
        )
        scanner.fail("The number of sides must follow the d, as in 2d6.", match.span(), fix)
    if scanner.text[scanner.at] == "." and (match := _decimal_around(scanner)):
        fix = scanner.fix(
            "Use a fraction", match.span(), f"{int(match[1] + match[2])}/{10 ** len(match[2])}"
        )
        scanner.fail("Use whole numbers: *3/2 for one and a half times.", match.span(), fix)
    if wanted_term and ONLY_WORDS.fullmatch(scanner.text):
        scanner.fail(NO_DICE, (scanner.at, len(scanner.text)))
    if (match := scanner.sees(VARIABLE)) and (wanted_term or not match[0][0].isalpha()):
        message = (
            f"We cannot know what “{scanner.quote(match.span())}” is worth. "
            "Put its number in its place."
        )
        if not HAS_DICE.search(scanner.text):
            scanner.fail(message, match.span())
        scanner.fail(message, match.span(), scanner.fix("Use 0 for now", match.span(), "0"))
    if not wanted_term and scanner.text[:before].endswith("]") and (word := scanner.sees(VARIABLE)):
        scanner.fail("A label goes after the modifiers, as in 4d6kh3[STR].", word.span())
    token = scanner.sees(TOKEN)
    assert token
    expected = (
        "a number or dice, such as 2d6"
        if wanted_term
        else "+, -, * or /, or a modifier such as kh3"
    )
    fix = scanner.fix("Remove it", token.span(), "")
    scanner.fail(
        f"“{scanner.quote(token.span())}” does not belong here. Expected {expected}.",
        token.span(),
        fix,
    )


def _decimal_around(scanner: Scanner) -> re.Match[str] | None:
    return DECIMAL.match(scanner.text, len(scanner.text[: scanner.at].rstrip("0123456789")))
