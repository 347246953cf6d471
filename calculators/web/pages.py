"""The list of pages. Each app declares its own in apps.py.

The addresses, the menu, the home page, the sitemap and the site-wide tests all read it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import urlencode

from django.apps import AppConfig, apps
from django.http import HttpRequest
from django.urls import reverse

from calculators.probability.lazy import cached_property
from calculators.storage.address import Address


class Purpose(StrEnum):
    """The headings of the home page and the menu."""

    PLAY = "For players"
    DM = "For the DM"
    DESIGN = "For designers"
    CLASS = "For a class"


@dataclass(frozen=True)
class Page:
    route: str  # its URL's name, such as "d100:check"
    name: str
    blurb: str = ""  # with one, the page has a door on the home page
    die: tuple[str, str] = ("d6", "?")  # the shape and face on that door
    purpose: Purpose = Purpose.PLAY  # the heading over that door
    menu: str = ""  # a short name, which the home page's box knows. It puts the page in the menu
    is_main: bool = False  # it is in the top row by that name. Others are under More, in full
    setup: str = ""  # a shortcut's query and fragment
    samples: Sequence[str] = ()  # set-ups that between them show every part of the page
    arguments: Sequence[str] = ()  # in its address; such a page is only an example of its kind
    games: Sequence[tuple[str, str]] = ()  # each game that it has, by name, with its query
    is_live: bool = False  # its answer follows its form
    rolls: bool = False  # it has a main Roll button
    has_short_link: bool = False  # its address holds all that it shows, so one may lead there
    is_private: bool = False  # it shows one visitor's data

    @property
    def app(self) -> str:
        return self.route.partition(":")[0]

    @cached_property
    def path(self) -> str:
        return reverse(self.route, args=self.arguments) + self.setup

    @property
    def is_in_sitemap(self) -> bool:
        return not self.is_private and not self.arguments


class Resume(NamedTuple):
    """Something that a visitor left, and may want back."""

    name: str
    about: str
    address: str


Finder = Callable[[HttpRequest], list[Resume]]
_finders: list[Finder] = []


def resumes(finder: Finder) -> Finder:
    """Marks what gives the home page a visitor's things. Its app's views must import it."""
    _finders.append(finder)
    return finder


class App(AppConfig):
    """An app with pages.

    It is served at /<label>/, and its place in the menu is its place in settings.
    """

    default = False  # or Django would find two configs in each apps.py that imports this one
    pages: Sequence[Page] = ()
    shortcuts: Sequence[Page] = ()  # more doors on the home page, each to a part of a page

    def __init_subclass__(cls) -> None:
        cls.default = True


def apps_with_pages() -> list[App]:
    return [app for app in apps.get_app_configs() if isinstance(app, App)]


def all_pages() -> list[Page]:
    return [page for app in apps_with_pages() for page in app.pages]


def menu() -> list[Page]:
    return [page for page in all_pages() if page.menu]


def doors() -> dict[Purpose, list[Page]]:
    pages = [page for app in apps_with_pages() for page in (*app.pages, *app.shortcuts)]
    return _by_purpose([page for page in pages if page.blurb])


def more_menu() -> dict[Purpose, list[Page]]:
    return _by_purpose([page for page in menu() if not page.is_main])


def _by_purpose(pages: list[Page]) -> dict[Purpose, list[Page]]:
    return {purpose: [page for page in pages if page.purpose == purpose] for purpose in Purpose}


def resumable(request: HttpRequest) -> list[Resume]:
    """In the order of the menu."""
    places = [app.name for app in apps_with_pages()]
    finders = sorted(_finders, key=lambda each: places.index(each.__module__.rpartition(".")[0]))
    return [found for finder in finders for found in finder(request)]


def kept_sheets(request: HttpRequest) -> list[Resume]:
    return [each for each in resumable(request) if each.address.startswith(reverse("sheet:start"))]


def games_by(parameter: str, names: Mapping[str, str]) -> list[tuple[str, str]]:
    """The first is the page's default."""
    return [
        (name, urlencode({parameter: key}) if index else "")
        for index, (key, name) in enumerate(names.items())
    ]


def all_games() -> list[tuple[str, Address]]:
    games = (
        (name, Address(page.path, query)) for page in all_pages() for name, query in page.games
    )
    return sorted(games, key=lambda game: game[0].casefold())
