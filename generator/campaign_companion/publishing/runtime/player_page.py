"""The page that players join. Its address never changes, so an invitation outlasts a new build."""

from collections.abc import Sequence
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from .cache import cached, digest
from .shell import PLAYER_PAGE, WEB


def player_page(version: str, relays: Sequence[str]) -> Path:
    """It loads the shell from the folder `version`, and may connect to `relays` alone."""
    origins = " ".join(f"{url.scheme}://{url.netloc}" for url in map(urlsplit, relays))
    template = Template((WEB / PLAYER_PAGE).read_text("utf-8"))
    page = template.substitute(version=version, relays=origins).encode()
    folder = cached("player", digest(page), lambda new: (new / "player.html").write_bytes(page))
    return folder / "player.html"
