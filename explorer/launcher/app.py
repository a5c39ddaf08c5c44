"""Serving the panel alone with Voila: no cells, no menus, and no way to run code."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from explorer.api.games import load
from explorer.engine.play.record import MAX_BYTES
from explorer.launcher.serving import HOST, LOCK, Server, free_port, serve
from explorer.system.optional_packages import require

CELL = """\
import os
import explorer

os.chdir({here!r})
game = explorer.load({game!r}, **{options!r})
os.chdir({folder!r})
explorer.explore(game, bots=next(iter(game.bots()), "random"))
"""
TORNADO = {
    "allow_remote_access": False,
    "websocket_max_message_size": 2 * MAX_BYTES,  # an uploaded record
}


class App(Server):
    name = "Voila"

    def __init__(self, notebook: Path, port: int, dark: bool) -> None:
        settings = json.dumps({"Voila": {"tornado_settings": TORNADO}})
        notebook.with_name("voila.json").write_text(settings, encoding="utf-8")
        flags = [
            *(str(notebook), "--token", "--Voila.log_level=ERROR"),
            f"--Voila.identity_provider_class={LOCK}",
            *(f"--Voila.ip={HOST}", "--Voila.port_retries=0"),
            *("--template=rule-explorer", f"--theme={'dark' if dark else 'light'}"),
            *("--strip_sources=True", "--show_tracebacks=True"),
        ]
        super().__init__("voila", flags, notebook.parent, port)


@contextmanager
def running_app(cell: str, port: int, dark: bool) -> Iterator[App]:
    # Voila serves the pictures that lie beside its notebook, so that gets a folder of its own.
    with TemporaryDirectory(prefix="rule-explorer-", ignore_cleanup_errors=True) as scratch:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
        notebook.metadata.title = "Rule Explorer"
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, path := Path(scratch, "app.ipynb"))
        app = App(path, port, dark)
        try:
            app.wait_until_up()
            yield app
        finally:
            app.stop()


def launch_app(
    game: str,
    options: dict[str, Any],
    folder: Path,
    port: int | None,
    *,
    browser: bool,
    dark: bool,
    say: Callable[[str], None],
) -> int:
    """Serve until interrupted. Each page gets a game of its own, and saves in `folder`."""
    require("voila", "app", "The app")
    title, port = load(game).title, free_port(port)
    folder = folder.expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    cell = CELL.format(here=str(Path.cwd()), game=game, options=options, folder=str(folder))
    say(f"Starting {title}...")
    return serve(running_app(cell, port, dark), f"Files are saved in {folder}", browser, say)
