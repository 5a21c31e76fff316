"""Declared checks, as the generator sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign_widgets.dice.asking import Term
from campaign_widgets.dice.attempts import Attempt, written
from campaign_widgets.dice.check_parts import Modifier
from campaign_widgets.model.characters import SkillCheck
from campaign_widgets.model.engine import AsProse, EntryEngine, Grid, Report, Surroundings, TableUse
from campaign_widgets.reading.errors import RuleError
from campaign_widgets.reading.words import percent, signed

from .characters import skill_checks
from .entries import DeclaredCheck
from .groups import IN_WORDS
from .inputs import read_inputs, usual_inputs
from .wording import adds, bands, each_adds, natural_rule

SCREEN_BONUSES = (0, 3, 6, 9, 12)
SMALL_BONUSES = (-1, 0, 1, 2, 3)


class CheckEngine(EntryEngine[DeclaredCheck]):
    entry_type = DeclaredCheck
    menu_title = "Check calculators"
    hint = "The odds of this check"

    def tables_used(self, entry: DeclaredCheck) -> Iterator[TableUse]:
        if entry.dc_table:
            yield TableUse(("dc_table",), entry.dc_table, entry.dc_column)
        for index, modifier in enumerate(entry.modifiers):
            if modifier.table:
                yield TableUse(("modifiers", index, "table"), modifier.table, modifier.column)

    def standalone(self, entry: DeclaredCheck, around: Surroundings) -> DeclaredCheck:
        modifiers = tuple(
            replace(m, table="", options={**around.numbers(m.table, m.column)}) if m.table else m
            for m in entry.modifiers
        )
        outcomes = tuple(replace(o, text=around.plain(o.text)) for o in entry.outcomes)
        dcs = around.numbers(entry.dc_table, entry.dc_column) if entry.dc_table else entry.dcs
        return replace(entry, dc_table="", dcs=dcs, modifiers=modifiers, outcomes=outcomes)

    def stat_lines(self, entry: DeclaredCheck, literal: AsProse) -> list[tuple[str, str]]:
        pool = f"A die for each point of {entry.pool}." if entry.pool else ""
        if entry.empty_pool:
            pool += f" With none, roll {entry.empty_pool}."
        lines = {
            "Dice": entry.roll,
            "Pool": pool,
            "Group": f"{IN_WORDS[entry.group]} must succeed." if entry.group else "",
            "Ties": entry.tie_rule if entry.opposed_by else "",
            "Natural rolls": natural_rule(entry),
        }
        own = [(label, literal(words)) for label, words in lines.items() if words]
        return own + [(m.name, _described(m, literal)) for m in entry.modifiers]

    def grids(self, entry: DeclaredCheck, literal: AsProse) -> tuple[Grid, ...]:
        if not entry.outcomes:
            return ()
        titles = ["Outcome", "Roll"]
        if any(outcome.text for outcome in entry.outcomes):
            titles.append("What happens")
        rows = tuple(
            (literal(band.outcome.name), band.span, band.outcome.text)[: len(titles)]
            for band in bands(entry)
        )
        return (Grid(f"Outcomes of {entry.name}", tuple(titles), rows),)

    def skill_checks(self, entry: DeclaredCheck) -> Iterator[SkillCheck]:
        return skill_checks(entry)

    def odds(self, entry: DeclaredCheck) -> Report:
        """As its calculator opens: no bonus, and the first situation."""
        attempt = read_inputs(entry, usual_inputs(entry)).attempts[0]
        chances, outcomes = attempt.chances(), dict[str, float]()
        for band in bands(entry):
            outcomes[band.outcome.name] = outcomes.get(band.outcome.name, 0) + chances[band.place]
        figures = {"outcomes": outcomes} | (
            {"success": attempt.success} if entry.can_succeed else {}
        )
        rows = tuple((name, percent(chance)) for name, chance in outcomes.items())
        note = f"For one roller with {written(attempt.dice)} and no bonus"
        note += f": {next(iter(entry.dcs))}." if entry.dcs else "."
        return Report(figures, (Grid(entry.name, ("Outcome", "Chance"), rows, note),))

    def screen(self, entries: Sequence[DeclaredCheck]) -> tuple[Grid, ...]:
        plain = [check for check in entries if check.has_target and not check.pool]
        others = [check for check in entries if check.pool or not check.has_target]
        grids = [_by_skill(check, *target) for check in others for target in _targets(check)]
        if plain:
            rows = tuple(_row(check, *target) for check in plain for target in _targets(check))
            note = "The chance of success, by total modifier."
            if any(check.opposed_by for check in plain):
                note += " For an opposed check, take away the opponent's."
            titles = ("Check", *map(signed, SCREEN_BONUSES))
            grids.insert(0, Grid("Odds of each check", titles, rows, note))
        return tuple(grids)


def _described(modifier: Modifier, literal: AsProse) -> str:
    if modifier.table:
        return f"[[{modifier.table}]]"
    options = (f"{name} {adds(value)}" for name, value in modifier.options.items())
    return literal(", ".join(options) or each_adds(modifier))


def _targets(check: DeclaredCheck) -> list[tuple[str, int]]:
    name = f"{check.name}, each roller" if check.group else check.name
    if check.opposed_by:
        return [(f"{name} (opposed)", 0)]
    if check.dc is not None:
        return [(f"{name} (DC {check.dc})", check.dc)]
    return [(f"{name}: {case} (DC {dc})", dc) for case, dc in check.dcs.items()] or [(name, 0)]


def _attempt(check: DeclaredCheck, against: int, bonus: int, pool: int | None = None) -> Attempt:
    return Attempt(check=check, terms=(Term("", bonus),), against=(Term("", against),), pool=pool)


def _cell(attempt: Attempt, place: int | None = None) -> str:
    """The chance of one outcome, or of success. A dash if the dice are too many."""
    try:
        return percent(attempt.success if place is None else attempt.chances()[place])
    except RuleError:
        return "—"


def _row(check: DeclaredCheck, label: str, against: int) -> tuple[str, ...]:
    return label, *(_cell(_attempt(check, against, bonus)) for bonus in SCREEN_BONUSES)


def _by_skill(check: DeclaredCheck, label: str, against: int) -> Grid:
    """Each outcome's chance, by the size of the pool or else by modifier."""
    if check.pool:
        start = max(1, check.first_dice.dice - 2)
        columns = {str(size): _attempt(check, against, 0, size) for size in range(start, start + 5)}
    else:
        columns = {signed(bonus): _attempt(check, against, bonus) for bonus in SMALL_BONUSES}
    rows = tuple(
        (band.outcome.name, *(_cell(attempt, band.place) for attempt in columns.values()))
        for band in bands(check)
    )
    note = "By the number of dice." if check.pool else "By total modifier."
    if check.opposed_by:
        note += f" The opponent rolls {check.first_dice.dice}."
    return Grid(f"Odds of {label}", ("Outcome", *columns), rows, note)


ENGINE = CheckEngine()
