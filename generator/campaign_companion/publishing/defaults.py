"""What the plugin fills into a campaign's MkDocs settings."""

import re
from collections.abc import Collection
from html import escape
from pathlib import Path

from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.theme import Theme

from ..reading.config import PLUGIN
from ..rendering import settings
from ..rendering.drawing import Drawn
from . import runtime
from .purpose import NEEDS_MATERIAL, PURPOSE

_LEAVE_THE_MENU = {"navigation.instant", "navigation.top", "navigation.footer", "navigation.path"}
_BUILT_IN = ("tables", "fenced_code")


def has_other_plugins(config: MkDocsConfig) -> bool:
    return any(name != PLUGIN for name in config.plugins)


def has_own_markdown(config: MkDocsConfig) -> bool:
    """Whether anything that the campaign added may want to read its pages as Markdown."""
    known = {*_BUILT_IN, *settings.EXTENSIONS}
    return bool(
        config.mdx_configs or set(config.markdown_extensions) - known or has_other_plugins(config)
    )


def apply_defaults(
    config: MkDocsConfig, assets: runtime.Assets, pages: Collection[Drawn], menu_marks: bool
) -> None:
    if config.theme.name == "mkdocs":
        config.theme = Theme("material", custom_dir=config.theme.custom_dir)
    theme, stock = config.theme, Theme("material")
    if stock.dirs[0] not in theme.dirs:
        raise PluginError(NEEDS_MATERIAL)
    theme.dirs.insert(1 if theme.custom_dir else 0, str(settings.OVERRIDES))
    for key, value in settings.theme(assets.folder).items():
        if theme.get(key) == stock.get(key):
            theme[key] = value
    features = [*(theme.get("features") or ()), *settings.features(len(pages))]
    theme["features"] = list(dict.fromkeys(features))
    shaping = {name for name in theme["features"] if name.startswith(("navigation.", "toc."))}
    # Only Material's own template draws icons and badges, but it is too slow for a large site.
    plain = shaping <= _LEAVE_THE_MENU and not menu_marks
    if (plain or shaping - _LEAVE_THE_MENU == {"navigation.prune"}) and not has_other_plugins(
        config
    ):
        theme.dirs.insert(1 if theme.custom_dir else 0, str(settings.LONG_MENU))
    if all(page.headings is not None for page in pages):
        # No page is left to read, and MkDocs would load each extension for each of them.
        config.markdown_extensions = []
    for name, options in settings.EXTENSIONS.items() if config.markdown_extensions else ():
        if name not in config.markdown_extensions:
            config.markdown_extensions.append(name)
        config.mdx_configs[name] = {**options, **config.mdx_configs.get(name, {})}
    # Themes print it as HTML.
    config.site_name = escape(config.site_name, quote=False).replace('"', "&quot;")
    config.extra["gm_edition"] = PURPOSE.get() == "gm"
    config.extra_css[:0] = assets.styles
    for path in assets.scripts:
        script = ExtraScriptValue(path)
        script.defer = True
        config.extra_javascript.append(script)


def theme_offers(config: MkDocsConfig, key: str, value: str) -> bool:
    """Whether a page's `icon`, `status` or `template` is one that the theme has."""
    if key == "status":
        return value in ("new", "deprecated", *(config.extra.get("status") or ()))
    if not re.fullmatch(r"[\w-]+(/[\w-]+)*(\.html)?", value):
        return False
    if key == "icon":
        return any(Path(folder, ".icons", f"{value}.svg").is_file() for folder in config.theme.dirs)
    return bool(config.theme.custom_dir and Path(config.theme.custom_dir, value).is_file())
