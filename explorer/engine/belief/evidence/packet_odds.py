"""The fold's odds while packets lie on the table. Only a packet's own places are sampled."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import sqrt
from random import Random

from explorer.engine.belief.belief import Belief, Odds
from explorer.engine.belief.evidence.beliefs import UnprovedOdds, cell_given, cells_at
from explorer.engine.belief.evidence.flow import Flow
from explorer.engine.belief.evidence.packets import Packet
from explorer.engine.belief.fold_odds import World

SAMPLES = 2_000


class PacketOdds(UnprovedOdds):
    """With `worlds`, all the odds come from those: they fit something that was supposed."""

    def __init__(
        self,
        fold: Belief,
        doubt: float,
        flow: Flow,
        packets: Sequence[Packet],
        worlds: Sequence[World] = (),
    ) -> None:
        super().__init__(fold, doubt)
        self._flow, self._packets, self._kept = flow, packets, worlds

    @cached_property
    def _sampled(self) -> Sequence[World]:
        rng = Random(0)
        return self._kept or [self.sample(rng) for _ in range(SAMPLES)]

    def _needs_samples(self, zone: str, at: int | None) -> bool:
        cells = {*cells_at(self._flow, zone, at)}
        parts = any(0 < len(cells.intersection(own)) < len(own) for own, _ in self._packets)
        return parts or (bool(self._kept) and any(cell.cards is None for cell in cells))

    def odds(self, zone: str, at: int | None = None) -> Odds:
        odds = super().odds(zone, at)
        if not self._needs_samples(zone, at):
            return odds
        held = Counter(face for w in self._sampled for face in {*_faces(w, zone, at)})
        return Odds({face: held[face] / len(self._sampled) for face in odds if held[face]})

    def error(self, zone: str, at: int | None = None) -> float:
        error = super().error(zone, at)
        if not self._needs_samples(zone, at):
            return error
        return min(1.0, error + 1 / sqrt(len({*map(id, self._sampled)})))

    def _given(self, zone: str, face: str, at: int | None = None) -> Belief:
        cell_given(self, self._flow, zone, face, at)
        fold, worlds = self._fold, self._kept
        if self._needs_samples(zone, at):
            worlds = [w for w in self._sampled for each in _faces(w, zone, at) if each == face]
        else:
            fold = fold.given(zone, face, at)
        return PacketOdds(fold, self._doubt, self._flow, self._packets, worlds)

    def sample(self, rng: Random) -> World:
        drawn = rng.choice(self._kept) if self._kept else self._fold.sample(rng)
        world = {zone: list(cards) for zone, cards in drawn.items()}
        layout = self._flow.layout
        places = {cell: (zone, at) for zone in layout for at, cell in enumerate(layout[zone])}
        for packet in self._packets:
            own = [places[cell] for cell in packet.cells]
            cards = packet.sorted(
                (world[zone][at] for zone, at in own), self._flow.rank.__getitem__
            )
            for (zone, at), card in zip(own, cards, strict=True):
                world[zone][at] = card
        return world


def _faces(world: World, zone: str, at: int | None) -> list[str]:
    return [card.face for card in (world[zone] if at is None else world[zone][at : at + 1])]
