"""The command that writes a hand-out or a board."""

from pathlib import Path

import click

from explorer.analysis.trees.spoilers import left_out_text
from explorer.api import handouts as api
from explorer.api.games import read
from explorer.cli.flags import FILE
from explorer.cli.start import main
from explorer.engine import seat_name
from explorer.engine.table.seats import valid_viewer
from explorer.system.saving import check_output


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
    type=FILE,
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
    timeline = read(record, game)
    viewer = valid_viewer(seat, timeline.game.players)
    who = seat_name(viewer)
    output = output or record.with_name(f"{record.stem}-{who.lower()}.html")
    check_output(output, inputs=[record])
    if step is not None:
        line = timeline.line()
        if not 0 <= step < len(line):
            raise ValueError(f"There is no step {step}. Choose from 0 to {len(line) - 1}.")
        timeline.jump(line[step])
    left_out = api.export(timeline, output, viewer, title=title, charts=charts)
    click.echo(f"Wrote {output}, seen by {who}. {left_out_text(left_out, viewer)}".strip())
