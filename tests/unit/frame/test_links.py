import zlib
from base64 import urlsafe_b64encode

import pytest

from tests.support.table import widget

FIELDS = {"pursuit-odds": "in.lead", "nautical-odds": "in.ship.seamanship"}
pytestmark = pytest.mark.parametrize("kind", FIELDS)


def packed(text):
    return "v=1&s=" + urlsafe_b64encode(zlib.compress(text.encode())).decode()


@pytest.mark.parametrize("typed", ["12", "twelve & <b>"])
def test_a_link_restores_what_was_typed(kind, typed):
    first = widget(kind).type(FIELDS[kind], typed).settle()
    second = widget(kind, link=first.reply["link"]).settle()
    assert second.view.fields[FIELDS[kind]] == typed
    assert second.text == first.text


def test_a_bad_value_is_marked_and_nothing_is_cleared(kind):
    calculator = widget(kind)
    fields = calculator.view.fields
    calculator.type(FIELDS[kind], "1x")
    inputs = {name: value for name, value in fields.items() if name.startswith("in.")}
    assert calculator.view.fields.items() >= (inputs | {FIELDS[kind]: "1x"}).items()
    marked = [attrs["name"] for _, attrs in calculator.view.tags if "aria-invalid" in attrs]
    assert marked == [FIELDS[kind]]
    assert calculator.type(FIELDS[kind], fields[FIELDS[kind]]).view.fields == fields


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (packed('{"rules":"pursuit"}')[:-9], "cut short"),
        ("v=2&s=abc", "newer version"),
        (packed("[" * 50_000), "damaged"),
        (packed('{"name":"' + "a" * 5_000_000 + '"}'), "damaged"),
        ("s=" + "a" * 100_000, "over the limit"),
        ("route.99999999.terrain=x", "no field"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_link_says_so_and_shows_the_example(kind, link, message):
    calculator = widget(kind, link=link)
    assert message in calculator.text
    assert calculator.view.fields == widget(kind).view.fields
