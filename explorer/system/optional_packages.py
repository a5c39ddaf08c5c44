"""Importing a package that comes with one of Rule Explorer's extras."""

from importlib import import_module
from typing import Any


class MissingExtra(ImportError, ValueError):
    """Also a ValueError, so that commands and panels report it as they do any bad request."""


def require(module: str, extra: str, purpose: str) -> Any:
    """The module, or an error that says how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtra(
            f"{purpose} needs the {extra} extra ({error}). "
            f'In your clone of Rule Explorer, run: pip install ".[{extra}]"'
        ) from None
