"""An exported site keeps its search and previews, whichever tool builds it."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from campaign_companion.publishing.export import export
from tests.support.browser import PHONE
from tests.support.searching import open_search, search


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_search_leads_to_a_rule_with_previews(builder, odd_campaign, tmp_path, serve, page):
    source = tmp_path / "plain"
    export(odd_campaign, source)
    subprocess.run([sys.executable, "-m", builder, "build"], cwd=source, check=True)
    site = serve(source / "site")

    open_search(page, site.url + "gazetteer/")
    page.set_viewport_size(PHONE["viewport"])
    controls = page.locator("header :is(.cc-search-open, .md-search, [for=__search]):visible")
    expect(controls).to_have_count(1)
    search(page, "mihgt").first.click()
    expect(page).to_have_url(site.url + "rules/court/virtues/#might")
    page.locator(".cc-entry:has(> #might) a.cc-rule").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Strength of mind.")
