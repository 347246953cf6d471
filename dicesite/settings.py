"""Django's settings. A first run needs no environment variables; docs/deployment.md lists them."""

import os
from pathlib import Path
from typing import Any

from . import environment

# Our matrices are small, so more BLAS threads only burn CPU. This must come before numpy is imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent  # a wheel carries them inside the package
DATA_DIR = environment.data_folder()

DEBUG = environment.flag("DICESITE_DEBUG")
SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = environment.words("DICESITE_ALLOWED_HOSTS") or ["localhost", "127.0.0.1", "[::1]"]

CONTACT_URL = environment.link("DICESITE_CONTACT_URL")

ROOT_URLCONF = "dicesite.urls"
WSGI_APPLICATION = "dicesite.wsgi.application"
INSTALLED_APPS = [
    "dicesite",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "calculators.average",
    "calculators.d100",
    "calculators.pig",
    "calculators.tables",
    "calculators.attack",
    "calculators.log",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "dicesite.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "calculators.web.templating.environment"},
    }
]

DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "dicesite.sqlite3",
        "CONN_MAX_AGE": None,
        # IMMEDIATE takes the write lock before reading, so simultaneous rolls queue and none is lost.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
    }
}

CACHES: dict[str, Any] = {
    "default": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"},
    # On disk, so that a page and its charts share one solve even when different workers serve them.
    "solutions": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "cache",
        "TIMEOUT": 7 * 24 * 60 * 60,
        "OPTIONS": {"MAX_ENTRIES": 100},
    },
}

SESSION_ENGINE = "calculators.web.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "dicesite.errors.stale_form"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True  # no collectstatic step
WHITENOISE_MAX_AGE = 365 * 24 * 60 * 60  # pages ask for static files by a hash of their content

USE_I18N = False
TIME_ZONE = "UTC"

# With debug off Django would only e-mail tracebacks.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "[%(levelname)s] %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
