"""What each costly step pays to the work budget, in units of about a microsecond of CPU.

Each price is a formula in the sizes of the step's operands. Its constants were fitted by timing the
step on CPython 3.11, and `benchmarks.worst` checks that they bound whole requests. `totals` is how
many totals a distribution has, and `bits` is the length of its weights.
"""

from collections.abc import Sequence

POOL = 40  # making one pool of a mixture, with its Fraction
ROLLED_DIE = 4  # with the system's randomness
ROLLED_NODE = 4  # rolling one node of a tree


# Integers


def product(bits: int, other_bits: int) -> float:
    """Multiplying two Python integers, and adding the product into a dict."""
    return 0.2 + (bits + other_bits) / 6000 + bits * other_bits / 600_000


def packed_product(length: int, slot: int) -> float:
    """GMP's product of two packed polynomials, with `length` coefficients of `slot` bits."""
    bits = length * slot
    return 3 + 0.4 * length + bits * bits.bit_length() / 3000


def reducing(bits: int) -> float:
    """The gcd that brings a Fraction to its lowest terms."""
    return bits**2 / 100_000


# Distributions


def fair_die(sides: int) -> float:
    return sides * 0.05


def fair_dice(totals: int, bits: int) -> float:
    """One step of the recurrence for each total."""
    return 1 + totals * (0.3 + bits / 3000)


def shifting(totals: int) -> float:
    return totals * 0.1


def negating(totals: int) -> float:
    return 2 + shifting(totals)


def mapping(totals: int, bits: int) -> float:
    """Calling a function on each total, and gathering the weights anew."""
    return 4 + totals * (1 + bits / 5000)


def filtering(totals: int) -> float:
    return 4 + totals * 1.5


def pair_by_pair(pairs: int, bits: int, other_bits: int) -> float:
    return 5 + pairs * (0.3 + product(bits, other_bits))


def beating(fewer: int, more: int, bits: int, other_bits: int) -> float:
    """Copying the longer list of totals, and a search and a product for each of the shorter."""
    return more * 0.05 + fewer * (0.8 + product(bits, other_bits))


def tying(fewer: int, more: int, bits: int, other_bits: int) -> float:
    return more * 0.3 + fewer * product(bits, other_bits)


def common_denominator(bits: int) -> float:
    """One part's share in the lcm of a mixture."""
    return 3 + product(bits, bits)


def scaling(totals: int, bits: int, scale_bits: int) -> float:
    return totals * (0.2 + product(scale_bits, bits))


# Keeping dice


def placings(faces: int, keep: int, bits: int) -> float:
    """Three products for each lowest kept face and each number of dice above it."""
    return faces * keep * (1 + 3 * product(bits, bits // 4))


def highest_of_fair(sides: int, keep: int, totals: int, bits: int) -> float:
    numerators = sides * keep**2 / 2 * product(bits, keep)
    running_sums = keep * totals * (0.08 + bits / 12000)
    return numerators + running_sums


def highest_of_packed(faces: int, keep: int, totals: int, bits: int) -> float:
    """Horner's rule for each face, on polynomials that average a quarter of the full length."""
    return faces * (keep + 1) * packed_product(totals // 4, bits) / 2


def ranking(faces: int) -> float:
    return faces * 20


def choices(count: int, bits: int) -> float:
    """Listing how many dice may show a face."""
    return count * (1 + product(bits, bits // 4))


def extending(pairs: int, bits: int, other_bits: int) -> float:
    """Carrying one state's totals on to the next face."""
    return 4 + pairs * product(bits // 2, other_bits)


def coding_faces(faces: int, base: int) -> float:
    """A power of the base for each face."""
    return faces**2 * base.bit_length()


def decoding_pool(faces: int, bits: int) -> float:
    return POOL + faces + reducing(bits)


def extremes(kinds: int) -> float:
    return kinds * 15


# Notation


def parsing(text: str) -> float:
    return 20 * len(text)


def testing_faces(faces: int, tests: int) -> float:
    return faces * tests * 0.4


def splitting(faces: int, tests: int) -> float:
    """Each face is tested twice: for those that stay, and for those that roll again."""
    return 2 * testing_faces(faces, tests)


def rerolling_once(faces: int, tests: int) -> float:
    return 4 + faces * 3 + splitting(faces, tests)


def one_more_explosion(bits: int) -> float:
    return 2 + bits / 300


def rescaling_explosions(terms: int, bits: int) -> float:
    return terms * product(bits, bits) / 3


def wide_totals(pairs: int, bits: int) -> float:
    """Multiplying totals that are themselves long integers."""
    return pairs * bits / 300


def reciprocals(totals: int) -> float:
    return totals * 3


# Attacks


def swing(bonus_bits: int) -> float:
    """A look-up in the bonus for each face of the d20."""
    return 40 + bonus_bits / 20


def turn_step(bits: int) -> float:
    """Weighing one state's branches, in a turn's average."""
    return 12 + bits / 40


def attack_mean(damage_bits: int, any_hit_bits: int) -> float:
    """About five reductions of Fractions of each length."""
    return 80 + 5 * reducing(damage_bits) + 5 * reducing(any_hit_bits)


# Fights. BLAS has one thread.


def as_floats(totals: int, bits: int) -> float:
    """A miss, a hit or a critical, against one creature."""
    return 30 + totals * (0.2 + bits / 2000)


def usual_attacks(dice: int, aimed: int) -> float:
    """A guess, for attacks that pay as they go: once for their dice, and then for each target."""
    return 300 * dice + 110 * aimed


def volley(hp: int, attacks: int, attackers: int) -> float:
    """Each attack is a product with a table that has a column for each later one."""
    return 20 + 5 * attackers + attacks * (25 + hp / 6 + hp**2 * (1 / 4000 + attacks / 40_000))


def duel(rows: int, columns: int, openers: int) -> float:
    """Each row gathers from those above it, and is then multiplied by a square matrix."""
    one_opener = columns / 35 + columns**2 / 5000 + rows * (columns + 4) / 20_000
    return 100 + columns**2 / 80 + rows * (5 + rows / 4000 + openers * one_opener)


def handing_on(hp: int, target_hp: int, attacks: int, openers: int) -> float:
    """One side's way into a duel, and out of it."""
    return 40 + openers * hp * attacks * (30 + attacks + 2 * target_hp) / 15_000


# A die's fairness


def counting_pairs(rolls: int, counts: int, pairs: int, slot: int) -> float:
    """A step for each number of rolls and each count of one face, on a packed polynomial."""
    steps = counts * (rolls - counts / 2)
    return 10 + steps * (1.8 + min(pairs, rolls**2 / 4) * slot / 23_000)


def chi_square_tail(sides: int) -> float:
    return 3 + sides * 0.2


def one_face(counts: int) -> float:
    """Listing its counts, and weighing them at each step of a search."""
    return 300 + counts * 2


# Rules

PLANNED_NODE = 8
BINDING = 1  # passing one step, while finding where a name is used
RANDOM_STEP = 15  # the overhead of combining two distributions, however small
FACE_SEEN = 4  # one face, by one question
MOVE = 0.7  # one question's next state, the first time that it is needed
ANSWERS = 1  # reading one question's last state
KNOWN_FACE = 150  # in a pool from beyond a loop's edge, each is a kind of die for a walk to carry
CHAIN = 80  # starting a loop from one state
GATHERED = 0.6  # one ending on one pass
TRACED_MOVE = 0.3


def making_a_pass(carried: int) -> float:
    return 10 + carried


def making_rows(rows: int, columns: int, bits: int) -> float:
    return 5 + rows * (0.8 + columns * product(bits // 2, bits // 2))


def noting_moves(moves: int) -> float:
    return 2 + 0.5 * moves


def growing_a_chain(moves: int) -> float:
    return 50 + moves / 300


def following_a_pass(moves: int, states: int, endings: int) -> float:
    """An ending is kept, and so pays for its memory."""
    return 5 + (moves + states) / 200 + endings / 16


def gathering(passes: int, endings: int) -> float:
    return 10 + passes * (0.5 + endings / 16)


def whole_weights(chances: int, bits: int) -> float:
    return chances * (1.5 + product(bits, bits))


def eliminating(ways_in: int, ways_out: int) -> float:
    return 8 + ways_out * (1.5 + 2 * ways_in)


def reparsing_a_rule(characters: int) -> float:
    """For each step of a sweep."""
    return 70 + 7 * characters


def trying_all_values(values: int, steps: int, bits: int) -> float:
    """As arrays. Several variables' weights are multiplied, to `bits` in all."""
    setting_up = 45 + 3 * steps  # numpy's own overhead, which is most of a small array's cost
    each_value = 0.25 + steps / 300
    if bits:
        each_value += product(bits // 2, bits // 2)
    return setting_up + values * each_value


def adding_weights(values: int, bits: int) -> float:
    return values * bits / 8000


def trying_a_value(steps: int) -> float:
    return 0.5 + 0.15 * steps


def placing_a_face(splits: int, moves: int, bits: int) -> float:
    """Each way to put dice on one face, and each of those from each state."""
    return 10 + 3 * splits + moves * product(bits, bits // 2)


def nth_highest(dice: int, faces: int, bits: int) -> float:
    return faces * dice * (0.3 + 3 * product(bits, bits))


def largest_set(dice: int, sides: int) -> float:
    bits = dice * sides.bit_length()
    return dice**3 / 8 * (0.1 + product(bits, dice))


def longest_run(dice: int, sides: int) -> float:
    showing = min(dice, sides)
    return showing**2 * (3 + showing / 20 + product(dice * sides.bit_length(), sides))


# What pages do with a distribution


def listing(totals: int, bits: int) -> float:
    """The statistics, and the dearest listing, which is the CSV."""
    return totals * (9 + bits / 350) + reducing(bits)


def averaging(totals: int, bits: int) -> float:
    return totals * (0.5 + bits / 2000) + reducing(bits)


def table_coverage(totals: int, bits: int) -> float:
    """Finding the gaps and overlaps over a table's die."""
    return totals * (2 + bits / 200)


def table_lookup(rows: int, texts: Sequence[str]) -> float:
    return rows * 0.5 + sum(3 + len(text) * 0.15 for text in texts)


# Reading creatures

CREATURE_CHARACTER = 8  # unwrapping it, every pattern that passes over it, and the audit
YAML_CHARACTER = 2  # one try at loading it


# Reading tables. The rest of that work is bounded by a table's size alone.

MENTION = 70  # what might be a link: up to nine phrases are tried as a table's name
INLINE_DICE = 25  # finding dice in a row's text, and storing their place


def markdown_cell(marks: int, brackets: int) -> float:
    """The parser looks ahead from each [ for its partner."""
    return 60 + 12 * marks + 60 * brackets
