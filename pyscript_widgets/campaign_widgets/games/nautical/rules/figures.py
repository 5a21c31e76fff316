"""Numbers from books that we lack. Each is asked for once, and then kept in the chase."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from campaign_widgets.dice.asking import OTHERS, Dice, Question, Who
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import RuleError

from .roles import Role
from .rules import Rules
from .setting import MOST
from .state import Figure, ShipChase, put


class Need(NamedTuple):
    """A figure, and where it is kept: on a ship's sheet, on one of her batteries, or by `key`."""

    question: Question
    key: str
    ship: int | None = None
    battery: int | None = None

    def known(self, chase: ShipChase) -> str | None:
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

    def remember(self, chase: ShipChase, answer: str) -> ShipChase:
        is_dice = self.question.kind == "dice"
        value: Any = str(read_dice(answer)) if is_dice else decode(int, answer)
        if self.ship is None:
            figure = Figure(self.key, str(value), self.question.label, is_dice)
            return chase._replace(
                figures=(*(f for f in chase.figures if f.key != self.key), figure)
            )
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
    label = f"Damage of {chase.name(ship)}’s {chase.sheets[ship].guns[battery].weight} lb guns"
    question = _question(label, "dice", rules.books.cannon_damage, rules.books.id)
    return Need(question, "damage", ship, battery)


def weapon_damage(rules: Rules, weapon: str) -> Need:
    return Need(_question(f"{rules.name(weapon)} damage", "dice", rule=weapon), f"damage/{weapon}")


def _by_conditions(rules: Rules, what: str, kind: Literal["number", "dice"], *ids: str) -> Need:
    conditions = ", ".join(rules.name(entry) for entry in ids if entry)
    label = f"{what} ({conditions})" if conditions else what
    return Need(_question(label, kind, rules.books.crash, Role.CRASH_CHECK), "/".join((what, *ids)))


def crash_dc(rules: Rules, chase: ShipChase) -> Need:
    return _by_conditions(rules, "Crash DC", "number", chase.terrain, chase.surface, chase.speed)


def crash_damage(rules: Rules, chase: ShipChase, speed: str) -> Need:
    return _by_conditions(rules, "Crash damage", "dice", chase.terrain, chase.surface, speed)


def collision_damage(rules: Rules, obstacle: str, size: str, speed: str) -> Need:
    return _by_conditions(rules, "Collision damage", "dice", size, obstacle, speed)


def speed_modifier(rules: Rules, speed: str, on: Literal["AC", "rolls"]) -> Need:
    """It is 0 until the GM enters it, and is never asked for."""
    label = f"{rules.name(speed) or 'Speed'} modifier to {on}"
    return Need(Question(label, hint=rules.books.speed, rule=Role.SPEED), f"{on}/{speed}")


def with_speed_modifiers(rules: Rules, chase: ShipChase, ac: int, rolls: int) -> ShipChase:
    """The chase with the modifiers of its present speed category."""
    on_ac, on_rolls = (
        speed_modifier(rules, chase.speed, "AC"),
        speed_modifier(rules, chase.speed, "rolls"),
    )
    for need, value in ((on_ac, ac), (on_rolls, rolls)):
        if value != int(need.known(chase) or 0):
            chase = need.remember(chase, str(value))
    return chase
