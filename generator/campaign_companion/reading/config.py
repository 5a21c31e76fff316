"""A campaign's mkdocs.yml, read without the time that MkDocs takes to import."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

import yaml

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.scalars import YES_NO
from campaign_widgets.reading.words import unknown
from campaign_widgets.reading.yaml_errors import explain

from . import relays
from .faults import CampaignError, Fault

PLUGIN = "companion"

_LISTS_OF_UNWANTED = ("exclude_docs", "draft_docs", "not_in_nav", "watch", "plugins")


class Config(NamedTuple):
    """Its settings, as text, with those that it inherits. `file` is None if there is none."""

    file: Path | None
    settings: dict[str, Any]

    @property
    def directory_urls(self) -> bool:
        return YES_NO.get(str(self.settings.get("use_directory_urls")).lower(), True)

    @property
    def public_files(self) -> list[str]:
        """The folders whose files are published whether or not anything links to them."""
        return list(texts_in(self._options.get("public_files")))

    @property
    def public_notes(self) -> list[str] | None:
        """The folders whose notes players see. None if notes are public unless they are marked."""
        if "public_notes" not in self._options:
            return None
        typed = (text.strip() for text in texts_in(self._options["public_notes"]))
        paths = (normalize("NFC", text).replace("\\", "/") for text in typed if text)
        return [posixpath.normpath(path).strip("/") for path in paths]

    @property
    def relays(self) -> list[str]:
        """The brokers that an invitation uses. With none, players cannot be invited."""
        return relays.addresses(self._options.get("relays", list(relays.PUBLIC)))

    def has_plugin(self, name: str) -> bool:
        return any(key.rpartition("/")[2] == name for key in _plugins(self.settings.get("plugins")))

    @property
    def _options(self) -> dict[str, Any]:
        options = _plugins(self.settings.get("plugins")).get(PLUGIN)
        return options if isinstance(options, dict) else {}

    def mentions(self) -> Iterator[str]:
        """Every value that may name a file to publish, such as a style sheet or a logo."""
        return texts_in([v for key, v in self.settings.items() if key not in _LISTS_OF_UNWANTED])

    def faults(self) -> Iterator[Fault]:
        yield from self._plugin_faults()
        yield from self._notes_faults()
        yield from self.relay_faults()

    def relay_faults(self) -> Iterator[Fault]:
        if self.file and "relays" in self._options:
            for cause in relays.mistakes(self._options["relays"]):
                yield Fault(self.file.name, _line(self.file, " *relays"), f"relays: {cause}")

    def _notes_faults(self) -> Iterator[Fault]:
        """Either of these would publish a site without the notes, and say nothing."""
        if not self.file or self.public_notes is None:
            return
        name = str(self.settings.get("docs_dir") or "docs")
        docs = self.file.parent / name
        if not (docs.is_dir() and any(docs.iterdir())):
            cause = (
                f"docs_dir: {name} is missing or empty; for GitHub to publish the notes, "
                "they must be files of this repository, not outside it or in one of their own"
            )
            yield Fault(self.file.name, _line(self.file, "docs_dir"), cause)
        elif self.public_notes:
            found = {normalize("NFC", p.relative_to(docs).as_posix()) for p in docs.glob("**/")}
            for folder in self.public_notes:
                if folder not in found:
                    visible = sorted(path for path in found if "/." not in f"/{path}")
                    cause = f"public_notes: {unknown('folder', folder, visible)}"
                    yield Fault(self.file.name, _line(self.file, " *public_notes"), cause)

    def _plugin_faults(self) -> Iterator[Fault]:
        """MkDocs builds without the plugin too, and then publishes everything under docs/."""
        if _plugins(self.settings.get("plugins")).get(PLUGIN) is None:
            fix = f"add `{PLUGIN}` to `plugins`"
        elif not YES_NO.get(str(self._options.get("enabled", "on")).lower()):
            fix = f"remove `enabled` from `{PLUGIN}`"
        else:
            return
        if self.file:
            cause = f"{fix}; without that plugin, GM-only pages are published"
            yield Fault(self.file.name, _line(self.file, "plugins"), cause)


def find_config(folder: Path) -> Path | None:
    """In the order that MkDocs tries."""
    files = (folder / name for name in ("mkdocs.yml", "mkdocs.yaml"))
    return next(filter(Path.is_file, files), None)


def config_file(folder: Path) -> Path:
    if found := find_config(folder):
        return found
    raise CompanionError("there is no mkdocs.yml here; run this in a campaign's folder")


def read_config(file: Path | None) -> Config:
    return Config(file, _settings(file) if file else {})


def texts_in(value: Any) -> Iterator[str]:
    """The values in plain data, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


def _settings(file: Path, heirs: tuple[Path, ...] = ()) -> dict[str, Any]:
    try:
        settings = yaml.load(file.read_bytes(), yaml.BaseLoader)
    except yaml.YAMLError as error:
        text = file.read_text("utf-8", errors="replace")
        raise CampaignError([Fault(file.name, *explain(error, text))]) from None
    if not isinstance(settings, dict):
        return {}
    if "INHERIT" not in settings:
        return settings
    parent, heirs = (file.parent / str(settings["INHERIT"])).resolve(), (*heirs, file.resolve())
    if parent in heirs or not parent.is_file():
        why = "inherits from this file" if parent in heirs else "is not there"
        cause = f"INHERIT: {settings['INHERIT']} {why}"
        raise CampaignError([Fault(file.name, _line(file, "INHERIT"), cause)])
    return _merged(_settings(parent, heirs), settings)


def _merged(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """As in MkDocs, mappings are merged and a list is replaced."""
    merged = parent | child
    for key, value in child.items():
        if isinstance(value, dict) and isinstance(parent.get(key), dict):
            merged[key] = _merged(parent[key], value)
    return merged


def _plugins(given: Any) -> dict[str, Any]:
    """Each one's options, whether they are written as a list or as a mapping."""
    plugins: dict[str, Any] = {}
    for item in given if isinstance(given, list) else [given]:
        plugins |= item if isinstance(item, dict) else {str(item): {}}
    return plugins


def _line(file: Path, key: str) -> int:
    lines = file.read_text("utf-8-sig", errors="replace").splitlines()
    return next((n for n, line in enumerate(lines, 1) if re.match(rf"{key} *:", line)), 1)
