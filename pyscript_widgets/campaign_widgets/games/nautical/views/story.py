"""A chase as a recap tells it."""

import re

from campaign_widgets.dice.asking import SUMS
from campaign_widgets.saves.journal import LogEntry
from campaign_widgets.ui.tracker.moves import Passage

from ..rules import maxima
from ..rules.effects import listed
from ..rules.rules import Rules
from ..rules.state import ShipChase

_TITLE = re.compile(r"(Round \d+)(?:, (.*?))?: (.*)", re.DOTALL)
_VERBS = ("Close on ", "Pull away from ", "Take the wind from ", "Break free of ")
_SHOT = re.compile(r"(.+) at (.+’s crew)")
_BOOKKEEPING = re.compile(
    r"Round \d+ begins\.|.* (can react again|has a penalty for ramming|damage: \d+)\."
)


def passage(entry: LogEntry) -> Passage | None:
    """Who tried what, and what came of it. The players' entries have only their words to go by."""
    results = [
        line.story or line.text
        for line in entry.lines
        if not (line.roll or line.terms or _BOOKKEEPING.fullmatch(line.text))
    ]
    title, chapter = entry.title.text, ""
    if match := _TITLE.fullmatch(title):
        chapter, who, what = match.groups()
        opening = [_attempt(who, what)] if entry.title.rule else []
        if opening and results[:1] == [f"{who} misses."]:
            opening, results = [f"{opening[0].removesuffix('.')}, and misses."], results[1:]
        elif results and results[0].startswith(f"{who} fails to "):
            opening = []  # The failure says what was tried.
    elif title.startswith("The chase"):
        opening = [f"{title}."]
    elif title == "Initiative":
        opening, results = [], [line.veiled or line.text for line in entry.lines if line.tone]
    else:
        opening = []
    return Passage(chapter, " ".join(opening + results)) if opening or results else None


def _attempt(who: str, what: str) -> str:
    if what.startswith("Fire the "):
        return f"{who} fires {what.removeprefix('Fire ')}."
    if shot := _SHOT.fullmatch(what):
        return f"{who} attacks {shot[2]} with the {shot[1].lower()}."
    if what.startswith(_VERBS):
        return f"{who} tries to {what[0].lower()}{what[1:]}."
    return f"{who} tries {what}".rstrip(".") + ("" if what.endswith("!") else ".")


def standing(rules: Rules, chase: ShipChase, hidden: frozenset[str]) -> list[str]:
    """A sentence for each ship, and one for each passenger who is hurt or not at home."""
    sentences = [
        f"{chase.name(ship)} {_place(rules, chase, ship)}. {_state(chase, ship, hidden)}"
        for ship in range(len(chase.ships))
    ]
    for person in chase.people:
        facts = []
        if person.aboard != person.home:
            away = "overboard" if person.aboard is None else f"aboard {chase.name(person.aboard)}"
            facts.append(f"is {away}")
        if person.damage:
            facts.append(f"has taken {person.damage} damage")
        if facts:
            sentences.append(f"{chase.passenger(person).name} {listed(facts)}.")
    return sentences


def _place(rules: Rules, chase: ShipChase, ship: int) -> str:
    if (status := chase.ships[ship].status) != "in":
        return rules.vehicle.fates[status].since
    locked = chase.locked_to(ship)
    places = [f"locked to {listed(map(chase.name, locked))}"] if locked else []
    for at in rules.ranges:
        here = [
            chase.name(other)
            for other in chase.enemies(ship)
            if chase.pair(ship, other).range == at.id and other not in locked
        ]
        if here:
            places.append(f"at {at.name} range from {listed(here)}")
    return f"is {', and '.join(places)}" if places else "has no opponent in contact"


def _state(chase: ShipChase, ship: int, hidden: frozenset[str]) -> str:
    taken, left = [], []
    for gauge in maxima.tallies(chase, ship):
        if gauge.lost and (gauge.most is None or SUMS in hidden):
            taken.append(f"{gauge.lost} damage to her {gauge.name.lower()}")
        elif gauge.lost:
            left.append(f"{gauge.left} of {gauge.most} {gauge.name.lower()}")
    facts = [f"She has {listed(left)} left."] if left else []
    if taken:
        facts.append(f"She has taken {listed(taken)}.")
    return " ".join(facts) or "She is undamaged."
