"""Pool questions and loops from text to answer, beside Icepool, each in a new process (Linux).

Icepool's side uses its multiset operators and built-in evaluators, and for a loop `map` with
repeat="inf", as its manual does. Both warm their code on the same question with three-sided dice,
which shares no cache entry with the real one.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

import icepool
from icepool import Die, Pool, d, multiset_function

from calculators.probability import work_budget
from calculators.probability.rules import parse_rule, value_odds

from .timing import finish, in_a_new_process

REPEATS = 5


def set_and_run(pool: Any) -> Any:
    return pool.largest_count(), pool.largest_straight()


def hits_and_ones(sides: int) -> Any:
    counted = 30 @ d(sides).map(lambda face: icepool.Vector([face >= sides - 1, face == 1]))
    return counted.map(lambda hits, ones: hits + 100 * ones, star=True)


def set_and_pairs(pool: Any) -> Any:
    return pool.largest_count(), pool.keep_counts(">=", 2).unique().size()


def exploding(sides: int, dice: int) -> Any:
    return d(sides).explode_to_pool(dice, depth=12 if sides > 3 else 2)


def paired(pair: Any) -> Any:
    return pair.map(lambda first, second: first + 100 * second, star=True)


def running_total(sides: int) -> Any:
    die = d(sides)
    return Die([0]).map(lambda total: total if total >= 100 else total + die, repeat="inf")


def pig_turn(sides: int) -> Any:
    def step(turn: int, roll: int) -> int:
        if turn < 0 or turn >= 20:
            return turn
        return -1 if roll == 1 else turn + roll

    return Die([0]).map(step, d(sides), repeat="inf").map({-1: 0})


def craps(sides: int) -> Any:
    def step(point: int, roll: int) -> int:
        """A point that is made becomes 1, and one that is lost 0."""
        if point > 1 and roll in (point, sides + 1):
            return int(roll == point)
        return point

    dice = 2 @ d(sides)
    return dice.map(step, dice, repeat="inf")


def challenge(sides: int) -> Any:
    def step(score: tuple[int, int], is_won: bool) -> tuple[int, int]:
        won, lost = score
        if won == 5 or lost == 3:
            return score
        return won + is_won, lost + (not is_won)

    return Die([(0, 0)]).map(step, d(sides) > sides // 2, repeat="inf").marginals[0]


def ruin(sides: int) -> Any:
    bet = (d(sides) > sides // 2 + 1).if_else(1, -1)
    return Die([20]).map(lambda coins: coins if coins in (0, 50) else coins + bet, repeat="inf")


# The sides, our rule with S for them, and Icepool's way.
POOLS: dict[str, tuple[int, str, Callable[[int], Any]]] = {
    "Largest set of 30d10": (10, "set(30dS)", lambda s: d(s).pool(30).largest_count()),
    "Largest set of 7d10": (10, "set(7dS)", lambda s: d(s).pool(7).largest_count()),
    "Pairs in 12d10": (
        10,
        "sets(12dS, 2)",
        lambda s: d(s).pool(12).keep_counts(">=", 2).unique().size(),
    ),
    "Longest run of 20d20": (20, "run(20dS)", lambda s: d(s).pool(20).largest_straight()),
    "Set and run of 8d10": (
        10,
        "p = 8dS; set(p) + 100 * run(p)",
        lambda s: paired(multiset_function(set_and_run)(d(s).pool(8))),
    ),
    "Set and pairs of 10d6": (
        6,
        "p = 10dS; set(p) + 100 * sets(p, 2)",
        lambda s: paired(multiset_function(set_and_pairs)(d(s).pool(10))),
    ),
    "Hits and 1s of 30d6": (6, "p = 30dS; count(p, >=S - 1) + 100 * count(p, 1)", hits_and_ones),
    "Run of a mixed pool": (
        12,
        "run({3d6+3d8+3dS})",
        lambda s: Pool([d(6)] * 3 + [d(8)] * 3 + [d(s)] * 3).largest_straight(),
    ),
    "Set of a mixed pool": (
        10,
        "set({5d6+5dS})",
        lambda s: Pool([d(6)] * 5 + [d(s)] * 5).largest_count(),
    ),
    "Set of exploding 5d10": (10, "set(5dS!)", lambda s: exploding(s, 5).largest_count()),
    "Fifth highest of 20d20": (20, "nth(20dS, 5)", lambda s: d(s).pool(20)[-5]),
    "Dice over their highest": (
        10,
        "count(8dS, >highest(4dS))",
        lambda s: d(s).highest(4).map(lambda top: 8 @ (d(s) > top)),
    ),
    "Three pairs, pool against pool": (
        6,
        "a = 6dS; b = 5dS; (nth(a, 1) > nth(b, 1)) + (nth(a, 2) > nth(b, 2)) + (nth(a, 3) > "
        "nth(b, 3))",
        lambda s: d(s).pool(6).highest(3).sort_pair(">", d(s).pool(5).highest(3)).size(),
    ),
}
LOOPS: dict[str, tuple[int, str, Callable[[int], Any]]] = {
    "A total of 100": (6, "t = 0; repeat t = t + 1dS until t >= 100", running_total),
    "A turn of Pig": (
        6,
        "t = 0; repeat r = 1dS, t = t + r until r = 1 or t >= 20; if r = 1 then 0 else t",
        pig_turn,
    ),
    "Making the point in craps": (
        6,
        "point = 2dS; repeat r = 2dS until r = point or r = S + 1; (r) = point",
        craps,
    ),
    "Five successes before three failures": (
        20,
        "won = 0; lost = 0; repeat r = 1dS, won = won + (r > S / 2), lost = lost + (r <= S / 2) "
        "until won = 5 or lost = 3; won",
        challenge,
    ),
    "The gambler's ruin, from 20 of 50": (
        20,
        "x = 20; repeat x = if 1dS > S / 2 + 1 then x + 1 else x - 1 until x = 0 or x = 50",
        ruin,
    ),
}
QUESTIONS = POOLS | LOOPS


def ours(name: str, sides: int) -> Any:
    with work_budget():
        return value_odds(parse_rule(QUESTIONS[name][1].replace("S", str(sides))).rule)


def theirs(name: str, sides: int) -> Any:
    return QUESTIONS[name][2](sides)


def _timed(library: Callable[[str, int], Any], name: str) -> tuple[float, dict[int, float]]:
    library(name, 3)
    start = time.process_time()
    answer = library(name, QUESTIONS[name][0])
    taken = time.process_time() - start
    weights = dict(answer.items() if hasattr(answer, "items") else answer)
    return taken, {int(total): ways / sum(weights.values()) for total, ways in weights.items()}


def cold(library: Callable[[str, int], Any], name: str) -> tuple[float, dict[int, float]]:
    return in_a_new_process(_timed, library, name)


def main() -> None:
    leads, agreed = [], True
    for name in QUESTIONS:
        runs = [(cold(ours, name), cold(theirs, name)) for _ in range(REPEATS)]
        mine, peer = (min(run[side][0] for run in runs) for side in (0, 1))
        (_, found), (_, expected) = runs[0]
        agreed &= all(abs(found.get(n, 0) - expected.get(n, 0)) < 1e-11 for n in found | expected)
        leads.append(peer / mine)
        print(
            f"| {name} | {mine * 1000:.2f} | {peer * 1000:.1f} | {leads[-1]:.1f}× |",
            "" if agreed else "differs",
        )
    mean = statistics.geometric_mean(leads[: len(POOLS)])
    finish(
        {
            "the answers agree": agreed,
            "ahead on every question": min(leads) > 1,
            f"10 times ahead on pools as a geometric mean ({mean:.1f})": mean >= 10,
        }
    )


if __name__ == "__main__":
    main()
