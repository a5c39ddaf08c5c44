"""The `rule-explorer` command."""

from pathlib import Path

import click

from explorer.api import catalogue, load
from explorer.formats.rulebook import rulebook_text


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--port", type=click.IntRange(1, 65535), help="By default, the first free from 8888.")
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
@click.option(
    "--dir",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="~/rule-explorer-notebooks",
    show_default=True,
    help="Where your copy of the notebooks lives.",
)
@click.version_option(package_name="rule-explorer")
@click.pass_context
def main(context: click.Context, port: int | None, no_browser: bool, folder: Path) -> None:
    """Step through board games in JupyterLab. With no command, open a live game of The Boss."""
    if context.invoked_subcommand is None:
        from explorer.launcher import LaunchError, launch

        try:
            context.exit(launch(folder, port, not no_browser, click.echo))
        except (LaunchError, OSError) as error:
            raise click.ClickException(str(error)) from None


@main.command()
def games() -> None:
    """List the games."""
    for name, title, players, designer, _ in catalogue().rows():
        click.echo(f"{name:<14}{title:<14}{players + ' players':<16}{designer}")


@main.command()
@click.argument("game")
@click.option("--preset", help="Print the rules under this preset.")
def rules(game: str, preset: str | None) -> None:
    """Print a game's rulebook."""
    try:
        click.echo(rulebook_text(load(game, preset)))
    except ValueError as error:
        raise click.ClickException(str(error)) from None
