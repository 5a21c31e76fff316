"""A real nginx on loopback, with the file types that it comes with."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

UNPACKED = Path(sys.prefix) / "nginx"

_CONFIG = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    include "%s"; default_type application/octet-stream; access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    server { listen 127.0.0.1:%d; location /campaign/ { alias "%s/"; } }
}
"""


def installed_nginx():
    """The program and its list of file types, or None."""
    if (UNPACKED / "usr/sbin/nginx").exists():
        return UNPACKED / "usr/sbin/nginx", UNPACKED / "etc/nginx/mime.types"
    if program := shutil.which("nginx"):
        options = subprocess.run([program, "-V"], capture_output=True, text=True).stderr
        return program, Path(re.search(r"--conf-path=(\S+)", options)[1]).with_name("mime.types")


@contextmanager
def nginx(folder, scratch):
    """Serves a built site, and gives its address."""
    found = installed_nginx()
    assert found, "run: python -m tests.support.install nginx"
    program, types = found
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    config = scratch / "nginx.conf"
    config.write_text(_CONFIG % (types.as_posix(), address[1], folder.as_posix()), "utf-8")
    with subprocess.Popen([program, "-p", scratch, "-c", config, "-e", "stderr"]) as server:
        try:
            # It writes this file once it is listening.
            while not (scratch / "nginx.pid").exists():
                assert server.poll() is None, "nginx did not start"
                time.sleep(0.02)
            yield f"http://127.0.0.1:{address[1]}/campaign/"
        finally:
            server.terminate()
