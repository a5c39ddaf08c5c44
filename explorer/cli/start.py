"""The bare command, which starts JupyterLab. The others hang on it."""

from pathlib import Path

import click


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
