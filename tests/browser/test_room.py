"""A DM and two players, each on a phone of their own."""

import re

import pytest
from playwright.sync_api import expect

from .conftest import DESKTOP
from .test_layout import faults

DOUBLE_TAP_MS = 550


def start(page):
    page.goto("/room/")
    page.get_by_role("button", name="Start the room").click()
    page.wait_for_url(re.compile(r"/room/\w{14}/$"))
    return page.url


def join(page, room, name):
    page.goto(room)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join").click()
    page.locator("#character-ac").fill("1")  # so that only a 1 misses
    page.locator("#character-hp").fill("500")
    page.locator("#character-attack").fill("+40 1d4+20")
    page.get_by_role("button", name="Add me").click()
    expect(page.locator(".order .open")).to_contain_text(name)


def add(host, foes):
    host.locator("#add-foes").fill(foes)
    host.locator("#form-foes button").click()
    expect(host.locator("#round")).to_contain_text("Round 1")


def line(page, name):
    return page.locator(".order .line", has_text=name)


def once(button):
    """Far enough from the last tap not to be half of a double one."""
    button.page.wait_for_timeout(DOUBLE_TAP_MS)
    with button.page.expect_response(lambda reply: reply.request.method == "POST"):
        button.click()


def news(page):
    return page.request.get(page.url.partition("?")[0] + "data.json").json()


def hit_points(page):
    return {each["name"]: each["hp"] for each in news(page)["fight"]["creatures"]}


def go_to_turn(host, name):
    while True:
        fight = news(host)["fight"]
        acting = next(each for each in fight["creatures"] if each["id"] == fight["turn"])
        expect(host.locator(".acting > .line")).to_contain_text(acting["name"])
        if acting["name"] == name:
            return
        once(host.locator("#form-next button"))


def attack_until_it_hits(page):
    while True:
        once(page.locator("#opened .own-moves li button").first)
        if (roll := news(page)["rolls"][-1])["total"]:
            return roll["total"]


@pytest.fixture
def table(new_page):
    host, aria, bram = (new_page(clean_console=False) for _ in range(3))
    room = start(host)
    join(aria, room, "Aria")
    join(bram, room, "Bram")
    add(host, "2 wolves and an ogre")
    return host, aria, bram


def test_a_whole_fight(table):
    host, aria, bram = table
    for player in aria, bram:
        once(player.get_by_role("button", name="Roll initiative"))
    expect(host.locator("#win")).to_be_visible()

    # A monster's attack is a target, a button and Apply.
    go_to_turn(host, "Ogre")
    host.locator(".targets").get_by_label("Bram").check()
    dealt = attack_until_it_hits(host)
    once(host.get_by_role("button", name="Apply"))
    expect(line(bram, "Bram")).to_contain_text(f"{500 - dealt}/500")

    # A mistake, and the way back.
    line(host, "Wolf 1").click()
    for digit in "12":
        host.locator("#opened").get_by_role("button", name=digit, exact=True).click()
    host.get_by_role("button", name="Damage").click()
    expect(line(aria, "Wolf 1")).to_contain_text("down")
    once(host.get_by_role("button", name="Undo"))
    expect(line(aria, "Wolf 1")).to_contain_text("unhurt")

    # Bram misses the Fireball, and his own tap waits for a signal.
    bram.context.set_offline(True)
    bram.get_by_label("Roll a d8").click()
    expect(bram.locator("#trouble")).to_contain_text("No connection")
    aria.get_by_text("An area effect").click()
    for name in "Wolf 1", "Wolf 2":
        aria.locator("#form-effect").get_by_label(name).check()
    aria.locator("#effect-damage").fill("8d6+20 fire")
    once(aria.locator("#form-effect button"))
    once(host.get_by_role("button", name="Apply all"))
    assert hit_points(host)["Wolf 1"] == hit_points(host)["Wolf 2"] == 0
    bram.context.set_offline(False)
    expect(line(bram, "Wolf 2")).to_contain_text("down")
    expect(bram.locator("#trouble")).to_be_empty()
    assert [roll["roll"] for roll in news(host)["rolls"]].count("1d8") == 1

    while hit_points(host)["Ogre"]:
        attack_until_it_hits(bram)
        once(host.get_by_role("button", name="Apply"))
    expect(line(aria, "Ogre")).to_contain_text("down")
    once(host.get_by_role("button", name="End the fight"))
    expect(aria.locator(".order > li")).to_have_count(2)


def test_a_tap_whose_reply_was_lost_counts_once(table):
    host, *_ = table

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    host.route("**/hurt/", lose_the_reply, times=1)
    go_to_turn(host, "Aria")
    line(host, "Ogre").click()
    expect(host.locator(".open > .line")).to_contain_text("Ogre")
    host.locator("#opened [name=by]").fill("7")
    host.get_by_role("button", name="Damage").click()
    expect(line(host, "Ogre")).to_contain_text("61/68")
    assert hit_points(host)["Ogre"] == 61


def test_two_taps_on_next_move_one_turn(table):
    host, *_ = table
    order = [each["id"] for each in news(host)["fight"]["creatures"]]
    host.locator("#form-next button").dblclick()
    expect(host.locator(".acting")).to_have_id(f"creature-{order[1]}")
    once(host.locator("#roll"))  # which waits behind any second Next
    assert news(host)["fight"]["turn"] == order[1]


def test_the_news_leaves_alone_what_is_being_typed_and_chosen(table):
    _, aria, bram = table
    aria.locator(".targets label").last.click()
    aria.get_by_label("Hide my rolls").check()
    aria.get_by_text("An area effect").click()
    aria.locator("#effect-ability").select_option("wis")
    aria.locator("#effect-damage").fill("3d")
    bram.get_by_label("Roll a d12").click()
    expect(aria.locator("#latest")).to_contain_text("1d12")
    aria.keyboard.type("8")
    expect(aria.locator("#effect-damage")).to_have_value("3d8")
    expect(aria.locator("#effect-ability")).to_have_value("wis")
    expect(aria.locator(".targets input").last).to_be_checked()
    expect(aria.get_by_label("Hide my rolls")).to_be_checked()


def test_a_refusal_keeps_what_was_typed(new_page):
    host = new_page(clean_console=False)
    start(host)
    host.locator("#add-foes").fill("2 zzyzxes")
    host.locator("#form-foes button").click()
    expect(host.locator("#form-foes .refusal")).to_contain_text("zzyzx")
    expect(host.locator("#add-foes")).to_have_value("2 zzyzxes")


def test_a_hidden_roll_from_another_page_stays_so_until_it_is_revealed(table):
    host, aria, bram = table
    aria.goto("/d100/")
    aria.locator("#strip").get_by_label("Hide my rolls").check()
    aria.locator("#roll").click()
    expect(aria.locator("#strip")).to_contain_text("Aria, hidden")
    expect(host.locator("#latest")).to_contain_text("1d100")
    assert news(bram)["rolls"] == []
    aria.locator("#strip-link").click()
    expect(aria.locator("#dice").get_by_label("Hide my rolls")).to_be_checked()
    host.locator("#reveal-latest").click()
    expect(bram.locator("#latest")).to_contain_text("1d100")


def test_a_removed_player_is_left_watching(table):
    host, aria, _ = table
    host.get_by_text("People, and leaving").click()
    host.get_by_role("button", name="Remove Aria").click()
    expect(aria.get_by_text("The host has removed you")).to_be_visible()
    expect(aria.locator("#roll")).to_have_count(0)


def test_without_scripts_it_works_by_reloading(new_page):
    host, aria = (new_page(clean_console=False, java_script_enabled=False) for _ in range(2))
    join(aria, start(host), "Aria")
    add(host, "ogre")
    aria.reload()
    while not host.locator(".hit").count():
        aria.locator("#opened .own-moves li button").click()
        expect(aria.locator("#latest")).to_contain_text("at Ogre")
        host.reload()
    host.get_by_role("button", name="Apply").first.click()
    expect(line(host, "Ogre")).not_to_contain_text("68/68")


def test_every_view_is_accessible_and_fits(table, new_page):
    host, aria, _ = table
    attack_until_it_hits(aria)
    watcher = new_page(viewport=DESKTOP, color_scheme="dark", reduced_motion="reduce")
    watcher.goto(host.url)
    found = faults(watcher)
    for page in host, aria:
        page.set_viewport_size({"width": 360, "height": 4000})  # so that the bar covers nothing
        page.reload()
        page.evaluate("document.querySelectorAll('.fold').forEach((fold) => (fold.open = true))")
        found += faults(page)
    aria.goto("/average/")
    assert found + faults(aria) == []
