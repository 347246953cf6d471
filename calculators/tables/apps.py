from calculators.web.pages import App, Page, Purpose


class Tables(App):
    name = "calculators.tables"
    pages = (
        Page(
            "tables:page",
            "Random tables",
            blurb="Paste one, and roll on it",
            die=("d12", "12"),
            purpose=Purpose.DM,
            menu="Tables",
            samples=("from=example-cellar",),
            is_live=True,
        ),
        Page(
            "tables:saved",
            "A saved table",
            arguments=("example-cellar",),
            is_live=True,
            rolls=True,
            has_short_link=True,
        ),
    )
