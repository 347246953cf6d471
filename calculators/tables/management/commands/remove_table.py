from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

from django.core.management import BaseCommand, CommandError

from calculators.tables.models import SavedTable


class Command(BaseCommand):
    help = "Remove a saved table for good."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("table", help="its link, or the id at the end of it")

    def handle(self, *args: Any, **options: Any) -> None:
        table_id = urlsplit(options["table"]).path.strip("/").rpartition("/")[2]
        if not SavedTable.objects.filter(pk=table_id).delete()[0]:
            raise CommandError(f"There is no saved table {table_id}.")
        self.stdout.write(f"Removed {table_id}.")
