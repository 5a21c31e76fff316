"""Where the sealed edition is, from the site's root. `web/sealed/` and `web/site.js` agree."""

from urllib.parse import quote, urlsplit

from campaign_widgets.reading.errors import CompanionError

from .key import key_text

UNLOCK = "companion/unlock/"
SEALED = "companion/sealed/"
EDITION = "companion/gm/"
"""The host has no secret page here: a service worker answers for them."""


def unlocking_link(site: str, key: bytes) -> str:
    """The key is in the fragment, which a browser sends to no server."""
    problem = CompanionError(
        "Give your site's whole address, such as https://you.github.io/campaign/. "
        "Browsers decrypt only on https:// sites."
    )
    try:
        parts = urlsplit(site.strip())
    except ValueError:
        raise problem from None
    local = parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1")
    if not (local or (parts.scheme == "https" and parts.hostname)):
        raise problem
    path = quote(parts.path.removesuffix("index.html").rstrip("/"), safe="/%")
    return f"{parts.scheme}://{parts.netloc}{path}/{UNLOCK}#{key_text(key)}"
