"""Checks on any dice: known answers, odds against rolling, and mistakes in their YAML."""

import json
from collections import Counter
from itertools import product
from math import prod, sqrt
from random import Random

import pytest

from campaign_widgets.dice.asking import Term
from campaign_widgets.dice.attempts import Attempt, DiceTerm
from campaign_widgets.dice.checks import CheckFields
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.dice.odds import outcomes
from campaign_widgets.dice.rolling import RandomDice, Roll, TypedDice
from campaign_widgets.games.checks.rules.engine import ENGINE
from campaign_widgets.games.checks.rules.entries import DeclaredCheck
from campaign_widgets.games.checks.rules.groups import passes
from campaign_widgets.games.checks.rules.inputs import read_inputs
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid, RuleError
from tests.support.commands import companion, faults_in, rules_in
from tests.support.tools import REPOSITORY

D4, D6, D10, D20 = (range(1, sides + 1) for sides in (4, 6, 10, 20))


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    text = (REPOSITORY / "examples/house-rules/rules_data/checks.yaml").read_text("utf-8")
    return rules_in(tmp_path_factory.mktemp("checks"), text).by_id


def odds(check, **inputs):
    (attempt,) = read_inputs(check, inputs).attempts
    named = zip(check.results, attempt.chances(), strict=True)
    return {outcome.name: chance for outcome, chance in named if chance}


def enumerated(rule, *dice):
    found = Counter(rule(*faces) for faces in product(*dice))
    return pytest.approx({name: ways / found.total() for name, ways in found.items()}, abs=1e-12)


@pytest.mark.parametrize(("roll", "keep"), [("advantage", max), ("disadvantage", min)])
def test_advantage_with_bless_and_bane(examples, roll, keep):
    def rule(first, second, bless, bane):
        return "Success" if keep(first, second) + 3 + bless - bane >= 15 else "Failure"

    check, ticks = examples["hold-your-nerve"], {"if-bless": "yes"}
    assert odds(check, bonus=3, roll=roll, modifiers=ticks) == enumerated(rule, D20, D20, D4, [0])
    ticks["if-bane"] = "yes"
    assert odds(check, bonus=3, roll=roll, modifiers=ticks) == enumerated(rule, D20, D20, D4, D4)


def test_a_group(examples):
    rollers = [{"bonus": 7}, {"bonus": 2}, {"bonus": -1}]
    rolls = read_inputs(examples["sneak-together"], {"rollers": rollers, "situation": "Dogs"})
    found = dict(enumerate(passes(attempt.success for attempt in rolls.attempts)))
    assert found == enumerated(lambda a, b, c: (a >= 9) + (b >= 14) + (c >= 17), D20, D20, D20)
    assert rolls.must_pass == 2


@pytest.mark.parametrize("bonus", [-20, -6, -5, 0, 4, 5, 14, 24, 30])
def test_degrees_of_success(examples, bonus):
    names = ["Critical failure", "Failure", "Success", "Critical success"]

    def rule(face):
        degree = sum(face + bonus >= least for least in (6, 15, 25)) + (face == 20) - (face == 1)
        return names[max(0, min(3, degree))]

    check = examples["degrees-of-success"]
    assert odds(check, bonus=bonus) == enumerated(rule, D20)
    success = read_inputs(check, {"bonus": bonus}).attempts[0].success
    assert success == pytest.approx(sum(rule(face) in names[2:] for face in D20) / 20)
    assert odds(check)["Critical success"] == pytest.approx(0.05)


def test_2d6_and_a_stat(examples):
    def rule(a, b):
        return "Clean" if a + b + 1 >= 10 else "Costly" if a + b + 1 >= 7 else "Trouble"

    assert odds(examples["take-a-risk"], bonus=1) == enumerated(rule, D6, D6)


@pytest.mark.parametrize("size", range(6))
def test_highest_of_a_pool_and_two_sixes(examples, size):
    def rule(*faces):
        if size and faces.count(6) > 1:
            return "Critical"
        read = max(faces) if size else min(faces)
        return "Smooth" if read == 6 else "Messy" if read > 3 else "Botched"

    check, expected = examples["pull-a-job"], enumerated(rule, *[D6] * (size or 2))
    assert odds(check, pool=size) == expected
    if size:
        assert odds(check, pool=size - 1, modifiers={"if-a-friend-helps": "yes"}) == expected


def test_counted_successes(examples):
    def rule(*faces):
        hits = sum(face > 7 for face in faces)
        return "The whole story" if hits > 2 else "A lead" if hits else "Nothing"

    assert odds(examples["dig-for-secrets"], pool=4) == enumerated(rule, *[D10] * 4)


def test_an_exploding_die(examples):
    # At −5 a hit needs 9, a 6 then 3 or more; a knockout needs 13, two sixes then anything.
    expected = {"Knockout": 1 / 36, "Hit": 3 / 36, "Miss": 32 / 36}
    assert odds(examples["wild-swing"], bonus=-5) == pytest.approx(expected, abs=1e-9)


def test_advantage_keeps_the_better_roll_when_low_is_good():
    check = decode(DeclaredCheck, {"name": "Under", "roll": "-d100", "dc": 0})
    assert odds(check, bonus=40, roll="advantage")["Success"] == pytest.approx(1 - 0.6**2)


def test_opposed_pools():
    check = decode(DeclaredCheck, {"name": "A", "roll": "d6>=5", "pool": "B", "opposed_by": "C"})

    def rule(*faces):
        hits = [face > 4 for face in faces]
        return "Success" if sum(hits[:3]) >= sum(hits[3:]) else "Failure"

    assert odds(check, pool=3, opponent_pool=2) == enumerated(rule, *[D6] * 5)


def test_a_natural_outcome_says_whether_it_succeeds():
    crit = {"name": "Crit", "natural": [19, 20], "success": True}
    listed = [crit, {"name": "Hit", "margin": 0}, {"name": "Miss"}]
    check = decode(CheckFields, {"dc": 30, "roll": "d20+d4", "outcomes": listed})
    assert Attempt(check=check).success == pytest.approx(0.1)


ROLLS = {"d20": 20, "2d6": 12, "4d6kh3": 12, "d8!+d4": 9, "3d6ro1-2": 10, "4dF": 2, "2*d6": 6}
ROLLS |= {"5d10>=8": 2, "3d6dh1dl1": 4, "d66": 66, "3d6!kh1": 5}


def random_attempt(random):
    roll, natural = random.choice(list(ROLLS.items()))
    against, data = random.choice(["dc", "opposed_by", "total"]), {"roll": roll}
    lows = random.sample(range(-3, 4), 2)
    if against == "total":
        listed = [{"name": f"From {low}", "total": natural + low} for low in lows]
    else:
        listed = [{"name": f"From {low}", "margin": low} for low in lows]
        data[against] = natural
    if against == "opposed_by":
        data["ties"] = random.choice(["roller", "opponent", "modifier"])
    if "3d6" in roll or "4d6" in roll:
        listed.insert(0, {"name": "Pair", "natural": [1, 6], "count": 2})
    if (special := random.choice(["step_up", "step_down", "natural"])) == "natural":
        listed.append({"name": "Natural", "natural": natural})
    else:
        data[special] = natural
    return Attempt(
        check=decode(CheckFields, data | {"outcomes": [*listed, {"name": "Worst"}]}),
        terms=(Term("Bonus", random.randint(-1, 1)),),
        dice_terms=(DiceTerm("Luck", read_dice("d3-d3")),) * random.randint(0, 1),
        edge=random.randint(-1, 1),
    )


@pytest.mark.parametrize("seed", range(40))
def test_odds_match_rolling(seed):
    random, tries = Random(seed), 1000
    attempt = random_attempt(random)
    rolled = Counter(RandomDice(random).attempt(attempt) for _ in range(tries))
    exact = outcomes(lambda dice: dice.attempt(attempt))
    assert sum(exact.values()) == pytest.approx(1)
    assert rolled.keys() <= exact.keys()
    for place, chance in exact.items():
        spread = sqrt(max(0, tries * chance * (1 - chance)))
        assert abs(rolled[place] - tries * chance) < 4 * spread + 2


@pytest.mark.parametrize("seed", range(20))
def test_a_roll_that_is_played_again_is_the_same(seed):
    attempt, first = random_attempt(Random(seed)), RandomDice(Random(seed))
    first.attempt(attempt)
    again = TypedDice(Random(seed + 1), first.rolls)
    again.attempt(attempt)
    assert (again.lines, again.wanted) == (first.lines, [])


def test_every_real_die_gives_the_exact_odds(examples):
    (attempt,) = read_inputs(examples["pull-a-job"], {"pool": 2, "roll": "advantage"}).attempts
    asking = TypedDice(Random(0))
    asking.attempt(attempt)
    keys = [wanted.key for wanted in asking.wanted]
    faces = [range(wanted.low, wanted.high + 1) for wanted in asking.wanted]
    assert prod(map(len, faces)) == 6**4

    def rule(*shown):
        rolls = {key: Roll((face,)) for key, face in zip(keys, shown, strict=True)}
        return TypedDice(Random(0), rolls).attempt(attempt)

    assert dict(enumerate(attempt.chances())) == enumerated(rule, *faces)
    assert attempt.chances()[0] == pytest.approx(1 - (35 / 36) ** 2)


def test_too_many_dice_are_refused():
    check = decode(CheckFields, {"roll": "20d100", "opposed_by": "Luck"})
    with pytest.raises(RuleError, match="too many"):
        Attempt(check=check).chances()


def test_an_empty_pool_needs_a_rule(examples):
    with pytest.raises(Invalid, match="pool: a pool has 1 to 50 dice"):
        read_inputs(examples["dig-for-secrets"], {"pool": 0})


def test_the_odds_command():
    printed = companion(REPOSITORY / "examples/house-rules", "odds", "degrees-of-success", "--json")
    figures = json.loads(printed.stdout)
    assert list(figures["outcomes"].values()) == pytest.approx([0.05, 0.25, 0.45, 0.25])
    assert figures["success"] == pytest.approx(0.3)


def test_the_screen(examples):
    grids = ENGINE.screen([examples["take-a-risk"], examples["pull-a-job"]])
    assert grids[0].rows[0] == ("Clean", "8.3%", "16.7%", "27.8%", "41.7%", "58.3%")
    assert grids[1].rows[-1] == ("Botched", "50%", "25%", "12.5%", "6.25%", "3.1%")


RULES = """\
name: House
sections:
  - name: Jobs
    entries:
      - name: Job
        kind: check
        roll: 2d6kh1
        pool: Rating
        modifiers:
          - {name: Help, dice: 1}
        outcomes:
          - {name: Best, natural: 6, count: 2}
          - {name: Good, total: 6}
          - {name: Fair, total: 4}
          - {name: Bad}
"""
POOL = "pool: Rating"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("2d6kh1", "2d6kq", 7, "cannot be rolled"),
        ("2d6kh1", "7", 7, "always gives the same"),
        ("dice: 1", "bonus: a lot", 10, "cannot be rolled"),
        ("dice: 1", "bonus: 1000", 10, "999"),
        ("dice: 1", "options: {A: 1, B: 2d}", 10, "number of sides"),
        (POOL, "skill: Rating", 10, "write `bonus: d4`"),
        ("total: 6", "total: 7", 13, "the most is 6"),
        ("total: 4", "total: 1", 15, "the least is 1"),
        ("total: 4", "total: 6", 14, "another outcome has this total"),
        ("total: 4", "successes: 4", 14, "one measure"),
        ("total: 4", "total: 4, successes: 1", 14, "only one of"),
        ("total:", "successes:", 7, "such as 5d10>=8"),
        ("total:", "margin:", 6, "exactly one of `dc`"),
        ("{name: Bad}", "{name: Bad, total: 2}", 11, "add the worst outcome, with no `total`"),
        ("natural: 6, count", "natural: 7, count", 12, "cannot show 7"),
        ("natural: 6, count: 2", "natural: 7", 12, "cannot roll a natural 7"),
        ("natural: 6, count: 2", "count: 2", 12, "needs `natural`"),
        ("Good, total: 6", "Good, natural: 6, count: 3", 13, "put this first"),
        (POOL, f"{POOL}\n        step_up: 20", 9, "cannot roll a natural 20"),
        (POOL, f"{POOL}\n        step_up: 6\n        step_down: 6", 10, "another effect"),
        (POOL, f"{POOL}\n        group: half", 9, "`success: true`"),
    ],
)
def test_mistakes(tmp_path, old, new, line, cause):
    assert old in RULES
    fault = faults_in(tmp_path, RULES.replace(old, new))[0]
    assert (fault.line, cause in fault.cause) == (line, True), fault


def test_a_number_may_still_have_a_comment(tmp_path):
    modifier = "- name: Help\n            bonus: +2 # From a friend."
    rules = rules_in(tmp_path, RULES.replace("- {name: Help, dice: 1}", modifier))
    assert rules.by_id["job"].modifiers[0].bonus == 2
