from calculators.web.pages import App, Page, Purpose


class Average(App):
    name = "calculators.average"
    pages = (
        Page(
            "average:page",
            "Average and odds",
            blurb="Chart and compare rolls",
            die=("d4", "4"),
            purpose=Purpose.DESIGN,
            menu="Average",
            is_main=True,
            samples=(
                "roll=2(1d6)",
                "roll=4d6ro<2!kh3&roll=d66&roll=1000d6&roll=4dF&roll=d8&roll=d20&target=9&bands=6-,7%2B&sweep=1",
                "dice=100&sides=100&modifier=-1000000&target=-999900",
            ),
            is_live=True,
            rolls=True,
            has_short_link=True,
        ),
        Page("average:notation", "Dice notation"),
    )
    shortcuts = (
        Page(
            "average:page",
            "Roll and tally",
            blurb="Many rolls, beside the exact odds",
            die=("d6", "2"),
            purpose=Purpose.CLASS,
            setup="?sample=200#fold-tally",  # a fold opens when it is off its default
        ),
    )
