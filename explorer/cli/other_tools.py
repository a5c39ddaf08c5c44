"""The command that writes a game for Gambit."""

from pathlib import Path

import click

from explorer.adapters.gambit import LIMIT
from explorer.adapters.payoff import PAYOFFS
from explorer.api.games import load
from explorer.api.other_tools import to_gambit
from explorer.cli.start import main
from explorer.formats.settings import read_setting


@main.command()
@click.argument("game")
@click.option("--preset", help="Start from this preset.")
@click.option("--set", "settings", multiple=True, metavar="OPTION=VALUE", help="Set an option.")
@click.option(
    "--payoff", type=click.Choice(PAYOFFS), help="By default the scores, if they sum to 0."
)
@click.option("--limit", default=LIMIT, show_default=True, help="The most nodes to write.")
@click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="By default, print it."
)
def gambit(
    game: str,
    preset: str | None,
    settings: tuple[str, ...],
    payoff: str | None,
    limit: int,
    output: Path | None,
) -> None:
    """Write a small game's whole tree as a Gambit .efg file.

    \b
    rule-explorer gambit kuhn -o kuhn.efg
    """
    try:
        base = load(game, preset)
        changed = load(base, **dict(read_setting(base, text) for text in settings))
        text = to_gambit(changed, output, payoff=payoff, limit=limit)
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Wrote {output}.\n" if output else text, nl=False)
