"""Speed targets, each run as `python -m benchmarks.<name>`."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the site runs
