"""Settings that come from environment variables. Each either works or says in one line why not."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "1", "false", "true"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true")


def link(name: str) -> str:
    value = text(name)
    if value and not value.startswith(("https://", "http://", "mailto:")):
        raise ImproperlyConfigured(f"{name} must start with https://, http:// or mailto:.")
    return value


def data_folder() -> Path:
    folder = Path(text("DICESITE_DATA_DIR") or platformdirs.user_data_dir("dicesite", appauthor=False))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). Set DICESITE_DATA_DIR to another."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The key that signs sessions. Made once and kept, as a new key would empty every roll log."""
    if key := text("DICESITE_SECRET_KEY"):
        return key
    file = folder / "secret-key"
    try:
        if not file.exists():
            with open(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as out:
                out.write(secrets.token_urlsafe(50))
        key = file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot use the secret key in {file} ({error.strerror}).") from error
    if not key:
        raise ImproperlyConfigured(f"{file} is empty. Restore it, or delete it to have a new key made.")
    return key
