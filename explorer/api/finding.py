"""Where a game comes from: the catalogue, an installed package, another engine or a file."""

from importlib.metadata import EntryPoint, entry_points
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from explorer.authoring.game_files import SPEC, GameClass, game_in_file, import_failure
from explorer.engine import Game, Timeline, View
from explorer.engine.play.argument_types import wrong_kind
from explorer.games import GAMES, game_class
from explorer.text.wording import UnknownName, quoted, unknown

GameLike = str | PathLike[str] | Game[Any] | type[Game[Any]]
GROUP = "rule_explorer.games"


def class_of(game: GameLike) -> GameClass:
    """The class of a game that the user named. Only this may run a file."""
    if isinstance(game, Game):
        return type(game)
    if isinstance(game, type):
        if not issubclass(game, Game):
            raise ValueError(f"{game.__name__} is no game. Begin it: class {game.__name__}(Game):")
        return game
    if isinstance(game, Timeline | View):
        raise wrong_kind("This", "a game", game, "Pass its .game.")
    name = fspath(game) if isinstance(game, PathLike) else game
    if isinstance(name, str) and not _is_openspiel(name) and (spec := SPEC.fullmatch(name)):
        return game_in_file(*spec.groups())
    try:
        return by_id(name)
    except ValueError as error:
        nearby = isinstance(name, str) and name.replace("-", "_") + ".py"
        if nearby and len(nearby) < 100 and name not in GAMES and Path(nearby).is_file():
            raise ValueError(f"{error} For the game in a file, write {nearby}.") from None
        raise


def by_id(name: str) -> GameClass:
    """The game with this id. A record's game is found here, so no path is ever followed."""
    if not isinstance(name, str):
        raise unknown("game", name, GAMES)
    if name in GAMES:
        return game_class(name)
    if _is_openspiel(name):
        from explorer.adapters.openspiel import game_class as openspiel_class

        return openspiel_class(name)
    installed = entry_points_by_id()
    if name not in installed:
        raise unknown("game", name, [*GAMES, *installed])
    return installed_class(installed[name])


def of_record(name: str, advice: str) -> GameClass:
    """A record's game. The `advice` says how to open a record of a game of one's own."""
    try:
        return by_id(name)
    except UnknownName as error:
        raise ValueError(f"{error} If the game is your own, {advice}.") from None


def _is_openspiel(name: str) -> bool:
    return name.strip().lower().startswith("openspiel:")


def entry_points_by_id() -> dict[str, EntryPoint]:
    points = sorted(entry_points(group=GROUP), key=lambda point: point.name)
    return {point.name: point for point in points if point.name not in GAMES}


def installed_class(point: EntryPoint) -> GameClass:
    failed = f"Could not load the installed game {quoted(point.name)} ({point.value})."
    try:
        game = point.load()
    except (Exception, SystemExit) as error:
        raise ValueError(f"{failed} {import_failure(error, point.module)}") from None
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise ValueError(f"{failed} It is no subclass of Game.")
    if game.id != point.name:  # its records could not be opened
        raise ValueError(f"{failed} Its id is {game.id!r}: give the entry point that name.")
    return game
