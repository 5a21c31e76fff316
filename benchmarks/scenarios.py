"""The large inputs that benchmarks share."""

from random import Random

from tests.support.nautical.fleet import RULES
from tests.support.nautical.random_play import random_scenario
from tests.support.pursuit.table import case, member


def twelve_days(crowded=False):
    """The expedition, with a lead that lasts the whole benchmark, and perhaps sixty members."""
    data = case("pursuit-expedition") | {"lead": 120}
    if crowded:
        trackers = data["pursuers"]["members"][:2]
        scouts = [member(f"Scout {n}", advantage_bonus=7) for n in range(28)]
        data["pursuers"]["members"] = trackers + scouts
        data["quarry"]["members"] = [member(f"Guide {n}", advantage_bonus=3) for n in range(30)]
    return data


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
