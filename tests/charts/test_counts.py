import io

import numpy as np
import pytest
from PIL import Image, ImageColor

from calculators.charts import THEMES, Counts, render

BELOW_THE_KEY = 40


def brass_bars(counts):
    png = render(Counts("t", counts, (2, 8), "usual"), "felt", "low")
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)[BELOW_THE_KEY:]
    is_brass = abs(pixels - ImageColor.getrgb(THEMES["felt"].accent)).sum(axis=2) < 30
    return (np.diff(is_brass.any(axis=0).astype(int)) == 1).sum()


@pytest.mark.parametrize(
    ("counts", "outside"), [([2, 8, 5], 0), ([1, 8, 9, 5], 2), ([0, *[5] * 98, 40], 2)]
)
def test_only_the_faces_outside_the_band_stand_out(counts, outside):
    assert brass_bars(counts) == outside
