"""Damaged notes, lists, challenges, checks and parties must give a site or a clear error.

No damage touches a secret's own label, so no secret may come out.
The tests try a few. For a long run: python -m tests.support.mutations_content
"""

import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from textwrap import dedent

from campaign_companion.checking.campaign import checked_campaign
from campaign_companion.checking.notes import listed, notes_on
from campaign_companion.editions.edition import public_edition
from campaign_companion.editions.withheld import withheld
from campaign_companion.odds_report import odds_report
from campaign_companion.reading.faults import CampaignError
from campaign_companion.rendering.drawing import draw, indexes
from campaign_companion.rendering.site import Site
from campaign_widgets.model.rule_set import DeclaredEntry
from campaign_widgets.reading.errors import CompanionError
from tests.support import faults, mutations, rolling, vault
from tests.support.campaigns import PLANT, write
from tests.support.challenges import EXAMPLE

MARKUP = [
    *("[[", "]]", "![[", "[[Inn]]", "![[Inn]]", "![[Road]]", "![[Road#^a]]", "[[Inn#", "[[|]]"),
    *("![[Hoard]]", "[[Hoard|", "![[Inn#GM notes]]", "![[Inn^plot]]", "[^1]", "[^1]: ", "^[", "^a"),
    *("`dice: ", "`dice: 1d0`", "`dice: 999[[Inn^guests]]`", "1000d1000", "d", "{ale.price}", "{"),
    *("**", "_", "~~", "==", "`", "$$", "\\", "&#", "&#xD800;", "&#0;", "|", "| - |", "#", "#a/"),
    *("](", "[a](<", "![a](../../x)", "[a](//[)", "[a](%00)", "<", "<b>", "</div>", "<table><tr>"),
    *("<img src=", "<details>", "{: #a .b}", "{{ 7 }}", "<% a %>", "\t", "\u2028", "é", "😀", "İ²"),
]
LINES = [
    *("", "---", "===", "> [!note]- A", "> ", "- ", "1. ", "- [ ] ", "    ", "!!! note", ": a"),
    *('=== "Tab"', "# ", "###### ", "| d6 | A |\n| - | - |\n| 9-1 | b |", "[TOC]", "[a]: <b>"),
    *("```statblock\nname: A\nstats: [1, x]\n```", "```ad-note\ntitle: A\n```", "```dataview\n```"),
    *("```", "~~~", "%%", "<!--", "<div>", "<pre>", "![[tracker: ]]", "![[calculator: ale]]"),
]
FRONT_MATTER = (
    "title: The Road\ntags: [place, a/b]\naliases:\n  - Way\ncssclasses: wide\nhide: [toc]"
)
LISTS = """\
name: Market
sections:
  - name: Gear
    tables:
      - {name: Prices, rows_from: {file: gear.csv}}
      - {name: Finds, rows_from: {file: finds.csv}}
      - {name: All Beasts, of: beasts, columns: [CR, Speed]}
  - name: Wares
    entries_from: {file: gear.csv}
  - name: Beasts
    entries_from:
      file: beasts.json
      stats: {CR: cr, Speed: speed, HP: "{hp} ({dice})", Type: type.name, Secret: secret}
      text: desc
      parts: {Actions: "actions[]: **{name}.** {desc}"}
"""
GEAR = [
    "Item,Price,Weight,GM notes",
    "Rope,1 gp,10 lb.,xyzzy frayed",
    'Épée,"1,5 gp",3 lb.,"xyzzy, and\nxyzzy"',
    "Torch,1 cp,1d4 lb.,",
]
FINDS = ["d6,Find", "1-2,3d6 gold", "3–5,[[Prices]]", "6,a ring"]
BEASTS = [
    {"name": "Wolf", "cr": 0.25, "speed": {"walk": "40 ft."}, "hp": 11, "dice": "2d8+2"},
    {"name": "Bear", "type": {"name": "Beast"}, "desc": ["Big.", "Brown."], "speed": 30},
    {"name": "Owl", "actions": [{"name": "Talons", "desc": "Deals 1d4."}], "cr": None},
]
ODD_CELLS = ["", " ", '"', '""', ",", ";", "\t", "\n", "=1+1", "-", "9" * 5000, "0-0", "6-1", "1e9"]


def garbled(text, random, pieces):
    """With a few pieces put in, and a few runs of text cut or doubled."""
    for _ in range(random.choice([1, 1, 2, 5, 12])):
        at, length = random.randrange(len(text) + 1), random.choice([1, 1, 3, 30])
        piece = random.choice(pieces) * random.choice([1] * 8 + [2, 150])
        put, cut = random.choice([(piece, 0)] * 4 + [("", length), (text[at : at + length], 0)])
        text = text[:at] + put + text[at + cut :]
    return text


def saved(text, random):
    text = text.replace("\n", random.choice(["\n", "\n", "\r\n"]))
    return text.encode(random.choice(["utf-8"] * 9 + ["utf-8-sig", "utf-16", "cp1252"]), "replace")


def notes(random):
    files = {name: dedent(text) for name, text in (vault.NOTES | rolling.CAMPAIGN).items()}
    name = random.choice(["docs/Road.md", "docs/Inn.md", "docs/Places/Old Harbour.md"])
    # The vault's own note has a label in a cell, which damage could touch.
    text, label, secret = files[name].replace("xyzzy 9d17", "a trap").partition("\n## GM notes\n")
    text = garbled(text, random, MARKUP + [f"\n{line}\n" for line in LINES] + LINES)
    if random.random() < 0.3:
        settings = mutations.mutated(FRONT_MATTER, random).decode(errors="replace")
        if random.random() < 0.5:
            files["docs/Places/.meta.yml"] = settings.encode()
        else:
            text = f"---\n{settings}\n---\n{text}"
    return files | {name: saved(f"{text}\n{label}{secret}", random)}


def lists(random):
    sheets, beasts = {"gear": list(GEAR), "finds": list(FINDS)}, BEASTS
    if name := random.choice(["gear", "finds", ""]):
        at = random.randrange(len(sheets[name]))
        public, label, secret = re.match(
            r'(.*?)(,"?xyzzy|,GM|$)(.*)', sheets[name][at], re.S
        ).groups()
        sheets[name][at] = garbled(public, random, ODD_CELLS + MARKUP) + label + secret
    else:
        for _ in range(random.randint(1, 3)):
            beasts = faults.mutated(beasts, random)
    if isinstance(beasts, list):
        beasts = [*beasts, {"name": "Rat", "secret": PLANT}]
    text = json.dumps(beasts, indent=random.choice([None, 1]))
    if not name and random.random() < 0.5:
        text = text.replace("Big.", json.dumps(garbled("Big.", random, MARKUP + LINES))[1:-1])
        text = garbled(text[:-40], random, ['"', "[", "{", ",", "\\ud800", "NaN"]) + text[-40:]
    return {
        "rules_data/market.yaml": LISTS,
        "rules_data/beasts.json": saved(text, random),
        **{f"rules_data/{n}.csv": saved("\n".join(rows), random) for n, rows in sheets.items()},
    }


def _house_rules(random, victim, rules):
    files = {n: (EXAMPLE / "rules_data" / f"{n}.yaml").read_text("utf-8") for n in ("party", rules)}
    files[victim] = mutations.mutated(files[victim], random)
    files["villains"] = "gm_only: true\ncharacters: [{name: Xyzzy, skills: {Xyzzy: 3}}]"
    return {f"rules_data/{name}.yaml": content for name, content in files.items()}


def challenges(random):
    return _house_rules(random, "challenges", "challenges")


def checks(random):
    return _house_rules(random, "checks", "checks")


def party(random):
    return _house_rules(random, "party", random.choice(["challenges", "checks"]))


KINDS = (notes, lists, challenges, checks, party)


def published(folder):
    """All that players would get, after the work of `companion check` and `companion secrets`."""
    checked = checked_campaign(folder)
    edition = public_edition(checked.secrets)
    list(listed(notes_on(checked.secrets), checked.manuscript, True))
    withheld(checked.secrets, edition)
    site = Site(edition, "Mutant")
    pages = draw(site)
    return checked, {path: page.body for path, page in pages.items()} | indexes(site, pages)


def attempt(kind, seed):
    random = Random(seed)
    with TemporaryDirectory() as name:
        folder = write(Path(name), kind(random))
        try:
            checked, files = published(folder)
        except CampaignError as error:
            for line in str(error).split("\n"):
                assert re.fullmatch(r"(docs|rules_data)/[^:]+:[1-9]\d*: \S.{5,999}", line), line
            return Counter(refused=1)
        assert not [path for path, text in files.items() if PLANT.encode() in text.encode().lower()]
        for rule_set in checked.manuscript.campaign.rule_sets.values():
            if entries := rule_set.all(DeclaredEntry):
                with suppress(CompanionError):  # It may have no odds, and then says why.
                    odds_report(folder, random.choice(entries).id)
    return Counter(accepted=1)


def trial_of(kind):
    def trial(seed):
        return attempt(kind, seed)

    trial.__name__ = kind.__name__
    return trial


TRIALS = {trial_of(kind): 2000 for kind in KINDS}

if __name__ == "__main__":
    faults.main(TRIALS, __doc__)
