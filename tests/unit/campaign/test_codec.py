from typing import Literal, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign_widgets.reading.codec import MOST_PROBLEMS, decode, encode
from campaign_widgets.reading.errors import Invalid, Problem
from campaign_widgets.reading.records import Id, record, spec

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


class Spot(NamedTuple):
    x: int
    label: str = ""


@record
class Fire:
    kind: Literal["fire"] = "fire"
    guns: int = spec(ge=1, le=9)


@record
class Turn:
    kind: Literal["hard-turn"] = "hard-turn"
    way: Literal[-1, 0, 1] = 0


@record
class Ship:
    name: str = spec(min_length=1, max_length=8)
    at: Spot | None = None
    ranges: tuple[Id, ...] = spec(default=(), max_length=3)
    orders: tuple[Fire | Turn, ...] = ()
    cargo: dict[Id, int] = spec(default_factory=dict)
    pair: tuple[int, bool] = (0, False)
    seen: frozenset[int] = frozenset()
    under_sail: bool = True

    def problems(self):
        if self.name == "Sunk" and self.under_sail:
            yield Problem(("under_sail",), "it has sunk")


def problems(data, shape=Ship):
    with pytest.raises(Invalid) as caught:
        decode(shape, data)
    return {problem.field: problem.message for problem in caught.value.problems}


def test_reads_text_as_types():
    typed = {
        "Name": "No",
        "at": {"x": "−1,200"},
        "ranges": "Point Blank",
        "orders": [{"kind": "Fire", "guns": " +02 "}, {"Kind": "Hard Turn", "way": "-1"}],
        "cargo": {"Café Noir": "3"},
        "Under Sail": "OFF",
        "pair": "",
    }
    assert decode(Ship, typed) == Ship(
        name="No",
        at=Spot(-1200),
        ranges=("point-blank",),
        orders=(Fire(guns=2), Turn(way=-1)),
        cargo={"cafe-noir": 3},
        under_sail=False,
    )


def test_every_problem_has_its_path():
    typed = {
        "name": "Much too long",
        "at": {},
        "ranges": ["a", "?!"],
        "orders": [{"kind": "fire", "guns": "10"}, {"kind": "fyre"}, {}],
        "cargo": {"Tea": "1", "tea": "1.5"},
        "pair": ["1"],
        "undersail": "no",
    }
    assert problems(typed) == {
        "name": "the limit is 8 characters, and this has 13",
        "at.x": '"x" is missing',
        "ranges.1": '"?!" needs a letter or a digit',
        "orders.0.guns": "must be 9 or less",
        "orders.1.kind": 'unknown kind "fyre"; did you mean "fire"?',
        "orders.2": '"kind" is missing',
        "cargo.tea": 'enter a whole number, not "1.5"',
        "pair": "expected 2 items, found 1",
        "undersail": 'unknown key "undersail"; did you mean "under_sail"?',
    }
    assert problems({"name": "Sunk"}) == {"under_sail": "it has sunk"}


@pytest.mark.parametrize(
    "typed", ["1.5", "1,5", "0,500", "1e3", "0x10", "2²", "--1", True, 1.0, []]
)
def test_a_number_is_never_guessed(typed):
    assert problems(typed, int)[""].startswith("enter a whole number")


def test_limits():
    assert decode(int, "-999,999,999") == -999_999_999
    assert problems(10**9, int) == {"": "the limit is 999,999,999"}
    assert "whole number" in problems("9" * 5000, int)[""]
    assert "limit is 3 items" in problems({"name": "A", "ranges": "a, b, c, d"})["ranges"]
    assert len(problems(["x"] * 100_000, tuple[int, ...])) == MOST_PROBLEMS
    assert "half of a character" in problems("\ud83d", str)[""]


def test_defaults_are_left_out_but_tags_stay():
    ship = Ship(name="Gull", orders=(Turn(),))
    assert encode(ship) == {"name": "Gull", "orders": [{"kind": "hard-turn"}]}


numbers, ids = st.integers(-9999, 9999), st.sampled_from(["a", "null", "point-blank"])
ships = st.builds(
    Ship,
    name=st.sampled_from(["No", "null", "~", "010", "<b>", " é "]),
    at=st.none() | st.builds(Spot, numbers, st.text()),
    ranges=st.lists(ids, max_size=3).map(tuple),
    orders=st.lists(
        st.builds(Fire, guns=st.integers(1, 9)) | st.builds(Turn, way=st.integers(-1, 1))
    ).map(tuple),
    cargo=st.dictionaries(ids, numbers),
    pair=st.tuples(numbers, st.booleans()),
    seen=st.frozensets(numbers),
    under_sail=st.booleans(),
)


@seeded
@given(ships)
def test_what_is_written_reads_back(ship):
    assert decode(Ship, encode(ship)) == ship


keys = st.sampled_from([*Ship.__annotations__, "kind", "guns", "way", "x", ""])
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "fire", "3"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
    max_leaves=12,
)


@seeded
@given(st.dictionaries(keys, junk, max_size=2))
def test_any_data_gives_a_value_or_a_problem(data):
    try:
        ship = decode(Ship, {"name": "Gull", **data})
    except Invalid as error:
        assert all(problem.path and problem.message for problem in error.problems)
    else:
        assert decode(Ship, encode(ship)) == ship
