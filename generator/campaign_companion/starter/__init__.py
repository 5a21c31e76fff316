"""The files of a new campaign."""

import json
import os
import re
from pathlib import Path

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import capitalised

from ..reading.campaign import RULES_FOLDER, SCENARIOS_FOLDER
from ..reading.markdown.escaping import literal
from ..schema import RULES_SCHEMA, SCENARIO_SCHEMA, schema_files
from .placement import Placement

WORKFLOW = ".github/workflows/pages.yml"

_HERE = Path(__file__).parent
_FROM_SCRATCH = {"mkdocs.yml": "mkdocs.yml", "index.md": "docs/index.md"}
_AROUND_NOTES = {"notes.yml": "mkdocs.yml"}
_PLACES = {
    "house-rules.yaml": f"{RULES_FOLDER}/house-rules.yaml",
    "pages.yml": WORKFLOW,
    "README.md": "README.md",
    "gitignore": ".gitignore",
}
_OPTIONAL = ("README.md", ".gitignore", ".vscode/settings.json", ".vscode/extensions.json")
"""A repository made on GitHub may have these already, and the campaign works with any."""


def start_campaign(placement: Placement, name: str, with_rules: bool, source: str) -> list[str]:
    """Write the campaign, and return the files that were left as the GM had them."""
    folder = placement.campaign
    named = placement.notes if placement.notes and placement.in_vault else folder
    words = re.sub(r"[-_\s]+", " ", named.name).strip()
    title = " ".join(name.split()) or " ".join(map(capitalised, words.split()))
    files = _files(placement, title or "Campaign", with_rules, source)
    paths = {file: (placement.repository if file == WORKFLOW else folder) / file for file in files}
    kept = [file for file in files if os.path.lexists(paths[file])]
    if clashes := [str(paths[file]) for file in kept if file not in _OPTIONAL]:
        raise CompanionError(
            f"There is already {', '.join(clashes)}. Nothing was written; choose a new folder."
        )
    for path in paths.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    for file in files.keys() - kept:
        with paths[file].open("x", encoding="utf-8", newline="\n") as stream:
            stream.write(files[file])
    return kept


def _slots(placement: Placement, title: str, source: str) -> dict[str, str]:
    campaign, repository, notes = placement
    pushed = f"the folder `{repository.name}`, which holds this one"
    slots = {
        "QUOTED_NAME": _quoted(title),
        "NAME": literal(title),
        "SOURCE": source,
        "CAMPAIGN": _quoted(campaign.relative_to(repository).as_posix()),
        "PUSHED": "this folder" if campaign == repository else pushed,
        "PAGES": "| Add a page | Add a Markdown file to `docs/` |",
    }
    if notes:
        folders = {"docs_dir": placement.path_to(notes)}
        if placement.in_vault:
            folders["site_dir"] = placement.path_to(placement.site)
            own = campaign.relative_to(notes).as_posix()
            folders["exclude_docs"] = "/" + re.sub(r"[][*?\\]", r"\\\g<0>", own) + "/"
        slots["FOLDERS"] = "\n".join(f"{key}: {_quoted(path)}" for key, path in folders.items())
        slots["PAGES"] = (
            "| Show players a note | Give it the property `publish: true` |\n"
            "| Show players a folder | Add it to `public_notes` in `mkdocs.yml` |\n"
            "| See what players do not get | `companion secrets` |"
        )
    return slots


def _files(placement: Placement, title: str, with_rules: bool, source: str) -> dict[str, str]:
    slots = _slots(placement, title, source)
    places = (_AROUND_NOTES if placement.notes else _FROM_SCRATCH) | _PLACES
    files = {
        place: re.sub(r"@@(\w+)@@", lambda slot: slots[slot[1]], _text(_HERE / "files" / name))
        for name, place in places.items()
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


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _json(value: object) -> str:
    return json.dumps(value, indent=2) + "\n"
