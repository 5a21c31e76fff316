"""Random expressions, against Icepool and against the roller."""

import operator
from collections import Counter
from math import sqrt
from random import Random

import pytest
from icepool import Die, d

from campaign_widgets.dice.distribution import average, bounds, chances, mean, slow_chances, weights
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.dice.slow import finish
from campaign_widgets.dice.spread import against, chart_rows, spread_of
from campaign_widgets.dice.throwing import throw

SIGNS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
DICE = {str(sides): d(sides) for sides in (3, 4, 6, 8, 10)}
DICE |= {"F": Die([-1, 0, 1]), "66": 10 * d(6) + d(6)}


def random_pool(random):
    """Its text, and the same dice built in Icepool without our reader."""
    sides = random.choice(list(DICE))
    die, count = DICE[sides], random.randint(1, 4)
    text, faces = f"{count}d{sides}", die.outcomes()
    if random.random() < 0.3:
        how, (sign, face) = random.choice(["ro", "rr"]), random.choice([("<", 1), ("=", 1)])
        text += f"{how}{sign}{faces[face]}"
        rerolled = [each for each in faces if SIGNS[sign](each, faces[face])]
        die = die.reroll(rerolled, depth=1 if how == "ro" else "inf")
    if count < 3 and len(faces) in (4, 6) and random.random() < 0.5:
        text, die = text + "!", die.explode(depth=22)
    if random.random() < 0.2:
        floor = random.choice(faces)
        text, die = f"{text}min{floor}", die.clip(floor)
    kept = slice(None)
    if count > 1 and random.random() < 0.5:
        n = random.randint(1, count - 1)
        keeps = {"kh": slice(-n, None), "kl": slice(n), "dh": slice(-n), "dl": slice(n, None)}
        keeps = {f"{how}{n}": part for how, part in keeps.items()}
        if count > 2:
            keeps["dh1dl1"] = slice(1, -1)
        how = random.choice(list(keeps))
        text, kept = text + how, keeps[how]
    pool = die.pool(count)[kept]
    if random.random() < 0.25:
        sign, face = random.choice(list(SIGNS)), random.choice(faces)
        hits = [each for each in die.outcomes() if SIGNS[sign](each, face)]
        return f"{text}{sign}{face}", pool.keep_outcomes(hits).size()
    return text, pool.sum()


def random_expression(random, depth=2):
    if not depth or random.random() < 0.3:
        return random_pool(random)
    text, die = random_expression(random, depth - 1)
    number, sign = random.randint(1, 5), random.choice("++--*/")
    if sign == "/":
        return f"({text}) / {number}", die // number
    other_text, other = (str(number), number)
    if random.random() < 0.6 and (sign != "*" or len(die) < 30):
        other_text, other = random_pool(random)
    if random.random() < 0.5:
        return f"{other_text} {sign} ({text})", SUMS[sign](other, die)
    return f"({text}){sign}{other_text}".upper(), SUMS[sign](die, other)


@pytest.mark.parametrize("seed", range(6))
def test_random_expressions_match_icepool(seed):
    random = Random(seed)
    for _ in range(40):
        text, die = random_expression(random)
        expression, every = read_dice(text), die.denominator()
        found, expected = chances(expression), {n: ways / every for n, ways in die.items()}
        assert sum(abs(found.get(n, 0) - expected.get(n, 0)) for n in found | expected) < 1e-9, text
        assert list(found) == sorted(found)
        assert all(found.values()), text
        low, high = bounds(expression)
        assert low <= min(found) <= max(found) <= high, text
        for ours in (mean(found), average(expression)):
            assert ours == pytest.approx(float(die.mean()), abs=1e-6), text
        assert read_dice(str(expression)) == expression


def test_random_expressions_match_the_roller():
    random, throws = Random(7), 1500
    for _ in range(40):
        expression = read_dice(random_expression(random)[0])
        found = chances(expression)
        rolled = Counter(throw(expression, random).total for _ in range(throws))
        assert rolled.keys() <= found.keys(), str(expression)
        gap = 0.0
        for total, chance in found.items():
            gap += rolled[total] / throws - chance
            # Kolmogorov and Smirnov's bound, which fair dice pass all but once in 100,000.
            assert abs(gap) < 2.5 / sqrt(throws), str(expression)
        thrown = throw(expression, random)
        assert throw(expression, Random(0), thrown.faces) == thrown


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("60d12ro1", lambda: 60 @ d(12).reroll([1], depth=1)),
        ("25d20+25d12", lambda: 25 @ d(20) + 25 @ d(12)),
        ("30d10kh12", lambda: d(10).highest(30, 12)),
        ("d666", lambda: 100 * d(6) + 10 * d(6) + d(6)),
    ],
)
def test_large_dice_have_exact_counts(text, die):
    assert weights(read_dice(text)) == dict(die().items())


@pytest.mark.parametrize("text", ["500d20", "100d20ro1", "40d20kh10", "500d10!", "d200*d200"])
def test_large_dice_pause_often(text):
    assert len(list(slow_chances(read_dice(text)))) > 10


def spread(text):
    return finish(spread_of(read_dice(text)))


def test_at_least_and_against():
    two = spread("2d6")
    assert [two.at_least(n) * 36 for n in (-5, 7, 12, 13)] == pytest.approx([36, 21, 1, 0])
    assert finish(against(spread("d6"), spread("d4"))) == pytest.approx((14 / 24, 4 / 24, 6 / 24))


def test_the_chart_of_an_exploding_die_stops_where_rolls_become_rare():
    # 28 or more takes four sixes and then a 4, 1 in 2,592; 27 or more is 1 in 1,944.
    assert chart_rows([spread("d6!")], 110)[-1] == range(27, 28)


@pytest.mark.parametrize("text", ["5", "d66", "d%", "4dF", "d6!", "100d6-400", "d100*d100"])
def test_a_chart_is_short_and_holds_nearly_every_roll(text):
    found = spread(text)
    rows = chart_rows([found], 40)
    assert len(rows) <= 40
    assert 0.999 <= sum(map(found.within, rows)) < 1 + 1e-9
