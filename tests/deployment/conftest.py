import tempfile
from pathlib import Path

import pytest

from .services import Postgres


@pytest.fixture
def postgres():
    # Not under pytest's own folder, which the postgres user cannot enter.
    with tempfile.TemporaryDirectory() as folder, Postgres(Path(folder)) as running:
        yield running
