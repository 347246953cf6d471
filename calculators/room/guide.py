"""The lists that a room's page offers."""

from calculators.readers.text import ABILITIES
from calculators.web.sheets.keys import DICE

CONDITIONS = (
    *("Blinded", "Charmed", "Concentrating", "Deafened", "Exhausted", "Frightened", "Grappled"),
    *("Incapacitated", "Invisible", "Paralyzed", "Petrified", "Poisoned", "Prone", "Restrained"),
    *("Stunned", "Unconscious"),
)


def figures() -> dict[str, object]:
    return {"conditions": CONDITIONS, "abilities": ABILITIES, "dice": DICE}
