"""A game's past as one viewer saw it: what was done with the cards, and by which moves."""

from collections.abc import Iterator
from typing import NamedTuple

from explorer.engine.narration.redaction import act_as_seen, concealed, hidden_from
from explorer.engine.rules.machine import Machine
from explorer.engine.rules.moves import Move
from explorer.engine.table.seats import CHANCE, SPECTATOR
from explorer.engine.table.table import Act, Acts


class Stride(NamedTuple):
    """A move or a whole chance step, and what it did with cards. The set-up has no move."""

    actor: int | None
    move: Move | None
    concealed: bool
    acts: tuple[Act, ...]


Trail = tuple[Stride, ...]


def acts_seen(acts: Acts, viewer: int, since: Acts = None) -> Iterator[Act]:
    """Newest first."""
    while acts is not None and acts is not since:
        if seen := act_as_seen(acts[1], viewer):
            yield seen
        acts = acts[0]


def trail_of(machine: Machine, viewer: int) -> Trail:
    strides, line, link = [], machine.line, machine.state.table.acts
    while True:
        earlier, actor, move, stop, _ = line or (None,) * 5
        acts: list[Act] = []
        while link is not None and link is not stop:
            link, act = link[:2]
            if act[0] != "imagine":
                acts += filter(None, [act_as_seen(act, viewer)])
            elif act[3] != viewer:
                viewer = SPECTATOR  # in an imagined world, the others' past is not known
        # A shuffle's outcome is in its acts, for whoever saw it.
        unseen = bool(move) and hidden_from(move, actor, SPECTATOR if actor is CHANCE else viewer)
        strides.append(
            Stride(actor, concealed(move) if unseen else move, unseen, tuple(acts[::-1]))
        )
        if line is None:
            return tuple(strides[::-1])
        line = earlier
