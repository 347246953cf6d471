from calculators.probability.checks import GAMES
from calculators.web.pages import App, Page, games_by


class Check(App):
    name = "calculators.check"
    pages = (
        Page(
            "check:games",
            "Checks, by game",
            blurb="D&D, Cthulhu and more",
            die=("d12", "✓"),
            menu="Checks",
        ),
        Page(
            "check:page",
            "A check",
            samples=("game=genesys&boost=2", "game=vampire5&faces=1+2+3+10+10", "game=death-save"),
            games=games_by("game", {key: game.name for key, game in GAMES.items()}),
            is_live=True,
            rolls=True,
            has_short_link=True,
        ),
    )
