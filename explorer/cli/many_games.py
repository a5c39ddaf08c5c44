"""Commands that play many games."""

import json
import warnings
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from explorer.analysis.simulation import Comparison, Simulation, Sweep
from explorer.analysis.simulation.cluster import ClusterLost
from explorer.analysis.statistics.verdicts import MARGIN
from explorer.api import many_games as api
from explorer.cli.bots import chosen_bots
from explorer.cli.flags import (
    CLUSTER,
    FILE,
    INTERRUPTED,
    JOBS,
    PRESET,
    SEED,
    SET,
    chosen_game,
)
from explorer.cli.printing import print_beside
from explorer.cli.start import main
from explorer.engine import Game
from explorer.formats.settings import read_values, split_setting
from explorer.system.file_kinds import RESULTS
from explorer.system.saving import CSV, check_output

MANY_GAMES = (
    click.argument("game"),
    PRESET,
    SET,
    click.option("--games", default=1000, show_default=True, help="Games for each setting."),
    click.option(
        "--bots",
        default="random",
        show_default=True,
        help="One, or one a seat with commas: a name, a saved bot.json, or file.py:name.",
    ),
    SEED,
    JOBS,
    CLUSTER,
    click.option(
        "--margin", default=MARGIN, show_default=True, help="Rates this close are no different."
    ),
    click.option("--csv", type=FILE, help="Write the results here too."),
    click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table."),
)


def many_games(run: Callable[..., Simulation | Comparison | Sweep]) -> Callable[..., None]:
    """Give a command the options, the output and the errors that all three share."""

    @wraps(run)
    def command(
        game: str,
        preset: str | None,
        settings: tuple[str, ...],
        bots: str,
        csv: Path | None,
        as_json: bool,
        **rest: Any,
    ) -> None:
        loaded = chosen_game(game, preset, settings)
        if csv:  # before the long work that would fill it
            check_output(csv, CSV, holds=RESULTS)
        lost = None
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Interrupted after")  # the report says so
            try:
                results = run(loaded, bots=chosen_bots(loaded, bots), **rest)
            except ClusterLost as error:
                results, lost = error.results, error
        print_beside(csv, json.dumps(results.to_dict(), indent=2) if as_json else repr(results))
        if csv:
            results.to_csv(csv)
        if lost:
            raise click.ClickException(f"{lost} These are the games that were played.")
        if not results.complete:
            click.echo("Interrupted: these are the games that were played.", err=True)
            raise SystemExit(INTERRUPTED)

    for decorate in reversed(MANY_GAMES):
        command = decorate(command)
    return command


@main.command()
@many_games
def simulate(game: Game[Any], **run: Any) -> Simulation:
    """Let bots play many games, and report who wins.

    \b
    rule-explorer simulate boss --set players=3 --bots sensible
    """
    return api.simulate(game, **run)


@main.command()
@click.option("--change", multiple=True, metavar="OPTION=VALUE", help="An option that B changes.")
@click.option("--change-preset", help="A preset that B changes to.")
@click.option("--change-bots", help="The bots that B changes to.")
@many_games
def compare(
    game: Game[Any],
    change: tuple[str, ...],
    change_preset: str | None,
    change_bots: str | None,
    **run: Any,
) -> Comparison:
    """Play a game (A) and a changed one (B) on the same seeds.

    \b
    rule-explorer compare boss --change last_turn_order=false
    """
    if not (change or change_preset or change_bots):
        raise click.UsageError("Say how B differs: --change, --change-preset or --change-bots.")
    changed = chosen_game(game, change_preset, change)
    bots_b = chosen_bots(changed, change_bots) if change_bots else None
    return api.compare(game, changed, bots_b=bots_b, **run)


@main.command()
@click.option(
    "--over",
    multiple=True,
    required=True,
    metavar="OPTION=VALUES",
    help="Once or twice: goal=20,50 or goal=10..50:10. A name alone takes all its values.",
)
@many_games
def sweep(game: Game[Any], over: tuple[str, ...], **run: Any) -> Sweep:
    """Play each value of one or two options on the same seeds.

    \b
    rule-explorer sweep pig --over goal=20..100:20 --bots hold-at-20
    """
    texts = dict(split_setting(game, text) for text in over)
    if len(texts) < len(over):
        raise click.UsageError("--over names the same option twice.")
    return api.sweep(game, {n: read_values(game, n, text) for n, text in texts.items()}, **run)
