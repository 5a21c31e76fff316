"""What a view knows: its rules, where they are written, and how to link to them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup, escape

from campaign_widgets.dice.asking import Term, total
from campaign_widgets.dice.slow import Slow
from campaign_widgets.model.characters import SkillCheck
from campaign_widgets.model.engine import Engine
from campaign_widgets.model.rule_set import Entry, RuleSet, Ruling
from campaign_widgets.reading.codec import encode
from campaign_widgets.reading.words import numeral, percent, signed

from .background import BackgroundJob
from .party import Party
from .render import render

Tree = dict[str, Any]


@dataclass(eq=False, repr=False)
class Context:
    kind: str
    id: str
    root: str
    rule_set: RuleSet
    links: dict[str, str]
    pages: dict[str, str]
    scenarios: dict[str, Tree]
    scenario: str
    prepared: bool  # The page chose `scenario`: it is not the rule set's example.
    game: str
    scenario_engine: Engine | None  # None if the game plays single entries.
    read_rules: Callable[[str], RuleSet]  # For the copies of the rules that saves hold.
    tracker_kind: str = ""  # The `data-kind` of the game's tracker, if it has one.
    party: Party = field(default_factory=Party)
    earlier: dict[str, BackgroundJob] = field(default_factory=dict)
    jobs: dict[str, BackgroundJob] = field(default_factory=dict)

    @property
    def engine(self) -> Engine:
        assert self.scenario_engine, "this game plays single entries, and has no scenarios"
        return self.scenario_engine

    @property
    def working(self) -> bool:
        return any(job.running for job in self.jobs.values())

    def example(self) -> Tree:
        """The scenario that the widget opens with."""
        return self.scenarios.get(self.scenario) or self.engine.sample(self.rule_set)

    def tidy(self, data: Any) -> Tree:
        """A scenario's plain data, checked, with every name spelt as forms expect."""
        tree: Tree = encode(self.engine.read_scenario(self.rule_set, data))
        return tree

    def own_checks(self) -> list[SkillCheck]:
        """Every roll against a DC that these rules fix."""
        rules = self.rule_set
        found = (c for entry in rules.all(Entry) for c in self.engine.skill_checks(rules, entry))
        return list({check.label: check for check in found}.values())

    def render(self, template: str, /, **values: Any) -> Markup:
        return render(template, ctx=self, **values)

    def in_background(
        self, name: str, key: object, work: Callable[[], Slow[Any]] | None
    ) -> BackgroundJob:
        """Run `work` between taps. While `key` stays equal, its progress and result are kept."""
        job = self.earlier.get(name)
        if job is None or job.key != (self.rule_set, key):
            job = BackgroundJob(f"{self.id}-later-{name}", (self.rule_set, key), work)
        self.jobs[name] = job
        return job

    def link(self, rule: str, text: str = "") -> Markup:
        """Text linked to its rule, if the site has that rule. By default, the rule's name."""
        entry = self.rule_set.cited(rule)
        text = text or (entry.name if entry else "")
        if rule not in self.links or not text:
            return escape(text)
        kind = "cc-rule cc-ruling-link" if isinstance(entry, Ruling) else "cc-rule"
        href = escape(self.root + self.links[rule])
        return Markup(f'<a class="{kind}" href="{href}">{escape(text)}</a>')

    def terms(self, terms: Iterable[Term], label: str = "", base: bool = False) -> Markup:
        """A sum, one linked term a row. With `base`, as for a DC, the first has no plus sign."""
        terms = tuple(terms)
        rows = [
            f"<div><dt>{self.link(term.rule, term.label)}</dt>"
            f"<dd>{_figure(term.value, base and not index)}</dd></div>"
            for index, term in enumerate(terms)
        ]
        if label:
            figure = _figure(total(terms), base)
            rows.append(f'<div class="cc-total"><dt>{escape(label)}</dt><dd>{figure}</dd></div>')
        return Markup(f'<dl class="cc-terms">{"".join(rows)}</dl>' if rows else "")

    def sum(self, terms: Iterable[Term], base: bool = True) -> Markup:
        """The same on one line."""
        return Markup(
            " ".join(
                f'<span class="cc-term"><b>{_figure(term.value, base and not index)}</b> '
                f"{self.link(term.rule, term.label)}</span>"
                for index, term in enumerate(terms)
            )
        )

    def figure(self, label: str, value: str, tone: str = "neutral") -> Markup:
        """A big number with its label, for a `cc-figures` row."""
        return Markup('<div class="cc-figure cc-{}"><b>{}</b> <span>{}</span></div>').format(
            tone, value, label
        )

    def bar(self, label: str, chance: float, tone: str = "accent") -> Markup:
        """One outcome's chance, as a labelled bar."""
        return Markup(
            '<div class="cc-bar cc-{}"><span>{}</span> <b>{}</b>'
            '<i style="--share:{:.1%}"></i></div>'
        ).format(tone, label, percent(chance), chance)

    def notice(self, text: str, tone: str = "warn", rule: str = "") -> Markup:
        source = self.link(rule) if rule in self.links else ""
        return Markup('<p class="cc-notice cc-{}">{} {}</p>').format(tone, text, source)


def _figure(value: int, plain: bool) -> str:
    return numeral(value) if plain else signed(value)
