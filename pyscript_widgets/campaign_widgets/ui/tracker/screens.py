"""A tracker's three screens: the list of chases, set-up and play."""

from typing import Any, NamedTuple
from zlib import crc32

from markupsafe import Markup

from campaign_widgets.model.rule_set import RuleSet
from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import plural
from campaign_widgets.saves.files import LARGEST_SAVE
from campaign_widgets.saves.journal import Header, Journal, read_header

from ..context import Context
from ..controls import button
from ..forms import Form
from ..links import link_to
from .commands import CommandForm
from .deleting import in_bin
from .exchange import LOG_PAGE, Exchange, Position
from .log import entries, gist
from .parties import Parties
from .players import hidden_in, player_view
from .playing import TypedRoll, waiting_draft
from .starting import check_setup, saved_parties, scenario_title

LARGEST_SCENARIO = 1024 * 1024
CHASES_LISTED = 12


class Listed(NamedTuple):
    id: str
    chase: Header | None
    trouble: str = ""


def _draw(exchange: Exchange, template: str, ctx: Context | None = None, **values: Any) -> Markup:
    return (ctx or exchange.ctx).render(
        f"tracker/{template}.html",
        tracker=exchange.tracker,
        form=Form(exchange.ctx, exchange.memory, exchange.errors),
        notices=exchange.notices,
        confirmation=exchange.confirmation,
        storage=exchange.request.get("storage", ""),
        button=button,
        exported=_exported,
        **values,
    )


def _exported(chase: Header) -> str:
    if not chase.exported:
        return "Never exported"
    since = chase.revision - chase.exported_revision
    return f"Exported {chase.exported}" + (f", {plural(since, 'change')} since" if since else "")


def home(exchange: Exchange) -> Markup:
    spans = [exchange.chases_span, exchange.parties_span, exchange.bin_span]
    exchange.reply |= {"link": "chases=all", "spans": spans}
    exchange.storage.need(*spans)
    listed = []
    for key, text in exchange.storage.between(exchange.chases_span).items():
        chase_id = key.rpartition("/")[2]
        try:
            listed.append(Listed(chase_id, read_header(text)))
        except CompanionError as error:
            listed.append(Listed(chase_id, None, str(error)))
    listed.sort(key=lambda row: row.chase.played if row.chase else "~", reverse=True)
    return _draw(
        exchange,
        "home",
        chases=listed,
        deleted=sorted(in_bin(exchange).values(), key=lambda item: item.name),
        most_listed=CHASES_LISTED,
        parties=saved_parties(exchange),
        scenarios={name: scenario_title(exchange, name) for name in exchange.ctx.scenarios},
        largest_save=LARGEST_SAVE,
        largest_scenario=LARGEST_SCENARIO,
    )


def setup(exchange: Exchange) -> Markup:
    tracker, ctx = exchange.tracker, exchange.ctx
    exchange.reply |= {
        "link": "setup=1&" + link_to(exchange.memory["in"]),
        "spans": [exchange.chases_span, exchange.parties_span],
    }
    parties = Parties(saved_parties(exchange), tracker.party_noun)
    check_setup(exchange)
    inputs = Form(ctx, exchange.memory, exchange.errors).at("in", shape=ctx.engine.scenario_type)
    mistakes = sum(path[0] == "in" for path in exchange.errors)
    name = inputs.text("name", "Name", placeholder=tracker.noun.capitalize())
    fields = tracker.setup(ctx, inputs, parties)
    return _draw(exchange, "setup", name=name, inputs=fields, mistakes=mistakes)


def trouble(exchange: Exchange, journal: Journal, error: CompanionError) -> Markup:
    """A chase that cannot be drawn stays as it is, and can be exported or stepped back."""
    try:
        can_undo = journal.header.done > 1
        exchange.memory["revision"] = journal.header.revision
    except CompanionError:
        can_undo = False
    exchange.reply["link"] = f"chase={journal.id}"
    return _draw(exchange, "trouble", id=journal.id, message=str(error), can_undo=can_undo)


def play(exchange: Exchange, journal: Journal) -> Markup:
    tracker, memory = exchange.tracker, exchange.memory
    if memory.get("revision") != journal.header.revision:
        # What was typed for the last state must not carry into this one.
        for name in ("do", "draft", "rolls", "answer", "log_back"):
            memory.pop(name, None)
        memory["revision"] = journal.header.revision
    position = ctx, entry, state = exchange.position(journal)
    if journal.key in exchange.storage.writes:
        journal.update(status=tracker.status(ctx, state))
    chase, back = journal.header, memory.get("log_back", 0)
    exchange.reply |= {
        "link": f"chase={journal.id}",
        "chase": journal.id,
        "entries": chase.done,
        "spans": exchange.spans_for(journal, slack=1),
    }
    if exchange.request.get("watched") == journal.id:
        exchange.reply["player"] = player_view(exchange, journal, position)
    form = CommandForm(ctx, memory, exchange.errors, ("do",))
    draft = waiting_draft(memory)
    site_rules = exchange.request["rules"]
    earlier = entries(journal, chase.done - back - LOG_PAGE, chase.done - max(back, 1))
    return _draw(
        exchange,
        "play",
        ctx,
        id=journal.id,
        chase=chase,
        status=tracker.status(ctx, state),
        hidden=hidden_in(exchange, journal),
        board=tracker.board(ctx, state, frozenset()),
        controls="" if draft else tracker.controls(ctx, state, form),
        advice=tracker.advice(ctx, state, form),
        tools=_tools(exchange, position, form) if form.is_open("tools") and not draft else "",
        commands=form,
        draft=draft,
        roll_shape=tuple[TypedRoll, ...],
        latest=entry,
        gist=gist(entry),
        earlier=reversed(list(earlier)),
        back=back,
        page=LOG_PAGE,
        changes=_changes(ctx.rule_set, exchange.ctx.rule_set),
        other_rule_set=ctx.rule_set.id != exchange.ctx.rule_set.id,
        old_tab=exchange.arrived < chase.rules_arrived,
        site_rules=f"{crc32(site_rules.encode()):x}",
        persistent=exchange.request.get("persistent", False),
    )


def _tools(exchange: Exchange, position: Position, form: CommandForm) -> Markup:
    exchange.reply["spans"].append(exchange.parties_span)
    parties = Parties(saved_parties(exchange), exchange.tracker.party_noun)
    return exchange.tracker.tools(position.ctx, position.state, form, parties)


def _changes(own: RuleSet, site: RuleSet) -> list[str]:
    if own is site:
        return []
    from campaign_widgets.saves.rule_changes import changes

    return changes(own, site)
