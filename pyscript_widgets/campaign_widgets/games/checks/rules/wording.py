"""A check's outcomes and modifiers in words, for its page and its calculator."""

from typing import NamedTuple

from campaign_widgets.dice.attempts import either, written
from campaign_widgets.dice.check_parts import Modifier, Outcome
from campaign_widgets.dice.checks import CheckFields
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.reading.words import capitalised, signed


class Band(NamedTuple):
    place: int  # In the check's `results`.
    outcome: Outcome
    span: str  # The rolls that give it.
    tone: str


def bands(check: CheckFields) -> list[Band]:
    """From the best to the worst. A purely natural one is first, unless it is listed last."""
    results, ladder = check.results, check.ladder
    lows = [results[place].lowest for place in ladder]
    highs = [None if low is None else low - 1 for low in (*lows[1:], None)]
    spans = {
        place: _span(check.measure, low, high)
        for place, low, high in zip(ladder, lows, highs, strict=True)
    }
    apart = [place for place in range(len(results)) if place not in ladder]
    last = [p for p in apart if p > max(ladder) or results[p].success is False]
    order = [*(place for place in apart if place not in last), *reversed(ladder), *last]
    return [
        Band(place, results[place], _rolls(results[place], spans.get(place)), _tone(check, place))
        for place in order
    ]


def _tone(check: CheckFields, place: int) -> str:
    outcome, ladder = check.results[place], check.ladder
    if outcome.success or place not in ladder:
        return {True: "good", False: "bad", None: "accent"}[outcome.success]
    if place == ladder[0]:
        return "bad"
    good = place == ladder[-1] if outcome.margin is None else outcome.margin >= 0
    return "good" if good and outcome.success is None else "warn"


def _rolls(outcome: Outcome, span: str | None) -> str:
    ways = [span] if span else []
    if outcome.count:
        ways.append(f"{outcome.count} or more dice showing {either(outcome.natural)}")
    elif outcome.natural:
        ways.append(f"a natural {either(outcome.natural)}")
    return capitalised(", or ".join(ways))


def _span(measure: str, low: int | None, high: int | None) -> str:
    if low is None and high is None:
        return "Any roll"
    if measure == "margin":
        return _margins(low, high)
    if measure == "successes" and high == 0:
        return "No successes"
    if low is None or high is None:
        words = f"{high} or less" if low is None else f"{low} or more"
    else:
        words = str(low) if low == high else f"{low} to {high}"
    if measure == "total":
        return f"A total of {words}".replace("-", "−")
    return f"{words.replace('less', 'fewer')} {'success' if words == '1' else 'successes'}"


def _margins(low: int | None, high: int | None) -> str:
    if low is None:
        assert high is not None
        if high < 0:
            return "Fail" if high == -1 else f"Fail by {-high} or more"
        return f"Anything short of succeeding by {high + 1}"
    if low >= 0:
        if high is None:
            return f"Succeed by {low} or more" if low else "Succeed"
        return f"Succeed by {low}" + (f" to {high}" if high > low else "")
    if high is None or high >= 0:
        return f"From failing by {-low}" + (" up" if high is None else f" to succeeding by {high}")
    return f"Fail by {-high}" + (f" to {-low}" if high > low else "")


def adds(value: int | str) -> str:
    """Such as `+2` or `−d4`."""
    if isinstance(value, int):
        return signed(value)
    dice = written(read_dice(value)).replace("-", "−")
    return dice if dice.startswith("−") else f"+{dice}"


def each_adds(modifier: Modifier) -> str:
    """What a tick adds, or each step of a count."""
    if modifier.dice is None:
        words = adds(modifier.bonus or 0)
    else:
        words = f"{signed(modifier.dice)} {'die' if abs(modifier.dice) == 1 else 'dice'}"
    return words + (f" each, up to {modifier.up_to}" if modifier.up_to > 1 else "")


def natural_rule(check: CheckFields) -> str:
    """What natural rolls do, besides giving outcomes of their own."""
    rules = []
    if check.attack:
        rules.append("A natural 20 always succeeds, and a natural 1 always fails.")
    for naturals, way in ((check.step_up, "better"), (check.step_down, "worse")):
        if naturals:
            rules.append(f"A natural {either(naturals)} makes the outcome one step {way}.")
    return " ".join(rules)
