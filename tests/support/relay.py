"""A real mosquitto on loopback, behind a door that records all that passes."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Queue
from socketserver import BaseRequestHandler, ThreadingTCPServer
from tempfile import TemporaryDirectory

from paho.mqtt.client import CallbackAPIVersion, Client

UNPACKED = Path(sys.prefix) / "mosquitto"

# Debian's build serves WebSockets only after a plain listener, and only with `socket_domain`.
_CONFIG = """
user nobody
allow_anonymous true
set_tcp_nodelay true
log_dest none
listener %d 127.0.0.1
listener %d 127.0.0.1
protocol websockets
socket_domain ipv4
"""


def installed_mosquitto():
    return shutil.which("mosquitto", path=UNPACKED / "usr/sbin") or shutil.which("mosquitto")


class Relay(ThreadingTCPServer):
    """Browsers connect to `url`, which stays the same through `stop`, `start` and `restart`.

    `traffic` has the bytes of each direction of each connection, unmasked. `messages` has each
    topic and payload that was published. `calls` counts connections, even those turned away.
    While `shut`, the broker runs on but takes no new connection.
    """

    daemon_threads = True
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Door)
        self.url = f"ws://127.0.0.1:{self.server_address[1]}/mqtt"
        self.traffic, self.messages, self.calls = [], [], 0
        self.behind, self.shut = None, False
        self._running = ExitStack()
        self.start()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.stop()
        self.shutdown()
        self.server_close()

    def start(self):
        """Start with nothing retained, unless it is running."""
        if self.behind:
            return
        program = installed_mosquitto()
        assert program, "run: python -m tests.support.install mosquitto"
        with _free() as plain, _free() as web:
            self._plain, behind = plain.getsockname(), web.getsockname()
        config = Path(self._running.enter_context(TemporaryDirectory())) / "mosquitto.conf"
        config.write_text(_CONFIG % (self._plain[1], behind[1]), "utf-8")
        libraries = {str(file.parent) for file in UNPACKED.rglob("*.so.*")}
        env = {**os.environ, "LD_LIBRARY_PATH": os.pathsep.join(libraries)}
        broker = self._running.enter_context(subprocess.Popen([program, "-c", config], env=env))
        self._running.callback(broker.kill)
        while not _listening(behind):
            assert broker.poll() is None, "mosquitto did not start"
            time.sleep(0.02)
        self._client = self._running.enter_context(_Listener(self._plain, self.messages))
        self.behind = behind

    def stop(self):
        """As a crash does: no goodbye, and nothing kept."""
        self.behind = None
        self._running.close()

    def restart(self):
        self.stop()
        self.start()

    def forget(self):
        self.traffic.clear()
        self.messages.clear()
        self.calls, self.shut = 0, False

    def publish(self, topic, payload, retain=False):
        self._client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(20)

    def retained(self):
        """What a latecomer would be sent, by topic."""
        kept = []
        with _Listener(self._plain, kept, only_retained=True) as listener:
            listener.hear_all()  # The broker answers in order, so the first batch has arrived.
            return dict(kept)


class _Listener(Client):
    def __init__(self, address, heard, only_retained=False):
        super().__init__(CallbackAPIVersion.VERSION2)

        def hear(client, data, message):
            if message.retain or not only_retained:
                heard.append((message.topic, message.payload))

        answers = self._answers = Queue()
        self.on_message = hear
        self.on_subscribe = lambda *_: answers.put(True)
        self.connect(*address)
        self.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.loop_start()
        self.hear_all()

    def hear_all(self):
        self.subscribe("#")
        self._answers.get(timeout=20)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.disconnect()
        self.loop_stop()


class _Door(BaseRequestHandler):
    def handle(self):
        self.server.calls += 1
        if (behind := self.server.behind) and not self.server.shut:
            with suppress(OSError), socket.create_connection(behind) as broker:
                back = threading.Thread(target=self._carry, args=(broker, self.request))
                back.daemon = True
                back.start()
                self._carry(self.request, broker)
                back.join()

    def _carry(self, source, target):
        self.server.traffic.append(record := bytearray())
        with suppress(OSError, IndexError), source.makefile("rb") as stream:
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for sent, plain in _frames(stream):
                record += plain
                target.sendall(sent)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)


def _frames(stream):
    """The handshake and then each WebSocket frame (RFC 6455), as sent and as it reads."""
    handshake = b""
    while line := stream.readline():
        handshake += line
        if line == b"\r\n":
            break
    yield handshake, handshake
    while head := stream.read(2):
        longer = stream.read({126: 2, 127: 8}.get(head[1] & 127, 0))
        mask = stream.read(4 if head[1] & 128 else 0)
        body = stream.read(int.from_bytes(longer) if longer else head[1] & 127)
        key = int.from_bytes((mask * (len(body) // 4 + 1))[: len(body)])
        yield head + longer + mask + body, (int.from_bytes(body) ^ key).to_bytes(len(body))


def _free():
    return socket.create_server(("127.0.0.1", 0))


def _listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0
