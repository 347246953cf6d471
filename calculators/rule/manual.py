"""The reference: every word, with examples that are worked out."""

# Topic: (a note, and its examples as rule: meaning).
TOPICS = {
    "Lines": (
        "Lines end at a line break or a semicolon, and # starts a comment. Any notation "
        "works in them. A [label] changes nothing.",
        {
            "a = 1d6; a + a": "A name is rolled once",
            "1d6 + 1d6": "Dice written again are fresh",
            "a = 1d20; Hit: a >= 12; Miss: otherwise": "The first outcome that holds is the result",
            "n = 1d4; (n)d6": "A name as a count",
            "s = 8; 2d(s)": "A name as the sides",
        },
    ),
    "Pools": (
        "A pool is the dice that are kept. In sums and comparisons it is its total.",
        {
            "set(5d6kh3)": "After its modifiers",
            "highest({2d6+1d8})": "Mixed dice",
            "lowest(6 of (4d6kh3))": "Six separate totals",
            "stat = 4d6kh3; highest(6 of (stat))": (
                "With no dice in the brackets, their names are rolled afresh for each total"
            ),
            "t = 1d6; 5 of (1d6 > t)": "With dice in them, a name stays as it fell",
            "only(4d6, >=4)": "Just the dice that pass",
            "highest(3d6 without 2d6)": "Each of the two cancels one die of the same face",
        },
    ),
    "Counting": (
        "The number can be any expression. Of an empty pool, every question gives 0.",
        {
            "count(3d6!)": "How many dice",
            "count(5d6, 6)": "How many show 6",
            "count(5d10, >=8)": "How many pass",
            "count(5d6, 1..3)": "In a range",
            "count(5d6, {1, 5})": "Any of these",
            "count(5d6, 1 or 5)": "The same",
            "count(5d6, not 1..2)": "Any but these",
            "count(3d6, even)": "Even faces, or odd",
            "b = 2d6; count(3d6, in b)": "Those that match a die of another pool",
        },
    ),
    "Ranks": (
        "With too few dice, nth gives 0.",
        {
            "highest(4d6)": "The highest die",
            "highest(4d6, 2)": "The sum of the highest two",
            "highest(1d8, 1d6)": "After one die, the higher of the two rolls",
            "max(2d6, 1d12)": "The higher of any two totals",
            "lowest(4d6)": "The lowest die",
            "nth(3d20, 2)": "The second highest",
        },
    ),
    "Patterns": (
        "Three of a kind is also a pair.",
        {
            "set(5d6)": "The most dice that show one face",
            "sets(5d6, 2)": "How many faces show twice or more",
            "run(5d6)": "The longest run of faces",
        },
    ),
    "Conditions": (
        "A condition holds when it is not 0. Write (2d6) >= 6 for the total, or count(2d6, "
        ">=6) for each die.",
        {
            "p = 2d6; p > 7 and set(p) = 2": "Both",
            "a = 1d20; a = 1 or a = 20": "Either",
            "not 1d6 = 1": "The opposite",
            "2d6 in 7..9": "In a range",
            "2d6 in {2, 3, 12}": "One of these",
            "r = 2d6; r = 2, 3 or 12": "The same",
            "r = 2d6; r != 7 or 11": "Neither",
            "r = 2d6; r >= 10 or <= 3": "Past either bound",
            "1d20 % 5 = 0": "The remainder: here, a multiple of 5",
            "(1d6 * 1d6) is even": "Even, or odd",
            "if 1d20 >= 12 then 2d6 else 0": "One value or another",
            "p = 2d6; given p >= 10; set(p) = 2": "Among only the rolls where this holds",
        },
    ),
    "Loops": (
        "A pass sets its names in order, with fresh dice, and then tries the test. Afterwards each "
        "name is as the last pass left it.",
        {
            "repeat r = 1d6 until r = 6; passes": "How many passes it took",
            "total = 0; repeat total = total + 1d6 until total > 12": "A running total",
            "t = 0; repeat r = 1d6, t += r until r = 1; t": "Several steps, and a short way to add",
            "repeat r = 1d20 until r >= 15 or passes = 3; r": "Three tries at most",
            "n = 20; repeat n = 1d(n) until n = 1; passes": "A die that changes size",
            "repeat p = 4d6 until set(p) = 1; highest(p)": "A pool is still a pool",
        },
    ),
}
