"""Seeded random scenarios and commands, legal and illegal, for any nautical rule set."""

from dataclasses import replace
from itertools import islice

from campaign_widgets.dice.rolling import RandomDice
from campaign_widgets.games.nautical.rules import commands, options
from campaign_widgets.games.nautical.rules.moves import Order
from campaign_widgets.games.nautical.rules.sheets import Sheet
from campaign_widgets.reading.codec import decode


class AnsweringDice(RandomDice):
    """Makes up the figures that a GM would look up."""

    def ask(self, question):
        if question.kind == "dice":
            return self.random.choice(["1d6", "3d6+2", "0", "7"])
        return str(self.random.randint(0, 20))


def _any(random, entries):
    return random.choice(entries).id if entries else ""


def random_sheet(rules, random, name):
    number = random.randint
    guns = [
        {"weight": random.choice([6, 12, 18]), "count": number(1, 3), "broadside": not number(0, 2)}
        for _ in range(number(0, 2))
    ]
    people = [{"name": f"{name} {n}", "jump": number(0, 15)} for n in range(number(0, 2))]
    skills = ("seamanship", "spot", "attack_bonus", "hide_ranks", "sense_motive_ranks")
    return {
        "name": name,
        **{skill: number(0, 12) for skill in skills},
        **{figure: number(-3, 3) for figure in ("maneuver_modifier", "speed_factor", "initiative")},
        "crew_penalty": random.choice([0, 0, -2]),
        "ac": random.choice([None, 12, 18]),
        "crew_quality": _any(random, rules.crews),
        "guns": guns,
        "passengers": people,
    }


def random_scenario(rules, random, ships=None):
    """Plain data, as in a scenario file."""
    opponents = [
        random_sheet(rules, random, f"Ship {number}")
        | {"range": _any(random, rules.ranges), "wind_bonus": random.choice([0, 0, 2, -2])}
        | ({"side": "Quarry", "aim": "flee"} if number > 1 and random.random() < 0.3 else {})
        for number in range(1, ships or random.choice([2, 2, 3, 4, 6, 12]))
    ]
    return {
        "rules": rules.rule_set.id,
        "terrain": _any(random, rules.terrains),
        "speed_category": _any(random, rules.speeds),
        "speed_ac_modifier": random.choice([0, 2]),
        "speed_roll_modifier": random.choice([0, -2]),
        "ship": random_sheet(rules, random, "Flagship"),
        "opponents": opponents,
    }


def random_command(rules, chase, random):
    """Mostly what a GM would tap; sometimes an override, and sometimes nonsense."""
    luck, number = random.random(), random.randint

    def ship():
        return number(-1, len(chase.ships)) if luck > 0.97 else random.randrange(len(chase.ships))

    def ships():
        return tuple({ship() for _ in range(number(0, 3))})

    def coin():
        return random.random() < 0.3

    if chase.ending and luck < 0.5:
        return commands.SetShip(ship=ship()) if coin() else commands.End()
    if luck < 0.7:
        maneuver = random.choice(rules.maneuvers)
        order = random.choice(list(islice(options.orders(rules, chase, maneuver), 6)))
        if coin():
            order = replace(order, declining=ships(), ahead=ships(), shots=number(1, 3))
        return replace(
            order, terrain=_any(random, rules.terrains), cover=_any(random, rules.covers)
        )
    if luck < 0.8:
        if chase.hazard:
            return commands.Collide(ship=chase.acting, spared=coin())
        return commands.EndTurn(ship=chase.turn)
    name = random.choice([*(sheet.name for sheet in chase.sheets), f"New {number(0, 99)}"])
    return random.choice(
        [
            Order(
                maneuver=_any(random, rules.maneuvers),
                ship=ship() if coin() else chase.acting,
                targets=ships(),
                battery=number(-1, 2),
                person=number(-1, len(chase.people)),
                weapon=_any(random, rules.weapons),
            ),
            commands.EndTurn(ship=ship()),
            commands.RollInitiative(),
            commands.PlaceObstacle(
                obstacle=_any(random, rules.obstacles),
                size=_any(random, rules.sizes),
                ships=ships(),
            ),
            commands.Collide(ship=ship()),
            commands.End(ending="Called off" * coin()),
            commands.SetPair(one=ship(), other=ship(), range=rules.ranges[0].id, locked=coin()),
            commands.SetPair(
                one=ship(),
                other=ship(),
                range=_any(random, rules.ranges),
                wind=number(-4, 4),
                locked=coin(),
                pacing=coin(),
            ),
            commands.SetShip(
                ship=ship(),
                status=random.choice(["in"] * 6 + ["out", "sunk"]),
                initiative=number(0, 20),
                evading=coin(),
                maneuvered=coin(),
                reload=coin(),
            ),
            commands.SetPerson(
                person=number(0, len(chase.people)),
                aboard=None if coin() else ship(),
                half_done="A spell" * coin(),
            ),
            commands.SetConditions(
                speed_category=_any(random, rules.speeds),
                speed_ac_modifier=number(0, 2),
                turn=ship() if coin() else None,
            ),
            commands.SetFigure(
                key=random.choice([figure.key for figure in chase.figures] or ["none"]),
                value=random.choice(["", "12", "2d6", "many"]),
            ),
            commands.SetSheet(
                ship=None if coin() else ship(),
                sheet=decode(Sheet, random_sheet(rules, random, name)),
                range="" if coin() else _any(random, rules.ranges),
            ),
        ]
    )
