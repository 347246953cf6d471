"""Reading replies the way a person or a spreadsheet would."""

import csv
import html
import io
import re


def words(reply):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())


def rows(reply):
    return list(csv.reader(io.StringIO(reply.content.decode("utf-8-sig"))))


def field_value(markup, name):
    return html.unescape(re.search(rf'name="{name}"[^>]* value="([^"]*)"', markup)[1])
