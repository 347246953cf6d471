"""Where each creature is in a side's text, so that it can be read, recounted or removed."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from calculators.probability.audit import Span

from ..bestiary.counts import BETWEEN, INDEXED
from ..bestiary.names import known
from ..creatures.blocks import Block, blocks
from ..creatures.words import FIELD, SIZE
from ..layouts import Paragraph, unwrapped
from ..text import AS_ASCII, INVISIBLE, pattern, tidy
from .counts import Counted, counted
from .short_lines import AC, ATTACK, FIGURE, HP, LONGEST_HEAD, armour_and_health, head_length

SHORTEST_WRAPPED = 25  # characters in a line of a PDF's paragraph

EMPHASIS = re.compile(r"_|(?<![ \w])\*|\*(?! ?[0-9])")  # but not "Wolf *3"
END_OF_A_CELL = pattern(r"([0-9] ?(?:ac|hp))\t")
ROW = re.compile(r"[^\r\n]+")
BULLET = re.compile(r"(?:[\s>#|*_•·◦▪]|[-+](?![0-9])|[0-9]{1,2}[.)] )*+")
SEPARATOR = pattern(
    rf" ?(?:{BETWEEN.pattern}|\t|\bled by )"
    r"(?:[ ,;\t]|(?:and|his|her|its|their)\b)*+|"
    r"(?<=[a-z]{2})(?<!level)(?<!lvl)(?<!\b(?:lv|of|or|to)) (?=[0-9]{1,3} [a-z]{2})"
)
HEADING = pattern(r"(?:the )?(?:party|pcs|players|characters|foes|enemies|monsters):?")
MORE_FIGURES = pattern(
    r"(?:[0-9]{1,2}[x×] ?)?[-+][0-9]{1,2}[ /(]|attacks?: [-+0-9]|resists |immune to "
)
# Words that only a stat block has
OF_A_BLOCK = pattern(
    r"\b(?:weapon attack|spell attack:|attack roll:|multiattack\.|thac0\b|hd:? ?[0-9]|hit dice\b|"
    r"str\b.{0,20}\bdex\b|creature -?[0-9]|fort [-+]|"
    r"atk:? [a-z ]{1,30}[-+][0-9]{1,2} (?:melee|missile)|atk [0-9] [a-z])|\A[{<]"
)
# A thing in an action has figures too: "Web. The web has AC 10 and 5 hit points."
PROSE = pattern(
    r"[a-z)]{3}[.!] |\b(?:has|have|is|can|its|if|takes?|gains?|to|by|regains)\b|"
    r"^(?:melee|ranged|hit)\b"
)
OF_AN_ACTION = pattern(r"(?<!\bto )hit:|\bactions\b")
A_COUNT_ALONE = pattern(r"\(?(?:[x×] ?([0-9]{1,6})|([0-9]{1,6}) ?[x×])\)?:?")
COUNT_IN_A_TITLE = pattern(r" ?\((?:[x×] ?)?[0-9]{1,6}[x×]?\)| [x×] ?[0-9]{1,6}\b")


class EntryKind(Enum):
    NAME = auto()
    SHORT = auto()
    BLOCK = auto()


class SideEntry(NamedTuple):
    kind: EntryKind
    span: Span  # all that goes when it is removed
    head: Span  # its name and count
    counted: Counted
    words: str  # a short line after its head, or a stat block without its count


class Row(NamedTuple):
    start: int  # after any bullet
    text: str
    span: Span  # of the whole line


def entries(text: str) -> Iterator[SideEntry]:
    rows = _rows(text)
    for is_whole, run in groupby(rows, _is_a_whole_creature):
        if is_whole:
            yield from (_one_line(row) for row in run)
        else:
            yield from _names_and_blocks(text, list(run))


def _rows(text: str) -> list[Row]:
    rows: list[Row] = []
    is_short = is_in_actions = False
    for line in ROW.finditer(text):
        row = _row(line)
        if not INVISIBLE.sub("", line[0]).strip() or HEADING.fullmatch(row.text):
            continue
        if is_short and MORE_FIGURES.match(row.text):
            rows[-1] = _joined(rows[-1], ", ", row)
        elif is_in_actions and _is_a_wrapped_thing(rows[-1], row):
            rows[-1] = _joined(rows[-1], " ", row)
        else:
            rows.append(row)
            is_short = _is_a_whole_creature(row)
            is_in_actions = not is_short and (is_in_actions or bool(OF_AN_ACTION.search(row.text)))
    return rows


def _row(line: re.Match[str]) -> Row:
    # Each character keeps its place, so that spans hold for the text as it was typed.
    plain = INVISIBLE.sub(" ", line[0]).translate(AS_ASCII).replace("\xa0", " ")
    words = BULLET.sub("", plain, count=1)
    start = line.end() - len(words)
    words = END_OF_A_CELL.sub(r"\1,", EMPHASIS.sub(" ", words))
    return Row(start, words.rstrip(), line.span())


def _joined(above: Row, joint: str, row: Row) -> Row:
    return Row(above.start, above.text + joint + row.text, (above.span[0], row.span[1]))


def _is_a_wrapped_thing(above: Row, row: Row) -> bool:
    """As in "The web can be attacked and", and then "destroyed (AC 10; hp 5)"."""
    is_unfinished = len(above.text) > SHORTEST_WRAPPED and above.text[-1].isalpha()
    goes_on = row.text[:1].islower() or row.text.startswith("(")
    return is_unfinished and goes_on and _has_figures(row.text) and not ATTACK.search(row.text)


def _has_figures(words: str) -> bool:
    words = tidy(words)
    return any(form.search(words) for form in (*AC, *HP))


def _head(row: Row) -> str:
    return row.text[: head_length(row.text.replace("\t", " "))]


def _is_a_whole_creature(row: Row) -> bool:
    words = tidy(row.text)
    armour, health = armour_and_health(words)
    first = armour or health
    if not first or not 0 < len(_head(row)) <= LONGEST_HEAD or words[0] in '("{<&':
        return False
    if FIELD.match(words) or SIZE.match(words) or PROSE.search(words, 0, first.start()):
        return bool(armour and health and ATTACK.search(words)) and not OF_A_BLOCK.search(words)
    return bool(armour) or len(words) <= 2 * LONGEST_HEAD


def _one_line(row: Row) -> SideEntry:
    head = _head(row)
    count = counted(tidy(head))
    if count.number == 1 and head.startswith(("The ", "One ")):  # One Eye
        count = Counted(tidy(head))
    place = (row.start, row.start + len(head))
    rest = row.text[len(head) :]
    if OF_A_BLOCK.search(rest):
        return SideEntry(EntryKind.BLOCK, row.span, place, count, count.name + rest)
    return SideEntry(EntryKind.SHORT, row.span, place, count, tidy(rest))


def _names(row: Row) -> Iterator[SideEntry]:
    if re.search(r":(?! ?x?[0-9]{0,6}$)", row.text) or FIGURE.search(row.text):
        yield _one_line(row)
        return
    words = INDEXED.sub(lambda found: found[0].replace(",", " "), row.text.rstrip(" .!:"))
    cuts = [0, *(at for found in SEPARATOR.finditer(words) for at in found.span()), len(words)]
    pieces = zip(cuts[::2], cuts[1::2], strict=True)
    heads = [(start, end) for start, end in pieces if re.search(r"\w", words[start:end])]
    for index, (start, end) in enumerate(heads):
        if index + 1 < len(heads):
            span = (row.start + start, row.start + heads[index + 1][0])
        elif index:
            span = (row.start + heads[index - 1][1], row.start + end)
        else:
            span = row.span
        head = (row.start + start, row.start + end)
        yield SideEntry(EntryKind.NAME, span, head, counted(tidy(words[start:end])), "")


def _is_of_names(row: Row) -> bool:
    """Whether a line beside a stat block is creatures of its own."""
    if FIELD.match(row.text) or len(row.text) > 4 * LONGEST_HEAD:
        return False
    first = next(_names(row), None)
    if not first or PROSE.search(row.text.partition(":")[0]):
        return False
    if first.kind == EntryKind.NAME and first.counted.number > 1 and not row.text.endswith("."):
        return not re.search(r"[0-9()]|\bXP\b", first.counted.name)
    return len(first.words) < LONGEST_HEAD and bool(known(first.counted.name))


def _names_and_blocks(text: str, rows: list[Row]) -> Iterator[SideEntry]:
    words = " ".join(row.text for row in rows)
    if not _has_figures(words) and not OF_A_BLOCK.search(words):
        for row in rows:
            yield from _names(row)
        return
    titles = _titles(text, rows)
    starts = [_top(rows, title) for title in titles]
    for row in rows[: starts[0]]:
        yield from _names(row)
    for (title, name), start, stop in zip(
        titles.items(), starts, [*starts[1:], len(rows)], strict=True
    ):
        end = stop
        while end - 1 > title and _is_of_names(rows[end - 1]):
            end -= 1
        yield _block(text, rows[start:end], rows[title], name)
        for row in rows[end:stop]:
            yield from _names(row)


def _titles(text: str, rows: list[Row]) -> dict[int, str]:
    """Each stat block's name, by the row that it is on."""
    titles: dict[int, str] = {}
    start, unfinished = 0, None
    for block in blocks(_plain_lines(text, rows)):
        title = _place_of_the_title(block)
        # A note's properties may give the name and AC of the stat block that is below them.
        if block.name != unfinished:
            titles[start + (title or 0)] = "" if title is None else block.name
        has_hit_points = any(form.search(line.text) for line in block.lines for form in HP)
        unfinished = None if has_hit_points else block.name
        start += len(block.lines)
    return titles


def _plain_lines(text: str, rows: list[Row]) -> list[Paragraph]:
    """One for each row, with no count, and with a figure that stands below its label."""
    lines: list[Paragraph] = []
    for row in rows:
        line = next(iter(unwrapped(text[slice(*row.span)])), Paragraph(""))
        if lines and line.text[:1].isdecimal() and FIELD.fullmatch(lines[-1].text):
            lines[-1] = Paragraph(f"{lines[-1].text} {line.text}")
        lines.append(line._replace(text=COUNT_IN_A_TITLE.sub("", line.text)))
    return lines


def _place_of_the_title(block: Block) -> int | None:
    name, place = block.name.rstrip("…").lower(), None
    for at, line in enumerate(block.lines):
        if name and line.text.lower().removeprefix("name: ").startswith(name):
            place = at
        if _has_figures(line.text):
            break
    return place


def _top(rows: list[Row], title: int) -> int:
    """A block may open above its title, with a count, a rule, a fence or a note's properties."""
    while title:
        words = rows[title - 1].text
        is_markup = re.match(r"\W*$|```\w|\{\{|\[!|!\[|[a-z_]{1,20}: ", words) and not re.fullmatch(
            r"```|\}\}", words
        )
        if not is_markup and not A_COUNT_ALONE.fullmatch(words):
            break
        title -= 1
    return title


def _block(text: str, rows: list[Row], title: Row, name: str) -> SideEntry:
    span = (rows[0].span[0], rows[-1].span[1])
    head, count, bare = _count_of_a_block(rows, title, name)
    words = text[span[0] : head[0]] + bare + text[head[1] : span[1]]
    if not OF_A_BLOCK.search(tidy(words)) and not OF_AN_ACTION.search(words):
        # A short line, written downwards
        figures = [
            row.text
            for row in rows
            if not (name and row is title) and not A_COUNT_ALONE.fullmatch(row.text)
        ]
        return SideEntry(EntryKind.SHORT, span, head, count, tidy(", ".join(figures)))
    return SideEntry(EntryKind.BLOCK, span, head, count, words)


def _count_of_a_block(rows: list[Row], title: Row, name: str) -> tuple[Span, Counted, str]:
    """Where the count is or would go, and what the reader of stat blocks is shown in its place."""
    for row in (*rows[:2], rows[-1]):
        if alone := A_COUNT_ALONE.fullmatch(row.text):
            count = Counted(name, int(alone[1] or alone[2]), "x", is_apart=True)
            return (row.start, row.start + len(row.text)), count, ""
    name = name.rstrip("…")
    found = re.search(re.escape(name), title.text, re.IGNORECASE)
    if not name or not found:
        top = rows[0].span[0]
        return (top, top), Counted(name, 1, "x", "\n", is_apart=True), ""
    start, end = found.span()
    if more := COUNT_IN_A_TITLE.match(title.text, end):
        end = more.end()
    count = counted(title.text[start:end])
    return (title.start + start, title.start + end), count, count.name
