"""Running a Python file that the user named, and finding the game in it."""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import invalidate_caches
from itertools import count
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from explorer.authoring.edited_modules import import_edited
from explorer.engine import Game, State
from explorer.engine.rules.settings import card_lists
from explorer.formats.card_sheets.sources import noting_sheets
from explorer.formats.tables import MAX_BYTES as MAX_SHEET
from explorer.formats.text import read_text
from explorer.system.source_lines import SOURCE, SourceLine
from explorer.text.wording import listed, unknown

MAX_BYTES = 2**20
SPEC = re.compile(r"(.+\.py)(?::([\w-]+))?", re.IGNORECASE | re.DOTALL)
GameClass = type[Game[Any]]


class Loaded(NamedTuple):
    """One run of a file. `read` holds its bytes, and those of the modules and sheets it read."""

    games: dict[str, GameClass]
    lines: dict[str, int]
    read: dict[Path, bytes | None]
    names: dict[str, Any]


_lock, _numbers = RLock(), count(1)
_loaded: dict[Path, Loaded] = {}
_sources = WeakKeyDictionary[GameClass, tuple[Path, dict[Path, bytes | None]]]()


def _current(path: str | Path) -> Loaded:
    file = Path(path).expanduser().resolve()
    with _lock:
        if file not in _loaded or _changed(_loaded[file].read):
            _loaded[file] = _run(file, str(path))
        return _as_imported(file, _loaded[file])


def _as_imported(file: Path, run: Loaded) -> Loaded:
    """The module's own games, if the user has imported this version of the file too.

    A bot that uses that module's enums or classes would match none of a second run's.
    """
    own = (each for each in run.names.values() if isinstance(each, type))
    if all(issubclass(c, Game | State) for c in own if c.__module__ == run.names["__name__"]):
        return run
    for module in filter(None, map(sys.modules.get, (file.stem, "__main__"))):
        names = vars(module)
        games: dict[str, Any] = {name: names.get(name) for name in run.games}
        is_twin = games and Path(names.get("__file__") or "").resolve() == file
        if is_twin and all(_is_fresh(game, run) for game in games.values()):
            _sources.update(dict.fromkeys(games.values(), (file, run.read)))
            return run._replace(games=games, names=names)
    return run


def _is_fresh(game: Any, run: Loaded) -> bool:
    """Whether a game was made from the files that a run read."""
    if game in _sources:
        return _sources[game][1] == run.read
    saved = max(file.stat().st_mtime for file in run.read if file.exists())
    return saved <= getattr(game, "__made_at__", 0)


def function_in_file(path: str | Path, name: str | None) -> Callable[..., Any]:
    """A bot that a file defines. A file that also holds the game is run only once for both."""
    names = _current(path).names
    bots = {n: each for n, each in names.items() if callable(each) and not isinstance(each, type)}
    if name in bots:
        found: Callable[..., Any] = bots[name]
        return found
    own = [n for n, each in bots.items() if getattr(each, "__module__", "") == names["__name__"]]
    if name and own:
        raise unknown(f"bot in {path}:", name, own)
    if own:
        raise ValueError(f"Name a bot in {path}, as {path}:{own[-1]}")
    raise ValueError(f"{path} defines no bot. A bot begins like this: def my_bot(view, rng):")


def game_in_file(path: str | Path, name: str | None = None) -> GameClass:
    """The file's one game, or the one with this class name or id. An edited file is run again."""
    games, lines, *_ = _current(path)
    if name:
        for key, game in games.items():
            if name in (key, game.id):
                return game
        raise unknown(f"game in {path}:", name, games)
    if not games:
        other = "".join(f" {n}, line {at}, is no Game." for n, at in list(lines.items())[-1:])
        raise ValueError(
            f"{path} defines no game.{other} A game begins like this: class MyGame(Game):"
        )
    playable = {n: game for n, game in games.items() if game.setup is not Game.setup} or games
    if len(playable) > 1:
        found = listed(f"{n} (line {lines[n]})" if n in lines else n for n in playable)
        raise ValueError(
            f"{path} defines {len(playable)} games: {found}. Name one, as {path}:{[*playable][-1]}"
        )
    return next(iter(playable.values()))


def edition(game: GameClass) -> object:
    """None, until a game's file changes or its cell is run again; then a mark of that edit.

    Its own card lists are left out, since a game may play with other values than theirs.
    """
    if game in _sources:
        sheets = {cards.path for cards in card_lists(game.options).values()}
        read = {file: data for file, data in _sources[game][1].items() if file not in sheets}
        return [_bytes(file) for file in read] if _changed(read) else None
    return None if (newest := latest(game)) is game else newest


def latest(game: GameClass) -> GameClass:
    """The newest version of a game: from its file, or whatever now bears its name."""
    if game in _sources:
        return game_in_file(_sources[game][0], game.__name__)
    found = getattr(sys.modules.get(game.__module__), game.__qualname__, None)
    return found if isinstance(found, type) and issubclass(found, Game) else game


def reread(game: GameClass) -> GameClass:
    """`latest`, after reading again the user's own modules that have been edited."""
    file = _sources[game][0] if game in _sources else None
    with _lock:
        try:
            if import_edited(game, file and file.parent) and file:
                _loaded.pop(file, None)
        except (Exception, SystemExit) as error:
            failure = import_failure(error, game.__module__)
            raise ValueError(f"Could not load the edited rules. {failure}") from None
        return latest(game)


def _bytes(file: Path) -> bytes | None:
    try:
        with file.open("rb") as stream:
            return stream.read(MAX_SHEET + 1)
    except OSError:
        return None


def _changed(read: dict[Path, bytes | None]) -> bool:
    return any(_bytes(file) != data for file, data in read.items())


def _run(file: Path, shown: str) -> Loaded:
    read = {file: _bytes(file)}
    try:
        source = read_text(shown, MAX_BYTES)
    except OSError as error:
        raise ValueError(str(error)) from None
    module = ModuleType(f"game_file_{next(_numbers)}")
    vars(module).update({"__file__": str(file), SOURCE: source.split("\n")})
    try:
        tree = ast.parse(source, str(file))
        with _importing(module, file.parent, read), noting_sheets(read):
            exec(compile(tree, str(file), "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise ValueError(
            f"Could not load {shown}. {import_failure(error, module.__name__)}"
        ) from None
    games = {
        value.__name__: value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Game)
        if value.__module__ == module.__name__
    }
    for game in games.values():
        _sources[game] = file, read
    lines = {node.name: node.lineno for node in tree.body if isinstance(node, ast.ClassDef)}
    return Loaded(games, lines, read, vars(module))


def import_failure(error: BaseException, module: str) -> str:
    """What went wrong while a module ran, and on which line."""
    line = SourceLine.raising(error, [module])
    what = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        what = f"{type(error).__name__}: {error.msg}"
        if error.filename and error.lineno:
            code = (error.text or "").strip()[:200]
            line = SourceLine(Path(error.filename).name, error.lineno, "", code)
    elif isinstance(error, SystemExit):
        what = "It stops Python as it loads."
    return f"{what[:500]}\n{line}" if line else what[:500]


@contextmanager
def _importing(module: ModuleType, folder: Path, read: dict[Path, bytes | None]) -> Iterator[None]:
    """Let a file import its neighbours, and afterwards forget it and them.

    What can't be imported is sent to workers by value, so they need no copy of the files, and
    an edit never changes a game in progress.
    """
    before, no_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.modules[module.__name__], sys.dont_write_bytecode = module, True
    sys.path.append(str(folder))
    invalidate_caches()
    try:
        yield
    finally:
        sys.dont_write_bytecode = no_bytecode
        del sys.path[len(sys.path) - 1 - sys.path[::-1].index(str(folder))]
        del sys.modules[module.__name__]
        for name in set(sys.modules) - before:
            top, origin = name.partition(".")[0], getattr(sys.modules[name], "__file__", None)
            if top in before or not origin:
                continue
            if Path(origin) == folder / f"{top}.py" or Path(origin).is_relative_to(folder / top):
                read[Path(origin)] = _bytes(Path(origin))
                del sys.modules[name]
