"""What a pursuit's explanations cite, other than the entry in play."""

from enum import StrEnum


class Role(StrEnum):
    """Saved logs hold these values, and so do the ids of rules files that declare no roles."""

    # The shipped rules give these to entries,
    PROGRESS = "progress"
    ROUTE = "route"
    TRACKING = "tracking"
    ENDING = "ending"
    ADVANTAGE_CHECK = "advantage-check"

    # and these to rulings.
    ORDER_OF_PROGRESS = "order-of-progress"
    ADVANTAGE_CAP = "advantage-cap"
    ADVANTAGE_DC = "advantage-dc"
    HELPING = "helping"
    DAYS_BEHIND = "days-behind"
    CATCH_OR_ESCAPE = "catch-or-escape"
    MARKS = "marks"
    EXHAUSTION_EDITION = "exhaustion-edition"
    ASKING_AROUND = "asking-around"
    TRAP_COST = "trap-cost"
    SEPARATE_GROUPS = "separate-groups"
    SPLIT_QUARRY = "split-quarry"
    RACE_WINNER = "race-winner"
    USUAL_GROUND = "usual-ground"
