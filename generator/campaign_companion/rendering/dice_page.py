"""The dice page, which every site has."""

from collections.abc import Iterable
from itertools import chain, count

from ..reading.addresses import page_key

TITLE = "Dice"
SUMMARY = "Roll any dice, and see their exact odds."


def dice_page(paths: Iterable[str]) -> str:
    """Its path: `dice/`, unless one of the site's pages, files or folders has that name."""
    taken = {page_key(path).partition("/")[0].casefold() for path in paths}
    names = chain(("dice", "dice-odds"), (f"dice-odds-{number}" for number in count(2)))
    return f"{next(name for name in names if name not in taken)}/index.md"
