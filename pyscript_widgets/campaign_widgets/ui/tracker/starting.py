"""Ways into a chase: examples, files, the calculator's inputs and saved parties."""

import re
from base64 import b64decode

from campaign_widgets.dice.asking import Line
from campaign_widgets.model.casting import Casting
from campaign_widgets.reading.codec import encode
from campaign_widgets.reading.errors import CompanionError, Invalid, refuse
from campaign_widgets.saves.journal import (
    FORMAT,
    LONGEST_NAME,
    Header,
    LogEntry,
    read_header,
)

from ..context import Tree
from ..links import read_link
from ..protocol import Memory, Open, PickScenario, Upload
from .exchange import Exchange
from .real_dice import with_habits
from .saved_parties import saved_parties


def scenario_title(exchange: Exchange, name: str) -> str:
    data = exchange.ctx.scenarios.get(name, {})
    return str(data.get("name") or name.replace("-", " ").capitalize())


def _setup(exchange: Exchange, action: PickScenario) -> Tree:
    tracker, ctx = exchange.tracker, exchange.ctx
    name = action.get("scenario") or ctx.scenario
    setup = tracker.tidy(ctx, ctx.scenarios.get(name) or tracker.example_data(ctx))
    return {**setup, "name": scenario_title(exchange, name)} if ctx.scenario_engine else setup


def _setting_up(setup: Tree) -> Memory:
    return {"screen": "setup", "in": setup}


def open_link(exchange: Exchange, action: Open) -> None:
    """Go where the link points. If the tab was `left` there, all that was typed is still there."""
    left: Memory = action.get("left") or {}
    place = _linked_place(exchange, action, left)
    same_place = left.get("playing") == place.get("playing") and left.get("in") == place.get("in")
    exchange.memory = left | place if same_place else place


def _linked_place(exchange: Exchange, action: Open, left: Memory) -> Memory:
    home: Memory = {"screen": "home"}
    inputs, fields = read_link(action.get("link", ""))
    if inputs is not None:
        return _setting_up(inputs if "setup" in fields else _from_calculator(exchange, inputs))
    if "chase" in fields:
        return {"screen": "play", "playing": fields["chase"]}
    if "chases" in fields:
        return home
    if action.get("page") != exchange.ctx.pages.get(exchange.ctx.kind):
        # One embedded in a story is there for its scenario, not for the last chase.
        return home | left
    last = exchange.storage.get(exchange.last_key)
    if last and exchange.storage.get(exchange.journal(last).key):
        return {"screen": "play", "playing": last}
    return home


def _from_calculator(exchange: Exchange, inputs: Tree) -> Tree:
    """A scenario that the GM has changed is no longer the one that it is named after."""
    tracker, ctx = exchange.tracker, exchange.ctx
    setup = tracker.tidy(ctx, inputs)
    namesakes = [
        tracker.tidy(ctx, data)
        for data in (tracker.example_data(ctx), *ctx.scenarios.values())
        if data.get("name") == setup.get("name")
    ]
    return {**setup, "name": ""} if namesakes and setup not in namesakes else setup


def set_up(exchange: Exchange, action: PickScenario) -> None:
    if action.get("scenario"):
        setup = _setup(exchange, action)
    else:
        setup = exchange.tracker.blank(exchange.ctx)
        if exchange.ctx.scenario_engine:  # It is no longer the example that it starts from.
            setup = {**setup, "name": ""}
    parties, _ = saved_parties(exchange)
    if party := parties.get(action.get("party", "")):
        setup = exchange.tracker.with_party(setup, party.data)
    exchange.memory = _setting_up(setup)


def open_scenario(exchange: Exchange, action: Upload) -> None:
    from campaign_widgets.reading.yaml_text import read_yaml  # Few requests need the YAML library.

    name = action["file"]["name"]
    try:
        document = read_yaml(uploaded(action))
    except CompanionError as error:
        raise CompanionError(f"{name}: {error}") from None
    try:
        setup = exchange.tracker.tidy(exchange.ctx, _with_characters(exchange, document.data))
    except Invalid as error:
        for problem in error.problems[:10]:
            exchange.tell(f"{name}:{document.line(problem.path)}: {problem.message}")
    else:
        exchange.memory = _setting_up({"name": name.rpartition(".")[0][:LONGEST_NAME], **setup})


def _with_characters(exchange: Exchange, data: object) -> object:
    ctx = exchange.ctx
    if ctx.scenario_engine:
        casting = Casting(ctx.party.characters)
        data = ctx.engine.with_characters(ctx.rule_set, data, casting)
        refuse(casting.problems)
    return data


def uploaded(action: Upload) -> bytes:
    file = action["file"]
    if "base64" not in file:
        raise CompanionError(f"This file is over the limit of {action['limit'] / 2**20:g} MB.")
    return b64decode(file["base64"])


def start_scenario(exchange: Exchange, action: PickScenario) -> None:
    _begin(exchange, _setup(exchange, action))


def start_setup(exchange: Exchange) -> None:
    if exchange.screen == "setup":
        try:
            _begin(exchange, exchange.memory["in"])
        except Invalid:
            exchange.tell("Fix the marked values first.")


def _begin(exchange: Exchange, setup: Tree) -> None:
    tracker, ctx = exchange.tracker, exchange.ctx
    state = tracker.start(ctx, setup)
    name = free_name(exchange, str(setup.get("name") or "").strip() or tracker.noun.capitalize())
    journal = exchange.new_journal()
    header = Header(
        format=FORMAT,
        name=name,
        rule_set=ctx.rule_set.id,
        played=exchange.now,
        rules_arrived=exchange.arrived,
    )
    opening = LogEntry(title=Line(f"The {tracker.noun} begins"), state=encode(state))
    journal.begin(with_habits(exchange.storage, header), exchange.request["rules"], opening)
    exchange.go_to(journal)


def free_name(exchange: Exchange, name: str) -> str:
    """A name that no saved chase has, so that the list can tell them apart."""
    taken = set()
    for text in exchange.storage.between(exchange.chases_span).values():
        try:
            taken.add(read_header(text).name)
        except CompanionError:
            continue
    plain = re.sub(r" \([0-9]{1,2}\)$", "", name)[: LONGEST_NAME - 8]
    numbered = (f"{plain} ({n})" for n in range(2, len(taken) + 3))
    return next(choice for choice in (name, *numbered) if choice not in taken)
