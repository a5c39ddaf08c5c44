"""Commands that list the games, and print the rules of one."""

import click

from explorer.api.games import catalogue
from explorer.cli.flags import PRESET, SET, chosen_game
from explorer.cli.start import main
from explorer.formats.rulebook import rulebook_text


@main.command()
def games() -> None:
    """List the games."""
    for name, title, players, designer, _ in catalogue().rows():
        click.echo(f"{name:<14}{title:<14}{players + ' players':<16}{designer}")


@main.command()
@click.argument("game")
@PRESET
@SET
def rules(game: str, preset: str | None, settings: tuple[str, ...]) -> None:
    """Print a game's rulebook. GAME is an id or a .py file."""
    click.echo(rulebook_text(chosen_game(game, preset, settings)))
