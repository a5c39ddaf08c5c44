"""The command that writes a prototype to print."""

import re
from pathlib import Path

import click

from explorer.api.prototypes import print_and_play
from explorer.cli.flags import FILE, PRESET, SET, chosen_game
from explorer.cli.start import main


@main.command("print")
@click.argument("game")
@PRESET
@SET
@click.option("-o", "--output", type=FILE, help="An .html or .pdf file. By default ID-print.html.")
@click.option("--paper", default="A4", show_default=True, help="A4 or Letter.")
@click.option(
    "--backs",
    type=click.Choice(["long-edge", "short-edge", "none"]),
    default="long-edge",
    show_default=True,
    help="The edge on which the printer turns the paper, or no backs.",
)
@click.option("--count", help="Copies of each card: a number or a column. By default, as needed.")
@click.option("--column", "columns", multiple=True, help="A column to show. By default, most.")
@click.option("--no-rulebook", is_flag=True, help="Print the cards alone.")
def print_(
    game: str,
    preset: str | None,
    settings: tuple[str, ...],
    output: Path | None,
    paper: str,
    backs: str,
    count: str | None,
    columns: tuple[str, ...],
    no_rulebook: bool,
) -> None:
    """Write a game's cards, rulebook and parts sheet, ready to print and cut.

    \b
    rule-explorer print homestead.py --paper Letter -o homestead.pdf
    """
    loaded = chosen_game(game, preset, settings)
    output = output or Path(re.sub(r"\W+", "-", loaded.id).strip("-") + "-print.html")
    made = print_and_play(
        loaded,
        output,
        paper=paper,
        backs=backs.replace("-", " "),
        count=int(count) if count and re.fullmatch(r"-?\d{1,9}", count) else count,
        columns=columns or None,
        rulebook=not no_rulebook,
    )
    click.echo(f"Wrote {output}: {made.summary}.")
