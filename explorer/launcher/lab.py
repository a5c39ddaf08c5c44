"""Starting JupyterLab on the user's own copy of the notebooks, with the first panel live."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_core.paths import jupyter_runtime_dir
from nbformat.sign import NotebookNotary

from explorer.launcher.notebooks import copy_notebooks, shipped
from explorer.launcher.serving import HOST, LOCK, TIMEOUT, LaunchError, Server, free_port, serve
from explorer.system.saving import write_whole

START = "start.ipynb"
LIVE_TAG = "live"  # cells that the launcher runs
CONTENTS = "AsyncLargeFileManager"  # the last word on which files are served
# These outrank the user's own config, which may be for a server that is open, or somewhere else.
PINNED = {
    "identity_provider_class": LOCK,
    "allow_origin": "",
    "allow_origin_pat": "",
    "allow_remote_access": False,
    "disable_check_xsrf": False,
    "base_url": "/",
    "certfile": "",
    "keyfile": "",
    "sock": "",
    "preferred_dir": "",
}


class Lab(Server):
    """A running JupyterLab, and its REST interface."""

    name, page = "JupyterLab", f"/lab/tree/{START}"

    def __init__(self, folder: Path, port: int) -> None:
        self.folder = folder
        flags = [
            *("--log-level=WARN", f"--ip={HOST}", "--ServerApp.port_retries=0"),
            *(f"--ServerApp.{name}={value}" for name, value in PINNED.items()),
            *(f"--{owner}.root_dir={folder}" for owner in ("ServerApp", CONTENTS)),
            f"--{CONTENTS}.preferred_dir=",
            "--LabApp.open_browser=False",
            f"--LabApp.default_url={self.page}",
            "--LabApp.extension_manager=readonly",  # the usual one reaches for the network
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--allow-root")
        super().__init__("jupyterlab", flags, folder, port)

    def call(self, path: str, body: object = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = Request(
            f"{self.address}/api/{path}", data, {"Authorization": f"token {self.token}"}
        )
        with build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT) as reply:
            return json.load(reply)

    def probe(self) -> None:
        self.call("status")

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


def _run(client: BlockingKernelClient, cell: Any) -> None:
    def keep(message: dict[str, Any]) -> None:
        if message["msg_type"] in ("execute_result", "display_data", "stream", "error"):
            cell.outputs.append(nbformat.v4.output_from_msg(message))

    cell.outputs = []
    reply = client.execute_interactive(cell.source, output_hook=keep, timeout=TIMEOUT)
    cell.execution_count = reply["content"].get("execution_count")


@contextmanager
def running_lab(folder: Path, port: int | None, say: Callable[[str], None]) -> Iterator[Lab]:
    folder, port = folder.expanduser().resolve(), free_port(port)
    if folder in (shipped("notebooks").resolve(), shipped("docs").resolve().parent):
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
    say("Starting JupyterLab...")
    about = f"Your notebooks are in {folder.expanduser().resolve()}"
    return serve(running_lab(folder, port, say), about, browser, say)
