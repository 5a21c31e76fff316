"""What goes into the search file."""

import json

import pytest

from campaign_companion.reference.search import Findable, page_findables, plain, search_index


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>un<em>grapple</em></p><p>free</p>", "ungrapple free"),
        ("<tr><th>Short</th><td></td><td>−2</td></tr>", "Short · −2"),
        ("<dl><div><dt>DC</dt><dd>15</dd></div></dl><p>Roll.</p>", "DC 15 · Roll."),
        ("<p>&lt;b&gt; Skull &amp; Bones</p>", "<b> Skull & Bones"),
        ("<script>hidden()</script><!-- a > b -->shown", "shown"),
    ],
)
def test_html_becomes_the_text_that_a_reader_sees(markup, text):
    assert plain(markup) == text


def test_a_page_is_cut_at_its_headings_and_never_inside_code():
    source = "# Ports\n\nIntro.\n\n## Tortuga\n\n```\n# a comment\n```\n\n## Tortuga {#old}\n\nRum."
    found = [(f.url, f.name, f.place, plain(f.text)) for f in page_findables("ports/", source)]
    assert found == [
        ("ports/", "Ports", "", "Intro."),
        ("ports/#tortuga", "Tortuga", "Ports", "# a comment"),
        ("ports/#old", "Tortuga", "Ports", "Rum."),
    ]


def test_a_page_without_a_title_is_named_after_its_file():
    assert page_findables("lore/salt-road/", "Tolls.")[0].name == "Salt road"


def test_the_index_holds_no_markup():
    (record,) = json.loads(search_index([Findable("a/#b", "B", "entry", text="<p>Roll.</p>")]))
    assert (record["url"], record["text"]) == ("a/#b", "Roll.")
