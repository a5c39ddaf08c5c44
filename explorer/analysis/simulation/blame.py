"""Whose code raised an error in a game, and at which line."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from traceback import walk_tb
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from explorer.engine import Game
from explorer.engine.rules.machine import EndlessSteps, Machine, NothingQueued
from explorer.engine.rules.misplaced_secrets import MisplacedSecret
from explorer.system.source_lines import SourceLine, is_authors, modules_of

SENT = "<dynamic-code>"  # the file of code that was pickled for a worker


class Culprit(NamedTuple):
    """An author's line, and enough of its function to find that in the process that sent it."""

    line: SourceLine
    module: str
    function: tuple[str, int, bytes]

    def traced(self, sent: object) -> SourceLine:
        """The line with its file and its code, which a worker does not have."""
        for function in _functions_in(sent) if self.line.file == SENT else ():
            for code in _codes(function.__code__):
                names = function.__globals__
                if (names.get("__name__"), _mark(code)) == (self.module, self.function):
                    return SourceLine.at(code.co_filename, self.line.number, code.co_name, names)
        return self.line


def culprit_of(error: BaseException | None, game: Game[Any]) -> Culprit | None:
    """The author's last line before an error, if one ran."""
    frames, modules = [*walk_tb(error.__traceback__ if error else None)], modules_of(game)
    for frame, number in reversed(frames):
        if is_authors(frame, modules):
            module = frame.f_globals.get("__name__", "")
            return Culprit(SourceLine.running(frame, number), module, _mark(frame.f_code))
    return None


def _mark(code: CodeType) -> tuple[str, int, bytes]:
    return code.co_name, code.co_firstlineno, code.co_code


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _codes(inner)


def _functions_in(sent: object) -> list[FunctionType]:
    """Those that pickling it reaches."""
    import cloudpickle

    found = []

    class Noting(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            if isinstance(value, FunctionType):
                found.append(value)
            return super().reducer_override(value)

    with suppress(Exception):  # the error that is being told matters more
        Noting(BytesIO()).dump(sent)
    return found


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
