"""Numbers in, PNG bytes out. A chart is a small description that knows how to draw itself."""

from .bars import Bars
from .canvas import SIZES, Chart, Mark, render
from .clusters import Clusters
from .counts import Counts
from .heat_map import HeatMap
from .lines import MOST_LINES, Line, Lines
from .score_map import ScoreMap
from .shares import MOST_SHARES, Share, Shares
from .theme import THEMES

__all__ = [
    "MOST_LINES",
    "MOST_SHARES",
    "SIZES",
    "THEMES",
    "Bars",
    "Chart",
    "Clusters",
    "Counts",
    "HeatMap",
    "Line",
    "Lines",
    "Mark",
    "ScoreMap",
    "Share",
    "Shares",
    "render",
]
