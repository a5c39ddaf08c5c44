"""What one viewer may know of an OpenSpiel position. See `Knowledge` for each method."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from explorer.adapters.openspiel.odds import ListedBelief
from explorer.adapters.openspiel.sights import SIGHTS
from explorer.engine import CHANCE, REFEREE, SPECTATOR, Belief, Card, Move, View, seat_name
from explorer.engine.belief.likelihood import Assumed
from explorer.engine.narration.events import Event
from explorer.engine.narration.tally import Tally
from explorer.engine.narration.trail import Stride, Trail
from explorer.engine.play.position import NotOffered
from explorer.engine.table.cards import SeenCard
from explorer.engine.table.table import Act
from explorer.text.wording import counted, listed

if TYPE_CHECKING:
    from explorer.adapters.openspiel.position import SpielPosition


@dataclass
class Shown:
    """The public state: OpenSpiel's text for the position, in a game that hides nothing."""

    text: str


class SpielKnowledge:
    def __init__(self, position: "SpielPosition", viewer: int) -> None:
        self._position, self._viewer, self._hides = position, viewer, position.game.hides

    def state(self) -> Shown:
        return Shown("" if self._hides else self._position.sight(SPECTATOR).observation)

    def faces(self) -> Sequence[str]:
        return ()

    def cards(self, zone: str) -> tuple[SeenCard, ...]:
        if zone in SIGHTS:
            text = self._position.sight(self._viewer)[SIGHTS.index(zone)]
            return (SeenCard(str(text), ""),) if text else ()
        step = self._position.secrets()[zone]
        return (SeenCard(None if step.hidden_from(self._viewer) else str(step.move), ""),)

    def fields(self) -> dict[str, Any]:
        return vars(self.state())

    def zones_in_sight(self) -> list[tuple[str, tuple[str, ...], int]]:
        zones = ((zone, self.cards(zone)) for zone in self._position.zones())
        return [
            (z, tuple(c.face for c in cards if c.face), len(cards)) for z, cards in zones if cards
        ]

    def past(
        self, since: "SpielPosition | None" = None, events: bool = True
    ) -> Iterator[Event | tuple[int, Move]]:
        position, viewer = self._position, self._viewer
        if self._hides and viewer is not REFEREE:
            position.recall(viewer)
        if position.outcome and not (since and since.step is position.step):
            yield Event(position.outcome.rule, self._ending())
        for step in position.step.back_to(since.step if since else None):
            yield from reversed(step.told(viewer))
            if step.actor is not CHANCE and step.actor is not None:
                yield step.actor, step.shown(viewer)

    def remembered(self) -> dict[str, tuple[str, ...]]:
        return {}

    def open_moves(self) -> Tally:
        made = ((step.actor, step.move) for step in self._position.steps() if not step.move.secret)
        return Counter((seat, move) for seat, move in made if seat is not None and seat >= 0)

    def whispers(self) -> Iterator[Event]:
        return iter(())

    def own_secrets(self) -> dict[str, Any]:
        return {}

    def _ending(self) -> str:
        position = self._position
        if position.outcome and not position.outcome.finished:
            return f"Unfinished after {counted(position.decisions, 'decision')}."
        returns = (f"{seat_name(seat)} {score:g}" for seat, score in enumerate(position.scores()))
        return f"The game ends: {listed(returns)}. {View(position, SPECTATOR).status}"

    def acts(self, since: "SpielPosition | None" = None) -> Iterator[Act]:
        if self._hides:
            self._position.recall(self._viewer)
            for step in self._position.step.back_to(since.step if since else None):
                yield step.act(self._viewer)

    def trail(self) -> Trail:
        acts, viewer = [(act,) for act in self.acts()][::-1], self._viewer
        strides = (
            Stride(
                step.actor, step.shown(viewer), step.hidden_from(viewer), acts[i] if acts else ()
            )
            for i, step in enumerate(self._position.steps())
        )
        return Stride(None, None, False, ()), *strides

    def shows_more_than(self, fork: "SpielPosition", cursor: "SpielPosition") -> bool:
        """With no cards to follow, any secret may come out."""
        return any(step.hidden_from(self._viewer) for step in fork.steps())

    def sees_odds(self) -> bool:
        return True

    def belief(self) -> ListedBelief:
        return ListedBelief.of(self._position, self._viewer)

    def belief_assuming(self, assumed: Assumed, name: str) -> Belief:
        raise NotOffered("Another engine's game gives odds from the rules alone, and no others.")

    def imagined(self, world: Mapping[str, Sequence[Card]]) -> "SpielPosition":
        if not world:
            return self._position.copy()
        new = type(self._position)(self._position.game)
        for step in self._position.steps():
            text = world[step.zone][0].face if step.move.secret else str(step.move)
            new.apply(new.move_named(text))
        return new

    def any_line(self, rng: Random) -> list[Move]:
        return [step.move for step in self.imagined(self.belief().sample(rng)).steps()]
