"""The two protocols through which timelines, analyses and panels reach a game."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self

from explorer.engine.belief import Belief
from explorer.engine.belief.evidence.likeness import contents
from explorer.engine.belief.likelihood import Assumed
from explorer.engine.narration.events import Event
from explorer.engine.narration.tally import Tally
from explorer.engine.narration.trail import Trail
from explorer.engine.rules.moves import IllegalMove, Move, Refusal, chance_move
from explorer.engine.rules.state import Outcome
from explorer.engine.table.cards import Card, SeenCard
from explorer.engine.table.seats import PUBLIC, SPECTATOR
from explorer.engine.table.table import Act, Zone

if TYPE_CHECKING:
    from explorer.engine.play.game import Game


class NotOffered(ValueError):
    """Another engine's game can't give what was asked. The message says why."""


class Position(Protocol):
    """One instant of a game, secrets included. Only `apply` changes it."""

    native: ClassVar[bool]  # this engine runs its rules, so they can be cited and checked
    game: "Game[Any]"
    actor: int | None  # a seat or CHANCE; None when over, and in a frame
    decisions: int

    @property
    def outcome(self) -> Outcome | None: ...
    def __hash__(self) -> int: ...
    def copy(self) -> Self: ...
    def scores(self) -> tuple[float, ...]: ...
    def round(self) -> int | None: ...
    def zones(self) -> Mapping[str, Zone]: ...
    def known_to(self, viewer: int) -> "Knowledge": ...

    def prompt(self) -> str:
        """What the actor is asked, completing "Red to ..."."""

    def step_rule(self) -> str:
        """The id of the rule to cite for a move that is not on offer."""

    def candidates(self) -> Sequence[Move]:
        """The moves on offer, legal or not."""

    def legal(self) -> Sequence[Move]: ...

    def random_move(self, rng: Random, by_kind: bool = False) -> Move:
        """A chance outcome, or any legal move; `by_kind` chooses a kind of move first."""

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

    def situation(self, fields: Sequence[str] | None = None) -> Hashable:
        """Equal for positions that go on alike, if the rules read no other fields than these."""


class Knowledge(Protocol):
    """What one viewer may know of a position. Nothing that it returns is hidden from them."""

    def state(self) -> Any: ...
    def faces(self) -> Sequence[str]: ...
    def cards(self, zone: str) -> tuple[SeenCard, ...]: ...

    def fields(self) -> dict[str, Any]:
        """The public fields themselves, which must be neither changed nor kept."""

    def zones_in_sight(self) -> Sequence[tuple[str, tuple[Card | str, ...], int]]:
        """For a seat: each zone that has cards, with the faces seen, and how many cards it has."""

    def past(self, since: Any = None, events: bool = True) -> Iterator[Event | tuple[int, Move]]:
        """Events and (seat, move) pairs, newest first, back to an earlier position.

        Without `events`, they may be left out, which is quicker.
        """

    def remembered(self) -> Mapping[str, tuple[Card | str, ...]]:
        """By held zone, the cards that the viewer saw there, and that can't have left unseen."""

    def open_moves(self) -> Tally:
        """How often each seat has made each move that is not secret."""

    def whispers(self) -> Iterator[Event]:
        """The events that were whispered to the viewer, newest first."""

    def own_secrets(self) -> Mapping[str, Any]:
        """The parts of the viewer's last secret move of each kind, and of what was whispered."""

    def acts(self, since: Any = None) -> Iterator[Act]:
        """What was done with cards, newest first, with backs for the faces that went unseen."""

    def trail(self) -> Trail:
        """Every stride since the set-up, oldest first, with all that went unseen concealed."""

    def shows_more_than(self, fork: Any, cursor: Any) -> bool:
        """Whether the way here from `fork` shows what is unseen both there and at `cursor`."""

    def sees_odds(self) -> bool:
        """At a public chance step, whether its odds are the same in every possible world."""

    def belief(self) -> Belief: ...
    def belief_assuming(self, assumed: Assumed, name: str) -> Belief: ...

    def imagined(self, world: Mapping[str, Sequence[Card]]) -> Position:
        """The position with its cards replaced by a world from the belief."""

    def any_line(self, rng: Random) -> list[Move]:
        """Outcomes and moves from the opening that look the same, drawn by their chance."""


def legal_move(position: Position, choice: object) -> Move:
    """The move that a choice names. Raises IllegalMove if the rules refuse it."""
    move, refusals = position.judge(choice)
    if refusals or move is None:
        raise IllegalMove(refusals)
    return move


def chance_outcome(position: Position, names: Sequence[str]) -> Move:
    """The outcome of this chance step in which these come, top first."""
    offered = position.legal()
    listed = (m for m in offered if m.parts[0] == names[0] and sorted(m.parts) == sorted(names))
    return next(listed, None) or chance_move(names, offered[0].secret)


def after(position: Position, move: Move) -> Position:
    later = position.copy()
    later.apply(move)
    return later


def hides_cards(position: Position) -> bool:
    return any(zone.audience != PUBLIC for zone in position.zones().values())


def events_since(position: Position, viewer: int, since: Position | None) -> tuple[Event, ...]:
    """The events after an earlier position, or else from the start, in their order."""
    past = position.known_to(viewer).past(since)
    return tuple(entry for entry in past if isinstance(entry, Event))[::-1]


def observed(position: Position, viewer: int, since: Position | None = None) -> Hashable:
    """All that `viewer` has been shown. Equal for positions that it can't tell apart."""
    known = position.known_to(viewer)
    return tuple(known.past(since)), tuple(known.acts(since)), in_sight(position)


def in_sight(position: Position) -> Hashable:
    """What everyone sees besides the log and the cards, where that may tell of hidden things."""
    if not position.native or position.game._odds == "told":
        return None
    fields = vars(position.known_to(SPECTATOR).state())
    return position.actor, position.scores(), contents(fields, position.game)
