"""The flags that several commands share, so that each means the same everywhere."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from explorer.api.finding import GameLike
from explorer.api.games import load
from explorer.engine import Game
from explorer.formats.settings import read_settings

INTERRUPTED = 130  # the exit status after Ctrl-C
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

PRESET = click.option("--preset", help="Start from this preset.")
SET = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="OPTION=VALUE",
    help="Set an option, or a cell such as cards.Crown.cost=1.",
)
SEED = click.option(
    "--seed", default=0, show_default=True, help="The same seed gives the same games."
)
JOBS = click.option("--jobs", type=int, help="Workers. By default, one a core.")
CLUSTER = click.option(
    "--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers."
)
ENCODING = click.option("--encoding", help="The input's, such as cp932. By default, detected.")
PORT = click.option(
    "--port", type=click.IntRange(1, 65535), help="By default, the first free from 8888."
)
NO_BROWSER = click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")


def chosen_game(game: GameLike, preset: str | None, settings: Iterable[str]) -> Game[Any]:
    """A game with a preset's changes, and then those of each OPTION=VALUE."""
    game = load(game)
    return load(game, **chosen_settings(game, preset, settings))


def chosen_settings(game: GameLike, preset: str | None, settings: Iterable[str]) -> dict[str, Any]:
    """Those changes, as plain values to give to `load`."""
    game = load(game)
    changes = read_settings(game, settings)
    if preset is not None:
        load(game, preset)  # to refuse an unknown name
        changes = {**game.presets[preset], **changes}
    load(game, **changes)  # to refuse values that don't go together
    return changes
