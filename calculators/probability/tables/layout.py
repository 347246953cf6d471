"""Deciding what each record is: a row, the rest of the row before, or the start of another table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..ranges import NUMBER, Range, whole
from . import dates
from .records import BULLET, DIE, Record, is_header
from .table import MOST_ROWS, TableError

USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
LOOKAHEAD = 4
STARTS_WITH_DIE = re.compile(rf"{DIE}(?:\s|$)")
SECOND_NUMBER = re.compile(rf"({NUMBER})(?:\.0+)?(?: +(.*))?")
TO_HEADER = re.compile(r"(?:from|min|low|start)\b.*?\W(?:to|max|high|end)\b", re.IGNORECASE)
TOO_MANY_ROWS = f"A table can have {MOST_ROWS:,} rows at most."


@dataclass
class Draft:
    """A table's records, sorted but not yet given a die."""

    preamble: list[Record] = field(default_factory=list)
    rows: list[tuple[Record, list[Record]]] = field(default_factory=list)  # each with the lines that continue it
    is_list: bool = False
    has_to_column: bool = False


def drafts(records: list[Record], notices: list[str]) -> list[Draft]:
    has_to_column = _join_from_and_to(records)
    _recover_dates(records, notices)
    _keep_the_usual_style(records)
    starts = [record for record in records if record.span]
    if not _looks_ranged(starts, records):
        return [_plain_list(records)]
    found = [Draft(has_to_column=has_to_column)]
    pending: list[Record] = []
    seen = 0
    for record in records:
        seen += bool(record.span)
        draft = found[-1]
        if record.span and (preamble := _next_preamble(draft, pending, record)):
            draft.rows[-1][1].extend(pending[: len(pending) - len(preamble)])
            found.append(Draft(preamble, [(record, [])], has_to_column=has_to_column))
        elif record.span and not _is_wrapped_text(draft, record, starts[seen : seen + LOOKAHEAD]):
            (draft.rows[-1][1] if draft.rows else draft.preamble).extend(pending)
            draft.rows.append((record, []))
        else:
            pending.append(record)
            continue
        pending = []
        if len(found[-1].rows) > MOST_ROWS:
            raise TableError(TOO_MANY_ROWS)
    found[-1].rows[-1][1].extend(pending)
    return found


def ends(record: Record) -> tuple[int, int]:
    """A record's range, with an open end closed on its one number."""
    assert record.span
    numbers = [end for end in record.span if end is not None]
    return numbers[0], numbers[-1]


def _follows(high: int, low: int) -> bool:
    return low == high + 1 or (high % 10 == 6 and low == high + 5 and high > 10)  # d66 goes from 16 to 21


def _chained(spans: Sequence[tuple[int, int]]) -> int:
    return sum(_follows(high, low) for (_, high), (low, _) in pairwise(spans))


def _join_from_and_to(records: list[Record]) -> bool:
    """Take a second column of numbers as the ends of ranges, if the header or the numbers say so."""
    rows = [(r, SECOND_NUMBER.fullmatch(r.rest[0]) if r.rest else None) for r in records if r.is_lone]
    pairs = [(ends(record)[0], whole(second[1]) if second else ends(record)[0]) for record, second in rows]
    named = any(TO_HEADER.match(record.whole) and len(record.whole) < 600 for record in records if not record.span)
    all_are_ends = all(second and (not second[2] or not record.is_delimited) for record, second in rows)
    fits_better = _chained(pairs) > _chained([(low, low) for low, _ in pairs]) and _chained(pairs) * 2 >= len(pairs) - 1
    has_blank_ends = any(record.rest[:1] == ("",) for record, _ in rows)
    all_same = len(pairs) > 1 and all_are_ends and all(low == high for low, high in pairs) and rows[0][0].is_delimited
    if not (named or all_same or (fits_better and (all_are_ends or has_blank_ends))):
        return False
    for (record, second), (low, high) in zip(rows, pairs, strict=True):
        if second:
            record.span = Range(low, 100 if high == 0 < low else high)
            record.rest = (*filter(None, [second[2]]), *record.rest[1:])
        elif record.rest[:1] == ("",):
            record.rest = record.rest[1:]
    return True


def _recover_dates(records: list[Record], notices: list[str]) -> None:
    """A date is a range for certain when just one of its readings joins up with the rows around it."""
    rows = [record for record in records if record.span or record.date]
    for index, record in enumerate(rows):
        if not record.date:
            continue
        previous = ends(rows[index - 1])[1] if index else 0
        following = rows[index + 1] if index + 1 < len(rows) else None
        nexts = following and ({ends(following)} if following.span else dates.readings(following.date))
        scores = {
            (low, high): (low == previous + 1) + any(start == high + 1 for start, _ in nexts or ())
            for low, high in dates.readings(record.date)
        }
        best = [reading for reading, score in scores.items() if score == max(1, *scores.values())]
        if len(best) != 1:
            raise TableError(
                f"Line {record.line}: “{record.date}” looks like a range that a spreadsheet turned into a date, "
                "and we cannot be sure which. Retype it, as in “1 to 5”."
            )
        record.span = Range(*best[0])
        notices.append(f"Line {record.line}: the date “{record.date}” was read as the range {record.span}.")


def _keep_the_usual_style(records: list[Record]) -> None:
    """Where most rows are set out one way, a lone number set out otherwise is only the start of some text."""
    starts = [record for record in records if record.span]
    on_own_line = sum(not record.rest for record in starts) * 2 >= len(starts)
    for record, following in pairwise(records):
        # After a range on its own line comes its text, whatever that starts with.
        if on_own_line and record.span and not record.rest and following.rest and not following.is_delimited:
            following.span = None
    starts = [record for record in starts if record.span]
    for style in (lambda r: r.is_delimited, lambda r: r.is_marked, lambda r: not r.rest):
        usual = [record for record in starts if style(record)]
        taken = {end for record in usual for end in ends(record)}
        for record in starts if len(usual) * 2 > len(starts) else ():
            if record.is_lone and not style(record):
                number = ends(record)[0]
                fills_a_hole = number not in taken and (number - 1 in taken or number + 1 in taken)
                record.span = record.span if fills_a_hole else None
        starts = [record for record in starts if record.span]


def _looks_ranged(starts: list[Record], records: list[Record]) -> bool:
    """Whether the leading numbers are a table's, or just some items' own, as in "3 silver spoons"."""
    if not starts:
        return False
    spans = sorted(map(ends, starts))
    explicit = sum(not record.is_lone or record.is_marked or record.is_delimited for record in starts)
    above = records[: records.index(starts[0])][:10]
    has_header = any(is_header(r) or STARTS_WITH_DIE.match(r.whole) for r in above)
    has_header &= spans[0][0] <= 1 or starts[0].is_delimited
    lines = len(records) - len(above)
    is_all_in_order = len(starts) == lines > 1 and spans == list(map(ends, starts))
    if has_header or (is_all_in_order and (explicit or spans[0][0] == 1)) or (not above and explicit * 2 > lines):
        return True
    if len(starts) == 1:
        return bool(explicit) and spans[0][0] == 1 and starts[0] is records[-1] and spans[0][1] in USUAL_DICE
    chained = _chained(spans)
    is_from_the_top = spans[0][0] <= 1 or len(starts) * 2 > len(records)
    return (chained * 3 >= len(starts) and is_from_the_top) or (explicit > 1 and explicit * 2 > lines)


def _plain_list(records: list[Record]) -> Draft:
    draft = Draft(is_list=True)
    if len(records) > 1 and _heads_a_list(records[0], len(records) - 1):
        draft.preamble, records = records[:1], records[1:]
    if len(records) == 1 and len(records[0].cells) == 1:  # all on one line, with commas
        items = [item.strip() for item in re.split("[,;] ", records[0].whole) if item.strip()]
        records = [Record(records[0].line, item, [item], False) for item in items[: MOST_ROWS + 1]] or records
    if len(records) > MOST_ROWS:
        raise TableError(TOO_MANY_ROWS)
    for number, record in enumerate(records, 1):
        first = record.cells[0]
        record.span = Range(number, number)
        record.rest = (first[bullet.end() :] if (bullet := BULLET.match(first)) else first, *record.cells[1:])
        draft.rows.append((record, []))
    return draft


def _heads_a_list(record: Record, items: int) -> bool:
    return record.whole.endswith(":") or bool(re.match(rf"1?d{items}\b", record.whole, re.IGNORECASE))


def _is_wrapped_text(draft: Draft, record: Record, later: Sequence[Record]) -> bool:
    if record.is_delimited:
        return False
    low, high = ends(record)
    if not draft.rows:  # a title such as "100 Trinkets"
        return record.is_lone and bool(later) and ends(later[0])[0] <= 1 < low - 1
    last_low, last_high = ends(draft.rows[-1][0])
    # The table goes on from the row before, as if this line were not there.
    is_skipped = any(_follows(last_high, ends(other)[0]) for other in later)
    if not record.is_lone:
        return high < low or (high < last_low and is_skipped) if record.rest and low != last_high + 1 else False
    if last_low <= low <= last_high:
        return True
    if _follows(last_high, low):
        return bool(later) and not later[0].is_lone and ends(later[0])[0] == low
    is_ascending = len(draft.rows) > 1 and ends(draft.rows[0][0])[0] < last_low
    if low < last_low:
        return is_skipped or (is_ascending and low >= ends(draft.rows[0][0])[0] and _is_taken(draft, low))
    is_complete = last_high in USUAL_DICE and not any(ends(other)[0] == low + 1 for other in later)
    return is_skipped or (is_complete and (last_high == 100 or low not in USUAL_DICE) and low > last_high + 2)


def _is_taken(draft: Draft, number: int) -> bool:
    if len(draft.rows) > 120:  # not worth the search: so long a table has no hole this far back
        return True
    return any(low <= number <= high for low, high in (ends(row) for row, _ in draft.rows))


def _next_preamble(draft: Draft, pending: list[Record], record: Record) -> list[Record]:
    """The lines that head a new table, if this row starts the numbers again below something like a title."""
    if not draft.rows or not pending or ends(record)[0] > ends(draft.rows[-1][0])[1]:
        return []
    first = len(pending) - min(len(pending) - (not draft.rows[-1][0].rest), 6)
    for index, line in enumerate(pending[first:], first):
        die = re.match(r"([0-9]*)[dD]", line.whole) if STARTS_WITH_DIE.match(line.whole) else None
        starts_over = ends(record)[0] <= max(1, ends(draft.rows[0][0])[0])
        has_header = die or (is_header(line) and len(line.cells) > 1)
        if has_header and (starts_over or ends(record)[0] in (11, int(die[1] or 1) if die else 1)):
            return pending[index:]
        is_set_apart = line.after_blank or record.is_delimited
        if is_set_apart and (starts_over or any(is_header(other) for other in pending[index:])):
            return pending[index:]
    return []
