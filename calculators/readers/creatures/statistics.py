"""The top of a stat block: AC, hit points, abilities, saves, skills, defences and challenge."""

import re
from fractions import Fraction

from calculators.probability import damage

from ..text import ABILITIES, DICE, DIE, pattern
from .creature import Creature, System
from .passage import Passage
from .words import ABILITY, ARMOUR, ENCHANTMENT, LEVEL, SAVE_NAME, SIGNED, number, short_name

SKILLS = (
    *("Acrobatics", "Animal Handling", "Arcana", "Athletics", "Deception", "History", "Insight"),
    *("Intimidation", "Investigation", "Medicine", "Nature", "Perception", "Performance"),
    *("Persuasion", "Religion", "Sleight of Hand", "Stealth", "Survival"),
)

HIT_POINTS = pattern(
    rf"\b(?:hit ?points?|hp)\b[:.=]? ?([0-9]{{1,4}})\b"
    rf"(?: ?[(\[] ?{DIE}(?: ?[-+] ?[0-9]{{1,4}})?(?:[)\]]|(?=[;,])))?|"
    r"(?<![\w+-])(?:(?<![a-z] )|(?=[0-9]{1,2} HP, [0-9]))([0-9]{1,4}) ?hp(?=[),;]| each|$)"
)
HIT_DICE = pattern(
    r"\b(?:hit dice|hd|hit points|hp)\b[:.=]? ?(?:1/[24] ?)?([0-9]{0,3})(?:d([0-9]{1,2}))?"
    r"(?: ?([-+] ?[0-9]{1,3}+)(?! ?[-+]))?"
)
INITIATIVE = pattern(rf"\binit(?:iative)?\b[:.]? ?(?:dex )?({SIGNED}|0)")
CHALLENGE = pattern(
    r"\b(?:challenge(?: rating)?|cr)\b[:.]? ?([0-9]{1,2}(?:/[1-9]|\.[0-9]{1,3})?)(?![0-9])"
)
# All six abilities, across or down, with scores, modifiers or saves
ABILITY_TABLE = pattern(
    rf"\b{ABILITY}(?:[ ,:;/()]{{0,5}}+(?:{ABILITY}|(?:mod(?:ifier)?|save|score|ability)s?\b|"
    r"[-+]? ?[0-9]{1,2}(?![0-9%]|d[0-9]))){11,60}+\)?"
)
LETTERED = re.compile(", ".join(rf"{letter} ({SIGNED})" for letter in [*"SDCIW", "Ch"]))
SAVES = pattern(rf"\b(?:saving throws?|saves?|sv)\b[:.]? ?(?:[,;]? ?{SAVE_NAME}[:.]? ?{SIGNED})++")
THREE_SAVES = pattern(
    rf"(?:\b(?:fort|ref|will)[a-z]{{0,5}}:? ?{SIGNED}[,;]? ?(?:\([^()]{{1,80}}\)[,;]? ?)?){{2,3}}"
)
SAVE = pattern(rf"\b({SAVE_NAME})[:.]? ?({SIGNED})")
SKILLS_LABEL = pattern(r"\bskills\b[:.]?")
LISTED_SKILL = pattern(
    r"[,;]?\s?(?P<name>[^\W\d](?:(?![dD][0-9])[\w'’ &-]){1,30}?(?: \([^()0-9]{1,30}\))?):? ?"
    rf"(?P<bonus>{SIGNED})(?:,? \((?:[\w ]{{1,30}}: )?"
    rf"(?P<other>{SIGNED}) (?P<when>[^()0-9]{{1,60}})\))?"
)
KNOWN_SKILL = pattern(rf"(?<!passive )\b({'|'.join(SKILLS)})[:.]? ({SIGNED})")
DEFENCE = re.compile(
    r"(?<!Condition )\b(?:Damage )?((?i:resistances|vulnerabilities|immunities)|Weaknesses):? "
    r"((?:(?!Damage |Condition |Senses|Resistances|Weaknesses|Immunities)[^\n.]){1,300})"
)
DEFENCE_BY_WORD = {"res": "resist", "vul": "vulnerable", "wea": "vulnerable", "imm": "immune"}
GEAR = re.compile(r"^(?:Items|Gear)\b.*", re.MULTILINE)
IN_GEAR = pattern(rf"{ENCHANTMENT.pattern}|[x×] ?[0-9]")
# Understood, and nothing to roll
SETTLED = pattern(
    rf"\b(?:pb|proficiency(?: bonus)?)\b[:.]? ?{SIGNED}|\bact(?:ion dice)?:? 1?d20\b(?! ?\+)|"
    rf"\b(?:na|n(?:o\.|umber) (?:appearing|enc\.?)):? (?:{DICE}|[0-9]{{1,2}})(?: \({DICE}\))?|"
    r"\bd ?[0-9]{1,2},? w ?[0-9]{1,2},? p ?[0-9]|"
    r"\bmaneuver dc:? [0-9]{1,2}|\+[1-3](?= (?:[a-z]{1,12} ){0,3}(?:armor|shield|mail))"
)


def read_statistics(passage: Passage, creature: Creature) -> None:
    if armour := passage.take(ARMOUR):
        creature.ac = int(armour[2] or armour[1])  # of 7 [12], the one that counts upwards
    creature.hp = _hit_points(passage)
    if challenge := passage.take(CHALLENGE) or passage.take(LEVEL):
        creature.cr = Fraction(challenge[1])
    listed_saves = _listed_saves(passage)
    modifiers, saves = _abilities(passage)
    if creature.game != System.PATHFINDER:  # where an ability is no save
        creature.saves = saves
    creature.saves |= listed_saves
    creature.skills = _skills(passage)
    if stated := passage.take(INITIATIVE):
        creature.initiative = number(stated[1])
    elif creature.game == System.PATHFINDER:
        creature.initiative = creature.skills.get("Perception")
    else:
        creature.initiative = modifiers.get("Dex")
    creature.defences = _defences(passage)
    passage.take_all(SETTLED)
    for gear in GEAR.finditer(passage.text):
        passage.take_all(IN_GEAR, gear.span())


def _hit_points(passage: Passage) -> int | None:
    """As printed, or else the average of its hit dice."""
    found = list(passage.free(HIT_POINTS))
    # Its own start a line or have a label, which those of its web or its eyes may not.
    found.sort(key=lambda each: (each.start() not in passage.lines, not each[1]))
    if found:
        passage.claim(found[0].span())
    dice = [each for each in passage.take_all(HIT_DICE) if each[2]]
    if found:
        return int(found[0][1] or found[0][2])
    if not dice:
        return None
    count, sides, modifier = dice[0].groups()
    return max(1, int(count or 1) * (int(sides) + 1) // 2 + number(modifier or "0"))


def _abilities(passage: Passage) -> tuple[dict[str, int], dict[str, int]]:
    """The modifiers and the saves, of all six or of none."""
    if lettered := passage.take(LETTERED):
        modifiers = dict(zip(ABILITIES, map(number, lettered.groups()), strict=True))
        return modifiers, dict(modifiers)
    for table in passage.free(ABILITY_TABLE):
        names = [name[:3].title() for name in re.findall(ABILITY, table[0], re.IGNORECASE)]
        figures = _by_ability(re.findall(r"(?:[-+] ?)?[0-9]++", table[0]))
        if figures and sorted(names[:6]) == sorted(ABILITIES):
            passage.claim(table.span())
            mods, saves = zip(*map(_modifier_and_save, figures), strict=True)
            return dict(zip(names, mods, strict=False)), dict(zip(names, saves, strict=False))
    return {}, {}


def _by_ability(figures: list[str]) -> list[list[str]]:
    each, spare = divmod(len(figures), len(ABILITIES))
    if spare or not 1 <= each <= 3:
        return []
    if all(figure.isdecimal() for figure in figures[:6]):  # a row of scores, then any other rows
        return [figures[column::6] for column in range(6)]
    return [figures[start : start + each] for start in range(0, len(figures), each)]


def _modifier_and_save(figures: list[str]) -> tuple[int, int]:
    first, *others = figures
    if first.isdecimal() and first != "0":
        figures = others or [str((int(first) - 10) // 2)]
    return number(figures[0]), number(figures[-1])


def _listed_saves(passage: Passage) -> dict[str, int]:
    saves = {}
    for listed in (SAVES, THREE_SAVES):
        if found := next(passage.free(listed), None):
            for save in passage.take_all(SAVE, found.span()):
                saves[short_name(save[1])] = number(save[2])
    return saves


def _skills(passage: Passage) -> dict[str, int]:
    skills: dict[str, int] = {}
    label = SKILLS_LABEL.search(passage.flat)
    at = label.end() if label else len(passage.text)
    while (skill := LISTED_SKILL.match(passage.text, at)) and passage.is_free(skill.span()):
        if skills and skill[0].startswith("\n"):
            break
        passage.claim(skill.span())
        skills[_titled(skill["name"])] = number(skill["bonus"])
        if skill["other"]:  # Stealth +4 (+6 in the dark)
            skills[f"{_titled(skill['name'])} {skill['when']}"] = number(skill["other"])
        at = skill.end()
    for skill in list(passage.free(KNOWN_SKILL)):
        bonus = number(skill[2])
        if skills.setdefault(_titled(skill[1]), bonus) == bonus:
            passage.claim(skill.span())
    return skills


def _titled(name: str) -> str:
    return name.title().replace(" Of ", " of ").replace("'S", "'s")


def _defences(passage: Passage) -> dict[str, list[str]]:
    """Only those that always hold: not "slashing from nonmagical attacks"."""
    defences: dict[str, list[str]] = {}
    for found in DEFENCE.finditer(passage.text):
        lists = found[2].lower().split(";")
        plain = [each for each in lists if not re.search(r"from|nonmagical|that|except", each)]
        if kinds := damage.TYPE.findall(" ".join(plain)):
            defences.setdefault(DEFENCE_BY_WORD[found[1][:3].lower()], kinds)
    return defences
