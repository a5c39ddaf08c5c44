"""An OpenSpiel state as a `Position`. See that protocol for what each method means.

OpenSpiel checks little, and aborts on a wrong call. So it is only ever given an action that it
has just listed, and its own search and resampling are never called.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from explorer.adapters.openspiel import facts, notation
from explorer.adapters.openspiel.knowledge import SpielKnowledge
from explorer.adapters.openspiel.sights import SIGHTS, Sight, texts
from explorer.adapters.openspiel.steps import Step
from explorer.analysis.solving.open_games import NEAR_THE_LIMIT
from explorer.engine import CHANCE, Move
from explorer.engine.play.position import Position
from explorer.engine.rules.moves import Refusal
from explorer.engine.rules.state import Outcome
from explorer.engine.table.table import Zone
from explorer.text.wording import quoted

if TYPE_CHECKING:
    from explorer.adapters.openspiel.game import SpielGame

HIDDEN = Zone(held=False, audience=0, removed=False)
SEED_DRAWS, SEED_BASE = 3, 100  # a game with its own generator gets one of a million seeds
START = Move("start")


@lru_cache(maxsize=4096)
def _fraction(chance: float) -> Fraction:
    return Fraction(chance).limit_denominator(10**7) or Fraction(chance)


class SpielPosition:
    native: ClassVar[bool] = False

    def __init__(self, game: "SpielGame") -> None:
        self.game: Any = game
        self.state: Any = None if game.seeded else game.spiel.new_initial_state()
        self._root = self.state  # kept alive: in some games a clone points into its memory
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

    def move_named(self, text: str) -> Move:
        return notation.move(self.game, self.actor, text)

    def legal(self) -> Sequence[Move]:
        if self._legal is None:
            self._legal = notation.moves(self.game, self.actor, list(self.actions()))
        return self._legal

    candidates = legal

    def random_move(self, rng: Random, by_kind: bool = False) -> Move:
        if self.actor is CHANCE:
            return self.draw(rng)
        return self.move_named(rng.choice(list(self.actions())))

    def judge(self, text: object) -> tuple[Move | None, list[Refusal]]:
        if self.actor is None:
            return None, [Refusal(self.step_rule(), "The game is over.")]
        typed, names = str(text), self.actions()
        if len(alike := notation.meant(typed, names)) == 1:
            return self.move_named(alike[0]), []
        return None, [Refusal("moves", notation.why_not(typed, names, self.actor))]

    def apply(self, move: Move, frames: list[Position] | None = None) -> None:
        action = self.actions().get(move)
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
                self.state = self._root = self.game.first_state(seed + 1)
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
        return self.move_named(next(name for name, a in self.actions().items() if a == drawn))

    # Solving

    def watched(self, read: set[str]) -> Self:
        return self.copy()

    def situation(self, fields: Sequence[str] | None = None) -> Hashable:
        if self.game.name in facts.MEMORYLESS:
            return self.actor, str(self.state)
        if limit := facts.MOVE_LIMITS.get(self.game.name):
            left = getattr(self.game.options, limit) - self.decisions
            return self.actor, str(self.state), left if left < NEAR_THE_LIMIT else None
        return tuple(step.action for step in self.step.back_to())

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

    def secrets(self) -> dict[str, Step]:
        return {step.zone: step for step in self.steps() if step.move.secret}

    def zones(self) -> Mapping[str, Zone]:
        return dict.fromkeys((*SIGHTS, *self.secrets()), HIDDEN) if self.game.hides else {}

    def known_to(self, viewer: int) -> SpielKnowledge:
        return SpielKnowledge(self, viewer)
