"""Whose code raised an error in a game, and at which line."""

from traceback import walk_tb
from typing import Any

from explorer.engine import Game
from explorer.engine.rules.machine import EndlessSteps, Machine, NothingQueued
from explorer.engine.rules.misplaced_secrets import MisplacedSecret
from explorer.system.source_lines import SourceLine, is_authors, modules_of


def line_of(error: BaseException, game: Game[Any]) -> str:
    """The author's last line before an error, or "" if none ran."""
    return str(SourceLine.raising(error, modules_of(game)) or "")


def is_from_the_rules(error: BaseException, game: Game[Any]) -> bool:
    """Whether the engine was running the rules, as it does when a bot lists or tries moves."""
    frames = (frame for frame, _ in walk_tb(error.__traceback__))
    if not any(frame.f_globals.get("__name__") == Machine.__module__ for frame in frames):
        return False
    modules = modules_of(game)  # the frames that are left are those within the machine's
    is_a_slip = isinstance(error, NothingQueued | EndlessSteps | MisplacedSecret)
    return is_a_slip or any(is_authors(frame, modules) for frame in frames)


def was_trying_a_move(error: BaseException) -> bool:
    return any(frame.f_code is Machine.apply.__code__ for frame, _ in walk_tb(error.__traceback__))
