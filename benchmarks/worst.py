"""The dearest requests inside the limits: CPU time and peak memory, each in a new process (Linux).

For each family of requests, a search finds the largest N that the work budget admits. That one and
the first refused one are then measured, on every kind of reply and on a press of Roll.

With the argument `sheets`, only the sheets and pastes are measured, with `kept` only the kept
sheets, with `rooms` only the rooms, and with `programs` only the AnyDice programs.
"""

import io
import resource
import sys
import time
from bisect import bisect_left
from collections.abc import Iterator
from urllib.parse import urlencode

import openpyxl
from django.apps import apps
from django.core.cache import caches
from django.db import connection
from django.test import Client

from . import sheets, worst_programs
from .scratch import scratch_site
from .timing import finish, in_a_new_process
from .worst_cases import FAMILIES, PIG, ROOM_FIGHTS, ROOM_ROLLS, TABLES, TALLIES

Request = tuple[str, bytes, str] | tuple[str, bytes, str, str]  # the fourth is a session's key
FORM = "application/x-www-form-urlencoded"


def _workbook() -> Request:
    book = openpyxl.Workbook()
    for number in range(1, 2001):
        book.worksheets[0].append([number] * 28)
    book.save(data := io.BytesIO())
    part = (
        b'--x\r\nContent-Disposition: form-data; name="file"; filename="t"\r\n\r\n%s\r\n--x--\r\n'
        % data.getvalue()
    )
    return "/tables/", part, "multipart/form-data; boundary=x"


def _in_child(request: Request) -> tuple[int, float, float]:
    from .bare import fetch

    start = time.process_time()
    status, _ = fetch(*request)
    return (
        status,
        time.process_time() - start,
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    )


def measure(
    address: str, form: bytes = b"", kind: str = FORM, session: str = ""
) -> tuple[int, float, float]:
    """The status, CPU seconds and peak megabytes."""
    return in_a_new_process(_in_child, (address, form, kind, session))


def _at_the_limit(family: str) -> Iterator[Request]:
    sizes = sorted({round(9 * 1.17**step) + 1 for step in range(63)})

    def address(size: int, reply: str) -> str:
        return family.replace("N", str(size)).replace("/?", f"/{reply}?")

    refused = bisect_left(
        sizes, True, key=lambda size: measure(address(size, "data.json"))[0] != 200
    )
    for reply in ("", "data.json", "data.csv", "chart.png") if refused else ():
        yield address(sizes[refused - 1], reply), b"", FORM
    if refused and family.startswith("/average/"):
        rolling = address(sizes[refused - 1], "roll/")
        yield rolling, f"{rolling.partition('?')[2]}&times=20".encode(), FORM
    yield address(sizes[min(refused, len(sizes) - 1)], ""), b"", FORM


def _read_and_saved(text: str) -> Iterator[Request]:
    for address in "/tables/", "/tables/save/":
        yield address, urlencode({"table": text}).encode(), FORM


def _opened_and_rolled(line: str) -> list[Request]:
    """A full sheet as a page, and rolled as one group with advantage."""
    lines = sheets.full(line).splitlines()[:-1]
    sheet = urlencode({"rolls": "\n".join(["#", *lines])})
    return [
        (f"/roll/?{sheet}", b"", FORM),
        ("/roll/roll/", f"{sheet}&pick=1&edge=advantage".encode(), FORM),
    ]


def _pasted(text: str) -> list[Request]:
    form = urlencode({"paste": sheets.full(text)}).encode()
    return [("/roll/paste.json", form, FORM), ("/roll/change/", form, FORM)]


def _saved(table: str) -> str:
    """The address of a table, once it is saved."""
    measure("/tables/save/", urlencode({"table": table}).encode())
    saved = apps.get_model("tables", "SavedTable").objects.latest("created")
    connection.close()  # forked children must open their own
    return f"/tables/{saved.id}/"


def _sheets() -> Iterator[tuple[float, float]]:
    for line in sheets.LINES:
        yield _report(f"a sheet of {line[:70]}", _opened_and_rolled(line))
    for name, table in sheets.TABLES.items():
        yield _report(f"a sheet of tables: {name}", _opened_and_rolled(_saved(table)))
    for text in sheets.PASTES:
        yield _report(f"a paste of {text[:60]!r}", _pasted(text))


def _make(text: str) -> tuple[str, str]:
    client = Client(HTTP_HOST="localhost")
    path = client.post("/sheet/new/", {"rolls": text})["Location"]
    return path, client.cookies["sessionid"].value


def _changed(rolls: str, /, action: str, **fields: object) -> Request:
    """A change by its owner to a sheet of this text, which another process has read."""
    path, session = in_a_new_process(_make, rolls)
    return f"{path}{action}/", urlencode(fields).encode(), FORM, session


def _kept_sheets() -> Iterator[tuple[float, float]]:
    for line in sheets.KEPT_LINES:
        text = sheets.full_kept(line)
        making = "/sheet/new/", urlencode({"rolls": text}).encode(), FORM
        yield _report(f"keeping a sheet of {line[:60]}", [making])
        if "PB" in line:
            yield _report("  and changing its value", [_changed(text, "add", text="PB = 2d4")])
    for name, (before, after) in sheets.REWRITES.items():
        yield _report(f"merging {name}", [_changed(before, "text", version=1, rolls=after)])
    values = sheets.full_kept("VN = N")
    again = _changed(values, "add", text=("V9=1," * 99 + "\n") * 60)
    yield _report("setting one of 400 values 5,940 times", [again])


def _make_room(roll: str = "", presses: int = 0) -> tuple[str, str]:
    client = Client(HTTP_HOST="localhost")
    path = client.post("/room/new/")["Location"]
    for _ in range(presses):
        assert client.post("/average/roll/", {"roll": roll, "times": 20}).status_code == 302
    return path, client.cookies["sessionid"].value


def _in_a_room(addresses: dict[str, dict[str, object]], *rolled: object) -> list[Request]:
    """The host's requests, each with what it posts, in a room that another process has made."""
    path, session = in_a_new_process(_make_room, *rolled)
    return [
        (path + address, urlencode(fields, doseq=True).encode(), FORM, session)
        for address, fields in addresses.items()
    ]


def _rooms() -> Iterator[tuple[float, float]]:
    for name, (party, foes) in ROOM_FIGHTS.items():
        taps: dict[str, dict[str, object]] = {
            "add/": {"party": party, "foes": foes},
            "hurt/": {"creature": 1, "by": 1},
            "effect/": {"targets": range(1, 61), "damage": "100d100", "dc": 15},
            "": {},
        }
        yield _report(f"a room's fight of {name}", _in_a_room(taps))
    for roll, presses in ROOM_ROLLS.items():
        requests = _in_a_room({"": {}, "data.json": {}, "data.csv": {}}, roll, presses)
        yield _report(f"a room of {presses * 20:,} rolls of {roll}", requests)


def _programs() -> Iterator[tuple[float, float]]:
    for name, address in worst_programs.ADDRESSES.items():
        replies = [address.replace("/?", f"/{reply}?") for reply in ("", "data.json")]
        yield _report(f"a program of {name}", [(reply, b"", FORM) for reply in replies])


def _report(name: str, requests: list[Request]) -> tuple[float, float]:
    results = [(*measure(*request), request[0]) for request in requests]
    status, seconds, _, address = max(results, key=lambda result: result[1])
    memory = max(result[2] for result in results)
    print(f"{seconds:5.2f} s {memory:4.0f} MB {status} {name or address[:110]}", flush=True)
    return seconds, memory


def main() -> None:
    with scratch_site():
        from .bare import fetch

        fetch("/average/chart.png")
        others: list[tuple[float, float]] = []
        pig = []
        if sys.argv[1:] not in (["rooms"], ["programs"]):
            others += _kept_sheets()
        if sys.argv[1:] in ([], ["sheets"]):
            others += _sheets()
        if sys.argv[1:] in ([], ["rooms"]):
            others += _rooms()
        if sys.argv[1:] in ([], ["programs"]):
            others += _programs()
        if not sys.argv[1:]:
            others += [_report("", list(_at_the_limit(family))) for family in FAMILIES]
            others += [_report(name, list(_read_and_saved(text))) for name, text in TABLES.items()]
            others += [_report(name, [(page, b"", FORM)]) for name, page in TALLIES.items()]
            others.append(_report("a full workbook", [_workbook()]))
            for address in PIG:
                caches["solutions"].clear()
                pig.append(_report("", [(address, b"", FORM)]))
    seconds = max(others)[0]
    memory = max(megabytes for _, megabytes in others + pig)
    targets = {
        f"2 s for any request ({seconds:.2f})": seconds <= 2,
        f"300 MB for the whole process ({memory:.0f})": memory <= 300,
    }
    if pig:
        pig_seconds = max(pig)[0]
        targets[f"5 s for a cold Pig request ({pig_seconds:.2f})"] = pig_seconds <= 5
    finish(targets)


if __name__ == "__main__":
    main()
