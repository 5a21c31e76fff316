"""What `![[an embed]]` of a file or a note shows."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from ..reading.addresses import Address, is_page
from ..reading.markdown.tree import FOOTNOTE, FOOTNOTE_MARK, HEADINGS, ROOT, Node, rebuilt

_AUDIO = (".mp3", ".m4a", ".ogg", ".oga", ".opus", ".wav", ".flac", ".aac")
_VIDEO = (".mp4", ".webm", ".ogv", ".mov", ".mkv")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".bmp", ".ico", ".apng")
_SIZE = re.compile(r"(\d{1,4})(?:x(\d{1,4}))?")


def as_media(node: Node, target: Address | None, words: str) -> Node | None:
    """`words` may end in a size, as in `The bay|300` or `300x200`. No `target` means the web."""
    ending = posixpath.splitext(target.page)[1].lower() if target else ""
    to = target and Address(target.page)
    if ending in (*_AUDIO, *_VIDEO):
        attrs = {"src": "", "controls": "controls", "preload": "none"}
        return Node("audio" if ending in _AUDIO else "video", node.line, attrs=attrs, to=to)
    written_as_a_picture = node.tag == "img" and not (target and is_page(target.page))
    if ending not in _PICTURES and (ending == ".pdf" or not written_as_a_picture):
        return None
    attrs = {"src": "", **(node.attrs if node.tag == "img" else {})}
    described = []
    for part in words.split("|"):
        if size := _SIZE.fullmatch(part.strip()):
            attrs |= {
                name: n for name, n in zip(("width", "height"), size.groups(), strict=True) if n
            }
        else:
            described.append(part)
    return Node("img", node.line, attrs={**attrs, "alt": " ".join(described)}, to=to)


def excerpt(page: Node, anchor: str) -> Node:
    """A note, a section or a block, fit to stand in another page: no ids, and its own footnotes."""
    notes = {node.text: node for node in page.walk() if node.tag == FOOTNOTE}

    def moved(node: Node, in_note: bool = False) -> list[Node] | None:
        if node.tag == FOOTNOTE or (in_note and node.tag == FOOTNOTE_MARK and not node.children):
            return []
        if node.tag == FOOTNOTE_MARK and node.text in notes:
            return [
                replace(node, children=rebuilt(notes[node.text], lambda n: moved(n, True)).children)
            ]
        if "id" not in node.attrs:
            return None
        attrs = {name: value for name, value in node.attrs.items() if name != "id"}
        # As HTML, a heading stays out of the table of contents.
        return [replace(rebuilt(node, moved), attrs=attrs, html=node.html or node.tag in HEADINGS)]

    blocks = next(_parts_named(page, anchor), []) if anchor else page.children
    return rebuilt(Node(ROOT, children=blocks), moved)


def _parts_named(parent: Node, anchor: str) -> Iterator[list[Node]]:
    for index, node in enumerate(parent.children):
        if node.attrs.get("id") != anchor:
            yield from _parts_named(node, anchor)
        elif node.tag in HEADINGS:
            after = parent.children[index + 1 :]
            ends = (
                at for at, n in enumerate(after) if HEADINGS.get(n.tag, 7) <= HEADINGS[node.tag]
            )
            yield [node, *after[: next(ends, None)]]
        else:
            yield [Node("ul", children=[node]) if node.tag == "li" else node]
