"""What goes into the search file."""

import json

import pytest

from campaign_companion.rendering.search import plain
from tests.support.campaigns import built, write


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


def test_a_page_is_cut_at_its_headings_and_never_inside_code(tmp_path):
    source = "# Ports\n\nIntro.\n\n## Tortuga\n\n```\n# a comment\n```\n\n## Tortuga {#old}\n\nRum."
    files = {"docs/ports.md": source, "docs/lore/salt-road.md": "<p>Tolls.</p>"}
    index = json.loads((built(write(tmp_path, files)) / "companion/search.json").read_text())
    assert [(f["url"], f["name"], f["place"], f["text"]) for f in index] == [
        ("ports/", "Ports", "", "Intro."),
        ("ports/#tortuga", "Tortuga", "Ports", "# a comment"),
        ("ports/#old", "Tortuga", "Ports", "Rum."),
        ("lore/salt-road/", "Salt road", "", "Tolls."),
    ]
