"""The form for a pursuit's route and sides, shared by the calculator and the tracker's set-up."""

from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from campaign_widgets.reading.codec import decode
from campaign_widgets.reading.errors import Invalid
from campaign_widgets.reading.words import signed
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.forms import Form
from campaign_widgets.ui.trees import look_up, path_of, put

from ..rules.characters import as_member
from ..rules.rules import SWITCHES, Rules, Switches, rules_for
from ..rules.scenario import MOST_MEMBERS, MOST_SEGMENTS, SIDES, Member

BATCH = 8
SWITCH_LABELS = {"advantages": "Advantages", "lost_trail": "Lost trail", "exhaustion": "Exhaustion"}


class Batch(NamedTuple):
    toggle: Markup
    rows: range


def batches(form: Form, name: str, noun: str, count: int) -> list[Batch]:
    """A long list with its middle in closed panels, so that a tap draws only the rows in use."""
    if count <= BATCH + BATCH // 2:
        return [Batch(Markup(), range(count))]
    found = [Batch(Markup(), range(BATCH))]
    wrong = {path[len(form.path) + 1 :][:1] for path in form.errors if _under(path, form, name)}
    for first in range(BATCH, count - 1, BATCH):
        rows, panel = range(first, min(count - 1, first + BATCH)), f"{name}-from-{first}"
        if any((row,) in wrong for row in rows):
            found.append(Batch(Markup(), rows))
        else:
            toggle = form.toggle(panel, f"{noun} {first + 1} to {rows.stop}")
            found.append(Batch(toggle, rows if form.is_open(panel) else range(0)))
    # The last stays in view, since that is where a new one goes.
    return [*found, Batch(Markup(), range(count - 1, count))]


def _under(path: tuple[Any, ...], form: Form, name: str) -> bool:
    return path[: len(form.path) + 1] == (*form.path, name)


def switch_options(rules: Rules, name: str) -> list[tuple[str, str]]:
    options = [(option, option.replace("-", " ").capitalize()) for option in SWITCHES[name]]
    return [("", f"{rules.site_choice(name).replace('-', ' ').capitalize()} (site)"), *options]


def ground_options(rules: Rules, terrain: str) -> list[tuple[str, str]]:
    grounds = rules.terrains[terrain].grounds if terrain in rules.terrains else ()
    named = [(g, f"{rules.grounds[g].name}, DC {rules.grounds[g].dc}") for g in grounds]
    return [("", named[0][1] if named else "Varies"), *named[1:]]


def varies(rules: Rules, terrain: str) -> bool:
    entry = rules.terrains.get(terrain)
    return bool(entry and (entry.progress is None or entry.advantages is None or not entry.grounds))


def _extras(rules: Rules, member: Form) -> str:
    """The label of a member's closed panel, which says what is set inside it."""
    listed = rules.advantage_named(member.get("advantage"))
    speed, exhaustion = member.get("special_speed"), member.get("exhaustion")
    notes = [
        (listed.name if listed else member.get("advantage"), member.get("advantage")),
        ("makes no attempt", member.ticked("skips_advantage")),
        ("favored terrain", member.chosen("favored_terrains")),
        ("hides the trail", member.ticked("obscures")),
        ("in Recovery", member.ticked("recovery")),
        (f"{speed} ft", speed),
        (f"exhaustion {exhaustion}", exhaustion not in ("", "0")),
    ]
    inside = ", ".join(note for note, is_set in notes if is_set)
    return f"More: {inside}" if inside else "More"


def _own_bonus(rules: Rules, member: Form) -> str:
    """What a blank Advantage field stands for."""
    if not look_up(member.data, ("skills",)):
        return "none"
    try:
        typed = {"speed": 0, "skills": member.data["skills"], "advantage": member.get("advantage")}
        bonus = decode(Member, typed).bonus(rules)
    except Invalid:
        return "none"
    return "none" if bonus is None else signed(bonus)


HELPERS = {
    "batches": batches,
    "sides": [(side, f"The {side}") for side in SIDES],
    "switch_labels": SWITCH_LABELS,
    "switch_options": switch_options,
    "ground_options": ground_options,
    "varies": varies,
}


def inputs(ctx: Context, form: Form, parties: Any = None) -> Markup:
    rules = rules_for(ctx.rule_set, Switches())
    on_route = {segment.get("terrain") for segment in form.each("route")}
    return ctx.render(
        "pursuit/inputs.html",
        form=form,
        rules=rules,
        parties=parties,
        on_route=on_route,
        extras=_extras,
        own_bonus=_own_bonus,
        as_member=partial(as_member, rules),
        most_members=MOST_MEMBERS,
        most_segments=MOST_SEGMENTS,
        **HELPERS,
    )


def changed(inputs: Tree, names: list[str]) -> Tree:
    """A new terrain drops the old one's figures, and a new tracker replaces the old one."""
    for name in names:
        *parent, field = path_of(name)
        if field == "terrain":
            for figure in ("ground", "progress", "dc", "advantages"):
                if name.removesuffix("terrain") + figure not in names:
                    inputs = put(inputs, (*parent, figure), "")
        elif field == "name" and look_up(inputs, (*parent, "character")):
            inputs = put(inputs, (*parent, "character"), "")
        elif field == "role" and look_up(inputs, (*parent, field)) == "tracker":
            members = look_up(inputs, parent[:-1])
            for row in range(len(members) if isinstance(members, list) else 0):
                role = (*parent[:-1], row, "role")
                if row != parent[-1] and look_up(inputs, role) == "tracker":
                    inputs = put(inputs, role, "")
    return inputs
