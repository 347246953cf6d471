import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.servers import Site

from .services import Postgres


@contextmanager
def _postgres():
    # Not under pytest's own folder, which the postgres user cannot enter.
    with tempfile.TemporaryDirectory() as folder, Postgres(Path(folder)) as running:
        yield running


@pytest.fixture
def postgres():
    with _postgres() as running:
        yield running


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def workers(request, tmp_path_factory):
    """The site on two real workers, with each database in turn."""
    with ExitStack() as stack:
        settings = {"DICESITE_RATE_LIMIT": "0"}
        if request.param == "postgresql":
            settings["DATABASE_URL"] = stack.enter_context(_postgres()).url
        yield stack.enter_context(Site(tmp_path_factory.mktemp("workers"), **settings))
