"""One viewer's past, a step at a time. It is all that an explanation of the odds may read."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from explorer.engine.belief.whereabouts import Met
from explorer.engine.table.cards import Card, SeenCard
from explorer.engine.table.table import Act

if TYPE_CHECKING:
    from explorer.engine.belief.belief import Belief


class Moment(Protocol):
    """One step as the viewer knew it, and what led to it from the step before."""

    viewer: int
    players: int
    told: bool  # whether only what is done with the cards can move the odds

    @property
    def zones(self) -> Mapping[str, Sequence[SeenCard]]: ...
    @property
    def events(self) -> Sequence[str]: ...

    @property
    def move(self) -> tuple[int, str] | None:
        """The seat that moved, and its move as it was seen."""

    @property
    def acts(self) -> Sequence[Act]:
        """Oldest first, with backs for the faces that went unseen."""

    @property
    def stock(self) -> Mapping[str, Mapping[str, int]]:
        """How many cards the game has of each back and face."""

    @property
    def shown(self) -> Sequence[Card]:
        """The cards that this step showed where the viewer did not know them to be."""

    @property
    def recalled(self) -> Sequence[Met]:
        """The cards seen since their last shuffle that are now out of sight."""

    def rules_alone(self) -> "Belief": ...

    def assumed(self) -> "Belief":
        """Under the assumption of the belief that is being explained."""
