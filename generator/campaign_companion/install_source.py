"""The git URL that a campaign's workflow installs from. It gets committed, so it has no login."""

import json
import re
import subprocess
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from campaign_widgets.reading.errors import CompanionError

# These also keep the URL inert in YAML, in a shell and in a workflow's expressions.
_ADDRESS = re.compile(
    r"""
    (?: (?:git\+)? (?P<scheme>https?|ssh|git):// (?:[^/]*@)? (?P<host>[\w-]+\.[\w.-]+)
        (?P<port>:\d+)? /
      | [\w.-]+ @ (?P<ssh_host>[\w.-]+) : /? )
    (?P<path> [\w.~%+-] [\w.~%+/-]*? ) /?
    (?P<revision> @[\w.+/-]+ )?
    (?: [?#].* )?
    """,
    re.VERBOSE | re.ASCII,
)


def public_source(url: str, commit: str = "") -> str:
    """A remote's URL as pip takes it, or "" if it is not one. A workflow has no SSH key."""
    found = _ADDRESS.fullmatch(url.strip())
    if not found:
        return ""
    web = found["scheme"] in ("http", "https")
    start = f"{found['scheme'] if web else 'https'}://{found['host'] or found['ssh_host']}"
    revision = f"@{commit}" if commit else found["revision"] or ""
    return f"git+{start}{(web and found['port']) or ''}/{found['path']}{revision}"


def given_source(url: str) -> str:
    if source := public_source(url):
        return source
    # The message does not repeat the URL, which may hold a password.
    raise CompanionError(
        "--source must be a git URL that GitHub can reach, such as "
        "https://github.com/OWNER/REPOSITORY, with @TAG after it if you want one version."
    )


def own_source() -> str:
    """Where this copy came from, pinned to its commit, or "" if that is not on the network."""
    return source_of(distribution("campaign-companion").read_text("direct_url.json") or "{}")


def source_of(direct_url: str) -> str:
    """The source for the record that pip keeps of an install from a URL or a folder."""
    origin = json.loads(direct_url)
    url, vcs = origin.get("url", ""), origin.get("vcs_info", {})
    if not url.startswith("file:"):
        return public_source(url, vcs["commit_id"]) if vcs.get("vcs") == "git" else ""
    clone = Path(url2pathname(urlsplit(url).path))
    if not (clone / ".git").exists():
        return ""
    # Commits that were never pushed cannot be installed, so pin the last one that was.
    pushed = _git(clone, "merge-base", vcs.get("commit_id", "HEAD"), "@{upstream}")
    return public_source(_git(clone, "remote", "get-url", "origin"), pushed)


def _git(clone: Path, *arguments: str) -> str:
    try:
        done = subprocess.run(["git", *arguments], cwd=clone, capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        return ""
    return done.stdout.strip() if done.returncode == 0 else ""
