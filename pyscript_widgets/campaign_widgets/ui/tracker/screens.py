"""A tracker's three screens: the list of chases, set-up and play."""

from typing import Any, NamedTuple
from zlib import crc32

from markupsafe import Markup

from campaign_widgets.model.rule_set import RuleSet
from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import plural
from campaign_widgets.saves.files import LARGEST_SAVE
from campaign_widgets.saves.journal import Chase, Journal, read_chase

from ..context import Context
from ..controls import button
from ..forms import Form
from ..links import link_to
from .commands import CommandForm
from .deleting import in_bin
from .log import entries, gist
from .parties import Parties
from .players import hidden_in, player_view
from .playing import TypedRoll, waiting_draft
from .starting import check_setup, saved_parties, scenario_title
from .visit import LOG_PAGE, Position, Visit

LARGEST_SCENARIO = 1024 * 1024
CHASES_LISTED = 12


class Listed(NamedTuple):
    id: str
    chase: Chase | None
    trouble: str = ""


def _draw(visit: Visit, template: str, ctx: Context | None = None, **values: Any) -> Markup:
    return (ctx or visit.ctx).render(
        f"tracker/{template}.html",
        game=visit.game,
        form=Form(visit.ctx, visit.memory, visit.errors),
        notices=visit.notices,
        confirmation=visit.confirmation,
        storage=visit.request.get("storage", ""),
        button=button,
        exported=_exported,
        **values,
    )


def _exported(chase: Chase) -> str:
    if not chase.exported:
        return "Never exported"
    since = chase.revision - chase.exported_revision
    return f"Exported {chase.exported}" + (f", {plural(since, 'change')} since" if since else "")


def home(visit: Visit) -> Markup:
    spans = [visit.chases_span, visit.parties_span, visit.bin_span]
    visit.reply |= {"link": "chases=all", "spans": spans}
    visit.shelf.need(*spans)
    listed = []
    for key, text in visit.shelf.between(visit.chases_span).items():
        chase_id = key.rpartition("/")[2]
        try:
            listed.append(Listed(chase_id, read_chase(text)))
        except CompanionError as error:
            listed.append(Listed(chase_id, None, str(error)))
    listed.sort(key=lambda row: row.chase.played if row.chase else "~", reverse=True)
    return _draw(
        visit,
        "home",
        chases=listed,
        deleted=sorted(in_bin(visit).values(), key=lambda item: item.name),
        most_listed=CHASES_LISTED,
        parties=saved_parties(visit),
        scenarios={name: scenario_title(visit, name) for name in visit.ctx.scenarios},
        largest_save=LARGEST_SAVE,
        largest_scenario=LARGEST_SCENARIO,
    )


def setup(visit: Visit) -> Markup:
    game, ctx = visit.game, visit.ctx
    visit.reply |= {
        "link": "setup=1&" + link_to(visit.memory["in"]),
        "spans": [visit.chases_span, visit.parties_span],
    }
    parties = Parties(saved_parties(visit), game.party_noun)
    check_setup(visit)
    inputs = Form(ctx, visit.memory, visit.errors).at("in", shape=ctx.engine.scenario_type)
    mistakes = sum(path[0] == "in" for path in visit.errors)
    name = inputs.text("name", "Name", placeholder=game.noun.capitalize())
    fields = game.setup(ctx, inputs, parties)
    return _draw(visit, "setup", name=name, inputs=fields, mistakes=mistakes)


def trouble(visit: Visit, journal: Journal, error: CompanionError) -> Markup:
    """A chase that cannot be drawn stays as it is, and can be exported or stepped back."""
    try:
        can_undo = journal.chase.done > 1
        visit.memory["revision"] = journal.chase.revision
    except CompanionError:
        can_undo = False
    visit.reply["link"] = f"chase={journal.id}"
    return _draw(visit, "trouble", id=journal.id, message=str(error), can_undo=can_undo)


def play(visit: Visit, journal: Journal) -> Markup:
    game, memory = visit.game, visit.memory
    if memory.get("revision") != journal.chase.revision:
        # What was typed for the last state must not carry into this one.
        for name in ("do", "draft", "rolls", "answer", "log_back"):
            memory.pop(name, None)
        memory["revision"] = journal.chase.revision
    position = ctx, entry, state = visit.position(journal)
    if journal.key in visit.shelf.writes:
        journal.update(status=game.status(ctx, state))
    chase, back = journal.chase, memory.get("log_back", 0)
    visit.reply |= {
        "link": f"chase={journal.id}",
        "chase": journal.id,
        "entries": chase.done,
        "spans": visit.spans_for(journal, slack=1),
    }
    if visit.request.get("watched") == journal.id:
        visit.reply["player"] = player_view(visit, journal, position)
    form = CommandForm(ctx, memory, visit.errors, ("do",))
    draft = waiting_draft(memory)
    site_rules = visit.request["rules"]
    earlier = entries(journal, chase.done - back - LOG_PAGE, chase.done - max(back, 1))
    return _draw(
        visit,
        "play",
        ctx,
        id=journal.id,
        chase=chase,
        status=game.status(ctx, state),
        hidden=hidden_in(visit, journal),
        board=game.board(ctx, state, frozenset()),
        controls="" if draft else game.controls(ctx, state, form),
        advice=game.advice(ctx, state, form),
        tools=_tools(visit, position, form) if form.is_open("tools") and not draft else "",
        commands=form,
        draft=draft,
        roll_shape=tuple[TypedRoll, ...],
        latest=entry,
        gist=gist(entry),
        earlier=reversed(list(earlier)),
        back=back,
        page=LOG_PAGE,
        changes=_changes(ctx.rule_set, visit.ctx.rule_set),
        other_rule_set=ctx.rule_set.id != visit.ctx.rule_set.id,
        old_tab=visit.arrived < chase.rules_arrived,
        site_rules=f"{crc32(site_rules.encode()):x}",
        persistent=visit.request.get("persistent", False),
    )


def _tools(visit: Visit, position: Position, form: CommandForm) -> Markup:
    visit.reply["spans"].append(visit.parties_span)
    parties = Parties(saved_parties(visit), visit.game.party_noun)
    return visit.game.tools(position.ctx, position.state, form, parties)


def _changes(own: RuleSet, site: RuleSet) -> list[str]:
    if own is site:
        return []
    from campaign_widgets.saves.rule_changes import changes

    return changes(own, site)
