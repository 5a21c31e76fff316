"""Where a campaign goes, given the folder of notes that it publishes."""

import os
from pathlib import Path
from typing import NamedTuple

from campaign_widgets.reading.errors import CompanionError

from ..reading.campaign import RULES_FOLDER

IN_VAULT = "website"
"""MkDocs refuses a mkdocs.yml at the top of the notes, so the campaign gets this folder there."""

_OURS = ("site", "site-gm", RULES_FOLDER, "schemas")


class Placement(NamedTuple):
    """Absolute paths. `repository` is the folder to push, which gets the workflow."""

    campaign: Path
    repository: Path
    notes: Path | None = None

    @property
    def in_vault(self) -> bool:
        return self.notes in self.campaign.parents

    @property
    def site(self) -> Path:
        """MkDocs refuses to build into the notes."""
        if self.notes and self.in_vault:
            return self.notes.with_name(f"{self.notes.name}-built-site")
        return self.campaign / "site"

    def path_to(self, target: Path) -> str:
        """As mkdocs.yml names it. No relative path leads to another Windows drive."""
        if target.drive != self.campaign.drive:
            return target.as_posix()
        return Path(os.path.relpath(target, self.campaign)).as_posix()


def place(folder: Path, notes: Path | None) -> Placement:
    # Git stores a link, not what it leads to, so only the real places count.
    folder, notes = folder.resolve(), notes and notes.resolve()
    if notes is None:
        return Placement(folder, folder)
    if any(notes.is_relative_to(folder / name) for name in _OURS):
        raise CompanionError(
            f"The campaign needs the folder {notes.relative_to(folder).parts[0]} for itself. "
            "Nothing was written; rename that folder, or choose another DIR."
        )
    if notes.is_relative_to(folder) and notes != folder:
        return Placement(folder, folder, notes)
    campaign = folder / IN_VAULT if folder == notes else folder
    around = notes if notes in campaign.parents else campaign
    shared = _repository_of(notes)
    together = shared and shared == _repository_of(campaign)
    placement = Placement(campaign, shared if shared and together else around, notes)
    # Notes in the first would be left out of the site, and each build empties the second.
    for needed in (campaign, placement.site) if placement.in_vault else ():
        if needed.is_dir() and any(needed.iterdir()):
            raise CompanionError(
                f"The campaign needs {needed} for itself, and that folder is not empty. "
                "Nothing was written; rename it, or choose a DIR outside the notes."
            )
    return placement


def obstacle(placement: Placement) -> str:
    """What keeps the notes out of the repository, and what to do about it."""
    _, repository, notes = placement
    if notes is None:
        return ""
    if not notes.is_relative_to(repository):
        why = f"they are outside {repository}"
        fix = (
            f"Move the vault to {repository / notes.name}, open it there in Obsidian,\n"
            f"    and set `docs_dir` in mkdocs.yml to: {notes.name}"
        )
        if (notes / ".git").exists():
            fix += "\n    Leave its .git folder behind."
    elif (own := _repository_of(notes)) and repository in own.parents:
        why = "they are in a git repository of their own"
        fix = f"Move {own / '.git'}, which holds their history, out of {repository}."
    else:
        return ""
    return (
        f"GitHub cannot publish the notes yet, since {why}.\nDo one of these:\n\n"
        f"  - {fix}\n"
        "  - Publish from the vault itself, which adds a folder and a workflow to it:\n"
        f'    companion new "{notes}" --notes "{notes}"'
    )


def _repository_of(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)
