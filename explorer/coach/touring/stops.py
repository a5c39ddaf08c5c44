"""One stop of a tour."""

from dataclasses import dataclass, field

from explorer.engine.play.node import Node

AIM, MOVE, REFUSAL, WATCH, QUESTION = KINDS = ("aim", "move", "refusal", "watch", "question")


@dataclass(frozen=True)
class Stop:
    """A rule in a sentence, at a place in the tour's timeline.

    `step` is a step of the main line. A side trip to another game is offered at its last.
    """

    rule: str
    step: int
    text: str
    kind: str
    seat: int  # where the learner sits
    side_trip: bool
    # The decision at which `refused` is tried. For any other kind, where the move or event led.
    node: Node = field(repr=False, compare=False)
    event: int | None = None  # the rule's place among the events that led to `node`
    refused: str | None = None
    choices: tuple[str, ...] = ()  # of a question: the event, among others that it might have been

    @property
    def order(self) -> tuple[int, float]:
        """By the step that it leads to. A refusal comes before the move, and that before events."""
        if self.kind in (REFUSAL, MOVE):
            return self.step + 1, -2 if self.kind == REFUSAL else -1
        return self.step, float("inf") if self.event is None else self.event

    def __str__(self) -> str:
        return f"[{self.rule}] {self.text}"
