"""Finding the author's own line behind an error, in a file or in a notebook's cell."""

import linecache
import sys
import sysconfig
from collections.abc import Collection
from pathlib import Path
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple

SOURCE = "__source_lines__"  # a game file's lines as they were loaded: it may be edited since
LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


def source_of(file: str, names: dict[str, Any]) -> list[str]:
    """The lines of a file or a cell, given the names of the module that it made."""
    return [line.rstrip("\n") for line in names.get(SOURCE) or linecache.getlines(file, names)]


class SourceLine(NamedTuple):
    """A line of an author's code."""

    file: str
    number: int
    function: str
    code: str

    @classmethod
    def at(cls, file: str, number: int, function: str, names: dict[str, Any]) -> "SourceLine":
        lines = source_of(file, names)
        code = lines[number - 1].strip() if 0 < number <= len(lines) else ""
        return cls(_label(file), number, "" if function.startswith("<") else function, code[:200])

    @classmethod
    def running(cls, frame: FrameType, number: int | None = None) -> "SourceLine":
        code = frame.f_code
        return cls.at(code.co_filename, number or frame.f_lineno, code.co_name, frame.f_globals)

    @classmethod
    def raising(cls, error: BaseException, modules: Collection[str] = ()) -> "SourceLine | None":
        """The last line of an author's that ran before an error, if one is in its traceback."""
        frames = [pair for pair in walk_tb(error.__traceback__) if is_authors(pair[0], modules)]
        return cls.running(*frames[-1]) if frames else None

    @classmethod
    def starting(cls, code: CodeType, names: dict[str, Any]) -> "SourceLine":
        """The `def` line of some code, past its decorators."""
        numbers = range(code.co_firstlineno, code.co_firstlineno + 20)
        lines = (cls.at(code.co_filename, number, code.co_name, names) for number in numbers)
        first = next(lines)
        if not first.code.startswith("@"):
            return first
        return next((line for line in lines if line.code.startswith("def ")), first)

    @classmethod
    def defining(cls, function: Any) -> "SourceLine | None":
        code = getattr(function, "__code__", None)
        return code and cls.starting(code, function.__globals__)

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.number}" + (f", in {self.function}" * bool(self.function))

    def __str__(self) -> str:
        return f"{self.place}:\n    {self.code}" if self.code else self.place


def _label(file: str) -> str:
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    cell = shell and shell.compile.format_code_name(file)
    return f"Cell {cell[1].removeprefix('In')}" if cell else Path(file).name


def modules_of(game: object) -> set[str]:
    """The modules in which a game and its parents were written."""
    modules = {cls.__module__ for cls in type(game).__mro__}
    return modules - {"explorer.engine.play.game", "explorer.playtester", "typing", "builtins"}


def is_authors(frame: FrameType, modules: Collection[str] = ()) -> bool:
    """Whether a frame runs code of these modules, or any that is neither ours nor a library's."""
    module, file = frame.f_globals.get("__name__", ""), frame.f_code.co_filename
    if file.startswith("<frozen") or (file == "<string>" and frame.f_code.co_name == "__init__"):
        return False
    return module in modules or not (module.startswith("explorer.") or file.startswith(LIBRARIES))
