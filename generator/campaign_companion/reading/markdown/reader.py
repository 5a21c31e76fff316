"""The parser's tokens and the page's HTML tags, nested into one tree."""

import re
from collections.abc import Sequence
from functools import lru_cache
from textwrap import dedent
from typing import Any

from markdown_it.token import Token

from campaign_widgets.reading.errors import CompanionError

from ..labels import in_passage
from . import tree
from .block_signs import closing_block_id, name_block, tick_box
from .comments import STAND_IN, Lifted, has_comment, lift_comments
from .html import RAW_ELEMENT, TAG, Tag, closed_tags, is_tag, read_tag
from .inline_rules import SIGN, attributes
from .loose_yaml import Text, read_loosely
from .parser import DEEPEST, Dialect, parser
from .plugins import TABLE_ROLLER, plugin_of_code, plugin_of_fence
from .stat_blocks import StatBlock
from .tree import BLOCKS, PASSAGES, TEXT, Node

END_OF_PAGE = 10**9

_BLOCK_TAGS = re.compile(f"{RAW_ELEMENT.pattern}|{TAG.pattern}", re.S | re.I)
_WEB_ADDRESS = re.compile(r"\b(https?://(?:[^\s<>()]|\([^\s<>()]*\))+(?<![.,:;!?'\"’”*_~]))")
_SIGN = re.compile(r"(?:[+−] ?|-)\Z")
_DOTTED = re.compile(r"[^.]+(\.\w[\w -]*)+")
_ADMONITION_SETTING = re.compile(r"(title|collapse|icon|color):(.*)\n?")
# Each of these ends where the next begins, with or without a closing tag.
_ENDS = {"p": {"p"}, "li": {"li"}, "tr": {"tr", "td", "th"}, "option": {"option"}}
_ENDS |= {"td": {"td", "th"}, "th": {"td", "th"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}}


class TooDeep(CompanionError):
    def __init__(self, line: int) -> None:
        super().__init__(f"this is nested more than {DEEPEST} levels deep")
        self.line = line


def read_page(source: str, first_line: int = 1, breaks: bool = False) -> Node:
    """With `breaks`, each new line is shown as one, which is Obsidian's default."""
    return _read(source, "page", first_line, breaks)


@lru_cache(maxsize=100_000)
def read_prose(source: str, dialect: Dialect = "rule") -> Node:
    """The text of a rule. One that is nested past all reason is shown as typed."""
    try:
        return _read(source.strip(), dialect, 1)
    except TooDeep:
        return Node(tree.ROOT, children=[Node("p", children=[Node(TEXT, text=source)])])


def _read(
    source: str, dialect: Dialect, first_line: int, breaks: bool = False, depth: int = 0
) -> Node:
    md, closed = parser(dialect), closed_tags(source)
    lifted = Lifted(source, [], range(first_line, END_OF_PAGE))
    if has_comment(source):
        blocks: list[Token] = []
        md.block.parse(source, md, {"closed": closed}, blocks)
        lifted = lift_comments(source, blocks, first_line)
    reader = _Reader(dialect, lifted, {"closed": closed}, breaks)
    reader.depth = depth
    reader.blocks(md.parse(lifted.source, reader.env), 0)
    return reader.open[0]


def _ends_a_line(tokens: Sequence[Token], index: int) -> bool:
    """Not after a typed `<br>`, nor before the `{: .class}` of a paragraph."""
    typed = index > 0 and tokens[index - 1].type == "tag" and tokens[index - 1].content[:3] == "<br"
    return not typed and all(token.type != "attrs" for token in tokens[index + 1 : index + 2])


def _lacks_its_closer(code: Token) -> bool:
    """It runs to the end, or past the line that opens another."""
    if code.type != "fence" or not code.map:
        return False
    lines = code.content.removesuffix("\n").split("\n") if code.content else []
    opens_another = any(line.startswith(code.markup) for line in lines)
    return opens_another or code.map[1] - code.map[0] < len(lines) + 2


class _Reader:
    def __init__(self, dialect: Dialect, lifted: Lifted, env: dict[str, Any], breaks: bool) -> None:
        self.dialect, self.lifted, self.env, self.breaks = dialect, lifted, env, breaks
        self.row = 0  # In the source that was parsed, where a comment takes no lines.
        self.depth = 0  # Of the fence that this text is inside.
        self.open = [Node(tree.ROOT)]
        self.left_open: list[Node] = []
        self.closed_early: set[Node] = set()

    def add(self, tag: str, text: str = "", attrs: dict[str, str] | None = None) -> Node:
        node = Node(tag, self.lifted.lines[self.row], text, [], attrs or {})
        self.open[-1].children.append(node)
        return node

    def enter(self, tag: str, text: str = "", attrs: dict[str, str] | None = None) -> Node:
        self.open.append(node := self.add(tag, text, attrs))
        if self.depth + len(self.open) > DEEPEST:
            raise TooDeep(node.line)
        return node

    def leave(self) -> None:
        """End the innermost Markdown element, and the HTML that began or ended inside it."""
        while (node := self.open.pop()).html:
            node.spill = END_OF_PAGE
            self.left_open.append(node)
        node.end = self.lifted.lines[self.row]
        for node in self.open_html() if self.closed_early else ():
            if node in self.closed_early:
                del self.open[self.open.index(node) :]

    def open_html(self) -> list[Node]:
        """The HTML elements that are open inside the innermost Markdown one, innermost first."""
        found = []
        for node in reversed(self.open):
            if not node.html:
                break
            found.append(node)
        return found

    def blocks(self, tokens: Sequence[Token], first_row: int) -> None:
        for token in tokens:
            kind = token.type
            if token.map:
                self.row = first_row + token.map[0]
            if kind == "inline":
                self.passage(token)
            elif kind == "block_id":
                above = (n for n in reversed(self.open[-1].children) if n.tag in BLOCKS)
                name_block(self.open, next(above, self.open[-1]), token.content)
            elif kind == tree.LEFT_OUT:
                self.templater(token.content)
            elif kind == "footnote_reference_open":
                self.enter(tree.FOOTNOTE, token.meta["label"])
            elif token.tag == tree.TAB and token.nesting == 1:
                self.tab()
            elif token.nesting == 1:
                attrs = {name: str(value) for name, value in token.attrs.items()}
                tag = tree.RUN if token.hidden else token.tag
                self.enter(tag, self.bare(token.content), attrs).uneven = "uneven" in token.meta
            elif token.nesting == -1:
                self.leave()
            elif kind == "html_block" or (kind == "code_block" and self.is_indented_html(token)):
                self.html(token.content)
            elif kind == "hr":
                self.add("hr")
            else:
                self.fence(token)

    def templater(self, script: str) -> None:
        """One with a label in it may be a stray `<%`, which has taken in the text below."""
        self.add(tree.LEFT_OUT, "Templater").unclosed = bool(in_passage(script))

    def passage(self, token: Token) -> None:
        if token.children:
            self.inline(token.children, self.breaks)
        else:
            self.linked_text(token.content)
        if "^" in token.content and self.dialect == "page":
            closing_block_id(self.open)
        if token.content.startswith("["):
            tick_box(self.open)

    def fence(self, token: Token) -> None:
        info = token.info.strip()
        language = info.partition(" ")[0].lower() if self.dialect == "page" else ""
        if plugin := plugin_of_fence(language):
            self.add(tree.LEFT_OUT, plugin)
        elif language.startswith("ad-"):
            self.admonition(info.lower().removeprefix("ad-"), self.bare(token.content))
        elif language == "statblock":
            self.stat_block(self.bare(token.content), {"info": info, "fence": token.markup})
        else:
            self.add(tree.FENCE, self.bare(token.content), {"info": info, "fence": token.markup})
        self.open[-1].children[-1].unclosed = _lacks_its_closer(token)

    def admonition(self, kind: str, source: str) -> None:
        """A callout of the Admonition plugin."""
        settings, start = {}, len(source) - len(source.lstrip("\n"))
        while found := _ADMONITION_SETTING.match(source, start):
            settings[found[1]], start = found[2].strip(), found.end()
        fold = {"none": "", "open": "+"}.get(settings.get("collapse", "none"), "-")
        callout = self.enter(tree.CALLOUT, kind, {"fold": fold})
        title = self.inner(settings.get("title", ""), callout.line)
        words = [n for block in title for n in (block.children or [block])]
        self.add(tree.TITLE).children = words
        callout.children += self.inner(
            source[start:], callout.line + 1 + source.count("\n", 0, start)
        )
        self.leave()

    def inner(self, source: str, line: int) -> list[Node]:
        return _read(source, self.dialect, line, self.breaks, self.depth + len(self.open)).children

    def stat_block(self, source: str, attrs: dict[str, str]) -> None:
        line = self.lifted.lines[self.row]
        lifted = lift_comments(source, [], line + 1)
        inside = _Reader(self.dialect, lifted, {"closed": closed_tags(source)}, True)
        inside.depth = self.depth + len(self.open)
        settings, remarks = read_loosely(lifted.source)
        if settings:
            block = StatBlock(inside.value, line).draw(settings)
            for remark in remarks:
                inside.comment(remark) if remark[0] == "#" else inside.bare(remark)
        else:
            block = Node(tree.FENCE, line, inside.bare(lifted.source), attrs=attrs)
        # Its comments are inside it, so that a label among them is for this block alone.
        remarked = inside.open[0].children
        self.open[-1].children.append(
            Node("div", line, "", [*remarked, block]) if remarked else block
        )

    def value(self, text: Text) -> list[Node]:
        """The blocks of one value in a stat block."""
        line = self.lifted.lines[text.row]
        if not SIGN.search(text.words) and "://" not in text.words:
            return [Node(tree.RUN, line, "", [Node(TEXT, line, text.words)])]
        reader = _Reader(
            self.dialect, self.lifted._replace(lines=range(line, END_OF_PAGE)), self.env, True
        )
        reader.depth = self.depth
        if "\n" in text.words:
            reader.blocks(parser(self.dialect).parse(text.words, self.env), 0)
        else:
            reader.enter(tree.RUN)
            reader.parse_inline(text.words, self.dialect)
        return reader.open[0].children

    def tab(self) -> None:
        """Tabs in a row make one set."""
        siblings = self.open[-1].children
        tabs = siblings[-1] if siblings and siblings[-1].tag == tree.TABS else self.add(tree.TABS)
        tabs.children.append(self.enter(tree.TAB))
        siblings.pop()

    def is_indented_html(self, code: Token) -> bool:
        return self.open[-1].html and code.content.lstrip().startswith("<")

    def bare(self, text: str) -> str:
        """Without its comments, which go beside it."""

        def lift(found: re.Match[str]) -> str:
            return "" if self.comment(found[0]) else found[0]

        return STAND_IN.sub(lift, text) if self.lifted.comments else text

    def comment(self, stand_in: str) -> Node | None:
        number = STAND_IN.fullmatch(stand_in)
        if not number:
            return self.add(tree.COMMENT, stand_in)
        if int(number[1]) < len(self.lifted.comments):
            return self.add(tree.COMMENT, self.lifted.comments[int(number[1])])
        return None

    def html(self, source: str) -> None:
        done, row = 0, self.row
        for found in _BLOCK_TAGS.finditer(source):
            tag = TAG.match(found[0])
            if tag and is_tag(tag, self.env["closed"]) and (found[1] or tag[2].lower() in BLOCKS):
                self.between_tags(source[done : found.start()])
                self.row = row = row + source.count("\n", done, found.start())
                if found[1]:
                    closed = f"</{found[1]}".lower() in found[0].lower()
                    self.add(tree.RAW, self.bare(found[0])).unclosed = not closed
                else:
                    self.tag(read_tag(tag))
                self.row = row = row + found[0].count("\n")
                done = found.end()
        self.between_tags(source[done:])

    def between_tags(self, source: str) -> None:
        parent = self.open[-1]
        wanted = parent.attrs.get("markdown", "0") if parent.html else "0"
        in_words = parent.tag in PASSAGES or parent.tag in ("li", "dd")
        # Markdown straight after a closing tag, with no blank line between.
        resumes = (
            not parent.html and source[:1] == "\n" and any(n.html for n in parent.children[-1:])
        )
        if not source.strip():
            self.text(source)
        elif resumes or wanted == "block" or (wanted not in ("0", "span") and not in_words):
            self.blocks(parser(self.dialect).parse(dedent(source), self.env), self.row)
        else:
            self.parse_inline(source, "html" if wanted == "0" else self.dialect)

    def parse_inline(self, source: str, dialect: Dialect) -> None:
        md = parser(dialect)
        self.inline(md.inline.parse(source, md, self.env, []))

    def tag(self, tag: Tag) -> None:
        inside = self.open_html()
        if not tag.closes:
            for node in inside:
                if node.tag in _ENDS.get(tag.name, ()) or (node.tag == "p" and tag.name in BLOCKS):
                    del self.open[self.open.index(node) :]
                elif node.tag in BLOCKS:
                    break
            attrs = {name: self.bare(value) for name, value in tag.attrs.items()}
            (self.add if tag.empty else self.enter)(tag.name, "", attrs).html = True
            return
        waiting = (*self.open, *self.left_open)
        named = [n for n in waiting if n.html and n.tag == tag.name and n not in self.closed_early]
        if opened := max(reversed(named), key=lambda node: node.line, default=None):
            if opened in inside:
                del self.open[self.open.index(opened) :]
            elif opened.spill:
                opened.spill = self.lifted.lines[self.row]
                self.left_open.remove(opened)
            else:
                self.closed_early.add(opened)

    def text(self, text: str) -> None:
        siblings = self.open[-1].children
        if siblings and siblings[-1].tag == TEXT:
            siblings[-1].text += text
        elif text:
            self.add(TEXT, text)

    def inline(self, tokens: Sequence[Token], breaks: bool = False) -> None:
        for index, token in enumerate(tokens):
            kind = token.type
            if kind == "text":
                self.linked_text(token.content)
            elif kind == "softbreak" and not (breaks and _ends_a_line(tokens, index)):
                self.text("\n")
                self.row += 1
            elif kind in ("softbreak", "hardbreak"):
                self.add("br")
                self.row += 1
            elif token.nesting == 1:
                attrs = {name: self.bare(str(value)) for name, value in token.attrs.items()}
                self.enter(token.tag, token.markup, attrs)
            elif token.nesting == -1:
                self.leave()
            elif kind == "text_special":
                self.special(token)
            elif kind == "code_inline":
                self.code(token)
            elif kind == "image":
                self.image(token)
            elif kind == "footnote_ref":
                self.footnote(token)
            else:
                later = (tokens[n] for n in range(index + 1, len(tokens)))
                last = kind == "attrs" and all(t.type == "text" and not t.content for t in later)
                self.addition(kind, token.meta["match"], last)
                self.row += token.content.count("\n")

    def code(self, token: Token) -> None:
        if self.dialect == "page" and (plugin := plugin_of_code(token.content)):
            self.add(tree.LEFT_OUT, plugin)
            return
        code = self.bare(token.content)
        if token.markup == "`" and (found := TABLE_ROLLER.fullmatch(code)) and not self.in_link():
            target = found["note"] + (f"#{found['block']}" if found["block"] else "")
            self.enter(tree.ROLLER, "", {"times": found["times"], "column": found["column"] or ""})
            self.add(tree.LINK, target, {"typed": f"[[{target}]]"})
            self.leave()
        else:
            self.add(tree.CODE, code, {"ticks": token.markup})

    def special(self, token: Token) -> None:
        """The * of 1d4*10 stays among its words, so that the dice are found whole."""
        before = self.open[-1].children[-1:]
        if token.content == "*" and not token.markup and before and before[0].tag == TEXT:
            self.text("*")
        else:
            self.add(tree.ESCAPED, token.content, {"typed": token.markup})

    def in_link(self) -> bool:
        return any(node.tag in ("a", "img", tree.LINK, tree.EMBED) for node in self.open)

    def linked_text(self, text: str) -> None:
        """As on github.com, a web address is a link."""
        if "://" not in text or self.in_link():
            self.text(text)
            return
        for index, piece in enumerate(_WEB_ADDRESS.split(text)):
            if index % 2:
                link = self.add("a", "", {"href": piece})
                link.children.append(Node(TEXT, link.line, piece))
            else:
                self.text(piece)

    def image(self, token: Token) -> None:
        attrs = {name: self.bare(str(value)) for name, value in token.attrs.items()}
        image = self.enter("img", "", attrs)
        self.inline(token.children or ())
        self.leave()
        image.attrs["alt"], image.children = image.words(), []

    def footnote(self, token: Token) -> None:
        self.enter(tree.FOOTNOTE_MARK, token.meta.get("label", ""))
        if "label" not in token.meta:
            self.enter("p")
            self.inline(self.env["footnotes"]["list"][token.meta["id"]]["tokens"])
            self.leave()
        self.leave()

    def addition(self, kind: str, found: re.Match[str], last: bool) -> None:
        if kind == "tag":
            self.tag(read_tag(found))
        elif kind in (tree.LINK, tree.EMBED):
            self.enter(kind, " ".join(self.bare(found[2]).split()), {"typed": found[0]})
            self.parse_inline((found[3] or "").strip(), self.dialect)
            self.leave()
        elif kind == tree.CITE and (self.dialect == "rule" or _DOTTED.fullmatch(found[1])):
            # Braces are common in notes, so a page's placeholder needs its dot.
            self.add(kind, found[1], {"typed": found[0], "sign": self.take_sign()})
        elif kind == tree.TAG and self.dialect == "page" and not self.in_link():
            self.add(kind, found[1])
        elif kind == tree.LEFT_OUT:
            self.templater(found[0])
        elif kind == "colons" and self.dialect == "page":
            self.text(":")
        elif kind == "field":
            self.field(found)
        elif kind == tree.COMMENT:
            self.comment(found[0])
        elif kind in (tree.RAW, tree.UNCLOSED):
            self.add(kind, self.bare(found[0]))
        elif kind == "attrs" and (owner := self.owner_of_attributes(last)):
            listed = attributes(self.bare(found[1]))
            owner.attrs |= listed
        else:
            self.text(self.bare(found[0]))

    def field(self, found: re.Match[str]) -> None:
        """Dataview's `[key:: value]`. Its key may label it, as any title does."""
        self.enter("span", "", {"title": found[1]})
        self.parse_inline(f"{found[1]}: {found[2].strip()}", self.dialect)
        self.leave()

    def take_sign(self) -> str:
        """The + of `+{bonus}` belongs to the number."""
        siblings = self.open[-1].children
        sign = (
            _SIGN.search(siblings[-1].text[-3:]) if siblings and siblings[-1].tag == TEXT else None
        )
        if sign:
            siblings[-1].text = siblings[-1].text.removesuffix(sign[0])
        return sign[0] if sign else ""

    def owner_of_attributes(self, last: bool) -> Node | None:
        """The element just before `{: .class}`, or the heading, cell or block that it ends."""
        block = self.open[-1]
        before = block.children[-1] if block.children else None
        if before and before.tag not in (TEXT, tree.ESCAPED, tree.COMMENT):
            return before
        if not (last and before and before.tag == TEXT):
            return None
        if before.text.endswith("\n" if block.tag in ("p", tree.RUN) else " "):
            before.text = before.text.rstrip()
            return self.open[-2] if block.tag == tree.RUN else block
        return None
