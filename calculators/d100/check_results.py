import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from calculators.charts import Chart, Share, Shares
from calculators.probability import Chance, Distribution, notation
from calculators.probability.lazy import cached_property
from calculators.probability.percentile.check import Check, contest
from calculators.probability.percentile.games import FAILURES, Bonus, Game
from calculators.storage.entries import Entry, Faces, Meaning, Offer
from calculators.storage.roll_log import fair_dice
from calculators.web.buttons import Button, ButtonKind
from calculators.web.formats import percent, plural, signed
from calculators.web.notation import Cup, part_of
from calculators.web.presses import Follows
from calculators.web.replies import Rows, Tables
from calculators.web.sheets.lines import SheetLine

from .sanity import SHOCK, Loss

PLAIN_SUCCESSES = ("regular", "success")
CONTEST_WORDS = {"win": "You win", "lose": "You lose", "tie": "A tie", "both_fail": "Both fail"}
# Call of Cthulhu allows no push on a Sanity, Luck or combat roll. A roll's label is all that tells
# us.
NEVER_PUSHED = re.compile(
    r"\b(san|sanity|luck|dodge|fighting|brawl|firearms?|handguns?|pistol|revolver|rifle|shotgun|smg|"
    r"(sub)?machine ?gun|heavy weapons?|flamethrower|bow|axe|"
    r"sword|spear|whip|flail|garrote|chainsaw|knife)\b",
    re.IGNORECASE,
)
SANITY = re.compile(r"\b(san|sanity)\b", re.IGNORECASE)
NEVER_BOUGHT = re.compile(r"\b(san|sanity|luck)\b", re.IGNORECASE)


def bonus_name(game: Game, bonus: int) -> str:
    if not bonus:
        return ""
    if game.bonus == Bonus.ADVANTAGE:
        return "Advantage" if bonus > 0 else "Disadvantage"
    kind = "bonus" if bonus > 0 else "penalty"
    return plural(abs(bonus), f"{kind} die", f"{kind} dice")


def written(faces: Sequence[int]) -> str:
    """Faces as runs: 01–10, 12."""
    runs = []
    for _, pairs in groupby(enumerate(faces), lambda pair: pair[1] - pair[0]):
        first, *others = (face for _, face in pairs)
        runs.append(f"{first:02}–{others[-1]:02}" if others else f"{first:02}")
    return ", ".join(runs) or "none"


class Level(NamedTuple):
    name: str
    faces: str
    chance: Chance
    passes: bool
    only_on: str  # the passing faces, where a modifier puts the difficulty's limit inside the level

    @property
    def sign(self) -> str:
        if self.only_on:
            return "±"
        return "✓" if self.passes else "✗"


@dataclass(frozen=True)
class CheckOdds(Follows):
    check: Check
    opposed: int | None = None
    face: int | None = None
    label: str = ""
    loss: Loss | None = None

    @cached_property
    def lost(self) -> Distribution | None:
        return self.loss.odds(self.check) if self.loss else None

    @property
    def notices(self) -> list[str]:
        is_sanity = self.loss or SANITY.search(self.label)
        if is_sanity and self.check.bonus and self.check.game.bonus == Bonus.TENS_DICE:
            return ["The rules give Sanity no extra dice."]
        return []

    def what_follows(self, face: int) -> str:
        """What follows from a roll of real dice."""
        if self.loss:
            return f"You lose {notation.text(self.loss.dice_for(self.check, face))} Sanity."
        return self.luck_for(face)

    def luck_for(self, face: int) -> str:
        """What would buy a success, where Call of Cthulhu lets Luck be spent."""
        check = self.check
        is_barred = self.loss or self.opposed is not None or NEVER_BOUGHT.search(self.label)
        passing = [each for each in check.game.faces if each < face and check.passes(each)]
        if is_barred or not passing or not check.can_push(face):
            return ""
        return f"{face - passing[-1]} Luck would make it a success."

    def _level(self, name: str, faces: Sequence[int]) -> Level:
        passing = [face for face in faces if self.check.passes(face)]
        only_on = written(passing) if 0 < len(passing) < len(faces) else ""
        return Level(name, written(faces), self.check.chance_of(faces), bool(passing), only_on)

    @cached_property
    def levels(self) -> list[Level]:
        return [self._level(name, faces) for name, faces in self.check.faces_by_level.items()]

    @property
    def success_levels(self) -> list[Level]:
        if not self.check.game.success_levels:
            return []
        faces = defaultdict(list)
        for face in self.check.game.faces:
            faces[self.check.success_levels(face)].append(face)
        return [self._level(name, group) for name, group in faces.items()]

    @property
    def passing_faces(self) -> str:
        return written([face for face in self.check.game.faces if self.check.passes(face)])

    @property
    def outcomes(self) -> list[tuple[str, Chance, bool]]:
        return [(level.name.capitalize(), level.chance, level.passes) for level in self.levels]

    @property
    def shades(self) -> dict[int, str]:
        """For the grid of faces."""
        return {face: self._shade(face) for face in self.check.game.faces}

    def _shade(self, face: int) -> str:
        level = self.check.level(face)
        if not self.check.passes(face):
            return "worst" if level == "fumble" else ""
        if level in PLAIN_SUCCESSES:
            return "passes"
        return "better" if level == "hard" else "best"

    @property
    def thresholds(self) -> list[str]:
        """For a character card: where the better successes end, and where fumbles begin."""
        runs = {
            name: faces
            for name, faces in reversed(self.check.faces_by_level.items())
            if faces and faces[-1] - faces[0] + 1 == len(faces)
        }
        found = [
            f"{name.capitalize()} {faces[-1]}"
            for name, faces in runs.items()
            if name not in (*PLAIN_SUCCESSES, *FAILURES) and faces[-1] > 1
        ]
        if fumbles := runs.get("fumble"):
            found.append(f"Fumble {fumbles[0]}+" if fumbles[1:] else f"Fumble {fumbles[0]}")
        return found

    @property
    def pushes(self) -> bool:
        return self.check.game.pushes and not (self.loss or NEVER_PUSHED.search(self.label))

    @cached_property
    def contest(self) -> dict[str, Chance]:
        return {} if self.opposed is None else self.check.against(self.opposed)

    @property
    def setup(self) -> str:
        check, game = self.check, self.check.game
        is_default = check.difficulty == next(iter(game.difficulties), "")
        parts = [
            f"{game.name} skill {check.base}",
            "" if is_default else check.difficulty.replace("-", " "),
            signed(check.modifier),
            bonus_name(game, check.bonus).lower(),
            "" if self.opposed is None else f"against {self.opposed}",
            f"Sanity loss {self.loss}" if self.loss else "",
        ]
        return ", ".join(filter(None, parts))

    def verdict(self, face: int, check: Check | None = None) -> tuple[str, str]:
        """The words for a face, and their tone."""
        check = check or self.check
        level, passes = check.level(face), check.passes(face)
        words = level if level in (*FAILURES, "success") else f"{level} success"
        if level not in FAILURES and not passes:
            words = f"failure (only {level})"
        extra = f", {levels} SL" if (levels := check.success_levels(face)) else ""
        return words.capitalize() + extra, "good" if passes else "bad"

    @property
    def title(self) -> str:
        answer = percent(self.check.chance)
        if self.contest:
            answer = f"{percent(self.contest['win'])} to win"
        return f"{self.label + ', ' if self.label else ''}{self.setup}: {answer}"

    @property
    def summary(self) -> str:
        levels = ", ".join(f"{level.name} {percent(level.chance)}" for level in self.levels)
        text = f"{self.setup} passes {percent(self.check.chance)} of the time: {levels}."
        if self.face is None:
            return text
        verdict, _ = self.verdict(self.face)
        return f"{text} Rolled {self.face:02}: {verdict}."

    @property
    def charts(self) -> dict[str, Callable[[], Chart]]:
        return {"levels": self._chart}

    def _chart(self) -> Chart:
        shares = [
            Share(
                f"{level.name.capitalize()} {level.sign}",
                float(level.chance),
                percent(level.chance),
                level.passes,
            )
            for level in self.levels
            if level.chance.ways
        ]
        return Shares("Chance of each result (✓ passes)", shares)

    def as_json(self) -> dict[str, Any]:
        check = self.check
        return {
            "chance": float(check.chance),
            "levels": {level.name: float(level.chance) for level in self.levels},
            "faces": check.faces_by_level,
            "with_push": float(check.chance_with_push)
            if check.game.pushes and not self.loss
            else None,
            "success_levels": {level.name: float(level.chance) for level in self.success_levels}
            or None,
            "opposed": {result: float(chance) for result, chance in self.contest.items()} or None,
            "notices": self.notices,
            "face_level": None if self.face is None else check.level(self.face),
            "face_passes": None if self.face is None else check.passes(self.face),
            "loss": self.lost
            and {"mean": float(self.lost.mean), "five_or_more": float(self.lost.at_least(SHOCK))},
        }

    @property
    def tables(self) -> Tables:
        tables = {"levels": lambda: _level_table(self.levels)}
        if self.check.game.success_levels:
            tables["success-levels"] = lambda: _level_table(self.success_levels)
        if self.contest:
            tables["opposed"] = self._opposed_table
        return tables

    def _opposed_table(self) -> Rows:
        yield "result", "chance"
        yield from ((result, float(chance)) for result, chance in self.contest.items())

    @property
    def button(self) -> Button:
        what = self.setup.removeprefix(f"{self.check.game.name} ")
        label = self.label or ("Sanity roll" if self.loss else "")
        return Button(
            ButtonKind.CHECK, label, what, chance=self.contest.get("win", self.check.chance)
        )

    def roll(self, random: Random = fair_dice, pushed: bool = False) -> list[Entry]:
        if self.opposed is not None:
            return [self._contested(*self.check.sides(self.opposed), random)]
        roll = self._entry(*_rolled(self.check, random))
        if pushed:
            meaning = replace(roll.meaning, remark="")
            return [replace(roll, what=f"{self.setup}, pushed", meaning=meaning, offer=None)]
        return [self._with_its_loss(roll, self.check, random)]

    def _with_its_loss(self, roll: Entry, check: Check, random: Random) -> Entry:
        if not self.loss:
            return roll
        dice = Cup(random).roll(self.loss.dice_for(check, roll.total))
        lost = replace(part_of(dice, "Sanity lost"), total=max(0, dice.total))
        shock = f"A loss of {SHOCK} or more calls for an INT roll." if lost.total >= SHOCK else ""
        return replace(roll, parts=[lost], meaning=replace(roll.meaning, remark=shock))

    def typed(self, last: Entry | None = None) -> list[Entry]:
        assert self.face is not None
        return [replace(self._entry(Faces("percentile", [self.face]), self.face), is_typed=True)]

    def _entry(self, dice: Faces, face: int) -> Entry:
        verdict, tone = self.verdict(face)
        meaning = Meaning(verdict, tone, " ".join(self.notices), remark=self.what_follows(face))
        can_push = self.pushes and self.opposed is None and self.check.can_push(face)
        offer = Offer("Push the roll") if can_push else None
        return Entry(self.setup, [dice], face, self.label, meaning, offer=offer)

    def _contested(self, mine: Check, theirs: Check, random: Random) -> Entry:
        dice, face = _rolled(mine, random)
        their_dice, their_face = _rolled(theirs, random)
        result = contest(mine.standing(face), theirs.standing(their_face))
        my_verdict, _ = self.verdict(face, mine)
        their_verdict, _ = self.verdict(their_face, theirs)
        note = f"You: {my_verdict}. They rolled {their_face:02}: {their_verdict}."
        tone = {"win": "good", "lose": "bad"}.get(result, "")
        throws = [dice, replace(their_dice, marks=["theirs"])]
        roll = Entry(
            self.setup, throws, face, self.label, Meaning(CONTEST_WORDS[result], tone, note)
        )
        return self._with_its_loss(roll, mine, random)

    def follow(self, last: Entry) -> list[Entry]:
        return self.roll(pushed=True)


@dataclass(frozen=True)
class Card(Follows):
    name: str
    skills: list[CheckOdds]
    pick: int | None
    notices: list[str]

    def as_json(self) -> dict[str, Any]:
        return {
            "skills": [[skill.label, skill.check.base] for skill in self.skills],
            "notices": self.notices,
        }

    @property
    def as_a_sheet(self) -> str:
        lines = (SheetLine(skill.label, f"{skill.check.base}%") for skill in self.skills)
        return "\n".join(map(str, lines))

    def roll(self, random: Random = fair_dice, pushed: bool = False) -> list[Entry]:
        return [] if self.pick is None else self.skills[self.pick - 1].roll(random, pushed)

    def follow(self, last: Entry) -> list[Entry]:
        return self.roll(pushed=True)


def _level_table(levels: Sequence[Level]) -> Rows:
    yield "level", "faces", "chance", "passes"
    for level in levels:
        passes = {"±": "partly", "✓": "yes", "✗": "no"}[level.sign]
        yield level.name, level.faces.replace("–", " to "), float(level.chance), passes


def _rolled(check: Check, random: Random) -> tuple[Faces, int]:
    faces = check.throw(random)
    kept = check.kept(faces)
    if len(faces) == 1:
        return Faces("percentile", faces), kept
    marks = ["kept" if index == faces.index(kept) else "dropped" for index in range(len(faces))]
    shape = "shared-units" if check.game.bonus == Bonus.TENS_DICE else "percentile"
    return Faces(shape, faces, marks), kept
