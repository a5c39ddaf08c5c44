"""Games in which a network takes every seat, with a note of each choice. Workers play these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from threading import get_ident
from typing import Any, NamedTuple

import numpy as np

from explorer.analysis.simulation.playing import Fault, Lineup, game_seed
from explorer.bots.learned.memos import Memo
from explorer.bots.learned.network import Network
from explorer.bots.learned.policy import Policy, drawn, weights_of
from explorer.bots.learned.reading import Reader
from explorer.bots.learned.rewards import Rewards
from explorer.bots.learned.rows import Array, Names, Row, Tables, arrays, joined, lengths
from explorer.bots.learned.scoring import Scorer
from explorer.engine import Move, View
from explorer.engine.play.aims import aim_of
from explorer.learning.crew import Failure, play_at_most
from explorer.learning.shading import Shading

KEPT_NAMES = 30_000


class Noted(NamedTuple):
    """Sparse rows. An id past the names that the network had `known` is that of a name in `new`."""

    ids: Array
    values: Array
    starts: Array
    known: int
    new: list[str]


class Experience(NamedTuple):
    """Each real choice in some games, in the order played."""

    positions: Noted
    moves: Noted
    things: Noted
    counts: Array  # of the things
    widths: Array  # the legal moves
    questions: Array
    chosen: Array
    secret: Array  # whether all of them were secret
    following: Array  # the same seat's next choice in that game, or -1
    gains: Array  # in lead, up to then or to the end
    wins: Array  # at a seat's last choice
    lasted: Array  # likewise: the decisions in a game that everyone lost
    leads: Array  # at each game's end
    games: int
    decisions: int
    cut_short: int  # games that were stopped while their scores still moved
    shaded: int  # choices that were not the network's own, and are not noted
    practised: int  # likewise, those of a player of tricks

    @property
    def choices(self) -> int:
        return len(self.widths) + self.shaded + self.practised

    @property
    def tables(self) -> tuple[Noted, Noted, Noted]:
        return self.positions, self.moves, self.things


class Desk:
    """A worker's readers, with its own numbers for their names. They last from round to round,
    since most of what they read they have read before."""

    def __init__(self) -> None:
        self.names = Tables.growing()
        self.readers: list[Reader] = []

    def scorers(self, network: Network) -> list[Scorer]:
        """Of the network's layers for moves, for rows with this desk's numbers."""
        lines = []
        for own, known in zip(self.names[:2], network.names, strict=False):
            places = [*map(own.__getitem__, known)]
            lines.append(np.full(len(own) + 1, -1))
            lines[-1][places] = range(len(known))
        return [Scorer(layer, lines) for layer in network.moves]


@lru_cache(maxsize=4)
def _desk(*owner: object) -> Desk:
    return Desk()


def _noted(rows: Sequence[Row], own: Names, known: Sequence[str]) -> Noted:
    """Rows with a desk's numbers, in those of a network that knows these names."""
    (old, values), places = arrays(joined(rows)), [*map(own.__getitem__, known)]
    numbers = np.full(len(own), -1, np.int32)
    numbers[places] = range(len(known))
    new = np.flatnonzero((np.bincount(old, minlength=len(own)) > 0) & (numbers < 0))
    numbers[new] = len(known) + np.arange(len(new))
    names = list(own)
    return Noted(
        numbers[old],
        values.copy(),
        np.cumsum(lengths(rows)) - lengths(rows),
        len(known),
        [names[n] for n in new],
    )


class Recorder:
    """A bot that plays by a network's odds, and keeps what it read and chose."""

    def __init__(self, lineup: Lineup, policy: Policy, desk: Desk) -> None:
        game = lineup.game
        rewards = self._rewards = Rewards(game)
        if not desk.readers or sum(map(len, desk.names)) > KEPT_NAMES:
            desk.names = Tables.growing()
            desk.readers = [Reader(game, s, policy.layout, desk.names) for s in range(game.players)]
        self._names, self._readers, self._layout = desk.names, desk.readers, policy.layout
        self._known, self._scorers = policy.network.names, desk.scorers(policy.network)
        self._rows = [list[Row]() for _ in desk.names]
        self._questions, self._counts = list[int](), list[int]()
        self._widths, self._chosen, self._following = list[int](), list[int](), list[int]()
        self._gains, self._wins, self._leads = list[float](), list[float](), list[float]()
        self._leads_by = Memo(lambda key: rewards.lead(*key))  # with no cycle, it is freed at once
        self._secret, self._lasted, self._aim = list[bool](), list[int](), aim_of(game)
        self._tricks, self._heat, self._practised = policy.tricks, policy.heat, 0
        self._latest: dict[int, int] = {}
        self.scores: Sequence[float] = ()
        self.shading, self._shaded = Shading(), 0
        self.games = self.decisions = self._cut_short = self._scored_at = self._begun_at = 0

    def __call__(self, view: View[Any], rng: Random) -> Move:
        self.decisions += 1
        legal, seat = view.legal(), view.seat
        if len(legal) < 2:
            return view.random_move(rng) if not legal else legal[0]
        if self._tricks and (own := self._tricks.priorities(view, legal, self._layout)) is not None:
            self._practised += 1
            return legal[drawn(weights_of(own, self._heat), rng)]
        is_shaded = self.shading.applies(seat, legal)
        reading = self._readers[seat].read(view, legal, things=not is_shaded)
        priorities = self._scorers[reading.question](reading.position, reading.moves)
        choice = drawn(weights_of(priorities, 1), rng)
        if is_shaded:
            self._shaded += 1
            ranked = [legal[place] for place in np.argsort(-priorities, kind="stable")]
            return self.shading.instead_of(legal[choice], ranked)
        self._questions.append(reading.question)
        self._counts.append(len(reading.things))
        self._rows[0].append(reading.position)
        self._rows[1] += reading.moves
        self._rows[2] += reading.things
        if (scores := reading.scores) != self.scores:
            self.scores, self._scored_at = scores, self.decisions
        lead = self._leads_by[scores, seat]
        if (last := self._latest.get(seat)) is not None:
            self._following[last] = len(self._chosen)
            self._gains[last] += lead
        self._latest[seat] = len(self._chosen)
        self._widths.append(len(legal))
        self._chosen.append(choice)
        self._secret.append(self._layout.are_secret(legal))
        self._following.append(-1)
        self._gains.append(-lead)
        self._wins.append(0.0)
        self._lasted.append(0)
        return legal[choice]

    def end(self, outcome: Any, scores: Sequence[float]) -> None:
        for seat, last in self._latest.items():
            self._leads.append(lead := self._rewards.lead(scores, seat))
            self._gains[last] += lead
            self._wins[last] = self._rewards.win(outcome, seat)
            if outcome and self._aim.is_loss(outcome):
                self._lasted[last] = self.decisions - self._begun_at
        self._latest, self.games, self._begun_at = {}, self.games + 1, self.decisions

    def cut_off(self, longest: int) -> None:
        self._cut_short += self.decisions - self._scored_at < longest / 4
        self.end(None, self.scores)

    def experience(self) -> Experience:
        each_table = zip(self._rows, self._names, self._known, strict=True)
        positions, moves, things = (_noted(*each) for each in each_table)
        widths, chosen, following = (
            np.array(each, np.int64) for each in (self._widths, self._chosen, self._following)
        )
        gains, wins, leads = (np.array(each) for each in (self._gains, self._wins, self._leads))
        return Experience(
            positions,
            moves,
            things,
            np.array(self._counts, np.int64),
            widths,
            np.array(self._questions, np.int64),
            chosen,
            np.array(self._secret, bool),
            following,
            gains,
            wins,
            np.array(self._lasted, np.int64),
            leads,
            self.games,
            self.decisions,
            self._cut_short,
            self._shaded,
            self._practised,
        )


@dataclass(frozen=True)
class SelfPlay:
    """Plays one bundle of a round's games, by the policy that sits in the lineup."""

    bundles: Sequence[range]
    longest: int  # decisions, after which a game is cut off
    run: str  # tells this run of the learner from any other
    stakes: frozenset[str]  # the roles of the amounts that rivals may shade

    def __call__(
        self, lineups: Sequence[Lineup], seed: int, unit: int, stopped: Callable[[], bool]
    ) -> Experience | Failure | None:
        (lineup,) = lineups
        policy = lineup.bots[0]
        assert isinstance(policy, Policy)
        recorder = Recorder(lineup, policy, _desk(self.run, get_ident()))
        table = Lineup(lineup.game, (recorder,) * len(lineup.bots), lineup.names)
        for number in self.bundles[unit]:
            recorder.shading = Shading.drawn(lineup.game, self.stakes, game_seed(seed, number))
            played = play_at_most(table, game_seed(seed, number), self.longest, stopped)
            if stopped():
                return None
            if isinstance(played, Fault):
                return Failure(played, game_seed(seed, number), number)
            if played:
                recorder.end(played.outcome, played.scores)
            else:
                recorder.cut_off(self.longest)
        return recorder.experience()
