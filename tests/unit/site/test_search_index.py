"""What goes into the search file."""

import pytest

from campaign_companion.rendering.search import plain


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
