"""The tray and a long sheet on a phone."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from .conftest import DESKTOP, PHONE
from .test_layout import faults

SAVES = [f"{name} save +2" for name in ("Str", "Dex", "Con", "Int", "Wis", "Cha")]
MONSTER = ["# Ogre", "Club: +6 to hit, 2d8+4 bludgeoning", "Oops: 2d", *SAVES, "Investigation +1"]
SHEET = "/roll/?" + urlencode({"rolls": "\n".join(MONSTER * 5)})


def test_the_keys_roll_and_the_dice_share_the_first_screen(page):
    page.goto("/roll/")
    expect(page.get_by_label("Add a d6").locator("b")).to_have_text("+")
    page.get_by_label("Add a d6").click()
    expect(page.get_by_label("Add a d6").locator("b")).to_have_text("1")
    page.locator("#roll").click()
    for part in "#rolled .throws", "#rolled .outcome", "#keypad", "#roll":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def test_the_result_stays_pinned_in_a_third_of_the_screen(page):
    page.goto(SHEET)
    page.get_by_role("button", name="Club").last.click()
    expect(page.locator("#rolled .roll")).to_be_in_viewport(ratio=1)
    switches = page.locator(".switches").bounding_box()
    assert 0 < switches["y"] + switches["height"] <= PHONE["height"] / 3


def test_six_saves_share_a_row(page):
    page.goto(SHEET)
    saves = page.locator(".saves").first.get_by_role("button", name="save").all()
    assert len(saves) == 6
    assert len({save.bounding_box()["y"] for save in saves}) == 1


def test_a_buttons_menu_leads_to_its_odds(either_page):
    page = either_page
    page.goto(SHEET)
    page.locator("#show-menus").check()
    page.get_by_label("Menu of Club").first.click()
    page.locator("#sheet").get_by_role("link", name="Odds").click()
    expect(page.locator("#field-damage")).to_have_value("2d8+4 bludgeoning")


@pytest.mark.parametrize(("scheme", "viewport"), [("light", PHONE), ("dark", DESKTOP)])
def test_a_sheet_in_an_address_its_menus_and_its_text_are_accessible(new_page, scheme, viewport):
    page = new_page(color_scheme=scheme, viewport=viewport, reduced_motion="reduce")
    page.goto("/roll/?" + urlencode({"rolls": "\n".join(MONSTER)}))
    page.locator("#show-menus").check()
    page.get_by_role("button", name="Club +6").click()
    expect(page.locator("#rolled .roll")).to_be_visible()
    expect(page.get_by_label("Menu of Club")).to_be_visible()
    found = faults(page)
    page.get_by_role("link", name="Fix").click()
    assert found + faults(page) == []
