"""Odd, huge and malformed values, sent to every parameter of every reply."""

import pytest
from django.http import QueryDict
from django.test import Client
from hypothesis import given, settings
from hypothesis import strategies as st

from calculators.attack.forms import AttackForm, SaveForm
from calculators.average.forms import AverageForm
from calculators.d100.card import CardForm
from calculators.d100.check_form import CheckForm
from calculators.d100.forms import D100Form
from calculators.pig.forms import NewGameForm, PigForm
from calculators.pig.play import ReviewForm
from calculators.tables.forms import ChartForm, RollForm, TableForm

pytestmark = pytest.mark.django_db

MARKUP = "\"'><xss a=b>"
ODD = [
    *["", " ", "0", "-0", "-1", "1", "2", "00", "20", "99", "1e9", "nan", "1.5", "٣", "²", "9" * 5000, "-1000000"],
    *[
        "999999999999999",
        "-999999999999999",
        "\0",
        "\r\nSet-Cookie: x",
        "%",
        "%00",
        "$\\frac{$",
        "{{7*7}}",
        "=1+1",
        "🎲",
    ],
    *[MARKUP, f"2d6[{MARKUP}]", f"1d6 # {MARKUP}", f"{MARKUP} 50", f"1 {MARKUP}\n2 [{MARKUP}]", f"{MARKUP}, b"],
    *["1d6!", "-1d6!", "0d6", "d1", "1d2*500000000000000", "1d20>=11", "(" * 400, "999999999d999999999", "1_5.9_2"],
]
REPLIES = ["", "data.json", "data.csv", "chart.png"]
# Each form, with the addresses that read it by GET and by POST.
TARGETS = [
    (AverageForm, [f"/average/{reply}" for reply in REPLIES], ["/average/roll/"]),
    (D100Form, [f"/d100/{reply}" for reply in REPLIES], ["/d100/roll/"]),
    (CheckForm, [f"/d100/check/{reply}" for reply in REPLIES], ["/d100/check/roll/", "/d100/check/push/"]),
    (CardForm, ["/d100/card/"], ["/d100/card/roll/"]),
    (AttackForm, [f"/attack/{reply}" for reply in REPLIES], []),
    (SaveForm, [f"/attack/save/{reply}" for reply in REPLIES], []),
    (PigForm, [f"/pig/{reply}" for reply in [*REPLIES, "card/", "strategies/"]], []),
    (NewGameForm, ["/pig/play/"], ["/pig/play/new/", "/pig/play/move/"]),
    (ReviewForm, ["/pig/play/chart.png"], []),
    (TableForm, ["/tables/"], ["/tables/", "/tables/data.json", "/tables/save/"]),
    (ChartForm, ["/tables/chart.png"], []),
    (RollForm, [f"/tables/example-cellar/{reply}" for reply in REPLIES], ["/tables/example-cellar/roll/"]),
]
EXTRAS = ["theme", "size", "chart", "was", "from", "stamp", "action"]
every_form = pytest.mark.parametrize(("form", "gets", "posts"), TARGETS, ids=[form.__name__ for form, *_ in TARGETS])


def assert_safe(method, path, query, live=False):
    send = getattr(Client(headers={"HX-Request": "true"} if live else {}), method)
    reply = send(path, {"target": 20, **query} if path.startswith("/pig/") else query, follow=True)
    assert reply.status_code in (200, 400, 404, 413, 414), (path, query)
    if reply["Content-Type"].startswith("text/html"):
        assert "<xss" not in reply.text, (path, query)


@every_form
def test_each_parameter_alone(form, gets, posts):
    for name in [*form(QueryDict()).fields, *EXTRAS]:
        for value in ODD if name not in EXTRAS else [MARKUP, "\0"]:
            assert_safe("post" if form is TableForm else "get", gets[0], {name: value})


@every_form
@settings(max_examples=60)
@given(data=st.data())
def test_any_mix_of_parameters_on_any_reply(form, gets, posts, data):
    fields = form(QueryDict()).fields
    query = {}
    for name in data.draw(st.lists(st.sampled_from([*fields, *EXTRAS]), max_size=4)):
        sound = st.sampled_from(list(getattr(fields.get(name), "options", ["2", "1d6!", "7"])))
        query[name] = data.draw(st.lists(sound | st.sampled_from(ODD) | st.text(max_size=8), min_size=1, max_size=2))
    method, path = data.draw(st.sampled_from([("get", path) for path in gets] + [("post", path) for path in posts]))
    assert_safe(method, path, query, data.draw(st.booleans()))
