"""The notation page's examples.

Each example is worked out, and the tests hold it to its meaning.
"""

from functools import cache

from calculators.probability.budget import free_work
from calculators.web.rule_values import read_rolls

from .roll_odds import RollOdds

# Topic: (a note, and its examples as roll: meaning).
TOPICS = {
    "Dice": (
        "Letter case and spaces around operators make no difference.",
        {
            "2d6+3": "Two six-sided dice, plus 3",
            "d%": "1 to 100",
            "4dF": "Fate dice: −1, 0 or 1 each",
            "d66": "Two d6 as tens and units",
            "d{1,2,4,4}": "Your own faces",
            "d{0:7,1:3}": "Seven 0s and three 1s",
            "d{-2..2}": "A run of faces",
            "(1d4)d6": "Roll to see how many dice",
        },
    ),
    "Keep and drop": (
        "Also k3, d1, pl1, ph1, -L, -H and “keep highest 3”. The count defaults to 1.",
        {
            "4d6kh3": "Keep the highest three",
            "2d20kl": "Keep the lowest",
            "4d6 drop lowest": "In words, or as dl1",
            "3d20dh1dl1": "Keep the middle",
            "1d20+5 adv": "Advantage on the d20",
            "3d6p<3": "Drop every die under 3",
            "2d6dis": "The worse of two totals",
        },
    ),
    "Reroll, floor and cap": (
        "A plain r rerolls once. Modifiers apply in the order written.",
        {
            "2d6ro<=2": "Reroll 1s and 2s once",
            "1d6rr1": "Reroll 1s until clear",
            "2d6min3": "Count 1s and 2s as 3",
            "2d6max5": "Count 6s as 5",
        },
    ),
    "Explode": (
        "Also x, x>=5 and e6. There is no maximum, "
        "so tables stop where less than one chance in a trillion is left.",
        {
            "1d6!": "A 6 adds another die",
            "1d6!>=5": "So does a 5",
            "1d6xo": "Only once",
            "4d6!kh3": "Extra dice join the pool",
            "4d6!!kh3": "Extra rolls add into one die",
            "1d6!p": "Extra rolls count one less",
        },
    ),
    "Count and test": (
        "< and > leave out the number itself, unlike in Roll20. Counting always comes last.",
        {
            "5d10>=8": "Count dice of 8 or more",
            "6d10>=7f1": "Each 1 cancels a success",
            "5d10!cs>=8": "Explode, then count",
            "1d20+5>=15": "Test a total",
            "1d20+5 vs 15": "The same, or with DC 15",
            "(3d6)>4": "Brackets test the total",
            "1d20>1d20": "One roll against another",
        },
    ),
    "Groups and arithmetic": (
        "Division rounds down, except inside floor, ceil and round. There are also min and abs.",
        {
            "{1d8!,1d6!}kh1": "The better of two totals",
            "{2d6+1d8}kh2": "The best two of all the dice",
            "3d6*5": "Or 3d6x5",
            "8d6/2": "Half, rounded down",
            "ceil(1d6/2)": "Half, rounded up",
            "max(1,1d4-2)": "At least 1",
        },
    ),
    "Patterns": (
        "Also triples, four of a kind, two pairs and small straight. “Your own mechanic” has more.",
        {
            "2d6 doubles": "Or a pair",
            "5d6 full house": "Three of one face and two of another",
            "5d6 large straight": "A run of five",
            "4d6 at least one 6": "Or at least two 10s",
            "a = 1d6; a + a": "One roll, used twice",
        },
    ),
    "Dice bots": (
        "Also e, ir2, tl3, km1, 4wod8, sr6 and DiceParser's c[>7]. A note says where tools differ.",
        {
            "/roll 6d10 t7 f1": "Count 7 or more, less each 1",
            "/roll 3d6 ie": "Explode again and again",
            "/roll 6 4d6 k3": "Six sets, each of the best three",
            "4cod": "Short for 4d10 ie10 t8",
            "10d6 >> 4": "Count 4 or more",
        },
    ),
    "Paste it": (
        "Labels name a roll and change nothing. Replace variables such as @mod with their numbers.",
        {
            "/r 2d6[slashing]+3 # Greatsword": "A chat command",
            "8d6 Fireball level 3": "A number after words is part of the label",
            "[[1d8+2]]": "An inline roll",
            "7 (2d6) fire damage plus 4 (1d8)": "A stat block",
        },
    ),
}


@cache
def worked(roll: str) -> RollOdds:
    with free_work():
        return RollOdds(read_rolls(roll)[0])
