"""A message inside the panel: news, an error, or the rules that refuse a move."""

from collections.abc import Sequence
from typing import NamedTuple

from explorer.authoring.mistakes.findings import Mistake
from explorer.coach.allowed import Refused
from explorer.engine import IllegalMove
from explorer.engine.rules.moves import Refusal
from explorer.system.saving import explained
from explorer.system.source_lines import SourceLine

REPLAY = ("Replay on the edited rules", "replay_edited", "")


class Notice(NamedTuple):
    text: str = ""
    kind: str = "news"
    refusals: Sequence[Refusal] = ()
    offers: Sequence[tuple[str, str, str]] = ()  # a button's label, action and value
    line: SourceLine | None = None  # of an author's code
    allowed: str = ""  # in place of a refused move

    @classmethod
    def of(cls, error: Exception) -> "Notice":
        if isinstance(error, Refused):
            text, moves = error.allowed
            offers = [(str(move), "move", str(move)) for move in moves]
            return cls("", "error", error.refusals, offers, allowed=text)
        if isinstance(error, IllegalMove):
            return cls("", "error", error.refusals)
        if isinstance(error, OSError):
            return cls(str(explained(error)), "error")
        expected = isinstance(error, ValueError)
        return cls(str(error) if expected else f"{type(error).__name__}: {error}", "error")

    @classmethod
    def of_mistake(cls, mistake: Mistake) -> "Notice":
        return cls(mistake.what, "error", offers=[REPLAY], line=mistake.line)
