"""Numbers from books. One that no sheet or rule gives is asked for, and kept in the chase."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from campaign_widgets.dice.asking import OTHERS, Dice, Question, Who
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import RuleError

from .book_entries import look_up
from .roles import Role
from .rules import Rules
from .setting import MOST, Speed, Weapon
from .state import Figure, ShipChase, put

SpeedModifies = Literal["AC", "rolls"]
SPEED_MODIFIES: tuple[SpeedModifies, ...] = ("AC", "rolls")


class Need(NamedTuple):
    """A figure, and where it is kept: on a ship's sheet, on one of her batteries, or by `key`."""

    question: Question
    key: str
    ship: int | None = None
    battery: int | None = None
    ruled: str | None = None  # What the rules give. The chase's own figure comes first.

    def known(self, chase: ShipChase) -> str | None:
        return self._kept(chase) or self.ruled

    def _kept(self, chase: ShipChase) -> str | None:
        if self.ship is None:
            return next((f.value for f in chase.figures if f.key == self.key), None)
        sheet = chase.sheets[self.ship]
        value = getattr(sheet if self.battery is None else sheet.guns[self.battery], self.key)
        return None if value is None else str(value).strip() or None

    def number(self, chase: ShipChase) -> int:
        """For a roll that cannot be set up without it."""
        if (value := self.known(chase)) is None:
            raise Unknown(self)
        return int(value)

    def costing(self, chase: ShipChase) -> str:
        """For the end of an outcome: its damage, if that is known."""
        return f" ({damage} damage)" if (damage := self.known(chase)) else ""

    def remember(self, chase: ShipChase, answer: str) -> ShipChase:
        is_dice = self.question.kind == "dice"
        value: Any = str(read_dice(answer)) if is_dice else decode(int, answer)
        if self.ship is None:
            figure = Figure(self.key, str(value), self.question.label, is_dice)
            return chase._replace(figures=(*forget(chase, self.key).figures, figure))
        sheet, change = chase.sheets[self.ship], {self.key: value}
        if self.battery is not None:
            battery = replace(sheet.guns[self.battery], **change)
            change = {"guns": put(sheet.guns, self.battery, battery)}
        return chase._replace(sheets=put(chase.sheets, self.ship, replace(sheet, **change)))

    def learn(self, chase: ShipChase, dice: Dice) -> ShipChase:
        """The chase with this figure in it."""
        known = self.known(chase) is not None
        return chase if known else self.remember(chase, dice.ask(self.question))

    def roll(
        self, chase: ShipChase, dice: Dice, label: str, who: Who = OTHERS
    ) -> tuple[ShipChase, int]:
        """Damage that nobody deals is the GM's to roll."""
        chase = self.learn(chase, dice)
        return chase, dice.amount(
            label, read_dice(self.known(chase) or "0"), self.question.rule, who
        )


def forget(chase: ShipChase, key: str) -> ShipChase:
    return chase._replace(figures=tuple(figure for figure in chase.figures if figure.key != key))


class Unknown(RuleError):
    """Odds that need a figure which nobody has entered yet."""

    def __init__(self, need: Need) -> None:
        super().__init__(f"The odds need {need.question.label}.", need.question.rule)
        self.need = need


def _question(
    label: str, kind: Literal["number", "dice"], source: str = "", rule: str = ""
) -> Question:
    hint = f"See {source}. " if source else ""
    return Question(label, kind, hint + "The chase will remember it.", low=0, high=MOST, rule=rule)


def ship_ac(chase: ShipChase, ship: int) -> Need:
    return Need(_question(f"{chase.name(ship)}’s AC", "number"), "ac", ship)


def crew_ac(chase: ShipChase, ship: int) -> Need:
    return Need(_question(f"{chase.name(ship)}’s crew’s AC", "number"), "crew_ac", ship)


def height(chase: ShipChase, ship: int) -> Need:
    label = f"Height of a fall from {chase.name(ship)}, in feet"
    return Need(_question(label, "number", rule=Role.FALLS), "height", ship)


def ram_damage(rules: Rules, chase: ShipChase, ship: int) -> Need:
    label = f"{chase.name(ship)}’s ram damage"
    return Need(
        _question(label, "dice", rules.books.ram_damage, rules.books.id), "ram_damage", ship
    )


def gun_damage(rules: Rules, chase: ShipChase, ship: int, battery: int) -> Need:
    weight = chase.sheets[ship].guns[battery].weight
    label = f"Damage of {chase.name(ship)}’s {weight} lb guns"
    question = _question(label, "dice", rules.books.cannon_damage, rules.books.id)
    return Need(question, "damage", ship, battery, look_up(rules.cannon, "damage", str(weight)))


def weapon_damage(chase: ShipChase, ship: int, weapon: Weapon) -> Need:
    """`ship` is the one whose sheet arms the shooter."""
    question = _question(f"{weapon.name} damage", "dice", rule=weapon.id)
    for arms in chase.sheets[ship].weapons:
        if arms.weapon == weapon.id and arms.damage.strip():
            return Need(question, "", ruled=arms.damage.strip())
    return Need(question, f"damage/{weapon.id}", ruled=weapon.damage.strip() or None)


def _by_conditions(rules: Rules, what: str, kind: Literal["number", "dice"], *ids: str) -> Need:
    conditions = ", ".join(rules.name(entry) for entry in ids if entry)
    label = f"{what} ({conditions})" if conditions else what
    return Need(_question(label, kind, rules.books.crash, Role.CRASH_CHECK), "/".join((what, *ids)))


def crash_dc(rules: Rules, chase: ShipChase) -> Need:
    ids = chase.terrain, chase.surface, chase.speed
    need = _by_conditions(rules, "Crash DC", "number", *ids)
    return need._replace(ruled=look_up(rules.crashes, "dc", *ids))


def crash_damage(rules: Rules, chase: ShipChase, speed: str) -> Need:
    ids = chase.terrain, chase.surface, speed
    need = _by_conditions(rules, "Crash damage", "dice", *ids)
    return need._replace(ruled=look_up(rules.crashes, "damage", *ids))


def collision_damage(rules: Rules, obstacle: str, size: str, speed: str) -> Need:
    need = _by_conditions(rules, "Collision damage", "dice", size, obstacle, speed)
    return need._replace(ruled=look_up(rules.collisions, "damage", size, obstacle, speed))


def speed_modifier(rules: Rules, speed: str, on: SpeedModifies) -> Need:
    """It is never asked for: without one, it is 0."""
    label = f"{rules.name(speed) or 'Speed'} modifier to {on}"
    entry, ruled = rules.rule_set.by_id.get(speed), None
    if isinstance(entry, Speed):
        ruled = entry.ac_modifier if on == "AC" else entry.roll_modifier
    question = Question(label, hint=rules.books.speed, rule=Role.SPEED)
    return Need(question, f"{on}/{speed}", ruled=str(ruled or 0))


def speed_bonus(rules: Rules, chase: ShipChase, on: SpeedModifies) -> int:
    return speed_modifier(rules, chase.speed, on).number(chase)


def with_speed_modifiers(
    rules: Rules, chase: ShipChase, ac: int | None, rolls: int | None
) -> ShipChase:
    """The chase with the modifiers of its present speed category. A blank one is the rules'."""
    for on, value in zip(SPEED_MODIFIES, (ac, rolls), strict=True):
        need = speed_modifier(rules, chase.speed, on)
        if value is None or str(value) == need.ruled:
            chase = forget(chase, need.key)
        elif value != need.number(chase):
            chase = need.remember(chase, str(value))
    return chase
