"""Group checks: everybody rolls, and enough of them must succeed."""

from collections.abc import Iterable

IN_WORDS = {
    "one": "At least one",
    "half": "At least half",
    "most": "More than half",
    "all": "All",
}


def must_pass(group: str, rollers: int) -> int:
    return {"one": 1, "half": (rollers + 1) // 2, "most": rollers // 2 + 1, "all": rollers}[group]


def passes(chances: Iterable[float]) -> list[float]:
    """From each roller's chance, the chance that none succeeds, that one does, and so on."""
    found = [1.0]
    for chance in chances:
        pairs = zip((*found, 0), (0, *found), strict=True)
        found = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
    return found
