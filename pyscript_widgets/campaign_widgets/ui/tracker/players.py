"""What the players see of a chase: their view and their recap."""

from dataclasses import replace
from functools import partial

from campaign_widgets.saves.journal import Journal

from ..protocol import DrawnSeat, PlayerView
from .commands import CommandForm
from .exchange import LOG_PAGE, Exchange, Position
from .log import entries, latest_for_players
from .moves import Seat
from .offers import asks
from .recap import recap


def hidden_in(exchange: Exchange, journal: Journal, position: Position) -> frozenset[str]:
    return frozenset(exchange.tracker.secrets_in(position.ctx)) - frozenset(journal.header.revealed)


def seats_in(exchange: Exchange, journal: Journal, position: Position) -> dict[str, Seat]:
    """By name. Namesakes share a seat, as they share their rolls."""
    ctx, _, state = position
    form = CommandForm(ctx, exchange.memory, {}, ("do",))
    seats: dict[str, Seat] = {}
    for seat in exchange.tracker.seats(ctx, state, hidden_in(exchange, journal, position), form):
        if first := seats.get(seat.name):
            about, options = first.about + seat.about, first.options + seat.options
            seats[seat.name] = Seat(seat.name, (*dict.fromkeys(about),), (*dict.fromkeys(options),))
        else:
            seats[seat.name] = seat
    return seats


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
    seats = seats_in(exchange, journal, position)
    return PlayerView(
        chase=journal.id,
        html=html,
        seats=[
            DrawnSeat(name=name, html=ctx.render("tracker/seat.html", seat=seat))
            for name, seat in seats.items()
        ],
        asks=asks(exchange.memory, list(seats)),
    )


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
