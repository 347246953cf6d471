"""AnyDice programs from text to answer, beside dyceum, each in a new process (Linux).

Both first run another program, which warms their code and builds dyceum's parser.
"""

import statistics
import time
import warnings
from collections.abc import Callable
from typing import Any

import dyceum.anydice

from calculators.probability import anydice, work_budget

from .timing import finish, in_a_new_process

REPEATS = 5  # of anything that takes dyceum under a tenth of a second
WARM_UP = """
    function: warm A:s B:n { if 1@A > B { result: [count {1..2} in A] } result: d3 }
    loop N over {2, 3} { output [warm 2d3 [highest 1 of Nd3]] + [explode d3] named "[N]" }
"""

EVERYDAY = {
    "3d6": "output 3d6",
    "Two weapons": 'output 2d6 + 3 named "greatsword" output d12 + 3 named "greataxe"',
    "An ability score": "output [highest 3 of 4d6]",
    "Advantage and disadvantage": "output 1@2d20 output d20 output 2@2d20",
    "An exploding die": "output [explode d6] + 2",
    "Hits in a pool": "output [count {5, 6} in 8d6]",
    "Fudge dice": "output 4d{-1, 0, 1}",
    "An opposed roll": "output d20 + 5 > d20 + 3",
    "A loop of pools": 'loop N over {1..6} { output Nd6 named "[N]d6" }',
    "An attack": """
        function: attack ROLL:n {
          if ROLL = 20 { result: 2d8 + 3 }
          if ROLL + 5 >= 15 { result: d8 + 3 }
          result: 0
        }
        output [attack d20]
    """,
}
HEAVY = {
    "Hits and 1s of 8d10": """
        function: hits ROLL:s { result: (ROLL >= 7) + (ROLL = 10) - (ROLL = 1) }
        output [hits 8d10]
    """,
    "Two 6s in up to 12d6": """
        function: action ROLL:s {
          if [count 6 in ROLL] >= 2 { result: 3 }
          if ROLL >= 6 { result: 2 }
          result: (ROLL >= 4) > 0
        }
        loop N over {1..12} { output [action Nd6] named "[N] dice" }
    """,
    "Highest less lowest of 6d12": """
        function: spread ROLL:s { result: 1@ROLL - #ROLL@ROLL }
        output [spread 6d12]
    """,
    "Largest set of 7d10": """
        function: largest set ROLL:s {
          BEST: 0
          loop FACE over ROLL { if (ROLL = FACE) > BEST { BEST: ROLL = FACE } }
          result: BEST
        }
        output [largest set 7d10]
    """,
    "Longest run of 6d10": """
        function: longest run ROLL:s {
          BEST: 1
          RUN: 1
          loop I over {2..#ROLL} {
            GAP: (I - 1)@ROLL - I@ROLL
            if GAP = 1 { RUN: RUN + 1 } else if GAP > 1 { RUN: 1 }
            if RUN > BEST { BEST: RUN }
          }
          result: BEST
        }
        output [longest run 6d10]
    """,
    "Three pairs, pool against pool": """
        function: A:s against B:s { result: (1@A > 1@B) + (2@A > 2@B) + (3@A > 3@B) }
        output [5d6 against 4d6]
    """,
    "Dice over their highest": """
        function: A:s over B:s { result: A > 1@B }
        output [4d8 over 3d8]
    """,
    "Rerolls by recursion": """
        set "maximum function depth" to 12
        function: open ROLL:n {
          if ROLL >= 19 { result: ROLL + [open d20] }
          result: ROLL
        }
        output [open d20]
    """,
    "Rerolling a pool's misses": """
        function: keep ROLL:s with TRIES:n {
          HITS: ROLL >= 5
          if TRIES = 0 | HITS = #ROLL { result: HITS }
          result: HITS + [keep (#ROLL - HITS)d6 with TRIES - 1]
        }
        output [keep 4d6 with 1]
    """,
    "Four dice as numbers": """
        function: A:n and B:n beat C:n and D:n {
          if A = B { result: 2 }
          result: (A + B > C) + (A + B > D)
        }
        output [d10 and d10 beat d12 and d12]
    """,
    "Counts packed in digits": """
        function: packed ROLL:s { result: 100 * (ROLL = 8) + 10 * (ROLL >= 5) + (ROLL = 1) }
        function: digit PLACE:n of NUMBER:n { result: PLACE@(1000 + NUMBER) }
        ALL: [packed 8d8]
        loop PLACE over {2..4} { output [digit PLACE of ALL] }
    """,
    "300 outputs": """
        function: attack ROLL:n against AC:n for DAMAGE:d {
          if ROLL = 20 { result: DAMAGE + DAMAGE }
          if ROLL >= AC { result: DAMAGE }
          result: 0
        }
        loop AC over {1..20} {
          loop N over {1..15} { output [attack d20 against AC for Nd6] named "[N]d6, AC [AC]" }
        }
    """,
    "Keeping from large pools": "loop N over {20, 30, 40} { output [highest 10 of Nd20] }",
}

Answer = list[dict[int, float]]
Interpreter = Callable[[str], list[Any]]


def ours(program: str) -> list[Any]:
    with work_budget():
        return [output.odds for output in anydice.run(program).outputs]


def theirs(program: str) -> list[Any]:
    return [odds.items() for _, odds in dyceum.anydice.run(program)]


def _chances(weights: dict[int, int]) -> dict[int, float]:
    out_of = sum(weights.values())
    return {int(total): ways / out_of for total, ways in weights.items()}


def _timed(interpreter: Interpreter, program: str) -> tuple[float, Answer]:
    warnings.simplefilter("ignore")
    interpreter(WARM_UP)
    start = time.process_time()
    outputs = interpreter(program)
    return time.process_time() - start, [_chances(dict(odds)) for odds in outputs]


def cold(interpreter: Interpreter, program: str) -> tuple[float, Answer]:
    return in_a_new_process(_timed, interpreter, program)


def agree(found: Answer, expected: Answer) -> bool:
    return len(found) == len(expected) and all(
        abs(mine.get(total, 0) - peer.get(total, 0)) < 1e-11
        for mine, peer in zip(found, expected, strict=True)
        for total in mine | peer
    )


def compare(name: str, program: str) -> tuple[float, bool]:
    """How many times faster ours is, and whether the answers agree."""
    runs = [(cold(ours, program), cold(theirs, program))]
    (_, found), (taken, expected) = runs[0]
    if taken < 0.1:
        runs += [(cold(ours, program), cold(theirs, program)) for _ in range(REPEATS - 1)]
    mine, peer = (min(run[side][0] for run in runs) for side in (0, 1))
    agreed = agree(found, expected)
    row = f"| {name} | {mine * 1000:.2f} | {peer * 1000:.2f} | {peer / mine:.1f}× |"
    print(row, "" if agreed else "differs", flush=True)
    return peer / mine, agreed


def main() -> None:
    print("| Program | dicesite, ms | dyceum, ms | Times faster |")
    everyday = [compare(name, program) for name, program in EVERYDAY.items()]
    heavy = [compare(name, program) for name, program in HEAVY.items()]
    median = statistics.median(lead for lead, _ in everyday)
    mean = statistics.geometric_mean(lead for lead, _ in heavy)
    finish(
        {
            "the answers agree": all(agreed for _, agreed in everyday + heavy),
            f"ahead on the median everyday program ({median:.1f})": median > 1,
            f"10 times ahead on the heavy ones, as a geometric mean ({mean:.1f})": mean >= 10,
        }
    )


if __name__ == "__main__":
    main()
