"""Django's settings. A first run needs no environment variables; docs/deployment.md lists them."""

import os
from pathlib import Path
from typing import Any

from . import environment, release

# Our matrices are small, so more BLAS threads only burn CPU. This must come before numpy is
# imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PACKAGE = Path(__file__).resolve().parent
ASSETS = (
    PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
)  # a wheel carries them inside the package
DATA_DIR = environment.data_folder()
RELEASE = release.digest(PACKAGE.parent / "calculators", ASSETS / "static")

DEBUG = environment.flag("DICESITE_DEBUG")
SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = environment.hosts("DICESITE_ALLOWED_HOSTS")
TRUSTED_PROXIES = environment.networks("DICESITE_TRUSTED_PROXIES")
RATE_LIMIT = environment.factor("DICESITE_RATE_LIMIT")
REDIS_URL = environment.redis_url()
CONTACT_URL = environment.link("DICESITE_CONTACT_URL")

ROOT_URLCONF = "dicesite.urls"
WSGI_APPLICATION = "dicesite.wsgi.application"
INSTALLED_APPS = [
    "dicesite",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "calculators.links",
    # In the order of the menu.
    "calculators.roll",
    "calculators.rule",
    "calculators.average",
    "calculators.d100",
    "calculators.pig",
    "calculators.room",
    "calculators.sheet",
    "calculators.check",
    "calculators.fight",
    "calculators.attack",
    "calculators.anydice",
    "calculators.tables",
    "calculators.fair",
    "calculators.log",
]
MIDDLEWARE = [
    "dicesite.middleware.trust_proxies",
    "django.middleware.security.SecurityMiddleware",
    "dicesite.middleware.CompressText",
    "dicesite.static_files.CollectingWhiteNoise",
    "dicesite.middleware.Guard",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "calculators.web.templating.environment",
            "context_processors": ["calculators.room.strip.context"],
        },
    }
]

DATABASES = {"default": environment.database(DATA_DIR)}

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
if REDIS_URL:
    CACHES["default"] = CACHES["solutions"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "dicesite",
        "TIMEOUT": 60 * 60,
        "OPTIONS": {"socket_connect_timeout": 0.3, "socket_timeout": 0.5},
    }

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = environment.flag(
    "DICESITE_HTTPS"
)
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = SECURE_SSL_REDIRECT
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Browsers ignore this header over plain HTTP, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SECURE_SSL_REDIRECT else None
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = (
    4_000_000  # a full table grows threefold in a form
)

SESSION_ENGINE = "calculators.storage.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "dicesite.errors.stale_form"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}

USE_I18N = False
TIME_ZONE = "UTC"

# With debug off Django would only e-mail tracebacks.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "[%(levelname)s] %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "psycopg.pool": {"level": "ERROR"}},
}
