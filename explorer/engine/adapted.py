"""What the engine's tools need to know of a game that another engine plays."""

from random import Random
from typing import TYPE_CHECKING, Any

from explorer.engine.moves import Move

if TYPE_CHECKING:
    from explorer.engine.view import View


class NotOffered(ValueError):
    """The other engine's game can't give what was asked. The message says why."""


class Adapted:
    """A game whose positions have no table of cards to trace a past through."""

    def sample_history(self, view: "View[Any]", rng: Random) -> list[Move]:
        """Outcomes and moves from the opening that give the same view, drawn by their chance."""
        raise NotImplementedError
