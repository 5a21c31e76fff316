"""Reading dice, saying them in words, and refusing what is wrong or too large."""

from random import Random

import pytest

from campaign_widgets.dice.distribution import average, chances, slow_chances
from campaign_widgets.dice.expression import times_over, without_bonus
from campaign_widgets.dice.notation import BadDice, read_dice
from campaign_widgets.dice.odds import outcomes
from campaign_widgets.dice.rolling import RandomDice, Roll, TypedDice
from campaign_widgets.dice.throwing import throw
from campaign_widgets.dice.wording import in_words
from campaign_widgets.reading.errors import RuleError

PARTS = "d,d,d6,d6,2d4,0,1,2,3,66,F,%,kh,kl,dl,ro,rr,min,!,>=,<,=,+,-,*,/,(,),İ,², "


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d%", "1 die of 100 sides"),
        ("4 D6 KH 3 − 2", "4 dice of 6 sides, keeping the highest 3, minus 2"),
        ("2d20dh", "2 dice of 20 sides, keeping the lowest"),
        ("5d6dh1dl2", "5 dice of 6 sides, dropping the highest and the lowest 2"),
        ("4df", "4 Fudge dice (−1, 0 or +1)"),
        ("d66", "1 d66 die (two d6s read as digits)"),
        ("d6!", "1 die of 6 sides, rolling again and adding on every 6"),
        ("2d6ro<3", "2 dice of 6 sides, rerolling once on less than 3"),
        ("2d6rr1", "2 dice of 6 sides, rerolling every time on 1"),
        ("8d6min2", "8 dice of 6 sides, each counting as at least 2"),
        ("5d10≥8", "5 dice of 10 sides, counting how many come to 8 or more"),
        ("(d4+1)/2", "(1 die of 4 sides plus 1) divided by 2, rounded down"),
        ("1+d4×2", "1 plus (1 die of 4 sides times 2)"),
        ("-d4", "minus 1 die of 4 sides"),
    ],
)
def test_words(text, words):
    assert in_words(read_dice(text)) == words


@pytest.mark.parametrize(
    ("before", "fault", "cause"),
    [
        ("", "", "expected a number"),
        ("2d6 + ", "", "expected a number"),
        ("2d", "", "number of sides"),
        ("2d6", "r1", "`ro` to reroll once, or `rr`"),
        ("4d6", "d1", "`dl` to drop"),
        ("d20+5 ", ">= 15", "a comparison counts dice"),
        ("(d6", "", "closing bracket"),
        ("d6", ")", "never opened"),
        ("d6*1", ".5", "whole numbers"),
        ("d6+", "٣", "expected a number"),
        ("2d6", "kh3", "at most 2"),
        ("d6/", "dF", "divide by 0"),
        ("d6", "rr<7", "for ever"),
        ("d1", "!", "for ever"),
        ("d6!", "!", "already"),
        ("", "1001d6", "1 to 1,000 dice"),
        ("d", "1001", "1 to 1,000 sides"),
        ("d6+", "1000000", "numbers stop"),
        ("999999*999999*", "9", "totals stop"),
        ("1000d1000", "rr<1000", "20,000 throws"),
        ("", "d6+" * 100 + "1", "200 characters"),
        ("", "d6+" * 60 + "1", "written out"),
        ("", "-" * 198 + "d2", "written out"),
    ],
)
def test_a_mistake_is_pointed_at(before, fault, cause):
    with pytest.raises(BadDice) as caught:
        read_dice(before + fault)
    assert caught.value.at == len(before)
    assert cause in caught.value.cause


@pytest.mark.parametrize(
    "text", ["1000d1000", "1000d100kh500", "1000d100!", "100d100*100d100", "d1000*1000+d1000"]
)
def test_dice_that_are_too_large_are_refused_before_any_work(text):
    with pytest.raises(RuleError, match="too large"):
        next(slow_chances(read_dice(text)))


def test_the_deepest_nesting_is_read():
    assert chances(read_dice("(" * 99 + "d2" + ")" * 99)) == {1: 0.5, 2: 0.5}
    assert chances(read_dice("-" * 66 + "d2")) == {1: 0.5, 2: 0.5}


def test_any_text_is_rolled_or_pointed_at():
    random, read = Random(1), 0
    parts = PARTS.split(",")
    for _ in range(5000):
        text = "".join(random.choices(parts, k=random.randint(1, 6)))
        try:
            expression = read_dice(text)
        except BadDice as bad:
            assert 0 <= bad.at <= len(text)
        else:
            read += 1
            assert read_dice(str(expression)) == expression
            assert in_words(expression)
    assert read > 200


@pytest.mark.parametrize(
    ("text", "faces", "total", "explained"),
    [
        ("4d6kh3+2", [6, 1, 5, 3], 16, "4d6kh3 (6, 5, 3; dropped 1) + 2"),
        ("2d6!", [6, 6, 2, 3], 17, "2d6! (6+6+2, 3)"),
        ("2d6ro<3", [1, 2, 4], 6, "2d6ro<3 (1→2, 4)"),
        ("d6min3", [1], 3, "1d6min3 (1 as 3)"),
        ("3d10>8", [8, 9, 10], 2, "3d10>8 (8, 9, 10)"),
        ("(d6-4)/2", [1], -2, "(1d6 (1) - 4) / 2"),
    ],
)
def test_real_dice(text, faces, total, explained):
    thrown = throw(read_dice(text), Random(0), faces)
    assert (thrown.total, thrown.explained) == (total, explained)


def test_real_dice_that_cannot_be():
    with pytest.raises(RuleError, match="a d66 cannot show 17"):
        throw(read_dice("d66"), Random(0), [17])
    with pytest.raises(RuleError, match="needed only 2"):
        throw(read_dice("2d6"), Random(0), [1, 2, 3])


def test_damage_takes_any_dice():
    damage = read_dice("2d6kh1+d4-3")
    assert without_bonus(damage) == (read_dice("2d6kh1+d4"), -3)
    typed = TypedDice(Random(0))
    typed.amount("Hit", damage)
    assert typed.wanted[0][1:6] == ("2d6kh1+1d4", 1, 2, 10, -3)
    assert RandomDice(Random(0), {"Hit": Roll((9,))}).amount("Hit", damage) == 6
    # Nothing gets through on 1+1, 1+2 or 2+1.
    assert outcomes(lambda dice: dice.amount("Hit", damage))[0] == pytest.approx(5 / 144)


def test_a_long_fall_adds_up_its_dice():
    assert str(times_over(read_dice("d6+d4-1"), 3)) == "3d6+3d4-3"
    assert average(times_over(read_dice("100d1000"), 999)) == 99_900 * 500.5
    assert times_over(read_dice("d6+1"), 0) == 0
    with pytest.raises(RuleError, match="many times over"):
        times_over(read_dice("2d6kh1"), 2)
