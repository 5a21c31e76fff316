"""Secrets planted with every kind of mark, in random nestings, reach no published byte."""

import re
from itertools import count
from random import Random
from textwrap import indent

import pytest

from campaign_companion.publishing.export import export
from campaign_companion.publishing.gm import build_gm
from tests.support.campaigns import CONFIG, built, leaks, write
from tests.support.sealed import KEY, unsealed, with_key

LABELS = [
    "GM notes",
    "📝 DM’s Notes",
    "3. gm only",
    "KEEPER ONLY!",
    "Secrets",
    "Spoilers",
    "Private",
]
INLINE_LABELS = ["**GM note:** {}", "{} (DM only)", "🔒 Keeper's note — {}", "Secret: {}"]
FRONT_MATTER = ["gm_only: true", "publish: false", "dg-publish: no", "draft: true", "private: true"]
FRONT_MATTER += ["hidden: yes", "visibility: gm", "a: b: c"]
PATHS = ["gm/{}.md", "01 DM Notes/deep/{}.md", "{} (GM only).md", "Secrets of {}.md", "meta/{}.md"]


class Author:
    """Writes pages in which each word is `plughN`, which is public, or `xyzzyN`, which is not."""

    def __init__(self, seed):
        self.random, self.numbers, self.files, self.secret_pages = Random(seed), count(), {}, []
        self.public, self.secret = set(), set()

    def word(self, secret):
        word = f"{'xyzzy' if secret else 'plugh'}{next(self.numbers)}x"
        (self.secret if secret else self.public).add(word)
        return word

    def line(self, secret):
        word, kind = self.word(secret), self.random.randrange(9)
        if kind == 0:
            return f"{word} %% {self.word(True)} %% *{self.word(secret)}*"
        if kind == 1:
            return f"{word} <!-- {self.word(True)} --> `{self.word(secret)}`"
        if kind == 2:
            self.files[f"docs/{word}.png"] = word
            return f"{word} ![](/{word}.png)"
        if kind == 3 and self.secret_pages:
            return f"[[{self.random.choice(self.secret_pages)}|{word}]]"
        if kind == 4:
            return f'{word} <span class="gm-only">{self.word(True)}</span>'
        return word

    def blocks(self, secret, depth):
        """They start with a plain paragraph, since a label there would be for their container."""
        more = (self.block(secret, depth + 1) for _ in range(self.random.randint(0, 3 - depth)))
        return "\n\n".join([self.line(secret), *more])

    def block(self, secret, depth):
        pick = self.random.choice
        marked = self.random.random() < 0.4
        inner = secret or marked
        kind = pick(
            ["p", "heading", "list", "quote", "callout", "admonition", "details", "div"] * 2
            + ["table", "comment"]
        )
        if kind == "p":
            return (pick(INLINE_LABELS) if marked else "{}").format(self.line(inner))
        if kind == "table":
            row = (pick(INLINE_LABELS) if marked else "{}").format(self.word(inner))
            return f"| {self.word(secret)} | b |\n|-|-|\n| {self.word(inner)} | {row} |"
        if kind == "comment":
            opener, closer = pick([("%%", "%%"), ("<!--", "-->")])
            return "{}\n{}\n\n## {}\n\n- {} {}".format(opener, *map(self.word, [True] * 3), closer)
        body = self.blocks(inner, depth)
        title = pick(LABELS) if marked else self.word(secret)
        if kind == "heading":
            level = "#" * (depth + 1)
            return f"{level} {title}\n\n{body}\n\n{level} {self.word(secret)}"
        if kind in ("list", "quote"):
            body = f"**GM only:** {body}" if marked else f"{title} {body}"
            if kind == "list":
                return f"- {indent(body, '  ')[2:]}\n- {self.word(secret)}"
            return indent(body, "> ", lambda line: True)
        if kind == "callout":
            head = pick([f"[!note]- {title}", "[!secret]"] if marked else [f"[!tip] {title}"])
            return indent(f"{head}\n{body}", "> ", lambda line: True)
        if kind == "admonition":
            return f'{pick(["!!!", "???"])} note "{title}"\n\n{indent(body, "    ")}'
        if kind == "details":
            return f"<details><summary>{title}</summary>\n\n{body}\n\n</details>"
        style = pick(["gm-only", "box secret", "dm"]) if marked else "box"
        return f'<div class="{style}"{pick(["", " markdown"])}>\n\n{title}\n\n{body}\n\n</div>'

    def campaign(self):
        self.files["docs/meta/.meta.yml"] = "hidden: true"
        for mark in FRONT_MATTER:
            self.secret_pages.append(name := f"xyzzy-{next(self.numbers)}")
            self.files[f"docs/{name}.md"] = (
                f"---\n{mark}\n---\n{self.word(False).replace('plugh', 'xyzzy')}"
            )
            self.public.clear()
        for path in PATHS:
            self.files[f"docs/{path.format(f'xyzzy-{next(self.numbers)}')}"] = self.blocks(True, 0)
        for number in range(30):
            front = f"---\nculprit: xyzzy-{number}\ngm_notes: xyzzy-note\n---\n"
            body = "\n\n".join(self.block(False, 1) + f"\n\n{self.word(False)}" for _ in range(4))
            self.files[f"docs/p{number}.md"] = f"{front}# Page\n\n{body}\n"
        return self.files


def words_in(folder, pattern):
    text = " ".join(path.read_text("utf-8") for path in folder.rglob(pattern))
    return set(re.findall(r"(?:plugh|xyzzy)\d+x", text))


@pytest.mark.parametrize("seed", range(4))
def test_no_secret_is_published_and_all_else_is(tmp_path, seed, monkeypatch):
    author = Author(seed)
    own_extension = "markdown_extensions: [smarty]\n" * (seed % 2)
    folder = write(
        tmp_path / "campaign", {**author.campaign(), "mkdocs.yml": CONFIG + own_extension}
    )
    if seed >= 2:  # A vault, in which each new line is a line break.
        (folder / "docs/.obsidian").mkdir()
    assert min(len(author.public), len(author.secret)) > 150

    sealed = seed in (1, 2)
    with with_key(KEY if sealed else ""):
        site = built(folder, "build")
    if sealed:
        everything = b" ".join(unsealed(site).values())
        assert [word for word in author.secret if word.encode() not in everything] == []
    assert leaks(site) == []
    assert words_in(site, "index.html") == words_in(site, "search.json") == author.public
    export(folder, tmp_path / "plain")
    assert leaks(tmp_path / "plain") == []
    assert words_in(tmp_path / "plain", "*.md") == author.public

    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    assert words_in(build_gm(folder), "index.html") >= author.public | author.secret
