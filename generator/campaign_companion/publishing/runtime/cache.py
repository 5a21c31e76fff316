"""Folders in the user's cache, named by what they were made from. Each is whole or absent."""

import hashlib
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

KEEP = 4
"""How many folders of each kind outlive a clean-up."""

IN_USE = 15 * 60
"""Another build may still be copying from a folder that was used this many seconds ago."""


def digest(*parts: str | bytes) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return whole.hexdigest()[:12]


def digest_files(files: dict[str, Path]) -> str:
    return digest(*(part for name in sorted(files) for part in (name, files[name].read_bytes())))


def files_in(folder: Path, pattern: str = "*") -> dict[str, Path]:
    """Files by their relative name, without hidden ones or editors' backups."""
    return {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob(pattern))
        if path.is_file() and not path.name.startswith(".") and not path.name.endswith("~")
    }


def cached(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder for `key`. If there is none, `fill` makes it in an empty folder."""
    home = os.environ.get("COMPANION_CACHE") or user_cache_path("campaign-companion", False)
    parent = Path(home).resolve() / kind
    folder = parent / key
    parent.mkdir(parents=True, exist_ok=True)
    with FileLock(parent.with_suffix(".lock")):
        if not folder.is_dir():
            _tidy(parent)
            # A killed build may leave a child writing to its draft, so each has its own.
            draft = parent / f"draft-{os.getpid()}-{time.time_ns()}"
            draft.mkdir()
            try:
                fill(draft)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
        os.utime(folder)
    return folder


def _tidy(parent: Path) -> None:
    whole = (path for path in parent.iterdir() if not path.name.startswith("draft-"))
    for old in sorted(whole, key=lambda path: path.stat().st_mtime)[:-KEEP]:
        if old.stat().st_mtime < time.time() - IN_USE:
            # Renamed first, so that a half-deleted folder never passes for a whole one.
            with suppress(OSError):
                old.rename(parent / f"draft-{old.name}")
    for draft in parent.glob("draft-*"):
        shutil.rmtree(draft, ignore_errors=True)
