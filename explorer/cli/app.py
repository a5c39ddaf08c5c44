"""The command that serves the panel alone."""

from pathlib import Path

import click

from explorer.cli.flags import FOLDER, NO_BROWSER, PORT, PRESET, SET, chosen_game
from explorer.cli.start import main


@main.command()
@click.argument("game", default="boss")
@PRESET
@SET
@PORT
@NO_BROWSER
@click.option(
    "--dir",
    "folder",
    type=FOLDER,
    default=".",
    help="Where Save, Open and Export keep files. By default, here.",
)
@click.option("--dark", is_flag=True, help="Use the dark theme.")
def app(
    game: str,
    preset: str | None,
    settings: tuple[str, ...],
    port: int | None,
    no_browser: bool,
    folder: Path,
    dark: bool,
) -> None:
    """Open the panel alone in a browser, with no notebook around it."""
    from explorer.launcher.app import launch_app

    options = vars(chosen_game(game, preset, settings).options)
    raise SystemExit(
        launch_app(game, options, folder, port, browser=not no_browser, dark=dark, say=click.echo)
    )
