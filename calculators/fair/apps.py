from calculators.web.pages import App, Page


class Fair(App):
    name = "calculators.fair"
    pages = (
        Page(
            "fair:page",
            "Is my die fair?",
            blurb="Tally a real die’s rolls, and see how unusual they are.",
            die=("d20", "1"),
            menu="Test a die",
            samples=(
                "sides=6&counts=2+3+4+3+2+9&rolls=Mine:+6",
                "sides=100&counts=7:+60,+00:+41",
            ),
            is_live=True,
            has_short_link=True,
        ),
    )
