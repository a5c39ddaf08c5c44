"""Commands about one game: its rules."""

import click

from explorer.api.games import catalogue, load
from explorer.cli.start import main
from explorer.formats.rulebook import rulebook_text


@main.command()
def games() -> None:
    """List the games."""
    for name, title, players, designer, _ in catalogue().rows():
        click.echo(f"{name:<14}{title:<14}{players + ' players':<16}{designer}")


@main.command()
@click.argument("game")
@click.option("--preset", help="Print the rules under this preset.")
def rules(game: str, preset: str | None) -> None:
    """Print a game's rulebook. GAME is an id or a .py file."""
    try:
        click.echo(rulebook_text(load(game, preset)))
    except ValueError as error:
        raise click.ClickException(str(error)) from None
