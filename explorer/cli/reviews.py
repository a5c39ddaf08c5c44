"""The command that reviews a seat's game."""

from pathlib import Path

import click

from explorer.api import reviews as api
from explorer.api.games import read
from explorer.cli.bots import chosen_bots
from explorer.cli.flags import FILE, JOBS, SEED
from explorer.cli.start import main
from explorer.system.file_kinds import PUZZLES
from explorer.system.saving import JSON, check_output
from explorer.text.wording import counted


@main.command()
@click.argument("record", type=click.Path(path_type=Path))
@click.option("--seat", required=True, help="Whose game: a number from 0, or a colour.")
@click.option("--game", help="The file of a game of your own.")
@click.option("--bots", help="Who plays on. By default the game's best bot, or a learned one.")
@click.option("--effort", type=float, default=1, show_default=True, help="Scales their games.")
@click.option("--puzzles", type=FILE, help="Save the mistakes here as puzzles, in JSON.")
@SEED
@JOBS
def review(
    record: Path,
    seat: str,
    game: str | None,
    bots: str | None,
    effort: float,
    puzzles: Path | None,
    seed: int,
    jobs: int | None,
) -> None:
    """Find a seat's mistakes in a record, and say what luck did.

    \b
    rule-explorer review game.json --seat red
    rule-explorer review game.json --seat blue --game my_game.py --puzzles puzzles.json
    """
    timeline = read(record, game)
    if puzzles:  # before the long work that would fill it
        check_output(puzzles, JSON, inputs=[record], holds=PUZZLES)
    players = chosen_bots(timeline.game, bots) if bots else None
    found = api.review(timeline, seat, bots=players, seed=seed, effort=effort, jobs=jobs)
    click.echo(str(found))
    if puzzles and not found.mistakes:
        click.echo(f"There is no puzzle to save, so {puzzles} was not written.")
    elif puzzles:
        found.puzzles.save(puzzles)
        click.echo(f"Wrote {counted(len(found.mistakes), 'puzzle')} to {puzzles}.")
