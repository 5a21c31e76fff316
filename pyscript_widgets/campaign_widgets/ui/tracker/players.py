"""What the players see of a chase: their view and their recap."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from campaign_widgets.saves.journal import Journal

from .exchange import LOG_PAGE, Exchange, Position
from .log import latest_for_players
from .recap import recap


def hidden_in(exchange: Exchange, journal: Journal, position: Position) -> frozenset[str]:
    return frozenset(exchange.tracker.secrets_in(position.ctx)) - frozenset(journal.header.revealed)


def player_view(exchange: Exchange, journal: Journal, position: Position) -> Markup:
    ctx = replace(position.ctx, links={}, id="player")
    hidden = hidden_in(exchange, journal, position)
    return ctx.render(
        "tracker/player.html",
        name=journal.header.name,
        status=exchange.tracker.status(ctx, position.state),
        board=exchange.tracker.board(ctx, position.state, hidden),
        log=latest_for_players(
            journal, partial(exchange.tracker.told, position.state, hidden), LOG_PAGE
        ),
    )


def players_recap(exchange: Exchange, journal: Journal) -> str:
    position = exchange.position(journal)
    hidden = hidden_in(exchange, journal, position)
    return recap(journal, partial(exchange.tracker.told, position.state, hidden))
