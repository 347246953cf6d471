"""A calculator's set-up: its query string, read by a form and turned into a result."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

from calculators.probability import TooCostly
from calculators.probability.budget import WORK_LIMIT, share_of_budget
from calculators.probability.lazy import cached_property
from calculators.readers.text import Unreadable
from calculators.storage.address import Address
from calculators.storage.entries import Run

from .buttons import Edge

ResultT = TypeVar("ResultT", covariant=True)

LONGEST_VALUE = (
    1600  # in an address: past every field's own limit, so that a cut value is still refused
)
MOST_TAPS = 100
STEPS = {"up": 1, "down": -1}
TOO_COSTLY = "That is too much work to do exactly. Try fewer dice, or dice with fewer sides."


class Control(NamedTuple):
    """What a template needs to draw one field."""

    name: str
    field: Any
    typed: str
    errors: tuple[str, ...]

    @property
    def default(self) -> str:
        return "" if self.field.initial is None else str(self.field.initial)


class Form(forms.Form):
    data: QueryDict

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data.copy())  # a copy, which `fill` can change

    @property
    def edited(self) -> list[str]:
        """The controls changed since the page was drawn, the latest last. Only a live page says."""
        return self.data.get("edited", "").split()

    def edited_after(self, cause: str) -> list[str]:
        edited = self.edited
        return edited[edited.index(cause) + 1 :] if cause in edited else []

    def fill(self, values: Mapping[str, str], cause: str) -> None:
        """Set some fields because the field `cause` changed, sparing any that were edited since."""
        spared = self.edited_after(cause)
        for name, value in values.items():
            if name not in spared:
                self.data[name] = value

    def full_clean(self) -> None:
        self.take_taps()
        super().full_clean()

    def take_taps(self) -> None:
        """Apply the steppers and chips that were pressed: "dice up", or "sides 8".

        A form that reads its fields before they are cleaned calls this sooner.
        """
        for tap in self.data.pop("tap", [])[:MOST_TAPS]:
            name, _, change = tap.rpartition(" ")
            if name in self.fields:
                self.tap(name, change)

    def tap(self, name: str, change: str) -> None:
        if change not in STEPS:
            self.data[name] = change
            return
        field: Any = self.fields[name]
        with suppress(forms.ValidationError):  # the field is marked as it is cleaned
            self.data[name] = field.stepped(self.data.get(name, ""), STEPS[change])

    def control(self, name: str) -> Control:
        field = self.fields[name]
        typed = self.data.get(name)
        if typed is None:
            typed = "" if field.initial is None else str(field.initial)
        return Control(name, field, typed, tuple(map(str, self.errors.get(name, ()))))

    def controls(self, *names: str) -> tuple[Control, ...]:
        return tuple(map(self.control, names))

    @property
    def messages(self) -> dict[str, list[str]]:
        return {name: [str(message) for message in errors] for name, errors in self.errors.items()}

    @property
    def first_message(self) -> str:
        return next(iter(self.messages.values()))[0]

    def checked(self) -> dict[str, Any]:
        """The values. Raises Unreadable with the first mistake, where there is no field to mark."""
        if not self.is_valid():
            raise Unreadable(self.first_message)
        return self.cleaned_data

    def mistakes(self, name: str) -> list[forms.ValidationError]:
        return self.errors[name].as_data() if name in self.errors else []

    def uses(self, *names: str) -> bool:
        """Whether any of these fields is off its default, so that its fold should open."""
        return any(self.typed(name) for name in names)

    def typed(self, name: str) -> list[str]:
        """What was typed in a field, unless that is nothing or the default."""
        return self._typed.get(name, [])

    @cached_property
    def _typed(self) -> dict[str, list[str]]:
        return {name: self.in_address(name) for name in self.fields}

    def in_address(self, name: str) -> list[str]:
        """The values that the page's address holds for a field.

        A form sends a line break as CR LF, and a script as LF. Both must give one address.
        """
        longest = max(LONGEST_VALUE, getattr(self.fields[name], "longest", 0) + 1)
        typed = self.data.get(name, "").replace("\r\n", "\n").strip()[:longest]
        return [typed] if typed not in ("", str(self.fields[name].initial)) else []

    def query(self, **changes: object) -> str:
        """The shortest query string for this set-up, with some changes.

        It never holds a CSRF token.
        """
        pairs = [
            (name, value)
            for name, values in self._typed.items()
            if name not in changes
            for value in values
        ]
        for name, change in changes.items():
            if isinstance(change, list):
                pairs += [(name, value) for value in change]
            elif change != "":
                pairs.append((name, str(change)))
        return urlencode(pairs)


class SetupForm(Form, Generic[ResultT]):
    costly_field: str | None = None  # where to report a set-up that is past the work budget
    too_costly = TOO_COSTLY
    real_dice = ""  # the field for dice that the visitor rolled, which hold for one check
    place = ""  # on the page, to go on from after a button has changed the set-up

    def compute(self) -> ResultT:
        """The result, from `cleaned_data`. May raise a ValidationError that names fields."""
        raise NotImplementedError

    @property
    def run(self) -> Run | None:
        """The run of rolls that this set-up's belong to, where they add up to one result."""
        return None

    def address(self, path: str) -> Address:
        return Address(path, self.query())

    def address_to_roll(self, path: str) -> Address:
        """Real dice are for one check, so the next starts without them."""
        return Address(path, self.query(**{self.real_dice: ""}))

    @classmethod
    def example(cls, query: str = "") -> ResultT:
        """The result for a set-up that is known to be good."""
        result = cls(QueryDict(query)).solve()
        assert result is not None, query
        return result

    def solve(self) -> ResultT | None:
        """The result, or None with the reasons in `messages`."""
        with share_of_budget(WORK_LIMIT):
            try:
                return self.compute() if self.is_valid() else None
            except forms.ValidationError as error:
                self.add_error(None, error)
            except TooCostly:
                self.refuse_as_too_costly()
        return None

    def insist(self) -> ResultT:
        """The result. Raises Unreadable with the first reason, where there is no page to mark."""
        result = self.solve()
        if result is None:
            raise Unreadable(self.first_message)
        return result

    def with_edge(self, edge: Edge) -> Mapping[str, object]:
        """The changes that give a sound set-up advantage or disadvantage, if it can have them."""
        return {}

    def refuse_as_too_costly(self) -> None:
        self.add_error(self.costly_field, self.too_costly)
