"""The text that OpenSpiel gives each viewer of a state."""

import re
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.adapters.openspiel import facts
from explorer.engine import REFEREE, SPECTATOR

if TYPE_CHECKING:
    from explorer.adapters.openspiel.game import SpielGame

SIGHTS = "observation", "information state"  # zones whose one card is the viewer's text
MAX_NEWS = 200
COLOURS = re.compile(r"\x1b\[[0-9;]*m")


def printable(text: str) -> str:
    """OpenSpiel's text without its terminal colours and control characters."""
    if text.isprintable():
        return text
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", "", COLOURS.sub("", text).expandtabs())


class Sight(NamedTuple):
    """All that a viewer is given at one instant."""

    observation: str
    information: str
    actor: int | None
    scores: tuple[float, ...]
    actions: tuple[int, ...]  # its own legal moves

    def since(self, before: "Sight") -> str:
        """The pieces of the text that are new."""
        old = set(before._pieces())
        news = " · ".join(piece for piece in self._pieces() if piece not in old)
        return news if len(news) <= MAX_NEWS else f"{news[:MAX_NEWS]}…"

    def _pieces(self) -> list[str]:
        """Lines, or the [bracketed] fields of one."""
        pieces = re.split(r"\n|(?<=\])(?=\[)", self.observation or self.information)
        return [" ".join(piece.split()) for piece in pieces if piece.strip()]


def texts(game: "SpielGame", state: Any, viewer: int) -> tuple[str, str]:
    """A viewer's observation and information state. Either is empty if OpenSpiel has none."""
    if state is None:
        return "", ""
    if viewer is REFEREE or not game.hides:
        return printable(str(state)), ""
    if viewer is SPECTATOR:
        return printable(game.public_text(state)), ""
    kind = game.kind
    seen = state.observation_string(viewer) if kind.provides_observation_string else ""
    known = state.information_state_string(viewer) if kind.provides_information_state_string else ""
    return _for_a_seat(game, seen), _for_a_seat(game, known)


def _for_a_seat(game: "SpielGame", text: str) -> str:
    if telltale := facts.TELLTALE_LINES.get(game.name):
        text = "\n".join(line for line in text.split("\n") if not line.startswith(telltale))
    return printable(text)
