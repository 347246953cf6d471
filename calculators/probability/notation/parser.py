"""Text to tree, by recursive descent over the rules in grammar.py."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, TypeGuard

from ..distribution import Distribution
from . import chat, clashes, dialects, labels, terms, wording
from .faces import Counting, Die, Test
from .grammar import (
    ADD,
    ADVANTAGE,
    CLOSE,
    CLOSERS,
    COMMA,
    COMMAND,
    COMPARE,
    DICE,
    DICE_AFTER_BRACKET,
    END,
    FUNCTION,
    INLINE_COMMENT,
    MULTIPLY,
    NUMBER,
    OPEN,
    PLAIN,
    SIGNS,
    SPACE,
    STAT_BLOCK,
    THOUSANDS,
    VERSUS,
)
from .messages import NotationError, Notice, Span
from .modifiers import telling_faces
from .odds import odds
from .scanner import Scanner
from .text import text
from .tree import (
    Advantage,
    Call,
    Chain,
    Compare,
    Dice,
    Group,
    Negate,
    Node,
    Number,
    Step,
    dice_in,
    has_dice,
)
from .wording import LabelKind, LabelSpan

LONGEST = 500
DEEPEST = 20

TERM_ENDS = re.compile(r" *(?:[-+*/),<>=]|\Z)")

FLIPPED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "=": "=", "!=": "!="}


class Parsed(NamedTuple):
    tree: Node
    notices: list[Notice]
    labels: list[str]
    comment: str

    @property
    def name(self) -> str:
        return self.comment or ", ".join(self.labels)


class Summand(NamedTuple):
    """One term of a sum, with the labels in it and after it."""

    step: Step
    labels: list[str]
    inner: list["Summand"]  # if it is a bracket


def summands(typed: str) -> list[Summand]:
    """A sound roll as terms to add up. It is one term, unless it is a sum with labels."""
    parser = Parser(typed, literal=False)
    parsed = parser.whole()
    found = parser.summands_of(parsed.tree) or [Summand(Step("+", parsed.tree), parsed.labels, [])]
    return [*found[:-1], found[-1]._replace(labels=[*found[-1].labels, parsed.comment])]


def parse(typed: str, literal: bool = False) -> Parsed:
    """Read a roll, or raise NotationError.

    With `literal`, d66 has 66 sides and cs counts even on a lone d20.
    """
    if plain := PLAIN.fullmatch(typed):  # most of what people type, and nothing to remark on
        return Parsed(
            terms.plain_roll(int(plain[1]), int(plain[2]), int(plain[3] or 0)), [], [], ""
        )
    if len(typed) > LONGEST:
        raise NotationError(
            f"A roll can be {LONGEST} characters at most, not {len(typed):,}.",
            (LONGEST, len(typed)),
        )
    return Parser(typed, literal).whole()


class Parser(Scanner):
    add, space = ADD, SPACE  # what joins the terms of a sum
    one_comparison = "Only one comparison fits here. Use brackets, as in (5d10>=8)>=2."

    def __init__(self, typed: str, literal: bool) -> None:
        super().__init__(typed)
        self.literal = literal
        self.depth = 0
        self.in_stat_block = False
        self.labelled_sums: list[tuple[Node, list[Summand]]] = []
        self.bare: Dice | None = None  # the last dice term read, unless brackets have closed since
        self.start = -1  # of the first term, which may be an alias
        self.runs_on = False  # whether it added, with no sign, what may be a roll of its own

    def whole(self) -> Parsed:
        self.reads_dialects = True
        chat.read_opening(self)
        self.start = self.at
        tree = self.test()
        clashes.remark(self, tree, self.start)
        if not (end := self.take(END)):
            labels.refuse(self, wanted_term=False)
        comment = self.quote(end.span(1)) if end[1] else ""
        if comment:
            self.label_spans.append(LabelSpan(end.span(1), LabelKind.COMMENT))
            self.runs_on |= ";" in comment
        # These come first, since the tray shows only one.
        left_out = (wording.notice_for(self.typed, label, tree) for label in self.label_spans)
        return Parsed(tree, [*filter(None, left_out), *self.notices], self.labels, comment)

    def label(self) -> bool:
        return labels.read_label(self)

    def odds_of(self, node: Node, span: Span) -> Distribution:
        """For a part whose odds decide how it is read."""
        return odds(node)

    def test(self) -> Node:
        start = self.at
        left = self.sum()
        if match := self.take(VERSUS):
            return self.against_target(left, match)
        if not (match := self.take(COMPARE)):
            return left
        sign = self.comparison(match, 1)
        may_count = sign != "!="
        left_is_bare = may_count and left is self.bare
        right = self.sum(lets_advantage_pass=True)
        span = (start, self.at)
        if left_is_bare and _can_count(left) and not has_dice(right):
            node = self.count_or_test(left, sign, right, span)
        elif may_count and right is self.bare and _can_count(right) and not has_dice(left):
            node = self.count_or_test(right, FLIPPED[sign], left, span)
        else:
            node = Compare(sign, left, right)
            if (
                may_count
                and isinstance(left, Group)
                and isinstance(right, Number)
                and not left.modifiers
                and not left.counting
            ):
                counted = text(replace(left, counting=Counting(Test(sign, right.value))))
                message = "This tests the group's total. Roll20 counts each member that passes."
                self.notice(message, self.fix("Count each", (start, self.at), counted))
        if word := self.take(ADVANTAGE):
            if isinstance(node, Compare):
                node = replace(node, left=self.with_advantage(node.left, word))
            else:
                node = Advantage(node, word["word"][0] == "a")
        if again := self.sees(COMPARE):
            self.fail(self.one_comparison, again.span(1))
        return node

    def against_target(self, left: Node, word: re.Match[str]) -> Node:
        """ "vs 15" and "DC 15" test the total, and never count dice."""
        target = self.sum(lets_advantage_pass=True)
        span = (word.start(1), self.at)
        if not _is_d20_roll(left):
            fix = self.fix("Roll under it", word.span(1), "+0 <= ")
            self.notice(
                f"“{self.quote(span)}” is read as a total to meet or beat.", fix, urgent=True
            )
        if advantage := self.take(ADVANTAGE):
            left = self.with_advantage(left, advantage)
        return Compare(">=", left, target)

    def count_or_test(self, dice: Dice, sign: str, limit: Node, span: Span) -> Node:
        """A bare comparison counts dice, unless no face or every face would pass."""
        test = Test(sign, limit.value if isinstance(limit, Number) else odds(limit).totals[0])
        counts = _divides_faces(test, dice)
        counted = Dice(dice.count, dice.die, dice.modifiers, Counting(test), dice.span)
        tested = Compare(sign, dice, limit)
        if not dice.is_lone:
            if counts:
                message = (
                    f"This counts the dice that are {sign} {test.number}. "
                    "Some tools test their total."
                )
                self.notice(message, self.fix("Test the total", span, text(tested)))
            else:
                message = (
                    "This tests the total, since every die would count, "
                    "or none. Some tools count anyway."
                )
                self.notice(message, self.fix("Count the dice", span, text(counted)))
        if counts and isinstance(limit, Chain) and limit.is_sum and isinstance(limit.first, Number):
            first = replace(dice, counting=Counting(Test(sign, limit.first.value)))
            fix = self.fix("Add it after counting", span, text(Chain(first, limit.steps)))
            self.notice(
                f"Each die is compared with all of {text(limit)}, which is {test.number}.",
                fix,
                urgent=True,
            )
        return counted if counts else tested

    def sum(self, lets_advantage_pass: bool = False) -> Node:
        first_labels = [len(self.labels)]  # of each term
        node = self.product(is_first=True)
        steps: list[Step] = []
        while self.at < len(self.text):
            if match := self.take(self.add):
                first_labels.append(len(self.labels))
                steps.append(_added(not match[3], self.product()))
                if match[1] == "and" and _is_d20_roll(node) and has_dice(steps[-1].operand):
                    self.notice_a_second_roll(match)
            elif not self.sees(ADVANTAGE) and (match := self.take(self.space)):
                self.notice_a_space(match, node)
                first_labels.append(len(self.labels))
                steps.append(_added(True, self.product()))
            elif match := self.sees(ADVANTAGE):
                so_far = _chain(node, steps)
                if lets_advantage_pass and not has_dice(so_far):
                    break
                self.at = match.end()
                node, steps = self.with_advantage(so_far, match), []
                if isinstance(node, Chain) and node.is_sum:
                    steps, node = list(node.steps), node.first
            elif not self.label():
                break
        total = _chain(node, steps)
        if self.labels and len(first_labels) == len(steps) + 1:
            self.note_labels(total, [Step("+", node), *steps], first_labels)
        return total

    def notice_a_space(self, space: re.Match[str], first: Node) -> None:
        label_end = self.label_spans[-1].span[1] if self.label_spans else -2
        follows_label = label_end >= space.start() - 1
        is_new_line = "\n" in self.typed[slice(*space.span())]
        if _is_d20_roll(first) and (follows_label or is_new_line):
            self.notice_a_second_roll(space)
            return
        self.runs_on |= follows_label and not self.depth
        fix = self.fix("Write the +", space.span(), "+")
        if self.text.startswith("(", self.at):
            self.notice("What is in the brackets is added to the roll.", fix, urgent=True)
        else:
            message = (
                "A space between two terms adds them, as a + in an address turns into a space."
            )
            self.notice(message, fix)

    def notice_a_second_roll(self, joint: re.Match[str]) -> None:
        self.runs_on |= not self.depth
        message = f"What follows “{self.quote((0, joint.end()))}” is added to it, as one total."
        self.notice(message, self.fix("Roll them apart", joint.span(), ", "), urgent=True)

    def note_labels(self, total: Node, steps: list[Step], first_labels: list[int]) -> None:
        spans = pairwise([*first_labels, len(self.labels)])
        found = [
            Summand(step, self.labels[start:stop], self.summands_of(step.operand))
            for step, (start, stop) in zip(steps, spans, strict=True)
        ]
        self.labelled_sums.append((total, found))

    def summands_of(self, node: Node) -> list[Summand]:
        return next((found for total, found in self.labelled_sums[::-1] if total is node), [])

    def with_advantage(self, node: Node, word: re.Match[str]) -> Node:
        """After a sum, advantage goes to its d20, or its only dice, or else the whole."""
        best = word["word"][0] == "a"
        if not has_dice(node):
            self.fail("Advantage needs dice before it, as in 1d20+5 adv.", word.span("word"))
        if not (isinstance(node, Chain) and node.is_sum):
            return Advantage(node, best)
        steps = [Step("+", node.first), *node.steps]
        rolled = [step for step in steps if has_dice(step.operand)]
        d20s = [step for step in rolled if isinstance(step.operand, Dice) and step.operand.is_d20]
        chosen = (d20s or rolled)[0]
        if chosen.operator == "-" or (len(rolled) > 1 and not d20s):
            return Advantage(node, best)
        steps = [
            Step("+", Advantage(step.operand, best)) if step is chosen else step for step in steps
        ]
        return Chain(steps[0].operand, tuple(steps[1:]))

    def product(self, is_first: bool = False) -> Node:
        node = self.term(is_first)
        steps: list[Step] = []
        while match := self.take(MULTIPLY):
            operand = self.term()
            before = steps[-1].operand if steps else node
            after_dice = isinstance(before, Dice) and self.text[match.start() - 1] != ")"
            if match[0] == "x" and after_dice and isinstance(operand, Number):
                fix = self.fix("Explode instead", match.span(1), "!")
                self.notice(
                    f"Here x multiplies by {operand.value}. In Foundry it explodes on that face.",
                    fix,
                )
            if match[0] == "x" and isinstance(before, Number) and isinstance(operand, Dice):
                fix = self.fix(f"Roll it {before.value} times", match.span(1), "#")
                message = f"Here x multiplies one roll by {before.value}."
                self.notice(message, fix if is_first and not steps else None, urgent=True)
            sign = {"x": "*", "//": "/"}.get(match[1], match[1])
            steps.append(Step(sign, operand, (match.start(1), self.at)))
        return _chain(node, steps)

    def term(self, is_first: bool = False) -> Node:
        if self.at == self.start and (alias := dialects.read_alias(self)):
            signs, node = None, parse(alias).tree
        else:
            signs, node = self.take(SIGNS), self.atom()
        while not self.sees(TERM_ENDS):
            match = self.sees(ADVANTAGE)
            is_d20 = isinstance(node, Dice) and node.is_d20
            if match and has_dice(node) and (is_first or is_d20 or match[0][0] not in " ("):
                self.at = match.end()
                node = Advantage(node, match["word"][0] == "a")
            elif not self.label():
                break
        if signs and signs[0].count("-") % 2:
            return _negated(node)
        return node

    def atom(self) -> Node:
        if match := self.take(DICE):
            if match["gap"]:
                fix = self.fix("Add them instead", match.span("gap"), "+")
                self.notice(f"“{self.quote(match.span())}” is read as {match['count']} dice.", fix)
            count = self.number(match["count"], match.span("count")) if match["count"] else 1
            return self.dice(Number(count), match, match.end() - len(match[0].lstrip(" ")))
        if match := self.digits():
            number = Number(self.number(match[1].replace(",", ""), match.span(1)))
            return self.stat_block(number, match) if self.sees(STAT_BLOCK) else number
        if match := self.take(FUNCTION):
            return self.call(match)
        start = self.next
        members = self.brackets()
        is_a_count = len(members) == 1 and not self.drops_from(members[0])
        if is_a_count and (match := self.take(DICE_AFTER_BRACKET)):
            return self.dice(members[0], match, start)
        return terms.read_group(self, members, (start, self.at))

    def drops_from(self, group: Node) -> bool:
        """In Roll20, {5d8}d2 drops two dice.

        Where that would leave none, they are 5d8 two-sided dice.
        """
        sides = self.sees(DICE_AFTER_BRACKET)
        if not sides or not sides["sides"].isdigit() or self.text[self.at - 1] != "}":
            return False
        counts = (dice.count.value for dice in dice_in(group) if isinstance(dice.count, Number))
        if int(sides["sides"]) >= sum(counts):
            return False
        self.notice(
            f"After braces, {sides[0]} drops dice. For a rolled number of dice, use round brackets."
        )
        return True

    def worked_out_sides(self) -> Die:
        start = self.at
        inside = self.brackets()
        span = (start, self.at)
        if len(inside) > 1 or has_dice(inside[0]):
            self.fail(
                "The number of sides cannot itself be rolled. Give a number, as in 2d(3*4).", span
            )
        sides = self.odds_of(inside[0], span).totals[0]
        if sides < 1:
            self.fail("A die needs at least one side.", span)
        return terms.numbered_die(sides)

    def digits(self) -> re.Match[str] | None:
        if self.depth:  # in brackets a comma separates
            return self.take(NUMBER)
        return self.take(THOUSANDS) or self.take(NUMBER)

    def dice(self, count: Node, match: re.Match[str], start: int) -> Node:
        if not match["sides"] and self.text.startswith("(", self.at):
            die = self.worked_out_sides()
        else:
            die = terms.read_die(self, match, self.literal)
        dice = self.bare = terms.read_dice(self, count, die, start, self.literal)
        if dice.counting and dice.is_d20 and dice.is_lone and not self.literal:
            test = dice.counting.success
            if not _divides_faces(test, dice):  # 1d20>=25!! is 1d20!! >= 25, which tests the total
                return Compare(test.comparison, replace(dice, counting=None), Number(test.number))
        return dice

    def brackets(self) -> list[Node]:
        if not (opening := self.take(OPEN)):
            labels.refuse(self, wanted_term=True)
        self.depth += 1
        if self.depth > DEEPEST:
            self.fail(f"Brackets can go {DEEPEST} deep at most.", opening.span(1))
        if opening[1] == "[[":
            self.take(COMMAND)
        members = [self.test()]
        if opening[1] == "[[" and (comment := self.take(INLINE_COMMENT)):
            self.add_label(comment.span(1), LabelKind.COMMENT)
        while self.take(COMMA) and not self.sees(CLOSE[opening[1]]):
            members.append(self.test())
        if not self.take(CLOSE[opening[1]]):
            if not self.sees(END):
                labels.refuse(self, wanted_term=False)
            fix = self.fix("Close it", (self.at, self.at), CLOSERS[opening[1]])
            self.fail(
                f"This bracket is never closed. Add {CLOSERS[opening[1]]}.", opening.span(1), fix
            )
        self.depth -= 1
        self.bare = None
        return members

    def call(self, match: re.Match[str]) -> Node:
        arguments = self.brackets()
        name, span = match[1], (match.start(1), self.at)
        takes_several = name in ("min", "max")
        if takes_several and len(arguments) == 1:
            self.fail(f"{name} takes two or more values, as in {name}(1, 1d4-2).", span)
        if not takes_several and len(arguments) > 1:
            self.fail(f"{name} takes one value, as in {name}(1d6/2).", span)
        return Call(name, tuple(arguments))

    def stat_block(self, number: Number, match: re.Match[str]) -> Node:
        """A number before a bracket, as in 7 (2d6), must be the bracket's printed average."""
        bracket = self.next
        inside = self.atom()
        span = (match.start(1), bracket)
        average = self.odds_of(inside, (bracket, self.at)).rounded_down_mean
        times = self.fix("Multiply", span, f"{number.value}*")
        if average != number.value or not has_dice(inside):
            message = (
                "A number before a bracket must be its average, "
                f"which is {average}. What did you mean?"
            )
            plus = self.fix("Add", span, f"{number.value}+")
            self.fail(message, match.span(1), times, plus, self.fix("Leave it out", span, ""))
        if self.text[: match.start(1)].rstrip().endswith(("+", "-")) and not self.in_stat_block:
            message = (
                f"The {number.value} is read as a stat block's average for the bracket, "
                "and is not added."
            )
            self.notice(message, self.fix("Add it too", span, f"{number.value}+"), urgent=True)
        elif bracket == match.end():
            self.notice(
                f"The {number.value} is read as a stat block's average, and is not multiplied.",
                times,
            )
        self.in_stat_block = True
        return inside


def _is_d20_roll(node: Node) -> bool:
    return any(dice.is_d20 for dice in dice_in(node))


def _can_count(node: Node) -> TypeGuard[Dice]:
    return isinstance(node, Dice) and not node.counting


def _divides_faces(test: Test, dice: Dice) -> bool:
    return len({test(face) for face in telling_faces(dice.die, (test,))}) == 2


def _chain(first: Node, steps: list[Step]) -> Node:
    return Chain(first, tuple(steps)) if steps else first


def _negated(node: Node) -> Node:
    if isinstance(node, Number):
        return Number(-node.value)
    return node.operand if isinstance(node, Negate) else Negate(node)


def _added(plus: bool, node: Node) -> Step:
    """A step of a sum, with +-5 as -5 and --2 as +2."""
    if isinstance(node, Negate) or (isinstance(node, Number) and node.value < 0):
        plus, node = not plus, _negated(node)
    return Step("+" if plus else "-", node)
