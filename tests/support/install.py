"""`python -m tests.support.install PROGRAM...` installs each browser or server that is missing."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from . import nginx, relay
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


def unpack(server, folder):
    """Unpack a server and the packages that it lacks. Installing them would start a service."""
    if not shutil.which("apt-get"):
        sys.exit(f"Install {server} first, and put it on PATH.")
    if os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"])
    simulate = ["apt-get", "install", "--simulate", "--reinstall", "--no-install-recommends"]
    plan = subprocess.check_output([*simulate, server], text=True)
    download = ["apt-get", "download", "-qq", *re.findall(r"^Inst (\S+)", plan, re.MULTILINE)]
    with TemporaryDirectory() as downloads:
        subprocess.run(download, cwd=downloads, check=True)
        for package in sorted(Path(downloads).glob("*.deb")):
            subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)


def main(programs):
    if "chromium" in programs:
        install_chromium()
    if "nginx" in programs and not nginx.installed_nginx():
        unpack("nginx", nginx.UNPACKED)
    if "mosquitto" in programs and not relay.installed_mosquitto():
        unpack("mosquitto", relay.UNPACKED)
    needed = {name: package for one in programs for name, package in PROGRAMS.get(one, {}).items()}
    missing = [package for name, package in needed.items() if not shutil.which(name)]
    if missing and not apt_install(*missing):
        sys.exit(f"Install these first: sudo apt-get install {' '.join(missing)}")


if __name__ == "__main__":
    main(sys.argv[1:])
