"""Every page, on a phone and a desktop, in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from calculators.probability.checks import GAMES
from tests.pages import CALCULATORS, PAGES, WITH_ROLL_BUTTON

from .conftest import DESKTOP, PHONE

# Links inside a sentence are exempt from the target size, as in WCAG.
SMALL_TARGETS = """() =>
    [...document.querySelectorAll("a, button, input, select, textarea, summary")]
    .filter((e) => e.checkVisibility() && !e.matches(".unseen, .skip"))
    .filter((e) => getComputedStyle(e).display !== "inline")
    .filter((e) => Math.min(e.offsetWidth, e.offsetHeight) < 44).map((e) => e.outerHTML)"""
SMALL_TYPE = """() => [...document.querySelectorAll("body *:not(svg *)")]
    .filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n.data?.trim()))
    .filter((e) => parseFloat(getComputedStyle(e).fontSize) < 12).map((e) => e.outerHTML)"""
AXE_OPTIONS = {
    "rules": {"target-size": {"enabled": True}},
    "resultTypes": ["violations"],  # to list all that passed is slow
}


def faults(page):
    found = [
        f"{violation['id']}: {violation['nodes'][0]['html']}"
        for violation in Axe().run(page, options=AXE_OPTIONS).response["violations"]
    ]
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("scrolls sideways")
    found += page.evaluate(SMALL_TARGETS) + page.evaluate(SMALL_TYPE)
    return [f"{page.url}: {fault}" for fault in found]


@pytest.fixture(params=[("light", PHONE), ("dark", DESKTOP), ("dark", PHONE)], ids=str)
def themed_page(new_page, request):
    return new_page(
        color_scheme=request.param[0], viewport=request.param[1], reduced_motion="reduce"
    )


def test_every_page_is_accessible_and_fits(themed_page):
    found = []
    for address in PAGES:
        themed_page.goto(address)
        found += faults(themed_page)
    assert found == []


def test_so_are_rolls_the_log_and_a_game(themed_page):
    page, found = themed_page, []
    for address in (
        "/average/?roll=9d6ro1!kh6cs>=4f2",
        "/d100/check/?skill=5&bonus=2",
        "/tables/example-cellar/",
    ):
        page.goto(address)
        page.locator("#roll").click()
        expect(page.locator("#rolled .roll")).to_be_visible()
        found += faults(page)
    page.goto("/log/")
    page.get_by_text("Are my d100 rolls fair?").click()
    found += faults(page)
    page.goto("/pig/play/?first=computer")
    page.get_by_role("button", name="Start the game").click()
    assert found + faults(page) == []


@pytest.mark.parametrize("address", WITH_ROLL_BUTTON)
def test_the_roll_button_and_then_its_dice_are_on_a_phones_first_screen(page, address):
    page.goto(address)
    is_sheet = address.startswith("/sheet/")  # whose own buttons come before the tray's keys
    button = page.locator("#sheet li > button" if is_sheet else "#roll").first
    expect(button).to_be_in_viewport(ratio=1)
    before = button.bounding_box()
    button.click()
    expect(page.locator("#rolled .die").first).to_be_in_viewport(ratio=0.9)
    assert button.bounding_box() == before


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        ("/average/?target=9", "#felt-chart #field-roll #field-target #stepper-dice #chips-sides"),
        ("/d100/?target=25", "#roll #stepper-target #stepper-modifier"),
        ("/pig/?turn=12", "#stepper-turn #stepper-score #stepper-opponent"),
        ("/fair/?rolls=17", "#felt-chart .missed #chips-sides #undo #faces"),
    ],
)
def test_the_answer_and_the_main_controls_need_no_scrolling(page, address, parts):
    page.goto(address)
    for part in ["#answer", *parts.split()]:
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_each_kind_of_visitor_has_a_door_on_the_first_screen(page):
    page.goto("/")
    for name in "Roll dice", "Game room", "Your own mechanic", "Roll and tally":
        expect(page.locator(".doors").get_by_text(name)).to_be_in_viewport(ratio=1)


def test_more_is_grouped_as_the_home_page_is_and_fits(themed_page):
    page = themed_page
    page.goto("/")
    page.locator(".more summary").click()
    headings = page.locator(".doors h2").all_inner_texts()
    assert page.locator(".more small").all_inner_texts() == headings
    for link in page.locator(".more a").all():
        expect(link).to_be_in_viewport(ratio=1)


def test_on_a_phone_the_dice_lie_where_the_chart_was_until_they_are_put_away(page):
    page.goto("/average/")
    page.locator("#roll").click()
    expect(page.locator("#felt-chart")).to_be_hidden()
    page.get_by_label("Put the dice away").click()
    expect(page.locator("#felt-chart")).to_be_visible()


def test_share_copies_the_link_and_the_answer(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/average/?dice=8")
    page.get_by_text("Share").click()
    for words, copied in ("Copy the link", page.url), ("Copy the answer", "8d6: average 28."):
        page.get_by_text(words).click()
        expect(page.get_by_text(words)).to_have_count(0)
        assert page.evaluate("navigator.clipboard.readText()") == copied


def test_enter_in_the_home_pages_box_goes_on_unless_a_rule_has_begun(page):
    page.goto("/")
    page.locator("#field-text").press_sequentially("a = 3d6\nHigh: a > 10")
    page.get_by_role("button", name="Go").click()
    expect(page.locator("#answer")).to_contain_text("High")
    page.goto("/")
    page.locator("#field-text").press_sequentially("8d6\n")
    expect(page.locator("#answer")).to_contain_text("average of 8d6")


@pytest.mark.parametrize("address", CALCULATORS)
def test_the_answer_stays_in_view_while_editing_the_last_field(page, address):
    page.goto(address)
    expect(page.locator("#answer")).to_be_in_viewport(ratio=1)
    page.evaluate(
        "document.querySelectorAll('#setup details').forEach((fold) => (fold.open = true))"
    )
    page.locator("#setup :is(input, textarea):visible").last.click()
    expect(page.locator("#answer")).to_be_in_viewport(ratio=1)


def test_a_bookmark_opens_the_folds_it_uses_and_a_modifier_can_be_negative(page):
    page.goto("/d100/check/")
    expect(page.get_by_label("Modifier", exact=True)).to_be_hidden()
    page.goto("/d100/check/?modifier=-10")
    expect(page.get_by_label("Modifier", exact=True)).to_be_visible()
    assert page.get_by_label("Modifier", exact=True).get_attribute("inputmode") is None


def test_nothing_jumps_when_a_chart_loads(page):
    held = []
    page.route("**/chart.png*", lambda route: held.append(route))
    page.goto("/average/", wait_until="domcontentloaded")
    page.wait_for_function(
        "document.styleSheets.length && getComputedStyle(answer).position === 'sticky'"
    )
    before = page.locator("#setup").bounding_box()
    held[0].continue_()
    page.wait_for_load_state()
    assert page.locator("#setup").bounding_box() == pytest.approx(before, abs=1)


@pytest.mark.parametrize("address", [*CALCULATORS, "/tables/example-cellar/"])
def test_a_first_visit_is_under_100_kb_and_all_ours(page, site, address):
    page.goto(address, wait_until="networkidle")
    loads = page.evaluate(
        "performance.getEntries().filter((e) => e.transferSize).map((e) => [e.name, "
        "e.transferSize])"
    )
    charts = [name for name, _ in loads if "theme=felt" in name]
    assert len(charts) == page.locator("#felt-chart").count()
    assert all(name.startswith(site.url) for name, _ in loads)
    assert sum(size for _, size in loads) < 100_000


@pytest.mark.parametrize("game", GAMES)
def test_a_games_outcomes_roll_and_result_fit_one_phone_screen(page, game):
    page.goto(f"/check/?game={game}")
    page.locator("#roll").click()
    for part in "#answer", "#roll", "#rolled .outcome", "#rolled .throws":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0
    is_whole = "caption => caption.scrollHeight <= caption.clientHeight + 1"
    assert all(caption.evaluate(is_whole) for caption in page.locator(".headline span").all())


@pytest.mark.parametrize("width", [960, 1248])
def test_a_desktops_menu_is_one_row(new_page, width):
    page = new_page(viewport={"width": width, "height": 800})
    page.goto("/")
    assert page.locator(".masthead").bounding_box()["height"] < 60
