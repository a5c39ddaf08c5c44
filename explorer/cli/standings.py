"""The command that settles a Battle Chase pool."""

from pathlib import Path

import click

from explorer.cli.flags import ENCODING, FILE
from explorer.cli.printing import print_beside
from explorer.cli.start import main


@main.command("standings")
@click.argument("thread", type=FILE)
@click.argument("positions", type=FILE)
@click.option("--to-go", is_flag=True, help="The positions are distances left to the goal.")
@click.option("--csv", type=FILE, help="Also write the standings to this file.")
@ENCODING
def standings_command(
    thread: Path, positions: Path, to_go: bool, csv: Path | None, encoding: str | None
) -> None:
    """Pay the Battle Chase tickets in a forum THREAD by a race's final POSITIONS."""
    from explorer.games.battle_chase.pools import standings

    result = standings(
        thread, positions, counting="to go" if to_go else "squares", encoding=encoding
    )
    print_beside(csv, repr(result))
    if csv:
        result.to_csv(csv)
