"""The state machine that runs an author's steps, exactly as they are written."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, Protocol, Self

from explorer.engine.rules.chance import ChanceStep, Roll, Shuffle
from explorer.engine.rules.copying import Copies, copied_steps
from explorer.engine.rules.misplaced_secrets import MisplacedSecret, changed_secret, nested_secrets
from explorer.engine.rules.moves import Move, Refusal, other_forms, reorders
from explorer.engine.rules.options import Options
from explorer.engine.rules.scores import as_scores
from explorer.engine.rules.situations import frozen, watching
from explorer.engine.rules.state import MOVED, WHISPERED, Outcome, State, full_copy
from explorer.engine.rules.umpire import Umpire
from explorer.engine.table.seats import CHANCE, seat_name
from explorer.engine.table.table import Zone
from explorer.text.wording import listed, nearest, plain, quoted

MAX_IDLE_STEPS = 100_000
LONG_KIND, KIND_TRIES = 32, 8  # of a kind with so many moves, `by_kind` tries only a few


class NothingQueued(RuntimeError):
    """The rules left no step to run, and did not end the game."""


class EndlessSteps(RuntimeError):
    """The rules' steps queue each other for ever."""


class Rules(Protocol):
    """What the machine needs of a game. It also calls the method that each move names."""

    options: Options
    players: int

    @property
    def umpire(self) -> Umpire: ...
    def setup(self) -> Any: ...
    def scores(self, s: Any) -> object: ...
    def round_of(self, s: Any) -> int | None: ...
    def read_move(self, s: Any, text: str) -> Move | None: ...


def dead_end(seat: int, prompt: str) -> RuntimeError:
    return RuntimeError(f"A dead end, with no legal move: {seat_name(seat)} to {prompt}.")


class Machine:
    """A state and its stack of waiting steps. See `Position` for what each method means."""

    __slots__ = (
        "_allowed", "_draws", "_idle", "_legal", "_offered", "_plain", "actor", "decisions", "game",
        "line", "midway", "secretive", "stack", "state",
    )  # fmt: skip

    def __init__(self, game: Rules) -> None:
        self.game = game
        self.state: State = game.setup()
        if not isinstance(self.state, State):
            raise TypeError(f"{type(game).__name__}.setup() must return its State.")
        self.stack: list[Any] = []
        self.actor: int | None = None
        self.decisions = self._idle = 0
        self.secretive = False  # whether a move's parts or a roll have been hidden
        self.midway = False  # whether this is a frame
        # A chain of (earlier, actor, move, the acts before it, what beliefs keep of it).
        self.line: tuple[Any, ...] | None = None
        self._plain: set[str] = set()  # kinds of secret move that met no nested secret
        self._draws: dict[str, int] = {}
        self._offered: dict[Move, None] | None = None  # the candidates, once they are listed
        self._legal: Sequence[Move] | None = None
        self._allowed: Sequence[Move] = ()  # already found legal, so not to be judged again
        self._run()

    def copy(self) -> Self:
        new = object.__new__(type(self))
        copies: Copies = {}
        new.game, new.state = self.game, full_copy(self.state, copies)
        new.stack = copied_steps(self.stack, copies)
        new.actor, new.decisions, new._idle = self.actor, self.decisions, self._idle
        new._draws, new.line, new.midway = self._draws, self.line, self.midway
        new._plain = self._plain
        new._offered, new._legal, new._allowed, new.secretive = None, None, (), self.secretive
        return new

    def wait_as(self, other: "Machine") -> None:
        """Take the waiting steps and secret fields of a machine whose public state is the same."""
        twin = other.copy()
        self.state.__dict__ = vars(twin.state)  # its steps may hold parts of it
        self.stack = twin.stack

    @property
    def outcome(self) -> Outcome | None:
        return self.state._outcome

    def scores(self) -> tuple[float, ...]:
        return as_scores(self.game.scores(self.state), self.game.players)

    def round(self) -> int | None:
        return self.game.round_of(self.state)

    def zones(self) -> Mapping[str, Zone]:
        return self.state.table.zones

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

    # Moves

    def candidates(self) -> list[Move]:
        if self.actor is None:
            return []
        if self.actor is CHANCE:
            return self.chance_step.outcomes(self.state.table)
        if self._offered is None:
            self._offered = dict.fromkeys(self.offers())
        return list(self._offered)

    def offers(self) -> Iterable[Move]:
        """A decision's moves as the rules list them, with any repeats."""
        seat, moves, args = self.stack[-1]
        s = self.state
        return moves(s, seat, *args) if args else moves(s, seat)  # type: ignore[no-any-return]

    def legal(self) -> Sequence[Move]:
        if self._legal is None:
            moves = self.candidates()
            if self.actor is not None and self.actor is not CHANCE:
                moves = self.game.umpire.legal(self.state, self.actor, moves)
            self._legal = self._allowed = moves
        return self._legal

    def random_move(self, rng: Random, by_kind: bool = False) -> Move:
        seat, s, umpire = self.actor, self.state, self.game.umpire
        if seat is None or seat is CHANCE:
            return self.draw(rng)
        offered, move = self.candidates(), None
        untried = _kinds(offered) if by_kind else []
        while len(untried) > 1 and not move:
            moves = untried.pop(rng.randrange(len(untried)))
            if len(moves) > LONG_KIND:
                moves = rng.choices(moves, k=KIND_TRIES)
            move = umpire.any_of(s, seat, moves, rng)
        move = move or umpire.any_of(s, seat, untried[0] if untried else offered, rng)
        if not (move := move or umpire.any_of(s, seat, offered, rng)):
            raise dead_end(seat, self.prompt())
        self._allowed = self._legal or (move,)
        return move

    def judge(self, text: object) -> tuple[Move | None, list[Refusal]]:
        if self.actor is None:
            return None, [Refusal(self.step_rule(), "The game is over.")]
        if isinstance(text, str) and text in self._allowed:
            return self._allowed[self._allowed.index(text)], []
        typed, offered = str(text), self.candidates()
        try:
            move = self._find(typed, offered)
        except ValueError as error:
            return None, [Refusal(self.step_rule(), str(error))]
        refusals = []
        if move and self.actor is not CHANCE:
            refusals = self.game.umpire.refusals(self.state, self.actor, move)
        if not refusals and move not in offered:
            legal = [next(self.wordings(each)) for each in self.legal()]
            hint = f"Choose from: {', '.join(legal)}"
            if len(legal) > 9:
                hint = f"The nearest legal moves: {', '.join(nearest(typed, legal))}"
            asked = f"{seat_name(self.actor)} is to {self.prompt()}"
            refusals = [Refusal(self.step_rule(), f"{asked}, and can't {quoted(typed)}. {hint}.")]
        elif move and not refusals and self._legal is None:
            self._allowed = (move,)
        return move, refusals

    def wordings(self, move: Move) -> Iterator[str]:
        """As a panel shows it, the shortest first. A player may type any of them."""
        yield move

    def _find(self, text: str, offered: Sequence[Move]) -> Move | None:
        if text in offered:
            return offered[offered.index(text)]
        if len(text) > 1000:
            return None
        if self.actor is not CHANCE and (move := self.game.read_move(self.state, text)):
            return move
        wanted = plain(text)
        alike = [move for move in offered if plain(move) == wanted]
        if not alike and self.actor is not CHANCE:
            alike = [m for m in offered if wanted in map(plain, other_forms(m))]
            alike = alike or [m for m in offered if wanted in map(plain, self.wordings(m))]
            alike = alike or [m for m in offered if reorders(text, m, self.game)]
        elif not alike and isinstance(step := self.stack[-1], Roll):
            forms = step.other_forms()
            alike = [m for m in offered if wanted in map(plain, forms[m])]
        if len(alike) > 1:
            raise ValueError(f"{quoted(text)} could mean {listed(alike, 'or')}.")
        return alike[0] if alike else None

    def apply(self, move: Move, frames: list[Any] | None = None) -> None:
        s, seat = self.state, self.actor
        if seat is None:
            raise ValueError("The game is over.")
        step, self._offered, self._legal, self._allowed = self.stack.pop(), None, None, ()
        s._disclosed = ()
        if frames is not None:
            s._frame = lambda: frames.append(self._snapshot())
        earlier, acts = self.line, s.table.acts
        whole = step.so_far(s.table, move) if isinstance(step, Shuffle) and step.top else move
        self.line = earlier, seat, whole, acts, {}
        if seat is not CHANCE:
            self.decisions += 1
            self._idle = 0
            moved = s._log = (s._log, MOVED, seat, move, [])
            if self.game.umpire.duties:
                for _, must in self.game.umpire.claims(s, seat, move):
                    s.table.claim(must.zone, must.cards)
            if move.secret and move.card is None:  # its target is a secret too
                self._apply_secret(seat, move)
            else:
                getattr(self.game, move.method)(s, seat, *move.parts)
            link: Any = s._log
            while link[1] == WHISPERED:
                link = link[0]
            if link is moved:  # its method said nothing aloud
                moved[4].append(True)
        elif rest := step.happen(s, move.parts):  # a shuffle is being laid a card at a time
            self.stack.append(rest)
            self.line = earlier
        else:
            self.secretive |= type(step) is Roll and step.hidden
            self._draws = {**self._draws, step.name: self._draws.get(step.name, 0) + 1}
        self._run()
        s._frame = None

    def _apply_secret(self, seat: int, move: Move) -> None:
        s, self.secretive = self.state, True
        # The first move of each kind is watched, and the others if the state has such parts.
        before = None if move.kind in self._plain else nested_secrets(s)
        s.table.glancing(True)
        getattr(self.game, move.method)(s, seat, *move.parts)
        s.table.glancing(False)
        if before is not None:
            if not (now := nested_secrets(s)):
                self._plain.add(move.kind)
            if path := changed_secret(before, now):
                raise MisplacedSecret(path)

    def _snapshot(self) -> Self:
        frame = self.copy()
        frame.actor, frame.midway = None, True
        return frame

    def _run(self) -> None:
        s, stack, queued = self.state, self.stack, self.state._queued
        while s._outcome is None:
            while queued:
                stack.append(queued.pop())
            if not stack:
                raise NothingQueued("No step is waiting, yet no rule has called s.end().")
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
                raise EndlessSteps(f"{MAX_IDLE_STEPS:,} steps ran with no decision: a loop?")
            if type(step) is tuple:
                then, args = stack.pop()
                then(s, *args)
            elif step.is_due(s.table):
                self.actor = CHANCE
                return
            else:
                stack.pop()
        self.actor = None
        stack.clear()
        queued.clear()

    # Chance

    @property
    def chance_step(self) -> ChanceStep:
        step: ChanceStep = self.stack[-1]
        return step

    def chances(self) -> dict[str, Fraction]:
        return self.chance_step.odds(self.state.table) if self.actor is CHANCE else {}

    def chance_stream(self) -> tuple[str, int]:
        name = self.chance_step.name
        return name, self._draws.get(name, 0)

    def draw(self, rng: Random) -> Move:
        return self.chance_step.draw(self.state.table, rng)

    # Telling positions apart

    def watched(self, read: set[str]) -> Self:
        new = self.copy()
        new.state.__class__ = watching(type(self.state), vars(self.state), read)
        return new

    def situation(self, fields: Sequence[str] | None = None) -> Hashable:
        values, table = vars(self.state), self.state.table
        own = [values] if fields is None else [values.get(name) for name in fields]
        objects: dict[int, Hashable] = {}
        held = frozen([*own, *[table[zone] for zone in table.zones]], objects)
        return held, frozen(self.stack, objects, own=False)


def _kinds(moves: Iterable[Move]) -> list[list[Move]]:
    kinds: dict[str, list[Move]] = {}
    for move in moves:
        kinds.setdefault(move.kind, []).append(move)
    return list(kinds.values())
