"""A GM who invites, and players who follow and roll."""

import json
import shutil
import time

from playwright.sync_api import expect

from .commands import edit, write
from .playing import click, entries, idle, panel
from .tools import REPOSITORY

PARTY = ("Ash", "Brun", "Cass", "Dor")
# The quarry's chief, a hidden counter, and a note for the GM.
SECRETS = ("Vexmorrow", "Quillfever", "Zanthir")

_CHALLENGE = """
name: Heists
sections:
  - name: By night
    entries:
      - name: Scale the wall
        kind: challenge
        gm_notes: Zanthir waits at the top.
        counters:
          - {name: Over}
          - {name: Quillfever, hidden: true, max: 30}
        actors:
          - {name: Ash, skills: {Athletics: 1}}
          - {name: Brun, skills: {Athletics: 2}}
          - {name: Cass, skills: {Athletics: 3}}
          - {name: Dor, skills: {Athletics: 4}}
        actions:
          - name: Climb
            skill: Athletics
            dc: 10
            outcomes:
              - {name: Up, margin: 0, add: {Over: 1, Quillfever: 1}}
              - {name: Slip, add: {Quillfever: 2}}
        endings:
          - {name: All across, result: win, counter: Over, at_least: 4}
          - {name: Dawn, result: loss, after_rounds: 3}
"""


def inviting_campaign(folder, relays):
    """This repository's rules and a challenge, with planted secrets and only these relays."""
    shutil.copytree(REPOSITORY / "rules_data", folder / "rules_data")
    edit(folder / "rules_data/scenarios/bandits.yaml", "name: Chief", "name: Vexmorrow")
    urls = json.dumps([relay.url for relay in relays])
    config = f"site_name: The Table\nplugins:\n  - companion:\n      relays: {urls}\n"
    files = {
        "mkdocs.yml": config,
        "docs/index.md": "# Home\n",
        "rules_data/heists.yaml": _CHALLENGE,
    }
    return write(folder, files)


def invite(gm):
    """The invitation's link. The board is left on show."""
    click(gm, "Invite players")
    link = gm.locator("a[data-invite]").evaluate("(link) => link.href")
    panel(gm, "")
    return link


def join(player, link, seat=None):
    player.goto(link)
    in_state(player, "live")
    if seat:
        player.locator(f'[data-seat="{seat}"]').click()
    return player


def in_state(player, state):
    expect(player.locator("body")).to_have_attribute("data-state", state)


def until(page, condition):
    """Wait for something outside the page, such as a relay, and keep the page running meanwhile."""
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        page.wait_for_timeout(30)


def ask(player, label=""):
    return player.locator("[data-ask]", has_text=label)


def send(player, *faces, label=""):
    """Type real dice."""
    for number, face in enumerate(faces):
        ask(player, label).locator("input").nth(number).fill(str(face))
    ask(player, label).get_by_role("button", name="Send").click()


def boxes_hold(gm, *faces):
    boxes = gm.locator(".cc-die input")
    expect(boxes).to_have_count(len(faces))
    for number, face in enumerate(faces):
        expect(boxes.nth(number)).to_have_value(str(face))


def logged_rolls(gm):
    """For each action in the exported save, the faces of each roll that the page did not make."""
    with gm.expect_download() as download:
        click(gm, "Export")
    panel(gm, "")
    log = json.loads(download.value.path().read_text("utf-8"))["log"]
    return [
        {
            key: roll["faces"]
            for key, roll in entry.get("rolls", {}).items()
            if "by_page" not in roll
        }
        for entry in log[1:]
    ]


def play(gm):
    """The routine action. A key is never a double tap."""
    done = entries(gm)
    gm.locator("[data-primary]").press("Enter")
    expect(idle(gm)).to_have_attribute("data-entries", str(done + 1))
