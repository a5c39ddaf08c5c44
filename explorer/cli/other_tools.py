"""The command that writes a game for Gambit."""

from pathlib import Path

import click

from explorer.adapters.gambit import LIMIT
from explorer.adapters.payoff import PAYOFFS
from explorer.api.other_tools import to_gambit
from explorer.cli.flags import FILE, PRESET, SET, chosen_game
from explorer.cli.start import main
from explorer.system.saving import GAMBIT, check_output


@main.command()
@click.argument("game")
@PRESET
@SET
@click.option(
    "--payoff", type=click.Choice(PAYOFFS), help="By default the scores, if they sum to 0."
)
@click.option("--limit", default=LIMIT, show_default=True, help="The most nodes to write.")
@click.option("-o", "--output", type=FILE, help="By default, print it.")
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
    if output:
        check_output(output, GAMBIT)
    text = to_gambit(chosen_game(game, preset, settings), output, payoff=payoff, limit=limit)
    # The tree goes as bytes, so that a redirected file is UTF-8 on any system.
    click.echo(f"Wrote {output}.\n" if output else text.encode(), nl=False)
