"""Anything typed as dice, as a character or into a check must give an answer or a clear error.

The tests try a few. For a long run: python -m tests.support.faults_typing
"""

from collections import Counter
from functools import cache
from random import Random

import pytest

from campaign_companion.reading.catalog import Catalog
from campaign_companion.reading.declared import widget_rules
from campaign_widgets.dice.distribution import average, chances, mean
from campaign_widgets.dice.notation import BadDice, read_dice
from campaign_widgets.dice.throwing import throw
from campaign_widgets.games.checks.rules.entries import DeclaredCheck
from campaign_widgets.model.rule_set import RuleSet
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.ui.links import link_to
from tests.support import faults
from tests.support.challenges import EXAMPLE
from tests.support.driver import Widget
from tests.support.mutations_content import garbled
from tests.support.table import campaign

NO_RULES = RuleSet(name="Dice")
SIGNS = [*"d+-*/()!%F<>=≥×−., 0129kxİ²٣\0", "kh", "dl", "ro", "rr", "min", "999", "1000000"]
NAMES = ["Ash", "ash", " Ash ", "", "?", "<b>Bo", "O'Neil", "李", "😀", "a.b", "x" * 60, "x" * 61]
SKILLS = "Stealth +5, Survival 3; Sleight of Hand: −1"


def expression(random, depth=2):
    if depth and random.random() < 0.5:
        sides = random.choice("++-*/").join(expression(random, depth - 1) for _ in range(2))
        return random.choice(["{}", "({})", "-({})"]).format(sides)
    if random.random() < 0.25:
        return str(random.choice([0, 1, 2, 7, 999_999]))
    dice = random.choice(["", 1, 2, 3, 5, 8] * 9 + [40, 1000])
    sides = random.choice([1, 2, 4, 6, 6, 10, 20, 66, "%", "F"] * 9 + [666, 1000])
    words = ["kh", "kl", "dh", "dl", "ro<", "ro", "rr<=", "rr>", "min", "min-"]
    changes = ["!", *(f"{word}{random.randint(0, 4)}" for word in words)]
    count = random.choice(["", "", "", "", f">={random.randint(0, 7)}", "<2", "=1"])
    return f"{dice}d{sides}{''.join(random.sample(changes, random.randint(0, 2)))}{count}"


def typed_dice(random):
    text = expression(random)
    return garbled(text, random, SIGNS) if random.random() < 0.3 else text


def dice(seed):
    """What is read can be written and read again, and its throws agree with its odds."""
    random = Random(seed)
    try:
        read = read_dice(text := typed_dice(random))
    except BadDice as error:
        assert error.cause and 0 <= error.at <= len(text)
        return Counter(refused=1)
    thrown = throw(read, random)
    assert thrown.explained and throw(read, Random(), thrown.faces) == thrown
    assert throw(read_dice(str(read)), Random(), thrown.faces).total == thrown.total
    try:
        odds = chances(read)
    except RuleError as error:
        assert "too large" in str(error)
        return Counter(too_large=1)
    assert sum(odds.values()) == pytest.approx(1)
    assert thrown.total in odds
    assert mean(odds) == pytest.approx(average(read), abs=1e-6 * max(1, *map(abs, odds)))
    return Counter(accepted=1)


def _fiddle_with(view, random, more):
    for _ in range(12):
        more(view) if random.random() < 0.3 else faults.fiddle(view, random)
        faults.work_a_little(5)
    return Counter(actions=12)


def dice_page(seed):
    random = Random(seed)
    inputs = {"rolls": [{"dice": typed_dice(random)} for _ in range(random.randint(1, 3))]}
    link = link_to(faults.mutated(inputs, random) if random.random() < 0.3 else inputs)

    def retype(view):
        view.send({"do": "edit"}, {"in.rolls.0.dice": typed_dice(random)})

    return _fiddle_with(Widget("dice-odds", NO_RULES, link=link, seed=seed), random, retype)


@cache
def _checks():
    catalog = Catalog(campaign(EXAMPLE).rule_sets)
    entries = catalog.sets["checks"].rule_set.all(DeclaredCheck)
    return [widget_rules(catalog.places["checks"][entry.id], catalog) for entry in entries]


def checks_and_characters(seed):
    """A character is kept whole, or refused with the others left as they were."""
    random, results = Random(seed), Counter()

    def names(view):
        return [each["name"] for each in view.local.get("party", {}).get("characters", [])]

    def save(view):
        skills = garbled(SKILLS, random, SIGNS + NAMES) if random.random() < 0.5 else SKILLS
        speed = random.choice(["", "30", "25 ft"] * 4 + faults.TYPED)
        typed = {"name": random.choice(NAMES), "speed": speed, "skills": skills, "was": ""}
        before = names(view)
        view.send({"do": "save-character"}, {f"character.{k}": v for k, v in typed.items()})
        kept = names(view) != before
        assert names(view) == before + [typed["name"].strip()] * kept
        assert kept or view.reply["memory"]["character"]["skills"] == skills
        assert "<b>Bo" not in view.html
        results["kept" if kept else "refused"] += 1

    view = Widget("check-odds", random.choice(_checks()), seed=seed)
    return _fiddle_with(view, random, save) + results


TRIALS = {dice: 20_000, dice_page: 500, checks_and_characters: 1000}

if __name__ == "__main__":
    faults.main(TRIALS, __doc__)
