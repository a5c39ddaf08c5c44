"""The bare command, which starts JupyterLab. The others hang on it."""

from pathlib import Path
from typing import Any

import click

from explorer.analysis.simulation import SimulationError
from explorer.cli.flags import FOLDER, NO_BROWSER, PORT


class Commands(click.Group):
    """Whatever the command, bad input ends in its message and not in a traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # as after `| head`, which click ends quietly
            raise
        except (ValueError, OSError, SimulationError) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@PORT
@NO_BROWSER
@click.option(
    "--dir",
    "folder",
    type=FOLDER,
    default="~/rule-explorer-notebooks",
    show_default=True,
    help="Where your copy of the notebooks lives.",
)
@click.version_option(package_name="rule-explorer")
@click.pass_context
def main(context: click.Context, port: int | None, no_browser: bool, folder: Path) -> None:
    """Step through board games in JupyterLab. With no command, open a live game of The Boss."""
    if context.invoked_subcommand is None:
        from explorer.launcher.lab import launch

        context.exit(launch(folder, port, not no_browser, click.echo))
