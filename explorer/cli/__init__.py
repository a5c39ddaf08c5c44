"""The `rule-explorer` command. Each module here adds its own commands to `main`."""

from importlib import import_module
from pkgutil import iter_modules

from explorer.cli.start import main

for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")

__all__ = ["main"]
