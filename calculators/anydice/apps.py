from calculators.web.pages import App, Page, Purpose


class AnyDice(App):
    name = "calculators.anydice"
    pages = (
        Page(
            "anydice:page",
            "AnyDice programs",
            blurb="Paste one, or write one",
            die=("d8", "@"),
            purpose=Purpose.DESIGN,
            menu="Programs",
            samples=(
                "program=output+[explode+d6]+output+2d4+output+d{}&view=at-least",
                "program=loop+N+over+{1..40}{output+Nd6}&show=3",
                "program=output+d20>10+output+2d10>10",
                "program=ouput+3d6",
            ),
            is_live=True,
            has_short_link=True,
        ),
        Page("anydice:reference", "Words for a program"),
    )
