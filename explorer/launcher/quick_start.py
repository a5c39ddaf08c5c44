"""Starting Jupyter sooner. As a script, it runs the module that its first argument names."""

import runpy
import sys
from typing import Any


def skip_slow_import() -> None:
    """jsonschema imports this if it can, and spends two seconds on a grammar that nothing uses."""
    modules: dict[str, Any] = sys.modules
    modules.setdefault("rfc3987_syntax", None)


if __name__ == "__main__":
    skip_slow_import()
    runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
