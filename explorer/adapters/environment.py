"""A game as a PettingZoo AEC environment. Importing this needs the pettingzoo extra."""

import secrets
from collections.abc import Hashable, Iterable
from functools import lru_cache
from numbers import Integral
from typing import Any, cast
from zlib import crc32

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from explorer.adapters.features import Survey, features, survey
from explorer.adapters.payoff import SCORES, checked, results, standings
from explorer.analysis.simulation.playing import game_seed, replayed
from explorer.engine import SPECTATOR, Game, Move, Timeline, View
from explorer.engine.play.play_out import finish, play_out, scripted, seeded
from explorer.engine.play.position import NotOffered, Position, legal_move
from explorer.engine.rules.options import Options
from explorer.text.arguments import whole_number
from explorer.text.wording import quoted, unknown

MODES = ("ansi", "human")
FEWEST_SPARE_ACTIONS = 8
SPARE_FEATURES = 256  # shared, by hash, among those that the survey never met
LARGEST = float(np.finfo(np.float32).max)


@lru_cache(maxsize=16)
def _survey(rules: type[Game[Any]], options: Options) -> Survey:
    return survey(rules(**vars(options)))


class Environment(AECEnv):  # type: ignore[misc]
    """Action i is `moves[i]`, and place i of an observation is `features[i]`.

    A legal move that `moves` lacks takes one of the spare actions after them, for that turn.
    """

    def __init__(
        self, game: Game[Any], payoff: str, moves: Iterable[str], render_mode: str | None
    ) -> None:
        super().__init__()
        if not game.opening().native:
            raise NotOffered(f"{game.title} is another engine's game, so it has no environment.")
        if render_mode not in (None, *MODES):
            raise unknown("render mode", render_mode, MODES)
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise ValueError(f"moves is a list of moves, not {quoted(moves)}.")
        self.game, self.render_mode, self._payoff = game, render_mode, checked(payoff)
        self.metadata = {"name": game.id, "render_modes": MODES, "is_parallelizable": False}
        found = _survey(cast(Hashable, type(game)), game.options)
        self.moves = tuple(dict.fromkeys([*map(str, moves), *found.moves]))
        self.features = (*found.features, *(f"other {i}" for i in range(SPARE_FEATURES)))
        self._numbers = {move: number for number, move in enumerate(self.moves)}
        self._places = {name: place for place, name in enumerate(found.features)}
        self._actions = len(self.moves) + max(FEWEST_SPARE_ACTIONS, found.widest)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {a: spaces.Discrete(self._actions) for a in self.possible_agents}
        self.observation_spaces = {agent: self._space() for agent in self.possible_agents}
        self._run, self._resets = secrets.randbelow(10**9), 0
        self._now: Position | None = None

    def _space(self) -> Any:
        numbers = spaces.Box(-LARGEST, LARGEST, (len(self.features),), np.float32)
        mask = spaces.Box(0, 1, (self._actions,), np.int8)
        return spaces.Dict({"observation": numbers, "action_mask": mask})

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    @property
    def _position(self) -> Position:
        if self._now is None:
            raise ValueError("Call reset() first.")
        return self._now

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise unknown("agent", agent, self.possible_agents)
        return self.possible_agents.index(agent)

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Deal as `game.start(seed)` does. Resets without a seed follow from the last with one."""
        if seed is None:
            self._resets += 1
            self._seed = game_seed(self._run, self._resets)
        else:
            self._seed = self._run = whole_number("A seed", seed)
            self._resets = 0
        self.agents = self.possible_agents[:]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._played: list[Move] = []
        self._latest: dict[int, Move] = {}
        self._paid = [0.0] * self.game.players
        self._arrive(self.game.opening())

    def _arrive(self, position: Position) -> None:
        finish(play_out(position, scripted([]), seeded(self._seed)))
        self._now, outcome = position, position.outcome
        self._offer: dict[int, Move] | None = None
        worth = self._paid
        if self._payoff == SCORES and (self._played or outcome):
            worth = standings(self.game, position.scores())
        elif outcome:
            worth = [*map(float, results(self.game, outcome))]
        gains = (now - paid for now, paid in zip(worth, self._paid, strict=True))
        self.rewards, self._paid = dict(zip(self.agents, gains, strict=True)), worth
        self.terminations = dict.fromkeys(self.agents, bool(outcome and outcome.finished))
        self.truncations = dict.fromkeys(self.agents, bool(outcome and not outcome.finished))
        self.agent_selection = self.agents[position.actor or 0]
        self._accumulate_rewards()

    def legal(self) -> dict[int, Move]:
        """The move that each of the acting agent's legal actions stands for."""
        position = self._position
        if self._offer is None:
            offer, spare = {}, iter(range(len(self.moves), self._actions))
            for move in sorted(position.legal()) if position.actor is not None else ():
                number = self._numbers[move] if move in self._numbers else next(spare, None)
                if number is None:
                    raise ValueError(
                        f"There is no action left for {quoted(str(move))}: too many of these "
                        "moves never came up in random play. List them in moves=[...]."
                    )
                offer[number] = move
            self._offer = offer
        return dict(self._offer)

    def view(self, agent: str) -> View[Any]:
        """The agent's whole view, with its log and its odds."""
        return View(self._position, self._seat(agent))

    def observe(self, agent: str) -> dict[str, Any]:
        seat, known = self._seat(agent), self._places
        numbers, mask = np.zeros(len(self.features)), np.zeros(self._actions, np.int8)
        for name, value in sorted(features(self._position, seat, self._latest).items()):
            place = known.get(name)
            if place is None:
                place = len(known) + crc32(name.encode(errors="replace")) % SPARE_FEATURES
            numbers[place] += value
        if seat == self._position.actor:
            mask[list(self.legal())] = 1
        bounded = numbers.clip(-LARGEST, LARGEST).astype(np.float32)
        return {"observation": bounded, "action_mask": mask}

    def step(self, action: Any) -> None:
        """Take an action, or a move's text. One that is refused changes nothing."""
        position, agent = self._position, self.agent_selection
        if not self.agents:
            raise ValueError("The game is over. Call reset() for another.")
        if position.actor is None:
            self._was_dead_step(action)
            return
        move, later = self._move(action), position.copy()  # earlier views stay as they were
        later.apply(move)
        self._played.append(move)
        self._latest[position.actor] = move
        self._cumulative_rewards[agent] = 0.0
        self._arrive(later)
        if self.render_mode == "human":
            self.render()

    def _move(self, action: Any) -> Move:
        if isinstance(action, np.ndarray) and action.size == 1:
            action = action.item()
        if isinstance(action, Integral) and not isinstance(action, bool):
            if move := self.legal().get(int(action)):
                return move
            if 0 <= int(action) < len(self.moves):
                action = self.moves[int(action)]
        if not isinstance(action, str):
            raise ValueError(f"{quoted(action)} is no legal action now. See the action_mask.")
        return legal_move(self._position, action)

    def timeline(self) -> Timeline:
        """This game so far, secrets and all, to open in the panel or to save."""
        return replayed(self._position.game, self._seed, self._played)

    def render(self) -> str | None:
        """What a spectator sees."""
        view: View[Any] = View(self._position, SPECTATOR)
        text = "\n".join([*map(str, view.recent(3)), repr(view)])
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""
