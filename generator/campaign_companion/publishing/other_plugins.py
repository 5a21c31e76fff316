"""What Material's blog and awesome-nav need from a build that hands them edited pages."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from ..reading.catalog import FOLDER
from ..rendering.navigation import Nav
from ..rendering.text import UNPLACED_ROOT

_UNPLACED = re.compile(rf"""{re.escape(UNPLACED_ROOT)}([^"'#?\s<>]*)""")


def named(config: MkDocsConfig, name: str) -> list[Any]:
    """`blog` is also `material/blog`, and a second one is `material/blog #2`."""
    return [p for key, p in config.plugins.items() if key.split()[0].rpartition("/")[2] == name]


def post_folders(config: MkDocsConfig) -> tuple[str, ...]:
    blogs = (blog.config for blog in named(config, "blog"))
    return tuple(f"{posixpath.normpath(b.post_dir.format(blog=b.blog_dir))}/" for b in blogs)


def put_on_disk(file: File, folder: Path) -> None:
    """The blog opens each post's file itself, and must find the public text there."""
    path = folder / file.src_uri
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(file.content_string, "utf-8")
    file.abs_src_path = str(path)


def placed(text: str, root: str, moved: Mapping[str, str]) -> str:
    """A blog moves posts, and shows each on several pages, so links are settled last."""
    return _UNPLACED.sub(lambda url: root + moved.get(url[1], url[1]) or "./", text)


def awesome_nav_files(
    files: Files, config: MkDocsConfig, rules: Nav, absent: Collection[str]
) -> Iterator[File]:
    """The GM's own menu files without the pages that are withheld, and one for the rules."""
    for name in (plugin.config.filename for plugin in named(config, "awesome-nav")):
        menus = (
            {f"{FOLDER}/{name}": yaml.dump({"nav": [*_inside_rules(rules), _THE_REST]})}
            if rules
            else {}
        )
        for file in [file for file in files if file.name == name.rpartition(".")[0]]:
            menus[file.src_uri] = _without(
                file.content_string, posixpath.dirname(file.src_uri), absent
            )
        for path, text in menus.items():
            yield File.generated(config, path, content=text, inclusion=InclusionLevel.EXCLUDED)


_THE_REST = {"glob": "*", "ignore_no_matches": True}


def _inside_rules(nav: Any) -> Any:
    if isinstance(nav, str):
        return nav.removeprefix(f"{FOLDER}/")
    if isinstance(nav, dict):
        return {title: _inside_rules(item) for title, item in nav.items()}
    return [_inside_rules(item) for item in nav]


def _without(text: str, folder: str, absent: Collection[str]) -> str:
    def kept(item: Any) -> Any:
        if isinstance(item, list):
            return [inner for inner in map(kept, item) if inner]
        if isinstance(item, dict) and len(item) == 1:
            return {title: inner for title, value in item.items() if (inner := kept(value))}
        gone = isinstance(item, str) and posixpath.normpath(posixpath.join(folder, item)) in absent
        return None if gone else item

    try:
        settings = yaml.safe_load(text)
    except yaml.YAMLError:
        return text  # The plugin reports it.
    if isinstance(settings, dict) and "nav" in settings:
        settings["nav"] = kept(settings["nav"])
    return yaml.dump(settings, sort_keys=False)
