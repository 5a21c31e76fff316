"""The large inputs that benchmarks share."""

from random import Random

from tests.support.nautical.fleet import RULES
from tests.support.nautical.random_play import random_scenario
from tests.support.pursuit.table import case, member, scenario, tracker


def twelve_days(crowded=False):
    """The expedition, with a lead that lasts the whole benchmark, and perhaps sixty members."""
    data = case("pursuit-expedition") | {"lead": 120}
    if crowded:
        trackers = data["pursuers"]["members"][:2]
        scouts = [member(f"Scout {n}", advantage_bonus=7) for n in range(28)]
        data["pursuers"]["members"] = trackers + scouts
        data["quarry"]["members"] = [member(f"Guide {n}", advantage_bonus=3) for n in range(30)]
    return data


def near_every_limit():
    """Thirty days, forty segments, 100 rows a side and twelve advantages, in doubt to the end."""
    terrains = ("jungle", "swamp", "hill", "mountain", "cold", "forest", "desert", "water")
    route = [
        {"terrain": terrains[n % 8], "progress": 25, "advantages": 12, "obscured": n % 5 == 4}
        for n in range(40)
    ]
    pursuers = [
        tracker(survival=0, fast_track=True),
        member(role="helper", fast_track=True),
        *(member(f"Scout {n}", advantage_bonus=2 + n % 3) for n in range(98)),
    ]
    quarry = [member(f"Guide {n}", speed=20, advantage_bonus=2 + n % 3) for n in range(100)]
    return scenario(
        {"members": pursuers, "hustles_per_day": 1, "forced_march": True},
        {"members": quarry, "hustles_per_day": 1},
        route,
        days=30,
        lead=300,
        rulings={"lost_trail": "extra-hour"},
    )


def a_month_overland():
    """As long, with each terrain's own cap and the usual rulings. Nothing was tuned to it."""
    terrains = ("forest", "mountain", "swamp", "jungle", "hill", "jungle", "cold", "mountain")
    pursuers = [
        tracker(survival=9, fast_track=True),
        member(role="helper", fast_track=True),
        *(member(f"Scout {n}", advantage_bonus=3 + n % 4) for n in range(48)),
    ]
    quarry = [member(f"Guide {n}", advantage_bonus=2 + n % 4) for n in range(20)]
    return scenario(
        {"members": pursuers, "hustles_per_day": 1, "forced_march": True},
        {"members": quarry, "hustles_per_day": 1},
        terrains * 5,
        days=30,
        lead=100,
    )


def fleet(ships):
    """A random chase, with every figure filled in so that no tap stops to ask for one."""
    data = random_scenario(RULES, Random(ships), ships) | {"crash_dc": 15}
    for sheet in (data["ship"], *data["opponents"]):
        sheet.update(
            ac=16,
            crew_ac=13,
            height=10,
            ram_damage="4d6",
            guns=[{"weight": 18, "count": 4, "damage": "3d6"}],
        )
    return data
