"""Commands for a class: hand-outs, and the panel as an app."""

from pathlib import Path

import click

from explorer.analysis.spoilers import left_out_text
from explorer.api import handouts as api
from explorer.api.games import read
from explorer.cli.start import main
from explorer.engine import seat_name
from explorer.engine.seats import named_viewer


@main.command()
@click.argument("record", type=click.Path(path_type=Path))
@click.option(
    "--seat",
    default="spectator",
    show_default=True,
    help="Whose knowledge it holds: a number from 0, a colour, spectator or referee.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="An .html hand-out or an .svg board. By default RECORD-SEAT.html.",
)
@click.option("--game", help="The file of a game of your own.")
@click.option("--title", help="The hand-out's heading.")
@click.option("--chart", "charts", multiple=True, help="An Odds chart to include, by its title.")
@click.option("--step", type=int, help="The step for an .svg. By default, where it was saved.")
def export(
    record: Path,
    seat: str,
    output: Path | None,
    game: str | None,
    title: str | None,
    charts: tuple[str, ...],
    step: int | None,
) -> None:
    """Write a record as one offline page, or its board as SVG.

    \b
    rule-explorer export game.json --seat red -o lesson.html
    rule-explorer export game.json --seat referee --step 12 -o board.svg
    """
    if step is not None and (output is None or output.suffix.lower() != ".svg"):
        raise click.UsageError("--step chooses the board for an .svg. A hand-out has every step.")
    try:
        timeline = read(record, game)
        viewer = named_viewer(seat, timeline.game.players)
        who = seat_name(viewer)
        output = output or record.with_name(f"{record.stem}-{who.lower()}.html")
        if output.exists() and output.samefile(record):
            raise ValueError(f"{output} is the record itself. Choose another name with -o.")
        if step is not None:
            line = timeline.line()
            if not 0 <= step < len(line):
                raise ValueError(f"There is no step {step}. Choose from 0 to {len(line) - 1}.")
            timeline.jump(line[step])
        left_out = api.export(timeline, output, viewer, title=title, charts=charts)
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote {output}, seen by {who}. {left_out_text(left_out, viewer)}".strip())


@main.command()
@click.argument("game", default="boss")
@click.option("--preset", help="Start from this preset.")
@click.option("--port", type=click.IntRange(1, 65535), help="By default, the first free from 8888.")
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
@click.option(
    "--dir",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="Where Save, Open and Export keep files. By default, here.",
)
@click.option("--dark", is_flag=True, help="Use the dark theme.")
def app(
    game: str, preset: str | None, port: int | None, no_browser: bool, folder: Path, dark: bool
) -> None:
    """Open the panel alone in a browser, with no notebook around it."""
    from explorer.launcher.app import launch_app
    from explorer.launcher.serving import LaunchError

    try:
        code = launch_app(
            game, preset, folder, port, browser=not no_browser, dark=dark, say=click.echo
        )
    except (LaunchError, ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    raise SystemExit(code)
