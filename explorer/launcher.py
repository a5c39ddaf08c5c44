"""Starting JupyterLab on the user's own copy of the notebooks, with the first panel live."""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_core.paths import jupyter_runtime_dir
from nbformat.sign import NotebookNotary

from explorer.engine.record import write_whole

HOST, FIRST_PORT = "127.0.0.1", 8888
START = "start.ipynb"
LIVE_TAG = "live"  # cells that the launcher runs
TIMEOUT = 120


class LaunchError(Exception):
    """JupyterLab could not be started."""


def shipped_notebooks() -> Path:
    package = Path(__file__).parent
    return next(p for p in (package / "notebooks", package.parent / "notebooks") if p.is_dir())


def copy_notebooks(folder: Path) -> None:
    """Copy the notebooks that are missing. One is renewed only if its cells are unedited."""
    folder.mkdir(parents=True, exist_ok=True)
    ledger = folder / ".rule-explorer.json"
    try:
        copied = dict(json.loads(ledger.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        copied = {}
    for source in sorted(shipped_notebooks().glob("*.ipynb")):
        target, text = folder / source.name, source.read_text(encoding="utf-8")
        if not target.exists() or copied.get(source.name) == _digest(target):
            write_whole(target, text)
            copied[source.name] = _digest(target)
    write_whole(ledger, json.dumps(copied, indent=1))


def _digest(path: Path) -> str:
    """A hash of all in a notebook that is the user's: its cells, without outputs."""
    try:
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        kept = [("".join(c["source"]), c["cell_type"], c["metadata"].get("tags")) for c in cells]
    except (ValueError, KeyError, TypeError):
        return "damaged"
    return sha256(json.dumps(kept).encode()).hexdigest()


def _free_port(wanted: int | None) -> int:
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


class Lab:
    """A running JupyterLab, and its REST interface."""

    def __init__(self, folder: Path, port: int) -> None:
        self.folder, self.token = folder, secrets.token_hex(24)
        self.address = f"http://{HOST}:{port}"
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--log-level=WARN"),
            *(f"--ip={HOST}", f"--port={port}", "--ServerApp.port_retries=0"),
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{START}",
            "--LabApp.extension_manager=readonly",  # the usual one reaches for the network
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            command.append("--allow-root")
        # In the environment, other users of the machine can't read the token.
        env = {**os.environ, "JUPYTER_TOKEN": self.token, "JUPYTER_PREFER_ENV_PATH": "1"}
        # Our settings turn off JupyterLab's news and update checks, which need the network.
        paths = (os.environ.get("JUPYTER_CONFIG_PATH"), str(Path(__file__).parent / "jupyter"))
        env["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
        self.process = subprocess.Popen(
            command, cwd=folder, env=env, stdin=subprocess.DEVNULL, start_new_session=True
        )

    @property
    def url(self) -> str:
        return f"{self.address}/lab/tree/{START}?token={self.token}"

    def call(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(
            f"{self.address}/api/{path}", data, {"Authorization": f"token {self.token}"}
        )
        with build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT) as reply:
            return json.load(reply)

    def wait_until_up(self) -> None:
        deadline = time.monotonic() + TIMEOUT
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.call("status")
            except OSError:
                time.sleep(0.1)
            else:
                return
        raise LaunchError("JupyterLab did not start. Its own messages are above.")

    def bring_to_life(self, name: str) -> None:
        """Run a notebook's `live` cells in its own kernel, and store their outputs, signed."""
        path = self.folder / name
        notebook = nbformat.read(path, as_version=4)
        session = {"path": name, "name": name, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = self.call("sessions", session)["kernel"]["id"]
        client = BlockingKernelClient()
        client.load_connection_file(str(Path(jupyter_runtime_dir()) / f"kernel-{kernel}.json"))
        client.start_channels(hb=False)
        try:
            client.wait_for_ready(timeout=TIMEOUT)
            for cell in notebook.cells:
                if cell.cell_type == "code" and LIVE_TAG in cell.metadata.get("tags", ()):
                    _run(client, cell)
        finally:
            client.stop_channels()
        write_whole(path, nbformat.writes(notebook))
        NotebookNotary().sign(nbformat.read(path, as_version=4))

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.process.kill()


def _run(client: BlockingKernelClient, cell: Any) -> None:
    def keep(message: dict[str, Any]) -> None:
        if message["msg_type"] in ("execute_result", "display_data", "stream", "error"):
            cell.outputs.append(nbformat.v4.output_from_msg(message))

    cell.outputs = []
    reply = client.execute_interactive(cell.source, output_hook=keep, timeout=TIMEOUT)
    cell.execution_count = reply["content"].get("execution_count")


@contextmanager
def running_lab(folder: Path, port: int | None, say: Callable[[str], None]) -> Iterator[Lab]:
    folder, port = folder.expanduser().resolve(), _free_port(port)
    if folder == shipped_notebooks().resolve():
        raise LaunchError(f"{folder} holds the originals. Choose another folder with --dir.")
    copy_notebooks(folder)
    lab = Lab(folder, port)
    try:
        lab.wait_until_up()
        try:
            lab.bring_to_life(START)
        except (
            OSError,
            ValueError,
            RuntimeError,
            AttributeError,
            nbformat.ValidationError,
        ) as error:
            say(f"Could not run {START} ({error}). Run it by hand, or delete it for a new copy.")
        yield lab
    finally:
        lab.stop()


def launch(folder: Path, port: int | None, browser: bool, say: Callable[[str], None]) -> int:
    """Serve until interrupted, or until JupyterLab is shut down from its File menu."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    say("Starting JupyterLab...")
    try:
        with running_lab(folder, port, say) as lab:
            say(f"Your notebooks are in {lab.folder}\nOpen {lab.url}\nPress Ctrl+C to stop.")
            if browser:
                webbrowser.open(lab.url)
            return lab.process.wait()
    except KeyboardInterrupt:
        return 0
