"""Printing, in a command that also has a file to write."""

import errno
import os
import sys
from pathlib import Path

import click

CLOSED = errno.EPIPE, errno.EINVAL  # the second on Windows


def print_beside(file: Path | None, text: str) -> None:
    """Print. If the reader has gone, as after `| head`, carry on in silence for the file's sake."""
    try:
        click.echo(text)
    except OSError as error:
        if file is None or error.errno not in CLOSED:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
