"""Ways into a chase: examples, files, the calculator's inputs and saved parties."""

from base64 import b64decode

from campaign_widgets.dice.asking import Line
from campaign_widgets.reading.codec import encode
from campaign_widgets.reading.errors import CompanionError, Invalid
from campaign_widgets.reading.words import quoted
from campaign_widgets.saves.journal import (
    FORMAT,
    LONGEST_NAME,
    Chase,
    LogEntry,
    Party,
    from_text,
    read_chase,
    read_saved,
    to_text,
)

from ..context import Tree
from ..controls import button
from ..forms import errors_by_field
from ..links import read_link
from ..trees import look_up, path_of
from .visit import Visit


def scenario_title(visit: Visit, name: str) -> str:
    data = visit.ctx.scenarios.get(name, {})
    return str(data.get("name") or name.replace("-", " ").capitalize())


def _setup(visit: Visit, action: Tree) -> Tree:
    name = action.get("scenario") or visit.ctx.scenario
    setup = visit.game.tidy(visit.ctx, visit.ctx.scenarios.get(name) or visit.ctx.example())
    return {**setup, "name": scenario_title(visit, name)}


def open_link(visit: Visit, action: Tree) -> None:
    """Go where the link points. If the tab was `left` there, all that was typed is still there."""
    left = action.get("left") or {}
    place = _linked_place(visit, action, left)
    same_place = all(left.get(name) == place.get(name) for name in ("playing", "in"))
    visit.memory = dict(left) if same_place else place


def _linked_place(visit: Visit, action: Tree, left: Tree) -> Tree:
    inputs, fields = read_link(action.get("link", ""))
    if inputs is not None:
        return {"in": inputs if "setup" in fields else _from_calculator(visit, inputs)}
    if "chase" in fields:
        return {"playing": fields["chase"]}
    if "chases" in fields:
        return {}
    if action.get("page") != visit.ctx.pages.get(visit.ctx.kind):
        return left  # One embedded in a story is there for its scenario, not for the last chase.
    last = visit.shelf.get(visit.last_key)
    return {"playing": last} if last and visit.shelf.get(visit.journal(last).key) else {}


def _from_calculator(visit: Visit, inputs: Tree) -> Tree:
    """A scenario that the GM has changed is no longer the one that it is named after."""
    game, ctx = visit.game, visit.ctx
    setup = game.tidy(ctx, inputs)
    namesakes = [
        game.tidy(ctx, data)
        for data in (ctx.example(), *ctx.scenarios.values())
        if data.get("name") == setup.get("name")
    ]
    return {**setup, "name": ""} if namesakes and setup not in namesakes else setup


def set_up(visit: Visit, action: Tree) -> None:
    if action.get("scenario"):
        setup = _setup(visit, action)
    else:
        setup = {**visit.game.blank(visit.ctx), "name": ""}
    if party := saved_parties(visit).get(action.get("party", "")):
        setup = visit.game.with_party(setup, party.data)
    visit.memory = {"in": setup}


def open_scenario(visit: Visit, action: Tree) -> None:
    from campaign_widgets.reading.yaml_text import read_yaml  # Few visits need the YAML library.

    name = action["file"]["name"]
    try:
        document = read_yaml(uploaded(action))
    except CompanionError as error:
        raise CompanionError(f"{name}: {error}") from None
    try:
        setup = visit.game.tidy(visit.ctx, document.data)
    except Invalid as error:
        for problem in error.problems[:10]:
            visit.tell(f"{name}:{document.line(problem.path)}: {problem.message}")
    else:
        visit.memory = {"in": {"name": name.rpartition(".")[0][:LONGEST_NAME], **setup}}


def uploaded(action: Tree) -> bytes:
    file = action["file"]
    if "base64" not in file:
        raise CompanionError(f"This file is over the limit of {action['limit'] / 2**20:g} MB.")
    return b64decode(file["base64"])


def start_scenario(visit: Visit, action: Tree) -> None:
    _begin(visit, _setup(visit, action))


def start_setup(visit: Visit, action: Tree) -> None:
    if "in" in visit.memory:
        try:
            _begin(visit, visit.memory["in"])
        except Invalid:
            visit.tell("Fix the marked values first.")


def _begin(visit: Visit, setup: Tree) -> None:
    game, ctx = visit.game, visit.ctx
    state = game.start(ctx, setup)
    name = free_name(visit, str(setup.get("name") or "").strip() or game.noun.capitalize())
    journal = visit.new_journal()
    chase = Chase(
        format=FORMAT,
        name=name,
        rule_set=ctx.rule_set.id,
        played=visit.now,
        rules_arrived=visit.arrived,
    )
    opening = LogEntry(title=Line(f"The {game.noun} begins"), state=encode(state))
    journal.begin(chase, visit.request["rules"], opening)
    visit.go_to(journal)


def free_name(visit: Visit, name: str) -> str:
    """A name that no saved chase has, so that the list can tell them apart."""
    taken = set()
    for text in visit.shelf.between(visit.chases_span).values():
        try:
            taken.add(read_chase(text).name)
        except CompanionError:
            continue
    numbered = (f"{name[: LONGEST_NAME - 8]} ({n})" for n in range(2, len(taken) + 3))
    return next(choice for choice in (name, *numbered) if choice not in taken)


def check_setup(visit: Visit) -> None:
    try:
        visit.game.start(visit.ctx, visit.memory["in"])
    except Invalid as error:
        visit.errors.update(errors_by_field(error.problems, "in"))
    except CompanionError as error:
        visit.errors[("in",)] = str(error)


def saved_parties(visit: Visit) -> dict[str, Party]:
    parties = {}
    for key, text in visit.shelf.between(visit.parties_span).items():
        try:
            parties[key] = read_saved(Party, from_text(text))
        except CompanionError as error:
            visit.tell(f"{quoted(key.split('/', 2)[2])} cannot be opened. {error}", "warn")
    return parties


def save_party(visit: Visit, action: Tree) -> None:
    """Save the data that the button carries, or else its part of the set-up form."""
    noun, name, data = visit.game.party_noun, action["name"], action.get("data")
    field = ("party", action.get("at", "").replace(".", "-"))
    name = str(name or look_up(visit.memory, field) or "").strip()[:LONGEST_NAME]
    if data is None and "in" in visit.memory:
        path = path_of(action["at"])
        check_setup(visit)
        if not any(at[: len(path)] == path for at in visit.errors):
            data = look_up(visit.memory, path)
            data = action.get("usual", {}) | data if isinstance(data, dict) else data
    key = visit.parties_span[0] + name
    if not isinstance(data, dict):
        visit.tell(f"Fix the {noun}’s marked values before saving it.")
    elif not name:
        visit.errors[field] = f"give the {noun} a name"
    elif visit.shelf.get(key) is not None and not action.get("replace"):
        again = button(f"Replace {name}", {**action, "replace": True}, "cc-danger")
        visit.tell(f"A {noun} named {name} is already saved. " + again, "warn")
    else:
        visit.shelf.put(key, to_text(encode(Party(format=FORMAT, name=name, data=data))))
        visit.confirmation = f"Saved {name}."
