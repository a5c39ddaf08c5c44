"""The one protocol through which timelines, analyses and panels reach a game."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, Self

from explorer.engine.cards import Card, SeenCard
from explorer.engine.events import Event
from explorer.engine.moves import Move, Refusal
from explorer.engine.state import Outcome
from explorer.engine.table import Act, Zone

if TYPE_CHECKING:
    from explorer.engine.belief import Belief
    from explorer.engine.game import Game

Dice = Callable[[str, int], Random]  # the generator for a `chance_stream`
Ending = tuple[Outcome | None, tuple[float, ...], int | None]  # outcome, scores, round


class Stride(NamedTuple):
    """A move or a whole chance step, and what it did with cards. The set-up has no move."""

    actor: int | None
    move: Move | None
    concealed: bool
    acts: tuple[Act, ...]


class Position(Protocol):
    """One instant of a game, secrets included. Only `apply` changes it."""

    game: "Game[Any]"
    actor: int | None  # a seat or CHANCE; None when over, and in a frame
    decisions: int

    @property
    def outcome(self) -> Outcome | None: ...

    def __hash__(self) -> int:
        """By identity."""

    def copy(self) -> Self: ...

    def scores(self) -> tuple[float, ...]: ...

    def round(self) -> int | None: ...

    def prompt(self) -> str:
        """What the actor is asked, completing "Red to ..."."""

    def step_rule(self) -> str:
        """The id of the rule to cite for a move that is not on offer."""

    def candidates(self) -> Sequence[Move]:
        """The moves on offer, legal or not."""

    def legal(self) -> Sequence[Move]: ...

    def random_move(self, rng: Random) -> Move:
        """A legal move, each as likely as another, found without judging them all."""

    def lucky_move(self, luck: int) -> Move:
        """The legal move of the seat to act that these 64 random bits choose."""

    def rush(
        self,
        dice: Dice,
        luck: Iterator[int],
        made: list[Move] | None = None,
        curve: list[Any] | None = None,
    ) -> Ending:
        """Where a copy gets by a `lucky_move` for each of `luck`, or by the end of the game.

        It adds the moves to `made`, and the scores before each to `curve`.
        """

    def hushed(self, bare: bool = False) -> Self:
        """A copy that plays the same games sooner, but whose views may not be read.

        A `bare` one is only for `rush`, and raises if a rule asks who has seen a card.
        """

    def quick_move(self, rng: Random) -> Move:
        """A chance outcome, or a legal move of a random kind: cheap, but not uniform."""

    def judge(self, text: object) -> tuple[Move | None, list[Refusal]]:
        """The move that a text names, and every reason to refuse it."""

    def apply(self, move: Move, frames: "list[Position] | None" = None) -> None:
        """Make a legal move unchecked, and run to the next decision, chance step or the end."""

    def chances(self) -> dict[str, Fraction]: ...

    def chance_stream(self) -> tuple[str, int]:
        """The kind of this chance step, and how many of its kind came before."""

    def draw(self, rng: Random) -> Move:
        """A random outcome that completes this chance step."""

    def watched(self, read: set[str]) -> Self:
        """A copy that, like all its copies, adds to `read` each field that a rule reads."""

    def situation(self, fields: Sequence[str]) -> Hashable:
        """Equal for positions that go on alike, if the rules read no other fields than these."""

    def dealing(self, cards: Sequence[Card]) -> Move:
        """The outcome of this shuffle or pick that gives these cards."""

    def relaid(self, world: Mapping[str, Sequence[Card]]) -> Self:
        """This position with other faces on cards that no seat has seen."""

    # What one viewer may know

    def public_state(self) -> Any: ...

    def zones(self) -> Mapping[str, Zone]: ...

    def faces(self) -> Sequence[str]: ...

    def seen(self, zone: str, viewer: int) -> tuple[SeenCard, ...]: ...

    def past(self, viewer: int, since: Self | None = None) -> Iterator[Event | tuple[int, Move]]:
        """Events and (seat, move) pairs, newest first, back to an earlier position."""

    def acts(self, viewer: int, since: Self | None = None) -> Iterator[Act]:
        """What was done with cards, newest first, with backs for the faces that went unseen."""

    def trail(self, viewer: int) -> tuple[Stride, ...]:
        """Every stride since the set-up, oldest first, with all that went unseen concealed."""

    def belief(self, viewer: int) -> "Belief": ...

    def imagined(self, viewer: int, world: Mapping[str, Sequence[Any]]) -> Self:
        """This position with its cards replaced by a world from `viewer`'s belief."""


def as_scores(scores: Iterable[Any]) -> tuple[float, ...]:
    """A game's scores as plain numbers. A Fraction would not format, plot or save."""
    given = tuple(scores)
    for score in given:
        if type(score) is not int and type(score) is not float:
            return tuple(int(x) if isinstance(x, Integral) else float(x) for x in given)
    return given


def observed(position: Position, viewer: int, since: Position | None = None) -> Hashable:
    """All that `viewer` has been shown. Equal for positions that it can't tell apart."""
    return tuple(position.past(viewer, since)), tuple(position.acts(viewer, since))
