"""The gallery: questions that people ask, each with a rule that answers it."""

from functools import cache
from typing import Any
from urllib.parse import urlencode

from calculators.probability.budget import free_work

from .forms import RuleForm
from .results import RuleOdds


def _grid(first: str, last: int, second: str, low: int, high: int) -> dict[str, object]:
    return {"vary": first, "vary_to": last, "across": second, "across_from": low, "across_to": high}


# Each question's rule, with semicolons between its lines, and any numbers to vary.
GALLERY: dict[str, dict[str, tuple[str, dict[str, object]]]] = {
    "Role-playing games": {
        "How does a Blades in the Dark roll go, by the number of dice?": (
            "n = 2; pool = (n)d6; Critical: count(pool, 6) >= 2; Full: highest(pool) = 6; "
            "Partial: highest(pool) >= 4; Bad: otherwise",
            {"vary": "n", "vary_to": 6},
        ),
        "How often does a pool of d10s botch?": (
            "pool = 5d10; hits = count(pool, >=6); Botch: hits = 0 and count(pool, 1) > 0; "
            "Success: hits > 0; Failure: otherwise",
            {},
        ),
        "How wide is my best set in the One Roll Engine?": ("set(6d10)", {}),
        "What is the best of six ability scores?": ("highest(6 of (4d6kh3))", {}),
        "Will my six scores have a 15, and nothing under 8?": (
            "scores = 6 of (4d6kh3); Yes: highest(scores) >= 15 and lowest(scores) >= 8",
            {},
        ),
        "How does an Ironsworn move go at +2?": (
            "action = 1d6 + 2; challenge = 2d10; Strong hit: action > highest(challenge); "
            "Weak hit: action > lowest(challenge); Miss: otherwise",
            {},
        ),
        "How often does 3d6 succeed with doubles, for a stunt?": (
            "dice = 3d6; Stunt: dice + 2 >= 11 and set(dice) >= 2; Success: dice + 2 >= 11; "
            "Failure: otherwise",
            {},
        ),
        "What if a 20 rolls again and adds, and a 1 rolls again and subtracts?": (
            "a = 1d20; total = if a = 20 then a + 1d20 else if a = 1 then a - 1d20 else a",
            {},
        ),
        "Do I get five successes before three failures?": (
            "won = 0; lost = 0; repeat r = 1d20, won = won + (r >= 9), lost = lost + (r < 9) "
            "until won = 5 or lost = 3; Done: won = 5; Failed: otherwise",
            {},
        ),
        "What if danger dice cancel my action dice?": (
            "action = 3d6; danger = 2d6; best = highest(action without danger); "
            "Success: best = 6; Partial: best >= 4; Failure: otherwise",
            {},
        ),
        "Given that I hit, how often is it a critical?": (
            "die = 1d20; given die + 5 >= 18; Critical: die = 20; Ordinary: otherwise",
            {},
        ),
    },
    "Board and dice games": {
        "Who wins three dice against two in Risk?": (
            "attack = 3d6; defence = 2d6; "
            "wins = (nth(attack, 1) > nth(defence, 1)) + (nth(attack, 2) > nth(defence, 2)); "
            "Attacker wins both: wins = 2; One each: wins = 1; Defender wins both: otherwise",
            {},
        ),
        "What are the Yahtzee hands on one throw?": (
            "p = 5d6; Five of a kind: set(p) = 5; Four of a kind: set(p) = 4; "
            "Full house: set(p) = 3 and sets(p, 2) = 2; Large straight: run(p) = 5; "
            "Small straight: run(p) = 4; Three of a kind: set(p) = 3",
            {},
        ),
        "How likely is a Farkle with each number of dice?": (
            "n = 6; p = (n)d6; Farkle: count(p, {1, 5}) = 0 and set(p) < 3 and sets(p, 2) < "
            "3; Scores: otherwise",
            {"vary": "n", "vary_to": 6},
        ),
        "How many of 20 shots hit, then wound, then get past the save?": (
            "hits = count(20d6, >=3); wounds = count((hits)d6, >=4); unsaved = "
            "count((wounds)d6, <5)",
            {},
        ),
        "Does the shooter win at craps?": (
            "point = 2d6; repeat r = 2d6 until r = point or r = 7; "
            "Win: point in {7, 11} or (r = point and point in 4..10); Lose: otherwise",
            {},
        ),
        "How many rolls until I have seen every face?": (
            "seen = 0; repeat seen = seen + (1d6 > seen) until seen = 6; passes",
            {},
        ),
        "Is a bid of eight 4s good in liar's dice, with 1s wild?": ("count(20d6, {1, 4}) >= 8", {}),
        "Do I get a 6, a 5 and a 4 from five dice?": (
            "p = 5d6; Yes: count(p, 6) > 0 and count(p, 5) > 0 and count(p, 4) > 0",
            {},
        ),
    },
    "Designing a game": {
        "What is the chance of a success, by pool size and target?": (
            "dice = 4; target = 7; Success: count((dice)d10, >=target) >= 1",
            _grid("dice", 8, "target", 5, 10),
        ),
        "How does my pool do against theirs?": (
            "mine = 4; theirs = 3; a = count((mine)d6, >=5); b = count((theirs)d6, >=5); "
            "Win: a > b; Tie: a = b; Lose: otherwise",
            _grid("mine", 6, "theirs", 1, 6),
        ),
        "How many of my dice beat their highest?": ("count(5d6, >highest(2d6))", {}),
        "What do matching dice add, if each pair is worth 5 more?": (
            "p = 4d6; p + 5 * sets(p, 2)",
            {},
        ),
        "How long a run comes from mixed dice?": ("run({2d6+2d8+1d10})", {}),
        "How many people before two share a birthday?": (
            "people = 23; Shared: set((people)d365) >= 2",
            {"vary": "people", "vary_from": 10, "vary_to": 30},
        ),
    },
}


def query_for(rule: str, **more: object) -> str:
    return urlencode({"rule": rule.replace("; ", "\n"), **more})


@cache
def worked(rule: str) -> RuleOdds:
    with free_work():
        return RuleForm.example(query_for(rule))


def figures() -> dict[str, Any]:
    gallery = {
        topic: [
            (question, query_for(rule, **more), worked(rule))
            for question, (rule, more) in entries.items()
        ]
        for topic, entries in GALLERY.items()
    }
    return {"gallery": gallery}
