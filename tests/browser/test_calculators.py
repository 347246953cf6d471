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


def test_switching_game_changes_the_fields_and_never_strands_the_visitor(either_page):
    page = either_page
    page.goto("/d100/check/?skill=120&difficulty=hard&bonus=2")
    page.get_by_label("Game", exact=True).select_option("delta-green")
    page.update()
    expect(page.locator("#answer")).to_contain_text("99%")
    expect(page.locator("#field-difficulty, #field-bonus")).to_have_count(0)
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("#rolled")).to_contain_text("Delta Green (2016) skill 99")


def test_a_character_card_rolls_and_pushes(either_page):
    page = either_page
    page.goto("/d100/card/")
    page.get_by_label("Skills").fill("Spot Hidden 60\nDodge 5")
    page.get_by_role("button", name="Make the card").click()
    push, rolls = page.get_by_role("button", name="Push the roll"), 0
    while not push.count():
        page.get_by_role("button", name="Roll Dodge").click()
        expect(page.locator("#rolled .number")).to_have_text(f"Roll {(rolls := rolls + 1)}")
    push.click()
    expect(page.locator("#rolled")).to_contain_text("Dodge: Call of Cthulhu 7e skill 5, pushed")


def test_a_100_row_table_from_a_spreadsheet_is_pasted_saved_and_rolled(either_page):
    page = either_page
    page.goto("/tables/")
    page.get_by_label("Your table").fill("d100\tTrinket\n" + "".join(f"{n}\tTrinket no. {n}\n" for n in range(1, 101)))
    page.update()
    expect(page.locator("#answer")).to_contain_text("100 rows")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Roll 1d100").click()
    total = page.locator("#rolled .total").inner_text()
    expect(page.locator("#rolled .result")).to_have_text(f"Trinket no. {total}")


def test_an_upload_fills_the_box_and_can_be_edited(either_page):
    page = either_page
    page.goto("/tables/")
    upload = {"name": "t.csv", "mimeType": "text/csv", "buffer": "1-3;Café\n4-6;Inn".encode("cp1252")}
    page.get_by_label("Or upload").set_input_files(upload)
    page.update()
    expect(page.get_by_label("Your table")).to_have_value("1-3;Café\n4-6;Inn")
    page.get_by_label("Your table").fill("1-3;Café\n4-8;Inn")
    page.update()
    expect(page.locator("#answer")).to_contain_text("1d8")


def test_a_roll_is_carried_to_the_attack_page_and_a_stat_block_fills_it(either_page):
    page = either_page
    page.goto("/average/?dice=1&sides=12&modifier=3")
    page.get_by_role("link", name="As an attack").click()
    expect(page.locator("#answer")).to_contain_text("5.55")
    page.get_by_text("Fill in from a stat block").click()
    page.get_by_label("Paste a stat-block line").fill("Melee Attack Roll: +6. Hit: 13 (2d8 + 4) Slashing damage.")
    page.update()
    expect(page.locator("#field-damage")).to_have_value("2d8+4")
    page.locator("#field-bonus").fill("7")
    page.update()
    expect(page.locator("#answer")).to_contain_text("65%")


def test_a_save(either_page):
    page = either_page
    page.goto("/attack/save/")
    page.get_by_label("Save bonus").fill("2")
    page.update()
    expect(page.locator("#answer")).to_contain_text("22.3")


def test_notation_is_read_fixed_and_rolled(either_page):
    page = either_page
    page.goto("/average/")
    page.get_by_label("Or type any roll").fill("2d6ro<2")
    page.update()
    page.get_by_role("link", name="Use <=").click()
    expect(page.locator("#answer")).to_contain_text("8.33")
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("#rolled")).to_contain_text("Higher than")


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
