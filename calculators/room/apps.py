from importlib import import_module

from calculators.web.pages import App, Page, Purpose


class Rooms(App):
    name = "calculators.room"
    pages = (
        Page(
            "room:start",
            "Game room",
            blurb="Shared rolls and initiative",
            die=("d12", "DM"),
            purpose=Purpose.DM,
            menu="Room",
        ),
    )

    def ready(self) -> None:
        import_module(f"{self.name}.strip")  # which listens for rolls on every page
