"""`python -m tests.support.install BROWSER...` installs each browser that is missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from .browser import installed_chromium

# Each program, and the Debian package that has it.
PROGRAMS = {
    "firefox": {"firefox-esr": "firefox-esr", "xvfb-run": "xvfb", "xauth": "xauth"},
    "webkit": {"WebKitWebDriver": "webkit2gtk-driver", "xvfb-run": "xvfb", "xauth": "xauth"},
}


def apt_install(*packages):
    """Install Debian packages, if this is root on a system that has them."""
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    options = {"env": {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}}
    subprocess.run(["apt-get", "update", "-qq"], **options)
    install = ["apt-get", "install", "-qq", "--no-install-recommends"]
    return subprocess.run([*install, *packages], **options).returncode == 0


def install_chromium():
    with sync_playwright() as playwright:
        if installed_chromium() or Path(playwright.chromium.executable_path).exists():
            return
    # Ubuntu's package of this name is only a pointer to a snap.
    debian = (
        Path("/etc/os-release").exists() and "\nID=debian" in Path("/etc/os-release").read_text()
    )
    if not (debian and apt_install("chromium", "fonts-liberation", "fonts-dejavu-core")):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


def main(browsers):
    if "chromium" in browsers:
        install_chromium()
    needed = {name: package for one in browsers for name, package in PROGRAMS.get(one, {}).items()}
    missing = [package for name, package in needed.items() if not shutil.which(name)]
    if missing and not apt_install(*missing):
        sys.exit(f"Install these first: sudo apt-get install {' '.join(missing)}")


if __name__ == "__main__":
    main(sys.argv[1:])
