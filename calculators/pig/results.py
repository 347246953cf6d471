from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from calculators.charts import Bars, Chart, Line, Lines, Mark
from calculators.probability.pig.position import options_by_turn
from calculators.probability.pig.race import race, turns_of
from calculators.probability.pig.rules import Variant
from calculators.probability.pig.strategy import Rule
from calculators.probability.pig.turn import Turn, hold_at
from calculators.web.formats import number, percent


@dataclass(frozen=True)
class PigOdds:
    variant: Variant
    turn: int
    score: int
    opponent: int
    target: int
    hold: int
    opponent_hold: int
    pressure: str

    @property
    def needed(self) -> int:
        return self.target - self.score

    @property
    def holding_wins(self) -> bool:
        return self.turn >= self.needed

    @cached_property
    def this_turn(self) -> Turn:
        return hold_at(self.variant, min(self.hold, self.needed), self.turn)

    @property
    def points_action(self) -> str:
        """The points rule: roll while one more roll raises the expected turn total."""
        return "roll" if self.turn < self.variant.break_even and not self.holding_wins else "hold"

    @property
    def opponent_finish(self) -> float:
        needed = self.target - self.opponent
        return hold_at(self.variant, min(self.opponent_hold, needed)).at_least(needed)

    @cached_property
    def race(self) -> float:
        if self.holding_wins:
            return 1.0
        rules = Rule("push" if self.pressure == "push" else "hold", self.hold), Rule("hold", self.opponent_hold)
        mine, theirs = (turns_of(self.variant, rule.policy(self.target)) for rule in rules)
        threshold = int(rules[0].thresholds(self.target)[self.score, self.opponent])
        options = options_by_turn(self.variant, race(mine, theirs)[1], self.score, self.opponent, threshold)
        return options[self.turn].following(self.turn, threshold)

    @property
    def title(self) -> str:
        return f"Pig, {self.score} to {self.opponent} with {self.turn} in hand: {self.points_action}"

    @property
    def summary(self) -> str:
        return f"{self.title}. The chance of winning is {percent(self.race)}."

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {"turn": self._turn_chart, "thresholds": self._threshold_chart}

    @property
    def outcomes(self) -> dict[int, float]:
        return {0: self.this_turn.bust, **self.this_turn.banked}

    def _turn_chart(self) -> Chart:
        mean = self.this_turn.expected_points
        marks = [Mark(mean, f"average {number(mean)}", dashed=True), Mark(self.hold, f"hold at {self.hold}")]
        points, chances = zip(*self.outcomes.items(), strict=True)
        return Bars(points, chances, "Points banked this turn (0 is a bust)", marks, highlight=(1, points[-1]))

    def _threshold_chart(self) -> Chart:
        holds = range(1, max(50, self.hold + 10) + 1)
        points = [hold_at(self.variant, min(hold, self.needed), self.turn).expected_points for hold in holds]
        marks = [Mark(self.hold, f"you hold at {self.hold}")]
        return Lines([Line("expected points", holds, points)], "Turn total to hold at", percent=False, marks=marks)

    @property
    def figures(self) -> dict[str, float]:
        turn = self.this_turn
        return {
            "bust_now": float(self.variant.bust),
            "expected_points": turn.expected_points,
            "expected_points_if_safe": turn.expected_points_if_safe,
            "bust_before_hold": turn.bust,
            "expected_rolls": turn.expected_rolls,
            "hold_score": self.score + self.turn,
            "finish_this_turn": turn.at_least(self.needed),
            "opponent_finish": self.opponent_finish,
        }

    def as_json(self) -> dict[str, Any]:
        return {"turn": self.figures, "race": self.race}

    def as_csv(self) -> Iterator[Sequence[object]]:
        yield "points", "chance"
        yield from self.outcomes.items()
