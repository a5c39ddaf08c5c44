"""An OpenSpiel state as a `Position`. See that protocol for what each method means.

OpenSpiel checks little, and aborts on a wrong call. So it is only ever given an action that it
has just listed, and its own search and resampling are never called.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Self

from explorer.adapters.openspiel import facts, notation
from explorer.adapters.openspiel.odds import ListedBelief
from explorer.adapters.openspiel.sights import SIGHTS, Sight, texts
from explorer.adapters.openspiel.steps import Step
from explorer.engine import CHANCE, REFEREE, SPECTATOR, Card, Move, View, seat_name
from explorer.engine.adapted import NotOffered
from explorer.engine.cards import SeenCard
from explorer.engine.events import Event
from explorer.engine.moves import Refusal
from explorer.engine.position import Dice, Ending, Position, Stride
from explorer.engine.state import Outcome
from explorer.engine.table import Act, Zone
from explorer.engine.wording import counted, listed, quoted

if TYPE_CHECKING:
    from explorer.adapters.openspiel.game import SpielGame

HIDDEN = Zone(held=False, audience=0, removed=False)
SEED_DRAWS, SEED_BASE = 3, 100  # a game with its own generator gets one of a million seeds
START = Move("start")


@dataclass
class Shown:
    """The public state: OpenSpiel's text for the position, in a game that hides nothing."""

    text: str


@lru_cache(maxsize=4096)
def _fraction(chance: float) -> Fraction:
    return Fraction(chance).limit_denominator(10**7) or Fraction(chance)


class SpielPosition:
    def __init__(self, game: "SpielGame") -> None:
        self.game: Any = game
        self.state: Any = None if game.seeded else game.spiel.new_initial_state()
        self.step = Step(None, None, 0, START, 0)
        self.actor: int | None = CHANCE
        self.decisions = self._draws = 0
        self.outcome: Outcome | None = None
        self._arrive()

    def copy(self) -> Self:
        new = object.__new__(type(self))
        vars(new).update(vars(self))
        new.state = None if self.state is None else self.state.clone()
        return new

    def steps(self) -> list[Step]:
        """Oldest first."""
        return [*self.step.back_to()][::-1]

    def _arrive(self) -> None:
        self._actions: dict[str, int] | None = None
        self._legal: list[Move] | None = None
        self._quick: tuple[Move, int] | None = None
        if self.state is None:
            pass
        elif self.state.is_terminal():
            self.actor, self.outcome = None, Outcome(self._winners(), "result")
        elif self.state.is_chance_node():
            self.actor = CHANCE
        elif self.decisions >= self.game.options.turn_limit:
            self.actor, self.outcome = None, Outcome(frozenset(), "turn-limit", finished=False)
        else:
            self.actor = self.state.current_player()
        self.step.next_actor = self.actor

    def _winners(self) -> frozenset[int]:
        returns = self.state.returns()
        best = max(returns)
        won = best > 0 if len(self.game.sides) == 1 else best > min(returns)
        return frozenset(seat for seat, value in enumerate(returns) if won and value == best)

    def scores(self) -> tuple[float, ...]:
        if self.state is None or (self.game.scored_at_the_end and not self.state.is_terminal()):
            return (0,) * int(self.game.players)
        return tuple(int(x) if x.is_integer() else x for x in self.state.returns())

    def round(self) -> int | None:
        return None

    def prompt(self) -> str:
        if self.actor is CHANCE:
            return "draw a part of the seed" if self.state is None else "draw"
        return "" if self.actor is None else "move"

    def step_rule(self) -> str:
        return self.outcome.rule if self.outcome else "moves"

    # Moves

    def action_ids(self) -> Sequence[int]:
        if self.actor is None:
            return ()
        return range(SEED_BASE) if self.state is None else self.state.legal_actions()

    def actions(self) -> dict[str, int]:
        """OpenSpiel's number for each move."""
        if self._actions is None:
            self._actions = notation.named(self.game, self.state, self.action_ids())
        return self._actions

    def _move(self, text: str) -> Move:
        return notation.move(self.game, self.actor, text)

    def legal(self) -> Sequence[Move]:
        if self._legal is None:
            self._legal = notation.moves(self.game, self.actor, list(self.actions()))
        return self._legal

    candidates = legal

    def random_move(self, rng: Random) -> Move:
        return self._move(rng.choice(list(self.actions())))

    def lucky_move(self, luck: int) -> Move:
        names = list(self.actions())
        return self._move(names[luck % len(names)])

    def rush(
        self,
        dice: Dice,
        luck: Iterator[int],
        made: list[Move] | None = None,
        curve: list[Any] | None = None,
    ) -> Ending:
        end = self.copy()
        while end.actor is not None:
            if end.actor is CHANCE:
                end.apply(end.draw(dice(*end.chance_stream())))
                continue
            if (bits := next(luck, None)) is None:
                break
            if curve is not None:
                curve.append(end.scores())
            if made is None:
                ids = end.action_ids()
                end.apply(end._named_alone(ids[bits % len(ids)]))
            else:
                made.append(end.lucky_move(bits))
                end.apply(made[-1])
        return end.outcome, end.scores(), end.round()

    def hushed(self, bare: bool = False) -> Self:
        return self.copy()

    def quick_move(self, rng: Random) -> Move:
        action = self._drawn(rng) if self.actor is CHANCE else rng.choice(self.action_ids())
        return self._named_alone(action)

    def _named_alone(self, action: int) -> Move:
        """Naming the other actions too would be most of a move's cost."""
        self._quick = self._move(notation.name(self.game, self.state, action)), action
        return self._quick[0]

    def judge(self, text: object) -> tuple[Move | None, list[Refusal]]:
        if self.actor is None:
            return None, [Refusal(self.step_rule(), "The game is over.")]
        typed, names = str(text), self.actions()
        if len(alike := notation.meant(typed, names)) == 1:
            return self._move(alike[0]), []
        return None, [Refusal("moves", notation.why_not(typed, names, self.actor))]

    def apply(self, move: Move, frames: list[Position] | None = None) -> None:
        quick = self._quick and self._quick[0] is move
        action = self._quick[1] if self._quick and quick else self.actions().get(move)
        if action is None:
            raise ValueError(f"{quoted(str(move))} can't come here.")
        self.take(action, move)

    def take(self, action: int, move: Move) -> None:
        """Apply one of `action_ids`."""
        if self.actor is CHANCE:
            self._draws = number = self._draws + 1
        else:
            self.decisions = number = self.decisions + 1
        self.step = Step(self.step, self.actor, action, move, number)
        try:
            if self.state is not None:
                self.state.apply_action(action)
            elif number == SEED_DRAWS:
                seed = sum(s.action * SEED_BASE**i for i, s in enumerate(self.steps()))
                self.state = self.game.first_state(seed + 1)
            while self.game.seeded and self.state is not None and self.state.is_chance_node():
                self.state.apply_action(self.state.legal_actions()[0])  # it draws by itself
            self._arrive()
        except RuntimeError as error:
            raise ValueError(f"OpenSpiel failed on {quoted(str(move))}: {error}") from None

    # Chance

    def _outcomes(self) -> Sequence[tuple[int, float]]:
        if self.state is None:
            return [(action, 1 / SEED_BASE) for action in range(SEED_BASE)]
        outcomes: Sequence[tuple[int, float]] = self.state.chance_outcomes()
        return outcomes

    def _drawn(self, rng: Random) -> int:
        actions, weights = zip(*self._outcomes(), strict=True)
        return int(rng.choices(actions, weights)[0])

    def chances(self) -> dict[str, Fraction]:
        if self.actor is not CHANCE:
            return {}
        odds = {action: _fraction(chance) for action, chance in self._outcomes()}
        total = sum(n * chance for chance, n in Counter(odds.values()).items())
        if total != 1:
            odds = {action: chance / total for action, chance in odds.items()}
        return {name: odds[action] for name, action in self.actions().items()}

    def chance_stream(self) -> tuple[str, int]:
        return "draw", self._draws

    def draw(self, rng: Random) -> Move:
        drawn = self._drawn(rng)
        return self._move(next(name for name, a in self.actions().items() if a == drawn))

    # Solving

    def watched(self, read: set[str]) -> Self:
        return self.copy()

    def situation(self, fields: Sequence[str]) -> Hashable:
        if self.game.name in facts.MEMORYLESS:
            return self.actor, str(self.state)
        return tuple(step.action for step in self.step.back_to())

    def dealing(self, cards: Sequence[Card]) -> Move:
        raise NotOffered("An OpenSpiel game has no cards to lay out.")

    def relaid(self, world: Mapping[str, Sequence[Card]]) -> Self:
        return self.imagined(SPECTATOR, world)

    # What one viewer may know

    def sight(self, viewer: int) -> Sight:
        if viewer not in self.step.sights:
            seen, known = texts(self.game, self.state, viewer)
            own = tuple(self.action_ids()) if viewer == self.actor else ()
            self.step.sights[viewer] = Sight(seen, known, self.actor, self.scores(), own)
        return self.step.sights[viewer]

    def recall(self, viewer: int) -> None:
        """Give every step its sight. Play keeps none, so the game is replayed for those missing."""
        steps = self.steps()
        self.sight(viewer)
        first = steps[0].earlier if steps else self.step
        missing = [step for step in (first, *steps) if step and viewer not in step.sights]
        if not missing or first is None:
            return
        again = type(self)(self.game)
        for step in (first, *steps):
            if step is not first:
                again.take(step.action, step.move)
            if viewer not in step.sights:
                step.sights[viewer] = again.sight(viewer)
            if step is missing[-1]:
                return

    def public_state(self) -> Shown:
        return Shown("" if self.game.hides else self.sight(SPECTATOR).observation)

    def _secrets(self) -> dict[str, Step]:
        return {step.zone: step for step in self.steps() if step.move.secret}

    def zones(self) -> Mapping[str, Zone]:
        return dict.fromkeys((*SIGHTS, *self._secrets()), HIDDEN) if self.game.hides else {}

    def faces(self) -> Sequence[str]:
        return ()

    def seen(self, zone: str, viewer: int) -> tuple[SeenCard, ...]:
        if zone in SIGHTS:
            text = self.sight(viewer)[SIGHTS.index(zone)]
            return (SeenCard(str(text), ""),) if text else ()
        step = self._secrets()[zone]
        return (SeenCard(None if step.hidden_from(viewer) else str(step.move), ""),)

    def past(self, viewer: int, since: Self | None = None) -> Iterator[Event | tuple[int, Move]]:
        if self.game.hides and viewer is not REFEREE:
            self.recall(viewer)
        if self.outcome and not (since and since.step is self.step):
            yield Event(self.outcome.rule, self._ending())
        for step in self.step.back_to(since.step if since else None):
            yield from reversed(step.told(viewer))
            if step.actor is not CHANCE and step.actor is not None:
                yield step.actor, step.shown(viewer)

    def _ending(self) -> str:
        if self.outcome and not self.outcome.finished:
            return f"Unfinished after {counted(self.decisions, 'decision')}."
        returns = (f"{seat_name(seat)} {score:g}" for seat, score in enumerate(self.scores()))
        return f"The game ends: {listed(returns)}. {View(self, SPECTATOR).status}"

    def acts(self, viewer: int, since: Self | None = None) -> Iterator[Act]:
        if self.game.hides:
            self.recall(viewer)
            for step in self.step.back_to(since.step if since else None):
                yield step.act(viewer)

    def trail(self, viewer: int) -> tuple[Stride, ...]:
        acts = [(act,) for act in self.acts(viewer)][::-1]
        strides = (
            Stride(
                step.actor, step.shown(viewer), step.hidden_from(viewer), acts[i] if acts else ()
            )
            for i, step in enumerate(self.steps())
        )
        return Stride(None, None, False, ()), *strides

    def belief(self, viewer: int) -> ListedBelief:
        return ListedBelief.of(self, viewer)

    def imagined(self, viewer: int, world: Mapping[str, Sequence[Card]]) -> Self:
        if not world:
            return self.copy()
        new = type(self)(self.game)
        for step in self.steps():
            new.apply(new._move(world[step.zone][0].face if step.move.secret else str(step.move)))
        return new
