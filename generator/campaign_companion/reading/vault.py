"""What an Obsidian vault's own settings say about its notes."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

_TEMPLATES = re.compile(r"(?:[\W\d_]*|z+[\W_]+)templates\W*", re.IGNORECASE)


class Vault(NamedTuple):
    line_breaks: bool
    template_folders: set[str]

    def holds_templates(self, folder: str) -> bool:
        """The settings are often kept out of git, so the usual names count too."""
        return folder in self.template_folders or bool(
            _TEMPLATES.fullmatch(folder.rpartition("/")[2])
        )


def read_vault(docs: Path, from_notes: bool) -> Vault:
    """`from_notes` says that `docs` is a vault, even if its settings are not there."""
    settings = docs / ".obsidian"
    strict = _setting(settings / "app.json", "strictLineBreaks")
    folders = (
        _setting(settings / "templates.json", "folder"),
        _setting(settings / "plugins/templater-obsidian/data.json", "templates_folder"),
    )
    return Vault(
        (from_notes or settings.is_dir()) and not strict,
        {folder.strip("/") for folder in folders if isinstance(folder, str)},
    )


def _setting(file: Path, key: str) -> Any:
    with suppress(OSError, ValueError, AttributeError, RecursionError):
        return json.loads(file.read_bytes()).get(key)
    return None
