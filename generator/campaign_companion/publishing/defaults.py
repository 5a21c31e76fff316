"""What the plugin fills into a campaign's MkDocs settings."""

from html import escape

from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.theme import Theme

from ..reading.config import PLUGIN
from ..rendering import settings
from . import runtime
from .purpose import PURPOSE

_BUILT_IN = ("tables", "fenced_code")


def has_other_plugins(config: MkDocsConfig) -> bool:
    return any(name != PLUGIN for name in config.plugins)


def has_own_markdown(config: MkDocsConfig) -> bool:
    """Whether anything that the campaign added may want to read its pages as Markdown."""
    known = {*_BUILT_IN, *settings.EXTENSIONS}
    return bool(
        config.mdx_configs or set(config.markdown_extensions) - known or has_other_plugins(config)
    )


def apply_defaults(config: MkDocsConfig, assets: runtime.Assets, pages: int) -> None:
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
    config.extra["gm_edition"] = PURPOSE.get() == "gm"
    config.extra_css[:0] = assets.styles
    for path in assets.scripts:
        script = ExtraScriptValue(path)
        script.type = "module"
        config.extra_javascript.append(script)
