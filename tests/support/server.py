"""A loopback server that acts as GitHub Pages does: sub-paths, gzip and a ten-minute cache."""

import gzip
import hashlib
import mimetypes
import sys
import threading
import time
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
_COMPRESSED = ("text/", "json", "wasm", "xml")


class Served(NamedTuple):
    path: str
    status: int
    size: int


class Server(ThreadingHTTPServer):
    """`folders` maps a path such as `/campaign/` to its files, and `log` lists what was sent.

    `fault` is given each path, and may return a status, an address to redirect to, or bytes to
    send in the file's place.
    While `down`, every connection is dropped. `rate` limits all downloads, in bytes a second.
    """

    request_queue_size = 128

    def __init__(self, compress=False):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.compress = compress
        self.folders = {}
        self.log = []
        self.fault = lambda path: None
        self.down = False
        self.rate = None
        self._line = threading.Lock()
        self._free_at = 0.0
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.down = True
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # A closed tab hangs up.
            super().handle_error(request, client_address)

    def wait_to_send(self, size):
        if self.rate:
            with self._line:
                # A little credit makes up for sleeps that overran.
                self._free_at = max(self._free_at, time.monotonic() - 0.005) + size / self.rate
                sent_at = self._free_at
            time.sleep(max(0, sent_at - time.monotonic()))


@lru_cache(maxsize=512)
def _read(file, changed, compress):
    body = file.read_bytes()
    tag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
    return (gzip.compress(body, 6) if compress else body), tag


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        fault = self.server.fault(path)
        if self.server.down:
            self.close_connection = True
            return
        if isinstance(fault, int):
            return self._send(path, fault)
        if isinstance(fault, str):
            return self._send(path, 301, headers={"Location": fault})
        for base, folder in self.server.folders.items():
            if f"{path}/".startswith(base) and ".." not in path.split("/"):
                file = folder / path[len(base) :]
                if file.is_dir() and not path.endswith("/"):
                    return self._send(path, 301, headers={"Location": f"{path}/"})
                file = file / "index.html" if file.is_dir() else file
                if file.is_file():
                    return self._send_file(path, 200, file, fault)
                if (folder / "404.html").is_file():
                    return self._send_file(path, 404, folder / "404.html", None)
        # Browsers ask for this of their own accord.
        self._send(path, 204 if path == "/favicon.ico" else 404)

    def _send_file(self, path, status, file, replacement):
        kind = _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/x-binary"
        headers = {"Content-Type": kind, "Cache-Control": "max-age=600"}
        if replacement is not None:
            return self._send(path, status, replacement, headers)
        compress = self.server.compress and any(word in kind for word in _COMPRESSED)
        body, headers["ETag"] = _read(file, file.stat().st_mtime_ns, compress)
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self._send(path, 304, headers=headers)
        self._send(path, status, body, headers | ({"Content-Encoding": "gzip"} if compress else {}))

    def _send(self, path, status, body=b"", headers=None):
        self.server.log.append(Served(path, status, len(body)))
        self.send_response(status)
        for name, value in {**(headers or {}), "Content-Length": len(body)}.items():
            self.send_header(name, value)
        self.end_headers()
        step = 16_384 if self.server.rate else len(body) or 1
        for start in range(0, len(body), step):
            chunk = body[start : start + step]
            self.server.wait_to_send(len(chunk))
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass
