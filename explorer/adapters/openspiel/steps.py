"""A position's past, as a chain of steps, and what each viewer is told of them."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

from explorer.adapters.openspiel.sights import Sight
from explorer.engine import CHANCE, REFEREE, Move, seat_name
from explorer.engine.narration.events import Event
from explorer.engine.narration.redaction import hidden_from, move_as_seen
from explorer.text.wording import counted


@dataclass(eq=False, repr=False, slots=True)
class Step:
    """A move or a draw. The first of a chain stands for the start, and has no actor."""

    earlier: "Step | None"
    actor: int | None
    action: int
    move: Move
    number: int  # among the draws, or among the decisions
    next_actor: int | None = None
    sights: dict[int, Sight] = field(default_factory=dict)  # by viewer, filled in when read
    worlds: dict[int, Any] = field(default_factory=dict)

    def back_to(self, since: "Step | None" = None) -> Iterator["Step"]:
        """This step and the earlier ones, newest first."""
        step = self
        while step is not since and step.earlier:
            yield step
            step = step.earlier

    @property
    def zone(self) -> str:
        """What a hidden step is called in the odds."""
        who = "draw" if self.actor is CHANCE else f"{seat_name(self.actor or 0)}'s move"
        return f"{who} {self.number}"

    def hidden_from(self, viewer: int) -> bool:
        return hidden_from(self.move, self.actor, viewer)

    def shown(self, viewer: int) -> Move:
        return move_as_seen(self.move, self.actor, viewer)

    def act(self, viewer: int) -> tuple[Hashable, ...]:
        """The step as one of the table's acts: a claim that this is what the viewer now sees."""
        return "claim", (), 0, "observation", self.sights[viewer]

    def told(self, viewer: int) -> list[Event]:
        """Its events, oldest first. Unseen draws that follow each other are told as one."""
        assert self.earlier is not None and self.actor is not None
        before = self.earlier
        if not self.hidden_from(viewer):
            events = [Event("moves", f"{seat_name(self.actor)}: {self.move}")]
            if self.move.secret and viewer is REFEREE and self.next_actor is not CHANCE:
                whose = "Seats see" if self.actor is CHANCE else "The others see"
                events.append(Event("sight", f"{whose} only what OpenSpiel shows them of that."))
        elif self.actor is not CHANCE:
            events = [Event("sight", f"{seat_name(self.actor)} makes a hidden move.")]
        elif self.next_actor is CHANCE:
            return []
        else:
            while before.actor is CHANCE and before.earlier:
                before = before.earlier
            count = sum(1 for _ in self.back_to(before))
            events = [Event("sight", f"Chance makes {counted(count, 'hidden draw')}.")]
        veiled = self.move.secret and viewer is not REFEREE
        if veiled and (news := self.sights[viewer].since(before.sights[viewer])):
            events.append(Event("sight", f"{seat_name(viewer)} now sees: {news}"))
        return events
