"""Ways for a secret to show on the public site that only the whole campaign reveals."""

from collections.abc import Iterator

from campaign_widgets.engine.engines import engine_named
from campaign_widgets.engine.errors import Invalid, Problem

from ..campaign import Campaign, Fault
from .documents import Library, linked_files, named_secret
from .edition import files_in_rules, public_rule_sets, secret_keys
from .secrets import is_public, secret_message
from .syntax import line_of


def leak_problems(campaign: Campaign, library: Library) -> Iterator[Fault]:
    yield from _unmarked_files(campaign)
    yield from _links_to_secret_files(campaign, library)
    yield from _public_play_problems(campaign)


def _unmarked_files(campaign: Campaign) -> Iterator[Fault]:
    """A gm-only folder hides pages, so a GM may expect it to hide YAML too."""
    files = [(campaign.sources[name], s.gm_only) for name, s in campaign.rule_sets.items()]
    files += [(file.source, file.scenario.gm_only) for file in campaign.scenarios.values()]
    for source, marked in files:
        if named_secret(source.file) and not marked:
            yield Fault(source.file, 1, "a name or folder does not hide it; add `gm_only: true`")


def _links_to_secret_files(campaign: Campaign, library: Library) -> Iterator[Fault]:
    """Plain Markdown and HTML links, which name a page by its path."""
    secret = secret_keys(campaign, library)
    for path, document in library.documents.items():
        for mark, key in linked_files("" if document.secret else document.source, path):
            if key in secret or named_secret(key):
                yield Fault(document.file, line_of(mark), secret_message(key))
    for place, field, mark, key in files_in_rules(campaign):
        if (key in secret or named_secret(key)) and is_public(place, field):
            problem = Problem(field, secret_message(key)).under(*place.path)
            yield campaign.sources[place.rule_set.id].fault(problem, mark[0])


def _public_play_problems(campaign: Campaign) -> Iterator[Fault]:
    """The public widgets must work without the secrets, and so must their scenarios."""
    for name, public in public_rule_sets(campaign).items():
        source = campaign.sources[name]
        example = campaign.scenarios.get(public.example)
        if example and example.scenario.gm_only:
            yield source.fault(Problem(("example",), secret_message(example.id)))
        if not public.engine or name in campaign.unread or public == campaign.rule_sets[name]:
            continue
        engine = engine_named(public.engine)
        try:
            engine.check_rules(public)
        except Invalid as error:
            # Its paths count public entries only, so they do not fit the file.
            for problem in error.problems:
                cause = f"without its GM-only entries, {problem.message}"
                yield source.fault(Problem(("engine",), cause))
            continue
        for file in campaign.scenarios.values():
            if file.scenario.rules == name and not file.scenario.gm_only:
                try:
                    engine.read_scenario(public, file.data)
                except Invalid as error:
                    cause = "this uses a GM-only entry; give the scenario `gm_only: true` too"
                    yield from (file.source.fault(Problem(p.path, cause)) for p in error.problems)
