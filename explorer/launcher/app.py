"""Serving the panel or the course with Voila: no cells, no menus, and no way to run code."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import nbformat

from explorer.api.games import load
from explorer.engine.play.record import MAX_BYTES
from explorer.launcher.app_pages import app_page, course_pages
from explorer.launcher.serving import HOST, LOCK, Server, free_port, serve
from explorer.system.optional_packages import require
from explorer.system.saving import write_whole

GAME_PAGE = "app.ipynb"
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
    """It serves the notebooks in `folder`: the one page, or the course from its page `first`."""

    name = "Voila"

    def __init__(self, folder: Path, first: str | None, port: int, dark: bool) -> None:
        settings = json.dumps({"Voila": {"tornado_settings": TORNADO}})
        (folder / "voila.json").write_text(settings, encoding="utf-8")
        self.page = f"/voila/render/{quote(first)}" if first else "/"
        flags = [
            *(str(folder if first else folder / GAME_PAGE), "--token", "--Voila.log_level=ERROR"),
            f"--Voila.identity_provider_class={LOCK}",
            *(f"--Voila.ip={HOST}", "--Voila.port_retries=0"),
            *("--template=rule-explorer", f"--theme={'dark' if dark else 'light'}"),
            *("--strip_sources=True", "--show_tracebacks=True"),
            f"--progressive_rendering={bool(first)}",  # a lesson can be read as it is worked out
        ]
        super().__init__("voila", flags, folder, port)


@contextmanager
def running_app(
    files: Mapping[str, bytes], first: str | None, port: int, dark: bool
) -> Iterator[App]:
    # Voila runs the notebooks and serves the pictures in its folder, so that is one of our own.
    with TemporaryDirectory(prefix="rule-explorer-", ignore_cleanup_errors=True) as scratch:
        for name, content in files.items():
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(Path(scratch, name), content)
        app = App(Path(scratch), first, port, dark)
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
    files = {GAME_PAGE: app_page([nbformat.v4.new_code_cell(cell)], "Rule Explorer")}
    return serve(running_app(files, None, port, dark), f"Files are saved in {folder}", browser, say)


def launch_course(
    first: str,
    folder: Path,
    port: int | None,
    *,
    browser: bool,
    dark: bool,
    say: Callable[[str], None],
) -> int:
    """Serve the course as it was installed until interrupted, and open its page `first`."""
    require("voila", "app", "The app")
    port, folder = free_port(port), folder.expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    say("Starting the course...")
    running = running_app(course_pages(folder), first, port, dark)
    return serve(running, f"Files are saved in {folder}", browser, say)
