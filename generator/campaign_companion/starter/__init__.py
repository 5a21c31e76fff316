"""The files of a new campaign."""

import json
import os
import re
from pathlib import Path

from campaign_widgets.engine.errors import CompanionError
from campaign_widgets.engine.words import capitalised

from ..reading.campaign import RULES_FOLDER, SCENARIOS_FOLDER
from ..reading.markdown.escaping import literal
from ..schema import RULES_SCHEMA, SCENARIO_SCHEMA, schema_files

_HERE = Path(__file__).parent
_PLACES = {
    "mkdocs.yml": "mkdocs.yml",
    "index.md": "docs/index.md",
    "house-rules.yaml": f"{RULES_FOLDER}/house-rules.yaml",
    "pages.yml": ".github/workflows/pages.yml",
    "README.md": "README.md",
    "gitignore": ".gitignore",
}
_OPTIONAL = ("README.md", ".gitignore", ".vscode/settings.json", ".vscode/extensions.json")
"""A repository made on GitHub may have these already, and the campaign works with any."""


def start_campaign(folder: Path, name: str, with_rules: bool, source: str) -> list[str]:
    """Write the campaign, and return the files that were left as the GM had them."""
    words = re.sub(r"[-_\s]+", " ", folder.resolve().name).strip()
    title = " ".join(name.split()) or " ".join(map(capitalised, words.split()))
    files = _files(title or "Campaign", with_rules, source)
    kept = [file for file in files if os.path.lexists(folder / file)]
    if clashes := [file for file in kept if file not in _OPTIONAL]:
        raise CompanionError(
            f"{folder} already has {', '.join(clashes)}. Nothing was written; choose a new folder."
        )
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
    for file in files.keys() - kept:
        with (folder / file).open("x", encoding="utf-8", newline="\n") as stream:
            stream.write(files[file])
    return kept


def _files(title: str, with_rules: bool, source: str) -> dict[str, str]:
    values = {
        "QUOTED_NAME": json.dumps(title, ensure_ascii=False),
        "NAME": literal(title),
        "SOURCE": source,
    }
    files = {
        place: re.sub(r"@@(\w+)@@", lambda slot: values[slot[1]], _text(_HERE / "files" / name))
        for name, place in _PLACES.items()
    }
    if with_rules:
        rules = _our_rules()
        for path in sorted(rules.rglob("*.yaml")):
            files[f"{RULES_FOLDER}/{path.relative_to(rules).as_posix()}"] = _text(path)
    for file in [file for file in files if file.startswith(RULES_FOLDER)]:
        schema = SCENARIO_SCHEMA if f"/{SCENARIOS_FOLDER}/" in file else RULES_SCHEMA
        up = "../" * file.count("/")
        files[file] = f"# yaml-language-server: $schema={up}{schema}\n{files[file]}"
    # Files that the GM adds later have no such first line, so VS Code is told by folder.
    by_folder = {
        f"./{RULES_SCHEMA}": [f"{RULES_FOLDER}/*.y*ml"],
        f"./{SCENARIO_SCHEMA}": [f"{RULES_FOLDER}/{SCENARIOS_FOLDER}/*.y*ml"],
    }
    return files | {
        **schema_files(),
        ".vscode/settings.json": _json({"yaml.schemas": by_folder}),
        ".vscode/extensions.json": _json({"recommendations": ["redhat.vscode-yaml"]}),
    }


def _our_rules() -> Path:
    """The wheel carries the repository's rules_data; an editable install reads it in place."""
    packed = _HERE / RULES_FOLDER
    return packed if packed.is_dir() else _HERE.parents[2] / RULES_FOLDER


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _json(value: object) -> str:
    return json.dumps(value, indent=2) + "\n"
