from django.core.management import call_command
from django.core.management.commands import runserver


class Command(runserver.Command):
    """The development server, which migrates first so that rolling works on a new checkout."""

    def check_migrations(self) -> None:
        call_command("migrate", verbosity=0)
