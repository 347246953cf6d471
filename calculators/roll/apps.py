from calculators.web.pages import App, Page

SAMPLE = (
    "name=Crypt&rolls=%23+Ghoul%0AClaws:+%2B4+to+hit,+2d4%2B2+slashing%0AStealth:+1d20%2B2%0A"
    "Oops:+2d%0ASpot+Hidden:+60%25%0A/tables/example-cellar/"
)


class Roll(App):
    name = "calculators.roll"
    pages = (
        Page(
            "roll:page",
            "Roll dice",
            blurb="Any dice, by tapping",
            die=("d20", "17"),
            menu="Roll",
            is_main=True,
            samples=(SAMPLE,),
            is_live=True,
            rolls=True,
            has_short_link=True,
        ),
        Page("roll:edit", "Edit the sheet", samples=(SAMPLE,), is_private=True),
    )
