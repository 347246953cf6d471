"""Dice notation as players type it. One parsed tree gives the odds, the roll and the reading.

>>> advantage = parse("1d20+5 adv").tree
>>> text(advantage)
'1d20adv+5'
>>> float(odds(advantage).mean)
18.825
"""

from .dice_roller import Rolled
from .messages import Fix, NotationError, Notice
from .odds import odds
from .parser import LONGEST, Parsed, parse
from .reading import reading
from .rolling import roll
from .text import text
from .tree import Node

__all__ = [
    "LONGEST",
    "Fix",
    "Node",
    "NotationError",
    "Notice",
    "Parsed",
    "Rolled",
    "odds",
    "parse",
    "reading",
    "roll",
    "text",
]
