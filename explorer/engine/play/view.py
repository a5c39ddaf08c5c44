"""A view: one position as one viewer knows it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, Generic, cast
from weakref import ref

from explorer.engine.belief import Belief
from explorer.engine.belief.evidence.likeness import contents
from explorer.engine.belief.likelihood import Assumed
from explorer.engine.narration.events import Event
from explorer.engine.narration.tally import Tally
from explorer.engine.narration.trail import Trail
from explorer.engine.play.aims import aim_of
from explorer.engine.play.past import Steps, has_a_past, moments_of, steps_to
from explorer.engine.play.position import Knowledge, Position
from explorer.engine.play.random_bots import RANDOM_BOTS
from explorer.engine.play.sample_games import has_private_pasts, has_secrets
from explorer.engine.rules.moves import Move, Refusal
from explorer.engine.rules.state import Outcome, S
from explorer.engine.table.cards import Card, SeenCard
from explorer.engine.table.seats import REFEREE, SPECTATOR, seat_name
from explorer.text.arguments import bot_name
from explorer.text.wording import listed, unknown

if TYPE_CHECKING:
    from explorer.engine.play.game import Bot, Game

Cards = tuple[SeenCard, ...]

NO_TABLE = "A view's state has no table. Read view.zones."


@lru_cache(maxsize=32)
def _remembered(*question: object) -> list[Belief]:
    """A place for the answer to a recent question, empty until it has one."""
    return []


class Zones(Mapping[str, Cards]):
    """Each zone's cards, top first, worked out when read."""

    def __init__(self, names: list[str], read: Callable[[str], Cards]) -> None:
        self._names, self._read = names, read

    def __getitem__(self, zone: str) -> Cards:
        if zone not in self._names:
            raise KeyError(f"Unknown zone {zone!r}. Choose from: {', '.join(self._names)}.")
        return self._read(zone)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return repr(dict(self))


class View(Generic[S]):
    """What a seat, a spectator or the referee knows. It costs only what is read from it."""

    __public: "ref[View[S]] | None" = None
    __source: "View[S] | None" = None  # of a public view, so that to keep one is to keep both

    def __init__(self, position: Position, seat: int, steps: Steps | None = None) -> None:
        """`steps` are a timeline's, so that an explanation of the odds numbers them as it does."""
        self.__position, self.__steps = position, steps
        self.seat = seat
        self.game: Game[S] = position.game
        self.actor = position.actor

    @property
    def __known(self) -> Knowledge:
        return self.__position.known_to(self.seat)

    @property
    def seat_to_move(self) -> int | None:
        """None at a chance step, in a frame and at the end."""
        return self.actor if self.actor is not None and self.actor >= 0 else None

    @property
    def featured_seat(self) -> int | None:
        """The seat to draw for: the viewer's own or, for an onlooker, the one to move."""
        return self.seat if self.seat >= 0 else self.seat_to_move

    @cached_property
    def state(self) -> S:
        """A copy of the game's public fields. It has no table."""
        state: S = self.__known.state()
        return state

    @property
    def zones(self) -> Mapping[str, Cards]:
        return Zones(list(self.__position.zones()), self.__cards)

    def __cards(self, zone: str) -> Cards:
        return self.__position.known_to(self.seat).cards(zone)

    @property
    def has_secrets(self) -> bool:
        """Whether anything can be hidden in this game: cards, or moves made in secret."""
        return has_secrets(self.__position)

    @property
    def faces(self) -> list[str]:
        """Every face in the game's pack, in the game's own order."""
        return list(self.__known.faces())

    def faces_in(self, zone: str) -> list[str]:
        """The faces that the viewer can see in a zone."""
        return [card.face for card in self.zones[zone] if card.face]

    def in_game(self) -> list[SeenCard]:
        """The cards of every zone, save the removed ones."""
        zones = (zone for zone, spec in self.__position.zones().items() if not spec.removed)
        return [card for zone in zones for card in self.zones[zone]]

    @property
    def log(self) -> list[Event]:
        return self.recent(None)

    def recent(self, count: int | None) -> list[Event]:
        """The last `count` events of the log, at a cost that does not grow with the game."""
        events = (e for e in self.__known.past() if isinstance(e, Event))
        return list(islice(events, count))[::-1]

    @property
    def history(self) -> list[tuple[int, Move]]:
        """Each (seat, move) so far, with the cards of others' secret moves concealed."""
        return [*self._latest_moves()][::-1]

    @property
    def scores(self) -> tuple[float, ...]:
        return self.__position.scores()

    @property
    def outcome(self) -> Outcome | None:
        return self.__position.outcome

    @property
    def prompt(self) -> str:
        """What the actor is asked, completing "Red to ..."."""
        return self.__position.prompt() if self.actor is None or self.actor >= 0 else self._chance()

    def _chance(self) -> str:
        return self.__position.prompt() if self._may_move() else "shuffle or pick cards"

    def _may_move(self) -> bool:
        if self.seat == self.actor or self.seat is REFEREE:
            return True
        if self.actor is not None and self.actor < 0:  # anyone may see the odds of a public roll
            public = not any(move.secret for move in self.__position.legal())
            return public and self.__known.sees_odds()
        return False

    def legal(self) -> list[Move]:
        """This viewer's legal moves: none, when it is another seat's turn."""
        return list(self.__position.legal()) if self._may_move() else []

    def random_move(self, rng: Random, by_kind: bool = False) -> Move:
        """One of this viewer's legal moves at random; quicker than choosing from `legal()`."""
        if not self._may_move() or self.actor is None:
            raise ValueError(f"{seat_name(self.seat)} has no move to make.")
        return self.__position.random_move(rng, by_kind)

    def candidates(self) -> list[Move]:
        """The moves that this viewer might try, illegal ones included."""
        return list(self.__position.candidates()) if self._may_move() else []

    def why_not(self, move: object) -> list[Refusal]:
        if self.actor is None or self._may_move():
            return self.__position.judge(move)[1]
        reason = f"It is {seat_name(self.actor)}'s turn, to {self.prompt}."
        return [Refusal(self.__position.step_rule(), reason)]

    def belief(self, assuming: "str | Bot | Sequence[str | Bot] | None" = None) -> Belief:
        """The odds of the hidden cards: from the rules alone, or if the others play like a bot.

        `assuming` is one bot, or one for each seat.
        """
        if assuming is None:
            return self.__explained
        known, players = {**self.game.bots(), **RANDOM_BOTS}, self.game.players
        each: Any = assuming if isinstance(assuming, list | tuple) else [assuming] * players
        if len(each) != players:
            raise ValueError(f"assuming is one bot, or one for each of the {players} seats.")
        for bot in each:
            if callable(bot) or (isinstance(bot, str) and bot in known):
                continue
            if not (other := isinstance(bot, str) and self.game._other_bot(bot)):
                raise unknown(f"bot to assume in {self.game.id}", bot, [*known, "learned"])
            known[bot] = other
        bots = tuple(bot if callable(bot) else known[bot] for bot in each)
        names = [next((name for name in known if known[name] is bot), "") for bot in bots]
        # A user's bot may change between calls, so it is never remembered.
        found = _remembered(self.game, self.seat, *names, *self._evidence) if all(names) else []
        if not found:
            called = (name or bot_name(bot) for name, bot in zip(names, bots, strict=True))
            found.append(self._assuming(bots, listed(dict.fromkeys(called))))
        seat, steps = self.seat, self.__steps or steps_to(self.__position)

        def earlier(position: Position) -> Belief:
            return View[S](position, seat).belief(bots)

        belief: Any = found[0]._with_past(partial(moments_of, steps, seat, earlier))
        belief.rules_alone = self.__explained
        return cast("Belief", belief)

    @cached_property
    def __explained(self) -> Belief:
        steps = self.__steps or steps_to(self.__position)
        return self._belief._with_past(partial(moments_of, steps, self.seat, None))

    @property
    def _evidence(self) -> tuple[object, ...]:
        """Equal wherever the odds are. Odds that are not the fold's stand for themselves."""
        return self._trail, *self.log, type(self._belief) is Belief or self._belief

    def _assuming(
        self, bots: "Sequence[Bot]", name: str, seed: int = 0, effort: float = 1
    ) -> Belief:
        return self.__known.belief_assuming(Assumed(bots, View, seed, effort), name)

    @cached_property
    def _belief(self) -> Belief:
        return self.__known.belief()

    @cached_property
    def _trail(self) -> Trail:
        """For the engine's own tools: the game so far, as this viewer saw it."""
        return self.__known.trail()

    @property
    def _decisions(self) -> int:
        """For the engine's own tools: the length of `history`, sooner."""
        return self.__position.decisions

    def _latest_moves(self) -> Iterator[tuple[int, Move]]:
        """For the engine's own tools: `history` from its end, at the cost of what is read."""
        return (entry for entry in self.__known.past(events=False) if isinstance(entry, tuple))

    def _fields(self) -> dict[str, Any]:
        """For the engine's own tools: the fields of `state`, not copied."""
        return self.__known.fields()

    def _zones_in_sight(self) -> Sequence[tuple[str, tuple[Card | str, ...], int]]:
        """For the engine's own tools: a seat's `zones`, sooner."""
        return self.__known.zones_in_sight()

    def _zones_as_remembered(self) -> Sequence[tuple[str, tuple[Card | str, ...], int]]:
        """Likewise, with the cards that the seat knows to be in hands that it can't see."""
        known = self.__known.remembered()
        return [(z, seen or known.get(z, ()), n) for z, seen, n in self.__known.zones_in_sight()]

    def _open_moves(self) -> Tally:
        """For the engine's own tools: how often each seat has made each move that is not secret."""
        return self.__known.open_moves()

    def _own_secrets(self) -> Mapping[str, Any]:
        """For the engine's own tools: by name, the last that the seat alone chose or was told."""
        return self.__known.own_secrets()

    @property
    def _has_private_pasts(self) -> bool:
        return has_private_pasts(self.__position)

    @property
    def _has_a_past(self) -> bool:
        return has_a_past(self.__position)

    def _any_line(self, rng: Random) -> list[Move]:
        """For the engine's own tools: a game from the opening that looks the same as this."""
        return self.__known.any_line(rng)

    def _fits(self, position: Position) -> bool:
        """For the engine's own tools: whether a replayed line has led to what is in sight here."""
        here, there = (
            (each.actor, each.scores, contents(each._fields(), self.game), {*each.legal()})
            for each in (self, View[S](position, self.seat))
        )
        return here == there

    def imagine(self, world: Mapping[str, Sequence[Card]]) -> Position:
        """A position to play on from, with the cards as in one world of this view's belief."""
        return self.__known.imagined(world)

    def public(self) -> "View[S]":
        """The same position as a spectator knows it."""
        public = self.__public() if self.__public else None
        if public is None:
            public = View(self.__position, SPECTATOR, self.__steps)
            public.__source, self.__public = self, ref(public)
        return public

    def _detach(self) -> None:
        """For the engine's own tools: stay as now, though the position will change in place."""
        self.__position = self.__position.copy()
        if public := self.__public() if self.__public else None:
            public._detach()

    def __repr__(self) -> str:
        lines = [f"{self.game.title}, seen by {seat_name(self.seat)}. {self.status}"]
        lines += [f"{z}: {', '.join(map(str, cards))}" for z, cards in self.zones.items() if cards]
        return "\n".join(lines)

    @property
    def status(self) -> str:
        """Whose turn it is or who won, in a sentence."""
        if self.actor is not None:
            return f"{seat_name(self.actor)} to {self.prompt}."
        if self.outcome is None:
            return ""
        if not self.outcome.finished:
            return "Stopped unfinished."
        winners = [seat_name(seat) for seat in sorted(self.outcome.winners)]
        if winners:
            return f"{listed(winners)} win{'s' * (len(winners) == 1)}."
        if len(self.game.sides) == 1:
            return f"{seat_name(0)} loses." if self.game.players == 1 else "Everyone loses."
        return "A draw." if aim_of(self.game).is_draw(self.outcome) else "Nobody wins."

    def _repr_html_(self) -> str:
        return f'<div style="max-width: 600px">{self.game.board(self).svg()}</div>'

    def __reduce__(self) -> Any:
        raise TypeError("A view can't be pickled or copied: that would carry the hidden cards.")
