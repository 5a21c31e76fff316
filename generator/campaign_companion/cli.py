"""The `companion` command. Each subcommand imports only what it needs, to start quickly."""

import gc
import io
import json
import sys
from pathlib import Path
from typing import Any

import click

from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import plural

FOLDER = click.Path(file_okay=False, path_type=Path)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Piped on Windows, output would otherwise have no minus sign or curly quote.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except CompanionError as error:
            click.echo(error, err=True)
        except BrokenPipeError:
            raise
        except OSError as error:
            click.echo(f"{error.filename}: {error.strerror}" if error.filename else error, err=True)
        ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="campaign-companion")
def main() -> None:
    """Turn a campaign's house rules into a searchable site with live odds.

    Run these in the campaign's folder. To see the site, run `mkdocs serve` there.
    """
    gc.set_threshold(100_000)  # What a command reads stays, so looking through it often is waste.


def _campaign_folder() -> Path:
    from .reading.campaign import RULES_FOLDER
    from .reading.config import find_config

    here = Path.cwd()
    if not (find_config(here) or (here / RULES_FOLDER).exists()):
        raise CompanionError(
            "This folder has no rules_data or mkdocs.yml. "
            "Go to your campaign's folder, or start one with: companion new DIR"
        )
    return here


@main.command()
@click.option("--all", "every", is_flag=True, help="List every note, not the first of each kind.")
def check(every: bool) -> None:
    """List the mistakes in the rules, scenarios and pages, and notes on what is left out."""
    from .checking.campaign import checked_campaign
    from .checking.menu import is_unusual
    from .checking.notes import listed, notes_on

    checked = checked_campaign(_campaign_folder())
    campaign = checked.manuscript.campaign
    if is_unusual(checked.manuscript.config):
        from .publishing.purpose import check_settings

        check_settings(campaign.folder)
    for line in listed(notes_on(checked.secrets), checked.manuscript, every):
        click.echo(line)
    sections = [s for rule_set in campaign.rule_sets.values() for s in rule_set.sections]
    entries = sum(len(section.entries) for section in sections)
    click.echo(
        f"No mistakes in {plural(len(campaign.rule_sets), 'rule set')} "
        f"({plural(entries, 'entry', 'entries')}), "
        f"{plural(len(campaign.scenarios), 'scenario')} and the pages."
    )


@main.command()
def secrets() -> None:
    """List what is withheld from players, and why."""
    from .checking.campaign import checked_campaign
    from .editions.edition import public_edition
    from .editions.withheld import count, withheld

    found = checked_campaign(_campaign_folder()).secrets
    items = withheld(found, public_edition(found))
    for item in items:
        click.echo(item)
    click.echo(count(items))


@main.command()
@click.argument("subject", metavar="FILE_OR_ID")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.option(
    "--best-play",
    type=click.IntRange(min=0),
    metavar="N",
    help="For a pursuit, also the chance with best play and at most N levels of exhaustion.",
)
def odds(subject: str, as_json: bool, best_play: int | None) -> None:
    """Work out the odds of a scenario file, or of the check or challenge with this id."""
    from .odds_report import odds_report
    from .terminal import grid_text

    report = odds_report(_campaign_folder(), subject, best_play)
    if as_json:
        click.echo(json.dumps(report.figures, indent=2))
    else:
        click.echo("\n\n".join(map(grid_text, report.grids)))


# An expression may start with a minus, and `-h` would be found inside `-2d20kh1`.
@main.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("expressions", metavar="EXPRESSION...", nargs=-1, required=True)
@click.option("--at-least", type=int, metavar="TOTAL", help="Also give the chance of this or more.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@click.pass_context
def dice(
    ctx: click.Context, expressions: tuple[str, ...], at_least: int | None, as_json: bool
) -> None:
    """Show the odds of dice such as "4d6kh3", or compare several."""
    from .dice_command import dice_report

    if option := next((word for word in expressions if word.startswith("--")), None):
        raise click.NoSuchOption(option, ctx=ctx)
    click.echo(
        ctx.get_help() if "-h" in expressions else dice_report(expressions, as_json, at_least)
    )


@main.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--name", default="", help="The site's title. By default, made from DIR.")
@click.option(
    "--rules/--no-rules", default=True, help="Whether to include the pursuit and nautical rules."
)
@click.option(
    "--source",
    metavar="URL",
    default="",
    help="The git URL that GitHub installs Campaign Companion from. By default, this copy's.",
)
@click.option(
    "--notes",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Notes that you already have, such as an Obsidian vault. None is changed.",
)
def new(folder: Path, name: str, rules: bool, source: str, notes: Path | None) -> None:
    """Start a campaign in DIR, ready to publish on GitHub Pages."""
    from .install_source import given_source, own_source
    from .starter import start_campaign
    from .starter.placement import IN_VAULT, obstacle, place

    source = given_source(source) if source else own_source()
    placement = place(folder, notes)
    for kept in start_campaign(placement, name, rules, source):
        click.echo(f"Kept your own {kept}.")
    if placement.campaign != folder.resolve():
        folder /= IN_VAULT
    where = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"Started a campaign. To see it:\n\n    cd {where}\n    mkdocs serve\n")
    if notes:
        click.echo(
            "None of your notes is public yet, unless it already says `publish: true`.\n"
            "To show players a note, give it that property. To show a folder, list it in\n"
            f"{folder / 'mkdocs.yml'}:\n\n"
            '    public_notes: [Lore, "Sessions/Recaps"]\n\n'
            "`companion secrets` lists what is withheld. Anyone can read every note in a\n"
            "public repository, so keep yours private.\n"
        )
    if in_the_way := obstacle(placement):
        click.echo(f"{in_the_way}\n")
    if source:
        click.echo(f"To publish, GitHub will install {source}\nREADME.md has the steps.")
    else:
        click.echo(
            "This copy did not come from a git URL that GitHub can reach. Before you publish,\n"
            "set COMPANION_SOURCE in .github/workflows/pages.yml, as that file describes."
        )


@main.command()
def schema() -> None:
    """Write the JSON Schemas that editors use into schemas/."""
    from .schema import schema_files

    folder = _campaign_folder()
    for name, text in schema_files().items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
        click.echo(f"Wrote {name}")


@main.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def export(folder: Path) -> None:
    """Write into DIR a plain site that builds without the plugin."""
    from .publishing.export import export

    export(_campaign_folder(), folder)
    click.echo(f"Exported to {folder}. Build it there with MkDocs or Zensical.")


@main.command()
@click.option("--build", is_flag=True, help="Write it to a folder instead of serving it.")
@click.option("--new-key", is_flag=True, help="Make a key that seals it into the published site.")
@click.option("--link", metavar="SITE", help="Show the link and QR code that unlock it there.")
def gm(build: bool, new_key: bool, link: str | None) -> None:
    """Serve the GM edition, secrets and all, on this computer, or get it onto your phone."""
    from .publishing.gm import build_gm, serve_gm

    if new_key or link is not None:
        from .key_command import key_report

        if build:
            raise click.UsageError("--build does not go with --new-key or --link.")
        click.echo(key_report(new_key, link))
    elif build:
        click.echo(f"The GM edition is in {build_gm(_campaign_folder())}. Do not publish it.")
    else:
        serve_gm(_campaign_folder())
