"""What the players see of a chase: their view and their recap."""

from dataclasses import replace
from functools import partial

from campaign_widgets.saves.journal import Journal

from ..protocol import PlayerView
from .exchange import LOG_PAGE, Exchange, Position
from .log import entries, latest_for_players
from .recap import recap


def hidden_in(exchange: Exchange, journal: Journal, position: Position) -> frozenset[str]:
    return frozenset(exchange.tracker.secrets_in(position.ctx)) - frozenset(journal.header.revealed)


def player_view(exchange: Exchange, journal: Journal, position: Position) -> PlayerView:
    ctx = replace(position.ctx, links={}, id="player")
    hidden = hidden_in(exchange, journal, position)
    html = ctx.render(
        "tracker/player.html",
        name=journal.header.name,
        status=exchange.tracker.status(ctx, position.state),
        board=exchange.tracker.board(ctx, position.state, hidden),
        log=latest_for_players(
            journal, partial(exchange.tracker.told, position.state, hidden), LOG_PAGE
        ),
    )
    return PlayerView(chase=journal.id, html=html, seats=[], asks=[])


def recap_for(exchange: Exchange, journal: Journal, players: bool) -> str:
    tracker, position = exchange.tracker, exchange.position(journal)
    ctx, _, state = position
    hidden = hidden_in(exchange, journal, position) if players else frozenset()
    journal.storage.need(journal.log_span)
    log = (entry for _, entry in entries(journal, 1, journal.header.done))
    told = (tracker.told(state, hidden, entry) for entry in log) if players else log
    story = filter(None, map(tracker.story, filter(None, told)))
    status, standing = tracker.status(ctx, state), tracker.standing(ctx, state, hidden)
    return recap(journal.header.name, story, status, standing, gm_only=not players)
