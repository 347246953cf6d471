from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import Any

from calculators.charts import Chart, Line, Lines, Mark
from calculators.probability.lazy import cached_property
from calculators.probability.turn import Rules
from calculators.storage.entries import Entry
from calculators.storage.roll_log import fair_dice
from calculators.web import totals
from calculators.web.buttons import Button, ButtonKind
from calculators.web.formats import listed, number, percent
from calculators.web.notation import Cup
from calculators.web.replies import Rows, Tables

from . import rolling
from .build import Build
from .outcome import drop_table

USUAL_ACS = range(10, 26)
HIGHEST_AC = 100
LEVEL = 1e-9  # where a tail was cut, two equal means can differ in the twelfth place


@dataclass(frozen=True)
class AgainstAC:
    ac: int
    means: list[float]  # one for each build

    @cached_property
    def leaders(self) -> tuple[int, ...]:
        best = max(self.means)
        return tuple(index for index, mean in enumerate(self.means) if best - mean < LEVEL)

    @property
    def lead(self) -> float:
        """Over the best of the rest."""
        others = [mean for index, mean in enumerate(self.means) if index not in self.leaders]
        return max(self.means) - max(others or self.means)


@dataclass(frozen=True)
class AttackOdds:
    builds: list[Build]
    ac: int
    hp: int | None
    notices: list[str]
    rolled: Build  # by the Roll button
    is_open: bool | None  # it is rolled without an AC

    @cached_property
    def by_ac(self) -> list[AgainstAC]:
        """The usual ACs, out to the chosen one, and on for as long as the lead still changes."""
        lowest = min(self.ac, USUAL_ACS[0])
        highest = max(self.ac, USUAL_ACS[-1])
        last = HIGHEST_AC if self.is_comparison else highest
        last = max(USUAL_ACS[-1], min(last, self._last_ac_that_matters))
        rows = [self._against(ac) for ac in range(lowest, last + 1)]
        while rows[-1].ac > highest and rows[-1].leaders == rows[-2].leaders:
            rows.pop()
        if self.ac > last:  # the figures are level between these two
            rows += map(self._against, sorted({last + 1, self.ac}))
        return rows

    @property
    def _last_ac_that_matters(self) -> int:
        """Past it, nothing hits but a natural critical."""
        lines = (line for build in self.builds for line in build.turn.lines)
        best_total = 20 + max(line.bonus_odds.bounds[1] for line in lines)
        if self.builds[0].turn.rules == Rules.PATHFINDER:
            return best_total + 9  # a 20 still moves a failure up to a hit
        return best_total

    def _against(self, ac: int) -> AgainstAC:
        return AgainstAC(ac, [float(build.fight.mean(build.turn, ac)) for build in self.builds])

    @cached_property
    def worth(self) -> dict[str, str]:
        return {name: text for build in self.builds for name, text in build.worth.items()}

    @property
    def headlines(self) -> list[tuple[str, str]]:
        """Figures and their captions."""
        if self.builds[2:]:  # there is room for no more than their names
            return [(number(build.mean), build.name) for build in self.builds]
        if self.is_comparison:
            return [
                (number(build.mean), f"{build.name}, hits {percent(build.swing.hit)}")
                for build in self.builds
            ]
        [build] = self.builds
        average = number(build.mean), "average a round"
        if self.hp:
            drop = percent(build.outcome.drop[0])
            return [average, (drop, f"to drop {number(self.hp)} HP in a round")]
        return [average, (percent(build.swing.hit), f"to hit AC {self.ac}")]

    @property
    def leader(self) -> int | None:
        """The index of the one best build at the chosen AC."""
        first, *level = AgainstAC(self.ac, [float(build.mean) for build in self.builds]).leaders
        return None if level else first

    def best_at(self, row: AgainstAC) -> str:
        """Nothing if all are level."""
        names = [self.builds[index].name for index in row.leaders]
        return listed(names) if len(names) < len(self.builds) else ""

    @property
    def is_comparison(self) -> bool:
        return len(self.builds) > 1

    @cached_property
    def verdict(self) -> str:
        """Which build leads at which ACs, and by how much."""
        phrases = []
        for leaders, alike in groupby(self.by_ac, key=lambda row: row.leaders):
            rows = list(alike)
            if rows[-1] is self.by_ac[-1]:
                where = f"from AC {rows[0].ac} up"
            elif len(rows) == 1:
                where = f"at AC {rows[0].ac}"
            else:
                where = f"from AC {rows[0].ac} to {rows[-1].ac}"
            leads = [row.lead for row in rows]
            by = number(max(leads) + LEVEL)
            if max(leads) - min(leads) >= 0.005:
                by = f"up to {by}"
            names = self.best_at(rows[0])
            if not names:
                phrases.append(f"they are level {where}")
            elif len(leaders) == 1:
                phrases.append(f"{names} leads {where}, by {by}")
            else:
                phrases.append(f"{names} lead {where}, by {by}")
        sentence = "; ".join(phrases)
        return f"{sentence[0].upper()}{sentence[1:]}."

    @property
    def rows(self) -> list[totals.Row]:
        return totals.table([build.outcome.odds for build in self.builds], target=self.hp)

    @property
    def title(self) -> str:
        setups = " vs ".join(build.title for build in self.builds)
        means = " vs ".join(number(build.mean) for build in self.builds)
        return f"{setups}, AC {self.ac}: {means} a round"

    @property
    def summary(self) -> str:
        sentences = [
            f"{b.title} hits {percent(b.swing.hit)} and averages {number(b.mean)} a round."
            for b in self.builds
        ]
        if self.is_comparison:
            sentences.append(self.verdict)
        return " ".join([f"Against AC {self.ac}:", *sentences])

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {"damage": self._damage_chart, "ac": self._ac_chart}

    def _damage_chart(self) -> Chart:
        if not self.is_comparison:
            return self.builds[0].outcome.chart()
        lines = [
            totals.line(
                build.outcome.odds, "at-least", f"{build.name}: average {number(build.mean)}"
            )
            for build in self.builds
        ]
        marks = [Mark(self.hp, f"{self.hp} HP")] if self.hp else []
        return Lines(totals.chart_title("at-least", "amount"), lines, "Damage", marks=marks)

    def _ac_chart(self) -> Chart:
        acs = [row.ac for row in self.by_ac]
        lines = []
        for index, build in enumerate(self.builds):
            label = build.name if self.is_comparison else ""
            lines.append(Line(label, acs, [row.means[index] for row in self.by_ac]))
        marks = [Mark(self.ac, f"AC {self.ac}")]
        return Lines("Average damage a round", lines, "AC", percent=False, marks=marks)

    def as_json(self) -> dict[str, Any]:
        usual = [self._against(ac) for ac in USUAL_ACS]
        builds = [
            {
                "name": build.given_name,
                "lines": build.lines_json(),
                "hit": float(build.swing.hit),
                "crit": float(build.swing.crit),
                **build.outcome.as_json(),
                "by_ac": [[row.ac, row.means[index]] for row in usual],
            }
            for index, build in enumerate(self.builds)
        ]
        return {"builds": builds, "notices": self.notices}

    @property
    def tables(self) -> Tables:
        tables = {"damage": self._damage_table, "ac": self._ac_table}
        if self.hp:
            names = [build.name for build in self.builds]
            tables["drop"] = lambda: drop_table(names, [build.outcome for build in self.builds])
        return tables

    def roll(self, random: Random = fair_dice) -> list[Entry]:
        return [rolling.turn(self.rolled, None if self.is_open else self.ac, Cup(random))]

    @property
    def button(self) -> Button:
        build = self.rolled
        label = build.name if build.is_named else ""
        if self.is_open:
            return Button(ButtonKind.ATTACK, label, build.setup, build.mean_if_all_hit)
        return Button(ButtonKind.ATTACK, label, build.setup, build.mean, build.swing.hit)

    def _ac_table(self) -> Rows:
        yield "ac", *(build.name for build in self.builds)
        yield from ((row.ac, *row.means) for row in self.by_ac)

    def _damage_table(self) -> Rows:
        yield *totals.CSV_HEADER, "build"
        for build in self.builds:
            yield from ((*row, build.name) for row in totals.csv_rows(build.outcome.odds))
