"""The public site as plain Markdown and files, which build without our plugin."""

import posixpath
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import get_files, set_exclusions

from campaign_widgets.reading.errors import CompanionError

from ..reading.addresses import is_page, page_key
from ..rendering.navigation import relisted
from ..rendering.settings import OVERRIDES
from .purpose import INCLUDED, driving, mkdocs_config

_LOCAL_LINK = re.compile(r'\b(?:href|src)="(?!#|[a-z]+:)')
_KEPT = (
    "site_name",
    "site_description",
    "site_author",
    "site_url",
    "repo_url",
    "repo_name",
    "copyright",
    "use_directory_urls",
    "extra_css",
    "nav",
)


def export(folder: Path, target: Path) -> None:
    """Write `mkdocs.yml`, `docs/` and the theme's `overrides/` into a new or empty folder."""
    target = target.resolve()
    # Writing over an earlier export would keep pages that have become secret since.
    if target.exists() and (target.is_file() or any(target.iterdir())):
        raise CompanionError(f"{target} is not an empty folder; name a new one")
    with driving("export"):
        config = mkdocs_config(folder)
        if target.is_relative_to(Path(config.docs_dir).resolve()):
            raise CompanionError(f"{target} is among the site's own pages; name another folder")
        config = config.plugins.on_config(config)
        files = config.plugins.on_files(get_files(config), config=config)
        set_exclusions(files, config)
    docs = {file.src_uri: file.content_bytes for file in files if file.inclusion in INCLUDED}
    linking = (path for path in docs if is_page(path) and _LOCAL_LINK.search(docs[path].decode()))
    moved = _moves(linking if config.use_directory_urls else ())
    config.nav = relisted(config.nav, moved)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        # Written aside first, so that a failure leaves no half of a site.
        with TemporaryDirectory(dir=target.parent) as scratch:
            for name, content in docs.items():
                path = Path(scratch, "docs", moved.get(name, name))
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            for source in filter(None, (str(OVERRIDES), config.theme.custom_dir)):
                shutil.copytree(source, Path(scratch, "overrides"), dirs_exist_ok=True)
            text = yaml.dump(_plain_config(config), sort_keys=False, allow_unicode=True)
            Path(scratch, "mkdocs.yml").write_text(text, encoding="utf-8")
            target.mkdir(exist_ok=True)
            for part in Path(scratch).iterdir():
                part.rename(target / part.name)
    except OSError as error:
        raise CompanionError(f"cannot write {target}: {error.strerror}") from None


def _moves(pages: Iterable[str]) -> dict[str, str]:
    """Our links are HTML, which starts from a page's address. Zensical starts from its file.

    The two agree only for an index.md, so `log.md` becomes `log/index.md`, at the same address.
    """
    return {
        page: f"{page_key(page)}/index.md"
        for page in pages
        if page_key(page) != (posixpath.dirname(page) or ".")
    }


def _plain_config(config: MkDocsConfig) -> dict[str, Any]:
    theme = {key: value for key, value in config.theme.items() if value is not None}
    del theme["locale"]
    return {
        **{key: config[key] for key in _KEPT if config[key] is not None},
        # `variant` makes Zensical use Material's look, which our style sheets build on.
        "theme": {**theme, "custom_dir": "overrides", "variant": "classic"},
        "plugins": [],
        "markdown_extensions": [
            {name: dict(options)} if (options := config.mdx_configs.get(name)) else name
            for name in config.markdown_extensions
        ],
        "extra": dict(config.extra),
        "extra_javascript": [
            script if isinstance(script, str) else {k: v for k, v in script.items() if v}
            for script in config.extra_javascript
        ],
    }
