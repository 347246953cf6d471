from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from calculators.charts import Bars, Chart, Line, Lines, Mark, Share, Shares
from calculators.probability import Chance
from calculators.probability.checks import Control, Game, Kind, Outcome, Played, Setup, WrongFaces
from calculators.probability.checks.game import MOST_DICE, Also
from calculators.probability.lazy import cached_property
from calculators.probability.notation import NotationError
from calculators.storage.entries import Entry, Faces, Meaning, Offer
from calculators.storage.roll_log import fair_dice
from calculators.web import buttons
from calculators.web.formats import number, percent
from calculators.web.notation import SHAPES
from calculators.web.presses import Runs
from calculators.web.replies import Rows, Tables

AT_FIRST = "from the start"  # of a run of death saves
ONE_MORE = {"sides": "The next die up", "successes": "One more success"}

Odds = Mapping[Outcome, Chance]


def passing(odds: Odds) -> Chance:
    chance = sum((each.fraction for outcome, each in odds.items() if outcome.passes), Fraction())
    return Chance(*chance.as_integer_ratio(), all(each.exact for each in odds.values()))


class OneMore(NamedTuple):
    what: str
    chance: Chance
    gain: str  # in percentage points


@dataclass(frozen=True)
class CheckOdds(Runs):
    game: Game
    setup: Setup
    outcomes: Odds
    judged: Played | None  # the verdict on real dice
    label: str
    faces: str = ""  # as they were typed
    notices: Sequence[str] = ()

    @cached_property
    def chance(self) -> Chance:
        return passing(self.outcomes)

    @cached_property
    def also(self) -> dict[Also, Chance]:
        return self.game.also_odds(self.setup)

    @property
    def aim(self) -> str:
        return "to survive" if self.game.run else "to succeed"

    @property
    def breakdown(self) -> list[tuple[str, Chance, bool]]:
        """What there is to say beyond the chance of success: each name, chance and if it passes."""
        rows = [(each.name, chance, False) for each, chance in self.also.items()]
        if len(self.outcomes) == 2:
            return rows
        return [(each.name, chance, each.passes) for each, chance in self.outcomes.items()] + rows

    @property
    def rule(self) -> str:
        return self.game.rule(self.setup)

    @property
    def varied(self) -> Control:
        return next(each for each in self.game.controls if each.key == self.game.varied[0])

    def _with(self, value: object) -> Odds | None:
        """With the varied number changed, unless that would make the pool or a total too large."""
        setup = {**self.setup, self.varied.key: value}
        dice = sum(setup[each.key] for each in self.game.controls if each.kind == Kind.DICE)
        try:
            return self.game.odds(setup) if dice <= MOST_DICE else None
        except NotationError:
            return None

    @cached_property
    def one_more(self) -> OneMore | None:
        control, now = self.varied, self.setup[self.varied.key]
        if control.kind == Kind.BONUS:
            what, odds = "One more point", self._with(f"({now})+1")
        else:
            what, more = ONE_MORE.get(control.key, "One more die"), now + control.values.step
            odds = self._with(more) if more in control.values else None
        if not odds:
            return None
        gain = 100 * (passing(odds).fraction - self.chance.fraction)
        return OneMore(what, passing(odds), ("+" if gain >= 0 else "") + number(gain, 1))

    @cached_property
    def by_number(self) -> dict[int, Odds]:
        """Over the game's usual range."""
        as_typed = str if self.varied.kind == Kind.BONUS else int
        found = {each: self._with(as_typed(each)) for each in self.game.varied[1]}
        return {each: odds for each, odds in found.items() if odds}

    @property
    def rows(self) -> list[tuple[int, Chance, Odds]]:
        return [(each, passing(odds), odds) for each, odds in self.by_number.items()]

    def is_at(self, value: int) -> bool:
        return str(self.setup[self.varied.key]) == str(value)

    @property
    def in_words(self) -> str:
        words = ""
        for control in self.game.controls:
            part = self._in_words(control)
            if control.key == "dc" and "bonus" in self.setup and part:
                words += f" against {part}"
            elif part:
                words += f", {part}"
        return words.removeprefix(", ") or AT_FIRST

    def _in_words(self, control: Control) -> str:
        value = self.setup[control.key]
        if control.kind == Kind.BONUS:
            return value if value.startswith(("+", "-", "−")) else f"+{value}"
        if control.kind == Kind.ADVANTAGE:
            return "" if value == "none" else control.words[value == "disadvantage"].lower()
        if not (value or control.default):
            return ""
        if control.kind == Kind.TICK:
            return control.label
        name = control.label if control.label.isupper() else control.label.lower()
        return f"{name} {value}"

    @property
    def title(self) -> str:
        subject = self.label or f"{self.game.name} odds"
        return f"{subject}, {self.in_words}: {percent(self.chance)}"

    @property
    def summary(self) -> str:
        odds = ", ".join(f"{each.name} {percent(chance)}" for each, chance in self.outcomes.items())
        return f"{self.game.name}, {self.in_words}: {odds}. {self.game.about}"

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {
            "outcomes": self._outcomes_chart,
            "range": self._range_chart,
            "success": self._success_chart,
        }

    def _outcomes_chart(self) -> Chart:
        shares = [
            Share(each.name, float(chance), percent(chance), each.passes)
            for each, chance in self.outcomes.items()
        ]
        return Shares(self.game.name, shares)

    def _range_chart(self) -> Chart:
        if not (numbers := list(self.by_number)):  # the pool is full already
            return self._outcomes_chart()
        lines = [
            Line(each.name, numbers, [float(odds[each]) for odds in self.by_number.values()])
            for each in self.outcomes
        ]
        marks = [Mark(each, "yours") for each in numbers if self.is_at(each)]
        return Lines(self.game.name, lines, self.varied.label, marks=marks)

    def _success_chart(self) -> Chart:
        if not (numbers := list(self.by_number)):
            return self._outcomes_chart()
        chances = [float(passing(odds)) for odds in self.by_number.values()]
        # A bonus with dice in it has no bar of its own, so none is marked.
        yours = next((each for each in numbers if self.is_at(each)), numbers[0] - 1)
        return Bars(
            f"Chance {self.aim}, by {self.varied.label.lower()}",
            numbers,
            chances,
            self.varied.label,
            highlight=(yours, yours),
        )

    def as_json(self) -> dict[str, Any]:
        outcome = self.judged and self.judged.outcome
        return {
            "outcomes": {each.key: float(chance) for each, chance in self.outcomes.items()},
            "chance": float(self.chance),
            "also": {each.key: float(chance) for each, chance in self.also.items()},
            "verdict": outcome.key if outcome else None,
            "rule": self.rule,
            "notices": self.notices,
        }

    @property
    def tables(self) -> Tables:
        return {"outcomes": self._outcomes_table, "range": self._range_table}

    def _outcomes_table(self) -> Rows:
        yield "outcome", "chance"
        yield from ((each.key, float(chance)) for each, chance in self.outcomes.items())
        yield from ((each.key, float(chance)) for each, chance in self.also.items())

    def _range_table(self) -> Rows:
        yield self.varied.key, "any_success", *(each.key for each in self.outcomes)
        for each, chance, odds in self.rows:
            yield each, float(chance), *map(float, odds.values())

    def roll(self, random: Random = fair_dice) -> list[Entry]:
        return [self._logged(self.game.play(self.setup, random))]

    def follow(self, last: Entry, random: Random = fair_dice) -> list[Entry]:
        assert last.offer
        return [self._logged(self.game.follow(self.setup, last.offer.state, random))]

    def go_on(self, last: Entry) -> list[Entry]:
        """What Roll does during a run. Another count in the boxes starts a new one."""
        assert last.offer
        is_restarted = self.game.is_restarted(self.setup, last.offer.state)
        return self.roll() if is_restarted else self.follow(last)

    def typed(self, last: Entry | None = None) -> list[Entry]:
        assert self.judged
        played = self.judged
        if last and last.offer and not self.game.is_restarted(self.setup, last.offer.state):
            with suppress(WrongFaces):  # too many to follow on, so they are a run of their own
                played = self.game.judge_on(self.setup, last.offer.state, self.faces)
        return [replace(self._logged(played), is_typed=True)]

    def remark_on(self, played: Played) -> str:
        if setup := self.game.going_on(self.setup, played):
            worst, chance = list(self.game.odds(setup).items())[-1]
            return f"{played.remark} {worst.name}: now {percent(chance)}."
        return played.remark

    def _logged(self, played: Played) -> Entry:
        throws = []
        for name, alike in groupby(played.dice, key=lambda die: die.name):
            dice = list(alike)
            faces, marks = [die.face for die in dice], [" ".join(die.marks) for die in dice]
            texts = [die.text for die in dice] if dice[0].text else []
            throws.append(Faces(SHAPES.get(name, "other"), faces, marks, f"d{name}"[:20], texts))
        meaning = Meaning(remark=self.remark_on(played))
        if outcome := played.outcome:
            meaning = replace(
                meaning, verdict=outcome.name, tone="good" if outcome.passes else "bad"
            )
        return Entry(
            f"{self.game.name}, {self.in_words}".removesuffix(f", {AT_FIRST}"),
            throws,
            played.total,
            self.label,
            meaning,
            run=self.game.run,
            offer=Offer(played.follow_up, list(played.state)) if played.follow_up else None,
        )

    @property
    def button(self) -> buttons.Button:
        label = self.label or self.game.name
        notes = tuple(self.notices)
        return buttons.Button(
            buttons.ButtonKind.CHECK, label, self.in_words, None, self.chance, notes
        )
