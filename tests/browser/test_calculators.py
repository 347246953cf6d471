"""Each calculator's main job, with JavaScript on and off."""

import re

from playwright.sync_api import expect


def test_average(either_page):
    page = either_page
    page.goto("/average/")
    page.get_by_label("Dice", exact=True).fill("3")
    page.get_by_role("button", name="d8", exact=True).click()
    expect(page.locator("#answer")).to_contain_text("13.5")
    page.reload()
    expect(page.locator("#field-sides")).to_have_value("8")
    expect(page).to_have_title(re.compile("3d8: average 13.5"))


def test_d100(either_page):
    page = either_page
    page.goto("/d100/")
    page.get_by_label("Target", exact=True).fill("61")
    page.update()
    expect(page.locator("#answer")).to_contain_text("40%")
    page.get_by_role("button", name="Roll").click()
    expect(page.locator("#rolled")).to_contain_text(re.compile("Success|Failure"))
    page.reload()
    assert "csrf" not in page.url
    page.get_by_role("link", name="1 roll so far").click()
    page.get_by_role("button", name="Roll again").click()
    expect(page.locator("#rolled")).to_contain_text("2 rolls so far")
    expect(page.locator("#answer")).to_contain_text("40%")


def test_pig(either_page):
    page = either_page
    page.goto("/pig/")
    page.get_by_label("Turn total", exact=True).fill("30")
    page.update()
    expect(page.locator("#answer")).to_contain_text("Hold")


def test_a_message_comes_and_goes_beside_its_field(either_page):
    page = either_page
    page.goto("/d100/")
    page.get_by_label("Dice", exact=True).fill("21")
    page.update()
    expect(page.locator("#error-count")).to_have_text("Dice must be from 1 to 20.")
    expect(page.locator("#field-count")).to_have_value("21")
    expect(page.locator("#field-count")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Dice", exact=True).fill("2")
    page.update()
    expect(page.locator("#error-count")).to_be_hidden()
