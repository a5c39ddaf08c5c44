"""The state machine that runs an author's steps: the engine's own kind of `Position`."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, Any, Self

from explorer.engine.belief import Belief, belief_of
from explorer.engine.cards import Card, SeenCard
from explorer.engine.chance import ChanceStep, Pick, Roll
from explorer.engine.events import IMAGINED, MOVED, Event, newest_first
from explorer.engine.fast.bare_table import BareTable
from explorer.engine.fast.rush import ENDLESS, MAX_IDLE_STEPS, NO_STEP, Shortcut, rush
from explorer.engine.fast.shortcuts import shortcuts_of
from explorer.engine.fast.twin import quiet_twin, rebound, speaks_as_usual
from explorer.engine.moves import Move, Refusal, chance_move, concealed
from explorer.engine.offers import LONG, offer_of
from explorer.engine.position import Position, Stride, as_scores
from explorer.engine.seats import CHANCE, REFEREE, SPECTATOR, seat_name
from explorer.engine.situations import frozen, watching
from explorer.engine.state import Ask, Outcome, State, full_copy, public_copy
from explorer.engine.table import Act, Zone, as_seen
from explorer.engine.wording import listed, nearest, plain, quoted

if TYPE_CHECKING:
    from explorer.engine.game import Game

QUICK_TRIES = 8


class Machine:
    """A state and its stack of waiting steps. See `Position` for what each method means."""

    __slots__ = (
        "_draws", "_idle", "_legal", "_line", "actor", "decisions", "game", "shortcuts", "stack",
        "state",
    )  # fmt: skip

    def __init__(self, game: "Game[Any]") -> None:
        self.game = game
        self.state: State = game.setup()
        if not isinstance(self.state, State):
            raise TypeError(f"{type(game).__name__}.setup() must return its State.")
        self.stack: list[Any] = []
        self.actor: int | None = None
        self.decisions = self._idle = 0
        self._draws: dict[str, int] = {}
        self._legal: Sequence[Move] | None = None
        self._line: tuple[Any, ...] | None = None  # a chain of (earlier, actor, move, acts before)
        self.shortcuts: dict[object, Shortcut] = {}  # a hushed position's, for `rush`
        self._run()

    def copy(self) -> Self:
        new = object.__new__(type(self))
        new.game, new.state, new.stack = self.game, full_copy(self.state), self.stack[:]
        new.actor, new.decisions, new._idle = self.actor, self.decisions, self._idle
        new._draws, new._legal, new._line = self._draws, None, self._line
        new.shortcuts = self.shortcuts
        return new

    @property
    def outcome(self) -> Outcome | None:
        return self.state._outcome

    def scores(self) -> tuple[float, ...]:
        return as_scores(self.game.scores(self.state))

    def round(self) -> int | None:
        return self.game.round_of(self.state)

    def prompt(self) -> str:
        if self.actor is None:
            return ""
        step = self.stack[-1]
        if self.actor is CHANCE:
            return str(step.prompt())
        return self.game.umpire.decision(step)[0].format(*step[2], s=self.state)

    def step_rule(self) -> str:
        if self.outcome:
            return self.outcome.rule
        if self.actor is None or self.actor is CHANCE:
            return "chance"
        return self.game.umpire.decision(self.stack[-1])[1]

    def candidates(self) -> Sequence[Move]:
        if self.actor is None:
            return []
        if self.actor is CHANCE:
            hidden = type(self.stack[-1]) is not Roll
            return [chance_move([name], hidden) for name in self.chances()]
        offered = self._offered()
        long = type(offered) is list and len(offered) > 4 * LONG
        return list(offer_of(offered).moves.values() if long else dict.fromkeys(offered))

    def _offered(self) -> Iterable[Move]:
        ask: Ask = self.stack[-1]
        seat, moves, args = ask
        return moves(self.state, seat, *args) if args else moves(self.state, seat)

    def legal(self) -> Sequence[Move]:
        if self._legal is None:
            self._legal = self.candidates()
            if self.actor is not None and self.actor is not CHANCE:
                self._legal = self.game.umpire.legal(self.state, self.actor, self._legal)
        return self._legal

    def random_move(self, rng: Random) -> Move:
        if self.actor is None or self.actor is CHANCE:
            return rng.choice(self.legal())
        return self.lucky_move(rng.getrandbits(64))

    def lucky_move(self, luck: int) -> Move:
        """The legal move of the seat to act that these 64 random bits choose."""
        seat = self.stack[-1][0]
        move = self.game.umpire.any_of(self.state, seat, list(self._offered()), luck)
        if move is None:
            raise self.dead_end()
        return move

    def dead_end(self) -> RuntimeError:
        asked = f"{seat_name(self.stack[-1][0])} to {self.prompt()}"
        return RuntimeError(f"A dead end, with no legal move: {asked}.")

    def quick_move(self, rng: Random) -> Move:
        seat = self.actor
        if seat is None or seat is CHANCE:
            return self.draw(rng)
        untried = [*offer_of(self._offered()).kinds.values()]
        while untried:
            moves = untried.pop(int(rng.random() * len(untried)))
            long = len(moves) > 4 * QUICK_TRIES and bool(untried)
            if long:  # a few tries, and then on to the next kind
                moves = rng.choices(moves, k=QUICK_TRIES)
            if move := self.game.umpire.any_of(self.state, seat, moves, rng.getrandbits(64)):
                return move
        return self.random_move(rng)

    def judge(self, text: object) -> tuple[Move | None, list[Refusal]]:
        if self.actor is None:
            return None, [Refusal(self.step_rule(), "The game is over.")]
        exact = self.actor is not CHANCE and isinstance(text, str)
        if exact and (found := offer_of(self._offered()).moves.get(str(text))):
            return found, self.game.umpire.refusals(self.state, self.actor, found)
        typed, offered = str(text), self.candidates()
        try:
            move = self._find(typed, offered)
        except ValueError as error:
            return None, [Refusal(self.step_rule(), str(error))]
        refusals = []
        if move and self.actor is not CHANCE and any(m.kind == move.kind for m in offered):
            refusals = self.game.umpire.refusals(self.state, self.actor, move)
        if not refusals and move not in offered:
            legal = self.legal()
            hint = f"Choose from: {', '.join(legal)}"
            if len(legal) > 9:
                hint = f"The nearest legal moves: {', '.join(nearest(typed, legal))}"
            asked = f"{seat_name(self.actor)} is to {self.prompt()}"
            refusals = [Refusal(self.step_rule(), f"{asked}, and can't {quoted(typed)}. {hint}.")]
        return move, refusals

    def _find(self, text: str, offered: Sequence[Move]) -> Move | None:
        if text in offered:
            return offered[offered.index(text)]
        if len(text) > 1000:
            return None
        if self.actor is not CHANCE and (move := self.game.read_move(self.state, text)):
            return move
        wanted = plain(text)
        alike = [move for move in offered if plain(move) == wanted]
        if len(alike) > 1:
            raise ValueError(f"{quoted(text)} could mean {listed(alike, 'or')}.")
        return alike[0] if alike else None

    def apply(self, move: Move, frames: list[Position] | None = None) -> None:
        s, seat = self.state, self.actor
        if seat is None:
            raise ValueError("The game is over.")
        step, self._legal = self.stack.pop(), None
        if frames is not None:
            s._frame = lambda: frames.append(self._snapshot())
        if seat is CHANCE:
            self._resolve(step, move)
        else:
            self._line = (self._line, seat, move, s.table.acts)
            self.decisions += 1
            self._idle = 0
            s._log = (s._log, MOVED, seat, move)
            if self.game.umpire.duties:
                for _, must in self.game.umpire.claims(s, seat, move):
                    s.table.claim(must.zone, must.cards)
            getattr(self.game, move.method)(s, seat, *move.parts)
        self._run()
        s._frame = None

    rush = rush

    def hushed(self, bare: bool = False) -> Self:
        new = self.copy()
        if bare:
            new.state.table = BareTable(self.state.table)
        if speaks_as_usual(self.state):
            new.game = quiet_twin(self.game)
            new.stack = [rebound(step, self.game, new.game) for step in self.stack]
            new.shortcuts = shortcuts_of(new.game, new.state.table)
        return new

    def _snapshot(self) -> Self:
        frame = self.copy()
        frame.actor = None
        return frame

    def _resolve(self, step: ChanceStep, move: Move) -> None:
        s, names, earlier = self.state, move.parts, self._line
        self._line = (earlier, CHANCE, move, s.table.acts)
        if isinstance(step, Roll):
            step.then(s, *step.args, step.value(names))
        elif isinstance(step, Pick):
            step.give(s, step.card(s.table, names))
        elif rest := step.advance(s.table, names):
            self.stack.append(rest)
            self._line = earlier
            return
        self._draws = {**self._draws, step.name: self._draws.get(step.name, 0) + 1}

    def _run(self) -> None:
        s, stack, queued = self.state, self.stack, self.state._queued
        while s._outcome is None:
            while queued:
                stack.append(queued.pop())
            if not stack:
                raise RuntimeError(NO_STEP)
            step = stack[-1]
            if type(step) is tuple and len(step) == 3:
                if self.decisions < self.game.options.turn_limit:
                    self.actor = step[0]
                    return
                s.say("turn-limit", "Unfinished after {n:# decision}.", n=self.decisions)
                s.end("turn-limit", finished=False)
                break
            self._idle += 1
            if self._idle > MAX_IDLE_STEPS:
                raise RuntimeError(ENDLESS)
            if type(step) is tuple:
                stack.pop()
                step[0](s, *step[1])
            elif step.is_due(s.table):
                self.actor = CHANCE
                return
            else:
                stack.pop()
        self.actor = None
        stack.clear()
        queued.clear()

    def chances(self) -> dict[str, Fraction]:
        return self._chance().odds(self.state.table) if self.actor is CHANCE else {}

    def chance_stream(self) -> tuple[str, int]:
        name = self._chance().name
        return name, self._draws.get(name, 0)

    def draw(self, rng: Random) -> Move:
        step = self._chance()
        return chance_move(step.draw(self.state.table, rng), type(step) is not Roll)

    def _chance(self) -> ChanceStep:
        step: ChanceStep = self.stack[-1]
        return step

    def public_state(self) -> State:
        return public_copy(self.state)

    def zones(self) -> Mapping[str, Zone]:
        return self.state.table.zones

    def faces(self) -> Sequence[str]:
        return list(dict.fromkeys(card.face for card in self.state.table.pack))

    def seen(self, zone: str, viewer: int) -> tuple[SeenCard, ...]:
        return self.state.table.seen(zone, viewer)

    def past(self, viewer: int, since: Self | None = None) -> Iterator[Event | tuple[int, Move]]:
        return newest_first(self.state._log, viewer, since.state._log if since else None)

    def acts(self, viewer: int, since: Self | None = None) -> Iterator[Act]:
        link, stop = self.state.table.acts, since.state.table.acts if since else None
        while link is not None and link is not stop:
            yield as_seen(link[1], viewer)
            link = link[0]

    def trail(self, viewer: int) -> tuple[Stride, ...]:
        strides, line, link = [], self._line, self.state.table.acts
        while True:
            earlier, actor, move, stop = line or (None, None, None, None)
            acts = []
            while link is not None and link is not stop:
                link, act = link[:2]
                if act[0] != "imagine":
                    acts.append(as_seen(act, viewer))
                elif act[3] != viewer:
                    viewer = SPECTATOR  # in an imagined world, the others' past is not known
            unseen = bool(move and move.secret) and (
                actor is CHANCE or viewer not in (actor, REFEREE)
            )
            shown = concealed(move) if unseen else move
            strides.append(Stride(actor, shown, unseen, tuple(acts[::-1])))
            if line is None:
                return tuple(strides[::-1])
            line = earlier

    def watched(self, read: set[str]) -> Self:
        new = self.copy()
        new.state.__class__ = watching(type(self.state), vars(self.state), read)
        return new

    def situation(self, fields: Sequence[str]) -> Hashable:
        values, table = vars(self.state), self.state.table
        cards = [table[zone] for zone in table.zones]
        return frozen([*[values.get(name) for name in fields], *cards, *self.stack])

    def dealing(self, cards: Sequence[Card]) -> Move:
        labels = self.state.table.labels()
        return chance_move([labels[card] for card in cards], True)

    def relaid(self, world: Mapping[str, Sequence[Card]]) -> Self:
        new = self.copy()
        acts = new.state.table.acts
        zones = self.zones()
        new.state.table.imagine(SPECTATOR, {z: cards for z, cards in world.items() if z in zones})
        new.state.table.acts = acts
        return new

    def belief(self, viewer: int) -> Belief:
        return belief_of(self.state.table, viewer)

    def imagined(self, viewer: int, world: Mapping[str, Sequence[Card]]) -> Self:
        new = self.copy()
        new.state.table.imagine(viewer, world)
        if viewer is not REFEREE:
            new.state._log = (new.state._log, IMAGINED, viewer)
        return new
