"""What to say of a word that a rule cannot have, and how to mend it."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NoReturn

from ..notation import labels
from ..notation.parser import Parser
from ..notation.tree import PASSES
from .repeats import EXAMPLE
from .words import EXAMPLES, WORD, WORDS

SYMBOL = re.compile(r" *(&&?|\|\|?) *")
UNEQUAL = re.compile(r"<>|≠|=/=|~=|=!")
IS_NOT = re.compile(r" *((?:is +)?not)\b")
AND_BEYOND = re.compile(r"(?:==?|>=) ?([0-9]{1,9})([-+])(?= *+(?:[,)]|\Z|(?:and|or|then)\b))")
NAMED_COUNT = re.compile(r"(\w+?)(d[0-9]+)")
SYNONYMS = {"straight": "run", "matches": "set", "best": "highest", "worst": "lowest", "sum": ""}
COUNTS = ("rolls", "rounds", "turns", "tries", "attempts", "throws", "times", "steps", "pass")
# What people often ask for in words, anywhere in the line.
WISHES = {
    r"\b(?:until|while|repeat|loop)\b": (
        f"To go on rolling, give the loop a line of its own, as in {EXAMPLE}. "
        "Then passes is how many rolls it took."
    ),
    r"\bgiven\b": "Name the roll, and give “given” a line of its own: p = 2d6; given p >= 7; p.",
    r"\bcancel": "Write a without b, for the dice of a that b does not cancel.",
    r"\bwithout (?:the )?(?:low|high)est": "To drop a die, write 4d6dl1, or highest(p, 3).",
    r"\b(?:draw|deal|deck|without replacement)\b": (
        "A rule rolls dice, and cannot draw from a deck that runs out."
    ),
    r"\bre-?roll": "Rerolls go on the dice: 4d6ro1 rerolls 1s once, and 4d6r1 until none is left.",
    r"\bat (?:least|most)\b": (
        "For “at least” write >=, and for “at most” <=, as in r >= 7 or count(p, 6) >= 2."
    ),
    r"\bbetween\b": "Write a range as in r in 5..10, which takes in both ends.",
    r"\b(?:keep|drop)\b": "To keep some of a named pool, write highest(p, 3) or lowest(p, 3).",
    r"\bproduct\b": "Multiply the dice one by one, as in 1d6 * 1d6 * 1d6.",
}


def refuse_other_signs(parser: Parser) -> None:
    """The usual mend, of taking out what does not fit, would change what these mean."""
    if sign := UNEQUAL.search(parser.text):
        parser.fail("For “is not”, write !=.", sign.span(), parser.fix("Use !=", sign.span(), "!="))
    if bound := AND_BEYOND.search(parser.text):
        meant = f"{'>=' if bound[2] == '+' else '<='} {bound[1]}"
        fix = parser.fix(f"Use {meant}", bound.span(), meant)
        parser.fail(f"For {bound[1]}{bound[2]}, write {meant}.", bound.span(), fix)


def refuse(parser: Parser) -> NoReturn:
    """Something is left over after an expression."""
    if word := parser.sees(WORD):
        span = word.span(1)
        _refuse_a_wish(parser)
        message = f"“{parser.quote(span)}” does not belong here."
        if word[1] == "if":
            parser.fail(f"{message} Start with it: if a > 3 then 1 else 0.", span)
        if unequal := parser.sees(IS_NOT):
            parser.fail(message, span, parser.fix("Use !=", unequal.span(1), "!="))
        if word[1] in ("is", "equals"):
            parser.fail(message, span, parser.fix("Use =", span, "="))
        fix = parser.fix("Remove it", word.span(), "")
        parser.fail(f"{message} Expected +, -, a comparison, “and” or “or”.", span, fix)
    if symbol := parser.sees(SYMBOL):
        joining = "and" if "&" in symbol[1] else "or"
        fix = parser.fix(f"Use {joining}", symbol.span(), f" {joining} ")
        parser.fail(f"Write “{joining}” as a word.", symbol.span(1), fix)
    labels.refuse(parser, wanted_term=False)


def refuse_name(parser: Parser, word: re.Match[str], names: Collection[str]) -> NoReturn:
    """A word stands where a value should, and is none of the rule's names."""
    name, span = parser.quote(word.span(1)), word.span(1)
    if word[1] in WORDS:
        parser.fail(f"Expected a number, dice or a name before “{name}”.", span)
    if (dice := NAMED_COUNT.fullmatch(word[1])) and dice[1] in names:
        meant = f"({dice[1]}){dice[2]}"
        fix = parser.fix(f"Use {meant}", span, meant)
        parser.fail("A name as a count needs brackets.", span, fix)
    _refuse_a_wish(parser)
    if parser.text.startswith("(", word.end()):
        near = (
            [SYNONYMS[word[1]]] if word[1] in SYNONYMS else get_close_matches(word[1], EXAMPLES, 1)
        )
        fixes = [parser.fix(f"Use {each or 'the total'}", span, each) for each in near]
        parser.fail(f"There is no “{name}”. The questions are {', '.join(EXAMPLES)}.", span, *fixes)
    if PASSES in names and word[1] in COUNTS:
        parser.fail(
            "A loop's count is called passes.", span, parser.fix("Use passes", span, PASSES)
        )
    fixes = [parser.fix(f"Use {each}", span, each) for each in get_close_matches(word[1], names, 1)]
    parser.fail(f"“{name}” has no meaning yet. Define it above, as in {name} = 2d6.", span, *fixes)


def _refuse_a_wish(parser: Parser) -> None:
    for words, message in WISHES.items():
        if wish := re.compile(words).search(parser.text, parser.at):
            parser.fail(message, wish.span())
