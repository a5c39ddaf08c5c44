"""Real hands of tricks, as their seats saw them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from explorer.analysis.simulation.playing import Fault, Lineup, game_seed
from explorer.bots.learned.contests import trump_in
from explorer.bots.learned.effects import fields_of
from explorer.bots.learned.goals import LESS, Counts, counts_at
from explorer.bots.learned.layout import Layout
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.rewards import Rewards
from explorer.bots.learned.seating import seating_of
from explorer.engine import Move, View
from explorer.learning.crew import Failure, play_at_most

NEARLY_ALL = 0.9
TIMID = 0.75  # of a fair share. Failed bids would end games before their later scoring showed.


class Turn(NamedTuple):
    """A decision, with what its seat saw before it."""

    seat: int
    move: Move
    choices: int
    scores: tuple[float, ...]
    trump: str
    place: int  # the cards in the trick
    bids: Counts
    least: int | None  # the lowest number on offer, if each move names one
    zone: str  # that holds the move's card
    held: tuple[str, ...]  # in that zone


class Sample(NamedTuple):
    """A game. If it was finished, it has its last scores, and whether each seat won."""

    turns: list[Turn]
    scores: tuple[float, ...] = ()
    wins: tuple[float, ...] = ()


class Hand(NamedTuple):
    before: list[Turn]  # since the last hand
    plays: list[Turn]
    scored: tuple[float, ...]
    wins: tuple[float, ...]  # if it ended its game

    @property
    def faces(self) -> list[str]:
        return [str(turn.move.card) for turn in self.plays]


def goal_of(layout: Layout) -> str:
    """The path of the field that may keep the bids."""
    return min(layout.goals, default="").partition(LESS)[0]


class Noting:
    """A bot that plays cards at random, and bids a little under a fair share of the tricks.

    It leaves other choices to a policy.
    """

    def __init__(self, lineup: Lineup) -> None:
        policy, zones = lineup.bots[0], lineup.game.opening().zones()
        assert isinstance(policy, Policy)
        self._policy, self._hands = policy, {zone for zone, spec in zones.items() if spec.held}
        self._split = seating_of(lineup.game, 0, policy.layout).split
        self.turns: list[Turn] = []

    def __call__(self, view: View[Any], rng: Random) -> Move:
        layout, legal, players = self._policy.layout, view.legal(), view.game.players
        assert layout.contest
        fields, zones, least = fields_of(view, layout), view._zones_in_sight(), None
        if all(move.card for move in legal):
            move = view.random_move(rng)
        elif layout.goals and all([*map(type, move.parts)] == [int] for move in legal):
            least, fair = min(m.parts[0] for m in legal), max(m.parts[0] for m in legal) / players
            aim = rng.gauss(TIMID * fair, 0.7 + fair / 5)
            move = min(legal, key=lambda move: abs(move.parts[0] - aim))
        else:
            move = self._policy(view, rng)
        seen, card = {zone: cards for zone, cards, _ in zones}, move.card
        zone = max((z for z in seen if card in seen[z]), key=self._hands.__contains__, default="")
        self.turns.append(
            Turn(
                view.seat,
                move,
                len(legal),
                view.scores,
                self._split(trump_in(layout.contest.trump, fields, zones)).family,
                len(seen.get(layout.contest.zone, ())),
                counts_at(goal_of(layout), fields, players),
                least,
                zone,
                tuple(map(str, seen.get(zone, ()))),
            )
        )
        return move


@dataclass(frozen=True)
class Sampling:
    """Plays one game, with the policy that sits in the lineup."""

    longest: int  # decisions

    def __call__(
        self, lineups: Sequence[Lineup], seed: int, unit: int, stopped: Callable[[], bool]
    ) -> Sample | Failure:
        (lineup,), seed = lineups, game_seed(seed, unit)
        game, noting = lineup.game, Noting(lineup)
        table = Lineup(game, (noting,) * game.players, lineup.names)
        if isinstance(end := play_at_most(table, seed, self.longest, stopped), Fault):
            return Failure(end, seed, unit)
        if not end:
            return Sample(noting.turns)
        wins = (Rewards(game).win(end.outcome, seat) for seat in range(game.players))
        return Sample(noting.turns, tuple(end.scores), tuple(wins))


def kinds_of_play(samples: Sequence[Sample], players: int) -> set[str]:
    """Those that add a card to the trick."""
    adds = defaultdict[str, Counter[bool]](Counter)
    for turn, later in (pair for sample in samples for pair in pairwise(sample.turns)):
        if turn.zone and not turn.move.secret:
            adds[turn.move.kind][later.place == (turn.place + 1) % players] += 1
    return {kind for kind, each in adds.items() if each[True] >= NEARLY_ALL * each.total()}


def hands_in(sample: Sample, kinds: set[str], players: int) -> Iterator[Hand]:
    """Each run of tricks, up to the last card of the last seat."""
    before, plays, turns = list[Turn](), list[Turn](), sample.turns
    laters: list[Turn | Sample] = [*turns[1:], sample]
    for turn, later in zip(turns, laters, strict=False):
        if turn.move.kind not in kinds:
            before += [turn] * (not plays)
            continue
        plays.append(turn)
        if len(turn.held) == 1 and turn.place == players - 1 and later.scores:
            pairs = zip([*before, *plays][0].scores, later.scores, strict=True)
            scored = tuple(new - old for old, new in pairs)
            yield Hand(before, plays, scored, sample.wins if later is sample else ())
            before, plays = [], []
