"""Rules: notation with names, questions about a pool's faces, and named outcomes.

>>> rule = parse_rule("p = 2d6; Crit: count(p, 6) = 2; Hit: highest(p) + 1d4 >= 9").rule
>>> [str(chance.fraction) for chance in outcome_chances(rule).values()]
['1/36', '29/144', '37/48']

That is worked out in four stages, none of which lists the 144 ways for the dice to fall.

1. Parse. The text becomes a tree, with one name and two outcomes.
2. Plan. The tree becomes steps. The pool p is asked two questions, so their answers are drawn
   together, as one variable. The d4 is used once, so it stays where it is, as plain odds.

       Let (sixes, highest) = Drawing(2d6)
           IfElse(sixes = 2, Crit, IfElse(highest + d4 >= 9, Hit, Other))

3. Draw. The 36 rolls of p give only seven rows of answers: (2, 6) in 1 way, (1, 6) in 10, (0, 5)
   in 9, and so on down to (0, 1).
4. Mix. The steps are worked out once for each row, and weighted by its ways. With a highest die of
   6 the d4 has 2 ways to hit, and with a 5 it has 1. So Hit has 10 × 2 + 9 × 1 = 29 ways in 144.

The cost is the product of the rows of the variables that are in use at once, so each Let is put as
deep in the plan as it can go.

    statements, parser      text to the notation's own tree
    repeats                 the parts of a loop, in its text
    phrases                 other wordings, as in "at least two sixes"
    shorthand               outcomes that leave the roll unsaid, as in "10+: Hit"
    comparing, names        lists of values, as in r = 7 or 11; what is known of each name
    doubts, loop_doubts     notices, where a sound rule may not be what was meant
    words, advice           the words that rules add, and what to say of any other
    answers                 the outcomes and the value, among the rolls that meet each given
    planning, scopes        the tree to a plan of steps; what each name means where
    loops, markov           a loop's states, and where they end
    asking, binding         what is asked of each pool, and where each name is settled
    steps, at_once          working a plan out
    sources                 the joint odds of what is asked of some pools, by
    closed_forms            a formula for one question, or
    joint_forms             for several, or else
    by_faces                face by face
    questions               what each question keeps in mind from one face to the next
"""

from .answers import Answer, outcome_chances, value_odds
from .sources import TooLarge
from .statements import LONGEST_RULE, OTHER, ParsedRule, parse_rule

__all__ = [
    "LONGEST_RULE",
    "OTHER",
    "Answer",
    "ParsedRule",
    "TooLarge",
    "outcome_chances",
    "parse_rule",
    "value_odds",
]
