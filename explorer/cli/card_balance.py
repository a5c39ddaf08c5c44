"""The command that weighs a game's cards."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from explorer.cli.bots import chosen_bot
from explorer.cli.flags import CLUSTER, FILE, INTERRUPTED, JOBS, PRESET, SEED, SET, chosen_game
from explorer.cli.printing import print_beside
from explorer.cli.start import main
from explorer.system.file_kinds import FIGURES
from explorer.system.saving import CSV, check_output, write_whole


def _follow(work: Any, audit: Callable[[], Any]) -> None:
    """Run an audit or a repricing under a progress bar."""
    from tqdm import tqdm

    with tqdm(total=100, leave=False, disable=None, bar_format="{l_bar}{bar}| {elapsed}") as bar:

        def show() -> None:
            bar.set_description(audit().stage, refresh=False)
            bar.update(int(100 * audit().progress) - bar.n)

        work.watchers.append(show)
        work.run()


@main.command()
@click.argument("game")
@click.option(
    "--price", default="cost", show_default=True, help="The card list's column of prices."
)
@click.option("--no-price", is_flag=True, help="Judge the cards against each other instead.")
@click.option("--only", multiple=True, metavar="CARD", help="Weigh only this card.")
@click.option("--kind", help="The one kind of move that counts as taking a card.")
@click.option("--suggest", is_flag=True, help="Search for better prices, and check them.")
@click.option("--save", is_flag=True, help="With --suggest: write them into the card list's file.")
@click.option("-o", "--output", type=FILE, help="Write the figures here too, as CSV.")
@PRESET
@SET
@click.option("--games", type=int, help="About how many games each card gets.")
@click.option("--bots", help="One bot for every seat. By default, one that learns the game.")
@SEED
@JOBS
@CLUSTER
def balance(
    game: str,
    price: str,
    no_price: bool,
    suggest: bool,
    save: bool,
    output: Path | None,
    preset: str | None,
    settings: tuple[str, ...],
    bots: str | None,
    **how: Any,
) -> None:
    """Say which cards are too cheap or too dear, and what each should cost.

    \b
    rule-explorer balance homestead.py
    rule-explorer balance homestead.py --suggest --save
    """
    from explorer.api.card_balance import Balance, Suggestion, prepared
    from explorer.design.prices.repricing import NO_PRICES, Repricing
    from explorer.design.prices.tables import csv_text
    from explorer.engine.rules.settings import card_lists
    from explorer.formats.card_sheets.saving import why_not_saved

    if save and not suggest:
        raise click.UsageError("--save writes the suggested prices, so it needs --suggest.")
    loaded = chosen_game(game, preset, settings)
    if output and output.suffix.lower() not in CSV:
        raise click.ClickException(f"The figures are a table, so end {output.name} in .csv.")
    if output:  # before the long work that would fill it
        check_output(output, holds=FIGURES)
    bot = chosen_bot(loaded, bots) if bots else None
    audit = prepared(loaded, None if no_price else price, bots=bot, **how)
    if suggest and not audit.shop.has_sheet:
        raise click.ClickException(NO_PRICES)
    for cards in card_lists(loaded.options).values() if save else ():
        if audit.shop.column in cards.numbers and (why := why_not_saved(cards)):
            raise click.ClickException(why)
    _follow(audit, lambda: audit)
    print_beside(output, str(Balance(audit)))
    if output and audit.weights:
        write_whole(output, csv_text(audit.weights), CSV)
    if not audit.complete:
        raise SystemExit(INTERRUPTED)
    if suggest:
        repricing = Repricing(audit)
        _follow(repricing, lambda: repricing.now)
        print_beside(output, f"\n{(suggestion := Suggestion(repricing))}")
        if repricing.stopped:
            raise SystemExit(INTERRUPTED)
        if save and suggestion.changes:
            print_beside(output, suggestion.save())
