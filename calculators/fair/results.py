import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from calculators.charts import Chart, Counts
from calculators.probability import Chance
from calculators.probability.fairness import MOST_EXACT, Tally
from calculators.readers.text import shortened
from calculators.web.fairness import Finding
from calculators.web.formats import number, percent, plural, span
from calculators.web.replies import Rows, Tables

SMALLER_DICE = (4, 6, 8, 10, 12, 20)
TOO_LOW_FOR_LUCK = 1 / 1000
ROUGH = (
    f"This chance is rough. Past {MOST_EXACT} rolls it comes from a curve that needs about 5 rolls "
    "a face. With fewer, it can make a rare tally look twice as rare as it is."
)


@dataclass(frozen=True)
class Fairness:
    tally: Tally
    listed: Sequence[int]  # the rolls that were given one by one, in order
    headings: Sequence[str]

    @property
    def finding(self) -> Finding:
        return Finding(self.tally)

    @property
    def subject(self) -> str:
        return f"{plural(self.tally.rolls, 'roll')} of a d{self.tally.sides}"

    @property
    def title(self) -> str:
        if not self.tally.rolls:
            return "Is my die fair?"
        return f"Is my die fair? {self.subject}"

    @property
    def summary(self) -> str:
        if not self.tally.rolls:
            return (
                f"Roll your d{self.tally.sides}, and tap what it shows. "
                "See how often a fair die looks as uneven."
            )
        return f"{self.subject}. {self.finding.sentence} {self.finding.missed}"

    @property
    def p(self) -> str:
        return percent(Chance(*self.tally.p.as_integer_ratio(), exact=self.tally.is_exact))

    @property
    def band(self) -> str:
        return span(self.tally.band.low, self.tally.band.high)

    @property
    def strays(self) -> int:
        return sum(not self.tally.band.holds(count) for count in self.tally.counts)

    @property
    def warnings(self) -> list[str]:
        """Whatever may make the answer wrong."""
        warnings = [_left_out(heading) for heading in self.headings if _has_a_number(heading)]
        if sides := self._smaller_die():
            warnings.append(f"No roll is over {sides}. If this is a d{sides}, choose that die.")
        if self._is_a_tens_die():
            warnings.append(
                "Every roll is a multiple of 10. Test a tens die as a d10, with 30 as 3."
            )
        if self.tally.is_rough:
            warnings.append(ROUGH)
        return warnings

    def _is_a_tens_die(self) -> bool:
        tally = self.tally
        return tally.sides == 100 and sum(tally.counts[9::10]) == tally.rolls >= 3

    def _smaller_die(self) -> int | None:
        tally = self.tally
        for sides in SMALLER_DICE:
            if sides < tally.sides and not any(tally.counts[sides:]):
                return sides if (sides / tally.sides) ** tally.rolls < TOO_LOW_FOR_LUCK else None
        return None

    @property
    def notes(self) -> list[str]:
        notes = [_left_out(heading) for heading in self.headings if not _has_a_number(heading)]
        counted = self.tally.rolls - len(self.listed)
        if counted and self.listed:
            notes.append(
                f"The {number(len(self.listed))} under Rolls and the {number(counted)} under "
                f"Counts are added together, to make {number(self.tally.rolls)}."
            )
        return notes

    @property
    def charts(self) -> Mapping[str, Callable[[], Chart]]:
        return {"counts": self._chart}

    def _chart(self) -> Chart:
        low, high, _ = self.tally.band
        return Counts(self.subject, self.tally.counts, (low, high), f"a fair face: {self.band}")

    @property
    def tables(self) -> Tables:
        return {"counts": self._rows}

    def _rows(self) -> Rows:
        tally = self.tally
        yield "face", "count", "expected", "band_low", "band_high"
        for face, count in enumerate(tally.counts, 1):
            yield face, count, tally.rolls / tally.sides, tally.band.low, tally.band.high

    def as_json(self) -> dict[str, Any]:
        tally = self.tally
        if not tally.rolls:
            return {"rolls": 0, "statistic": None, "p": None, "exact": True}
        return {
            "rolls": tally.rolls,
            "statistic": tally.statistic,
            "p": tally.p,
            "exact": tally.is_exact,
        }


def _has_a_number(heading: str) -> bool:
    return any(word.isdigit() for word in re.split(r"\W", heading))


def _left_out(heading: str) -> str:
    return f"“{shortened(heading, 80)}” was taken as a heading, and not counted."
