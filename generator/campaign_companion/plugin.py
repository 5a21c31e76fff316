"""The MkDocs plugin `companion`. It adds generated files and writes nothing into docs/."""

import gc
import os
from contextlib import suppress
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any
from urllib.parse import urlsplit

from jinja2 import Environment, FileSystemBytecodeCache
from markdown.extensions.toc import nest_toc_tokens
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.utils import clean_directory

from campaign_widgets.games.registry import DICE
from campaign_widgets.reading.errors import CompanionError

from .publishing import runtime, unchanged
from .publishing.build import Build
from .publishing.defaults import apply_defaults, has_own_markdown
from .publishing.last_check import last_check
from .publishing.long_menu import LongMenu
from .publishing.other_plugins import placed, put_on_disk
from .publishing.purpose import PURPOSE
from .publishing.sealed.edition import seal
from .publishing.sealed.key import given_key
from .reading.addresses import url_of
from .reading.campaign import RULES_FOLDER
from .reading.faults import CampaignError
from .rendering.search import plain

_SERVED_FROM = os.path.join(gettempdir(), "mkdocs_")


class Options(Config):  # type: ignore[no-untyped-call]
    """`reading.config` reads their values, so that `companion check` sees the same."""

    public_files = config_options.Type((list, str), default=[])
    public_notes = config_options.Optional(config_options.Type((list, str)))
    relays = config_options.Optional(config_options.Type(object))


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
            self.key = given_key() if self.offline else None
            drafts = self.command == "serve" and PURPOSE.get() != "export"
            build = self.build = Build(self.folder, config, drafts)
            self.assets = runtime.assets(
                {DICE, *build.games}, offline=self.offline, relays=build.settings.relays
            )
        except CompanionError as error:
            raise PluginError(str(error)) from None
        ours_alone = not (has_own_markdown(config) or config.theme.custom_dir)
        build.arrange()
        apply_defaults(config, self.assets, build.pages.values(), build.has_menu_marks())
        self.sources = dict(build.sources())
        titles = [page.title for page in build.pages.values()]
        frame = (build.settings, config.nav, self.assets.folder, self.sources, titles)
        bodies = {path: page.body for path, page in build.pages.items()}
        self.unchanged.start(frame if serving and ours_alone else None, bodies)

    def on_pre_build(self, config: MkDocsConfig) -> None:
        self.unscanned = config.site_dir
        # A page that has just become secret must not stay behind from the last build.
        if self.dirty:
            clean_directory(config.site_dir)

    # Early, so that other plugins never see a secret file.
    @event_priority(100)
    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        self.build.swap_files(files, self.sources)
        if self.build.posts:
            self.scratch = TemporaryDirectory()
            for path in (path for path in self.sources if path.startswith(self.build.posts)):
                put_on_disk(files.src_uris[path], Path(self.scratch.name))
        for path, source in self.assets.files.items():
            files.append(File.generated(config, path, abs_src_path=str(source)))
        # What is copied as it is, or written by us, needs no scan.
        copies = (f for f in files if not f.is_documentation_page())
        self.trusted = {Path(file.abs_dest_path) for file in copies}

    # Once other plugins have settled where each file goes, and before any page is drawn.
    def on_nav(self, nav: Any, config: MkDocsConfig, files: Files) -> None:
        self.moved = {}
        if self.build.posts:
            self.moved = {url_of(f.src_uri, config.use_directory_urls): f.url for f in files}
            for path, text in self.build.indexes.items():
                files.src_uris[path].content_string = placed(text, "", self.moved)

    @event_priority(100)
    def on_page_content(self, html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
        drawn = self.build.pages.get(page.file.src_uri)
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
        env.globals["long_menu"] = LongMenu("navigation.prune" in config.theme["features"])
        env.bytecode_cache = FileSystemBytecodeCache(pattern="campaign-companion-theme-%s.cache")

    def on_post_page(self, output: str, page: Page, config: MkDocsConfig) -> str:
        root = "../" * page.url.count("/")
        html = self.assets.with_head(
            placed(output, root, self.moved) if self.moved else output, root
        )
        return self.unchanged.keep(page.file.src_uri, html)

    def on_post_template(self, output: str, template_name: str, config: MkDocsConfig) -> str:
        # The 404 page is served at any depth.
        return self.assets.with_head(output, urlsplit(config.site_url or "/").path)

    # Last, to see what every other plugin wrote.
    @event_priority(-1000)
    def on_post_build(self, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        if found := last_check(config, self.build, self.trusted):
            raise PluginError(str(CampaignError(found)))
        if self.offline:
            about = config.site_description or ""
            name, has_games = self.build.site.name, bool(self.build.games)
            runtime.make_offline(site, name=name, description=about, with_python=has_games)
        # After the offline list, which must know nothing of it.
        if self.key:
            try:
                seal(config, self.key)
            except CompanionError as error:
                raise PluginError(str(error)) from None
        self.unscanned = ""

    def on_build_error(self, error: Exception) -> None:
        # What a failed build wrote has not passed the scan.
        if self.unscanned:
            clean_directory(self.unscanned)

    def on_serve(self, server: LiveReloadServer, config: MkDocsConfig, builder: Any) -> None:
        # Only a folder that exists can be watched, and the first rules may come later.
        with suppress(OSError):
            (self.folder / RULES_FOLDER).mkdir(exist_ok=True)
            server.watch(str(self.folder / RULES_FOLDER))
