"""Many games of Sail Boat, with the figures that its designer's doubts turn on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, sqrt
from statistics import median
from typing import Any, NamedTuple

from explorer.analysis.bots import choice_of, find_bot
from explorer.analysis.simulation.playing import game_seed
from explorer.analysis.statistics import Estimate, Z, fair_share, mean, rate, win_shares
from explorer.engine import CHANCE, Bot, Game, IllegalMove
from explorer.engine.chance import stream
from explorer.games.sail_boat.pieces import GROUPS, Sea
from explorer.games.sail_boat.rules import SailBoat


class Logbook(NamedTuple):
    """One game. `edges` are the seats' shares of a win, less their fair shares."""

    ended: bool
    edges: list[float]
    state: Sea
    moves: Counter[tuple[int, str]]  # by seat and kind


def _play(game: Game[Any], bots: Sequence[Bot], seed: int) -> Logbook:
    position, moves = game.opening(), Counter[tuple[int, str]]()
    while (seat := position.actor) is not None:
        if seat is CHANCE:
            position.apply(position.draw(stream(seed, *position.chance_stream())))
            continue
        choice, legal = choice_of(bots[seat], position, seed), position.legal()
        move = legal[legal.index(choice)] if choice in legal else None
        if move is None:
            move, refusals = position.judge(choice)
            if refusals or move is None:
                raise IllegalMove(refusals)
        moves[seat, move.kind] += 1
        position.apply(move)
    shares, state = win_shares(game, position.outcome), position.public_state()
    edges = [share - fair_share(game, seat) for seat, share in enumerate(shares)]
    assert isinstance(state, Sea)
    return Logbook(bool(position.outcome and position.outcome.finished), edges, state, moves)


@dataclass(frozen=True, repr=False)
class Trial:
    """The games of `trial`. Every figure is an estimate with its 95% interval."""

    game: Game[Any]
    bots: str
    seed: int
    logs: Sequence[Logbook]

    def __repr__(self) -> str:
        return (
            f"{len(self.logs):,} games, seed {self.seed}, {self.bots}. Ended: {self.ended():.0%}."
        )

    def ended(self) -> Estimate:
        """The share of games that ended by the rules."""
        return rate([log.ended for log in self.logs])

    def scoreless(self) -> Estimate:
        """The share of games in which a whole group finished on 0."""
        groups, states = self.game.contests, (log.state for log in self.logs)
        return rate([any(not any(s.points[i] for i in g) for g in groups) for s in states])

    def turns(self) -> Estimate:
        """The median of turns a player. Its interval is from the order statistics."""
        turns = sorted(log.state.turn / self.game.players for log in self.logs)
        n, half = len(turns), Z * sqrt(len(turns)) / 2
        low, high = max(0, floor(n / 2 - half) - 1), min(n - 1, ceil(n / 2 + half))
        return Estimate(median(turns), turns[low], turns[high], n)

    def trades(self, seat: int | None = None) -> Estimate:
        """Swaps a game in which both docks held goods: a seat's, or the average player's."""
        counts = [log.state.trades for log in self.logs]
        return mean([sum(row) / len(row) if seat is None else row[seat] for row in counts])

    def resets(self) -> Estimate:
        """Resets a game, at the whole table."""
        return mean([sum(log.state.resets) for log in self.logs])

    def moves(self, kind: str, group: str | None = None) -> Estimate:
        """Moves of a kind, such as "consume", a player and a game: of all, or of group A or B."""
        seats = self._seats(group)
        return mean([sum(log.moves[i, kind] for i in seats) / len(seats) for log in self.logs])

    def edge(self, seat: int | None = None) -> Estimate:
        """The challenger's share of its group's win, or a seat's, less the fair share."""
        return mean(self.edges(seat))

    def edges(self, seat: int | None = None) -> list[float]:
        """The same in each game, to pair with another trial of the same seed."""
        n = self.game.players
        return [log.edges[i % n if seat is None else seat] for i, log in enumerate(self.logs)]

    def _seats(self, group: str | None) -> Sequence[int]:
        if group not in (None, *GROUPS):
            raise ValueError(f"The groups are A and B, not {group!r}.")
        return self.game.contests[GROUPS.index(group)] if group else range(self.game.players)


def _name(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", repr(bot))


def trial(
    game: Game[Any],
    field: str | Bot = "trader",
    challenger: str | Bot | None = None,
    *,
    strangers: str | Bot | None = None,
    games: int = 100,
    seed: int = 0,
) -> Trial:
    """Play one challenger against a field of another bot, or the field alone.

    The challenger moves on a seat each game. `strangers` plays the group that it is not in, and
    is the field unless given. Game i has the seed that it has in `explorer.simulate`.
    """
    if not isinstance(game, SailBoat):
        raise ValueError('A trial needs a game from explorer.load("sail-boat").')
    if not isinstance(games, int) or games < 1:
        raise ValueError(f"games is a whole number from 1 up, not {games!r}.")
    lone, own, other = (find_bot(game, bot or field) for bot in (challenger, field, strangers))
    logs = []
    for number in range(games):
        seat = number % game.players
        bots = [own if i in game.islanders(seat) else other for i in range(game.players)]
        bots[seat] = lone
        logs.append(_play(game, bots, game_seed(seed, number)))
    named = f"one {_name(challenger)} among {_name(field)}" if challenger else f"all {_name(field)}"
    named += f", across from {_name(strangers)}" if strangers else ""
    return Trial(game, named, seed, logs)
