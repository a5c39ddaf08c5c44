"""A Jupyter server of our own: on loopback, behind a fresh token, and stopped when we stop."""

import os
import secrets
import socket
import subprocess
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.error import HTTPError

from explorer.launcher import quick_start
from explorer.system.saving import write_whole

HOST, FIRST_PORT = "127.0.0.1", 8888
TIMEOUT = 120
SETTINGS = Path(__file__).parents[1] / "jupyter"
LOCK = "explorer.launcher.lock.LauncherToken"
REDIRECT = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url={url}">
<title>Rule Explorer</title>
<a href="{url}">Open Rule Explorer</a>
"""


class LaunchError(OSError):
    """The server could not be started."""


def free_port(wanted: int | None) -> int:
    for port in [wanted] if wanted else range(FIRST_PORT, FIRST_PORT + 100):
        with socket.socket() as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind((HOST, port))
            except OSError:
                continue
            return port
    raise LaunchError(f"Port {wanted or FIRST_PORT} is not free. Choose another with --port.")


class Server:
    """`python -m MODULE`, listening on `port`. `url` is what to open."""

    name = "The server"
    page = "/"

    def __init__(
        self, module: str, flags: list[str], folder: Path, port: int, *settings: Path
    ) -> None:
        self.port, self.token = port, secrets.token_hex(24)
        self.address = f"http://{HOST}:{port}"
        self.url = f"{self.address}{self.page}?token={self.token}"
        # In the environment, other users of the machine can't read the token.
        env = {**os.environ, "JUPYTER_TOKEN": self.token, "JUPYTER_PREFER_ENV_PATH": "1"}
        # Our settings and template leave out all that needs the network.
        for name in ("JUPYTER_CONFIG_PATH", "JUPYTER_PATH"):
            env[name] = os.pathsep.join(
                filter(None, (os.environ.get(name), *map(str, (*settings, SETTINGS))))
            )
        # With -P, a file such as random.py in the folder can't stand in for Python's own.
        python = [sys.executable, "-P", quick_start.__file__]
        command = [*python, module, "--no-browser", f"--port={port}", *flags]
        self.process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, start_new_session=True
        )

    def probe(self) -> None:
        """Raise an OSError unless the server answers."""
        socket.create_connection((HOST, self.port), TIMEOUT).close()

    def wait_until_up(self) -> None:
        deadline = time.monotonic() + TIMEOUT
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.probe()
            except HTTPError as error:
                raise LaunchError(
                    f"{self.name} answered {error.code} {error.reason}. Look for the cause in its "
                    "messages above, and in your Jupyter config."
                ) from None
            except OSError:
                time.sleep(0.1)
            else:
                return
        raise LaunchError(f"{self.name} did not start. Its own messages are above.")

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.process.kill()


def serve(
    running: AbstractContextManager[Server], about: str, browser: bool, say: Callable[[str], None]
) -> int:
    """Serve until interrupted, or until the server ends by itself."""
    with running as server, TemporaryDirectory(prefix="rule-explorer-") as private:
        say(f"{about}\nOpen {server.url}\nPress Ctrl+C to stop.")
        if browser:  # through a file, since other users can read the browser's command line
            page = Path(private, "open.html")
            write_whole(page, REDIRECT.format(url=server.url))
            webbrowser.open(page.as_uri())
        while (code := server.process.poll()) is None:
            time.sleep(0.2)  # on Windows, Ctrl+C would not interrupt wait()
        return code
