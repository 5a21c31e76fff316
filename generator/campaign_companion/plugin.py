"""The MkDocs plugin `companion`. It adds generated files and writes nothing into docs/."""

import gc
import glob
import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from html import escape
from pathlib import Path
from tempfile import gettempdir
from typing import Any
from urllib.parse import urlsplit

import yaml
from jinja2 import Environment, FileSystemBytecodeCache
from markdown.extensions.toc import nest_toc_tokens
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.utils import clean_directory
from pathspec import GitIgnoreSpec

from campaign_widgets.engine.errors import CompanionError

from .checking.campaign import checked
from .checking.notes import notes_on, summary
from .editions.anchors import Slugify, heading_id
from .editions.edition import gm_edition, public_edition
from .editions.withheld import count, withheld
from .publishing import runtime, unchanged
from .publishing.defaults import apply_defaults, has_other_plugins, has_own_markdown, theme_offers
from .publishing.last_check import last_check
from .publishing.long_menu import LongMenu
from .publishing.purpose import PURPOSE
from .reading.campaign import RULES_FOLDER
from .reading.config import read_config
from .reading.faults import CampaignError
from .rendering.navigation import navigation, relisted
from .rendering.own_pages import settings_of
from .rendering.search import plain
from .rendering.site import Site

log = logging.getLogger("mkdocs.plugins.companion")

_SERVED_FROM = os.path.join(gettempdir(), "mkdocs_")
_DUMPER = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper


class Options(Config):  # type: ignore[no-untyped-call]
    """`reading.config` reads their values, so that `companion check` sees the same."""

    public_files = config_options.Type((list, str), default=[])
    public_notes = config_options.Optional(config_options.Type((list, str)))


class CompanionPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    command = "build"
    dirty = False
    unscanned = ""
    """The site's folder, from when a build starts to write it until it has passed the scan."""

    def __init__(self) -> None:
        self.unchanged = unchanged.Unchanged()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.command, self.dirty = command, dirty
        # Pages' trees are many small objects that stay, so looking through them often is waste.
        gc.set_threshold(100_000)

    def on_config(self, config: MkDocsConfig) -> None:
        self.unscanned = ""
        # This comes before MkDocs empties the site, so a mistake leaves the last good one.
        self.folder = Path(config.config_file_path or "mkdocs.yml").resolve().parent
        # `mkdocs serve --clean` calls itself a build, but has the same temporary folder.
        serving = self.command == "serve" or config.site_dir.startswith(_SERVED_FROM)
        self.offline = PURPOSE.get() == "public" and not serving
        try:
            self._draw(config)
            self.assets = runtime.assets(offline=self.offline)
        except CompanionError as error:
            raise PluginError(str(error)) from None
        ours_alone = not (has_own_markdown(config) or config.theme.custom_dir)
        apply_defaults(config, self.assets, self.pages.values())
        self.sources = dict(self._sources(config))
        titles = [page.title for page in self.pages.values()]
        frame = (self.settings, config.nav, self.assets.folder, self.sources, titles)
        bodies = {path: page.body for path, page in self.pages.items()}
        self.unchanged.start(frame if serving and ours_alone else None, bodies)

    def _draw(self, config: MkDocsConfig) -> None:
        purpose = PURPOSE.get()
        settings = read_config(Path(config.config_file_path) if config.config_file_path else None)
        settings.settings.update(
            use_directory_urls=str(config.use_directory_urls), docs_dir=config.docs_dir
        )
        self.settings = settings
        drafts = self.command == "serve" and purpose != "export"
        manuscript, secrets = checked(self.folder, settings, [], drafts)
        edition = (gm_edition if purpose == "gm" else public_edition)(secrets, _slugify(config))
        self.withheld = [] if purpose == "gm" else withheld(secrets, edition)
        for line in summary(notes_on(secrets)):
            log.info(line)
        if purpose != "gm":
            log.info(f"{count(self.withheld)} To list them, run: companion secrets")

        left_open = purpose == "export" or has_own_markdown(config)
        extensions = set(config.markdown_extensions) if left_open else None
        unlisted = {*config.not_in_nav.match_files(edition.pages)} if config.not_in_nav else ()
        site = self.site = Site(
            edition, config.site_name, config.use_directory_urls, extensions, unlisted
        )
        self.pages = site.pages()
        self.indexes = site.indexes(self.pages)
        library = manuscript.library
        left_out = {*library.left_out, *library.skipped, *library.documents.keys() - edition.pages}
        given = config.nav and relisted(config.nav, library.renamed)
        config.nav = navigation(
            given, site.nav(), site.home, site.notes.in_menu, edition.secret_keys, left_out
        )
        # MkDocs warns of a README beside an index page before any plugin can take it away.
        readmes = (f"/{glob.escape(p)}" for p in library.renamed)
        config.exclude_docs = (config.exclude_docs or GitIgnoreSpec([])) + GitIgnoreSpec.from_lines(
            readmes
        )

    def on_pre_build(self, config: MkDocsConfig) -> None:
        self.unscanned = config.site_dir
        # A page that has just become secret must not stay behind from the last build.
        if self.dirty:
            clean_directory(config.site_dir)

    # Early, so that other plugins never see a secret file.
    @event_priority(100)
    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        edition = self.site.edition
        for file in [file for file in files if file.src_dir == config.docs_dir]:
            if file.src_uri not in edition.pages and file.src_uri not in edition.files:
                files.remove(file)
        for path, content in {**self.indexes, **self.sources}.items():
            if path in files.src_uris:
                files.src_uris[path].content_string = content
            else:
                unlisted = InclusionLevel.NOT_IN_NAV
                files.append(File.generated(config, path, content=content, inclusion=unlisted))
        for path, source in self.assets.files.items():
            files.append(File.generated(config, path, abs_src_path=str(source)))
        # What is copied as it is, or written by us, needs no scan.
        copies = (f for f in files if not f.is_documentation_page())
        self.trusted = {Path(file.abs_dest_path) for file in copies}

    def _sources(self, config: MkDocsConfig) -> Iterator[tuple[str, str]]:
        """Each page as MkDocs reads it. One that is final already waits for `on_page_content`."""
        shared = PURPOSE.get() != "export" and (
            has_other_plugins(config) or config.theme.custom_dir
        )
        for path, page in self.pages.items():
            own = self.site.edition.pages.get(path)
            settings = settings_of(own, bool(shared), partial(theme_offers, config)) if own else {}
            if page.hide:
                settings["hide"] = list(page.hide)
            # Material unescapes a title unless it is given here, where it also beats the menu's.
            if page.title and (not own or own.front.title or "<" in page.title):
                settings["title"] = escape(page.title)
            front = yaml.dump(settings, Dumper=_DUMPER, allow_unicode=True)
            yield (
                path,
                f"---\n{front}---\n\n{page.body if page.headings is None else ''}",
            )

    @event_priority(100)
    def on_page_content(self, html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
        drawn = self.pages.get(page.file.src_uri)
        if drawn and drawn.title:
            vars(page).setdefault("title", escape(drawn.title))
        if page.file.src_uri in self.unchanged.pages:
            page.meta["template"] = unchanged.TEMPLATE
        if not drawn or drawn.headings is None:
            return html
        flat = [{"level": n, "id": at, "name": escape(plain(h))} for n, at, h in drawn.headings]
        page.toc = get_toc(nest_toc_tokens(flat))  # type: ignore[arg-type]
        return drawn.body

    def on_env(self, env: Environment, config: MkDocsConfig, files: Files) -> None:
        env.globals["long_menu"] = LongMenu()
        env.bytecode_cache = FileSystemBytecodeCache(pattern="campaign-companion-theme-%s.cache")

    def on_post_page(self, output: str, page: Page, config: MkDocsConfig) -> str:
        html = self.assets.with_head(output, "../" * page.url.count("/"))
        return self.unchanged.keep(page.file.src_uri, html)

    def on_post_template(self, output: str, template_name: str, config: MkDocsConfig) -> str:
        # The 404 page is served at any depth.
        return self.assets.with_head(output, urlsplit(config.site_url or "/").path)

    # Last, to see what every other plugin wrote.
    @event_priority(-1000)
    def on_post_build(self, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        if found := last_check(config, self.site, self.pages, self.withheld, self.trusted):
            raise PluginError(str(CampaignError(found)))
        self.unscanned = ""
        if self.offline:
            about = config.site_description or ""
            runtime.make_offline(site, name=self.site.name, description=about)

    def on_build_error(self, error: Exception) -> None:
        # What a failed build wrote has not passed the scan.
        if self.unscanned:
            clean_directory(self.unscanned)

    def on_serve(self, server: LiveReloadServer, config: MkDocsConfig, builder: Any) -> None:
        # Only a folder that exists can be watched, and the first rules may come later.
        with suppress(OSError):
            (self.folder / RULES_FOLDER).mkdir(exist_ok=True)
            server.watch(str(self.folder / RULES_FOLDER))


def _slugify(config: MkDocsConfig) -> Slugify:
    toc = config.mdx_configs.get("toc", {})
    if own := toc.get("slugify"):
        return lambda words: str(own(words, toc.get("separator", "-")))
    return heading_id
