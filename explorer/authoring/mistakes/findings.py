"""A mistake in an author's game, and the list of those that an audit has found."""

import inspect
import sys
from types import FrameType
from typing import Any, NamedTuple

from explorer.system.source_lines import SourceLine, is_authors
from explorer.text.wording import counted

ONLY_READS = "A decision or a @forbids rule is asked many times, so it must change nothing."
SHORT_DEAL = "short deal"  # in place of a check's name, as it fails none


class Mistake(NamedTuple):
    """What is wrong and how to mend it. `check` names the check that it fails."""

    what: str
    line: SourceLine | None = None
    check: str = "play"
    silent: bool = False  # the game goes on, wrongly

    def __str__(self) -> str:
        return f"{self.what}\n{self.line}" if self.line else self.what


class Findings:
    """`found` pairs each mistake with the moves `made` by then. No line above `top` is blamed."""

    def __init__(self, modules: set[str], top: FrameType) -> None:
        self.found: list[tuple[int, Mistake]] = []
        self.made, self._modules, self._top = 0, modules, top

    def note(self, what: str, line: SourceLine | None = None, **kind: Any) -> None:
        self.found.append((self.made, Mistake(what, line or self.here(), **kind)))

    def here(self) -> SourceLine | None:
        """The author's line that is running."""
        frame: FrameType | None = sys._getframe()
        while frame and frame is not self._top:
            if is_authors(frame, self._modules):
                return SourceLine.running(frame)
            frame = frame.f_back
        return None

    def takes(
        self, function: Any, call: str, *args: object, line: SourceLine | None = None
    ) -> None:
        """Note it if `function`, which the engine will call with these, does not take them."""
        try:
            inspect.signature(function).bind(*args)
        except TypeError:
            name = getattr(function, "__name__", "It")
            takes = ", ".join(inspect.signature(function).parameters) or "nothing"
            self.note(
                f"{name} will be given {counted(len(args), 'value')} after self ({call}), "
                f"but its def line takes {takes}.",
                line,
            )
