"""A chase's story, in Markdown."""

import re
from collections.abc import Iterable
from itertools import groupby

from .moves import Passage

_MARKUP = re.compile(r"[\\`*_\[\]#|~{}$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def recap(
    name: str, story: Iterable[Passage], status: str, standing: Iterable[str], gm_only: bool
) -> str:
    # Dropped among a campaign's pages, the GM's version must stay out of the players' site.
    blocks = ["---\ngm_only: true\n---" if gm_only else "", f"# {_plain(name)}"]
    heading = ""
    for chapter, passages in groupby(story, lambda passage: passage.chapter):
        if chapter not in ("", heading):
            heading = chapter
            blocks.append(f"## {_plain(chapter)}")
        blocks += [_plain(passage.text) for passage in passages]
    blocks += ["## Where everyone stands", _plain(f"{status.removesuffix('.')}.")]
    blocks.append("\n".join(f"- {_plain(sentence)}" for sentence in standing))
    return "\n\n".join(filter(None, blocks)) + "\n"


def _plain(text: str) -> str:
    """Text that no Markdown reader takes for markup."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)
