from collections import Counter
from itertools import product
from random import Random

import pytest

from campaign_widgets.dice.asking import Check, Contest, Question, Roller, Term
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.dice.odds import amount_chances, outcomes
from campaign_widgets.dice.rolling import RandomDice, Roll, TypedDice, Unanswered
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import percent, slug


def check(bonus, dc, **more):
    return Check("Try", (Term("skill", bonus),), (Term("DC", dc),), **more)


def contest(own, others, ties="modifier"):
    rollers = tuple(Roller(f"Foe {i}", (Term("skill", b),)) for i, b in enumerate(others))
    return Contest(Roller("Us", (Term("skill", own),)), rollers, ties)


def typed(**faces):
    rolls = {key.replace("_", " "): Roll(f) for key, f in faces.items()}
    return TypedDice(Random(0), rolls)


@pytest.mark.parametrize(
    ("roll", "chance"),
    [
        (check(5, 15), 0.55),
        (check(5, 15, edge=1), 1 - 0.45**2),
        (check(5, 15, edge=-1), 0.55**2),
        (check(0, 21), 0),
        (check(14, 15), 1),
        (check(0, 40, attack=True), 0.05),
        (check(30, 10, attack=True), 0.95),
    ],
)
def test_chance_of_a_check(roll, chance):
    assert roll.chance == pytest.approx(chance)
    assert outcomes(lambda dice: dice.check(roll)).get(1, 0) == pytest.approx(chance)


@pytest.mark.parametrize(("face", "band"), [(5, 0), (6, 1), (9, 1), (10, 2)])
def test_bands_at_their_edges(face, band):
    assert typed(Try=(face,)).check(check(5, 15, margins=(-4, 0))) == band


def test_advantage_keeps_the_better_die_and_disadvantage_the_worse():
    assert typed(Try=(3, 17)).check(check(0, 10, edge=1)) == 1
    assert typed(Try=(3, 17)).check(check(0, 10, edge=-1)) == 0


def test_an_ad_hoc_modifier_counts_and_is_shown():
    dice = TypedDice(Random(0), {"Try": Roll((8,), 2)})
    assert dice.check(check(5, 15)) == 1
    assert dice.lines[0].text == "Try: 15 against DC 15, passes."
    assert [term.value for term in dice.lines[0].terms] == [8, 5, 2]


@pytest.mark.parametrize("seed", range(6))
def test_contest_odds_match_a_count_of_every_throw(seed):
    random = Random(seed)
    own, others = random.randint(0, 3), [random.randint(0, 3) for _ in range(2)]
    ties = ("modifier", "actor", "opponent")[seed % 3]
    counted = Counter()
    for face, *rest in product(range(1, 21), range(1, 21), range(1, 21), (0, 1), (0, 1)):
        wins = []
        for bonus, other, coin in zip(others, rest[:2], rest[2:], strict=True):
            tie = {"modifier": own > bonus or (own == bonus and coin), "actor": 1, "opponent": 0}
            level = face + own == other + bonus
            wins.append(bool(tie[ties]) if level else face + own > other + bonus)
        counted[tuple(wins)] += 1 / 32000
    roll = contest(own, others, ties)
    assert outcomes(lambda dice: dice.contest(roll)) == pytest.approx(dict(counted))
    first = counted[True, True] + counted[True, False]
    assert sum(roll.by_face()[0]) / 20 == pytest.approx(first)


def test_only_the_tied_pair_rolls_again():
    rolls = {"Us": 10, "Foe 0": 10, "Foe 1": 9, "Us (2)": 2, "Foe 0 (2)": 3}
    dice = TypedDice(Random(0), {key: Roll((face,)) for key, face in rolls.items()})
    assert dice.contest(contest(4, [4, 4])) == (False, True)
    assert not dice.wanted


@pytest.mark.parametrize("others", [[0], [19], [-19], [40, 0]])
def test_a_contest_asks_for_each_die_once(others):
    dice = typed()
    dice.contest(contest(0, others))
    assert [roll.key for roll in dice.wanted] == ["Us"] + [f"Foe {i}" for i in range(len(others))]


def test_a_question_stops_the_step_until_it_is_answered():
    question = Question("Crash DC")
    with pytest.raises(Unanswered):
        RandomDice(Random(0)).ask(question)
    assert RandomDice(Random(0), answers={"Crash DC": "12"}).ask(question) == "12"


def test_sums_of_dice():
    two_dice = dict(amount_chances(read_dice("2D6 − 3")))
    assert two_dice[4] == pytest.approx(6 / 36)
    assert two_dice[0] == pytest.approx(3 / 36)
    with pytest.raises(RuleError, match="1 to 1,000 dice"):
        read_dice("1001d6")


def test_equal_results_merge():
    states = outcomes(lambda dice: sum(dice.check(check(0, 11)) for _ in range(3)))
    assert states == pytest.approx({0: 1 / 8, 1: 3 / 8, 2: 3 / 8, 3: 1 / 8})


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1e-9, "<0.1%"),
        (0.6175, "61.75%"),
        (0.3825, "38.25%"),
        (0.5, "50%"),
        (0.9999, ">99.9%"),
        (1, "100%"),
    ],
)
def test_a_chance_reads_as_certain_only_when_it_is(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize(
    ("name", "made"),
    [("Lose ’Em", "lose-em"), ("Close/Lengthen", "close-lengthen"), ("Forêt!", "foret")],
)
def test_ids_from_names(name, made):
    assert slug(name) == made
