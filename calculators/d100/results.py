from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from calculators.charts import Chart
from calculators.probability import Chance, Distribution, die
from calculators.probability.lazy import cached_property
from calculators.storage.entries import Entry, Faces, Meaning
from calculators.storage.roll_log import fair_dice
from calculators.web import totals
from calculators.web.buttons import Button, ButtonKind
from calculators.web.formats import number, percent, signed
from calculators.web.replies import Rows, Tables

FACES = range(1, 101)


class Mode(NamedTuple):
    name: str
    flags: dict[int, str]


MODES = {
    "normal": Mode("1 is a critical, 100 a fumble", {1: "critical", 100: "fumble"}),
    "high": Mode("100 is a critical, 1 a fumble", {100: "critical", 1: "fumble"}),
    "sum": Mode("None: just add the dice", {}),
}


@dataclass(frozen=True)
class D100Odds:
    count: int = 1
    modifier: int = 0
    target: int | None = None
    direction: str = "over"
    mode: str = "normal"
    tries: int = 1
    wanted: Fraction | None = None
    label: str = ""

    @cached_property
    def odds(self) -> Distribution:
        return die(100).repeat(self.count).shift(self.modifier)

    @property
    def notation(self) -> str:
        return f"{self.count}d100{signed(self.modifier)}"

    def goal(self, target: int) -> str:
        return f"{number(target)} or {'more' if self.direction == 'over' else 'less'}"

    @property
    def setup(self) -> str:
        return (
            self.notation if self.target is None else f"{self.notation}, {self.goal(self.target)}"
        )

    def chance_of(self, target: int, odds: Distribution | None = None) -> Chance:
        odds = odds or self.odds
        return odds.at_least(target) if self.direction == "over" else odds.at_most(target)

    @property
    def chance(self) -> Chance | None:
        return None if self.target is None else self.chance_of(self.target)

    def passes(self, total: int) -> bool:
        if self.target is None:
            return False
        if self.direction == "over":
            return total >= self.target
        return total <= self.target

    @property
    def passing_faces(self) -> list[int]:
        """Of one die."""
        return [face for face in FACES if self.passes(face + self.modifier)]

    @property
    def shades(self) -> dict[int, str]:
        return dict.fromkeys(FACES, "") | dict.fromkeys(self.passing_faces, "passes")

    @property
    def one_die(self) -> Chance | None:
        """One die's chance with the modifier, where the dice may be separate attempts."""
        if self.target is None or self.count == 1 or self.mode == "sum":
            return None
        return self.chance_of(self.target, die(100).shift(self.modifier))

    @property
    def wanted_target(self) -> int | None:
        """The hardest target that gives at least the wanted chance."""
        if (wanted := self.wanted) is None:
            return None
        hardest_first = self.odds.totals[:: -1 if self.direction == "over" else 1]
        return hardest_first[
            bisect_left(hardest_first, wanted, key=lambda total: self.chance_of(total).fraction)
        ]

    @property
    def headlines(self) -> list[tuple[str, str]]:
        """The felt's figures, each with its caption."""
        found = []
        if self.target is not None:
            chance = self.chance_of(self.target)
            found.append(
                (percent(chance), f"chance of {self.goal(self.target)} on {self.notation}")
            )
            if self.tries > 1:
                in_all = percent(chance.at_least_once(self.tries))
                found.append((in_all, f"at least once in {number(self.tries)} tries"))
        if self.wanted_target is not None:
            gives = percent(self.chance_of(self.wanted_target))
            found[1:] = [(self.goal(self.wanted_target), f"gives {gives} on {self.notation}")]
        if found:
            return found
        low, high = map(number, self.odds.bounds)
        if self.count == 1:
            each = percent(self.odds.exactly(1 + self.modifier))
            return [(each, f"for each number from {low} to {high}")]
        return [(f"{low}–{high}", f"on {self.notation}, averaging {number(self.odds.mean)}")]

    @property
    def title(self) -> str:
        answer = percent(self.chance) if self.chance else f"average {number(self.odds.mean)}"
        return f"{self.label + ', ' if self.label else ''}{self.setup}: {answer}"

    @property
    def summary(self) -> str:
        low, high = map(number, self.odds.bounds)
        text = f"{self.notation} runs from {low} to {high} and averages {number(self.odds.mean)}."
        if self.target is None and self.count == 1:
            each = percent(self.odds.exactly(1 + self.modifier))
            return f"{text} Each number comes up {each} of the time."
        if self.target is None:
            return text
        return (
            f"{text} It rolls {self.goal(self.target)} "
            f"{percent(self.chance_of(self.target))} of the time."
        )

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {
            "totals": lambda: totals.chart(
                self.odds, target=self.target, under=self.direction == "under"
            )
        }

    def as_json(self) -> dict[str, Any]:
        chances = {
            "chance": self.chance,
            "exactly": None if self.target is None else self.odds.exactly(self.target),
            "at_least_once": self.chance and self.chance.at_least_once(self.tries),
            "one_die": self.one_die,
            "any_die": self.one_die and self.one_die.at_least_once(self.count),
        }
        return {
            "min": self.odds.min,
            "max": self.odds.max,
            "mean": float(self.odds.mean),
            **{key: chance and float(chance) for key, chance in chances.items()},
            "wanted_target": self.wanted_target,
        }

    @property
    def tables(self) -> Tables:
        return {"totals": self._totals_table}

    def _totals_table(self) -> Rows:
        yield totals.CSV_HEADER
        yield from totals.csv_rows(self.odds)

    def roll(self, random: Random = fair_dice) -> list[Entry]:
        faces = [random.randint(1, 100) for _ in range(self.count)]
        total = sum(faces) + self.modifier
        verdict = tone = ""
        if self.target is not None:
            verdict, tone = ("Success", "good") if self.passes(total) else ("Failure", "bad")
        dice = Faces("percentile", faces, [self._flag(face, verdict) for face in faces])
        return [Entry(self.setup, [dice], total, self.label, Meaning(verdict, tone))]

    @property
    def button(self) -> Button:
        return Button(ButtonKind.ROLL, self.label, self.setup, self.odds.mean, self.chance)

    def _flag(self, face: int, verdict: str) -> str:
        """The total decides the verdict. A flag that would contradict it just names the face."""
        flag = MODES[self.mode].flags.get(face, "")
        if (flag, verdict) in (("fumble", "Success"), ("critical", "Failure")):
            return f"natural {face}"
        return flag
