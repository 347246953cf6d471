from calculators.web.pages import App, Page, Purpose


class Fair(App):
    name = "calculators.fair"
    pages = (
        Page(
            "fair:page",
            "Is my die fair?",
            blurb="Test a real die",
            die=("d20", "1"),
            purpose=Purpose.CLASS,
            menu="Test a die",
            samples=(
                "sides=6&counts=2+3+4+3+2+9&rolls=Mine:+6",
                "sides=100&counts=7:+60,+00:+41",
            ),
            is_live=True,
            has_short_link=True,
        ),
    )
