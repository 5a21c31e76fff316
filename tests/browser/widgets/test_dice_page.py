"""The dice page, on a site of notes that has a page called Dice of its own."""

from playwright.sync_api import expect

from tests.support.commands import write
from tests.support.offline import DROPPED, visit
from tests.support.playing import click, idle

NOTES = {
    "mkdocs.yml": "site_name: Notes\nplugins: [companion]\n",
    "docs/index.md": "# Home\n",
    "docs/dice.md": "# Liar's dice\n",
}

STORED = """async (names) => {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
    const cache = await caches.open((await caches.keys()).find((name) => name.endsWith("files")));
    const urls = (await cache.keys()).map(({ url }) => url);
    if (names.every((name) => urls.some((url) => url.endsWith(name)))) return;
  }
  throw new Error("Python was not stored");
}"""


def test_python_comes_only_with_the_dice_page(tmp_path, publish, new_context, allow_errors):
    allow_errors(*DROPPED)
    own = publish(write(tmp_path, NOTES))
    page = new_context(service_workers="allow").new_page()
    visit(page, f"{own.url}dice/")
    expect(page.locator("h1")).to_contain_text("Liar's dice")
    expect(page.locator("footer")).to_contain_text("This site works offline.")
    assert not [path for path, *_ in own.server.log if "pyodide" in path or path.endswith(".pack")]

    page.get_by_role("link", name="Dice", exact=True).first.click()
    idle(page)
    assert page.url == f"{own.url}dice-odds/"
    page.get_by_label("Dice", exact=True).fill("2d20kh1")
    page.get_by_label("At least").fill("20")
    expect(page.locator(".cc-headline")).to_contain_text("9.75%")
    click(page, "Roll")
    expect(page.locator(".cc-dice-rolled")).to_contain_text("dropped")

    python = [path.name for path in own.folder.glob("companion/pyodide-*/*")]
    python += ["widgets.pack", "dice.pack"]
    page.evaluate(STORED, python)
    own.server.close()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    idle(page, slow=True)
    expect(page.locator(".cc-headline")).to_contain_text("9.75%")
