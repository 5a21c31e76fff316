"""Ids and search agree on what an apostrophe is."""

import re

from campaign_widgets.reading.words import APOSTROPHES, slug
from tests.support.tools import REPOSITORY


def test_search_drops_the_same_list_and_soft_hyphens():
    script = REPOSITORY / "pyscript_widgets/campaign_widgets/web/search/spelling.js"
    listed = re.search(r"SILENT = /\[(.*)\]/", script.read_text("utf-8"))[1]
    assert listed == APOSTROPHES + r"\u00ad"


def test_published_ids_stay_as_they_are():
    assert {slug(f"Ship{mark}s Cat") for mark in "'`´‘’ʼ′＇"} == {"ships-cat"}
    assert [slug(f"Hawai{mark}i") for mark in "ʻʹ‛"] == ["hawaiʻi", "hawaiʹi", "hawai-i"]
