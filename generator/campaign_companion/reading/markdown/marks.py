"""`==Marked words==`, and bold that CommonMark would leave as stars."""

from typing import Literal

from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

_SIGN = ord("=")


def sign(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos):
        return False
    run = state.scanDelims(state.pos, True)
    start, state.pos = state.pos, state.pos + run.length
    state.push("text", "", 0).content = "=" * run.length
    # `{==this==}` belongs to a Markdown extension.
    if run.length == 2 and state.src[start - 1 : start] != "{":
        token = len(state.tokens) - 1
        state.delimiters.append(Delimiter(_SIGN, 0, token, -1, run.can_open, run.can_close))
    return True


def pair(state: StateInline) -> None:
    if "==" not in state.src:
        return
    for signs in (state.delimiters, *(meta["delimiters"] for meta in state.tokens_meta if meta)):
        for opener in signs:
            if opener.marker == _SIGN and opener.end >= 0:
                _make(state.tokens[opener.token], "mark", 1)
                _make(state.tokens[signs[opener.end].token], "mark", -1)


def loose_bold(state: StateInline) -> None:
    """`**Hit:**12` is bold to its writer, though its closing stars follow punctuation."""
    if "**" not in state.src:
        return
    tokens = state.tokens
    openers: list[int | None] = [None]  # One for each element that is open.
    for index, token in enumerate(tokens[:-1]):
        if token.nesting:
            openers = [*openers, None] if token.nesting > 0 else openers[:-1] or [None]
        elif all(t.type == "text" and t.content == "*" for t in tokens[index : index + 2]):
            opener = openers[-1]
            if opener is None:
                after = tokens[index + 2 : index + 3]
                if after and not after[0].content[:1].isspace() and after[0].content != "*":
                    openers[-1] = index
            elif index > opener + 2 and not tokens[index - 1].content[-1:].isspace():
                _make(tokens[opener], "strong", 1)
                _make(tokens[index + 1], "strong", -1)
                tokens[opener + 1].content = token.content = ""
                openers[-1:] = [None, None]  # The closer, which comes next, ends one.


def _make(token: Token, tag: str, nesting: Literal[-1, 1]) -> None:
    token.type, token.tag, token.nesting, token.content = tag, tag, nesting, ""
