from calculators.probability.percentile.games import GAMES
from calculators.web.pages import App, Page, games_by


class D100(App):
    name = "calculators.d100"
    pages = (
        Page(
            "d100:page",
            "d100 roller",
            blurb="Percentile dice",
            die=("d10", "00"),
            menu="d100",
            is_main=True,
            samples=("count=20&target=2000&tries=3&wanted=40&label=" + "W" * 80,),
            is_live=True,
            rolls=True,
            has_short_link=True,
        ),
        Page(
            "d100:check",
            "Skill checks",
            games=games_by("system", {key: game.name for key, game in GAMES.items()}),
            samples=("system=wfrp4&opposed=40&face=44", "loss=1/1d6&face=70"),
            is_live=True,
            rolls=True,
            has_short_link=True,
        ),
        Page(
            "d100:card",
            "Character card",
            samples=("skills=Spot+Hidden+60,Dodge+35",),
            has_short_link=True,
        ),
    )
