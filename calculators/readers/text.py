"""What all the readers share."""

import re

AS_ASCII = str.maketrans("−–—‐‑‒－＋０１２３４５６７８９", "-------+0123456789")
INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\ufeff\ud800-\udfff]")
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f]")

# What dice look like, for every reader. Each repeat is bounded, so matching takes linear time.
DIE = r"(?:[1-9][0-9]{0,3})?[dD](?:[0-9]{1,5}|%|[fF]\b)(?:[kd][hl][0-9]{1,2})?"
DICE = rf"{DIE}(?: ?[-+−] ?(?:{DIE}|[0-9]{{1,6}}(?![0-9%]))){{0,4}}"
NUMBER_WORDS = {
    word: value
    for value, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}
ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
DEFENCES = ("resist", "vulnerable", "immune")  # in a creature, and as the attack page's fields


class Unreadable(ValueError):
    """The text cannot be read. The message says why, in words for the person who gave it."""


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    return text[: most - 1].rstrip() + "…"


def tidy(text: str) -> str:
    return " ".join(text.split())
