"""The command for parts sheets."""

import click

from explorer.api.parts_sheets import read_parts, rulebook_parts
from explorer.cli.flags import ENCODING
from explorer.cli.start import main


@main.command()
@click.argument("file", required=False)
@click.option("--game", help="Take this game's rulebook as the sheet, in place of a file.")
@click.option("--to", type=click.Choice(["json", "text"]), help="Print the sheet in this form.")
@ENCODING
def parts(file: str | None, game: str | None, to: str | None, encoding: str | None) -> None:
    """Print a parts sheet's groups with their RD and rating, or convert it."""
    if (file is None) == (game is None):
        raise click.UsageError("Give a FILE or --game, and not both.")
    sheet = rulebook_parts(game or "") if file is None else read_parts(file, encoding=encoding)
    for warning in sheet.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if to:  # as bytes, so that a redirected file is UTF-8 on any system
        click.echo((sheet.to_json() if to == "json" else sheet.to_text()).encode(), nl=False)
    else:
        click.echo((sheet.outline() or "The sheet has no groups.").encode())
