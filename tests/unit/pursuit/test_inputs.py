"""Mistakes in scenarios and rules, the limits, and other GMs' rule sets."""

import pytest

from campaign_widgets.games.pursuit.rules.checking import check_state
from campaign_widgets.games.pursuit.rules.engine import ENGINE
from campaign_widgets.games.pursuit.rules.state import Trap
from campaign_widgets.games.registry import read_rule_set
from campaign_widgets.reading.errors import Invalid, RuleError
from tests.support.driver import Widget
from tests.support.pursuit.table import (
    EXPECTED,
    case,
    member,
    odds,
    opening,
    rules_data,
    scenario,
    tracker,
)


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"route": ["forrest"]}, "route.0.terrain", 'did you mean "forest"'),
        ({"route": [{"terrain": "hill", "ground": "soft"}]}, "route.0.ground", "Hill has firm"),
        ({"route": ["forest", "underwater"]}, "route.1.progress", "Underwater varies"),
        ({"route": ["plain"]}, "lead", "route ends at 8"),
        ({"pursuers": [member()]}, "pursuers.members.0.role", "must be the tracker"),
        ({"pursuers": [tracker(), tracker()]}, "pursuers.members.1.role", "one tracker"),
        ({"pursuers": [tracker(recovery=True)]}, "pursuers.members.0.role", "Recovery"),
        ({"quarry": [member(exhaustion=6)]}, "quarry.members.0.exhaustion", "death"),
        (
            {"quarry": {"members": [member()], "hustles_per_day": 4}, "days": 3},
            "quarry.hustles_per_day",
            "day 3",  # Levels 3, 5, 7 by nightfall.
        ),
        ({"rulings": {"exhaustion": 2020}}, "rulings.exhaustion", "unknown choice"),
        ({"days": 31}, "days", "30 or less"),
        ({"route": ["plain"] * 41}, "route", "limit is 40"),
        ({"route": ["jungle"] * 32}, "route", "limit is 1,000"),
        ({"quarry": [member()] * 101}, "quarry.members", "limit is 100"),
        ({"quarry": [member(speed=301)]}, "quarry.members.0.speed", "300 or less"),
    ],
)
def test_a_mistake_names_its_field(fields, field, words):
    with pytest.raises(Invalid) as error:
        opening(scenario(**fields))
    assert error.value.problems[0].field == field
    assert words in error.value.problems[0].message


def test_a_party_with_a_tracker_can_be_the_quarry():
    fleeing = odds(*opening(scenario([tracker(speed=80)], [tracker()])))
    assert fleeing == odds(*opening(scenario([tracker(speed=80)], [member()])))


def test_input_at_every_limit_finishes():
    crowd = [member(f"M{n}", speed=300, count=1000, advantage_bonus=n % 9) for n in range(100)]
    route = [{"terrain": "jungle", "progress": 25, "advantages": 12, "dc": 99}] * 40
    sides = [tracker(speed=300, fast_track=True), *crowd[1:]], crowd
    last = odds(*opening(scenario(*sides, route=route, lead=100, days=30))).last
    assert last.day == 30
    assert last.caught + last.escaped == pytest.approx(1)


def entry(data, name):
    return next(e for s in data["sections"] for e in s["entries"] if e["name"] == name)


def test_the_engine_reads_its_numbers_from_the_rules():
    data = rules_data()
    entry(data, "Firm")["dc"] = 12
    last = odds(*opening(case("pursuit-by-hand"), read_rule_set(data))).last
    assert last.caught == pytest.approx(1 - 0.3**8)


def test_a_site_can_choose_a_switch_and_a_scenario_can_choose_back():
    data = rules_data()
    next(r for r in data["rulings"] if r.get("switch") == "lost_trail")["choice"] = "Extra Hour"
    rules, bandits = read_rule_set(data), case("pursuit-bandits")
    caught = odds(*opening(bandits, rules)).last.caught
    assert caught == pytest.approx(EXPECTED["pursuit-bandits-extra-hour"]["caught"])
    caught = odds(*opening({**bandits, "rulings": {"lost_trail": "same-hour"}}, rules)).last.caught
    assert caught == pytest.approx(EXPECTED["pursuit-bandits"]["caught"])


@pytest.mark.parametrize(
    ("name", "change", "words"),
    [
        ("Hill", {"grounds": ["frim"]}, 'did you mean "firm"'),
        ("Climbing Lead", {"terrains": ["hills"]}, 'did you mean "hill"'),
        ("Split Up", {"effect": "recovery"}, "only one entry may have `effect: recovery`"),
    ],
)
def test_a_mistake_in_the_rules(name, change, words):
    data = rules_data()
    entry(data, name).update(change)
    with pytest.raises(Invalid, match=words):
        read_rule_set(data)


def bare_rules():
    scent = {"skill": "Scent", "per_day_behind": 0, "band_size": 1, "per_band": 0, "divisor": 1}
    entries = [
        {"name": "Watches", "kind": "procedure", "phases": 3, "feet_per_progress": 20},
        {"name": "Scent", "kind": "tracking", **scent},
        {"name": "Moor", "kind": "terrain"},
    ]
    sections = [{"name": "All", "entries": entries}]
    return read_rule_set({"name": "Hunt", "engine": "pursuit", "sections": sections})


def test_a_rule_set_with_no_tactics_has_both_widgets():
    rules = bare_rules()
    # The sample gains 1 on a success (65%), loses 2 on a failure, and is 2 behind: in 6 phases
    # it needs 2 successes at once, or 4 with one failure among the first two.
    assert (
        f"{(0.65**2 + 2 * 0.35 * 0.65**4) * 100:.1f}% Caught"
        in Widget("pursuit-odds", rules).settle().text
    )
    table = Widget("pursuit-tracker", rules).tap("Start the example").settle()
    for label in ("Roles and pace", "More tactics", "Overrides and more", "Play hour 1"):
        table.tap(label)
    assert "Scent check" in table.text
    assert "Hustle" not in table.text


def test_a_tactic_that_the_rules_lack_is_refused():
    rules = bare_rules()
    data = ENGINE.sample(rules)
    data["quarry"]["forced_march"] = True
    with pytest.raises(Invalid, match="no such rule"):
        opening(data, rules)


@pytest.mark.parametrize(
    "damage",
    [
        {"groups": ()},
        {"route": ()},
        {"phase": 11},
        {"days": 0},
        {"traps": (Trap(-1, 1),)},
    ],
)
def test_a_damaged_state_is_refused(damage):
    rules, state = opening(scenario())
    with pytest.raises(RuleError):
        check_state(rules, state._replace(**damage))


def test_a_state_is_refused_by_rules_that_lack_its_terrain():
    _, state = opening(scenario())
    rules, _ = opening(ENGINE.sample(bare_rules()), bare_rules())
    with pytest.raises(RuleError, match='unknown terrain "forest"'):
        check_state(rules, state)
