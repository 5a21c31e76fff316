"""Ways for a secret to show on the public site that only the whole campaign reveals."""

from collections.abc import Iterator

from campaign_widgets.engine.engines import engine_named
from campaign_widgets.engine.errors import Invalid, Problem
from campaign_widgets.engine.words import quoted, slug

from ..campaign import Campaign, Fault
from .catalog import split_tool
from .documents import Library
from .edition import files_in_rules, public_rule_sets, secret_keys, used_only_by_secrets
from .links import FileLink, page_key
from .secret_marks import SECRET_FOLDER, in_secret_folder, named_secret, titled_secret
from .secrets import NAME_HIDES_NOTHING, is_public, secret_message
from .syntax import line_of, marks


def leak_problems(campaign: Campaign, library: Library) -> Iterator[Fault]:
    yield from _unmarked_files(campaign)
    yield from _unmarked_scenarios(campaign, library)
    yield from _hidden_only_by_the_folder(campaign, library)
    yield from _links_to_secret_files(campaign, library)
    yield from _public_play_problems(campaign)


def _unmarked_files(campaign: Campaign) -> Iterator[Fault]:
    """A gm-only folder hides pages, so a GM may expect it to hide YAML too."""
    files = [(campaign.sources[name], s.gm_only) for name, s in campaign.rule_sets.items()]
    files += [(file.source, file.scenario.gm_only) for file in campaign.scenarios.values()]
    for source, marked in files:
        if named_secret(source.file) and not marked:
            yield Fault(source.file, 1, "a name or folder does not hide it; add `gm_only: true`")


def _unmarked_scenarios(campaign: Campaign, library: Library) -> Iterator[Fault]:
    """A tracker offers every scenario, which would include the ambush on a secret page.

    The scenario needs a mark of its own, since that page may be missing where the site is built.
    """
    embedded: dict[bool, dict[str, str]] = {True: {}, False: {}}
    for page in library.every_page.values():
        tools = (split_tool(m["target"]) for m in marks(page.source) if m["bang"] and page.has(m))
        embedded[page.secret].update((slug(subject), page.file) for tool, subject in tools if tool)
    for name, file in campaign.scenarios.items():
        rule_set = campaign.rule_sets[file.scenario.rules]
        if file.scenario.gm_only or rule_set.gm_only:
            continue
        if titled_secret(file.scenario.name):
            yield file.source.fault(Problem(("name",), NAME_HIDES_NOTHING))
        elif name in embedded[True] and name not in embedded[False] and name != rule_set.example:
            cause = (
                f"only GM-only pages, such as {embedded[True][name]}, embed this scenario; "
                "add `gm_only: true`, or embed it on a public page too"
            )
            yield Fault(file.source.file, 1, cause)


def _hidden_only_by_the_folder(campaign: Campaign, library: Library) -> Iterator[Fault]:
    """Where the gm-only folder is missing, nothing would say that these files are secret."""
    if not any(map(in_secret_folder, library.every_page)):
        return
    files = {
        page_key(p) for p in used_only_by_secrets(campaign, library) if p not in library.secret
    }
    files -= {link.key for _, _, link in files_in_rules(campaign)}
    files -= {link.key for path, _, link in library.links() if not in_secret_folder(path)}
    for _, page, link in library.links():
        if link.key in files:
            cause = (
                f"move {quoted(link.key)} into the {SECRET_FOLDER} folder; "
                "a build without that folder would publish it"
            )
            yield Fault(page.file, line_of(link.mark), cause)


def _links_to_secret_files(campaign: Campaign, library: Library) -> Iterator[Fault]:
    """Plain Markdown and HTML links, which name a page by its path."""
    secret = secret_keys(campaign, library)

    def secret_in(link: FileLink) -> str:
        return next((key for key in link.keys if key in secret or named_secret(key)), "")

    for _, page, link in library.links():
        if not page.secret and (key := secret_in(link)):
            yield Fault(page.file, line_of(link.mark), secret_message(key))
    for place, field, link in files_in_rules(campaign):
        if (key := secret_in(link)) and is_public(place, field):
            problem = Problem(field, secret_message(key)).under(*place.path)
            yield campaign.sources[place.rule_set.id].fault(problem, link.mark[0])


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
