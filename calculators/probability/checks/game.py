"""What a game's check is made of."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from ..chance import Chance
from ..notation.dice_roller import Face
from ..notation.rolling import roll_rule
from ..rules import outcome_chances, parse_rule, value_odds
from .real_dice import RealDice, WrongFaces, fate_faces_apart, named_faces

MOST_DICE = 50  # in a pool

Setup = Mapping[str, Any]  # by each control's key. A bonus is notation


class Kind(Enum):
    NUMBER = auto()
    DICE = auto()  # a number that counts towards the pool
    BONUS = auto()
    ADVANTAGE = auto()
    TICK = auto()


class Control(NamedTuple):
    key: str
    label: str
    kind: Kind
    default: int = 0
    values: range = range(MOST_DICE + 1)
    words: Sequence[str] = ()  # a tick box's meaning, or the names of advantage and disadvantage


class Outcome(NamedTuple):
    key: str
    name: str  # as the game's rule has it
    passes: bool


class Also(NamedTuple):
    """Something else that can happen on the same roll."""

    key: str
    name: str
    rule: Callable[[Setup], str]  # whose value is a test


class Die(NamedTuple):
    """One die, as it fell."""

    name: str  # as written after the d
    face: int
    marks: Sequence[str] = ()
    text: str = ""  # what it shows, if that is not its number


class Played(NamedTuple):
    outcome: Outcome | None  # None while a run of rolls goes on
    total: int
    dice: list[Die]
    remark: str = ""
    follow_up: str = ""  # the name of the roll that may come next
    state: Sequence[int] = ()  # what that roll needs to know


@dataclass(frozen=True)
class Game:
    name: str
    edition: str
    about: str  # the rule, in a sentence or two
    controls: Sequence[Control]
    outcomes: Sequence[Outcome]  # the best first
    rule: Callable[[Setup], str]  # it defines `total`, which is the number to show
    varied: tuple[str, range]  # a control, and its usual range
    order: str  # of the faces of real dice
    marks: Mapping[str, str] = field(default_factory=dict)  # for the dice of some names
    also: Sequence[Also] = ()
    aces: bool = False
    total_is: str = "Total"  # what the game calls that number
    rule_is: str = "it"  # what the rule covers, if that is not the whole check
    has_fate_dice: bool = False
    run: str = ""  # what a run of rolls is called, where they add up to one result

    def odds(self, setup: Setup) -> dict[Outcome, Chance]:
        chances = outcome_chances(parse_rule(self.rule(setup)).rule)
        return {outcome: chances.get(outcome.name, Chance(0, 1)) for outcome in self.outcomes}

    def also_odds(self, setup: Setup) -> dict[Also, Chance]:
        return {
            also: value_odds(parse_rule(also.rule(setup)).rule).at_least(1) for also in self.also
        }

    def play(self, setup: Setup, random: Random) -> Played:
        name, total, dice = self.by_the_rule(setup, random)
        outcome = next(outcome for outcome in self.outcomes if outcome.name == name)
        return Played(outcome, total, dice)

    def by_the_rule(self, setup: Setup, random: Random) -> tuple[str, int, list[Die]]:
        """The name of the rule's outcome, its total, and its dice."""
        rule = parse_rule(self.rule(setup)).rule
        played = roll_rule(rule, random)
        names, index = played.names, played.outcome
        assert index is not None  # every game's rule ends in "otherwise"
        dice = [self._die(face, name) for name, rolled in names.items() for face in rolled.faces]
        return rule.outcomes[index][0], names["total"].total, dice

    def _die(self, face: Face, name: str) -> Die:
        marks = [*filter(None, [self.marks.get(name)]), *face.marks]
        text = {1: "+", 0: "·", -1: "−"}[face.shows] if face.die.name == "F" else ""
        return Die(face.die.name, face.shows, marks, text)

    def judge(self, setup: Setup, typed: str) -> Played:
        """The verdict on real dice. Raises WrongFaces."""
        if not self.has_fate_dice:
            return self._judge(setup, typed)
        with suppress(WrongFaces):
            return self._judge(setup, typed)
        return self._judge(setup, fate_faces_apart(typed))

    def _judge(self, setup: Setup, typed: str) -> Played:
        named = named_faces(typed, [mark.lower() for mark in self.marks.values()])
        dice = RealDice(chain(*named.values()), self.aces)
        played = self.play(setup, dice)
        dice.finish()
        for name, faces in named.items():
            of_that_kind = [die.face for die in played.dice if name in map(str.lower, die.marks)]
            given = sum(face or 10 for face in faces)  # only a d10 lets a 0 get this far
            if name and faces and given != sum(of_that_kind):
                raise WrongFaces(f"Those are not this roll's {name} dice. Give {self.order}.")
        return played

    def is_restarted(self, setup: Setup, state: Sequence[int]) -> bool:
        """Whether a set-up starts from another count than the run that has this state did."""
        return False

    def judge_on(self, setup: Setup, state: Sequence[int], typed: str) -> Played:
        """The verdict on real dice, part of the way through a run."""
        raise NotImplementedError

    def going_on(self, setup: Setup, played: Played) -> Setup | None:
        """The set-up that a roll leaves, if its run of rolls is not over."""
        return None

    def follow(self, setup: Setup, state: Sequence[int], random: Random) -> Played:
        """The roll that a Played's `follow_up` offers."""
        raise NotImplementedError
