"""What the players see of a chase: their view and their recap."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from campaign_widgets.saves.journal import Journal

from .log import latest_for_players
from .recap import recap
from .visit import LOG_PAGE, Position, Visit


def hidden_in(visit: Visit, journal: Journal) -> frozenset[str]:
    return frozenset(visit.game.secrets) - frozenset(journal.chase.revealed)


def player_view(visit: Visit, journal: Journal, position: Position) -> Markup:
    ctx = replace(position.ctx, links={}, id="player")
    hidden = hidden_in(visit, journal)
    return ctx.render(
        "tracker/player.html",
        name=journal.chase.name,
        status=visit.game.status(ctx, position.state),
        board=visit.game.board(ctx, position.state, hidden),
        log=latest_for_players(journal, partial(visit.game.told, position.state, hidden), LOG_PAGE),
    )


def players_recap(visit: Visit, journal: Journal) -> str:
    state = visit.position(journal).state
    return recap(journal, partial(visit.game.told, state, hidden_in(visit, journal)))
