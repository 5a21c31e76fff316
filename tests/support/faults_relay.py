"""Damaged messages through a relay on loopback must change nothing, and stop neither end.

The tests try a few. For a long run: python -m tests.support.faults_relay
"""

import json
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.support import faults
from tests.support.browser import Guard, chromium
from tests.support.packets import Packets
from tests.support.players import in_state, invite, inviting_campaign, join
from tests.support.playing import start, use_dice
from tests.support.relay import Relay
from tests.support.sites import Site

BATCH = 50  # To each end, which drops what comes while 200 are waiting.


def _spoilt(packet, random):
    at, noise = random.randrange(len(packet)), random.randbytes(random.choice([1, 12, 3000]))
    flipped = packet[:at] + bytes([packet[at] ^ 1 << random.randrange(8)]) + packet[at + 1 :]
    return random.choice([flipped, packet[: at or 1], packet + noise, noise])


class Storm:
    """`gm` has typed dice and an invitation, which `player` has joined."""

    def __init__(self, gm, player, relay):
        self.gm, self.player, self.relay = gm, player, relay
        stored = gm.evaluate("localStorage['campaign-companion:/campaign/:invitation']")
        self.packets = Packets(json.loads(stored)["keys"])
        self._damaged = set()

    def from_gm(self, since=0):
        topic = self.packets.topic("gm")
        packets = [p for t, p in self.relay.messages[since:] if t == topic]
        return (self.packets.read("gm", p) for p in packets if p not in self._damaged)

    def answered(self, visit, size=0):
        """Say hello in a packet of this size, and wait for the GM's answer."""
        since, deadline = len(self.relay.messages), time.monotonic() + 20
        self.say_hello(visit, size)
        while not any(said.get("visit") == visit for said in self.from_gm(since)):
            assert time.monotonic() < deadline, "the GM has stopped answering"
            self.gm.wait_for_timeout(20)

    def say_hello(self, visit, size):
        hello = {"kind": "hello", "visit": visit, "count": 1, "padding": ""}
        hello["padding"] = "x" * (size - len(self.packets.from_player(hello)))
        self.relay.publish(self.packets.topic("players"), self.packets.from_player(hello))

    def batch(self, seed):
        random, packets = Random(seed), self.packets
        view = next(said for said in self.from_gm() if said.get("asks"))
        ask, visit = view["asks"][0], f"{seed:015x}"
        for count in range(1, BATCH + 1):
            said = {"visit": visit + "a", "count": count, "term": view["term"], "seat": "Ash"}
            said |= random.choice(
                [
                    {"kind": "hello", "number": view["number"], "device": "d" * 16},
                    {"kind": "offer", "ask": ask["id"], "faces": [0] * ask["boxes"]},
                ]
            )
            offer = packets.from_player(faults.mutated(said, random))
            offer = _spoilt(offer, random) if random.random() < 0.3 else offer
            self.relay.publish(packets.topic("players"), offer)
            wrong = view | {"html": "<h1>Wrong</h1>", "number": view["number"] + 10**9}
            unsigned = packets.encrypted("gm", json.dumps(faults.mutated(wrong, random)).encode())
            packet = random.choice([unsigned, _spoilt(packets.from_gm(wrong), random)])
            self._damaged.add(packet)
            self.relay.publish(packets.topic("gm"), packet)
        self.answered(visit + "b")
        in_state(self.player, "live")
        expect(self.player.locator("h1")).to_have_text("Bandits in the hills")
        expect(self.gm.locator("companion-widget")).to_have_attribute("data-entries", "1")
        # Damage can turn an offer into "roll it for me", but into no number that cannot be.
        boxes = self.gm.locator(".cc-die input").evaluate_all("all => all.map((it) => it.value)")
        assert all(not typed or 1 <= int(typed) <= 20 for typed in boxes)
        assert not any(boxes[ask["boxes"] :])
        return Counter(to_gm=BATCH, to_player=BATCH)


if __name__ == "__main__":
    with TemporaryDirectory() as name, Relay() as relay, chromium() as browser:
        campaign, guard = inviting_campaign(Path(name, "campaign"), [relay]), Guard()
        with Site(Path(name, "site"), campaign) as site:
            gm, player = (browser.new_page(service_workers="block") for _ in range(2))
            guard.watch(gm.context)
            guard.watch(player.context)
            use_dice(start(gm, site.widget_url("pursuit-tracker")), page_rolls_others=True)
            storm = Storm(gm, join(player, invite(gm)), relay)
            faults.main({storm.batch: 100}, __doc__)
        assert guard.faults() == []
