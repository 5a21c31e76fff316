"""What a GM types into a check's calculator, read into an attempt for each roller."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from campaign_widgets.dice.asking import Term
from campaign_widgets.dice.attempts import MOST_DICE_TERMS, Attempt, DiceTerm
from campaign_widgets.dice.check_parts import MOST_IN_POOL, Modifier
from campaign_widgets.dice.notation import read_dice
from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid, Path, Problem, RuleError, refuse
from campaign_widgets.reading.records import record, spec
from campaign_widgets.reading.scalars import fail
from campaign_widgets.reading.words import slug, unknown

from .entries import DeclaredCheck
from .groups import must_pass

EDGES = {"normal": 0, "advantage": 1, "disadvantage": -1}
USUAL_GROUP = 4


@record
class Roller:
    name: str = spec(default="", max_length=60)
    bonus: int = spec(default=0, ge=-999, le=999)
    pool: int | None = spec(default=None, ge=0, le=MOST_IN_POOL)
    roll: Literal["normal", "advantage", "disadvantage"] = "normal"


@record
class Inputs(Roller):
    """Situations and modifiers go by name, so that a link outlives a reordering of the rules."""

    extra: int = spec(default=0, ge=-999, le=999)
    opponent: int = spec(default=0, ge=-999, le=999)
    opponent_pool: int | None = spec(default=None, ge=0, le=MOST_IN_POOL)
    situation: str = ""
    modifiers: dict[str, Any] = spec(default_factory=dict, max_length=200)
    rollers: tuple[Roller, ...] = spec(default=(), max_length=20)
    must_pass: int | None = spec(default=None, ge=1)


class Rolls(NamedTuple):
    """One attempt, or a group's."""

    attempts: tuple[Attempt, ...]
    must_pass: int = 1


def key_of(modifier: Modifier) -> str:
    # The prefix keeps a name that is all digits from reading as an index.
    return f"if-{slug(modifier.name)}"


def usual_option(modifier: Modifier) -> str:
    """The option that a calculator opens on: the first that changes least."""

    def change(name: str) -> tuple[bool, int]:
        value = modifier.options[name]
        return (True, 0) if isinstance(value, str) else (False, abs(value))

    return min(modifier.options, key=change, default="")


def usual_inputs(check: DeclaredCheck) -> dict[str, Any]:
    return {"rollers": [{} for _ in range(USUAL_GROUP)]} if check.group else {}


def read_inputs(check: DeclaredCheck, data: Any) -> Rolls:
    """Raises `Invalid`, with the path of each field at fault."""
    typed: Inputs = decode(Inputs, data)
    problems: list[Problem] = []

    def noting(path: Path, read: Callable[..., Any], *given: Any) -> Any:
        try:
            return read(*given)
        except Invalid as error:
            problems.extend(problem.under(*path) for problem in error.problems)
        except RuleError as error:
            problems.append(Problem(path, str(error)))

    added = _Added(check.id)
    for modifier in check.modifiers:
        key = key_of(modifier)
        noting(("modifiers", key), added.take, modifier, typed.modifiers.get(key))
    if typed.extra and check.takes_bonus:
        added.terms.append(Term("Other modifier", typed.extra))
    against = noting(("situation",), _against, check, typed)
    opponent_pool = typed.opponent_pool if check.pool and check.opposed_by else None
    noting(("opponent_pool",), check.dice, opponent_pool)
    attempts = []
    for index, roller in enumerate(typed.rollers if check.group else (typed,)):
        pool = None
        if check.pool:
            pool = (check.first_dice.dice if roller.pool is None else roller.pool) + added.dice
            noting(("rollers", index, "pool") if check.group else ("pool",), check.dice, pool)
        own = [Term(check.skill or "Bonus", roller.bonus)] if check.takes_bonus else []
        label = roller.name.strip() or f"Roller {index + 1}"
        attempt = Attempt(
            check=check,
            label=label if check.group else _label(check, roller),
            terms=(*own, *added.terms),
            dice_terms=tuple(added.dice_terms),
            against=against,
            edge=EDGES[roller.roll],
            pool=pool,
            opponent_pool=opponent_pool,
        )
        attempts.append(attempt)
    needed = (typed.must_pass or must_pass(check.group, len(attempts))) if check.group else 1
    if not attempts:
        problems.append(Problem(("rollers",), "add a roller"))
    elif needed > len(attempts):
        problems.append(Problem(("must_pass",), f"must be from 1 to {len(attempts)}"))
    refuse(problems)
    return Rolls(tuple(attempts), needed)


def _label(check: DeclaredCheck, roller: Roller) -> str:
    name = roller.name.strip()
    return f"{name}’s {check.skill or 'roll'}" if name else check.skill or "Roll"


class _Added:
    """What the chosen modifiers add: numbers, dice to add to the total, and dice for the pool."""

    def __init__(self, rule: str) -> None:
        self.rule = rule
        self.terms: list[Term] = []
        self.dice_terms: list[DiceTerm] = []
        self.dice = 0

    def take(self, modifier: Modifier, typed: Any) -> None:
        if modifier.is_menu:
            name = _option(modifier.options, typed or usual_option(modifier))
            self._add(f"{modifier.name}: {name}", modifier.options[name], 1)
            return
        times = decode(bool if modifier.up_to == 1 else int, typed) if typed else 0
        if not 0 <= times <= modifier.up_to:
            fail(f"must be from 0 to {modifier.up_to}")
        self.dice += (modifier.dice or 0) * times
        if times and modifier.bonus is not None:
            self._add(modifier.name, modifier.bonus, times)

    def _add(self, label: str, value: int | str, times: int) -> None:
        if isinstance(value, int):
            label += f" × {times}" if times > 1 else ""
            self.terms.append(Term(label, value * times, self.rule))
        elif len(self.dice_terms) + times > MOST_DICE_TERMS:
            fail(f"a roll may have {MOST_DICE_TERMS} modifiers that are dice")
        else:
            self.dice_terms += [DiceTerm(label, read_dice(value), self.rule)] * times


def _option(options: dict[str, Any], chosen: Any) -> str:
    name: str = decode(str, chosen or next(iter(options)))
    if name not in options:
        fail(unknown("option", name, options))
    return name


def _against(check: DeclaredCheck, typed: Inputs) -> tuple[Term, ...]:
    if check.dcs:
        name = _option(check.dcs, typed.situation)
        return (Term(f"DC: {name}", check.dcs[name], check.id),)
    if check.opposed_by:
        return (Term(f"Opponent’s {check.opposed_by}", typed.opponent),)
    return () if check.dc is None else (Term("DC", check.dc, check.id),)
