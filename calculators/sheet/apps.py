from calculators.web.pages import App, Page


class KeptSheets(App):
    name = "calculators.sheet"
    pages = (
        Page(
            "sheet:start",
            "Your sheets",
            blurb="A button for each roll",
            die=("d8", "+5"),
            menu="Sheets",
        ),
        Page("sheet:dnd", "A D&D character"),
        Page("sheet:page", "A kept sheet", arguments=("example",), is_live=True, rolls=True),
        Page("sheet:upload", "A sheet from a file"),
        Page("sheet:own", "An edit link", arguments=("example",)),
    )
