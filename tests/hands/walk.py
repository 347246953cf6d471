"""A seeded random walk over one live page, as a hurried person on a bad connection would make it.

After each burst the page must be true: it shows what a fresh load of its address would, its fields
hold what was typed, and the log has grown if and only if Roll was pressed.
"""

import re
from pathlib import Path
from random import Random

from selenium.common import WebDriverException

from calculators.attack.forms import AttackForm

TRUTH = Path(__file__).with_name("truth.js").read_text()
CONTROLS = "[...document.querySelectorAll('#setup :is(input[type=text], textarea, select)')]"
USABLE = f"return {CONTROLS}.filter((each) => each.checkVisibility({{visibilityProperty: true}}))"
VALUES = f"return Object.fromEntries({CONTROLS}.map((each) => [each.id, each.value]))"

NUMBERS = ["2", "3", "5", "8", "12", "19", "0", "-2", "", "x"]
ROLLS = ["8d6", "2d20kh1+5", "4d6kh3", "3d6!", "1d12+3", "2d6ro<2", "2d", ""]
# By a field's name, without its build or line. Any other field gets numbers.
WORDS = {
    "roll": ROLLS,
    "damage": ROLLS,
    "once": ROLLS,
    "on_crit": ROLLS,
    **dict.fromkeys(("resist", "vulnerable", "immune"), ("fire", "all", "wet", "")),
    "bands": ["6 or less, 7+", "2-4, 5-9, 10+", "low", ""],
    "rule": [
        "n = 2\nt = 4\nHit: count((n)d6, >=t) > 0",
        "set(4d6)",
        "n = 3; run((n)d6)",
        "n = 9; t = 0; repeat t += 1d6 until t > n; given t < 14",
        "a = ",
        "x",
        "",
    ],
    "program": [
        "output 2d6",
        "output d4\noutput d8 > 3",
        "loop N over {1..8} { output Nd4 }",
        "ouput d6",
        "",
    ],
    "faces": ["12", "3 19", "x", ""],
    "loss": ["1/1d6", "0/1d4", "3", ""],
    "label": ["Dodge", "Climb", ""],
    "paste": ["+6 to hit. Hit: 9 (2d4+4) acid damage", "DC 13: 7 (2d6) cold damage", "hm", ""],
    "table": ["1-3 Sun\n4-6 Fog", "d8\n1-4 Elf\n4-7 Orc", "Ale\nMead\nTea", "9-2 Odd", ""],
    "foes": ["2 wolves", "Ogre", "Rat: AC 10, HP 2, +0 1d4", "Grumbleweed", ""],
    "party": ["Aria: AC 16, HP 30, +5 1d8+3", "Aria: AC 16", ""],
    "find": ["qqq", ""],  # Enter would add a match to the foes
    "rolls": ["1 2 2 1", "Roll\n2\n1", "3, 19, 5", "1 x", ""],
    "counts": ["1: 12\n2: 9", "4 5", "x 1 y", ""],
    "die": ["d6", "2d6", "d", ""],
}
REAL_DICE = {"face", "faces"}
NEVER_ROLL = {
    "sample",
    "bands",
    "sweep_from",
    "sweep_to",
    "vary_from",
    "vary_to",
    "across_from",
    "across_to",
}  # on Enter
# Editing the first may rightly change the others.
PLAIN = {"field-dice", "field-sides", "field-modifier"}
FILLS = {
    "field-roll": PLAIN,
    "field-program": {"field-show"},
    "field-system": {
        "field-skill",
        "field-difficulty",
        "field-bonus",
        "field-opposed",
        "field-face",
        "field-loss",
    },
    "field-paste": {
        "field-bonus",
        "field-damage",
        "field-dc",
        "field-on_save",
        "field-attacks",
        "field-rules",
        *(f"field-{name}" for name in AttackForm.replaced_by_a_paste),
    },
    **{name: {"field-roll"} for name in PLAIN},
}


class Walk:
    def __init__(self, tab, address, seed):
        self.tab, self.address = tab, address
        self.random = Random(f"{seed} {address}")
        self.steps = []
        self.has_edited_since_press = True

    def run(self, bursts):
        self.tab.open(self.address)
        for _ in range(bursts):
            try:
                self.burst()
            except AssertionError as error:
                error.add_note(f"On {self.address}, after: {'; '.join(self.steps[-12:])}")
                raise

    def burst(self):
        tab = self.tab
        tab.run("for (const fold of document.querySelectorAll('#setup details')) fold.open = true")
        longest = self.random.choice([0, 0.3, 0.6])
        lags = Random(self.random.random())
        tab.network.delay = lambda: lags.uniform(0, longest)
        self.steps.append(f"(each way takes up to {longest} s)")
        self.expected, self.presses = tab.run(VALUES), 0
        logged = tab.log()["count"]
        for _ in range(self.random.randint(1, 4)):
            self.random.choice(
                [*[self.edit] * 4, self.edit_enter_and_edit, self.enter, self.roll]
            )()
        tab.settle()
        if self.random.random() < 0.25:
            self.random.choice([self.leave_and_come_back, self.reload])()
        tab.network.delay = lambda: 0
        self.check(tab.log()["count"] - logged)

    def edit(self):
        control = self.random.choice(self.tab.run(USABLE))
        script = (
            "const [c] = arguments; return [c.id, c.name, "
            "c.options && [...c.options].map((o) => o.value)]"
        )
        try:
            key, name, options = self.tab.run(script, control)
            value = self.random.choice(
                options or WORDS.get(re.sub("^[bcd]_|[2-6]$", "", name), NUMBERS)
            )
            self.steps.append(f"{key} = {value!r}")
            if options:
                self.tab.choose_in(control, value)
            else:
                self.tab.type_in(
                    control, value, self.random.choice([0, 0.22]) if len(value) < 10 else 0
                )
        except (
            WebDriverException
        ):  # a reply took the control away, as when a game has no such field
            return
        for filled in FILLS.get(key, ()):
            self.expected.pop(filled, None)
        self.expected[key] = value
        if key == "field-roll" and not value and self.tab.all("#field-dice"):
            del self.expected[key]  # the plain fields then write themselves there
        self.has_edited_since_press = True

    def enter(self):
        script = (
            "const box = document.activeElement; return "
            "box.matches('#setup input') && [box.name, box.id]"
        )
        if focused := self.tab.run(script):
            name, key = focused
            self.steps.append("Enter")
            if name in REAL_DICE:  # it logs them, if there are any, and empties their box
                self.presses += 1
                self.has_edited_since_press = True
                self.tab.keys("\n")
                return
            rolls = (
                bool(self.tab.all("#roll"))
                and name not in NEVER_ROLL
                and not key.startswith("field-roll-")
            )
            self.presses += rolls
            self.has_edited_since_press &= not rolls
            self.tab.keys("\n")

    def edit_enter_and_edit(self):
        self.edit()
        self.enter()
        self.edit()

    def roll(self):
        for button in self.tab.all("#roll"):
            times = self.random.choice([1, 2])
            self.steps.append(f"Roll, {times} times")
            self.presses += times
            self.has_edited_since_press = False
            # Not by its place: an earlier roll's dice may scroll into view between aim and tap.
            self.tab.reach(button)
            for _ in range(times):
                self.tab.run("arguments[0].focus(); arguments[0].click()", button)

    def leave_and_come_back(self):
        self.steps.append("away, and Back")
        self.tab.open("/privacy/")
        self.tab.driver.back()
        self.forget_what_the_address_leaves_out()

    def reload(self):
        self.steps.append("reload")
        self.tab.driver.refresh()
        self.forget_what_the_address_leaves_out()

    def forget_what_the_address_leaves_out(self):
        """An address spells out no defaults, and writes plain dice that are
        compared as notation.
        """
        self.tab.settle()
        spelt_anew = {*PLAIN, "field-roll"}
        self.expected = {
            key: value for key, value in self.expected.items() if value and key not in spelt_anew
        }

    def check(self, rolled):
        tab = self.tab
        assert tab.network.refusals == []
        assert tab.run("return faults") == []
        values = tab.run(VALUES)
        still_there = self.expected.keys() & values.keys()
        if self.presses:
            still_there -= {
                f"field-{name}" for name in REAL_DICE if not values.get(f"field-{name}")
            }
        assert {key: values[key] for key in still_there} == {
            key: self.expected[key] for key in still_there
        }
        pages = tab.driver.execute_async_script(TRUTH)
        for part, shown in pages["here"].items():
            assert shown == pages["fresh"][part], part
        assert pages["here"]["answer"] == pages["submitted"]["answer"]
        if not self.presses:
            assert rolled == 0
        elif not self.has_edited_since_press and not pages["here"]["marked"]:
            assert rolled > 0
