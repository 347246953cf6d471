"""What a tally shows, in words, for a real die and for the log. None of them calls a die fair."""

from dataclasses import dataclass

from calculators.probability.fairness import UNUSUAL, Tally

from .formats import number, plural

RAREST = 1_000_000
RAREST_ON_THE_CURVE = 1000  # further out it can be wrong several times over
VERY_UNUSUAL = 1 / 1000


@dataclass(frozen=True)
class Finding:
    """Of a tally with at least one roll."""

    tally: Tally

    @property
    def is_as_even_as_can_be(self) -> bool:
        return max(self.tally.counts) - min(self.tally.counts) <= 1

    @property
    def opening(self) -> str:
        if self.is_as_even_as_can_be:
            return "These counts are"
        return "A fair die looks this uneven"

    @property
    def sentence(self) -> str:
        return f"{self.opening} {self.how_often}."

    @property
    def how_often(self) -> str:
        if self.is_as_even_as_can_be:
            return "as even as can be"
        p = self.tally.p
        rarest, about = RAREST, ""
        if not self.tally.is_exact:
            rarest, about = RAREST_ON_THE_CURVE, "about "
        if p < 1 / rarest:
            return f"less than 1 time in {rarest:,}"
        if p < 0.25:
            return f"{about}1 time in {round(1 / p):,}"
        if p < 0.95:
            return f"{about}{round(10 * p)} times in 10"
        return "nearly every time"

    @property
    def verdict(self) -> str:
        if self.tally.p <= VERY_UNUSUAL:
            return "That is hard to put down to luck."
        if self.tally.p <= UNUSUAL:
            return "That is unusual. See if new rolls repeat it."
        return "That is no clear sign of a bias."

    @property
    def missed(self) -> str:
        rolls, share = plural(self.tally.rolls, "roll"), self.tally.missed_share
        if share is None:
            return f"{rolls} could miss any bias, even a die that always shows one face."
        fair = 1 / self.tally.sides
        places = 1
        if share - fair < 0.005:
            places = 2
        loaded, due = (number(100 * each, places) for each in (share, fair))
        return f"{rolls} could miss a face that comes up {loaded}% of the time instead of {due}%."
