from calculators.web.pages import App, Page, Purpose


class Pig(App):
    name = "calculators.pig"
    pages = (
        Page(
            "pig:class",
            "Pig for a class",
            blurb="A game: roll on for points, but a 1 loses them",
            die=("d6", "5"),
            purpose=Purpose.CLASS,
            menu="Class",
        ),
        Page(
            "pig:page",
            "Pig: roll or hold?",
            blurb="Your chance of winning",
            die=("d6", "1"),
            purpose=Purpose.CLASS,
            menu="Pig",
            is_main=True,
            samples=("turn=27&score=41&opponent=49&opponent_plays=optimal",),
            is_live=True,
            has_short_link=True,
        ),
        Page(
            "pig:play",
            "Play Pig",
            blurb="With a coach",
            die=("d6", "6"),
            purpose=Purpose.CLASS,
        ),
        Page("pig:card", "Pig pocket card", has_short_link=True),
        Page("pig:strategies", "Pig strategies against perfect play", has_short_link=True),
    )
