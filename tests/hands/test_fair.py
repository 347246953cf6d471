"""The keypad for a real die, under a quick thumb."""

import pytest

KEYS = "#faces button"


@pytest.mark.parametrize("before", [0, 497])
def test_quick_taps_count_once_and_in_order_through_back_and_reload(slow_tab, before):
    tab = slow_tab
    tab.open("/fair/?rolls=" + "1+" * before)
    for face, times in (7, 3), (20, 1), (3, 2):
        tab.tap_on(tab.all(KEYS)[face - 1], times)
    tab.tap("Undo")
    tab.tap_on(tab.all(KEYS)[6], 2)
    tab.settle()
    tab.open("/privacy/")
    tab.driver.back()
    tab.settle()
    tab.tap_on(tab.all(KEYS)[8])
    tab.settle()
    tab.driver.refresh()
    assert tab.value("Rolls").endswith("7 7 7 20 3 7 7 9")
    tab.shows("#so-far", f"^{before + 8} rolls")
