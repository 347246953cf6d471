"""One expression of a rule. This adds to the grammar in notation/grammar.py:

    test       = "if" test "then" test "else" test | either            If
    either     = both {"or" both}                                      Logic
    both       = negation {"and" negation}                             Logic
    negation   = "not" negation | compared                             Not, Within
    sum        = the notation's sum {"without" the notation's sum}     Without
    atom       = (NAME | question | the notation's atom) ["of" atom]   Name, Of
               | [count] "d(" test ")"                                 RolledSides
    question   = ("count" | "only") "(" pool ["," among] ")"           Ask, Only
               | QUESTION "(" pool ["," sum] ")"                       Ask
               | ("highest" | "lowest") "(" sum {"," sum} ")"          Call

comparing.py reads `compared` and `among`. Words are names here, so only [brackets] make a label.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..distribution import Distribution
from ..notation import odds, text
from ..notation.faces import Die
from ..notation.grammar import COMMA, COMPARISON, DICE, FUNCTION
from ..notation.messages import Fix, NotationError, Span
from ..notation.parser import DEEPEST
from ..notation.scanner import SPELLINGS
from ..notation.tree import (
    Among,
    Ask,
    Call,
    Compare,
    Dice,
    If,
    Logic,
    Name,
    Node,
    Not,
    Number,
    Of,
    Only,
    Question,
    RolledSides,
    Without,
    has_dice,
    is_plain,
    nodes_in,
)
from . import advice, doubts
from .comparing import SIGN, ComparingParser, Option
from .names import Names, dice_kept, is_a_pool, is_one_die
from .words import EXAMPLES, JOINING_WORDS, WORD

KEYWORD = {word: re.compile(rf" *{word}\b") for word in JOINING_WORDS}
NAME_APART = re.compile(r"(?: *- *| +)([^\W\d]\w*)")
LOGIC_AHEAD = re.compile(r"(?:(?!\b(?:then|else)\b).)*?\b(?:and|or|not)\b")
BRACKET_LABEL = re.compile(r" *\[(?!\[)[^\[\]]*\]")
OPEN, CLOSE = re.compile(r" *\("), re.compile(r" *\)")
CLOSE_LIST = {"}": re.compile(r" *\}"), "]": re.compile(r" *\]")}
END = re.compile(r" *\Z")
MORE_NUMBERS = re.compile(rf"(?: *+(?:,? *+or\b|,) *+(?:{COMPARISON})? *+[0-9]++\b)*+")
WITHOUT = re.compile(r" *without\b(?! +(?:replacement|(?:the )?(?:low|high)est\b(?!\()))")
OF_BARE_DICE = re.compile(r" *+\w++ ++of ++(?!\()")

DEEPEST_PER_TOTAL = 80  # rolling names afresh goes down through all their definitions at once
EXTREMES = {"highest": "max", "lowest": "min"}


class RuleParser(ComparingParser):
    add = re.compile(r" *(?:(plus\b)|(\+)|(-|minus\b))")
    space = re.compile(r"(?!)")
    one_comparison = (
        "Only one comparison fits here. Name the dice, and join the two with “and”, as in "
        "b = 1d6; 1d4 < b and b < 1d8."
    )

    def __init__(self, typed: str, names: Names) -> None:
        super().__init__(typed, names)
        self.in_condition = False
        self.explodes_on_equal: list[int] = []  # where a != was read as part of some dice

    def expression(self, is_condition: bool = False) -> Node:
        """The whole text."""
        self.in_condition = is_condition
        try:
            node = self.test()
            if not self.sees(END):
                advice.refuse(self)
        except NotationError:
            advice.refuse_other_signs(self)
            raise
        return node

    def expect(self, pattern: re.Pattern[str], wanted: str, message: str) -> None:
        if self.take(pattern):
            return
        if not self.sees(END) and not self.sees(COMMA):
            advice.refuse(self)
        end = (self.at, self.at)
        fixes = [self.fix(f"Add {wanted.strip()}", end, wanted)] if self.sees(END) else []
        self.fail(message, (self.next, self.next + 1), *fixes)

    @contextmanager
    def nested(self, is_condition: bool) -> Iterator[None]:
        was, self.in_condition = self.in_condition, is_condition
        self.depth += 1
        if self.depth > 2 * DEEPEST:
            self.fail("This is nested too deeply. Give a part of it a name.", (self.at, self.next))
        yield
        self.depth -= 1
        self.in_condition = was

    # Conditions

    def test(self) -> Node:
        if not self.take(KEYWORD["if"]):
            was = self.in_condition
            self.in_condition = was or bool(self.sees(LOGIC_AHEAD))
            node = self.joined("or", lambda: self.joined("and", self.negation))
            self.in_condition = was
            return node
        with self.nested(is_condition=True):
            condition = self.test()
        self.expect(KEYWORD["then"], " then 1 else 0", "An “if” needs “then” and “else”.")
        with self.nested(self.in_condition):
            then = self.test()
            self.expect(KEYWORD["else"], " else 0", "An “if” needs an “else”.")
            return If(condition, then, self.test())

    def joined(self, word: str, operand: Callable[[], Node]) -> Node:
        operands = [operand()]
        while self.take(KEYWORD[word]):
            operands.append(operand())
        return Logic(word, tuple(operands)) if len(operands) > 1 else operands[0]

    def negation(self) -> Node:
        if self.take(KEYWORD["not"]):
            with self.nested(is_condition=True):
                return Not(self.negation())
        start = self.next
        node = self.compared()
        signs = [sign for sign in self.explodes_on_equal if start <= sign < self.at]
        if self.in_condition and signs:
            sign = signs[0]
            sides = self.quote((start, sign)), self.quote((sign + 2, self.at))
            fix = self.fix("Use not", (start, self.at), "not {} = {}".format(*sides))
            self.fail("After dice != would explode them, so write “not”.", (sign, sign + 2), fix)
        return node

    def dice(self, count: Node, match: re.Match[str], start: int) -> Node:
        if not match["sides"] and (sides := self.rolled_sides()):
            return RolledSides(Dice(count, Die(f"({text(sides)})", range(1, 3))), sides)
        node = super().dice(count, match, start)
        if (sign := self.text.find("!=", match.end(), self.at + 1)) >= 0:
            self.explodes_on_equal.append(sign)
        return node

    def rolled_sides(self) -> Node | None:
        start = self.at
        if self.text.startswith("(", start):
            with self.nested(is_condition=False):
                sides, *more = self.brackets()
            is_a_number = is_plain(self.names.with_numbers(sides)) and not has_dice(sides)
            if not (more or is_a_number):
                return sides
        self.at = start
        return None

    def count_or_test(self, dice: Dice, sign: str, limit: Node, span: Span) -> Node:
        span = (span[1] - len(self.text[slice(*span)].lstrip()), span[1])
        if not self.in_condition and is_plain(limit) and is_plain(dice):
            return super().count_or_test(dice, sign, limit, span)
        more = self.sees(MORE_NUMBERS)
        assert more
        span = (span[0], more.end())
        total = f"({text(dice)}) {sign} {text(limit)}{more[0]}"
        counted = f"count({text(dice)}, {sign}{text(limit)}{more[0]})"
        others = [int(number) for number in re.findall("[0-9]+", more[0])]
        if is_one_die(dice):
            return Compare(sign, dice, limit)
        if not self.in_condition or not is_plain(limit):
            message = f"{self.quote(span)} tests the total. To count dice, write {counted}."
            self.notice(message, self.fix("Count the dice", span, counted))
        elif all(number in dice.die.faces for number in [odds(limit).totals[0], *others]):
            fixes = (
                self.fix("Test the total", span, total),
                self.fix("Count the dice", span, counted),
            )
            self.fail("This could test the total, or each die. Say which.", span, *fixes)
        return Compare(sign, dice, limit)

    def listed_up_to(self, closer: str) -> tuple[Option, ...]:
        with self.nested(is_condition=False):
            among = self.with_more(Among(self.option()), is_enclosed=True)
        self.expect(CLOSE_LIST[closer], closer, "This list is never closed.")
        return among.options

    # Names and questions

    def label(self) -> bool:
        label = self.take(BRACKET_LABEL)
        if label:
            self.notices.extend(doubts.about_a_label(self.quote(label.span())))
        return bool(label)

    def comparison(self, match: re.Match[str], group: int | str, urgent: bool = False) -> str:
        """Nobody pastes a rule from Roll20, so < and > need no notice."""
        return SPELLINGS.get(match[group], match[group])

    def sees_a_name(self) -> bool:
        word = self.sees(NAME_APART)
        if not word:
            return False
        return word[1].casefold() in self.names or word[1] in (*JOINING_WORDS, "without")

    def odds_of(self, node: Node, span: Span) -> Distribution:
        self.names.folded.update(each.name for each in nodes_in(node) if isinstance(each, Name))
        if not is_plain(node := self.names.with_numbers(node)):
            self.fail("Only numbers, and names for plain numbers, can stand here.", span)
        return odds(node)

    def sum(self, lets_advantage_pass: bool = False) -> Node:
        start = self.next
        node = super().sum(lets_advantage_pass)
        while word := self.take(WITHOUT):
            self.require_a_pool(node, (start, word.start()))
            after = self.next
            cancelling = super().sum()
            if is_plain(cancelling) and not has_dice(cancelling):
                meant = f"only({text(node)}, not {text(cancelling)})"
                fix = self.fix("Use only", (start, self.at), meant)
                self.fail(f"To leave out faces, write {meant}.", (after, self.at), fix)
            self.require_a_pool(cancelling, (after, self.at))
            node = self.last_sum = Without(node, cancelling)
            self.bare = None
        return node

    def atom(self) -> Node:
        node = self.named_or_plain()
        if isinstance(node, Number) and (name := self.sees(WORD)) and name[1] in self.names:
            fix = self.fix("Multiply", (self.at, name.start(1)), " * ")
            self.fail("Put a sign between a number and a name.", name.span(1), fix)
        if not self.take(KEYWORD["of"]):
            return node
        with self.nested(is_condition=False):
            node = self.names.separate_totals(node, self.atom())
        if node.fresh and self.names.depth(node) > DEEPEST_PER_TOTAL:
            self.fail("These names are nested too deeply to be rolled afresh.", (0, self.at))
        if changing := [name for name in node.fresh if name in self.names.changing]:
            message = (
                f"{changing[0]} cannot be rolled afresh inside its own loop. "
                "Put the dice in the brackets, as in 3 of (2d6)."
            )
            self.fail(message, (0, self.at))
        self.bare = None
        return node

    def named_or_plain(self) -> Node:
        word = self.sees(WORD)
        if word and word[1].casefold() in self.names:
            self.at = word.end()
            return Name(word[1].casefold())
        if word and word[1] in EXAMPLES:
            return self.question(word)
        if word and word[1] == "if":
            return self.test()
        if word and not (self.sees(DICE) or self.sees(FUNCTION)):
            advice.refuse_name(self, word, self.names.definitions)
        if (
            word
            and word[1] in ("min", "max")
            and (lone := self.sees(re.compile(r" *\w+\((\w+)\)")))
        ):
            meant = "highest" if word[1] == "max" else "lowest"
            message = f"{word[1]} takes two or more values. For a pool, write {meant}({lone[1]})."
            self.fail(message, word.span(1), self.fix(f"Use {meant}", word.span(1), meant))
        return super().atom()

    def question(self, word: re.Match[str]) -> Node:
        self.at = word.end()
        name, usage = word[1], f"Write it as in {EXAMPLES[word[1]]}, where p is some dice."
        if not self.take(OPEN):
            self.fail(usage, word.span(1))
        with self.nested(is_condition=False):
            node = self.extreme(word) if name in EXTREMES else self.asked(word, usage)
        self.expect(CLOSE, ")", usage)
        self.bare = None
        return node

    def asked(self, word: re.Match[str], usage: str) -> Node:
        name, start = word[1], self.next
        pool = self.sum()
        self.require_a_pool(pool, (start, self.at))
        has_more = name not in ("set", "run") and bool(self.take(COMMA))
        has_more |= name in ("count", "only") and bool(self.sees(SIGN))  # count(p >= 5)
        if not has_more and name in ("only", "nth", "sets"):
            self.fail(usage, word.span(1))
        if name not in ("count", "only"):
            return Ask(Question(name), pool, self.sum() if has_more else None)
        if has_more:
            pool = Only(pool, self.among(is_enclosed=True))
        return Ask(Question.COUNT, pool) if name == "count" else pool

    def extreme(self, word: re.Match[str]) -> Node:
        """In highest(a, b), b is how many of a's dice to add up, unless that makes no sense."""
        name, function = word[1], EXTREMES[word[1]]
        start, has_bare_dice = self.next, self.sees(OF_BARE_DICE)
        first = self.sum()
        span = (start, self.at)
        others = []
        while self.take(COMMA):
            others.append(self.sum())
        if not others:
            self.require_a_pool(first, span)
            if has_bare_dice:
                self.notice_a_keep(name, first, span)
            return Ask(Question(name), first)

        count, written = others[0], self.names.meaning(first)
        is_one_number = is_one_die(written) or not is_a_pool(first, self.names.pools)
        if len(others) > 1 or (is_one_number and self.names.is_rolled(count)):
            return Call(function, (first, *others))
        fix = self.fix(f"Use {function}", word.span(1), function)
        self.require_a_pool(first, span, fix)
        dice, number = dice_kept(written), self.names.meaning(count)
        is_too_many = dice is not None and isinstance(number, Number) and number.value > dice
        if is_too_many or self.names.is_rolled(count):
            message = (
                f"Here {text(count)} is how many dice of {text(first)} to add up. "
                f"For the {name} of the two, write {function}({text(first)}, {text(count)})."
            )
            self.notice(message, fix, urgent=True)
        return Ask(Question(name), first, count)

    def notice_a_keep(self, name: str, pool: Node, span: Span) -> None:
        """In words, highest(3 of 4d6) keeps three dice."""
        if not (isinstance(pool, Of) and isinstance(pool.count, Number)):
            return
        count, dice = pool.count.value, text(pool.operand)
        if count < (dice_kept(self.names.meaning(pool.operand)) or 0):
            message = (
                f"This is the {name} of {count} separate totals. "
                f"To keep {count} dice, write {name}({dice}, {count})."
            )
            self.notice(message, self.fix("Keep dice", span, f"{dice}, {count}"), urgent=True)

    def require_a_pool(self, node: Node, span: Span, *fixes: Fix) -> None:
        if not is_a_pool(node, self.names.pools):
            message = (
                f"“{self.quote(span)}” is one number, and has no faces to ask about. "
                "Give dice, such as 4d6, or several totals, such as 6 of (4d6kh3)."
            )
            self.fail(message, span, *fixes)
