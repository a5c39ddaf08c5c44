"""The command that learns a game."""

import warnings
from itertools import count
from pathlib import Path
from typing import Any

import click

from explorer.api import learning as api
from explorer.cli.flags import CLUSTER, FILE, INTERRUPTED, JOBS, PRESET, SEED, SET, chosen_game
from explorer.cli.printing import print_beside
from explorer.cli.start import main
from explorer.system.file_kinds import BOT
from explorer.system.saving import JSON, check_output


@main.command()
@click.argument("game")
@click.option("-o", "--output", type=FILE, help="Save the bot here, as JSON.")
@PRESET
@SET
@click.option("--games", type=int, help="Games against itself. By default, a few minutes' worth.")
@SEED
@JOBS
@CLUSTER
def learn(
    game: str, output: Path | None, preset: str | None, settings: tuple[str, ...], **how: Any
) -> None:
    """Let a bot learn a game, and say how good it became and how it plays.

    \b
    rule-explorer learn my_game.py -o my_bot.json
    rule-explorer simulate my_game.py --bots my_bot.json,random
    """
    from explorer.learning.bot import CANCELLED

    if output and output.suffix.lower() not in JSON:
        raise click.ClickException(f"A bot is saved as JSON, so end {output.name} in .json.")
    if output:  # before the long work that would fill it
        check_output(output, holds=BOT)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Interrupted after")  # the account says so
        bot = api.learn(chosen_game(game, preset, settings), **how)
    if output and bot.status == CANCELLED and output.is_file() and output.stat().st_size:
        output = _spare_name(output)
        click.echo(f"The bot that was there is kept, and this one is saved as {output}.", err=True)
    if output:
        bot.save(output)
    print_beside(output, repr(bot))
    if bot.status == CANCELLED:
        raise SystemExit(INTERRUPTED)
    print_beside(output, f"\n{bot.guide}")


def _spare_name(output: Path) -> Path:
    names = (output.with_suffix(f".stopped{f'-{n}' * (n > 1)}.json") for n in count(1))
    return next(name for name in names if not name.exists())
