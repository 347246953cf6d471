"""AnyDice's language, as AnyDice runs it.

>>> [best] = run("output [highest 1 of 2d2]").outputs
>>> best.odds.mean
Fraction(7, 4)

A program is compiled to closures once. Most of its time then goes on calling a function for each
sorted roll of a pool, so a call only adds whole weights into a dict. The same operation on the same
dice always gives the same object, so calls and operations are remembered by identity, and a
function that calls itself for a reroll is worked out once for each depth.

scanner, parser, tree   text to a tree; `advice` says what a mistake may have meant
compiler, expressions   the tree to closures, which share a `machine`
operators, library      what each sign and built-in function does
calls, falls            a function, and its results for every way that its dice can fall
blurs                   a roll that is known only as far as a function has asked
free_names              the variables that a function's result can depend on
dice, positions         pools on `Distribution`, and their dice by rank
prices                  what each step pays to the work budget
"""

from .advice import looks_like_a_program
from .compiler import Printout, run
from .machine import Output
from .parser import parse
from .scanner import LONGEST_PROGRAM, ProgramError

__all__ = [
    "LONGEST_PROGRAM",
    "Output",
    "Printout",
    "ProgramError",
    "looks_like_a_program",
    "parse",
    "run",
]
