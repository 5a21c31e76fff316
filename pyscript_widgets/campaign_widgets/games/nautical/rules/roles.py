"""What a nautical chase's explanations cite, other than the entry in play."""

from enum import StrEnum


class Role(StrEnum):
    """Saved logs hold these values, and so do the ids of rules files that declare no roles."""

    # The shipped rules give these to entries,
    SEAMANSHIP = "seamanship"
    SKELETON_CREW = "skeleton-crew"
    CRASH_CHECK = "crash-check"
    LOCKED_SHIPS = "locked-ships"
    JOIN = "join"
    EVASION = "evasion"
    RAM = "ram"

    # and these to rulings.
    BREAKAWAY = "ruling-breakaway"
    BROADSIDE = "ruling-broadside"
    CANNON = "ruling-cannon"
    CRASH = "ruling-crash"
    ENDING = "ruling-ending"
    EVASION_RULING = "ruling-evasion"
    FALLS = "ruling-falls"
    HALF_ACTION = "ruling-half-action"
    JOIN_RULING = "ruling-join"
    JUMP = "ruling-jump"
    LEAP = "ruling-leap"
    LOCKED = "ruling-locked"
    NO_REACTION = "ruling-no-reaction"
    PACE = "ruling-pace"
    PAIRS = "ruling-pairs"
    RAM_RULING = "ruling-ram"
    REACTIONS = "ruling-reactions"
    RELOADING = "ruling-reloading"
    SHAKEN_OFF = "ruling-shaken-off"
    SPEED = "ruling-speed"
    TURNS = "ruling-turns"
    WIND = "ruling-wind"
