"""A player says who they are, and rule pages tell them their own chances."""

from playwright.sync_api import expect

from tests.support.browser import ready

RULES = """\
name: Checks
sections:
  - name: Stealth
    entries:
      - {name: Sneak, kind: check, skill: Move Silently, dc: 15}
"""
PARTY = """\
characters:
  - {name: Aster, skills: {move_silently: 5}}
  - {name: Greyrider, gm_only: true, skills: {Move Silently: 8}}
"""


def small_site(publish, folder, **files):
    (folder / "rules_data").mkdir()
    (folder / "docs").mkdir()
    (folder / "docs/index.md").write_text("# Home\n", "utf-8")
    (folder / "mkdocs.yml").write_text("site_name: Small\nplugins: [companion]\n", "utf-8")
    for name, text in files.items():
        (folder / f"rules_data/{name}.yaml").write_text(text, "utf-8")
    return publish(folder)


def test_i_am_aster(publish, tmp_path, page):
    site = small_site(publish, tmp_path, checks=RULES, party=PARTY)
    assert not [
        f for f in site.folder.rglob("*.*") if f.is_file() and b"Greyrider" in f.read_bytes()
    ]
    page.goto(f"{site.url}rules/checks/stealth/")
    page.get_by_label("I am").select_option("Aster")
    page.reload()
    expect(page.locator("cc-chances li")).to_have_text("DC 15: Move Silently +5 55%")
    assert not [worker for worker in page.workers if worker.url.endswith("/worker.js")]
    page.get_by_role("link", name="Work out the odds").click()
    expect(ready(page, "check-odds").locator(".cc-headline")).to_contain_text("55%")


def test_a_character_typed_on_a_site_that_has_none(publish, tmp_path, page):
    site = small_site(publish, tmp_path, checks=RULES)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}rules/checks/stealth/")
    page.get_by_role("link", name="Work out the odds").click()
    widget = ready(page, "check-odds")
    assert not [url for url in asked if url.endswith("chances.json")]
    widget.get_by_role("button", name="Characters").click()
    widget.get_by_label("Character’s name").fill("Ivo <b>")
    widget.get_by_label("Skills").fill("MOVE SILENTLY -2")
    page.keyboard.press("Enter")
    widget.get_by_label("I am").select_option("Ivo <b>")
    expect(widget.locator(".cc-headline")).to_contain_text("20%")
    page.goto(f"{site.url}rules/checks/stealth/")
    expect(page.locator("cc-chances li")).to_have_text("DC 15: Move Silently −2 20%")

    # The GM then writes him in a file, spelled another way.
    party = "characters: [{name: IVO <B>, skills: {Move Silently: 4}}]"
    (tmp_path / "rules_data/party.yaml").write_text(party, "utf-8")
    site.rebuild()
    page.reload()
    expect(page.locator("cc-chances li")).to_have_text("DC 15: Move Silently +4 50%")
    expect(page.locator("cc-chances option")).to_have_text(["Choose…", "IVO <B>"])
