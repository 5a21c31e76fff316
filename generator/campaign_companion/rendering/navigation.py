"""The site's navigation: the GM's own order, with the rules added and the secrets left out."""

from collections.abc import Collection, Iterator, Mapping
from html import escape
from math import ceil, isqrt
from posixpath import normpath
from typing import Any
from urllib.parse import unquote

from campaign_widgets.reading.words import capitalised

from ..reading.addresses import Address, is_elsewhere, page_key
from ..reading.catalog import FOLDER
from ..reading.labels import in_path

Nav = list[Any]

RULES = f"{FOLDER}/"

LISTING = "All in this folder"

LONGEST_MENU = 30
"""Every page carries the menus that lead to it, so one long menu would make a build quadratic."""


def menu(pages: list[tuple[str, Address]]) -> Nav:
    """Titled pages, in groups if there are many. Themes print titles as HTML."""
    return _grouped([(title, {escape(title): address.page}) for title, address in pages])


def _grouped(items: list[tuple[str, Any]]) -> Nav:
    if len(items) <= LONGEST_MENU:
        return [item for _, item in items]
    size = ceil(len(items) / min(LONGEST_MENU, isqrt(len(items))))
    groups = (items[start : start + size] for start in range(0, len(items), size))
    return [{escape(f"{group[0][0]} – {group[-1][0]}"): _grouped(group)} for group in groups]


def navigation(
    given: Nav | None,
    rules: Nav,
    home: str,
    pages: Mapping[str, str],
    secret: Collection[str] | None,
    left_out: Collection[str] = (),
) -> Nav:
    """`rules/` stands for the generated pages, and any other `folder/` for those not listed.

    `pages` has each page's title. `secret` is None in the GM edition, which hides nothing.
    """
    nav = list(given) if given is not None else [{"Home": home}, RULES, "./"]
    folders_left_out = tuple(path for path in left_out if path.endswith("/"))

    def is_left_out(path: str) -> bool:
        return normpath(path) in left_out or path.startswith(folders_left_out)

    # A generated page may have the address of a page that was left out.
    listed = {path for path in _paths(nav) if path == home or not is_left_out(path)}
    published = {*pages, *_paths(rules)}
    if RULES not in listed:
        after_home = int(home in _paths(nav[:1]))
        nav.insert(after_home, RULES)
    if home not in listed:
        nav.insert(0, {"Home": home})
        listed.add(home)

    def fill(items: Nav, generated: bool = False) -> Iterator[Any]:
        for item in items:
            if isinstance(item, dict):
                for title, value in item.items():
                    found = list(fill(value if isinstance(value, list) else [value], generated))
                    if found:
                        yield {title: value if found == [value] else found}
            elif item == RULES:
                yield from fill(rules, generated=True)
            elif generated:
                if item not in listed:
                    yield item
            elif item.endswith("/") and (inside := _under(item, pages)):
                unlisted = [page for page in inside if page not in listed]
                yield from _tree(unlisted, item.removeprefix("./"), pages)
            elif (
                item == "./"
                or (item.endswith("/") and _under(item, secret or ()))
                or is_left_out(item)
            ):
                continue
            elif item == home or normpath(item) in published or not _is_secret(item, secret):
                yield item

    return list(fill(nav))


def _under(folder: str, paths: Collection[str]) -> list[str]:
    return [path for path in paths if path.startswith(folder.removeprefix("./"))]


def _is_secret(link: str, secret: Collection[str] | None) -> bool:
    if secret is None:
        return False
    path, _, anchor = unquote(link).partition("#")
    # A secret folder may be kept out of the repository, and then only its name tells.
    named = bool(in_path(path)) and not is_elsewhere(path)
    return named or page_key(path) in secret or f"{page_key(path)}#{anchor}" in secret


def _paths(nav: Any) -> Iterator[str]:
    if isinstance(nav, str):
        yield nav
    else:
        for item in nav.values() if isinstance(nav, dict) else nav:
            yield from _paths(item)


def _tree(pages: list[str], folder: str, titles: Mapping[str, str]) -> Nav:
    """The folder's own page, its other pages in the order given, then a group for each folder."""
    groups: dict[str, list[str]] = {}
    for page in pages:
        name, slash, _ = page.removeprefix(folder).partition("/")
        groups.setdefault(name if slash else "", []).append(page)
    own = groups.pop("", [])
    first = [page for page in own if f"{page_key(page)}/" == folder]
    nav = [{LISTING: page} if titles[page] == LISTING else page for page in first]
    nav += _grouped([(titles[page], page) for page in own if page not in first])
    named = (
        (folder_name(name), _tree(inside, f"{folder}{name}/", titles))
        for name, inside in groups.items()
    )
    return nav + _grouped([(title, {escape(title): items}) for title, items in named])


def folder_name(name: str) -> str:
    words = name if " " in name else name.replace("-", " ").replace("_", " ").strip()
    return "GM only" if name == "gm-only" else capitalised(words or name)


def relisted(nav: Any, moved: Mapping[str, str]) -> Any:
    """The same menu, after some pages have moved."""
    if isinstance(nav, str):
        return moved.get(normpath(nav), nav)
    if isinstance(nav, dict):
        return {title: relisted(item, moved) for title, item in nav.items()}
    return [relisted(item, moved) for item in nav]
