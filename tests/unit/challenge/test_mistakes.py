"""What `companion check` and `companion odds` say of a challenge that is wrong."""

import pytest

from tests.support.challenges import EXAMPLE
from tests.support.commands import companion, faults_in, rules_in

RULES = """\
name: House
sections:
  - name: Locks
    tables:
      - name: Mishaps
        roll: d4
        columns: [Roll, Mishap, Noise]
        rows:
          - [1-3, A clatter, +1]
          - [4, Nothing, ""]
    entries:
      - name: Pick the lock
        kind: challenge
        counters:
          - {name: Pins}
          - {name: Noise, max: 3}
        actors:
          - {name: Ana, skills: {Tools: 3}, actions: [Pick, Rest]}
        actions:
          - name: Pick
            skill: Tools
            dc: 12
            outcomes:
              - {name: Click, margin: 0, add: {Pins: 1}}
              - {name: Slip, table: mishaps}
          - {name: Rest, set: {Noise: 0}}
        endings:
          - {name: Open, result: win, counter: Pins, at_least: 4}
          - {name: Heard, counter: Noise, at_least: 3}
"""


def test_the_sample_is_sound(tmp_path):
    assert "pick-the-lock" in rules_in(tmp_path, RULES).by_id


def with_a_column_near_a_counter(cell):
    return RULES.replace("Roll, Mishap,", "Roll, Pin,").replace("A clatter", cell)


@pytest.mark.parametrize("story", ["2 dogs bark", "1d4 pins bend", "Set upon by dogs"])
def test_a_story_may_start_with_a_number(tmp_path, story):
    assert "pick-the-lock" in rules_in(tmp_path, with_a_column_near_a_counter(story)).by_id


@pytest.mark.parametrize("change", ["2", "d4", "−1", "set to 0", "+1 pin", "-1d4 pins"])
def test_a_change_under_a_misspelt_counter(tmp_path, change):
    [fault] = faults_in(tmp_path, with_a_column_near_a_counter(change))
    assert 'moves no counter; did you mean "Pins"?' in str(fault)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("add: {Pins: 1}", "add: {Pinz: 1}", 24, 'unknown counter "Pinz"'),
        ("add: {Pins: 1}", "add: {Pins: lots}", 24, "is not a change such as +1"),
        ("add: {Pins: 1}", "add: {Pins: d6-3}", 24, "only add"),
        ("add: {Pins: 1}", "ending: Opened", 24, 'unknown ending "Opened"'),
        ("table: mishaps", "table: mishap", 25, 'did you mean "mishaps"'),
        ("Mishap, Noise]", "Mishap, Noises]", 25, 'moves no counter; did you mean "Noise"?'),
        ("A clatter, +1", "A clatter, loud", 25, 'in "Mishaps", "loud" is not a change'),
        ("roll: d4", "roll: d4\n        gm_fields: [Noise]", 26, "GM-only parts"),
        ("roll: d4", "roll: d4\n        gm_rows: [1]", 26, "GM-only parts"),
        ("set: {Noise: 0}", "set: {Noise: 9}", 26, "Noise only goes from 0 to 3"),
        ("set: {Noise: 0}", "dc: 10", 26, "add `outcomes`"),
        ("            dc: 12\n", "", 20, "exactly one of"),
        ("Noise, at_least: 3", "Noise, at_least: 5", 29, "this cannot happen"),
        ("Noise, at_least: 3", "Noise", 29, "together with `at_least`"),
        (", counter: Noise, at_least: 3", "", 29, "nothing brings this ending"),
        ("Pins, at_least: 4", "Pins, at_most: 4", 15, "add `max`"),
        ("Noise, at_least: 3", "Noise, at_most: 0", 29, "this holds at once"),
        ("max: 3", "max: 3, start: 4", 16, "`start` must be from 0 to 3"),
        ("result: win, ", "", 27, "`result: win`"),
        ("Tools: 3", "Tool: 3", 18, 'unknown skill "Tool"'),
        ("[Pick, Rest]", "[Pick, Nap]", 18, 'unknown action "Nap"'),
        ("name: Heard", "name: open", 29, "already named"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, line, cause):
    assert old in RULES
    (fault,) = map(str, faults_in(tmp_path, RULES.replace(old, new)))
    assert fault.startswith(f"rules_data/house.yaml:{line}: ")
    assert cause in fault


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("death-save", 'did you mean "death-saves"'),
        ("street-complications", "neither a scenario file nor a challenge"),
        ("gone.yaml", "does not exist"),
    ],
)
def test_odds_of_something_else(name, cause):
    result = companion(EXAMPLE, "odds", name)
    assert result.exit_code and cause in result.stderr
