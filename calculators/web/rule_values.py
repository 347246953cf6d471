"""A box for any roll: notation, a plain phrase such as "5d6 full house", or a rule's value."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from django.forms import ValidationError

from calculators.probability import TooCostly
from calculators.probability.anydice import looks_like_a_program
from calculators.probability.notation import LONGEST, NotationError, Notice, Parsed, several
from calculators.probability.notation.grammar import HEADING
from calculators.probability.notation.tree import Rule, is_plain
from calculators.probability.rules import TooLarge, parse_rule, phrases, value_odds

from .forms import TOO_COSTLY
from .mistakes import MisplacedProgram
from .notation import Expression, Mistake, read_expression, split_comment

RULE_WORDS = re.compile(r"\b(?:and|or|not|if|in|of)\b", re.IGNORECASE)
ONLY_IN_RULES = re.compile(
    r"\b(?:count|only|highest|lowest|nth|sets?|run) *\(|(?:^|[;:]) *[^\W\d]\w* *=[^=]|^ "
    r"*(?:if|not) "
    r"|\bthen\b|^ *repeat\b.*\buntil\b| in +(?:\{|[0-9]+\.\.)"
    r"|[<>=] *+[0-9][0-9, ]{0,80}or *+[<>=]{0,2} *+[0-9]++\b",
    re.IGNORECASE,
)
ALSO_A_RULE = (
    "As a mechanic this would mean something else: its words are read here as labels, or as +."
)
NOT_A_POOL = (
    "The last words are read as a label. To ask for their chance, "
    "put only dice before them, as in 2d6 doubles."
)
HAS_OUTCOMES = "That has named outcomes, which are for the “Your own mechanic” page."


def read_rolls(
    typed: str, prefix: str = "", check: Callable[[int], None] = lambda _: None
) -> list[Expression]:
    """`check` hears how many rolls there are, before any is worked out.

    Whatever has an answer as notation keeps it, but for the phrases.
    """
    try:
        return _rolls_in(typed, prefix, check)
    except ValidationError as error:
        if looks_like_a_program(typed):
            raise MisplacedProgram(typed, prefix) from error
        raise


def _rolls_in(typed: str, prefix: str, check: Callable[[int], None]) -> list[Expression]:
    words, comment = split_comment(typed)
    if rule := phrases.as_a_rule(words):
        with suppress(Mistake):
            found = _value_of(rule, prefix)
            name = comment.strip("# ") or words
            return [replace(found, typed=typed, parsed=found.parsed._replace(comment=name))]
    pieces = several.rolls_in(typed)
    check(len(pieces))
    try:
        rolls = [read_expression(text, prefix, label) for text, label in pieces]
    except Mistake:
        if len(typed) > LONGEST or not ONLY_IN_RULES.search(words):
            raise
        return [_value_of(typed, prefix)]
    if len(rolls) < 2 and RULE_WORDS.search(words) and _is_also_a_rule(words):
        rolls[0].parsed.notices.append(Notice(ALSO_A_RULE, urgent=" and " not in words.lower()))
    if rule and not any(notice.urgent for notice in rolls[-1].parsed.notices):
        rolls[-1].parsed.notices.append(Notice(NOT_A_POOL, urgent=True))
    return rolls


def _is_also_a_rule(words: str) -> bool:
    try:
        value = parse_rule(words).rule.value
    except NotationError:
        return False
    return value is not None and not is_plain(value)


def _value_of(typed: str, prefix: str) -> Expression:
    heading = HEADING.match(typed.lower())
    label = typed[: heading.end(1)].strip() if heading and heading[1] else ""
    start = heading.end() if heading and label else 0
    text = " " * start + typed[start:]
    try:
        rule, notices = parse_rule(text)
        if rule.outcomes or not rule.value:
            raise ValidationError(prefix + HAS_OUTCOMES)
        name = split_comment(typed)[1].strip("# ") or label
        return Expression(typed, Parsed(rule, notices, [], name), value_odds(rule))
    except NotationError as error:
        raise Mistake(typed, error, prefix) from error
    except TooCostly as error:
        raise ValidationError(
            prefix + (str(error) if isinstance(error, TooLarge) else TOO_COSTLY)
        ) from error


def belongs_on_the_rules_page(typed: str, rolls: list[Expression]) -> bool:
    if not rolls:
        return bool(ONLY_IN_RULES.search(typed)) and not looks_like_a_program(typed)
    first = rolls[0].parsed
    return isinstance(first.tree, Rule) or any(
        notice.message == ALSO_A_RULE for notice in first.notices
    )
