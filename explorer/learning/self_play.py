"""Games in which a network takes every seat, with a note of each choice. Workers play these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

import numpy as np

from explorer.analysis.simulation.playing import Fault, Lineup, game_seed
from explorer.bots.learned.policy import Array, Policy, drawn
from explorer.bots.learned.reading import Names, Reader
from explorer.bots.learned.rewards import Rewards
from explorer.engine import Move, View
from explorer.learning.crew import Failure, play_at_most


class Rows(NamedTuple):
    """Sparse rows. An id past the network's own names is that of a name in `new`."""

    ids: Array
    values: Array
    starts: Array
    new: list[str]


class Experience(NamedTuple):
    """Each real choice in some games, in the order played."""

    positions: Rows
    moves: Rows
    widths: Array  # the legal moves
    chosen: Array
    secret: Array  # whether all of them were secret
    following: Array  # the same seat's next choice in that game, or -1
    gains: Array  # in lead, up to then or to the end
    wins: Array  # at a seat's last choice
    leads: Array  # at each game's end
    games: int
    decisions: int


class Recorder:
    """A bot that plays by a network's odds, and keeps what it read and chose."""

    def __init__(self, lineup: Lineup, policy: Policy) -> None:
        game, self._network = lineup.game, policy.network
        self._rewards = Rewards(game)
        known = self._network.position_names, self._network.move_names
        self._names = Names(known[0], grows=True), Names(known[1], grows=True)
        self._readers = [Reader(game, s, policy.layout, *self._names) for s in range(game.players)]
        self._rows: list[tuple[list[int], list[float], list[int]]] = [([], [], []), ([], [], [])]
        self._widths, self._chosen, self._following = list[int](), list[int](), list[int]()
        self._gains, self._wins, self._leads = list[float](), list[float](), list[float]()
        self._secret: list[bool] = []
        self._latest: dict[int, int] = {}
        self.scores: Sequence[float] = ()
        self.games = self.decisions = 0

    def __call__(self, view: View[Any], rng: Random) -> Move:
        self.decisions += 1
        legal, seat = view.legal(), view.seat
        if len(legal) < 2:
            return view.random_move(rng) if not legal else legal[0]
        reading = self._readers[seat].read(view, legal)
        choice = drawn(self._network.priorities(reading), 1.0, rng)
        both = (reading.position, [0]), (reading.moves, reading.starts)
        for (ids, values, starts), (row, places) in zip(self._rows, both, strict=True):
            starts += [len(ids) + place for place in places]
            ids += row[0]
            values += row[1]
        self.scores = view.scores
        lead = self._rewards.lead(self.scores, seat)
        if (last := self._latest.get(seat)) is not None:
            self._following[last] = len(self._chosen)
            self._gains[last] += lead
        self._latest[seat] = len(self._chosen)
        self._widths.append(len(legal))
        self._chosen.append(choice)
        self._secret.append(all(move.secret for move in legal))
        self._following.append(-1)
        self._gains.append(-lead)
        self._wins.append(0.0)
        return legal[choice]

    def end(self, outcome: Any, scores: Sequence[float]) -> None:
        for seat, last in self._latest.items():
            self._leads.append(lead := self._rewards.lead(scores, seat))
            self._gains[last] += lead
            self._wins[last] = self._rewards.win(outcome, seat)
        self._latest, self.games = {}, self.games + 1

    def experience(self) -> Experience:
        known = self._network.position_names, self._network.move_names
        positions, moves = (
            Rows(
                np.array(ids, np.int32),
                np.array(values, np.float32),
                np.array(starts, np.int64),
                list(names)[len(old) :],
            )
            for (ids, values, starts), names, old in zip(
                self._rows, self._names, known, strict=True
            )
        )
        widths, chosen, following = (
            np.array(each, np.int64) for each in (self._widths, self._chosen, self._following)
        )
        gains, wins, leads = (np.array(each) for each in (self._gains, self._wins, self._leads))
        return Experience(
            positions,
            moves,
            widths,
            chosen,
            np.array(self._secret, bool),
            following,
            gains,
            wins,
            leads,
            self.games,
            self.decisions,
        )


@dataclass(frozen=True)
class SelfPlay:
    """Plays one bundle of a round's games, by the policy that sits in the lineup."""

    bundles: Sequence[range]
    longest: int  # decisions, after which a game is cut off

    def __call__(
        self, lineups: Sequence[Lineup], seed: int, unit: int, stopped: Callable[[], bool]
    ) -> Experience | Failure | None:
        (lineup,) = lineups
        policy = lineup.bots[0]
        assert isinstance(policy, Policy)
        recorder = Recorder(lineup, policy)
        table = Lineup(lineup.game, (recorder,) * len(lineup.bots), lineup.names)
        for number in self.bundles[unit]:
            played = play_at_most(table, game_seed(seed, number), self.longest, stopped)
            if stopped():
                return None
            if isinstance(played, Fault):
                return Failure(played, game_seed(seed, number), number)
            recorder.end(played and played.outcome, played.scores if played else recorder.scores)
        return recorder.experience()
