"""The `dicesite` command: migrate the database, then serve the site on granian."""

import argparse
import os

import django
from django.core.management import call_command
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

THREADS = 4  # in each worker, so that a slow request does not hold up the quick ones


def main() -> None:
    options = _parser().parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "dicesite.settings"
    django.setup()
    call_command("migrate", verbosity=0)
    connections.close_all()  # workers must not inherit an open connection
    print(f"dicesite is at http://{options.host}:{options.port}/ (Ctrl+C stops it)", flush=True)
    Granian(
        "dicesite.wsgi:application",
        address=options.host,
        port=options.port,
        interface=Interfaces.WSGI,
        workers=options.workers,
        blocking_threads=THREADS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="dicesite", description="Serve the dice calculators.")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="(default: %(default)s)")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1, help="processes (default: one a core)")
    return parser
