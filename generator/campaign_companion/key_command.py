"""What `companion gm --new-key` and `--link` print. Neither writes a file."""

import io
import os

import click
import segno

from campaign_widgets.reading.errors import CompanionError

from .publishing.sealed.addresses import UNLOCK, unlocking_link
from .publishing.sealed.key import VARIABLE, given_key, key_text, new_key, read_key

_STEPS = f"""\
That is your GM key. Keep it in a password manager, and never in your campaign's files.

1. In your repository on GitHub, open Settings > Secrets and variables > Actions.
   Add a repository secret named {VARIABLE}, with the key as its value.
   For another host, set that environment variable when you run `mkdocs build`.
2. Publish the site again. It now holds the GM edition, encrypted.
3. On your phone, open your site's address followed by {UNLOCK}# and the key.
   For that link and its QR code, run this with your own address:

       companion gm --link https://you.github.io/campaign/

This does not hide a public repository's source: anyone can read the files there."""


def key_report(new: bool, site: str | None) -> str:
    if os.environ.get("GITHUB_ACTIONS"):
        raise CompanionError("this would print your key in a workflow's log; run it at home")
    key = new_key() if new else given_key() or _ask()
    parts = [key_text(key), _STEPS] if new else []
    if site is not None:
        link, code = unlocking_link(site, key), io.StringIO()
        segno.make_qr(link).terminal(code, compact=True)
        # A camera needs dark on light, whatever the terminal's own colours.
        rows = (click.style(row, "bright_white", "black") for row in code.getvalue().splitlines())
        parts += [link, "\n".join(rows), "Anyone with this link or code can read your secrets."]
    return "\n\n".join(parts)


def _ask() -> bytes:
    return read_key(click.prompt("Paste your GM key", hide_input=True, err=True), "That")
