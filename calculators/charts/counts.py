"""A bar for how often each face came up, against the band where it was expected."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from . import axes
from .bars import MOST_ROUNDED_BARS
from .canvas import Canvas
from .styles import Style

MOST_NAMED_FACES = 12
BAR = 0.62  # of a face's room, so that the band shows between the bars
FEWEST_ON_THE_AXIS = 3


@dataclass(frozen=True)
class Counts:
    title: str
    counts: Sequence[int]  # of each face, from 1 up
    band: tuple[int, int]
    band_label: str

    def draw(self, canvas: Canvas) -> None:
        theme, painter = canvas.theme, canvas.painter
        counts = np.array(self.counts)
        faces = np.arange(1, len(counts) + 1)
        low, high = self.band
        is_outside = (counts < low) | (counts > high)
        edge = Style(theme.muted, width=2, dashes=(4, 3))
        key = [(edge, self.band_label), (Style(theme.accent), "outside it")]
        canvas.heading(self.title, key, is_obvious=True)

        tallest = max(counts.max(), high, FEWEST_ON_THE_AXIS)
        up = axes.amounts(0, tallest * axes.HEADROOM, False, canvas.most_steps, whole=True)
        x, y = canvas.axes(self._across(canvas), up, grid=False)
        painter.boxes(x.start, x.end, y(low), y(high), theme.line)
        paint = painter.rounded if len(counts) <= MOST_ROUNDED_BARS else painter.boxes
        tops = np.maximum(y(counts), y.start + 4)  # a face that never came up can be outside too
        for chosen, colour in ((~is_outside, theme.faded), (is_outside, theme.accent)):
            if chosen.any():
                lefts, rights = x(faces[chosen] - BAR / 2), x(faces[chosen] + BAR / 2)
                paint(lefts, rights, y.start, tops[chosen], colour)
        for count in self.band:
            canvas.line([x.start, x.end], y([count, count]), edge)

    def _across(self, canvas: Canvas) -> axes.Axis:
        sides = len(self.counts)
        name = "" if canvas.is_bare else "Face"
        if sides > MOST_NAMED_FACES:
            return axes.whole_numbers(name, 0.5, sides + 0.5, canvas.width)
        return axes.Axis(0.5, sides + 0.5, {face: str(face) for face in range(1, sides + 1)}, name)
