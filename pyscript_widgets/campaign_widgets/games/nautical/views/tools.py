"""The panel of overrides."""

from markupsafe import Markup

from campaign_widgets.reading.codec import encode
from campaign_widgets.reading.words import capitalised
from campaign_widgets.ui.context import Context, Tree
from campaign_widgets.ui.controls import button
from campaign_widgets.ui.protocol import SaveParty
from campaign_widgets.ui.tracker.commands import CommandForm

from ..rules import commands, figures, maxima
from ..rules.play import round_is_fresh
from ..rules.rules import rules_for
from ..rules.sheets import MOST_SHIPS, Sheet
from ..rules.state import ShipChase
from . import fields

TOOLS = {
    "pair": "Range and wind",
    "harm": "Damage",
    "ship": "A ship",
    "person": "A passenger",
    "conditions": "Conditions",
    "figures": "Book figures",
    "sheet": "Sheets",
    "end": "Ending",
}


def _save(sheet: Sheet) -> Markup:
    action = SaveParty(do="save-party", name=sheet.name, data=encode(sheet))
    return button("Save", action, "cc-quiet", aria_label=f"Save {sheet.name}’s sheet")


def tools(
    ctx: Context, chase: ShipChase, form: CommandForm, saved: list[tuple[str, Tree]]
) -> Markup:
    rules = rules_for(ctx.rule_set)
    ships = [(number, sheet.name) for number, sheet in enumerate(chase.sheets)]
    people = [(number, chase.passenger(person).name) for number, person in enumerate(chase.people)]
    statuses = rules.vehicle.statuses
    named = TOOLS | {"ship": capitalised(rules.vehicle.any)}
    return ctx.render(
        "nautical/tools.html",
        rules=rules,
        chase=chase,
        form=form,
        pick=form.lasting("pick"),
        commands=commands,
        fields=fields,
        tools=[tool for tool in named.items() if tool[0] != "person" or people],
        ships=ships,
        in_chase=[ship for ship in ships if chase.ships[ship[0]].status == "in"],
        afloat=[ships[number] for number in chase.afloat()],
        people=people,
        tallies=maxima.tallies,
        statuses=statuses,
        starts=[("", statuses["out"]), *((at.id, f"At {at.name}") for at in rules.ranges)],
        full=f"The limit is {MOST_SHIPS}." if len(ships) == MOST_SHIPS else "",
        can_roll=round_is_fresh(chase) and not chase.ending,
        speed_modifier=figures.speed_modifier,
        save=_save,
        saved=saved,
    )
