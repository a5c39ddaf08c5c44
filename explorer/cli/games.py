"""Commands that list the games, and print the rules of one."""

import click

from explorer.api.games import catalogue
from explorer.cli.flags import PRESET, SET, chosen_game
from explorer.cli.start import main
from explorer.formats.rulebook import rulebook_text
from explorer.text.tables import aligned


@main.command()
def games() -> None:
    """List the games."""
    rows = [
        (name, title, f"{count} players", by) for name, title, count, by, *_ in catalogue().rows()
    ]
    click.echo("\n".join(aligned(rows)))


@main.command()
@click.argument("game")
@PRESET
@SET
def rules(game: str, preset: str | None, settings: tuple[str, ...]) -> None:
    """Print a game's rulebook. GAME is an id or a .py file."""
    click.echo(rulebook_text(chosen_game(game, preset, settings)))
