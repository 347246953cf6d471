"""A rule's text as its statements, its outcomes and its value."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..notation import text
from ..notation.dependencies import fresh_names, names_behind
from ..notation.messages import Fix, NotationError, Notice, Span
from ..notation.tree import (
    Chain,
    Definition,
    Dice,
    Given,
    Loop,
    Name,
    Node,
    Number,
    Rule,
    Step,
    nodes_in,
)
from . import doubts, loop_doubts, phrases, repeats, shorthand
from .names import Names, is_one_die
from .parser import RuleParser
from .words import WORDS

LONGEST_RULE = 2000
MOST_LINES = 40
LONGEST_OUTCOME = 60
OTHER = "Other"
NO_RULE = "Write a rule, such as: Doubles: set(2d6) = 2"

COMMENT = re.compile(r"(?:#|(?:^|(?<=\s))//(?= *[^\W\d]{3}))[^\n\r]*")
# A line that starts with one of these words goes on from the line above.
BETWEEN = re.compile(r";|[\n\r]++(?![ \t]*+(?:then|else|and|or)\b[^:\n]*+(?!:))", re.IGNORECASE)
OUTCOME = re.compile(r"([^:{]*+):(?!=)")
DEFINITION = re.compile(r"\s*+(?:let )?(\w++)\s*+:?=(?![=<>])")
GIVEN = re.compile(r"given\b(?: +that\b)?", re.IGNORECASE)
ROLL = re.compile(r"roll ++(?=[0-9(]|d[0-9%])", re.IGNORECASE)
LOGIC = re.compile(r"\b(?:and|or)\b", re.IGNORECASE)
DICE_LIKE = re.compile(r"[0-9]*d(?:[0-9].*|f)")
OTHERWISE = re.compile(r"\s*+(?:otherwise|else)[\s.]*+", re.IGNORECASE)


class ParsedRule(NamedTuple):
    rule: Rule
    notices: list[Notice]

    @property
    def numbers(self) -> dict[str, int]:
        """The names for plain numbers, which can be varied."""
        return {name: node.value for name, node in self.rule.names if isinstance(node, Number)}


def parse_rule(typed: str, numbers: Mapping[str, int] | None = None) -> ParsedRule:
    """Raises NotationError. `numbers` takes the place of what those names are defined as.

    A sweep does that hundreds of times, so the rule as a whole is then not searched for doubts.
    """
    if len(typed) > LONGEST_RULE:
        message = f"A rule can be {LONGEST_RULE:,} characters at most, not {len(typed):,}."
        raise NotationError(message, (LONGEST_RULE, len(typed)))
    return _RuleReader(typed, numbers or {}).whole()


class _RuleReader:
    def __init__(self, typed: str, numbers: Mapping[str, int]) -> None:
        self.typed, self.numbers = typed, numbers
        self.text = COMMENT.sub(lambda comment: " " * len(comment[0]), typed)
        self.names = Names()
        self.outcomes: dict[str, Node | None] = {}
        self.value: Node | None = None
        self.lines: list[tuple[Node, Span, bool]] = []  # with whether each is a condition
        self.notices: list[Notice] = []
        self.bands: list[tuple[str, shorthand.Band]] = []  # each with the name that it is of
        self.numbered: list[tuple[str, shorthand.Band]] = []  # outcomes with a bare number

    def whole(self) -> ParsedRule:
        for number, span in enumerate(self.statements()):
            if number == MOST_LINES:
                raise NotationError(f"A rule can have {MOST_LINES} lines at most.", span)
            self.statement(*span)
        if self.bands:
            self.finish_bands()
        definitions = self.names.definitions
        if not (self.outcomes or self.value or definitions):
            raise NotationError(NO_RULE, (0, 0))
        if not (self.outcomes or self.value):
            self.value = Name(next(reversed(definitions)))
            self.notices.extend(loop_doubts.about_no_question(self.names.statements, self.typed))
        rule = Rule(tuple(self.names.statements), tuple(self.outcomes.items()), self.value)
        _refuse_givens_out_of_reach(rule)
        if not self.numbers:
            self.notice_doubts(rule)
        return ParsedRule(rule, list(dict.fromkeys(self.notices)))

    def notice_doubts(self, rule: Rule) -> None:
        for node, span, is_condition in self.lines:
            self.take_notices(doubts.about_a_line(node, self.names, is_condition), span)
        self.notices.extend(doubts.about_a_rule(rule, self.names))
        self.notices.extend(loop_doubts.about_a_rule(rule))
        for comment in COMMENT.finditer(self.typed):
            self.notices.extend(doubts.about_a_comment(comment, self.text))

    def take_notices(self, notices: Iterable[Notice], span: Span) -> None:
        """Their fixes rewrite that part alone."""
        for notice in notices:
            fix = notice.fix and self.fix(notice.fix.label, span, notice.fix.text)
            self.notices.append(notice._replace(fix=fix))

    def statements(self) -> Iterator[Span]:
        """A loop runs on to its "until"."""
        pieces = self.pieces()
        for start, end in pieces:
            until = self.opens(repeats.REPEAT, start, end) and repeats.UNTIL.search(
                self.text, start
            )
            while until and end < until.end():
                _, end = next(pieces)
            yield start, end

    def opens(self, word: re.Pattern[str], start: int, end: int) -> re.Match[str] | None:
        """Such words are not reserved, so a name of the rule's own comes first."""
        match = word.match(self.text, start, end)
        if match and re.split(r"\W", match[0])[0].casefold() in self.names:
            return None
        return match

    def pieces(self) -> Iterator[Span]:
        start = 0
        for end in [*(mark.span() for mark in BETWEEN.finditer(self.text)), (len(self.text),) * 2]:
            if piece := self.text[start : end[0]].lstrip():
                yield end[0] - len(piece), end[0] - len(piece) + len(piece.rstrip())
            start = end[1]

    def fix(self, label: str, span: Span, replacement: str) -> Fix:
        return Fix(label, self.typed[: span[0]] + replacement + self.typed[span[1] :])

    def statement(self, start: int, end: int) -> None:
        if repeat := self.opens(repeats.REPEAT, start, end):
            self.loop(repeat, end)
        elif outcome := OUTCOME.match(self.text, start, end):
            self.outcome(outcome, end)
        elif (name := DEFINITION.match(self.text, start, end)) and self.defines(name, end):
            self.definition(name, end)
        elif given := self.opens(GIVEN, start, end):
            test = self.expression(given.end(), end, is_condition=True)
            self.names.statements.append(Given(test, (start, end)))
        elif OTHERWISE.fullmatch(self.text, start, end):
            fix = self.fix("Name it", (start, end), "Miss: otherwise")
            raise NotationError("This needs an outcome's name before it.", (start, end), fix)
        else:
            order = self.opens(ROLL, start, end)
            value = self.expression(order.end() if order else start, end)
            if self.value:
                fix = self.fix("Make it an outcome", (start, start), "Yes: ")
                message = "A rule has one value. Give this line a name, or make it an outcome."
                raise NotationError(message, (start, end), fix)
            self.value = value

    def defines(self, match: re.Match[str], end: int) -> bool:
        """As against comparing, which "2d6 = 7" does, and "a = 1 or a = 20" once a is defined."""
        goes_on = LOGIC.search(self.text, match.end(), end)
        return not (match[1][0].isdigit() or (match[1].casefold() in self.names and goes_on))

    def new_name(self, span: Span) -> str:
        typed = self.quote(span)
        name = typed.casefold()
        if DICE_LIKE.fullmatch(name) or name in WORDS:
            what = "is a word of the language" if name in WORDS else "looks like dice"
            other = re.sub(rf"\b{name}\b(?!\()", f"my_{name}", self.typed, flags=re.IGNORECASE)
            raise NotationError(
                f"“{typed}” {what}, so it cannot be a name.", span, Fix("Rename it", other)
            )
        if name[0].isdigit():
            raise NotationError(repeats.NO_NAME, span)
        return name

    def definition(self, match: re.Match[str], end: int) -> None:
        span = match.span(1)
        name = self.new_name(span)
        if name in self.names:
            fix = self.fix("Compare it instead", span, f"({match[1]})")
            message = f"“{match[1]}” is already defined. Use a new name."
            if self.names.has_a_loop:
                message += " A loop's steps go before its “until”."
            raise NotationError(message, span, fix)
        self.names.define(name, self.expression(match.end(), end), self.numbers.get(name))

    # Loops

    def loop(self, repeat: re.Match[str], end: int) -> None:
        span = (repeat.start(), end)
        if not (until := repeats.UNTIL.search(self.text, *span)):
            message = f"Say when it stops, as in {repeats.EXAMPLE}, or until passes = 3."
            raise NotationError(message, span)
        steps = repeats.assignments_between(self.text, repeat.end(), until.start(), self.names)
        counts_passes = self.names.start_loop([self.new_name(step.name) for step in steps])
        self.refuse_to_change_what_is_asked(span)
        assignments, pools = [], set()
        for step in steps:
            assignments.append(self.assignment(step, repeat.start()))
            pools |= self.names.pools & {assignments[-1].name}
        test = self.expression(until.end(), end, is_condition=True)
        loop = Loop(tuple(assignments), test, counts_passes, frozenset(pools), span)
        self.names.statements.append(loop)
        self.names.changing = ()

    def assignment(self, step: repeats.Assignment, loop_start: int) -> Definition:
        name, value = self.new_name(step.name), self.quote(step.value).casefold()
        if name not in self.names and (step.sign or name in re.findall(r"\w+", value)):
            fix = self.fix("Start it at 0", (loop_start, loop_start), f"{name} = 0\n")
            raise NotationError(f"“{name}” needs a value before the first pass.", step.name, fix)
        node = self.expression(*step.value)
        if step.sign:
            node = Chain(Name(name), (Step(step.sign, node),))
        self.names.assign(name, node)
        return Definition(name, node)

    def refuse_to_change_what_is_asked(self, loop: Span) -> None:
        """Outcomes and the value are worked out last, wherever they stand."""
        asked = Rule((), tuple(self.outcomes.items()), self.value)
        for name in self.names.changing:
            if Name(name) in nodes_in(asked):
                message = (
                    f"This loop changes {name}, which is asked about above it. "
                    f"Ask below the loop, or keep the old one, as in first = {name}."
                )
                raise NotationError(message, loop)

    # Outcomes

    def outcome(self, match: re.Match[str], end: int) -> None:
        span, condition = match.span(1), (match.end(), end)
        if self.is_back_to_front(span, condition):
            span, condition = condition, span
        name = self.quote(span)
        if not name or len(name) > LONGEST_OUTCOME:
            message = f"An outcome needs a name of up to {LONGEST_OUTCOME} characters."
            raise NotationError(message, (span[0], max(span[1], match.end())))
        if name.casefold() in map(str.casefold, self.outcomes):
            raise NotationError(f"“{name}” is already an outcome. Join the two with “or”.", span)
        self.outcomes[name] = self.condition(name, condition)

    def quote(self, span: Span) -> str:
        return " ".join(self.text[slice(*span)].split())

    def is_back_to_front(self, before: Span, after: Span) -> bool:
        """As "10+: Hit" is. In "10+: r >= 10", the outcome is called 10+."""
        prose = shorthand.PROSE.fullmatch(self.text, *after)
        if not prose or not shorthand.band_in(self.quote(before)):
            return False
        word = prose[1].casefold()
        if word in self.names or DICE_LIKE.fullmatch(word) or OTHERWISE.fullmatch(prose[0]):
            return False
        if word in ("if", "not"):  # "Not a hit" is a name, and "not hit" may be a condition
            words = re.findall(r"\w+", prose[0].casefold())
            return not any(each in self.names or DICE_LIKE.fullmatch(each) for each in words)
        return True

    def condition(self, outcome: str, span: Span) -> Node | None:
        """None always holds."""
        words = self.quote(span)
        if OTHERWISE.fullmatch(words):
            return None
        if words.casefold() in self.names:
            return self.expression(*span, is_condition=True)
        is_before_the_colon = self.text.startswith(":", span[1])
        if band := shorthand.band_in(words):
            if is_before_the_colon or not words.isdigit():
                return self.in_band(band, span)
            self.numbered.append((outcome, band))
        elif test := phrases.as_a_condition(words):
            return self.of_the_pool(test, span)
        return self.expression(*span, is_condition=True)

    # Conditions that leave the roll unsaid

    def subject(self) -> str | None:
        """The name of the roll that they are about. A bare value is given one."""
        if isinstance(self.value, Name):
            return self.value.name
        if not self.value:
            return self.names.final_roll()
        if "roll" in self.names:
            return None
        self.names.define("roll", self.value)
        self.value = Name("roll")
        return "roll"

    def in_band(self, band: shorthand.Band, span: Span) -> Node:
        name = self.subject()
        if not name:
            meant = text(shorthand.condition_for(band, "roll"))
            message = f"Say which roll this is about: roll = 2d6, and below it, Hit: {meant}."
            raise NotationError(message, span)
        self.bands.append((name, band))
        return shorthand.condition_for(band, name)

    def of_the_pool(self, test: str, span: Span) -> Node:
        name = self.subject()
        if not name or name not in self.names.pools:
            message = f"Say which dice this is about: p = 5d6, and below it, Hit: {test}."
            raise NotationError(message, span)
        return RuleParser(re.sub(r"\bp\b", name, test), self.names).expression(is_condition=True)

    def finish_bands(self) -> None:
        """Beside a band, "Crit: 12" is one too. Alone, it is a number that is never 0."""
        name, _ = self.bands[0]
        for outcome, band in self.numbered:
            self.lines = [line for line in self.lines if line[0] is not self.outcomes[outcome]]
            self.bands.append((name, band))
            self.outcomes[outcome] = shorthand.condition_for(band, name)
        dice = self.names.meaning(Name(name))
        if not isinstance(dice, Dice) or dice.counting or is_one_die(dice):
            return
        if all(number in dice.die.faces for _, band in self.bands for _, number in band):
            message = (
                f"The outcomes are read from the total of {name}. "
                f"For its highest die, put best = highest({name}) above them."
            )
            self.notices.append(Notice(message, urgent=True))

    def expression(self, start: int, end: int, is_condition: bool = False) -> Node:
        """Its parser sees this part alone, so its messages are moved to their true places."""
        part = self.text[start:end].lstrip()
        span = (end - len(part), end)
        parser = RuleParser(part, self.names)
        try:
            node = parser.expression(is_condition)
        except NotationError as error:
            place = (span[0] + error.span[0], span[0] + error.span[1])
            fixes = [self.fix(fix.label, span, fix.text) for fix in error.fixes]
            raise NotationError(error.message, place, *fixes) from None
        self.take_notices(parser.notices, span)
        self.lines.append((node, span, is_condition))
        return node


def _refuse_givens_out_of_reach(rule: Rule) -> None:
    """In "s = 3d6; given s > 7; 6 of (s)", none of the six totals would have to meet it."""
    for given in rule.givens:
        above = rule.statements[: rule.statements.index(given)]
        if names := fresh_names(rule) & names_behind([given.test], above):
            name = min(names)
            message = (
                f"“given” holds for one roll of {name}, and “of” rolls it afresh. "
                f"For every roll, write repeat {name} = … until {text(given.test)}."
            )
            raise NotationError(message, given.span)
