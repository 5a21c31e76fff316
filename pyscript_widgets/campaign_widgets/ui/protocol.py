"""What the page and Python say to each other, as JSON. `web/widget/widget.js` is the other end.

These are plain dicts when they run, so a tap pays nothing for their types.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Required, TypedDict, final

from campaign_widgets.saves.storage import Span

from .context import Tree

Screen = Literal["home", "setup", "play"]


class Offered(TypedDict):
    """A roll from a phone, and whose phone it was, if that is known."""

    faces: list[int]
    seat: str


Memory = TypedDict(
    "Memory",
    {
        "screen": Screen,  # Where a tracker is.
        "playing": str,  # The id of the open chase.
        "revision": int,  # The revision of it that is on show.
        "log_back": int,  # How many entries back the log has been paged.
        "draft": dict[str, object],  # A command that is waiting for dice or an answer.
        "awaited": list[Tree],  # The `Wanted` rolls on show, in a prompt or beside the action.
        "asked": list[int],  # The places in `awaited` of those that phones are asked for.
        "moment": int,  # The revision at which dice were last played, or time last moved.
        "offers": dict[str, Offered],  # What phones have sent in this moment, by `offer_key`.
        "overruled": dict[str, int],  # How often the GM has typed over each of those.
        "panel": str,  # What a tracker shows in place of its board.
        "told": list[str],  # The last tap's notices.
        "rolled": list[Tree],  # A calculator's latest rolls.
        # The rest is what has been typed, under the first part of each field's name.
        "in": Tree,  # A scenario.
        "do": Tree,  # Commands.
        "rolls": list[Tree],
        "answer": str,
        "chase": Tree,  # The open chase's settings.
        "party": dict[str, str],  # Names to save parties under.
        "character": Tree,  # One that is being written.
        "open": dict[str, bool],  # Panels.
    },
    total=False,
)
"""What a tab keeps between requests. A game's forms may add fields of their own."""


class Plain(TypedDict):
    """An action with no details. `show` is the build's drawing, and `edit` follows typing."""

    do: Literal["show", "edit", "redraw", "reset", "home", "start", "cancel", "adopt-rules"]


class RollDice(TypedDict):
    """A calculator's Roll button."""

    do: Literal["roll-dice"]


class Open(TypedDict, total=False):
    """The page has loaded, or its link has changed. `left` is the memory from before a reload."""

    do: Required[Literal["open"]]
    link: str
    page: str
    left: Memory | None
    kept: Tree | None  # All that this site's widgets asked to `keep`.


class SetFields(TypedDict):
    do: Literal["set"]
    fields: Tree


class Splice(TypedDict, total=False):
    """Add an item to a form's list, or remove the one at `index`, or move that one `to`."""

    do: Required[Literal["splice"]]
    list: Required[str]
    add: object
    index: int
    to: int


class PickScenario(TypedDict, total=False):
    do: Required[Literal["set-up", "start-scenario"]]
    scenario: str
    party: str


class File(TypedDict):
    name: str
    base64: NotRequired[str]  # A file over the limit is not read.


class Upload(TypedDict):
    do: Literal["open-scenario", "import"]
    file: File
    limit: int


class SaveParty(TypedDict, total=False):
    """Save `data`, or else the part of the set-up form that is `at` this field."""

    do: Required[Literal["save-party"]]
    name: Required[str]
    data: Tree
    at: str
    usual: Mapping[str, str]
    replace: bool


class SaveCharacter(TypedDict):
    do: Literal["save-character"]


class DeleteCharacter(TypedDict):
    do: Literal["delete-character"]
    name: str


class Play(TypedDict, total=False):
    """Play a command. With a `form`, the page adds the fields that are `shown` in it.

    The `routine` action is named by the revision that it was drawn for, and may go `onward`.
    """

    do: Required[Literal["play"]]
    command: Tree
    routine: int
    onward: bool
    form: str
    shown: Tree


class Continue(TypedDict):
    do: Literal["continue"]
    answer: NotRequired[str]


class Offer(TypedDict):
    """A player's roll for an `Ask`: one face for each of its boxes, or None to have it rolled.

    It comes from another device, so its fields may hold anything.
    """

    do: Literal["offer"]
    ask: str
    faces: list[int] | None
    seat: NotRequired[str]  # Whose phone it is. By default, the ask's `who`.


class Step(TypedDict):
    """Undo is a step by -1, and redo by 1."""

    do: Literal["step"]
    by: int


class KeepRules(TypedDict):
    do: Literal["keep-rules"]
    rules: str  # The checksum of the site's rules that were declined.


class PickChase(TypedDict):
    do: Literal["resume", "export"]
    chase: str


Recap = TypedDict("Recap", {"do": Literal["recap"], "for": Literal["players", "gm"]})


class Delete(TypedDict, total=False):
    """Delete a chase by its id, or a party by its name."""

    do: Required[Literal["delete"]]
    chase: str
    party: str


class PickDeleted(TypedDict):
    do: Literal["restore", "delete-for-good"]
    key: str


Action = (
    Plain
    | RollDice
    | Open
    | SetFields
    | Splice
    | PickScenario
    | Upload
    | SaveParty
    | SaveCharacter
    | DeleteCharacter
    | Play
    | Continue
    | Offer
    | Step
    | KeepRules
    | PickChase
    | Recap
    | Delete
    | PickDeleted
)


class Setting(TypedDict):
    """What the build tells a widget about its site. These become fields of `Context`."""

    links: dict[str, str]
    pages: dict[str, str]
    scenarios: dict[str, Tree]
    scenario: str
    prepared: bool


class Request(TypedDict, total=False):
    """The build sends the required fields and `patience`. The page sends nearly all."""

    kind: Required[str]
    id: Required[str]
    root: Required[str]
    rules: Required[str]  # A rule set, as JSON.
    setting: Required[str]  # A `Setting`, as JSON.
    action: Required[Action]
    characters: str  # The site's characters, as JSON.
    party: Tree | None  # What this browser keeps of its own, as `party.Kept`.
    edits: Tree  # What was typed since the last request, by field name.
    memory: Memory | None
    widget: str  # With `serial`, this tells the page which view a `Patch` is for.
    serial: int
    spans: Sequence[Span]  # The keys that were read, to find `records`.
    records: dict[str, str]
    storage: str  # Why the browser cannot save, if it cannot.
    persistent: bool
    watched: bool  # Someone may be following: a player window is open, or there is an invitation.
    now: str  # The local time, to the minute.
    arrived: str  # When this page was loaded, in ISO UTC.
    patience: float  # Seconds to spend on a calculator's answer before replying.
    seed: int  # For dice that repeat.


class Download(TypedDict):
    name: str
    type: str
    text: str


class DrawnSeat(TypedDict):
    """Someone whom a player can be, and the HTML of their own options."""

    name: str
    html: str


class Ask(TypedDict):
    """A roll that the table is waiting for. A phone sends the dice alone, never a total."""

    id: str  # New for each chase, turn and roll. An override that rolls nothing keeps it.
    who: str  # A seat's name, or "" for anyone.
    label: str
    dice: str  # Such as "d20 +5".
    low: int
    high: int
    boxes: int  # How many numbers to send, each from `low` to `high`.
    filled: str  # Empty until the GM's box has a number, then words such as "17".


class PlayerView(TypedDict):
    """All that the players are ever sent."""

    chase: str
    html: str
    seats: list[DrawnSeat]
    asks: list[Ask]


class Drawing(TypedDict, total=False):
    """A screen, as drawn."""

    html: Required[str]
    link: Required[str]
    spans: list[Span]  # What to read for the next request.
    chase: str
    entries: int
    player: PlayerView  # While it is `watched`.
    party: Tree  # The browser's characters, if they have changed.
    keep: Tree  # Inputs for the next visit, by name.


@final
class View(Drawing, total=False):
    """A drawing, and what the page should remember, store and download."""

    memory: Required[Memory]
    writes: dict[str, str | None]
    download: Download | None
    working: Required[bool]  # A `Patch` will follow.


@final
class Need(TypedDict):
    """Read these records too, and ask again."""

    need: list[Span]


Reply = View | Need
"""If Python fails, the page gets `{"fault": cause}` in place of either."""


class Patch(TypedDict):
    """The HTML of a background job that has finished."""

    widget: str
    serial: int
    html: list[str]
    working: bool
