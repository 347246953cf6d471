import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "dicesite.settings")
application = get_wsgi_application()
reverse("home")  # imports every calculator now, so that the first visitor does not wait for it
