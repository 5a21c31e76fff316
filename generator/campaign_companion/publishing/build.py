"""One run of MkDocs: the campaign checked, an edition drawn, and its files as MkDocs takes them."""

import glob
import logging
from collections.abc import Iterator
from functools import partial
from html import escape
from pathlib import Path

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from pathspec import GitIgnoreSpec

from campaign_widgets.games.registry import games_in

from ..checking.campaign import checked
from ..checking.notes import notes_on, summary
from ..editions.anchors import Slugify, heading_id
from ..editions.edition import gm_edition, public_edition
from ..editions.withheld import count, withheld
from ..reading.addresses import folder_pages
from ..reading.config import read_config
from ..rendering import dice_page
from ..rendering.drawing import draw, indexes
from ..rendering.navigation import navigation, relisted
from ..rendering.own_pages import settings_of
from ..rendering.site import Site
from .defaults import has_other_plugins, has_own_markdown, theme_offers
from .other_plugins import awesome_nav_files, named, post_folders
from .purpose import PURPOSE

log = logging.getLogger("mkdocs.plugins.companion")

_DUMPER = yaml.CSafeDumper if yaml.__with_libyaml__ else yaml.SafeDumper


class Build:
    """Raises `CompanionError` with the campaign's mistakes."""

    def __init__(self, folder: Path, config: MkDocsConfig, drafts: bool) -> None:
        self.config, purpose = config, PURPOSE.get()
        self.settings = read_config(
            Path(config.config_file_path) if config.config_file_path else None
        )
        self.settings.settings.update(
            use_directory_urls=str(config.use_directory_urls), docs_dir=config.docs_dir
        )
        faults = list(self.settings.relay_faults())
        manuscript, secrets = checked(folder, self.settings, faults, drafts)
        self.library = manuscript.library
        edition = (gm_edition if purpose == "gm" else public_edition)(secrets, _slugify(config))
        self.withheld = [] if purpose == "gm" else withheld(secrets, edition)
        for line in summary(notes_on(secrets)):
            log.info(line)
        if purpose != "gm":
            log.info(f"{count(self.withheld)} To list them, run: companion secrets")

        self.with_plugins = purpose != "export" and has_other_plugins(config)
        self.posts = post_folders(config) if self.with_plugins else ()
        unlisted = {path for path in edition.pages if path.startswith(self.posts)}
        unlisted.update(config.not_in_nav.match_files(edition.pages) if config.not_in_nav else ())
        left_open = purpose == "export" or has_own_markdown(config)
        extensions = set(config.markdown_extensions) if left_open else None
        self.site = Site(
            edition,
            config.site_name,
            config.use_directory_urls,
            extensions,
            unlisted,
            placed=not self.posts,
        )
        self.pages = draw(self.site)
        self.games = {game for rules in edition.rule_sets.values() for game in games_in(rules)}
        self.indexes = indexes(self.site, self.pages)
        unread = self.library.documents.keys() - edition.pages
        self.absent = {*self.library.left_out, *self.library.skipped, *unread}

    def arrange(self) -> None:
        """Set the menu, and the files that MkDocs must pass over."""
        config, site, renamed = self.config, self.site, self.library.renamed
        if not (self.with_plugins and named(config, "awesome-nav")):
            given = config.nav and relisted(config.nav, renamed)
            secret = site.edition.secret_keys
            generated = [*site.nav(), {dice_page.TITLE: site.dice_page}]
            config.nav = navigation(
                given, generated, site.home, site.notes.in_menu, secret, self.absent
            )
        # MkDocs warns of a README beside an index page before any plugin can take it away.
        passed_over = GitIgnoreSpec.from_lines(f"/{glob.escape(path)}" for path in renamed)
        config.exclude_docs = (config.exclude_docs or GitIgnoreSpec([])) + passed_over

    def has_menu_marks(self) -> bool:
        """Whether a page asks for an icon or a status beside its name in the menu."""
        pages = self.site.edition.pages.values()
        return any(page.front.settings.keys() & {"icon", "status"} for page in pages)

    def sources(self) -> Iterator[tuple[str, str]]:
        """Each page as MkDocs reads it. One that is final already has no text there."""
        shared = self.with_plugins or (PURPOSE.get() != "export" and self.config.theme.custom_dir)
        offers = partial(theme_offers, self.config)
        for path, page in self.pages.items():
            own = self.site.edition.pages.get(path)
            settings = settings_of(own, bool(shared), offers) if own else {}
            if page.hide:
                settings["hide"] = list(page.hide)
            if self.with_plugins and not own:
                settings["render_macros"] = False  # A rule's braces are not Jinja's.
            # Material unescapes a title unless it is given here, where it also beats the menu's.
            given = not own or own.front.title or "<" in page.title or path.startswith(self.posts)
            if page.title and given:
                settings["title"] = escape(page.title)
            front = yaml.dump(settings, Dumper=_DUMPER, allow_unicode=True)
            yield path, f"---\n{front}---\n\n{page.body if page.headings is None else ''}"

    def swap_files(self, files: Files, sources: dict[str, str]) -> None:
        """Take out all that the edition lacks, and put in what we drew."""
        config, site, edition = self.config, self.site, self.site.edition
        secret_folders = folder_pages(self.absent).keys() - folder_pages(edition.pages)
        menus = list(awesome_nav_files(files, config, site.nav(), self.absent | secret_folders))
        for file in [file for file in files if file.src_dir == config.docs_dir]:
            if file.src_uri not in edition.pages and file.src_uri not in edition.files:
                files.remove(file)
        listings = {path for path, *_ in site.notes.listings()}
        for path, content in {**self.indexes, **sources}.items():
            if path in files.src_uris:
                files.src_uris[path].content_string = content
            else:
                level = InclusionLevel.NOT_IN_NAV if path in listings else InclusionLevel.INCLUDED
                files.append(File.generated(config, path, content=content, inclusion=level))
        for menu in menus:
            files.append(menu)


def _slugify(config: MkDocsConfig) -> Slugify:
    toc = config.mdx_configs.get("toc", {})
    if own := toc.get("slugify"):
        return lambda words: str(own(words, toc.get("separator", "-")))
    return heading_id
