import html
import re

import pytest
from django.core.management import call_command

from tests.pages import CALCULATORS, PAGES

pytestmark = pytest.mark.django_db


def meta(reply, name):
    return html.unescape(re.search(rf'(?:property|rel)="{name}" (?:content|href)="([^"]*)"', reply.text)[1])


@pytest.mark.parametrize("page", PAGES)
def test_every_page_has_one_heading_unique_ids_and_nothing_inline(client, page):
    reply = client.get(page)
    ids = re.findall(r' id="([^"]*)"', reply.text)
    assert (reply.status_code, reply.text.count("<h1"), len(ids)) == (200, 1, len(set(ids)))
    assert not re.search(r"<script(?! src=)|<style| style=| on[a-z]+=", reply.text)


@pytest.mark.parametrize("page", CALCULATORS)
def test_every_link_on_a_calculator_leads_to_an_answer(client, page):
    for link in set(re.findall(r'(?:href|src)="(/[^"]*)"', client.get(page).text)):
        reply = client.get(html.unescape(link))
        assert reply.status_code == 200, link
        assert reply.streaming or b"No answer yet" not in reply.content, link


def test_a_shared_link_names_its_set_up_and_shows_its_chart(client):
    reply = client.get("/average/?sides=6&utm_source=x&dice=8")
    assert meta(reply, "og:title") == "8d6: average 28"
    assert meta(reply, "canonical") == "http://testserver/average/?dice=8"
    assert client.get(meta(reply, "og:image"))["Content-Type"] == "image/png"


def test_the_sitemap_robots_manifest_and_icons(client):
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    listed = re.findall("<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)
    assert set(CALCULATORS) < set(listed)
    icons = [icon["src"] for icon in client.get("/manifest.webmanifest").json()["icons"]]
    assert {client.get(link, follow=True).status_code for link in [*listed, *icons, "/favicon.ico"]} == {200}


def test_the_footer_links_to_the_contact_only_when_there_is_one(client, settings):
    assert "Report a wrong number" not in client.get("/").text
    settings.CONTACT_URL = "mailto:dice@example.com"
    assert 'href="mailto:dice@example.com"' in client.get("/").text


def test_no_migration_is_pending():
    call_command("makemigrations", "--check", "--dry-run")
