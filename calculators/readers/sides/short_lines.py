"""A creature in one short line: "Knight: AC 18, HP 40, 2x +6 2d6+3 slashing".

Each figure claims its words, and all the words that are left are named.
"""

import re
from fractions import Fraction
from itertools import product

from calculators.probability import audit, damage
from calculators.probability.attack import D20Roll

from ..creatures import Action, Attack, Creature
from ..creatures.statistics import DEFENCE_BY_WORD, INITIATIVE
from ..creatures.words import ABILITY, number
from ..text import DICE, DIE, NUMBER_WORDS, Unreadable, pattern, shortened
from .multiattack import stated_routine

LONGEST_HEAD = 60

ARMOUR, HEALTH = r"(?:armou?r class|ac)", r"(?:hit ?points?|hps?|health)"
AMOUNT = r"([0-9]{1,3},[0-9]{3}|[0-9]{1,9})(?![0-9]|[dx×.][0-9]|[x×])"
IN_BRACKETS = rf"(?: ?\((?:{DICE}|[a-z ,]{{0,30}}(?:armou?r|mail|shield|plate|leather|natural))\))?"
# Each with its label first, and with its number first
AC, HP = (
    (
        pattern(rf"(?<![a-z]){label} ?[:=]? ?{AMOUNT}{IN_BRACKETS}"),
        pattern(rf"(?<![\w+/.-]){AMOUNT} ?{label}\b"),
    )
    for label in (ARMOUR, HEALTH)
)
CHALLENGE = pattern(
    r"\b(?:challenge(?: rating)?|cr) ?[:=]? ?(1/[248]|0?\.(?:125|25|5)|[0-9]{1,2})"
    r"(?![0-9/]|\.[0-9])(?: \([0-9,]{1,7} xp\))?"
)
TYPE = damage.TYPE.pattern
DEFENCE = pattern(
    r"\b(?:damage )?((?a:res|vul|wea|imm))(?:ist(?:s|ant|ances?)?|n(?:erable|erabilit(?:y|ies))?|"
    r"k(?:ness(?:es)?)?|un(?:e|ity|ities))?:?(?: to| against)? "
    rf"((?:(?:,? and |,? or |, ?| ?[/&] ?| )?{TYPE}){{1,20}}+)(?: damage)?+"
    r"(?! \(?(?:from|except|unless|while|if|when|that|non-?magical)| [0-9]{1,2}(?:[,;]|$))"
)

EDGE = r"\(?(?:with |at )?\b(?:dis(?:adv(?:antage)?)?|adv(?:antage)?)\b\)?"
CONDITION = r" \(?(?:if|when|while|against|vs|on|once|per|unless|each round)\b"
# In "+5 1d8 +4 1d6", the +4 starts another attack.
TERM = (
    rf"(?:{DIE}(?!(?: {TYPE})?+{CONDITION})|[0-9]{{1,4}})(?![\w%])"
    rf"(?! ?to hit|[ /]{{1,3}}{DIE}| \({DIE})"
)
SUM = rf"(?:{DIE}|[0-9]{{1,4}})(?![\w%])(?: ?[-+] ?{TERM}){{0,8}}+"
KIND = rf"(?: ?{TYPE})?+(?: (?:damage|dmg)\b)?+"
LOT = rf"(?:(?:[0-9]{{1,4}} ?)?\({SUM}\)|{SUM}){KIND}"
AVERAGE = re.compile(r"[0-9]{1,4} ?(?=\()|[()]|(?i: damage| dmg)")
HOW_OFTEN = rf"(?:[0-9]{{1,3}}|{'|'.join(NUMBER_WORDS)})"
# How often, advantage, a weapon, the bonus and the damage. The first two may come later instead.
ATTACK = pattern(
    rf"(?:(?<![\w+-])(?:(?P<times>{HOW_OFTEN})"
    rf"(?: ?[x×*]| attacks?(?: at| of|[:,])?|(?= [a-z]{{2,20}}s ))|"
    r"[x×](?P<times_too>[0-9]{1,3})) ?)?"
    rf"(?:(?P<edge>{EDGE}) )?"
    rf"(?:(?<![\w'’])(?P<name>(?:(?!{EDGE}|(?:and|or|then)\b)[^\W\d][\w'’]{{1,20}}+:? ){{1,2}}?)"
    r"(?:\(?[x×](?P<times_named>[0-9]{1,3})\)?:? )?)?"
    r"(?:\b1?d20 ?)?(?<![0-9])(?P<bonus>[-+][0-9]{1,3}|\+ [0-9]{1,3}(?= to hit))(?![\w])"
    rf"(?: to[ -]hit| hit| atk| attack)?(?: (?P<edge_too>{EDGE}))?"
    r"(?: [x×](?P<times_between>[0-9]{1,3}))?"
    r"(?: ?[,;/:|] ?| for | - | |(?=\())(?:(?:damage|dmg|hit):? )?(?P<bracket>\()?"
    rf"(?P<damage>{LOT}(?:(?: ?\+ ?| plus | and )(?={TERM}|[0-9]{{1,4}} \()"
    rf"{LOT}(?!{CONDITION})){{0,4}}+)"
    rf"(?(bracket)\)(?P<kind>{KIND}))(?! (?:attacks|ft|feet)\b)"
    rf"(?:,? \(?(?:[x×] ?(?P<times_after>[0-9]{{1,3}})|(?P<twice>twice)|(?P<times_last>{HOW_OFTEN})"
    r"(?: attacks|[x×]))\b\)?(?=[,;.]|$| \(?(?:with |adv|dis)))?"
    rf"(?:,? (?P<edge_after>{EDGE})(?=[,;.]|$))?"
)
TIMES = ("times", "times_too", "times_named", "times_between", "times_after", "times_last")
IS_A_CHOICE = pattern(r"\bor $")
NO_WEAPON = pattern(
    rf"{audit.WORDS.pattern}|\b(?:{ABILITY}|init|initiative|saves?|heals?|once|day|if|when)\b"
)
FIGURE = pattern(
    rf"(?<![a-z])(?:{ARMOUR}|{HEALTH})(?![a-z])|\bcr ?[0-9]|"
    rf"\binit\b|(?<!\w)[-+][0-9]|\b(?:resists|(?:immune|vulnerable|resistant) to)\b"
)
UNCLAIMED = re.compile(r"[^\0]+")
NO_ATTACK = pattern(r"\bno attacks?\b")
BETWEEN = pattern(
    r"(?:[^\w!]|_|\b(?:an?|and|then|plus|with|w(?=/)|at|has|each|atk|(?:no |multi)?attacks?|"
    r"speed:? [0-9]{1,3}(?: ?ft)?)\b)*+"
)
AFTER_A_NAME = pattern(r"(?: (?:with|w/|has|have|each|at))++$")
DAMAGE_FIRST = pattern(
    rf"(?<=[,;] )(?<!hit, )({DICE}{KIND}),? (?:at )?([-+][0-9]{{1,2}} to hit)"
    r"(?=[,;.]? ?(?:$|[a-ce-z]))"
)
# "+7/+2 1d8+4", or with damage for each: "+8/+8 1d8+5/2d6+5"
SLASHED = pattern(
    rf"(?<![\w/])(\+[0-9]{{1,2}}(?:/\+[0-9]{{1,2}}){{1,5}}+)(?: to hit)?,? "
    rf"({DICE}{KIND}(?:/{DICE}{KIND}){{0,5}}+)(?=[,;.]|$)"
)
# What the last dice of a hit are for: "1d6+4 plus 3d6 sneak attack"
SOURCE = pattern(
    r" \(?(?:from |for )?(?:(?P<once>sneak(?: attack)?|colossus slayer|divine strike)|"
    r"(?P<spent>(?:divine )?smite)|hex|hunter['’]?s mark|rage)(?: damage)?\)?(?=[,;.]|$)"
)
ADDED = pattern(rf"(?:\+| plus | and ) ?{DIE}|[-+] ?[0-9]{{1,4}} ?(?:\+|plus)")
RANGED = pattern(r"bow\b|sling|javelin|dart|bolt|blast")


def head_length(line: str) -> int:
    """Of the name and count that a line opens with."""
    figures = armour_and_health(line)
    starts = [found.start() for found in (*figures, FIGURE.search(line)) if found]
    end = min(starts, default=len(line))
    colon = line.find(":", 0, end)
    head = line[: end if colon < 0 else colon].rstrip(" \t,;:|=(-")
    return len(AFTER_A_NAME.sub("", head)) if len(head) <= LONGEST_HEAD else len(head)


def read_figures(name: str, words: str) -> Creature:
    """What a line says after the name. It may lack an AC or hit points."""
    words = SLASHED.sub(_one_by_one, DAMAGE_FIRST.sub(r"\2 \1", words))
    creature = Creature(name, has_statistics=True)
    armour, health = armour_and_health(words)
    if armour:
        creature.ac = int(armour[1].replace(",", ""))
    if health:
        creature.hp = int(health[1].replace(",", ""))
    words = _blanked(words, [armour, health])
    if all(armour_and_health(words)):
        raise Unreadable("Put each creature on a line of its own.")
    if challenge := CHALLENGE.search(words):
        creature.cr = Fraction(challenge[1])
    if initiative := INITIATIVE.search(words):
        creature.initiative = number(initiative[1])
    used = [challenge, initiative]
    for defence in DEFENCE.finditer(words):
        kinds = creature.defences.setdefault(DEFENCE_BY_WORD[defence[1].lower()], [])
        kinds += damage.TYPE.findall(defence[2].lower())
        used.append(defence)
    rest = _read_attacks(_blanked(words, used), creature)
    for stray in UNCLAIMED.findall(rest):
        if not BETWEEN.fullmatch(stray):
            creature.left_out.append(shortened(stray.strip(" ,;:.|"), audit.LONGEST_QUOTE))
    return creature


def mixes_weapons(creature: Creature) -> bool:
    """A bow and a sword are more often a choice than one turn."""
    names = [action.name for turn in creature.routines for action, _ in turn if action.name]
    return len({bool(RANGED.search(name)) for name in names}) > 1


def _one_by_one(found: re.Match[str]) -> str:
    bonuses, damages = found[1].split("/"), found[2].split("/")
    if len(damages) == 1:
        damages *= len(bonuses)
    if len(damages) != len(bonuses):
        return found[0]
    return ", ".join(map(" ".join, zip(bonuses, damages, strict=True)))


def armour_and_health(words: str) -> tuple[re.Match[str] | None, re.Match[str] | None]:
    """In "16 AC 12 hp", the 12 is not the AC."""
    armours, healths = (
        [found for form in forms if (found := form.search(words))] for forms in (AC, HP)
    )
    for armour, health in product(armours, healths):
        if armour.span(1) != health.span(1):
            return armour, health
    if armours:
        return armours[0], None
    return None, next(iter(healths), None)


def _blanked(words: str, used: list[re.Match[str] | None]) -> str:
    for found in filter(None, used):
        words = words[: found.start()] + "\0" * len(found[0]) + words[found.end() :]
    return words


def _read_attacks(words: str, creature: Creature) -> str:
    """Returns the words that are left."""
    used: list[re.Match[str] | None] = []
    sources: list[tuple[Action, re.Match[str]]] = []
    for found in ATTACK.finditer(words):
        is_a_choice = IS_A_CHOICE.search(words, max(0, found.start() - 4), found.start())
        if not is_a_choice and not NO_WEAPON.search(found["name"] or ""):
            creature.actions.append(_action(found))
            used.append(found)
            if ADDED.search(found["damage"]) and (source := SOURCE.match(words, found.end())):
                sources.append((creature.actions[-1], source))
                used.append(source)
    if not creature.actions:
        return words
    words = _blanked(words, used)
    routine = [(action, action.times) for action in creature.actions]
    if stated := stated_routine(words, creature.actions):
        routine, phrase = stated
        words = _blanked(words, [phrase])
    creature.routines = [routine]
    for action, source in sources:
        if source["spent"] or (source["once"] and dict(routine).get(action, 0) > 1):
            name = source["spent"] or source["once"]
            creature.left_out.append(f"The limit on {name}: it is added to every hit")
    return words


def _action(found: re.Match[str]) -> Action:
    typed = AVERAGE.sub("", found["damage"] + (found["kind"] or "")).lower()
    typed = re.sub(r" ?([-+]) ?", r"\1", re.sub(" plus | and ", "+", typed))
    typed = re.sub(rf"({TYPE})\+", r"\1 + ", re.sub(r"(?<=[0-9])(?=[a-z]{4})", " ", typed))
    traits = {}
    if edge := found["edge"] or found["edge_too"] or found["edge_after"]:
        is_worse = "dis" in edge.lower()
        traits["advantage"] = str(D20Roll.DISADVANTAGE if is_worse else D20Roll.ADVANTAGE)
    times = next(filter(None, found.group(*TIMES)), "2" if found["twice"] else "1")
    return Action(
        (found["name"] or "").strip(" :"),
        attack=Attack(number(found["bonus"]), typed, traits=traits),
        times=int(times) if times.isdecimal() else NUMBER_WORDS.get(times.casefold(), 1),
    )
