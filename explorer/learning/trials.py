"""One bot against another on fresh seeds, with the seats rotated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from explorer.analysis.simulation.playing import Fault, Lineup, game_seed
from explorer.analysis.statistics.estimates import Estimate, Z, gaps, mean, rate, standard_error
from explorer.engine import Bot, Game
from explorer.engine.play.aims import aim_of
from explorer.engine.rules.state import Outcome
from explorer.learning.crew import Crew, play_at_most

WINS = "wins"
End = tuple[Outcome, tuple[float, ...]]


@dataclass(frozen=True)
class Trial:
    """How a bot did against a `rival`: its share of the wins, or its score where that is the aim.

    `par` is what an equal would get. With only one side, that is what the rival got in its place.
    `edge` is by how much the bot did better than that, and `error` the standard error of it.
    """

    rival: str
    result: Estimate
    par: float
    unit: str
    edge: float
    error: float
    unfinished: int
    seed: int

    @property
    def better(self) -> bool:
        return self.edge > Z * self.error

    @property
    def worse(self) -> bool:
        return -self.edge > Z * self.error

    @property
    def form(self) -> str:
        return ".1%" if self.unit == WINS else ".3g"

    def __repr__(self) -> str:
        left = f", {self.unfinished:,} unfinished" if self.unfinished else ""
        return (
            f"Against {self.rival}: {self.unit} {self.result:{self.form}}, where par is "
            f"{self.par:{self.form}}; {self.result.games:,} games{left}, seed {self.seed}"
        )


@dataclass(frozen=True)
class Ends:
    """Plays a unit, and keeps only how it ended."""

    longest: int

    def __call__(
        self, lineups: Sequence[Lineup], seed: int, unit: int, stopped: Callable[[], bool]
    ) -> End | Fault | None:
        number, which = divmod(unit, len(lineups))
        played = play_at_most(lineups[which], game_seed(seed, number), self.longest, stopped)
        if played is None and not stopped():
            return Outcome(frozenset(), "turn-limit", False), (0,) * len(lineups[which].bots)
        return played if played is None or isinstance(played, Fault) else (played[0], played[1])


@dataclass(frozen=True)
class Arena:
    """Where trials are held. A game of more than `longest` decisions is left unfinished."""

    game: Game[Any]
    crew: Crew
    longest: int

    def trial(self, bot: Bot, rival: Bot, name: str, games: int, seed: int) -> Trial:
        """The bot takes each side in turn on every deal, and the rival all the other seats."""
        aim, seats = aim_of(self.game), range(self.game.players)
        sides = [*aim.sides, ()] if aim.cooperative else aim.sides
        lineups = [
            Lineup(
                self.game,
                tuple(bot if seat in side else rival for seat in seats),
                tuple("learned" if seat in side else name for seat in seats),
            )
            for side in sides
        ]
        deals = max(2, -(-games // len(aim.sides)))
        ends = self.crew.run(lineups, seed, deals * len(sides), Ends(self.longest))

        def worth(end: End, seat: int) -> float:
            if aim.for_score:
                return aim.score(end[1], seat)
            return aim.shares(end[0], split_draws=True)[seat]

        if aim.cooperative:
            own, pars = ([worth(end, 0) for end in ends[which::2]] for which in (0, 1))
        else:
            own, pars = [], []
            for unit, end in enumerate(ends):
                seat = sides[unit % len(sides)][0]
                own.append(worth(end, seat))
                pars.append(fmean(worth(end, s[0]) for s in (aim.side_of(seat), *aim.rivals(seat))))
        gains, each = gaps(pars, own), len(own) // deals
        by_deal = [fmean(gains[start : start + each]) for start in range(0, len(gains), each)]
        return Trial(
            name,
            mean(own) if aim.for_score else rate(own),
            fmean(pars),
            self.game.score_name if aim.for_score else WINS,
            fmean(by_deal) * (aim.direction if aim.for_score else 1),
            max(standard_error(by_deal), 0 if aim.for_score else 1 / len(own)),
            sum(not outcome.finished for outcome, _ in ends),
            seed,
        )
