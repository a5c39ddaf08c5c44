"""Many games of Sail Boat, with the figures that its designer's doubts turn on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, sqrt
from statistics import fmean, median
from typing import Any, NamedTuple

from explorer import SPECTATOR, Bot, Game, GameLike, load
from explorer.analysis.statistics.estimates import Estimate, Z, clipped, mean, rate
from explorer.bots.asking import at_the_table
from explorer.bots.lookup import find_bot
from explorer.engine.play.aims import aim_of
from explorer.engine.play.play_out import play_out, seeded
from explorer.engine.rules.moves import method_name
from explorer.engine.rules.streams import stream
from explorer.engine.table.seats import valid_seat
from explorer.games.sail_boat.pieces import GROUPS, Sea
from explorer.games.sail_boat.rules import SailBoat
from explorer.parsing import unknown
from explorer.text.arguments import whole_number, without_options


class Logbook(NamedTuple):
    """One game."""

    ended: bool
    shares: list[float]  # of a win, by seat
    state: Sea
    moves: Counter[tuple[int, str]]  # by seat and kind


def _play(game: Game[Any], bots: Sequence[Bot], seed: int) -> Logbook:
    position = game.opening()
    turns = play_out(position, at_the_table(bots, seed), seeded(seed))
    moves = Counter((position.actor or 0, move.kind) for _, move in turns)
    shares, state = aim_of(game).shares(position.outcome), position.known_to(SPECTATOR).state()
    assert isinstance(state, Sea)
    return Logbook(bool(position.outcome and position.outcome.finished), shares, state, moves)


def edge_of(shares: Sequence[tuple[float, float]]) -> Estimate:
    """Wilson's interval for the shares of a win, less the mean of the fair shares."""
    won, fair = rate([share for share, _ in shares]), fmean(fair for _, fair in shares)
    return Estimate(won.value - fair, won.low - fair, won.high - fair, won.games)


@dataclass(frozen=True, repr=False)
class Trial:
    """The games of `trial`. Every figure is an estimate with its 95% interval."""

    game: Game[Any]
    bots: str
    seed: int
    logs: Sequence[Logbook]

    def __repr__(self) -> str:
        games = f"{len(self.logs):,} {'game' if len(self.logs) == 1 else 'games'}"
        return f"{games}, seed {self.seed}, {self.bots}. Ended: {self.ended():.0%}."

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

    def trades(self, seat: int | str | None = None) -> Estimate:
        """Swaps a game in which both docks held goods: a seat's, or the average player's."""
        seat = self._seat(seat)
        counts = [log.state.trades for log in self.logs]
        return clipped(mean([fmean(row) if seat is None else row[seat] for row in counts]))

    def resets(self) -> Estimate:
        """Resets a game, at the whole table."""
        return clipped(mean([sum(log.state.resets) for log in self.logs]))

    def moves(self, kind: str, group: str | None = None) -> Estimate:
        """Moves of a kind, such as "consume", a player and a game: of all, or of group A or B."""
        if not isinstance(kind, str) or not hasattr(self.game, method_name(kind)):
            made = {name for log in self.logs for _, name in log.moves}
            raise unknown("kind of move", kind, sorted(made))
        seats = self._seats(group)
        return clipped(mean([fmean(log.moves[i, kind] for i in seats) for log in self.logs]))

    def edge(self, seat: int | str | None = None, *, group: str | None = None) -> Estimate:
        """The challenger's share of its group's win, or a seat's, less the fair share.

        `group` keeps the games in which the challenger sat in group A, or B.
        """
        seats, n = self._seats(group), self.game.players
        return edge_of([share for i, share in enumerate(self.shares(seat)) if i % n in seats])

    def shares(self, seat: int | str | None = None) -> list[tuple[float, float]]:
        """In each game, the share of the win and the fair share."""
        seat = self._seat(seat)
        seats = (i % self.game.players if seat is None else seat for i in range(len(self.logs)))
        pairs = zip(self.logs, seats, strict=True)
        return [(log.shares[i], aim_of(self.game).fair_share(i)) for log, i in pairs]

    def edges(self, seat: int | str | None = None) -> list[float]:
        """The edge in each game, to pair with another trial of the same seed."""
        return [share - fair for share, fair in self.shares(seat)]

    def _seat(self, seat: int | str | None) -> int | None:
        return None if seat is None else valid_seat(seat, self.game.players)

    def _seats(self, group: str | None) -> Sequence[int]:
        if group not in (None, *GROUPS):
            raise ValueError(f"The groups are A and B, not {group!r}.")
        return self.game.contests[GROUPS.index(group)] if group else range(self.game.players)


def _name(bot: str | Bot) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", repr(bot))


@without_options
def trial(
    game: GameLike,
    field: str | Bot = "trader",
    challenger: str | Bot | None = None,
    *,
    strangers: str | Bot | None = None,
    games: int = 100,
    seed: int = 0,
) -> Trial:
    """Play one challenger against a field of another bot, or the field alone.

    The challenger moves on a seat each game. `strangers` plays the group that it is not in, and
    is the field unless given. Game i has the same luck in every trial of one seed.
    """
    game = load(game)
    if not isinstance(game, SailBoat):
        raise ValueError('A trial needs a game from explorer.load("sail-boat").')
    games, seed = whole_number("games", games, 1), whole_number("A seed", seed)
    lone, own, other = (find_bot(game, bot or field) for bot in (challenger, field, strangers))
    logs = []
    for number in range(games):
        seat = number % game.players
        bots = [own if i in game.islanders(seat) else other for i in range(game.players)]
        bots[seat] = lone
        logs.append(_play(game, bots, stream(seed, "game", number).getrandbits(48)))
    named = f"one {_name(challenger)} among {_name(field)}" if challenger else f"all {_name(field)}"
    named += f", across from {_name(strangers)}" if strangers else ""
    return Trial(game, named, seed, logs)
