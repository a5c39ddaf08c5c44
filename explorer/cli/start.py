"""The bare command, which starts JupyterLab. The others hang on it."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any

import click

from explorer.analysis.simulation import SimulationError
from explorer.cli.flags import FOLDER, NO_BROWSER, PORT
from explorer.cli.stopping import stopped_by_signals
from explorer.system.saving import explained


class Commands(click.Group):
    """Whatever the command, bad input ends in its message and not in a traceback."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):  # its encoding may lack a name's letters
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with stopped_by_signals():
                return super().invoke(ctx)
        except BrokenPipeError:  # as after `| head`, which click ends quietly
            raise
        except OSError as error:
            raise click.ClickException(str(explained(error))) from None
        except (ValueError, SimulationError) as error:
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
