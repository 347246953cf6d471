"""The six boxes for notation, which share the name `roll`."""

import re
from dataclasses import dataclass, field

from django.forms import ValidationError

from calculators.probability.notation import LONGEST, Notice
from calculators.probability.rules import phrases
from calculators.web.formats import listed
from calculators.web.notation import Expression, Mistake, split_comment
from calculators.web.rule_values import belongs_on_the_rules_page

MOST_ROLLS = 6
PLAIN_FIELDS = ("dice", "sides", "modifier")
PLAIN_ROLL = re.compile(
    r"([1-9][0-9]{0,2})?d(?!66\b|1\b)([1-9][0-9]{0,2})(?: ?([+-]) ?([0-9]{1,6}))?"
)


@dataclass
class Box:
    number: int  # from 1
    typed: str
    expressions: list[Expression] = field(default_factory=list)  # a list or a macro has several
    error: ValidationError | None = None

    @property
    def id(self) -> str:
        return "roll" if self.number == 1 else f"roll-{self.number}"

    @property
    def notices(self) -> list[Notice]:
        return [notice for each in self.expressions for notice in each.parsed.notices]

    @property
    def reading(self) -> str:
        if self.expressions[1:]:
            return (
                f"{len(self.expressions)} rolls, {listed(each.text for each in self.expressions)}."
            )
        if self.expressions[0].is_a_rule and phrases.as_a_rule(split_comment(self.typed)[0]):
            return "a yes-or-no question about the dice."  # its rule is a tap away, and long
        return self.expressions[0].reading.removeprefix("Roll ")

    @property
    def rule(self) -> str:
        """What to open as a rule, if it would be at home there."""
        if not belongs_on_the_rules_page(self.typed, self.expressions):
            return ""
        is_a_rule = self.expressions and self.expressions[0].is_a_rule
        return self.expressions[0].text.replace("; ", "\n") if is_a_rule else self.typed[:LONGEST]

    @property
    def mistake(self) -> Mistake | None:
        return self.error if isinstance(self.error, Mistake) else None


def boxes_for(rolls: list[str], has_plain_fields: bool) -> list[Box]:
    """Each roll stays in the box where it was typed, so that a message can name it rightly."""
    filled = [roll for roll in rolls if roll.strip()]
    if len(rolls) > MOST_ROLLS:
        rolls = filled
    # Only the page's own form, which sends every box, means the plain fields by an empty first one.
    is_whole_form = has_plain_fields and len(rolls) == MOST_ROLLS
    if filled and not is_whole_form:
        rolls = rolls[rolls.index(filled[0]) :]
    rolls = rolls + [""] * (MOST_ROLLS - len(rolls))
    return [Box(number, typed) for number, typed in enumerate(rolls, 1)]


def as_plain_fields(roll: str) -> dict[str, str]:
    """The dice, sides and modifier that say the same as a roll; all empty if none do."""
    match = PLAIN_ROLL.fullmatch(roll.strip().lower())
    if not match:
        return dict.fromkeys(PLAIN_FIELDS, "")
    dice, sides, sign, amount = match.groups()
    modifier = int(sign + amount) if sign else 0
    return {"dice": dice or "1", "sides": sides, "modifier": str(modifier)}
