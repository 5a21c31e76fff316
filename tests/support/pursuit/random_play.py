"""Seeded random scenarios and commands. Most are legal, and some are not."""

from dataclasses import replace

from campaign_widgets.games.pursuit.rules import commands as c
from campaign_widgets.games.pursuit.rules.plans import Plan
from campaign_widgets.games.pursuit.rules.rules import SWITCHES, Switches
from campaign_widgets.games.pursuit.rules.scenario import Segment


def random_scenario(rules, random):
    """Plain data for a valid scenario, small enough to forecast at once."""

    def maybe(value, chance=0.3):
        return value if random.random() < chance else None

    def segment():
        terrain = random.choice(list(rules.terrains.values()))
        own = {"progress": random.randint(4, 12), "dc": 12, "advantages": 2}
        return {
            "terrain": terrain.id,
            "ground": random.choice([None, *terrain.grounds]),
            "obscured": maybe(True, 0.2),
            "hardships": maybe(True, 0.15),
            **({} if terrain.progress else own),
        }

    def member(name, role=None):
        return {
            "name": name,
            "role": role,
            "count": maybe(random.randint(2, 5)),
            "speed": random.choice([20, 25, 30, 30, 35, 40, 60]),
            "survival": random.randint(3, 12),
            "fast_track": maybe(True, 0.7),
            "advantage_bonus": maybe(random.randint(-1, 9), 0.6),
            "advantage": maybe(random.choice([*rules.advantages, "Juggling"]), 0.5) or "",
            "favored_terrains": maybe(random.sample(list(rules.terrains), 6)),
            "special_speed": maybe(50, 0.05),
        }

    def side(members):
        hustles = random.choice([0, 1, 1, 2])
        return {"hustles_per_day": hustles, "forced_march": maybe(True), "members": members}

    others = [member(f"P{n}", maybe("helper")) for n in range(random.randint(0, 3))]
    return {
        "rules": rules.rule_set.id,
        "days": random.randint(1, 2),
        "lead": random.randint(1, 11),
        "race": maybe(True, 0.15),
        "route": [segment() for _ in range(random.randint(3, 5))],
        "rulings": {name: maybe(random.choice(o), 0.7) for name, o in SWITCHES.items()},
        "pursuers": side([member("Tracker", "tracker"), *others]),
        "quarry": side([member(f"Q{n}") for n in range(random.randint(1, 3))]),
    }


def random_command(rules, state, random):
    """A typed command for `play`. Its answer to a question is "Go on" or "Hold back"."""
    if state.ending and random.random() < 0.8:
        return c.End(how="resume")

    def maybe(*values, chance=0.15):
        return random.choice(values) if random.random() < chance else None

    def flag(chance=0.15):
        return maybe(True, False, chance=chance)

    def row():
        return random.randrange(len(group.members) + (random.random() < 0.1) or 1)

    def rows():
        return tuple(sorted({row() for _ in range(random.randint(0, 2))}))

    def orders(one):
        tasks = ["travel", "recovery", "own", *(f"try-{name}" for name in rules.advantages)]
        chasing = one.side == "pursuers" and not state.race
        return c.Orders(
            tracker=maybe(*range(len(one.members) or 1)) if chasing else None,
            follows=maybe(c.HINDMOST, *(g.id for g in state.running("quarry")))
            if chasing
            else None,
            hustle=flag(0.3),
            hustles_per_day=maybe(0, 1, 2),
            forced_march=flag(),
            obscured=flag(0.3 if one.side == "quarry" else 0.01),
            hardships=flag(0.3 if one.side == "quarry" else 0.01),
            members=tuple(
                c.MemberOrders(
                    task=maybe(*tasks, *["helper"] * 3 * chasing),
                    own=maybe("<b>Juggling</b>"),
                    bonus=maybe(-2, 3, 8),
                    favored=flag(),
                    fast_track=flag(),
                    obscures=flag() if one.side == "quarry" else None,
                    special=flag(0.05),
                    special_speed=maybe(0, 60, chance=0.03),
                )
                for _ in one.members
            ),
        )

    group, other = random.choice(state.groups), random.choice(state.groups)
    end, near = state.laid_out(rules).end, random.randint(0, group.position + 8)
    reach = ["keep", "none", "segment", "route"] if group.side == "quarry" else ["keep"]
    rare = [
        lambda: c.Adopt(
            plan=Plan(
                group.id,
                tracker=row() if group.side == "pursuers" and not state.race else None,
                fast=rows(),
                skips=rows(),
                hustles_per_day=random.randint(0, 3),
                forced_march=random.random() < 0.3,
                obscured=random.choice(reach),
                hardships=random.choice(reach),
            )
        ),
        lambda: c.Gather(group=group.id, member=row(), bonus=random.randint(0, 9)),
        lambda: c.LayTrap(group=group.id, phases=random.randint(0, 2), delay=random.randint(0, 3)),
        lambda: c.Split(group=group.id, rows=rows(), counts=(c.Leaving(maybe(1, 2, chance=0.5)),)),
        lambda: c.Merge(group=group.id, other=other.id),
        lambda: c.SetGroup(
            group=group.id,
            position=maybe(near, other.position, end, chance=0.6),
            dc=maybe(5, 25),
            days_behind=maybe(0, 3),
            hustles=maybe(0, 2),
            waiting=maybe(0, 2),
            exhaustion=maybe(*range(7), chance=0.3),
            lost=flag(),
            tipped=flag(),
        ),
        lambda: c.SetMember(
            group=group.id,
            row=row(),
            name=random.choice(["Ash", "<i>Zoë</i>"]),
            count=random.randint(0, 3),
            speed=random.choice([0, 25, 40]),
            exhaustion=random.randint(0, 6),
        ),
        lambda: c.SetSegment(
            index=random.randint(0, len(state.route)),
            segment=Segment(terrain=random.choice(list(rules.terrains)), progress=maybe(1, 40)),
        ),
        lambda: c.SetMark(
            tactic=random.choice(["obscured", "hardships", "trap"]),
            start=near,
            end=near + random.randint(0, 12),
            clear=random.random() < 0.4,
            trail=maybe(*state.trails, chance=0.4),
        ),
        lambda: c.SetSettings(
            day=random.randint(1, 5),
            phase=random.randint(1, 11),
            days=random.randint(1, 3),
            advantage_dc=maybe(10, 20),
            players=maybe("pursuers", "quarry", chance=0.8),
            rulings=Switches(**{name: maybe(*o, chance=0.5) for name, o in SWITCHES.items()}),
        ),
        lambda: c.End(how=random.choice(["off", "caught", "escaped", "resume"])),
    ]
    command = c.PlayPhase() if random.random() < 0.55 else random.choice(rare)()
    if random.random() < 0.4:
        command = replace(command, orders=tuple(orders(one) for one in state.groups))
    return command
