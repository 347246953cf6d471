#!/usr/bin/env python
"""Django's commands. `python manage.py runserver` serves the site for development."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dicesite.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("DICESITE_DEBUG", "1")
    execute_from_command_line(sys.argv)
