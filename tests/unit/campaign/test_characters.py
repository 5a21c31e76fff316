"""Characters: written once, and used by files, forms and rule pages."""

import json

import pytest

from campaign_companion.checking.labels import idle_labels
from campaign_companion.reading.catalog import Catalog
from campaign_companion.reading.declared import widget_rules
from campaign_companion.reading.loading import read_campaign
from campaign_widgets.games.challenge.rules.characters import as_actor
from campaign_widgets.games.nautical.rules import terms
from campaign_widgets.games.nautical.rules.rules import rules_for
from campaign_widgets.games.pursuit.rules import orders, rules, scenario
from campaign_widgets.model.characters import Character, best_bonus
from campaign_widgets.reading.codec import decode
from tests.support import table
from tests.support.driver import Widget
from tests.support.tools import REPOSITORY

HOUSE = REPOSITORY / "examples/house-rules"
PURSUIT = """\
rules: pursuit
days: 1
lead: 4
route: [{terrain: forest}]
pursuers:
  members:
    - {character: aster, role: tracker}
    - {Character: Wren, advantage: fancy-footwork, speed: 30}
quarry:
  members: [{speed: 30}]
"""
SHIP = """\
rules: nautical
maneuver: cannon-attack
ship: {name: Gull, seamanship: 1, helm: Bram, guns: [{weight: 6, gunner: Aster}],
       passengers: [{character: Wren}]}
opponents: [{name: Vigil, range: short, ac: 18}]
"""


def read(folder, **files):
    for name, text in files.items():
        place = "rules_data" if text.startswith(("characters", "name")) else "rules_data/scenarios"
        (folder / place / f"{name}.yaml").write_text(text, "utf-8")
    return read_campaign(folder)


def tool(kind, **options):
    return table.widget(kind, characters=table.campaign().everyone, **options)


def house(kind, rule_set, entry, **options):
    loaded = table.campaign(HOUSE)
    catalog = Catalog(loaded.rule_sets)
    rules = widget_rules(catalog.places[rule_set][entry], catalog)
    return Widget(kind, rules, characters=loaded.everyone, **options)


def write(widget, name, skills):
    widget.type("character.name", name).type("character.skills", skills)
    return widget.tap("Save character")


@pytest.mark.parametrize(
    ("skill", "bonus"),
    [
        ("Sleight of Hand", 4),
        ("SLEIGHTOFHAND", 4),
        ("Survival or Dexterity", 3),
        ("Survival or Nature", -1),
        ("Dexterity (in armor or not)", 3),
        ("Nature", None),
    ],
)
def test_skills_by_name(skill, bonus):
    assert best_bonus({"sleight_of-hand": 4, "survival": -1, "Dexterity": 3}, skill) == bonus


def test_a_scenario_stands_alone_and_what_is_typed_wins(campaign):
    loaded = read(campaign, hunt=PURSUIT)
    assert not loaded.faults
    aster, wren = loaded.scenarios["hunt"].scenario.pursuers.members
    assert (aster.name, aster.speed, aster.survival, wren.speed) == ("Aster", 30, 7, 30)
    data = {"hunt": loaded.scenarios["hunt"].data}
    odds = Widget("pursuit-odds", loaded.rule_sets["pursuit"], data, scenario="hunt").settle()
    assert "Wren’s Fancy Footwork : +7 against" in odds.text  # Her Acrobatics.
    odds.type("in.pursuers.members.1.advantage_bonus", 2)
    assert "Wren’s Fancy Footwork : +2 against" in odds.settle().text


def test_another_advantage_takes_its_own_skill_in_play():
    tracker = tool("pursuit-tracker").upload("open-scenario", "hunt.yaml", PURSUIT.encode())
    tracker.type("in.pursuers.members.1.advantage_bonus", 1).send({"do": "start"})
    book = rules.Rules(table.campaign().rule_sets["pursuit"])
    wren = decode(scenario.Member, table.state(tracker)["groups"][0]["members"][1])
    assert wren.bonus(book) == 1
    assert orders._tasked(book, wren, "try-know-the-area").bonus(book) == 4  # Her History.
    assert orders._tasked(book, wren, "try-climbing-lead").bonus(book) == 0


def test_the_helm_a_gun_and_a_passenger(campaign):
    loaded = read(campaign, fight=SHIP)
    assert not loaded.faults
    ship, book = loaded.scenarios["fight"].scenario.ship, loaded.rule_sets["nautical"]
    assert terms.seamanship(rules_for(book), ship)[0][:2] == ("Bram’s Seamanship", 9)
    wren = ship.passengers[0]
    assert (wren.name, wren.jump, wren.balance, wren.attack_bonus) == ("Wren", 6, 8, 5)
    data = {"fight": loaded.scenarios["fight"].data}
    text = Widget("nautical-odds", book, data, scenario="fight").settle().text
    assert "Aster’s attack bonus +7" in text or "+7 Aster’s attack bonus" in text


def test_one_tap_takes_the_helm_and_another_gives_it_back():
    odds = tool("nautical-odds").settle()
    assert "Bram’s Seamanship" in odds.tap("Bram +9").settle().text
    assert "Bram’s Seamanship" not in odds.tap("Back to the crew").settle().text
    assert odds.view.fields["in.ship.seamanship"] == "6"


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        (
            {"hunt": PURSUIT.replace("Wren", "Wrenn")},
            'scenarios/hunt.yaml:8: character: unknown character "Wrenn"; did you mean "Wren"?',
        ),
        (
            {"ships": "characters:\n  - name: Ivo\n  - name: ASTER\n"},
            'ships.yaml:3: name: "ASTER" is already written at rules_data/party.yaml:3; keep one',
        ),
        (
            {"foes": "characters: [{name: Ivo}]\ngm_only: true", "a": SHIP.replace("Bram", "Ivo")},
            'scenarios/a.yaml:3: helm: "Ivo" is GM-only',
        ),
        (
            {"party": "characters:\n  - name: Aster\n    skills: {Jump: 99}", "hunt": PURSUIT},
            "party.yaml:3: Jump: must be from -20 to 50",
        ),
    ],
)
def test_mistakes(campaign, files, fault):
    (found,) = read(campaign, **files).faults
    assert f"rules_data/{fault}" in str(found)


@pytest.mark.parametrize(
    ("name", "text", "faults"),
    [
        ("gm-only", "- name: Ivo", ["gm-only.yaml:1: a name or folder does not hide it"]),
        ("foes", "- name: Ivo (GM only)", ["foes.yaml:2: name: a name does not hide it"]),
        ("foes", "- name: Ivo  # GM only", ["foes.yaml:2: a comment hides nothing"]),
        ("foes", "- {name: Ivo, gm_only: true}  # GM only\n- name: Jo", []),
        ("gm-only", "- {name: Ivo (GM only), gm_only: true}", []),
        ("gm-only", "- {name: Secret Sam, gm_only: false}", []),
        ("gm-only", "- name: Ivo  # GM only\ngm_only: true", []),
    ],
)
def test_a_label_does_not_hide_a_character_and_so_is_a_mistake(campaign, name, text, faults):
    loaded = read(campaign, **{name: f"characters:\n{text}"})
    assert not loaded.faults
    found = [str(fault).removeprefix("rules_data/") for fault in idle_labels(loaded)]
    assert [each.partition(";")[0] for each in found] == faults


def test_saved_parties_of_format_1_become_characters_once():
    local = {}
    for engine in table.ENGINES:
        text = (REPOSITORY / f"tests/formats/1/{engine}-party.json").read_text("utf-8")
        store = {f"{engine}/party/Old Guard": text}
        tracker = table.widget(f"{engine}-tracker", store=dict(store), local=local)
        assert tracker.store == store
    found = {
        each.pop("name"): each for each in json.loads(json.dumps(local))["party"]["characters"]
    }
    assert found == {
        "Ash": {"skills": {"Survival": 7}},
        "Brun": {"skills": {"Survival": 2}},
        "Cass": {"skills": {"Survival": 1, "Acrobatics": 6}},
        "Dor": {"speed": 40, "skills": {"Survival": 4, "Perception": 5}},
        "Captain Reyes": {"skills": {"Jump": 7, "Balance": 8, "Ranged attack": 6}},
        "Old Tam": {"skills": {"Jump": 2, "Balance": 5, "Ranged attack": 3}},
    }
    tracker.send({"do": "delete-character", "name": "Old Tam"}).reload()
    assert "Old Tam" not in json.dumps(local["party"]["characters"])


def test_a_character_typed_in_one_tool_is_in_the_others():
    local = {}
    odds = tool("pursuit-odds", local=local).tap("Characters")
    assert "as a name and a number" in write(odds, "Ivo", "Stealth").text
    assert "already" in write(odds, "aster", "").text
    assert not local
    write(odds, "Ivo", "stealth: 9; Survival −1").tap("+ Ivo")
    assert odds.view.fields["in.pursuers.members.4.survival"] == "-1"
    group = house("check-odds", "checks", "sneak-together", local=local).tap("The whole party")
    # Two of Mira (80%), Tobin (50%) and Ivo (100%) fail only if both of the first two do.
    assert "90% to succeed" in group.settle().text


def test_a_check_opens_on_my_own_bonus_but_a_link_keeps_its_own():
    local = {}
    nerve = house("check-odds", "checks", "hold-your-nerve", local=local)
    link = nerve.type("in.bonus", 10).reply["link"]
    assert "50% to succeed" in nerve.type("character.me", "Tobin").settle().text
    assert "Tobin’s Wisdom:" in nerve.tap("Roll").text
    again = house("check-odds", "checks", "hold-your-nerve", local=local)
    assert again.view.fields["in.bonus"] == "4"
    linked = house("check-odds", "checks", "hold-your-nerve", local=local, link=link)
    assert linked.view.fields["in.bonus"] == "10"


@pytest.mark.parametrize(
    "typed", ["Stealth +5 Animal Handling -1", "Stealth 5  Animal Handling −1"]
)
def test_skills_typed_without_a_comma(typed):
    local = {}
    write(tool("pursuit-odds", local=local).tap("Characters"), "Fay", typed)
    assert local["party"]["characters"][0]["skills"] == {"Stealth": 5, "Animal Handling": -1}


def test_a_character_without_a_pool_s_skill_has_no_dice():
    job = house("check-odds", "checks", "pull-a-job").type("character.me", "Tobin").settle()
    assert job.view.fields["in.pool"] == "0"
    assert "75%" in job.text  # The lower of two dice is 1 to 3 unless both are 4 to 6.
    assert as_actor(["Might"], Character(name="Ana"))["skills"] == {"might": 0}


def test_a_challenge_takes_the_skills_that_it_uses():
    chase = table.campaign(HOUSE).rule_sets["challenges"].by_id["foot-chase"]
    assert (chase.actors[0].name, chase.actors[0].skills) == ("Mira", {"Athletics": 4})
    tracker = house("challenge-tracker", "challenges", "foot-chase").send({"do": "set-up"})
    tracker.tap("+ Tobin").send({"do": "start"})
    assert [actor["name"] for actor in table.state(tracker)["actors"]] == ["Mira", "Thief", "Tobin"]
