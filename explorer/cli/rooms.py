"""The commands for a class: the room, and homework."""

import gc
import sys
import time
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from explorer.analysis.simulation.processes import SELDOM
from explorer.api.games import load
from explorer.cli.bots import chosen_bot
from explorer.cli.flags import FILE, FOLDER, NO_BROWSER, PRESET, SET, chosen_game
from explorer.cli.printing import print_beside
from explorer.cli.start import main
from explorer.engine import Timeline
from explorer.system.saving import HTML, check_output, write_whole
from explorer.text.wording import counted

OPEN_FILES = 4096
PANEL = """\
import os
import explorer

os.chdir({here!r})
explorer.explore(explorer.read({record!r}, game={game!r}), seen_by="referee")
"""


def _tune() -> None:
    """For many short requests among a few long jobs, and a socket for each phone."""
    sys.setswitchinterval(0.001)
    gc.freeze()
    gc.set_threshold(*SELDOM)
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            wanted = OPEN_FILES if hard < 0 else min(hard, OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _panel(game: str, record: Path, panels: ExitStack) -> str:
    """The app on a record, in place of the last. It has its own token, and stays on loopback."""
    from nbformat.v4 import new_code_cell

    from explorer.launcher.app import GAME_PAGE, running_app
    from explorer.launcher.app_pages import app_page
    from explorer.launcher.serving import free_port
    from explorer.system.optional_packages import require

    require("voila", "app", "The panel outside a notebook")
    panels.close()
    cell = PANEL.format(here=str(Path.cwd()), record=str(record), game=game)
    files = {GAME_PAGE: app_page([new_code_cell(cell)], record.stem)}
    return panels.enter_context(running_app(files, None, free_port(None), False)).url


@main.command()
@click.argument("game")
@PRESET
@SET
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="By default, that of last time, or the first free from 8600.",
)
@click.option(
    "--dir", "folder", type=FOLDER, help="Where the room is saved. By default, room-GAME here."
)
@NO_BROWSER
@click.option("--open", "opened", is_flag=True, help="Let other machines on the network join.")
@click.option("--bots", help="Offer this bot for empty seats: a name, a saved bot or a file.")
def room(
    game: str,
    preset: str | None,
    settings: tuple[str, ...],
    folder: Path | None,
    no_browser: bool,
    **how: Any,
) -> None:
    """Let a class play a game on its phones. Run it again to go on with the same seats.

    \b
    rule-explorer room kuhn --open
    rule-explorer room my_game.py --open --dir monday
    """
    from explorer.api.rooms import folder_for, own_bots
    from explorer.launcher.serving import REDIRECT
    from explorer.room.server import Server

    loaded = chosen_game(game, preset, settings)
    bots = own_bots(loaded, chosen_bot(loaded, how["bots"]) if how["bots"] else None)
    with ExitStack() as stack:
        panels = stack.enter_context(ExitStack())

        def show(_: Timeline, record: Path) -> str:
            return _panel(game, record, panels)

        server = Server(
            loaded, folder or folder_for(loaded), how["port"], how["opened"], bots, show
        )
        stack.callback(server.close)
        address, kept = server.address, len(server.room.members)
        _tune()
        click.echo(f"{loaded.title}, saved in {server.room.folder}")
        if kept:
            click.echo(f"Going on with {counted(kept, 'student')}. A new class needs a new --dir.")
        click.echo(address.warning + " To let them in, add --open." * (not address.is_open))
        click.echo(f"Teacher: {address.teacher_url}\nJoin: {address.join_url}")
        click.echo("Keep the teacher's address off the projector. Press Ctrl+C to stop.")
        if not no_browser:  # through a file, since other users can read a command line
            page = Path(stack.enter_context(TemporaryDirectory(prefix="rule-explorer-")), "go.html")
            write_whole(page, REDIRECT.format(url=address.teacher_url))
            webbrowser.open(page.as_uri())
        while server.running:
            time.sleep(0.2)
    raise click.ClickException("The room stopped. Run the same command to go on.")


OWN_GAME = click.option("--game", help="The game's file, if it is your own.")


@main.command()
@click.argument("record", type=FILE)
@click.option("-o", "--output", type=FILE, required=True, help="The page to write, such as a.html.")
@click.option("--title", help="The page's heading.")
@click.option("--seen-by", help="A seat's colour, or spectator. By default, the seat to move.")
@OWN_GAME
def homework(record: Path, output: Path, title: str | None, **how: Any) -> None:
    """Turn a record's Predict notes into one offline page of questions, which holds no key."""
    from explorer.api.homework import homework

    check_output(output, HTML, [record])
    work = homework(record, title, **how)
    work.save(output)
    click.echo(f"{work!r}\nWrote {output}")


@main.command()
@click.argument("record", type=FILE)
@click.argument("answers", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("-o", "--output", type=FILE, required=True, help="The table: a .csv or .xlsx file.")
@OWN_GAME
def mark(record: Path, answers: tuple[Path, ...], output: Path, **how: Any) -> None:
    """Mark the files that a homework page saved, or folders of them, into one table."""
    from explorer.api.homework import homework
    from explorer.formats.tables import csv_bytes, xlsx_bytes

    writers = {".csv": csv_bytes, ".xlsx": xlsx_bytes}
    if output.suffix.lower() not in writers:
        raise ValueError(f"End {output.name} in .csv or .xlsx.")
    table, faults = homework(record, **how)._marked(answers)
    write_whole(output, writers[output.suffix.lower()](table))
    click.echo("\n".join([*faults, f"Marked {counted(len(table) - 1, 'student')} in {output}"]))


def report_on_records(
    game: str,
    records: Path | None,
    output: Path | None,
    bots: str | None,
    how: dict[str, Any],
    unused: list[str | None],
) -> None:
    """What `report` does with a folder of records."""
    from explorer.api.recorded_games import playtest_report, read_games

    if any(unused):
        raise ValueError("Records have their own options. Leave out --preset, --set and --part.")
    bot = None
    if bots:
        bot = chosen_bot(load(game) if records else read_games(game).game, bots)
    report = playtest_report(
        game, records, how["games"], bot, how["seed"], how["jobs"], how["full"]
    )
    if output:
        report.save(output)
    print_beside(output, repr(report))
