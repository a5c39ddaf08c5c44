"""The command that writes a design report."""

from pathlib import Path
from textwrap import fill
from typing import Any

import click

from explorer.cli.bots import chosen_bot
from explorer.cli.flags import (
    CLUSTER,
    FILE,
    FOLDER,
    INTERRUPTED,
    JOBS,
    PRESET,
    SEED,
    SET,
    chosen_game,
)
from explorer.cli.printing import print_beside
from explorer.cli.start import main
from explorer.system.file_kinds import PAGE
from explorer.system.saving import HTML, check_output, write_whole


@main.command()
@click.argument("game")
@click.option(
    "-o",
    "--output",
    type=FILE,
    help="Write it here too, as one HTML file.",
)
@click.option(
    "--full", is_flag=True, help="Add luck, choices, moves, styles, drama and the ladder."
)
@click.option("--part", "parts", multiple=True, help="Measure only this part, such as moves.")
@click.option(
    "--records", type=FOLDER, help="A folder of games of GAME by people, to set beside bots."
)
@PRESET
@SET
@click.option("--games", type=int, help="Games in the main sample; the others follow in step.")
@click.option(
    "--bots", help="One bot for every seat. By default the game's best, or a learned one."
)
@SEED
@JOBS
@CLUSTER
def report(
    game: str,
    output: Path | None,
    parts: tuple[str, ...],
    records: Path | None,
    preset: str | None,
    settings: tuple[str, ...],
    bots: str | None,
    cluster: str | None,
    **how: Any,
) -> None:
    """Measure a game's balance, and say what most needs attention.

    Each part is printed as it finishes, and the file is brought up to date.

    \b
    rule-explorer report boss -o boss.html
    rule-explorer report my_game.py --full -o my_game.html
    """
    from tqdm import tqdm

    from explorer.api.design_report import Report, prepared
    from explorer.api.recorded_games import is_folder
    from explorer.cli.rooms import report_on_records
    from explorer.ui.design.page import ReportPage

    if output and output.suffix.lower() not in HTML:
        raise click.ClickException(f"The report is a web page, so end {output.name} in .html.")
    if output:  # before the long work that would fill it
        check_output(output, holds=PAGE)
    if records or is_folder(game):
        report_on_records(game, records, output, bots, how, [*parts, *settings, preset])
        return
    loaded = chosen_game(game, preset, settings)
    bot = chosen_bot(loaded, bots) if bots and "," not in bots else bots
    inquiry = prepared(loaded, bots=bot, parts=parts or None, cluster=cluster, **how)
    page, shown = ReportPage(inquiry), 0
    with tqdm(leave=False, disable=None, bar_format="{l_bar}{bar}| {remaining}") as bar:

        def follow() -> None:
            nonlocal shown
            if fresh := list(inquiry.done.values())[shown:]:
                shown += len(fresh)
                bar.clear()
                print_beside(output, "\n".join(f"{part!r}\n" for part in fresh))
                if output:
                    write_whole(output, page.html())
            if bar.total != inquiry.bench.total or bar.n > inquiry.bench.done:
                bar.reset(inquiry.bench.total)
            bar.set_description(inquiry.at, refresh=False)
            bar.update(inquiry.bench.done - bar.n)

        inquiry.watchers.append(follow)
        inquiry.run(how["jobs"], cluster)
    if output and inquiry.done:
        write_whole(output, page.html())
    summary = Report(inquiry).summary
    print_beside(output, f"{fill(inquiry.about_bots(), 100)}\n\n{fill(summary, 100)}")
    if not inquiry.complete:
        raise SystemExit(INTERRUPTED)
