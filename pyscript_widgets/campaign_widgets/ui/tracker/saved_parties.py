"""Parties and ship sheets in storage: reading them all, and saving one."""

from campaign_widgets.reading.codec import encode
from campaign_widgets.reading.errors import CompanionError
from campaign_widgets.reading.words import quoted
from campaign_widgets.saves.journal import (
    FORMAT,
    LONGEST_NAME,
    SavedParty,
    from_text,
    read_saved,
    to_text,
)

from ..controls import button
from ..protocol import SaveParty
from ..trees import look_up, path_of
from .exchange import Exchange


def saved_parties(exchange: Exchange) -> tuple[dict[str, SavedParty], list[str]]:
    """The parties by key, and a notice for each that cannot be opened."""
    parties: dict[str, SavedParty] = {}
    notices: list[str] = []
    for key, text in exchange.storage.between(exchange.parties_span).items():
        try:
            parties[key] = read_saved(SavedParty, from_text(text))
        except CompanionError as error:
            name = key.split("/", 2)[2]
            notices.append(exchange.ctx.notice(f"{quoted(name)} cannot be opened. {error}"))
    ctx = exchange.ctx
    if ctx.scenario_engine:
        for key, party in parties.items():
            ctx.party.migrate(key, ctx.engine.people_in(ctx.rule_set, party.data))
    return parties, notices


def save_party(exchange: Exchange, action: SaveParty) -> None:
    """Save the data that the button carries, or else its part of the set-up form."""
    noun, name, data = exchange.tracker.party_noun(exchange.ctx), action["name"], action.get("data")
    field = ("party", action.get("at", "").replace(".", "-"))
    name = str(name or look_up(exchange.memory, field) or "").strip()[:LONGEST_NAME]
    if data is None and exchange.screen == "setup":
        path = path_of(action["at"])
        exchange.errors.update(exchange.setup_errors())
        if not any(at[: len(path)] == path for at in exchange.errors):
            data = look_up(exchange.memory, path)
            if isinstance(data, dict):
                data = {**action.get("usual", {}), **data}
    key = exchange.parties_span[0] + name
    if not isinstance(data, dict):
        exchange.tell(f"Fix the {noun}’s marked values before saving it.")
    elif not name:
        exchange.errors[field] = f"give the {noun} a name"
    elif exchange.storage.get(key) is not None and not action.get("replace"):
        again = button(f"Replace {name}", {**action, "replace": True}, "cc-danger")
        exchange.tell(f"A {noun} named {name} is already saved. " + again, "warn")
    else:
        exchange.storage.put(key, to_text(encode(SavedParty(format=FORMAT, name=name, data=data))))
        exchange.confirmation = f"Saved {name}."
