"""The command that makes a game's tour."""

from pathlib import Path

import click

from explorer.api import tours as api
from explorer.cli.flags import FILE, PRESET, SEED, SET, chosen_game
from explorer.cli.start import main
from explorer.engine.play.game import TURN_LIMIT
from explorer.system.file_kinds import PAGE, TOUR
from explorer.system.saving import HTML, JSON, check_output
from explorer.text.wording import listed


@main.command()
@click.argument("game")
@click.option("-o", "--output", type=FILE, help="An .html hand-out, or a .json file to edit.")
@PRESET
@SET
@SEED
@click.option("--seat", default="0", help="The learner's: a number from 0, or a colour.")
@click.option("--title", help="The hand-out's heading.")
@click.option("--game", "own", help="With a saved tour: the file of a game of your own.")
def tour(
    game: str,
    output: Path | None,
    preset: str | None,
    settings: tuple[str, ...],
    seed: int,
    seat: str,
    title: str | None,
    own: str | None,
) -> None:
    """Make a game teach itself. GAME may be a saved tour. With no -o, list the stops.

    \b
    rule-explorer tour boss -o boss.html
    rule-explorer tour my_game.py -o my_tour.json
    rule-explorer tour my_tour.json --game my_game.py -o my_tour.html
    """
    saved, kind = Path(game).suffix.lower() in JSON, output.suffix.lower() if output else ""
    if output and kind not in (*HTML, *JSON):
        raise click.UsageError(f"End {output.name} in .html for a hand-out, or .json to edit it.")
    if saved and (preset or settings or seed or seat != "0"):
        raise click.UsageError("A saved tour already has its options, seed and seat.")
    if own and not saved:
        raise click.UsageError("--game goes with a saved tour. Name your game's file as GAME.")
    if title and kind not in HTML:
        raise click.UsageError("--title is for a hand-out, so it needs -o with an .html file.")
    if output:
        check_output(output, inputs=[game], holds=PAGE if kind in HTML else TOUR)
    if saved:
        made = api.read_tour(game, own)
    else:
        made = api.tour(chosen_game(game, preset, settings), seed, seat=seat)
    if output is None:
        click.echo(str(made))
    else:
        made.export(output, title) if kind in HTML else made.save(output)
        click.echo(f"Wrote {output}. {repr(made)[1:-1]}.")
    if unmet := [rule for rule in made.unmet if rule != TURN_LIMIT.id]:
        click.echo(f"Not shown: {listed(unmet)}.")
