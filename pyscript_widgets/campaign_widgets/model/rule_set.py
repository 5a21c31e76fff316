"""A rule set as a GM writes it: sections of entries and tables, and the rulings on them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from campaign_widgets.reading.errors import Path
from campaign_widgets.reading.records import Id, Prose, record, spec
from campaign_widgets.reading.words import slug

from .roll_table import RollTable

_EXPLAINS = "Its role: the part of the engine's play whose explanations link to it."


@record
class Named:
    """Anything with a heading and a stable link. Ids are unique within a rule set."""

    name: str = spec("The heading that readers see.", min_length=1, max_length=200)
    id: Id = spec("Stable name for links. By default, made from the name.", default="")
    aliases: tuple[str, ...] = spec("Other words that search should find it by.", default=())
    summary: Prose = spec("One line, shown in lists, previews and search.", default="")
    text: Prose = spec("The full text, in Markdown.", default="")
    gm_only: bool = spec("Leave it out of everything that is published.", default=False)
    gm_notes: Prose = spec("Text that only the GM edition shows.", default="")
    gm_fields: tuple[str, ...] = spec(
        "The names of its texts, stats or columns that only the GM edition shows.", default=()
    )

    def __post_init__(self) -> None:
        if not self.id:
            object.__setattr__(self, "id", slug(self.name))


@record
class Entry(Named):
    """One rule. An engine's subclasses add typed fields, and a `kind` or an `effect`."""

    stats: dict[str, Prose] = spec("Extra lines for the stat block.", default_factory=dict)
    explains: Id = spec(_EXPLAINS, default="")

    in_order = False
    """Whether entries of this type make a scale, so that a list can read "Long or less"."""

    def spelled_out(self, rule_set: "RuleSet") -> "Entry":
        """As pages show it, with what other entries decide: derived stats, and lists of "all"."""
        return self


@record
class DeclaredEntry(Entry):
    """An entry that a game plays by itself, in any rule set."""

    kind: str


@record
class ListFile:
    """A CSV or JSON file. A column may be nested, as `school.name`, or a pattern with `{}`."""

    file: str = spec("Its path from this rules file, inside `rules_data`.", min_length=1)
    gm_only: str = spec("The column whose ticks mark the GM-only rows.", default="")
    gm_fields: tuple[str, ...] = spec("Columns that only the GM edition shows.", default=())


@record
class RowFile(ListFile):
    """The file that holds a table's rows."""

    columns: dict[str, str] = spec(
        "Each heading, and the column under it. By default, all.", default_factory=dict
    )


@record
class EntryFile(ListFile):
    """A file with an entry in each row."""

    name: str = spec("The column of names. By default `name`, or else the first.", default="")
    id: str = spec("The column of ids, where names repeat.", default="")
    summary: str = spec("The column of summaries.", default="")
    text: str = spec("The column of texts.", default="")
    stats: dict[str, str] = spec(
        "Each stat's title, and its column. By default, all the others.", default_factory=dict
    )
    parts: dict[str, str] = spec(
        "Headings after the text, and the column under each.", default_factory=dict
    )


@record
class Table(Named):
    """Rows of its own, or a projection of entries, so that no number is written twice."""

    columns: tuple[str, ...] = spec(
        "Headings; with `of`, the fields to show.", default=(), max_length=50
    )
    rows: tuple[tuple[Prose, ...], ...] = spec("One list of cells for each row.", default=())
    rows_from: RowFile | None = spec("A CSV or JSON file of rows.", default=None)
    gm_rows: tuple[int, ...] = spec("Rows that only the GM edition shows, from 1.", default=())
    of: tuple[Id, ...] = spec("The sections or entries that make the rows.", default=())
    roll: str = spec(
        "Dice, such as d20, for the ranges in the first column. Or `any row`.", default=""
    )
    screen: bool = spec("Print it on the GM screen.", default=True)


@record
class Section(Named):
    """One page of the reference."""

    tables: tuple[Table, ...] = spec("Shown before the entries.", default=())
    entries: tuple[Entry, ...] = spec("The rules on this page.", default=())
    entries_from: EntryFile | None = spec("A CSV or JSON file of more entries.", default=None)


@record
class Ruling(Named):
    """What we play where the rules leave a gap. Its `text` is the reading that we use."""

    about: tuple[Id, ...] = spec("The entries that it is shown beside.", default=(), max_length=100)
    explains: Id = spec(_EXPLAINS, default="")
    question: Prose = spec("What the rules leave open.", default="")
    reason: Prose = spec("Why we read it this way.", default="")
    switch: Id = spec("For a switch, its name in a scenario's `rulings`.", default="")
    options: dict[Id, Prose] = spec("A switch's readings, by name.", default_factory=dict)
    choice: Id = spec("The option that this site plays. By default, the first.", default="")


E = TypeVar("E", bound=Named)


@record
class RuleSet(Named):
    """One file of rules."""

    format: int = spec("The version of this file format.", default=1, ge=1, le=1)
    engine: Id | None = spec(
        "Adds that engine's calculator and tracker, over this file's entries.", default=None
    )
    example: Id = spec("The scenario that the calculator and tracker open with.", default="")
    credits: tuple[Prose, ...] = spec("Books that these rules adapt or refer to.", default=())
    sections: tuple[Section, ...] = spec("The pages, in order.", default=())
    rulings: tuple[Ruling, ...] = spec("Readings of what the rules leave open.", default=())
    built_tables: tuple[RollTable, ...] = spec("The build fills this in.", default=())

    def walk(self) -> Iterator[tuple[Path, Named]]:
        """Every section, table, entry and ruling, with its place in the file."""
        for s, section in enumerate(self.sections):
            yield ("sections", s), section
            for t, table in enumerate(section.tables):
                yield ("sections", s, "tables", t), table
            for e, entry in enumerate(section.entries):
                yield ("sections", s, "entries", e), entry
        for r, ruling in enumerate(self.rulings):
            yield ("rulings", r), ruling

    @cached_property
    def by_id(self) -> dict[str, Named]:
        found: dict[str, Named] = {}
        for _, item in self.walk():
            # Of two with one id, only the second is reported as a mistake.
            found.setdefault(item.id, item)
        return found

    @cached_property
    def by_role(self) -> dict[str, Named]:
        return {role: item for item in self.by_id.values() if (role := role_of(item))}

    def cited(self, rule: str) -> Named | None:
        """What an explanation cites, by role or by id. So an id fills the role of its name."""
        return self.by_role.get(rule) or self.by_id.get(rule)

    def all(self, kind: type[E]) -> tuple[E, ...]:
        """Everything of one type, in the file's order."""
        return tuple(item for item in self.by_id.values() if isinstance(item, kind))

    def switch(self, name: str) -> Ruling | None:
        return next((ruling for ruling in self.rulings if ruling.switch == slug(name)), None)

    def mechanics(self) -> "RuleSet":
        """What play depends on, without the prose: the part that widgets and saves carry."""
        sections = tuple(
            replace(_bare(section), tables=(), entries=entries, entries_from=None)
            for section in self.sections
            if (entries := tuple(_bare(e) for e in section.entries if self._plays(e)))
        )
        rulings = tuple(
            replace(
                _bare(ruling), question="", reason="", options=dict.fromkeys(ruling.options, "")
            )
            for ruling in self.rulings
        )
        return replace(_bare(self), example="", credits=(), sections=sections, rulings=rulings)

    def _plays(self, entry: Entry) -> bool:
        """An engine has no use for plain entries, nor for those that another game plays."""
        declared = isinstance(entry, DeclaredEntry)
        return type(entry) is not Entry and not (self.engine and declared)


def role_of(item: Named) -> str:
    return item.explains if isinstance(item, Entry | Ruling) else ""


def _bare(item: E) -> E:
    bare = replace(item, aliases=(), summary="", text="", gm_notes="", gm_fields=())
    if isinstance(bare, Entry | Ruling) and bare.explains == bare.id:
        # The id says as much, and these rules stay equal to a save's copy that has no roles.
        bare = replace(bare, explains="")
    return replace(bare, stats={}) if isinstance(bare, Entry) else bare
