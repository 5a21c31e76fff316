import json

import pytest

from campaign_widgets.games.nautical.rules.engine import ENGINE
from tests.support.nautical.fleet import ROOT, RULE_SET, yaml_data

CASES = ROOT / "tests/cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith("nautical")])
def test_case(name):
    scenario = ENGINE.read_scenario(RULE_SET, yaml_data(CASES / name))
    figures = ENGINE.odds(RULE_SET, scenario).figures
    assert ("against" in figures) == ("against" in EXPECTED[name])
    for key, expected in EXPECTED[name].items():
        assert figures[key] == pytest.approx(expected, abs=1e-6)
