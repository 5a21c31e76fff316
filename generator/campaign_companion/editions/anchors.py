"""The ids of a page's headings, and the ways that a link may spell them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from campaign_widgets.reading.words import slug

from ..reading.markdown.tree import HEADINGS, Node, rebuilt

Slugify = Callable[[str], str]


def heading_id(words: str) -> str:
    """As MkDocs makes it, except that letters with no Latin form are kept."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", words))
    kept = re.sub(r"[^\w\s-]", "", unicodedata.normalize("NFC", bare))
    return re.sub(r"[-\s]+", "-", kept.strip().lower())


def with_ids(root: Node, slugify: Slugify = heading_id) -> Node:
    taken = {"", *(node.attrs["id"] for node in root.walk() if "id" in node.attrs)}
    repeats: Counter[str] = Counter()

    def named(node: Node) -> list[Node] | None:
        if node.tag not in HEADINGS or "id" in node.attrs:
            return None
        name = base = slugify(node.words().strip())
        while name in taken:
            repeats[base] += 1
            name = f"{base}_{repeats[base]}"
        taken.add(name)
        return [replace(node, attrs={**node.attrs, "id": name})]

    return rebuilt(root, named)


def spelling(fragment: str) -> str:
    """The same for the ways that MkDocs, github.com and Obsidian name one heading."""
    return slug(fragment).replace("-", "")


def anchors_in(root: Node) -> dict[str, str]:
    """Each id, by itself and by its `spelling`. A repeated heading also has github.com's number."""
    exact: dict[str, str] = {}
    spelt: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for node in root.walk():
        if name := node.attrs.get("id") or (node.tag == "a" and node.attrs.get("name")):
            exact[name] = name
            words = spelling(node.words() if node.tag in HEADINGS else name)
            spelt.setdefault(f"{words}{seen[words] or ''}", name)
            seen[words] += 1
    return spelt | exact
