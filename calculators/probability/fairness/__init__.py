"""Is a die fair? Pearson's test of how often each face came up, and what that test can miss."""

from .pairs import MOST_EXACT
from .tally import UNUSUAL, Band, Tally

__all__ = ["MOST_EXACT", "UNUSUAL", "Band", "Tally"]
