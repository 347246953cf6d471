"""Reading what follows dice or a group: kh3, ro<=2, !, min3, cs>=8 and the rest."""

import re
from dataclasses import dataclass, field

from .. import prices
from ..budget import spend
from .faces import (
    Again,
    AgainKind,
    Clamp,
    ClampKind,
    Counting,
    Die,
    DropByValue,
    Keep,
    KeepKind,
    Modifier,
    RerollRanked,
    Test,
)
from .grammar import (
    AGAIN,
    AVRAE_KEEP,
    BY_VALUE,
    CLAMP,
    COUNT,
    COUNT_AND_MORE,
    DICEPARSER,
    KEEP,
    KEEP_BY_SIGN,
    KEEP_IN_WORDS,
    LETTER,
    NUMBER_WORDS,
    REROLL_RANKED,
    ROLLEM_COUNT,
    SHOW_MATCHES,
    SORT,
    SPACED_TEST,
    TEST,
)
from .messages import Notice, Span
from .scanner import SPELLINGS, Scanner

MAY_START = re.compile(r" *(?:[a-z!<>=≤≥]|- *[lh])|, *(?:keep|drop)")
RUNS_ON = re.compile(rf"(?!(?:dis)?adv|dis|x[0-9(]){LETTER}")
FACES_MAY_FOLLOW = re.compile(r" *[0-9\[<>=]")
NOT_EQUAL = re.compile(" *!=")
WORD_NEXT = re.compile(rf" +{LETTER}")
WORD = re.compile(r"\w+")

KEEPS = {"k": "kh", "d": "dl", "pl": "dl", "ph": "dh"}
AGAINS = {"r": "ro", "x": "!", "e": "!"}
DICEPARSER_AGAINS = {"r": "ro", "R": "rr", "e": "!!", "E": "!!", "a": "xo", "A": "xo"}


@dataclass
class Modifiers:
    """Reads the modifiers at the scanner's place. `die` is None for a group."""

    scanner: Scanner
    die: Die | None
    found: list[tuple[Modifier, Span]] = field(default_factory=list)
    success: Test | None = None
    failure: Test | None = None
    marks: dict[str, Span] = field(default_factory=dict)  # where each of cs, cf and f stands

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return tuple(modifier for modifier, _ in self.found)

    @property
    def counting(self) -> Counting | None:
        if self.failure and not self.success:
            self.scanner.fail(
                "Failures need successes to come off, as in 6d10>=7f1.", self.marks["f"]
            )
        return self.success and Counting(self.success, self.failure)

    def read(self) -> None:
        scanner = self.scanner
        while scanner.sees(MAY_START) and not (self._is_label() or scanner.sees_a_name()):
            if not self._read_one():
                break
        if scanner.sees(RUNS_ON) and (word := scanner.sees(WORD)):
            unknown = scanner.quote(word.span())
            fixes = [
                scanner.fix("Remove it", word.span(), ""),
                scanner.fix("Make it a label", word.span(), f"[{unknown}]"),
            ]
            scanner.fail(
                f"“{unknown}” is no modifier that we know. Try kh3, dl1, ro1, min2, ! or cs>=8.",
                word.span(),
                *fixes,
            )

    def _is_label(self) -> bool:
        """After a space, a word that only starts like a modifier (kobold, xorn) is a label."""
        scanner = self.scanner
        if scanner.text[scanner.at] != " " or scanner.sees(KEEP_IN_WORDS):
            return False
        end = scanner.at
        while match := _modifier_at(scanner.text, end):
            end = match.end()
            if not RUNS_ON.match(scanner.text, end) or "!" in match[0]:
                return False
        return end > scanner.at

    def _read_one(self) -> bool:
        scanner = self.scanner
        if match := scanner.take(KEEP_IN_WORDS):
            side = "h" if match[3] in ("high", "best", "top") else "l"
            self._keep(match[1][0] + side, match[2] or match[4], match)
        elif match := scanner.take(ROLLEM_COUNT):
            self._succeed_on(Test(match[1][0] + "=", scanner.number(match[2], match.span())), match)
        elif self.die and scanner.reads_dialects and (match := scanner.take(DICEPARSER)):
            self._diceparser(match, self.die)
        elif match := scanner.take(BY_VALUE):
            self._by_value(match)
        elif match := scanner.take(KEEP):
            self._notice_avrae_keep(match.start(1))
            self._keep(KEEPS.get(match[1], match[1]), match[2], match)
        elif self.die and (match := scanner.take(REROLL_RANKED)):
            drop = Keep(KeepKind("d" + match[1]), scanner.number(match[2], match.span()))
            self.found.append((RerollRanked(drop), match.span()))
        elif scanner.take(SORT) or scanner.take(SHOW_MATCHES):
            pass
        elif not self.die and scanner.sees(NOT_EQUAL):
            return False
        elif match := scanner.take(AGAIN):
            self._again(match)
        elif match := scanner.take(CLAMP):
            limit = scanner.number(match[2], match.span(2))
            self.found.append(
                (
                    Clamp(ClampKind.FLOOR if match[1].startswith("mi") else ClampKind.CAP, limit),
                    match.span(),
                )
            )
        elif match := scanner.take(KEEP_BY_SIGN):
            self._keep("d" + match[1], match[2], match)
        elif match := scanner.take(COUNT):
            self._count(match[1].removeprefix("d"), match.start(1))
        elif self._has_members() and not self.success and scanner.sees(COUNT_AND_MORE):
            self._count("bare", scanner.at)
        else:
            return False
        return True

    def _has_members(self) -> bool:
        """Round brackets before a comparison are a total."""
        return self.die is not None or self.scanner.text[self.scanner.at - 1] == "}"

    def _keep(self, kind: str, amount: str | None, match: re.Match[str]) -> None:
        count = NUMBER_WORDS.get(amount or "one") or self.scanner.number(amount or "", match.span())
        self.found.append((Keep(KeepKind(kind), count), match.span()))

    def _notice_avrae_keep(self, start: int) -> None:
        if match := AVRAE_KEEP.match(self.scanner.text, start):
            sign, number = match.groups()
            drop = f"p{'<=' if sign == '>' else '>='}{number}"
            self.scanner.notice(
                f"Here {match[0]} keeps the highest die and tests it. "
                f"Avrae adds up the dice {'over' if sign == '>' else 'under'} {number}.",
                self.scanner.fix(f"Use {drop}", match.span(), drop),
                urgent=True,
            )

    def _by_value(self, match: re.Match[str]) -> None:
        """Only Avrae has these, so < and > need no notice. Several of a kind are one choice."""
        test = self.scanner.take(TEST)
        if not test:
            self.scanner.fail("A number must follow, as in p<3 or p1.", match.span())
        sign = SPELLINGS.get(test[1], test[1]) or "="
        drop = DropByValue((Test(sign, self.scanner.number(test[2], test.span(2))),))
        span = (match.start(), test.end())
        if self.found and isinstance(last := self.found[-1][0], DropByValue):
            drop = DropByValue(last.tests + drop.tests)
            span = (self.found.pop()[1][0], span[1])
        self.found.append((drop, span))

    def _test(self, pattern: re.Pattern[str], urgent: bool = False) -> Test | None:
        if not (match := self.scanner.take(pattern)):
            return None
        sign = self.scanner.comparison(match, 1, urgent) if match[1] else "="
        return Test(sign, self.scanner.number(match[2], match.span(2)))

    def _count(self, kind: str, start: int) -> None:
        test = self._test(SPACED_TEST)
        span = (start, self.scanner.at)
        if not test:
            self.scanner.fail("A number must follow, as in cs>=8 or f1.", span)
        if kind in self.marks or (kind == "cs" and self.success):
            self.scanner.fail(
                "Dice can be counted only once.", span, self.scanner.fix("Remove it", span, "")
            )
        self.marks[kind] = span
        if kind == "f":
            self.failure = test
        elif kind != "cf":
            self.success = test

    def _succeed_on(self, test: Test, match: re.Match[str]) -> None:
        if self.success:
            self.scanner.fail("Dice can be counted only once.", match.span())
        self.success = test

    def _diceparser(self, match: re.Match[str], die: Die) -> None:
        """As in c[>7], r[1] and e[9..10]."""
        scanner, span = self.scanner, match.span()
        if match[3]:
            test = Test(SPELLINGS.get(match[2], match[2]) or "=", scanner.number(match[3], span))
        elif int(match[5]) >= die.faces[-1]:
            test = Test(">=", scanner.number(match[4], span))
        elif int(match[4]) <= die.faces[0]:
            test = Test("<=", scanner.number(match[5], span))
        else:
            scanner.fail("A range of faces must reach one end of the die.", span)
        if match[1] == "c":
            self._succeed_on(test, match)
        else:
            kind = AgainKind(DICEPARSER_AGAINS[scanner.typed[match.start()]])
            self._add_again(Again(kind, (test,)), span, die)

    def _again(self, match: re.Match[str]) -> None:
        scanner, spelling = self.scanner, match[1]
        needs_test = spelling in ("r", "ro", "rr", "ra", "e")
        test = self._test(SPACED_TEST if needs_test else TEST, urgent=spelling in ("r", "ro", "rr"))
        span = (match.start(1), scanner.at)
        if not self.die:
            scanner.fail(
                "A group cannot reroll or explode. Put that on its dice, as in {1d8!,1d6!}kh1.",
                span,
            )
        if not test and match[0] in ("r", "ro", "rr") and not scanner.sees(FACES_MAY_FOLLOW):
            test = Test("=", self.die.faces[0])
        if needs_test and not test:
            example = spelling + str(self.die.faces[-1 if spelling == "e" else 0])
            scanner.fail(
                f"Say which faces, as in {example}.",
                span,
                scanner.fix(f"Use {example}", span, example),
            )
        if spelling == "!":
            self._remark_on_the_mark(match, test)
        if spelling == "r":
            fix = scanner.fix("Reroll until clear", match.span(1), "rr")
            scanner.notice(
                "Here r rerolls once, as in Foundry. Roll20 and Avrae's rr reroll until clear.", fix
            )
        self._add_again(
            Again(AgainKind(AGAINS.get(spelling, spelling)), (test,) if test else ()),
            span,
            self.die,
        )

    def _remark_on_the_mark(self, match: re.Match[str], test: Test | None) -> None:
        scanner = self.scanner
        if test and scanner.text.startswith("=", match.end()):
            term = scanner.quote((0, match.start()))
            fix = scanner.fix("Test for “not equal”", (0, match.end()), f"({term}) !")
            scanner.notice(
                f"Here != explodes on {test.number}, as in Roll20. In Avrae it means “not equal”.",
                fix,
                urgent=True,
            )
        elif not test and match[0].startswith(" ") and scanner.sees(WORD_NEXT):
            fix = scanner.fix("Make it a comment", match.span(1), "#")
            scanner.notice(
                "Here ! makes the dice explode. In some tools it starts a comment.",
                fix,
                urgent=True,
            )

    def _notice_a_repeat(self, first: Again, second: Again, span: Span, die: Die) -> None:
        faces = telling_faces(die, first.tests + second.tests)
        if any(first.trigger(die)(face) and second.trigger(die)(face) for face in faces):
            message = (
                f"{self.scanner.quote(span)} is read as one pass with what comes before it, "
                "so no die is rolled again twice."
            )
            self.scanner.notices.insert(0, Notice(message, urgent=True))  # the tray shows only one

    def _add_again(self, again: Again, span: Span, die: Die) -> None:
        last, last_span = self.found[-1] if self.found else (None, span)
        if isinstance(last, Again) and last.kind == again.kind:  # several in a row are one pass
            highest = (Test("=", die.faces[-1]),)
            if again.happens_once:
                self._notice_a_repeat(last, again, span, die)
            again = Again(again.kind, (last.tests or highest) + (again.tests or highest))
            span = (last_span[0], span[1])
            self.found.pop()
        if not again.is_reroll and any(
            isinstance(other, Again) and not other.is_reroll for other in self.modifiers
        ):
            self.scanner.fail(
                "Dice can explode in only one way.", span, self.scanner.fix("Remove it", span, "")
            )
        if not again.happens_once and all(map(again.trigger(die), telling_faces(die, again.tests))):
            fix = self.scanner.fix("Remove it", span, "")
            self.scanner.fail(
                "Every face would roll again, so this never ends. Leave at least one out.",
                span,
                fix,
            )
        self.found.append((again, span))


def _modifier_at(text: str, place: int) -> re.Match[str] | None:
    for pattern in (KEEP, CLAMP, AGAIN, COUNT):
        if match := pattern.match(text, place):
            return match
    return None


def telling_faces(die: Die, tests: tuple[Test, ...]) -> list[int]:
    """Enough of a die's faces to show whether all, some or none pass, however large the die is."""
    near = [test.number + offset for test in tests for offset in (-1, 0, 1)]
    faces = die.faces
    if not isinstance(faces, range):
        spend(prices.testing_faces(len(faces), len(tests)))
        return list(faces)
    spend(prices.testing_faces(len(near), len(tests)))
    return [faces[0], faces[-1], *(face for face in near if face in faces)]
