"""What the forms for attacks and for saves share: the game, the target, and a paste."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from django.forms import ValidationError
from django.http import QueryDict

from calculators.probability import damage, notation
from calculators.probability.attack import D20Roll
from calculators.probability.lazy import cached_property
from calculators.probability.notation.tree import dice_in
from calculators.probability.turn import Defences, Rules
from calculators.probability.turn.setup import ALL
from calculators.readers.creatures import Filled
from calculators.readers.text import DEFENCES, Unreadable
from calculators.web.buttons import Edge
from calculators.web.fields import Choice, Paragraphs, WholeNumber
from calculators.web.formats import not_counted
from calculators.web.forms import SetupForm
from calculators.web.notation import Expression

from .defences import Defence, DefenceList, amounts_of, doubts, types_of
from .fields import GAMES, ONLY_IN, PLACES, Place
from .remarks import Remark, rules_words

ResultT = TypeVar("ResultT")

LONGEST_PASTE = 8000


def with_edge_added(had: D20Roll, edge: Edge) -> D20Roll:
    """Two of a kind are one, and opposites cancel."""
    sign = {D20Roll.PLAIN: 0, D20Roll.DISADVANTAGE: -1}.get(had, 1)
    if sign == edge.sign:
        return had
    if sign:
        return D20Roll.PLAIN
    return D20Roll(edge)


def _place_of(name: str) -> Place:
    """A field that is no build's counts as the first's."""
    return PLACES.get(name, Place(name))


class DamageForm(SetupForm[ResultT]):
    rules = Choice("Game", GAMES)
    hp = WholeNumber("Their HP", 1, 10_000)
    resist = DefenceList("Resists")
    vulnerable = DefenceList("Vulnerable to")
    immune = DefenceList("Immune to")
    paste = Paragraphs("A stat block, spell or monster’s name", LONGEST_PASTE)
    pasted = Paragraphs("The stat block", LONGEST_PASTE)  # one that has already filled them in

    costly_field = "damage"
    read_paste: Callable[[str], Filled]
    replaced_by_a_paste: Sequence[str] = ()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.filled: Filled | None = None
        self.idle: dict[str, str] = {}  # by field, why what it holds is not counted
        self._paste_error: ValidationError | None = None
        already_read = self.data.pop("pasted", [""])[-1]
        typed = self.data.setdefault("paste", already_read)
        try:
            text = self.fields["paste"].clean(typed)
            self.filled = self.read_paste(text) if text else None
        except ValidationError as error:
            self._paste_error = error
        except Unreadable as error:
            self._paste_error = ValidationError(str(error))
        if self.filled:
            self.data["pasted"] = text
            if text.split() != already_read.split():
                blanks = self._blanks_for(already_read)
                if "pasted" in data:  # in a bookmark, a paste leaves the other parameters alone
                    blanks |= dict.fromkeys(self.replaced_by_a_paste, "")
                self.fill(blanks | self.filled.values, cause="paste")
        if self.game == Rules.PATHFINDER:
            self.fields["vulnerable"] = DefenceList("Weak to")

    def _blanks_for(self, old_paste: str) -> dict[str, str]:
        """Blanks for all that a paste could have filled in, so that none of it outlives it."""
        if not old_paste:
            return {}
        try:
            filled = self.read_paste(old_paste[:LONGEST_PASTE])
        except Unreadable:
            return {}
        choices = [filled.values, *(values for _, values in filled.others)]
        return {name: "" for values in choices for name in values}

    @property
    def offers(self) -> list[tuple[str, str]]:
        """The paste's other choices, each with its query."""
        if not self.filled:
            return []
        blanks = self._blanks_for(self.data.get("pasted", ""))
        return [(words, self.query(**blanks | values)) for words, values in self.filled.others]

    def clean_paste(self) -> str:
        if self._paste_error:
            raise self._paste_error
        return ""

    def in_address(self, name: str) -> list[str]:
        """As `paste`, a text that has been read would undo later edits at each load."""
        if name == "paste" and self.filled:
            return []
        return super().in_address(name)

    # The game

    @cached_property
    def game(self) -> Rules:
        is_pathfinder = self.data.get("rules", "").strip().lower() == Rules.PATHFINDER
        return Rules.PATHFINDER if is_pathfinder else Rules.DND

    @property
    def game_name(self) -> str:
        return GAMES[self.game].partition(" (")[0]

    def is_in_game(self, name: str) -> bool:
        return ONLY_IN.get(_place_of(name).key, self.game) == self.game

    def offered(self, *names: str) -> list[str]:
        """Another game's field stays for as long as it holds something, with its message."""
        return [name for name in names if self.is_in_game(name) or self.uses(name)]

    def clean(self) -> dict[str, Any]:
        for name in self.fields:
            if not self.is_in_game(name) and self.uses(name) and name not in self.errors:
                self.idle[name] = f"{self.game_name} has no such rule, so it is not counted."
                self.cleaned_data[name] = self.fields[name].initial
        self._refuse_stray_amounts()
        return self.cleaned_data

    # The target

    def takes_amounts(self, name: str) -> bool:
        return self.game == Rules.PATHFINDER and name != "immune"

    def _defence_list(self, name: str) -> list[Defence]:
        return self.cleaned_data.get(name) or []

    def _refuse_stray_amounts(self) -> None:
        for name in DEFENCES:
            has_amounts = any(each.amount is not None for each in self._defence_list(name))
            if has_amounts and name == "immune":
                self.add_error(name, "An immunity has no amount. Give only the type.")
            elif has_amounts and not self.takes_amounts(name):
                self.add_error(name, "D&D has no amounts. Give only the type, or pick Pathfinder.")

    def defences(self, dealt: set[str]) -> Defences:
        """Also notes any that cannot be counted, or that none of the types dealt would meet."""
        for name in DEFENCES:
            if doubt := doubts(self._defence_list(name), dealt, self.takes_amounts(name)):
                self.idle[name] = doubt
        resist, vulnerable, immune = map(self._defence_list, DEFENCES)
        if self.game == Rules.PATHFINDER:
            return Defences(
                immune=types_of(immune),
                resistances=amounts_of(resist),
                weaknesses=amounts_of(vulnerable),
            )
        return Defences(types_of(resist), types_of(vulnerable), types_of(immune))

    # What to say about the set-up

    @property
    def expressions(self) -> dict[str, Expression]:
        values = self.cleaned_data.items()
        return {name: value for name, value in values if isinstance(value, Expression)}

    @cached_property
    def remarks(self) -> list[Remark]:
        filled = self.filled or Filled({}, [])
        said = [*filled.remarks, *map(not_counted, filled.left_out)]
        remarks = [Remark("paste", message, {}) for message in said]
        for name, roll in self.expressions.items():
            place = PLACES.get(name) if "ac" in self.fields else None
            if roll.parsed.labels:
                remarks += rules_words(name, roll, place)
            is_a_bonus = name == "save" or (place and place.key == "bonus")
            if is_a_bonus and any(dice.is_d20 for dice in dice_in(roll.parsed.tree)):
                message = f"The d20 is rolled anyway, so {roll.text} adds a second one."
                remarks.append(Remark(name, f"{message} Give only the bonus.", {}))
        on_types = {message: name for name, message in self._doubts_on_types()}  # once each
        return remarks + [Remark(name, message, {}) for message, name in on_types.items()]

    def _doubts_on_types(self) -> Iterator[tuple[str, str]]:
        """Each with its field. A type matters only once a defence names one."""
        defences = [each for name in DEFENCES for each in self._defence_list(name)]
        if all(each.name == ALL for each in defences):
            return
        for name, roll in self.expressions.items():
            key = _place_of(name).key
            if key not in ("damage", "once", "on_crit") or roll.text == "0":
                continue
            untyped = f"{roll.text} has no damage type"
            if damage.UNTYPED not in roll.by_type:
                for kind in damage.borrowing(roll.typed):
                    dice = notation.text(roll.by_type[kind])
                    advice = "If it is not, give each part its type."
                    yield name, f"All of {dice} is read as {kind}. {advice}"
            elif self.idle.keys() & DEFENCES:  # which says to give a type
                continue
            elif key == "damage":
                yield name, f"{untyped}, so no defence against a type applies to it."
            else:
                yield name, f"{untyped}, so it takes the attack's first."

    @property
    def idle_notices(self) -> list[str]:
        notices = []
        for name, why in self.idle.items():
            place, where = _place_of(name), str(self.fields[name].label)
            if place.line > 1:
                where += f", attack {place.line}"
            if place.build != "a":
                where += f", build {place.build.upper()}"
            notices.append(f"{where}: {why}")
        return notices

    @property
    def noted_fields(self) -> list[str]:
        """Those with a note that may change the answer."""
        urgent = [
            name
            for name, roll in self.expressions.items()
            if any(notice.urgent for notice in roll.parsed.notices)
        ]
        return [*(remark.field for remark in self.remarks), *self.idle, *urgent]

    @property
    def notices(self) -> list[str]:
        of_rolls = (notice for each in self.expressions.values() for notice in each.parsed.notices)
        urgent = [notice.message for notice in of_rolls if notice.urgent]
        return [remark.message for remark in self.remarks] + self.idle_notices + urgent
