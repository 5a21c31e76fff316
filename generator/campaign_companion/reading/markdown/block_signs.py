"""A task's `[ ]` and a block's `^id`. `around` holds the nodes that are open, outermost first."""

import re

from . import tree
from .tree import TEXT, Node

_BLOCK_ID = re.compile(r"(?<!\S)\^[A-Za-z0-9-]+$")
_TASK = re.compile(r"\[([ xX/<>!?*-])\](?: +|$)")


def tick_box(around: list[Node]) -> None:
    *_, item, block = around[0], *around
    if item.tag != "li" or item.children[0] is not block or not block.children:
        return
    first = block.children[0]
    if first.tag == TEXT and (box := _TASK.match(first.text)):
        first.text, item.attrs["class"] = first.text[box.end() :], "cc-task"
        attrs = {"type": "checkbox", "disabled": "disabled"}
        attrs["aria-label"] = "To do" if box[1] == " " else "Done"
        attrs |= {} if box[1] == " " else {"checked": "checked"}
        block.children.insert(0, Node("input", block.line, attrs=attrs))


def closing_block_id(around: list[Node]) -> None:
    block = around[-1]
    last = next(
        (n for n in reversed(block.children) if n.tag != tree.COMMENT and not n.is_blank), block
    )
    found = _BLOCK_ID.search(last.text.rstrip()) if last.tag == TEXT else None
    before = block.children[-2].tag if block.children[1:] else "br"
    if found and (found.start() or before in (tree.EMBED, "br")):
        last.text = last.text[: found.start()].rstrip()
        name_block(around, block, found[0])


def name_block(around: list[Node], block: Node, block_id: str) -> None:
    """A list item's words name the item. A heading keeps the id that its words give it."""
    parent = around[-2] if block is around[-1] and around[1:] else around[-1]
    if block.tag == tree.RUN or (parent.tag == "li" and block is parent.children[0]):
        block = parent
    if block.tag in (tree.ROOT, *tree.HEADINGS) or "id" in block.attrs:
        block.children.append(Node("span", block.line, attrs={"id": block_id}))
    else:
        block.attrs["id"] = block_id
