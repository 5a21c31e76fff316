"""A GM and players, each in a profile of their own, with two real relays on loopback."""

import random
import re
import time
import zlib
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import PHONE
from tests.support.players import (
    PARTY,
    SECRETS,
    ask,
    boxes_hold,
    in_state,
    invite,
    inviting_campaign,
    join,
    logged_rolls,
    play,
    send,
    until,
)
from tests.support.playing import click, idle, panel, start, use_dice
from tests.support.relay import Relay
from tests.support.server import Server
from tests.support.sites import Site, build

# All that a page ever decodes or shows, kept across reloads.
WIRETAP = """
const note = (text) => sessionStorage.setItem("heard", (sessionStorage.heard ?? "") + text);
const parse = JSON.parse;
const seen = new Set();
const once = (text) => seen.has(text) || (seen.add(text), note(text));
JSON.parse = (text, ...rest) => (once(text), parse(text, ...rest));
new MutationObserver(() => once(document.documentElement.textContent))
  .observe(document, { childList: true, characterData: true, subtree: true });
"""
SURVIVAL, FOOTWORK, SHORTCUT = (
    "Ash’s Survival check",
    "Cass’s Fancy Footwork",
    "Dor’s Notice Shortcut",
)


@pytest.fixture(scope="module")
def brokers():
    with Relay() as first, Relay() as second:
        yield first, second


@pytest.fixture(scope="module")
def table(tmp_path_factory, brokers):
    folder = tmp_path_factory.mktemp("table")
    with Site(folder / "site", inviting_campaign(folder / "campaign", brokers)) as site:
        yield site


@pytest.fixture
def relays(brokers):
    """Running, with nothing kept and nothing recorded."""
    for relay in brokers:
        relay.restart()
        relay.forget()
    return brokers


@pytest.fixture
def outages(allow_errors):
    allow_errors(r"WebSocket connection to 'ws://127\.0\.0\.1")


@pytest.fixture
def gm(table, relays, page):
    """In a pursuit, with real dice."""
    use_dice(start(page, table.widget_url("pursuit-tracker")), page_rolls_others=True)
    return page


@pytest.fixture
def phone(new_context):
    def new_phone():
        page = new_context(**PHONE).new_page()
        page.add_init_script(WIRETAP)
        return page

    return new_phone


def all_show(players, words):
    for player in players:
        expect(player.locator("main")).to_contain_text(words)
        in_state(player, "live")


def presence(gm):
    return expect(gm.locator("companion-presence"))


def play_with(gm, face):
    for box in gm.locator(".cc-die input").all():
        box.fill(str(face))
    play(gm)


def rolled(gm, player, box):
    """Tap Roll twice. Gives the face that the GM's box holds, once the player is told the same."""
    ask(player).get_by_role("button", name="Roll").evaluate("(it) => (it.click(), it.click())")
    field = gm.locator(".cc-die input").nth(box)
    expect(field).to_have_value(re.compile(r"^([1-9]|1\d|20)$"))
    expect(ask(player)).to_contain_text(f"The GM has {field.input_value()}.")
    return int(field.input_value())


def test_an_evening_of_three_games_loses_and_doubles_no_roll(table, relays, gm, phone, outages):
    first, second = relays
    link = invite(gm)
    ash, brun, cass, dor = players = [join(phone(), link, name) for name in PARTY]
    presence(gm).to_have_text("4 connected")

    # A pursuit. In its first hour both sides reload, with rolls in the boxes.
    expect(ask(brun)).to_have_count(0)  # A helper rolls nothing.
    send(ash, 4, 17)
    footwork = rolled(gm, cass, 2)
    gm.reload()
    cass.reload()
    boxes_hold(gm, 4, 17, footwork, "")
    expect(ask(cass)).to_contain_text(f"The GM has {footwork}.")
    send(dor, 12)
    boxes_hold(gm, 4, 17, footwork, 12)
    play(gm)
    all_show(players, "hour 2")
    boxes_hold(gm, "", "", "", "")

    # In the second, rolls are made while no relay is up, and one phone reloads before they go.
    first.stop()
    second.stop()
    send(ash, 19, 2)
    send(cass, 13)
    cass.reload()
    first.start()
    second.start()
    send(dor, 14)
    boxes_hold(gm, 19, 2, 13, 14)
    play(gm)
    all_show(players, "hour 3")
    boxes_hold(gm, "", "", "", "")
    assert logged_rolls(gm) == [
        {SURVIVAL: [4, 17], FOOTWORK: [footwork], SHORTCUT: [12]},
        {SURVIVAL: [19, 2], FOOTWORK: [13], SHORTCUT: [14]},
    ]
    assert "Vexmorrow" in gm.locator(".cc-result").text_content()

    # A naval chase on the same invitation, with one relay down throughout.
    first.stop()
    use_dice(start(gm, table.widget_url("nautical-tracker")), page_rolls_others=True)
    all_show(players, "Running for the reef")
    for player in players:
        player.locator('[data-seat="Gull"]').click()
    send(brun, 20)  # 23 beats Vigil's best, which is 21.
    boxes_hold(gm, 20)
    play(gm)
    expect(ask(dor)).to_contain_text("Seamanship")
    dor.reload()
    seamanship = rolled(gm, dor, 0)
    gm.reload()
    boxes_hold(gm, seamanship)
    play(gm)
    all_show(players, f"Gull’s Seamanship: {seamanship + 6 + 3}")
    assert logged_rolls(gm) == [{"Gull’s initiative": [20]}, {"Gull’s Seamanship": [seamanship]}]

    # A challenge, to its end. The relays change places, and then the only one restarts.
    first.start()
    second.stop()
    gm.goto(table.widget_url("challenge-tracker"))
    click(gm, "Start")
    use_dice(gm)
    expect(gm.locator(".cc-counters")).to_contain_text("Quillfever")
    for face, (name, player) in enumerate(zip(PARTY, players, strict=True), 11):
        all_show([player], "Scale the wall")
        player.locator(f'[data-seat="{name}"]').click()
        expect(ask(player)).to_be_visible()
        if player is cass:
            first.restart()
        send(player, face)
        boxes_hold(gm, face)
        play(gm)
    all_show(players, "All across")
    assert [list(rolls.values()) for rolls in logged_rolls(gm)] == [[[11]], [[12]], [[13]], [[14]]]

    for player in players:
        heard = player.evaluate("JSON.stringify([sessionStorage, localStorage])") + player.content()
        assert '\\"asks\\"' in heard and "Bandits in the hills" in heard
        assert [secret for secret in SECRETS if secret in heard] == []

    words = [*SECRETS, "Bandits in", "Survival", "Seamanship", "Scale the", "class=", '"kind"']
    words += ['"faces"', link[-64:-32], link[-32:]]
    for relay in relays:
        traffic = b"".join(relay.traffic)
        assert len(relay.messages) > 20 and relay.messages[0][1] in traffic
        assert [word for word in words if word.encode() in traffic] == []
        for topic, payload in relay.messages:
            assert re.fullmatch(r"cc1/[0-9a-f]{32}/(gm|players)", topic)
            # Text or any encoding of it would have long printable runs, and would shrink.
            assert not re.search(rb"[ -~]{40}", payload)
            assert len(zlib.compress(payload)) > len(payload)


def test_a_latecomer_and_a_sleeper_catch_up_and_start_no_python(table, relays, gm, phone, outages):
    link = invite(gm)
    sleeper = join(phone(), link, "Cass")
    engine = sleeper.context.new_cdp_session(sleeper)
    engine.send("Debugger.enable")
    engine.send("Debugger.pause")
    for relay in relays:
        relay.restart()  # Its connections die while it sleeps.
    use_dice(gm, "Page rolls")
    play(gm)
    engine.send("Debugger.disable")
    all_show([sleeper], "hour 2")

    latecomer, fetched = phone(), []
    latecomer.context.on("request", lambda request: fetched.append(request.url))
    all_show([join(latecomer, link)], "hour 2")
    assert latecomer.workers == []
    assert fetched
    assert [url for url in fetched if not re.search(r"\.(html|css|js|svg|woff2)(#|$)", url)] == []
    assert [url for url in fetched if re.search("pyodide|worker", url)] == []

    # The GM's phone dies without a word, and a minute passes.
    gm.context.close()
    latecomer.clock.set_system_time(time.time() + 60)
    in_state(latecomer, "stale")
    expect(latecomer.get_by_role("status")).to_contain_text("Out of date")
    expect(latecomer.locator("main")).to_contain_text("hour 2")


def test_a_phone_shows_what_its_roll_adds_after_the_gm_changes_that(relays, gm, phone):
    cass = join(phone(), invite(gm), "Cass")
    expect(ask(cass)).to_contain_text("+6")
    panel(gm, "actions").get_by_role("button", name="Roles and pace").first.click()
    gm.locator('[name="do.phase.groups.0.members.2.bonus"]').fill("11")
    expect(ask(cass)).to_contain_text("+11")


def test_the_gm_types_over_a_roll_and_plays_on_with_every_relay_down(relays, gm, phone, outages):
    cass = join(phone(), invite(gm), "Cass")
    boxes = gm.locator(".cc-die input")
    boxes.first.fill("1")
    send(cass, 3)
    boxes_hold(gm, 1, "", 3, "")
    gm.keyboard.type("8")  # The roll has not taken the keyboard.
    for box, face in ((1, "5"), (2, "16"), (3, "9")):
        boxes.nth(box).fill(face)
    expect(ask(cass)).to_contain_text("The GM has 16.")
    play(gm)
    all_show([cass], "hour 2")

    for relay in relays:
        relay.stop()
    presence(gm).to_have_text("No relay")
    expect(cass.get_by_role("status")).to_contain_text("Out of date. No relay answers")
    send(cass, 20)
    play_with(gm, 15)
    relays[1].start()
    all_show([cass], "hour 3")
    presence(gm).to_have_text("1 connected")
    send(cass, 7)
    boxes_hold(gm, "", "", 7, "")  # The 20 was for an hour that has gone.
    assert logged_rolls(gm) == [
        {SURVIVAL: [18, 5], FOOTWORK: [16], SHORTCUT: [9]},
        {SURVIVAL: [15, 15], FOOTWORK: [15], SHORTCUT: [15]},
    ]


def test_old_repeated_oversized_and_garbled_messages_change_nothing(relays, gm, phone):
    relay = relays[0]
    link = invite(gm)
    cass = join(phone(), link, "Cass")
    play_with(gm, 15)
    all_show([cass], "hour 2")
    send(cass, 3)
    boxes_hold(gm, "", "", 3, "")
    expect(ask(cass)).to_contain_text("The GM has 3.")
    gm.locator(".cc-die input").nth(2).fill("")  # So the same roll is awaited again.
    expect(ask(cass).locator("input")).to_be_visible()

    recorded, chance = list(relay.messages), random.Random(17)
    for topic, payload in reversed(recorded):
        at = chance.randrange(len(payload))
        relay.publish(topic, payload)
        relay.publish(topic, payload[:at] + bytes([payload[at] ^ 1]) + payload[at + 1 :])
    for topic in dict(recorded):
        for junk in (b"", b"{}", chance.randbytes(300_000)):
            relay.publish(topic, junk)

    # With the other relay left out, a new roll arrives behind all of that.
    dor = join(phone(), link.replace(f"relay={relays[1].url}&", ""), "Dor")
    send(dor, 8)
    boxes_hold(gm, "", "", "", 8)
    all_show([cass], "hour 2")
    send(cass, 4)
    boxes_hold(gm, "", "", 4, 8)


def test_replacing_shuts_out_the_old_invitation_and_clears_it(relays, gm, phone, outages):
    old = invite(gm)
    cass = join(phone(), old, "Cass")
    until(gm, lambda: all(relay.retained() for relay in relays))
    (old_topic,) = relays[0].retained()
    relays[1].shut = True  # It keeps the view, and can be cleared only later.
    click(gm, "Invite players")
    gm.get_by_role("button", name="Replace the invitation").click()
    gm.get_by_role("button", name="Replace it").click()
    in_state(cass, "replaced")
    expect(cass.locator("main")).not_to_contain_text("Bandits")
    expect(ask(cass)).to_have_count(0)
    assert old_topic in relays[1].retained()
    gm.reload()
    relays[1].shut = False
    for relay in relays:
        until(gm, lambda relay=relay: len(kept := relay.retained()) == 1 and old_topic not in kept)

    outsider = phone()
    outsider.goto(old)
    new = invite(gm)
    assert new != old
    send(join(cass, new, "Cass"), 6)
    boxes_hold(gm, "", "", 6, "")
    in_state(outsider, "stale")
    expect(outsider.get_by_role("status")).to_contain_text("replaced")
    assert "Bandits" not in outsider.evaluate("sessionStorage.heard")


def test_nothing_is_contacted_uninvited_and_never_an_unlisted_relay(relays, gm, phone):
    """The guard fails any test whose pages ask another host for anything."""
    with gm.context.expect_page() as opened:
        click(gm, "Open the player view")
    use_dice(gm, "Page rolls")
    play(gm)
    all_show([opened.value], "hour 2")
    gm.reload()
    idle(gm, slow=True)
    assert [relay.calls for relay in relays] == [0, 0]

    link = invite(gm)
    for relay in relays:
        expect(panel(gm, "menu").locator("companion-invitation")).to_contain_text(relay.url)
    with Relay() as unlisted:
        mixed = link.replace(relays[0].url, unlisted.url)
        all_show([join(phone(), mixed)], "hour 2")
        player = phone()
        player.goto(mixed.replace(relays[1].url, unlisted.url))
        in_state(player, "refused")
        expect(player.get_by_role("status")).to_contain_text("no relay that this site lists")
        assert unlisted.calls == 0
    player.goto(link[:-5])
    expect(player.get_by_role("status")).to_contain_text("This link is incomplete")


def test_no_relays_turns_off_even_an_invitation_already_made(table, relays, gm, phone, tmp_path):
    link = invite(gm)
    gm.goto("about:blank")
    off = build(inviting_campaign(tmp_path / "campaign", []), tmp_path / "site", table.url)
    for relay in relays:
        relay.forget()
    table.server.folders["/campaign/"] = off
    try:
        gm.context.new_cdp_session(gm).send("Network.clearBrowserCache")
        start(gm, table.widget_url("nautical-tracker"))
        expect(panel(gm, "menu").get_by_text("Open the player view")).to_be_visible()
        expect(gm.get_by_role("button", name="Invite players")).to_be_hidden()
        expect(gm.locator("companion-presence")).to_be_hidden()
        player = phone()
        player.goto(link)
        in_state(player, "refused")
        expect(player.get_by_role("status")).to_contain_text("turned invitations off")
    finally:
        table.server.folders["/campaign/"] = table.folder
    assert [relay.calls for relay in relays] == [0, 0]


def test_the_tests_browser_finds_no_other_host(browser):
    """Any other browser takes this name for loopback."""
    with (
        closing(Server()) as server,
        browser.new_page() as page,
        pytest.raises(Error, match="ERR_NAME_NOT_RESOLVED"),
    ):
        page.goto(f"http://relay.localhost:{server.server_port}/")
