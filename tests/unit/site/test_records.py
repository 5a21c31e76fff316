"""A record, with its shared methods, behaves as the standard frozen dataclass does."""

from dataclasses import FrozenInstanceError, dataclass, replace
from itertools import product

import pytest

from campaign_widgets.reading.records import record, spec


@pytest.fixture(params=[record, dataclass(frozen=True, kw_only=True)], ids=["record", "dataclass"])
def kinds(request):
    @request.param
    class Ship:
        name: str
        crew: tuple = spec(default_factory=tuple)
        guns: int = spec(default=0)

        def __post_init__(self):
            object.__setattr__(self, "name", self.name.title())

    @request.param
    class Wreck(Ship):
        guns: int = 1

    return Ship, Wreck


def test_defaults_and_replacement(kinds):
    Ship, Wreck = kinds
    assert repr(Ship(name="gull")).endswith("Ship(name='Gull', crew=(), guns=0)")
    assert vars(replace(Wreck(name="a"), name="b")) == {"name": "B", "crew": (), "guns": 1}


def test_equal_only_with_the_same_class_and_fields(kinds):
    def fleet():
        options = product(kinds, "ab", [(), ("Ann",)])
        return [kind(name=name, crew=crew, guns=2) for kind, name, crew in options]

    assert fleet() == fleet()
    assert [a == b for a, b in product(fleet(), fleet())].count(True) == 8
    assert len({*fleet(), *fleet()}) == 8


def test_misuse_is_refused(kinds):
    Ship, _ = kinds
    for wrong in (lambda: Ship(), lambda: Ship("a"), lambda: Ship(name="a", masts=2)):
        with pytest.raises(TypeError):
            wrong()
    with pytest.raises(FrozenInstanceError):
        Ship(name="a").guns = 3
    with pytest.raises(FrozenInstanceError):
        del Ship(name="a").name
