from calculators.web.pages import App, Page, Purpose


class Fights(App):
    name = "calculators.fight"
    pages = (
        Page(
            "fight:page",
            "Fight odds",
            blurb="Will the party win?",
            die=("d20", "⚔"),
            purpose=Purpose.DM,
            menu="Fight",
            samples=(
                "foes=Young+Red+Dragon,+2+goblins&level=7&characters=8&find=dragon",
                "party=Aria:+AC+16,+HP+12,+%2B5+1d8%2B3&foes=Door:+AC+15,+HP+20&first=foes",
            ),
            is_live=True,
            has_short_link=True,
        ),
    )
