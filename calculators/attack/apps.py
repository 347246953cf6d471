from calculators.web.pages import App, Page, Purpose


class Attack(App):
    name = "calculators.attack"
    pages = (
        Page(
            "attack:page",
            "Attack damage",
            blurb="D&D 5e and Pathfinder",
            die=("d8", "8"),
            menu="Attack",
            samples=(
                "hp=30&b_damage=1d12%2B3",
                "mastery=topple&damage2=1d4&agile2=on&luck=on&b_name=B&c_mastery2=vex&d_savage=on",
                "rules=pf2e&attacks=3&deadly=8&immune=fire",
            ),
            is_live=True,
            rolls=True,
            has_short_link=True,
        ),
        Page(
            "attack:save",
            "Saving throw damage",
            blurb="What a Fireball deals",
            die=("d6", "3"),
            purpose=Purpose.DM,
            samples=("hp=22",),
            is_live=True,
            rolls=True,
            has_short_link=True,
        ),
    )
