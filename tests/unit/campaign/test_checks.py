"""Declared checks: their odds, their tables and their calculator."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from campaign_companion.checking.rules import load_campaign
from campaign_companion.reading.catalog import Catalog
from campaign_companion.reading.declared import widget_rules
from campaign_companion.reading.markdown.escaping import literal
from campaign_widgets.dice.asking import Term
from campaign_widgets.dice.attempts import Attempt
from campaign_widgets.dice.check_parts import Outcome
from campaign_widgets.games.checks.rules.engine import ENGINE
from campaign_widgets.games.checks.rules.entries import DeclaredCheck
from campaign_widgets.games.checks.rules.wording import bands
from campaign_widgets.ui.links import link_to
from tests.support.commands import faults_in, rules_in
from tests.support.driver import Widget
from tests.support.tools import REPOSITORY

RULES = """\
name: House
sections:
  - name: Walls
    tables:
      - name: Surfaces
        columns: [Surface, DC, Modifier]
        rows:
          - ["**Rope** & <pole>", 5, +2]
          - ["[[Glass]]", "{glass.dc}", −3]
          - [Air, —, 0]
      - name: Wall Table
        of: [glass]
    entries:
      - name: Glass
        stats: {DC: 30}
      - name: Climb
        kind: check
        dc_table: Surfaces
        modifiers:
          - {name: Grip, table: surfaces}
        outcomes:
          - {name: Up, margin: 0, text: "Mind the [[glass]] (DC {glass.dc})."}
          - {name: Down}
"""


def carried(rule_set, name):
    catalog = Catalog({rule_set.id: rule_set})
    (check,) = widget_rules(catalog.places[rule_set.id][name], catalog).all(DeclaredCheck)
    return check


def banded(*margins, **fields):
    outcomes = tuple(Outcome(name=str(margin), margin=margin) for margin in (*margins, None))
    return DeclaredCheck(name="Test", outcomes=outcomes, **fields)


def attempt(check, bonus, against, edge=0):
    return Attempt(check=check, terms=(Term("", bonus),), against=(Term("", against),), edge=edge)


def worst_first(attempt):
    return [attempt.chances()[place] for place in attempt.check.ladder]


def test_bands_against_a_dc():
    # +3 against 12: 1-4 miss by 5 or more, 5-8 miss, 9-13 pass and 14-20 pass by 5.
    check = banded(5, -4, 0, dc=12)
    assert worst_first(attempt(check, 3, 12)) == pytest.approx([0.2, 0.2, 0.25, 0.35])
    assert [band.span for band in reversed(bands(check))] == [
        "Fail by 5 or more",
        "Fail by 1 to 4",
        "Succeed by 0 to 4",
        "Succeed by 5 or more",
    ]


@pytest.mark.parametrize(
    ("ties", "lead", "wins"),
    [("roller", 0, 210), ("opponent", 0, 190), ("modifier", 0, 200), ("modifier", 1, 229)],
)
def test_ties(ties, lead, wins):
    check = banded(0, opposed_by="Spot", ties=ties)
    assert attempt(check, lead, 0).success == pytest.approx(wins / 400)


def counted(check, bonus, against, edge):
    """Every way that the dice can fall, read as the manual says."""
    lows, found = sorted(o.margin for o in check.outcomes if o.margin is not None), Counter()
    others = range(1, 21) if check.opposed_by else [0]
    for first, second, other in product(range(1, 21), range(1, 21), others):
        face = {0: first, 1: max(first, second), -1: min(first, second)}[edge]
        margin = face + bonus - against - other
        if check.attack and face == 20 and margin < 0:
            margin = 0
        if check.attack and face == 1 and margin >= 0:
            margin = -1
        if check.opposed_by and margin == 0 and check.ties != "roller":
            if check.ties == "modifier" and bonus == against:
                continue
            margin = 0 if check.ties == "modifier" and bonus > against else -1
        found[sum(margin >= low for low in lows)] += 1
    return [Fraction(found[band], found.total()) for band in range(len(lows) + 1)]


@pytest.mark.parametrize("seed", range(60))
def test_odds_match_counting(seed):
    random = Random(seed)
    bonus, edge = random.randint(-5, 25), random.randint(-1, 1)
    if seed % 2:
        against = random.randint(-5, 45)
        fields = {"dc": against, "attack": random.random() < 0.5}
    else:
        against = bonus + random.choice([0, 0, -1, 2, 25])
        fields = {"opposed_by": "Spot", "ties": random.choice(["roller", "opponent", "modifier"])}
    check = banded(*random.sample(range(-10, 11), random.randint(1, 5)), **fields)
    chances = worst_first(attempt(check, bonus, against, edge))
    assert chances == pytest.approx(counted(check, bonus, against, edge), abs=1e-12)


def test_the_calculator_is_given_its_tables_as_plain_text(tmp_path):
    check = carried(rules_in(tmp_path, RULES), "climb")
    assert check.dcs == {"Rope & <pole>": 5, "Glass": 30}
    assert check.modifiers[0].options == {"Rope & <pole>": 2, "Glass": -3, "Air": 0}
    assert check.outcomes[0].text == "Mind the Glass (DC 30)."


def test_dcs_from_a_table_of_entries(tmp_path):
    rule_set = rules_in(tmp_path, RULES.replace("dc_table: Surfaces", "dc_table: Wall Table"))
    assert carried(rule_set, "climb").dcs == {"Glass": 30}


def test_a_check_beside_an_engine_stays_out_of_its_saves():
    airships = load_campaign(REPOSITORY / "examples/airship").rule_sets["airships"]
    assert carried(airships, "moor-at-a-mast").dcs["Squalls"] == 16
    assert airships.mechanics().all(DeclaredCheck) == ()
    assert ENGINE.stat_lines(airships.by_id["patch-the-envelope"], literal) == [
        ("Under fire", "−4"),
        ("Extra hands", "+1 each, up to 3"),
    ]


TABLE = "name: Surfaces\n"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("dc_table: Surfaces", "dc_table: Surface", 18, 'did you mean "surfaces"?'),
        ("dc_table: Surfaces", "dc_table: Glass", 18, 'unknown table "glass"'),
        ("dc_table: Surfaces", "skill: Athletics", 17, "exactly one of `dc`"),
        ("kind: check", "kind: check\n        dc: 5", 17, "exactly one of `dc`"),
        ("kind: check", "kind: check\n        ties: opponent", 18, "needs `opposed_by`"),
        ("Surface, DC,", "Surface, Difficulty,", 18, 'unknown column "DC"'),
        (", 5, +2", ", easy, +2", 18, 'has "easy", not a whole number'),
        ("[Air,", "[Glass,", 20, "needs a name of its own"),
        ("table: surfaces}", "table: surfaces, bonus: 1}", 20, "exactly one of `bonus`"),
        ("{name: Down}", "{name: Down, margin: -5}", 21, "add the worst outcome"),
        ("Up, margin: 0,", "Up,", 23, "another outcome has no margin"),
        ("Mind the [[glass]]", "Mind the [[glas]]", 22, 'did you mean "glass"?'),
        (TABLE, f"{TABLE}        gm_only: true\n", 19, "GM-only"),
        (TABLE, f"{TABLE}        gm_fields: [DC]\n", 19, "GM-only"),
    ],
)
def test_mistakes(tmp_path, old, new, line, cause):
    assert old in RULES
    fault = faults_in(tmp_path, RULES.replace(old, new))[0]
    assert fault.line == line
    assert cause in fault.cause


JUNK = [None, "", "7", "x", 3, True, [], ["a"], {"a": "b"}, "Air", "9" * 40]
FIELDS = [
    "bonus",
    "extra",
    "opponent",
    "situation",
    "roll",
    "modifiers",
    "other",
    "pool",
    "rollers",
]


@pytest.mark.parametrize("name", ["patch-the-envelope", "moor-at-a-mast", "slip-past-a-picket"])
def test_any_link_gives_an_answer_or_an_error(name):
    airships = load_campaign(REPOSITORY / "examples/airship").rule_sets["airships"]
    catalog = Catalog({"airships": airships})
    rules = widget_rules(catalog.places["airships"][name], catalog)
    modifiers = ["if-under-fire", "if-extra-hands", "if-light", "if-weather"]
    for key, junk in product([*FIELDS, *modifiers], JUNK):
        inputs = {key: junk} if key in FIELDS else {"modifiers": {key: junk}}
        text = Widget("check-odds", rules, link=link_to(inputs)).text
        assert "to succeed" in text or "No answer yet" in text, inputs


def test_a_placeholder_in_a_link_s_words_reaches_the_calculator(tmp_path):
    rules = rules_in(
        tmp_path, RULES.replace("[[glass]] (DC {glass.dc})", "[[glass|{glass.dc} DC]]")
    )
    assert carried(rules, "climb").outcomes[0].text == "Mind the 30 DC."


def test_a_plain_brace_or_bracket_reaches_the_calculator(tmp_path):
    rules = rules_in(tmp_path, RULES.replace("Mind the [[glass]]", r"Say \\{a} \\[[b]]"))
    assert carried(rules, "climb").outcomes[0].text == "Say {a} [[b]] (DC 30)."
