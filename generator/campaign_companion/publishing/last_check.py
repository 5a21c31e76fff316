"""What the leak scan is given of a finished build: where to look, and what is public."""

import re
from collections.abc import Iterator
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from ..editions.withheld import of_snippet
from ..reading.faults import Fault
from ..reading.library import read_document
from ..rendering.drawing import Drawn
from ..rendering.site import Site
from .build import Build
from .leak_scan import leaks

_TEXT = (".txt", ".html", ".csv")
_SNIPPET = re.compile(r"""-8<-+ +["']([^"':\n]+)""")


def last_check(config: MkDocsConfig, build: Build, trusted: set[Path]) -> list[Fault]:
    site, pages, withheld = build.site, build.pages, build.withheld
    built, docs = Path(config.site_dir), Path(config.docs_dir)
    ours = [text for page in pages.values() for text in (page.title, page.body)]
    for path in _snippets(config, ours):
        labelled, rest = of_snippet(read_document(path.parent, path.name))
        withheld, ours = withheld + labelled, [*ours, rest]
    written = (path for path in built.rglob("*") if path not in trusted and path.is_file())
    return leaks(built, written, withheld, docs.parent, ours, lambda: _public(config, site, pages))


def _snippets(config: MkDocsConfig, texts: list[str]) -> set[Path]:
    """The files from outside docs/ that pages include, which no edition has read."""
    if "pymdownx.snippets" not in config.markdown_extensions:
        return set()
    bases = config.mdx_configs.get("pymdownx.snippets", {}).get("base_path", ".")
    names = {name for text in texts for name in _SNIPPET.findall(text)}
    paths = (
        Path(b, n).resolve() for b in (bases if isinstance(bases, list) else [bases]) for n in names
    )
    return {
        p for p in paths if p.is_file() and not p.is_relative_to(Path(config.docs_dir).resolve())
    }


def _public(config: MkDocsConfig, site: Site, pages: dict[str, Drawn]) -> Iterator[str]:
    """The words that a site has besides its pages."""
    yield from (config.site_name, config.site_description or "", config.site_author or "", *pages)
    yield from map(str, (config.copyright, config.nav, dict(config.extra)))
    templates = (path for folder in config.theme.dirs for path in Path(folder).rglob("*.html"))
    languages = ("en", config.theme.get("language"))
    files = [
        *(path for path in templates if path.parent.name != "languages" or path.stem in languages),
        *(Path(config.docs_dir, path) for path in site.edition.files if path.endswith(_TEXT)),
    ]
    yield from (path.read_text("utf-8", errors="replace") for path in files)
