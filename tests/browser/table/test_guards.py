"""What each side does with messages that it must not believe, and when an invitation changes."""

import json
import os
import random
import re
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.faults_relay import Storm
from tests.support.packets import Packets, new_signer
from tests.support.players import in_state, until
from tests.support.relay import Relay
from tests.support.sites import Site, copy_campaign

STORED = "campaign-companion:/campaign/:"


def site_with(folder, relays):
    config = copy_campaign(folder / "campaign") / "mkdocs.yml"
    option = {"companion": {"relays": relays}}
    config.write_text(json.dumps({"site_name": "Guards", "plugins": [option]}), "utf-8")
    return Site(folder / "site", config.parent)


@pytest.fixture(scope="module")
def relayed(relay, tmp_path_factory):
    with site_with(tmp_path_factory.mktemp("guards"), [relay.url]) as built:
        yield built


def press(page, *names):
    """By keyboard, which need not wait out the cover over a tapped spot."""
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.press("Enter")


def open_menu(page, url):
    page.goto(url)
    ready(page)
    press(page, "Start the example", "Share and save")


class Table:
    """A GM who has invited, with typed dice, and a player who has joined."""

    def __init__(self, site, relay, new_context):
        self.relay, self.gm, self.player = relay, new_context().new_page(), new_context().new_page()
        open_menu(self.gm, site.widget_url("pursuit-tracker"))
        press(self.gm, "Let the players roll", "Invite players")
        self.link = self.gm.locator("a[data-invite]").get_attribute("href")
        stored = self.gm.evaluate("(key) => localStorage[key]", f"{STORED}invitation")
        self.packets = Packets(json.loads(stored)["keys"])
        self.player.goto(self.link)
        in_state(self.player, "live")

    def heard(self, side, kind):
        """Each such message that has passed through the relay, with its packet."""
        packets = [p for t, p in self.relay.messages if t == self.packets.topic(side) and p]
        read = ((self.packets.read(side, packet), packet) for packet in packets)
        return [(message, packet) for message, packet in read if message["kind"] == kind]

    @property
    def view(self):
        return self.heard("gm", "view")[-1][0]

    def publish(self, side, *packets):
        for packet in packets:
            self.relay.publish(self.packets.topic(side), packet)


@pytest.fixture
def table(relayed, relay, new_context):
    return Table(relayed, relay, new_context)


def test_the_count_of_phones_leaves_room_for_the_chases_name(table):
    table.gm.set_viewport_size({"width": 360, "height": 640})
    expect(table.gm.locator("companion-presence")).to_have_text("1 connected")
    for part in table.gm.locator(".cc-chase-head > :is(h2, .cc-status)").all():
        assert part.evaluate("(it) => it.scrollWidth <= it.clientWidth"), part.inner_text()


def garbled(packet):
    chance = random.Random(17)
    for at in (0, 12, len(packet) // 2, len(packet) - 1):
        yield packet[:at] + bytes([packet[at] ^ 1]) + packet[at + 1 :]
        yield packet[:at]
        yield chance.randbytes(at + 1)


def test_a_player_believes_only_the_gms_newer_views(table):
    packets, player, view = table.packets, table.player, table.view
    table.gm.close()
    player.evaluate(
        """() => {
          const main = document.querySelector("main");
          window.shown = [];
          new MutationObserver(() => shown.push(main.textContent))
            .observe(main, { subtree: true, childList: true, characterData: true });
        }"""
    )

    def saying(words, later):
        return view | {"html": f"<h1>{words}</h1>", "number": view["number"] + later}

    stranger = new_signer()
    table.publish(
        "gm",
        packets.from_gm(saying("old", -1)),
        packets.from_gm(saying("repeated", 0)),
        packets.from_gm(saying("oversized", 9) | {"padding": os.urandom(260_000).hex()}),
        packets.from_gm(saying("another's key", 9), stranger, stranger),
        packets.from_gm(saying("another's signature", 9), stranger),
        packets.from_gm({"kind": "replaced"}, stranger),
        packets.encrypted("gm", json.dumps(saying("unsigned", 9)).encode()),
        *garbled(packets.from_gm(saying("garbled", 9))),
        packets.from_gm(saying("true", 1)),
    )
    expect(player.locator("h1")).to_have_text("true")
    assert player.evaluate("shown") == ["true"]


def test_a_recording_does_not_pass_for_a_live_gm(table):
    recording = [packet for kind in ("view", "answer") for _, packet in table.heard("gm", kind)]
    table.gm.close()
    table.player.reload()
    expect(table.player.locator("h1")).to_have_text("Bandits in the hills")
    table.publish("gm", *recording)
    in_state(table.player, "stale")
    expect(table.player.get_by_role("status")).to_contain_text("Out of date")


def test_even_the_gms_view_can_run_nothing_and_load_nothing(table, relayed, allow_errors):
    allow_errors("Content Security Policy")
    # The same server, under a name that makes it another host.
    elsewhere = relayed.url.replace("127.0.0.1", "localhost") + "planted"
    html = f"""<h1 onclick="window.ran = 1">Odd</h1><script>window.ran = 1</script>
        <img src="{elsewhere}" onerror="window.ran = 1"><iframe src="{elsewhere}"></iframe>
        <style>@import "{elsewhere}";</style><a href="{elsewhere}">go</a>
        <form action="{elsewhere}"><input name="password"></form>
        <svg><image href="{elsewhere}"/></svg><meta http-equiv="refresh" content="0;{elsewhere}">
        <p style="background: url({elsewhere})">words</p>"""
    view, player = table.view, table.player
    table.gm.close()
    odd = {"html": html, "seats": [{"name": "<i>Ash", "html": html}], "number": view["number"] + 1}
    table.publish("gm", table.packets.from_gm(view | odd))
    press(player, "<i>Ash")
    player.locator("#options h1").click()
    player.locator("main h1").click()
    active = "script, img, iframe, style, [href], form, input, image, meta, [onclick], i"
    expect(player.locator("main, #seats, #options").locator(active)).to_have_count(0)
    assert player.evaluate("window.ran") is None
    assert not [path for path, *_ in relayed.server.log if "planted" in path]


def test_the_gm_takes_only_a_fresh_offer_of_an_awaited_roll(table):
    packets, view = table.packets, table.view
    ask = next(ask for ask in view["asks"] if ask["boxes"] == 1)
    counts = count(10)

    def offer(face, **changes):
        usual = {"kind": "offer", "visit": "a" * 16, "count": next(counts), "term": view["term"]}
        return packets.from_player(usual | {"ask": ask["id"], "faces": [face]} | changes)

    table.publish(
        "players",
        offer(1, term="b" * 16),
        offer(2, count=10),
        offer(3, count=9),
        offer(4, padding="x" * 2000),
        offer(5, ask="another"),
        offer(6, kind="play", do="play"),
        offer(21),
        offer(7.5),
        offer("8"),
        offer(9, faces=[9, 9]),
        *garbled(offer(10)),
        *map(packets.from_player, (None, 7, "offer", [], {})),
        offer(17, do="step", by=-1, seat="<b>Mallory"),
        offer(18),
    )
    press(table.player, ask["who"])
    expect(table.player.locator(f'[data-ask="{ask["id"]}"]')).to_contain_text("The GM has 17.")
    boxes = table.gm.locator(".cc-die input").all()
    assert [value for box in boxes if (value := box.input_value())] == ["17"]
    assert "Mallory" not in table.gm.content()
    expect(table.gm.locator("companion-widget")).to_have_attribute("data-entries", "1")


def test_damaged_messages_stop_neither_end_and_a_phone_may_send_2000_bytes(table):
    storm = Storm(table.gm, table.player, table.relay)
    storm.batch(0)
    storm.say_hello("e" * 16, size=2001)
    storm.answered("f" * 16, size=2000)
    assert "e" * 16 not in (said.get("visit") for said in storm.from_gm())


def test_players_follow_the_tab_in_use_though_its_clock_is_put_back(table, relayed):
    first, player = table.gm, table.player
    second = first.context.new_page()
    second.add_init_script("const now = Date.now; Date.now = () => now() - 86_400_000")
    open_menu(second, relayed.widget_url("nautical-tracker"))
    expect(player.locator("h1")).to_have_text("Running for the reef")
    expect(first.locator("companion-presence")).to_have_text("Other tab")
    press(first, "Log")
    expect(player.locator("h1")).to_have_text("Bandits in the hills")
    first.close()
    expect(player.locator("h1")).to_have_text("Running for the reef")
    in_state(player, "live")
    press(second, "All chases")
    expect(player.get_by_role("status")).to_have_text("Out of date. The GM has no chase open.")


def test_nothing_is_sent_during_a_pause_even_after_a_reload(table):
    gm, player = table.gm, table.player
    press(gm, "Pause sharing")
    expect(player.get_by_role("status")).to_have_text("The GM has paused sharing.")
    gm.reload()
    expect(gm.locator("companion-presence")).to_have_text("Paused")
    gm.get_by_label("Name", exact=True).fill("The ambush")
    expect(gm.locator(".cc-chase-head h2")).to_have_text("The ambush")
    assert "ambush" not in str(table.heard("gm", "view"))
    press(gm, "Resume sharing")
    expect(player.locator("h1")).to_have_text("The ambush")


def test_a_relay_that_lost_its_view_is_sent_it_again(table, new_context):
    topic = table.packets.topic("gm")
    table.relay.publish(topic, b"", retain=True)
    late = new_context().new_page()
    late.add_init_script(f"localStorage['{STORED}party'] = JSON.stringify({{ me: 'Cass' }})")
    late.goto(table.link)
    in_state(late, "live")
    assert topic in table.relay.retained()
    expect(table.gm.locator("[data-connected]")).to_have_text("2 connected: Cass, 1 watching.")


def test_a_phone_that_wakes_does_not_trust_its_old_socket(table):
    calls = table.relay.calls
    table.player.evaluate(
        """() => {
          const now = Date.now;
          Date.now = () => now() + 600_000;
          document.dispatchEvent(new Event("visibilitychange"));
        }"""
    )
    until(table.player, lambda: table.relay.calls > calls)
    in_state(table.player, "live")


def test_ending_waits_for_a_relay_that_is_down(table, allow_errors):
    allow_errors("WebSocket")
    gm, relay, topic = table.gm, table.relay, table.packets.topic("gm")
    left = relay.retained()[topic]
    # The door turns new connections away, while the broker keeps what it has.
    behind, relay.behind = relay.behind, None
    try:
        press(gm, "End the invitation", "End it")
        expect(gm.locator("a[data-invite]")).to_have_count(0)
        gm.reload()
        ready(gm)
        assert relay.retained()[topic] == left
    finally:
        relay.behind = behind
    in_state(table.player, "replaced")
    until(gm, lambda: not gm.evaluate("(key) => localStorage[key]", f"{STORED}invitation"))
    assert topic not in relay.retained()
    table.player.reload()
    in_state(table.player, "replaced")
    assert "Bandits" not in table.player.content()


def test_a_link_that_is_cut_or_names_another_relay_is_refused(relayed, relay, context):
    with Relay() as unlisted:
        for fields, words in (
            (f"relay={unlisted.url}&key={'a' * 64}", "names no relay that this site lists"),
            (f"relay={relay.url}&key={'a' * 63}", "incomplete"),
            ("", "incomplete"),
        ):
            page = context.new_page()
            page.goto(f"{relayed.url}companion/player.html#{fields}")
            in_state(page, "refused")
            expect(page.get_by_role("status")).to_contain_text(words)
        assert unlisted.calls == 0


def test_the_libraries_wait_for_an_invitation_which_needs_a_secure_page(relayed, page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    open_menu(page, relayed.widget_url("pursuit-tracker"))
    expect(page.get_by_role("button", name="Invite players")).to_be_visible()
    assert not [url for url in fetched if re.search("mqtt|sharing", url)]
    press(page, "Invite players")
    expect(page.locator("companion-invitation")).to_contain_text("only on a secure page")
    assert not [url for url in fetched if "mqtt" in url]
    assert "mqtt" not in (relayed.folder / "sw.js").read_text("utf-8")


def test_no_relays_leaves_only_the_player_window(tmp_path, page):
    with site_with(tmp_path, []) as site:
        open_menu(page, site.widget_url("pursuit-tracker"))
        with page.context.expect_page() as opened:
            press(page, "Open the player view")
        in_state(opened.value, "live")
        expect(page.get_by_role("button", name="Invite players")).to_be_hidden()
        assert not list(site.folder.glob("companion/mqtt*"))
