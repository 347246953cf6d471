from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import Any

from calculators.charts import Chart, Line, Lines, Mark
from calculators.probability import Chance, Distribution, notation
from calculators.probability.attack import ROUNDS, Attack, Save, Swing, drop_chances
from calculators.web import totals
from calculators.web.formats import listed, number, percent, plural, shortened

ARMOUR_CLASSES = range(10, 26)
ADVANTAGE_WORDS = {"none": "", "triple": "best of three"}


def _as_bonus(text: str) -> str:
    return shortened(text if text.startswith("-") else f"+{text}", 30)


@dataclass(frozen=True)
class Outcome:
    """A round's damage, and what it does to a target's hit points."""

    odds: Distribution
    hp: int | None
    drop: list[Chance]

    @classmethod
    def of(cls, odds: Distribution, hp: int | None) -> "Outcome":
        totals.afford_listing(odds)
        return cls(odds, hp, drop_chances(odds, hp) if hp else [])

    @property
    def median_rounds(self) -> int | None:
        return next((n for n, chance in enumerate(self.drop, 1) if 2 * chance.ways >= chance.out_of), None)

    @property
    def typical_rounds(self) -> str:
        return plural(self.median_rounds, "round") if self.median_rounds else f"Over {ROUNDS} rounds"

    def chart(self) -> Chart:
        in_reach = self.hp is not None and self.hp <= self.odds.totals[-1]
        return totals.chart(self.odds, target=self.hp if in_reach else None, noun="damage")

    def as_json(self) -> dict[str, Any]:
        return {
            "mean": float(self.odds.mean),
            "drop": list(map(float, self.drop)) if self.hp else None,
            "typical_rounds": self.median_rounds,
            "outcomes": totals.outcomes(self.odds),
        }


@dataclass(frozen=True)
class Build:
    name: str
    setup: str
    swing: Swing
    outcome: Outcome
    plain_mean: Fraction  # of one hit
    by_ac: list[Fraction]

    @classmethod
    def of(cls, name: str, attack: Attack, bonus: str, ac: int, hp: int | None) -> "Build":
        parts = [
            f"{shortened(notation.text(attack.damage), 40)} at {_as_bonus(bonus)}",
            ADVANTAGE_WORDS.get(attack.advantage, attack.advantage),
            f"{attack.attacks} attacks" if attack.attacks > 1 else "",
            f"critical on {attack.crit}" if attack.crit < 20 else "",
            f"{shortened(notation.text(attack.once), 30)} once" if attack.once else "",
        ]
        outcome, by_ac = Outcome.of(attack.round(ac), hp), [attack.mean(each) for each in ARMOUR_CLASSES]
        return cls(name, ", ".join(filter(None, parts)), attack.swing(ac), outcome, attack.later_hit[0].mean, by_ac)

    @property
    def mean(self) -> Fraction:
        return self.outcome.odds.mean


@dataclass(frozen=True)
class AttackOdds:
    builds: list[Build]
    ac: int
    hp: int | None

    @property
    def is_comparison(self) -> bool:
        return len(self.builds) > 1

    @property
    def sweep(self) -> list[tuple[int, list[Fraction], str]]:
        """Each AC, with the builds' means and the better one's name, if either is."""
        rows = []
        for ac, *means in zip(ARMOUR_CLASSES, *(build.by_ac for build in self.builds), strict=True):
            lead = means[0] - means[-1]
            # Where a tail was cut, two equal means can differ in the twelfth place.
            rows.append((ac, means, "" if abs(lead) < 1e-9 else "A" if lead > 0 else "B"))
        return rows

    @property
    def verdict(self) -> str:
        """Where the better build changes."""
        runs = [(name, [ac for ac, _, _ in rows]) for name, rows in groupby(self.sweep, key=lambda row: row[2])]
        phrases = []
        for name, acs in runs:
            where = f"at AC {acs[0]}" if len(acs) == 1 else f"from AC {acs[0]} to {acs[-1]}"
            phrases.append(f"{name} deals more {where}" if name else f"they are level {where}")
        sentence = listed(phrases)
        return f"{sentence[0].upper()}{sentence[1:]}."

    @property
    def rows(self) -> list[totals.Row]:
        return totals.table([build.outcome.odds for build in self.builds], target=self.hp)

    @property
    def title(self) -> str:
        setups, means = (
            " vs ".join(texts) for texts in zip(*((b.setup, number(b.mean)) for b in self.builds), strict=True)
        )
        return f"{setups}, AC {self.ac}: {means} a round"

    @property
    def summary(self) -> str:
        sentences = [
            f"{b.setup} hits {percent(b.swing.hit)} and averages {number(b.mean)} a round." for b in self.builds
        ]
        return " ".join([f"Against AC {self.ac}:", *sentences, *[self.verdict] * self.is_comparison])

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {"damage": self._damage_chart, "ac": self._ac_chart}

    def _damage_chart(self) -> Chart:
        if not self.is_comparison:
            return self.builds[0].outcome.chart()
        lines = [
            totals.line(build.outcome.odds, "at-least", f"{build.name}: average {number(build.mean)}")
            for build in self.builds
        ]
        return Lines(lines, "Chance of at least this damage", marks=[Mark(self.hp, f"{self.hp} HP")] if self.hp else [])

    def _ac_chart(self) -> Chart:
        lines = [
            Line(f"build {build.name}" * self.is_comparison, ARMOUR_CLASSES, list(map(float, build.by_ac)))
            for build in self.builds
        ]
        marks = [Mark(self.ac, f"AC {self.ac}")] if self.ac in ARMOUR_CLASSES else []
        return Lines(lines, "Average damage a round, by AC", percent=False, marks=marks)

    def as_json(self) -> dict[str, Any]:
        builds = [
            {
                "hit": float(build.swing.hit),
                "crit": float(build.swing.crit),
                **build.outcome.as_json(),
                "by_ac": [[ac, float(mean)] for ac, mean in zip(ARMOUR_CLASSES, build.by_ac, strict=True)],
            }
            for build in self.builds
        ]
        return {"builds": builds}

    def as_csv(self) -> Iterator[Sequence[object]]:
        yield *totals.CSV_HEADER, "build"
        for build in self.builds:
            yield from ((*row, build.name) for row in totals.csv_rows(build.outcome.odds))


@dataclass(frozen=True)
class SaveOdds:
    save: Save
    damage: str
    bonus: str
    outcome: Outcome

    @property
    def rows(self) -> list[totals.Row]:
        return totals.table([self.outcome.odds], target=self.outcome.hp)

    @property
    def title(self) -> str:
        setup = f"{shortened(self.damage, 40)} at DC {self.save.dc} against {_as_bonus(self.bonus)}"
        return f"{setup}: average {number(self.outcome.odds.mean)}"

    @property
    def summary(self) -> str:
        return f"{self.title}. The save fails {percent(self.save.fail)} of the time."

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {"damage": self.outcome.chart}

    def as_json(self) -> dict[str, Any]:
        return {"fail": float(self.save.fail), **self.outcome.as_json()}

    def as_csv(self) -> Iterator[Sequence[object]]:
        yield totals.CSV_HEADER
        yield from totals.csv_rows(self.outcome.odds)
