"""The MkDocs plugin `companion`. It adds generated files and writes nothing into docs/."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from html import escape
from pathlib import Path
from tempfile import gettempdir
from typing import Any, Literal
from urllib.parse import urlsplit

from mkdocs.config import load_config
from mkdocs.config.base import LegacyConfig
from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel, get_files
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme
from mkdocs.utils import clean_directory

from campaign_widgets.engine.errors import CompanionError

from . import runtime
from .campaign import RULES_FOLDER
from .config import PLUGIN, config_file
from .pages import settings
from .pages.checking import checked_campaign
from .pages.documents import read_library
from .pages.edition import gm_edition, public_edition
from .pages.navigation import navigation
from .pages.site import Site

_SERVED_FROM = os.path.join(gettempdir(), "mkdocs_")
INCLUDED = (InclusionLevel.INCLUDED, InclusionLevel.NOT_IN_NAV)

# Material's notice says to run Zensical on this folder. Zensical ignores plugins, so it would
# leave out the rules and publish the GM-only pages. `companion export` is the safe way.
os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")

Purpose = Literal["public", "gm", "export"]
_PURPOSE: ContextVar[Purpose] = ContextVar("purpose", default="public")
"""Only our own commands change it. With no setting for it, `mkdocs` cannot publish secrets."""


@contextmanager
def driving(purpose: Purpose) -> Iterator[None]:
    """For a command of ours that runs MkDocs."""
    token = _PURPOSE.set(purpose)
    try:
        yield
    except MkDocsException as error:
        raise CompanionError(error.message) from None
    finally:
        _PURPOSE.reset(token)


def read_config(folder: Path, **overrides: Any) -> MkDocsConfig:
    config = load_config(str(config_file(folder)), **overrides)
    if PLUGIN not in config.plugins:
        raise CompanionError(f"add `{PLUGIN}` to the `plugins` in mkdocs.yml")
    return config


class CompanionPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    command = "build"
    dirty = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.command, self.dirty = command, dirty

    def on_config(self, config: MkDocsConfig) -> None:
        # This comes before MkDocs empties the site, so a mistake leaves the last good one.
        self.folder = Path(config.config_file_path or "mkdocs.yml").resolve().parent
        # `mkdocs serve --clean` calls itself a build, but has the same temporary folder.
        serving = self.command == "serve" or config.site_dir.startswith(_SERVED_FROM)
        self.offline = _PURPOSE.get() == "public" and not serving
        drafts = self.command == "serve" and _PURPOSE.get() != "export"
        levels = [*INCLUDED, InclusionLevel.DRAFT] if drafts else INCLUDED
        files = get_files(config)
        paths = {f.src_uri: f.inclusion for f in files if f.inclusion in levels}
        left_out = [f.src_uri for f in files if f.inclusion not in levels]
        self.checked = set(paths)
        try:
            library = read_library(
                Path(config.docs_dir), paths, left_out, config.use_directory_urls
            )
            campaign = checked_campaign(self.folder, library)
            edition = (gm_edition if _PURPOSE.get() == "gm" else public_edition)(campaign, library)
            self.site = Site(edition, config.site_name, config.use_directory_urls)
            self.generated = self.site.files()
            self.assets = runtime.assets(offline=self.offline)
        except CompanionError as error:
            raise PluginError(str(error)) from None
        listed = [path for path in edition.documents if paths[path] is InclusionLevel.INCLUDED]
        config.nav = navigation(
            config.nav, self.site.nav(), self.site.home, listed, edition.secret_keys
        )
        _apply_defaults(config, self.assets, len(self.generated))

    def on_pre_build(self, config: MkDocsConfig) -> None:
        # A page that has just become secret must not stay behind from the last build.
        if self.dirty:
            clean_directory(config.site_dir)

    # Early, so that other plugins never see a secret file.
    @event_priority(100)
    def on_files(self, files: Files, config: MkDocsConfig) -> None:
        for file in [file for file in files if file.src_dir == config.docs_dir]:
            # A file saved since `on_config` is unchecked, so it waits for the next build.
            unchecked = file.src_uri not in self.checked and file.inclusion in INCLUDED
            if unchecked or file.src_uri in self.site.edition.withheld:
                files.remove(file)
        for path, content in self.generated.items():
            if path in files.src_uris:
                files.src_uris[path].content_string = content
            else:
                files.append(File.generated(config, path, content=content))
        for path, source in self.assets.files.items():
            files.append(File.generated(config, path, abs_src_path=str(source)))

    def on_post_page(self, output: str, page: Page, config: MkDocsConfig) -> str:
        return self.assets.with_head(output, "../" * page.url.count("/"))

    def on_post_template(self, output: str, template_name: str, config: MkDocsConfig) -> str:
        # The 404 page is served at any depth.
        return self.assets.with_head(output, urlsplit(config.site_url or "/").path)

    # Last, so that the offline cache lists what every other plugin wrote.
    @event_priority(-100)
    def on_post_build(self, config: MkDocsConfig) -> None:
        if self.offline:
            about = config.site_description or ""
            runtime.make_offline(Path(config.site_dir), name=self.site.name, description=about)

    def on_serve(self, server: LiveReloadServer, config: MkDocsConfig, builder: Any) -> None:
        # Only a folder that exists can be watched, and the first rules may come later.
        with suppress(OSError):
            (self.folder / RULES_FOLDER).mkdir(exist_ok=True)
            server.watch(str(self.folder / RULES_FOLDER))


def _apply_defaults(config: MkDocsConfig, assets: runtime.Assets, pages: int) -> None:
    if config.theme.name == "mkdocs":
        config.theme = Theme("material", custom_dir=config.theme.custom_dir)
    theme, stock = config.theme, Theme("material")
    if stock.dirs[0] not in theme.dirs:
        raise PluginError("the site needs the material theme; remove `theme` from mkdocs.yml")
    theme.dirs.insert(1 if theme.custom_dir else 0, str(settings.OVERRIDES))
    for key, value in settings.theme(assets.folder).items():
        if theme.get(key) == stock.get(key):
            theme[key] = value
    features = [*(theme.get("features") or ()), *settings.features(pages)]
    theme["features"] = list(dict.fromkeys(features))
    for name, options in settings.EXTENSIONS.items():
        if name not in config.markdown_extensions:
            config.markdown_extensions.append(name)
        config.mdx_configs[name] = {**options, **config.mdx_configs.get(name, {})}
    # Themes print it as HTML.
    config.site_name = escape(config.site_name, quote=False).replace('"', "&quot;")
    config.extra["gm_edition"] = _PURPOSE.get() == "gm"
    config.extra_css[:0] = assets.styles
    for path in assets.scripts:
        script = ExtraScriptValue(path)
        script.type = "module"
        config.extra_javascript.append(script)
