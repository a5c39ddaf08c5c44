"""Starting JupyterLab on the user's own copy of the notebooks, which run when they are opened."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from explorer.launcher.notebooks import START, copy_notebooks, live_cells, shipped
from explorer.launcher.serving import HOST, LOCK, TIMEOUT, LaunchError, Server, free_port, serve
from explorer.system.saving import write_whole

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
    """A running JupyterLab."""

    name, page = "JupyterLab", f"/lab/tree/{START}"

    def __init__(self, folder: Path, port: int, settings: Path) -> None:
        self.folder = folder
        # The page's extension, in jupyter/labextensions, runs these cells and no others.
        (settings / "labconfig").mkdir()
        course = json.dumps(
            {"ruleExplorerCourse": json.dumps(live_cells())}
        )  # or it gets only keys
        write_whole(settings / "labconfig" / "page_config.json", course)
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
        super().__init__("jupyterlab", flags, folder, port, settings)

    def probe(self) -> None:
        request = Request(
            f"{self.address}/api/status", None, {"Authorization": f"token {self.token}"}
        )
        build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT).close()


@contextmanager
def running_lab(folder: Path, port: int | None) -> Iterator[Lab]:
    folder, port = folder.expanduser().resolve(), free_port(port)
    if folder in (shipped("notebooks").resolve(), shipped("docs").resolve().parent):
        raise LaunchError(f"{folder} holds the originals. Choose another folder with --dir.")
    copy_notebooks(folder)
    with TemporaryDirectory(prefix="rule-explorer-", ignore_cleanup_errors=True) as settings:
        lab = Lab(folder, port, Path(settings))
        try:
            lab.wait_until_up()
            yield lab
        finally:
            lab.stop()


def launch(folder: Path, port: int | None, browser: bool, say: Callable[[str], None]) -> int:
    """Serve until interrupted, or until JupyterLab is shut down from its File menu."""
    say("Starting JupyterLab...")
    about = f"Your notebooks are in {folder.expanduser().resolve()}"
    return serve(running_lab(folder, port), about, browser, say)
