"""Pages look as they do on github.com, with a campaign's own extensions or without."""

import json
import re
import subprocess
from html.parser import HTMLParser

import pytest

from tests.support.campaigns import CONFIG, TAVERN, article, built, write
from tests.support.tools import node_modules

BOTH_WAYS = pytest.mark.parametrize("own", ["", "markdown_extensions: [abbr]\n"])
SECTIONS = ("List items", "Lists", "Block quotes", "ATX headings", "Setext headings")


class Outline(HTMLParser):
    """The words of some HTML, and the tags that give them their structure."""

    def __init__(self, html):
        super().__init__()
        self.parts = []
        html = html.partition('<aside class="cc-note-foot"')[0]
        html = re.sub(r'<(?:a|span) class="cc-tag".*?>(.*?)</\w+>', r"\1", html)  # #hashtag
        self.feed(re.sub(r'<a class="headerlink".*?</a>', "", html))

    def handle_starttag(self, tag, attrs):
        self.parts.append(f"<{tag} {dict(attrs).get('start', '')}>")

    def handle_endtag(self, tag):
        if tag not in ("hr", "br"):
            self.parts.append(f"</{tag}>")

    def handle_data(self, data):
        self.parts += data.split()


@BOTH_WAYS
def test_the_commonmark_examples_keep_their_words_and_structure(tmp_path, own):
    script = "console.log(JSON.stringify(require(process.argv[1]).tests))"
    spec = subprocess.check_output(["node", "-e", script, node_modules() / "commonmark-spec"])
    examples = {e["number"]: e for e in json.loads(spec) if e["section"] in SECTIONS}
    front = "# Example\n\n"
    files = {
        f"docs/{n}.md": (front + e["markdown"].replace("→", "\t")).encode()
        for n, e in examples.items()
    }
    site = built(write(tmp_path, {**files, "mkdocs.yml": CONFIG + own}))

    def outline(number):
        html = (site / f"{number}/index.html").read_text("utf-8")
        return Outline(html.partition("</h1>")[2].partition("</article>")[0]).parts

    wrong = [
        n for n, e in examples.items() if outline(n) != Outline(e["html"].replace("→", "\t")).parts
    ]
    assert len(examples) == 144
    # Python-Markdown starts a list at a number of ten digits.
    assert wrong == ([266] if own else [])


@BOTH_WAYS
def test_what_mkdocs_pages_use(tmp_path, own):
    page = """\
        # A {#top}

        ![Bay](bay.png){ width="300" } [Go](#b){ .md-button } and a note.[^n] See https://example.org/a_b_c.

        Set apart
        {: .lead }

        !!! warning "Mind [[ale]]"
            - one
              ```sh
              ls {ale.price}
              ```

        ??? tip

            Folded.

        Term
        :   Meaning

        <div class="grid" markdown>
        - **In** HTML
        </div>

        === "One"
            First
        === "Two"
            Second

        ## B

        Tell <a creature> that 1 < 2 & ~~not~~ <kbd>K</kbd>.

        [^n]: The note.
    """
    files = {"docs/a.md": page, "docs/bay.png": "png", "rules_data/tavern.yaml": TAVERN}
    page = article(built(write(tmp_path, {**files, "mkdocs.yml": CONFIG + own})), "a")
    assert page.one("h1").attrs["id"] == "top"
    assert page.one("img").attrs == {"src": "../bay.png", "alt": "Bay", "width": "300"}
    assert page.one("a", "md-button").attrs["href"].endswith("#b")
    assert page.one("a", href="https://example.org/a_b_c")
    assert page.one("p", "lead").text == "Set apart"
    warning = page.one("div", "warning")
    assert warning.one("p", "admonition-title").one("a", "cc-rule").text == "Ale"
    assert warning.one("li").one("pre").text == "ls {ale.price}"
    assert page.one("details", "tip").text == "Tip Folded."
    assert page.one("dl").stats == {"Term": "Meaning"}
    assert page.one("div", "grid").one("li").one("strong").text == "In"
    assert [tab.text for tab in page.all("div", "tabbed-block")] == ["First", "Second"]
    assert "Tell <a creature> that 1 < 2 & not K." in page.text
    assert page.one(id="fn:1").text.startswith("The note.")
    assert "markdown=" not in (tmp_path / "site/a/index.html").read_text("utf-8")


def test_a_campaign_s_own_extensions_apply(tmp_path, monkeypatch):
    names = "abbr, pymdownx.keys, pymdownx.snippets, pymdownx.superfences, pymdownx.blocks.details"
    page = """\
        - Press ++ctrl+k++ for HP.

        --8<-- "shared.txt"

        /// details | More
        - Inside
        ///

        ```py title="a.py"
        x = 1
        ```

        [TOC]

        *[HP]: Hit points
    """
    files = {
        "mkdocs.yml": f"{CONFIG}markdown_extensions: [{names}]\n",
        "shared.txt": "*Included*",
        "docs/a.md": page,
        "rules_data/r.yaml": "name: R\nsections: [{name: S, text: Press ++esc++.}]",
    }
    monkeypatch.chdir(tmp_path)
    site = built(write(tmp_path, files))
    page = article(site, "a")
    assert [key.text for key in page.all("kbd")] == ["Ctrl", "K"]
    assert page.one("abbr").attrs["title"] == "Hit points"
    assert page.one("em").text == "Included"
    assert page.one("details").text == "More Inside"
    assert page.one("span", "filename").text == "a.py"
    assert page.one("div", "toc")
    assert article(site, "rules/r/s").one("kbd").text == "Esc"
