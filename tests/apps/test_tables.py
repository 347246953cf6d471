from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from calculators.charts import Shares
from calculators.tables.guide import EXAMPLES
from calculators.tables.models import SavedTable
from tests.reading import rows, words

pytestmark = pytest.mark.django_db

MOOD = "Mood\n2d6 Result\n2-5 =HYPERLINK(1)\n6-8 <img src=x>\n9-12 Friendly"


def save(client, table=MOOD, **fields):
    return client.post("/tables/save/", {"table": table, **fields}).url


def test_reading_needs_no_token_and_stores_nothing():
    client = Client(enforce_csrf_checks=True)
    reply = client.post(
        "/tables/data.json", {"file": SimpleUploadedFile("t.txt", MOOD.encode("utf-16"))}
    ).json()
    assert (reply["title"], reply["die"], reply["rows"][1]["chance"]) == ("Mood", "2d6", 16 / 36)
    assert client.post("/tables/data.json", {"table": MOOD, "die": "d12"}).json()["gaps"] == [
        [1, 1]
    ]
    assert list(
        client.post("/tables/data.json", {"table": MOOD, "die": "d6!"}).json()["errors"]
    ) == ["die"]
    assert client.post("/tables/save/", {"table": MOOD}).status_code == 403
    assert not SavedTable.objects.exists()


def test_the_preview_names_gaps_and_overlaps_by_row(client):
    page = words(client.post("/tables/", {"table": "1-4 Sun\n3-6 Fog\n9-10 Rain"}))
    assert "Gap: no row covers 7 to 8, next to 3–6 (“Fog”) and 9–10 (“Rain”)" in page
    assert "Overlap: 3 to 4 is in 1–4 (“Sun”) and 3–6 (“Fog”)" in page


def test_a_bad_upload_or_save_keeps_the_typed_text(client):
    reply = client.post(
        "/tables/save/", {"table": "1-3 Kept", "file": SimpleUploadedFile("t.pdf", b"%PDF")}
    )
    assert "1-3 Kept</textarea>" in reply.text
    assert "not text or an .xlsx" in reply.text


def test_saving_gives_an_unindexed_link_and_editing_a_new_one(client):
    first = save(client)
    assert client.get(first)["X-Robots-Tag"] == "noindex"
    assert "9-12 Friendly</textarea>" in client.get("/tables/", {"from": first.split("/")[2]}).text
    second = save(client, MOOD.replace("Friendly", "Fond"))
    assert "Friendly" in client.get(first).text
    recent = client.get("/tables/").text
    assert recent.index(second) < recent.index(first)
    assert first not in Client().get("/tables/").text


def test_a_tables_text_stays_text(client):
    link = save(client)
    assert "<img src=x" not in client.get(link).text
    assert "\\<img src=x\\>" in client.get(link + "table.md").text
    assert ["2", "5", "'=HYPERLINK(1)"] in rows(client.get(link + "data.csv"))


def test_rolls_go_to_the_log(client, data):
    client.post(save(client) + "roll/", {"times": 20, "modifier": 100})
    assert [(roll["label"], roll["result"]) for roll in data("/log/")["rolls"]] == [
        ("Mood", "Friendly")
    ] * 20


def test_the_operator_can_remove_a_table(client):
    link = save(client)
    call_command("remove_table", f"https://dice.example{link}?times=2")
    assert client.get(link).status_code == client.get(link + "chart.png").status_code == 404
    with pytest.raises(CommandError, match="no saved table"):
        call_command("remove_table", link)


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_examples_cover_their_dice(data, example):
    first = data(f"/tables/{example}/")
    for table in (first, *first["tables"]):
        assert sum(row["chance"] for row in table["rows"]) == pytest.approx(1)
        assert table["rows"][0]["overall"] > 0


def test_a_format_1_table_opens_whole(data):
    table = {
        "title": "Old",
        "die": "1d4",
        "columns": ["A"],
        "notes": [],
        "rows": [{"low": 1, "high": 3, "cells": ["x"]}],
    }
    SavedTable.objects.create(id="old", source="", content={"version": 1, "tables": [table]})
    assert data("/tables/old/")["rows"][0]["chance"] == 0.75


def test_the_same_save_twice_stores_one_table(client):
    client.get("/tables/")
    other = Client()
    other.get("/tables/")
    assert save(client) == save(client) != save(other)
    assert SavedTable.objects.count() == 2


def test_an_unsaved_table_downloads(client):
    assert rows(client.post("/tables/data.csv", {"table": "1-2 Sun\n3-4 Fog"}))[1:] == [
        ["1", "2", "Sun"],
        ["3", "4", "Fog"],
    ]


def test_a_guess_is_never_shown_as_all_covered(client):
    page = words(client.post("/tables/", {"table": "1-3 Fog\nthat never lifts\n4-6 Rain"}))
    assert "Leave such lines out" in page
    assert "All covered" not in page


def test_a_saved_table_takes_its_name_or_its_heading(client):
    assert "Mood" in words(client.get(save(client)))
    assert "Innkeepers" in words(client.get(save(client, name="Innkeepers")))


@pytest.mark.parametrize(
    ("table", "is_flagged"), [("1-6 [Gems]", True), ("---\ntags: loot\n---\n1-6 Dust", False)]
)
def test_a_notice_is_flagged_beside_the_answer(client, table, is_flagged):
    page = client.post("/tables/", {"table": table}).content.decode()
    assert ("Check the note below" in page) == is_flagged


def test_a_table_that_cannot_be_read_says_why_once(client):
    sent = {"table": "1-3 Sun\n4-6 Fog", "die": "d"}
    [message] = client.post("/tables/data.json", sent).json()["errors"]["die"]
    assert words(client.post("/tables/", sent)).count(message) == 1


def test_a_saved_tables_chart_names_its_rows(client):
    address = save(client, "1-2 Rain $5$ 雨 🌧\n3-6 Sun")
    with patch.object(Shares, "draw", autospec=True, side_effect=Shares.draw) as draw:
        assert client.get(f"{address}chart.png")["Content-Type"] == "image/png"
    chart = draw.call_args.args[0]
    assert [share.name for share in chart.shares] == ["1–2: Rain $5$ 雨 🌧", "3–6: Sun"]
