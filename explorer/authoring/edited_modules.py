"""A game that was imported as a module, or whose file imports one: Python never reads it again."""

import sys
import sysconfig
import time
from importlib import import_module, invalidate_caches
from pathlib import Path

_read_at = dict[str, float]()
_STARTED = time.time()  # a game's module is imported after this package


def _file(module: str) -> Path | None:
    """The source of a user's own module."""
    origin = getattr(sys.modules.get(module), "__file__", None)
    if not origin or module.partition(".")[0] in ("explorer", "__main__"):
        return None
    libraries = (sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    return None if any(map(Path(origin).is_relative_to, libraries)) else Path(origin)


def import_edited(game: type, folder: Path | None = None) -> bool:
    """Import a game's own modules afresh if one has been saved since. The old classes stay whole.

    They are the modules and packages of its classes, and the modules beside those or in `folder`.
    """
    own = {base.__module__: file for base in game.__mro__ if (file := _file(base.__module__))}
    tops = {name.partition(".")[0] for name in own}
    folders = {folder, *(file.parent for file in own.values())}
    modules = {
        name: file
        for name in list(sys.modules)
        if ("." not in name or name.partition(".")[0] in tops) and (file := _file(name))
        if name.partition(".")[0] in tops or file.parent in folders
    }
    if not any(
        file.is_file() and file.stat().st_mtime > _read_at.get(name, _STARTED)
        for name, file in modules.items()
    ):
        return False
    before = {name: sys.modules.pop(name) for name in modules}
    invalidate_caches()
    try:
        for name in own:
            import_module(name)
    except BaseException:
        sys.modules.update(before)
        raise
    _read_at.update(dict.fromkeys(modules, time.time()))
    return True
