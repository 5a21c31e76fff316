"""The diagram: who is how far from whom, and the state of each ship."""

from itertools import combinations
from typing import NamedTuple

from markupsafe import Markup

from campaign_widgets.dice.asking import SUMS
from campaign_widgets.reading.words import plural, signed
from campaign_widgets.ui.context import Context

from ..rules import maxima
from ..rules.obstacles import hazard_name
from ..rules.rules import Rules, rules_for
from ..rules.sheets import HULL
from ..rules.state import Person, ShipChase
from ..rules.turns import turn_order

MOST_FOR_LANES = 4
"""With more ships in the chase, a lane for every pair no longer fits a phone."""


class Row(NamedTuple):
    ship: int
    marks: list[tuple[str, str]]  # Each with its tone.
    people: list[str]
    gauges: tuple[maxima.Gauge, ...]


def _colours(chase: ShipChase) -> list[str]:
    """A tone class for each ship, by her side."""
    tones = ["cc-quarry", "cc-pursuer"]
    if chase.sheets[0].aim != "flee":
        tones.reverse()
    tones += [f"cc-side-{number}" for number in range(3, 7)]
    sides = list(dict.fromkeys(sheet.side for sheet in chase.sheets))
    return [tones[sides.index(sheet.side) % len(tones)] for sheet in chase.sheets]


def _marks(rules: Rules, chase: ShipChase, number: int) -> list[tuple[str, str]]:
    ship, crew = chase.ships[number], rules.crew(chase.sheets[number].crew_quality)
    missed = f", {plural(ship.missed, 'round')} missed" if ship.missed else ""
    loading = sum(gun.fired >= crew.shots_in(gun.step) for gun in ship.guns)
    lost = ", ".join(map(chase.name, ship.lost))
    marks = [
        (ship.status != "in", rules.vehicle.statuses[ship.status] + missed, "warn"),
        (ship.status == "in" and ship.lost, f"Has lost {lost}{missed}", "warn"),
        (ship.searching, "Must find her quarry", "warn"),
        (ship.dodge, f"{signed(ship.dodge)} AC, dodging", "good"),
        (ship.evading, "Cannot react", "warn"),
        (ship.ramming, f"{signed(ship.ramming)} AC, ramming", "warn"),
        (loading, f"{plural(loading, 'gun')} loading", "neutral"),
    ]
    if number not in chase.afloat():
        marks = marks[:1]
    return [(text, tone) for shown, text, tone in marks if shown]


def _news_of(chase: ShipChase, person: Person) -> str:
    """Nothing for a passenger who is well, idle and at home."""
    facts = (
        (person.aboard is None, "overboard"),
        (person.aboard not in (None, person.home), f"boarded from {chase.name(person.home)}"),
        (person.prone, "prone"),
        (person.half_done, f"{person.half_done}, 1 of 2"),
        (person.damage, f"{person.damage} damage"),
    )
    news = ", ".join(text for shown, text in facts if shown)
    return news and f"{chase.passenger(person).name}: {news}"


def _row(rules: Rules, chase: ShipChase, ship: int, hidden: frozenset[str]) -> Row:
    """Maxima are among the secrets, so without them damage is only a tally."""
    gauges = () if SUMS in hidden else maxima.gauges(chase, ship)
    marks = _marks(rules, chase, ship)
    for tally in maxima.tallies(chase, ship):
        if tally.lost and tally not in gauges:
            what = "damage" if tally.name == HULL else f"to {tally.name.lower()}"
            marks.append((f"{tally.lost} {what}", "bad"))
    return Row(ship, marks, [], gauges)


def _roster(rules: Rules, chase: ShipChase, hidden: frozenset[str]) -> list[Row]:
    order = turn_order(chase)
    rows = {n: _row(rules, chase, n, hidden) for n in (*order, *range(len(chase.ships)))}
    for person in chase.people:
        if news := _news_of(chase, person):
            rows[person.home if person.aboard is None else person.aboard].people.append(news)
    return list(rows.values())


def _lanes(chase: ShipChase, ships: list[int]) -> list[tuple[int, int]]:
    """Opponents before allies, and in each lane the one that closes is astern."""
    sheets = chase.sheets
    pairs = sorted(
        (two for two in combinations(ships, 2) if chase.in_contact(*two)),
        key=lambda two: sheets[two[0]].side == sheets[two[1]].side,
    )
    return [
        (b, a) if (sheets[a].aim, sheets[b].aim) == ("flee", "close") else (a, b) for a, b in pairs
    ]


def board(ctx: Context, chase: ShipChase, hidden: frozenset[str]) -> Markup:
    rules = rules_for(ctx.rule_set)
    ships = [number for number, ship in enumerate(chase.ships) if ship.status == "in"]
    crowded = len(ships) > MOST_FOR_LANES
    centre = chase.acting if chase.acting in ships or not ships else ships[0]
    rings: dict[str, list[int]] = {entry.id: [] for entry in rules.ranges}
    for other in chase.others(centre):
        rings[chase.pair(centre, other).range].append(other)
    pairs = _lanes(chase, ships)
    conditions = (chase.terrain, "terrain"), (chase.surface, "surface"), (chase.speed, "speed")
    return ctx.render(
        "nautical/board.html",
        rules=rules,
        chase=chase,
        colours=_colours(chase),
        conditions=[(entry, noun) for entry, noun in conditions if entry],
        hazard=hazard_name(rules, chase.hazard) if chase.hazard else "",
        lanes=[two for two in pairs if not crowded or any(chase.pair(*two)[1:])],
        crowded=crowded,
        scores=SUMS not in hidden,
        centre=centre,
        rings={at: ships for at, ships in rings.items() if ships},
        chart=_chart(rules, chase, ships) if crowded else [],
        roster=_roster(rules, chase, hidden),
    )


def _chart(rules: Rules, chase: ShipChase, ships: list[int]) -> list[tuple[str, str]]:
    """For each ship, the others by range, as a sentence."""
    rows = []
    for ship in ships:
        rings: list[list[str]] = [[] for _ in rules.ranges]
        for other in chase.others(ship):
            rings[rules.steps[chase.pair(ship, other).range]].append(chase.name(other))
        found = zip(rules.ranges, rings, strict=True)
        rows.append(
            (chase.name(ship), " ".join(f"{at.name}: {', '.join(n)}." for at, n in found if n))
        )
    return rows
