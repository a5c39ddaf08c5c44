"""The command that serves the panel alone, or the course."""

from pathlib import Path

import click

from explorer.cli.flags import FOLDER, NO_BROWSER, PORT, PRESET, SET, chosen_settings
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
    """Open the panel alone in a browser, with no notebook around it.

    In place of a game, name "lessons" for the course, or one lesson, such as "lesson-2".
    """
    from explorer.launcher.app import launch_app, launch_course
    from explorer.launcher.app_pages import lesson_page

    if first := lesson_page(game):
        if preset or settings:
            raise click.UsageError("--preset and --set are for a game, and not for a lesson.")
        code = launch_course(first, folder, port, browser=not no_browser, dark=dark, say=click.echo)
        raise SystemExit(code)
    options = chosen_settings(game, preset, settings)
    raise SystemExit(
        launch_app(game, options, folder, port, browser=not no_browser, dark=dark, say=click.echo)
    )
