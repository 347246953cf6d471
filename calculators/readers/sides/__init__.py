"""One side of a fight, from what people type to its combatants.

entries     where each creature is in the text: a name, a short line or a stat block
counts      how many of it there are, and how that is rewritten
names       the creature that a name means, or what to write instead
short_lines "Knight: AC 18, HP 40, 2x +6 2d6+3 slashing" as a Creature
multiattack "2 claws and a bite" in such a line
members     a Creature as a Combatant, with its turn from turns.py
uncounted   what that leaves out, with the figures of spells.py
side        the whole side, its limits and its changes
stock       characters for those who give only a level
difficulty  the rulebook's rating
"""

from .difficulty import experience, rating
from .members import MOST_AC, MOST_HP, Member, defences_in
from .side import LONGEST, MOST_CREATURES, Side, read_side
from .stock import RECIPE, stock_party
from .turns import as_a_line, usual_turn

__all__ = [
    "LONGEST",
    "MOST_AC",
    "MOST_CREATURES",
    "MOST_HP",
    "RECIPE",
    "Member",
    "Side",
    "as_a_line",
    "defences_in",
    "experience",
    "rating",
    "read_side",
    "stock_party",
    "usual_turn",
]
