"""The verdict on one move. It depends on the mover's view, the bots and the seed, and no more."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeVar, cast

from explorer.analysis.statistics.estimates import Estimate, standard_error
from explorer.analysis.what_if.heats import Heats
from explorer.analysis.what_if.rollouts import Bots, Rollouts, liked_moves
from explorer.analysis.what_if.tryouts import (
    FRESH,
    REPEATED_Z,
    Tryouts,
    spread_of,
    sure_gain,
    worth,
)
from explorer.coach.reviewing import reasons
from explorer.coach.reviewing.forcing import forced_results, search_prefers
from explorer.coach.reviewing.measures import exactly
from explorer.coach.reviewing.pace import Pace, pace_of
from explorer.coach.reviewing.solver import Exact, Solution
from explorer.coach.reviewing.stories import Story, story_of
from explorer.engine import Bot, Game, Move, View
from explorer.engine.play.aims import aim_of
from explorer.engine.play.sample_games import has_secrets
from explorer.engine.rules.streams import stream

T = TypeVar("T")
Steps = Generator[None, None, T]  # work that pauses often, so that it can be stopped

SEARCH_WORK = 20e6  # for the heats of all of a seat's choices in a usual game
FEWEST, MOST = 24, 600  # games in the heats of one choice
LOOKS = (24, 48, 96, 192, 384, 768)  # worlds, after which a duel may end
DUEL = 4  # times as many worlds as the heats had games, at most; but never fewer than `LOOKS[3]`
# In spreads of one game's result: a tenth of one is 5 points of the chance of winning.
LEAST_EXACT, LEAST, LEAST_WITHOUT_LUCK = 0.002, 0.04, 0.2
SUSPECT = 0.15
TREMBLE = 0.1
COUNTED = "Any games that a reason counts are of best play, with seed 0."


class Verdict(NamedTuple):
    """The move was worth `played` and the `better` one `best`, and `loss` is the gap."""

    better: Move
    loss: Estimate
    played: float
    best: float
    reason: list[str]


def run(steps: Steps[T], stopped: Callable[[], bool] = bool) -> T | None:
    """What some work gives, or None if it is stopped first."""
    try:
        while not stopped():
            next(steps)
    except StopIteration as done:
        result: T = done.value
        return result
    return None


def finished(steps: Steps[T]) -> T:
    return cast("T", run(steps))


@dataclass(frozen=True)
class Trembling:
    """A bot with some random moves. They vary a game without luck, and end one that would stall."""

    bot: Bot

    def __call__(self, view: View[Any], rng: Random) -> str:
        return view.random_move(rng) if rng.random() < TREMBLE else self.bot(view, rng)


def stories(tryouts: Tryouts, moves: Sequence[Move], worlds: range) -> Steps[list[list[Story]]]:
    """For each move, its games in these worlds with their logs."""
    told: list[list[Story]] = [[] for _ in moves]
    for number in worlds:
        for move, own in zip(moves, told, strict=True):
            last = yield from tryouts.played(move, number)
            end = yield from tryouts.end(move, number)
            own.append(story_of(tryouts.world(number), last, end, tryouts.seat))
    return told


def exact_reason(view: View[Any], move: Move, better: Move, solution: Solution) -> Steps[list[str]]:
    tryouts = Tryouts(view, Rollouts(view.game, solution.player, 0))
    worse, best = yield from stories(tryouts, (move, better), range(2 * reasons.GAMES))
    return reasons.reason(view, move, better, worse, best)


def exact_loss(move: Move, exact: Exact, spread: float) -> Verdict | None:
    """A verdict without its reason."""
    played, best = exact.moves[move], max(exact.moves.values())
    if best - played < LEAST_EXACT * spread:
        return None
    return Verdict(exact.best[0], exactly(round(best - played, 12)), played, best, [])


def exact_verdict(
    view: View[Any], move: Move, exact: Exact, solution: Solution
) -> Steps[Verdict | None]:
    """Of the best moves, it names the quickest win."""
    if not (verdict := exact_loss(move, exact, solution.spread)):
        return None
    forced = forced_results(view)
    better = next((m for m in forced if forced[m].won and m in exact.best), verdict.better)
    said = reasons.forced_reason(view, move, better, forced)
    said = said or (yield from exact_reason(view, move, better, solution))
    return verdict._replace(better=better, reason=said)


class Judge:
    """Judges by playing on with bots. Heats pick a rival move, and fresh games decide."""

    def __init__(self, game: Game[Any], bots: Bots, seed: int, effort: float = 1) -> None:
        usual = Rollouts(game, bots, seed)
        self.game, self.seed, self.effort, self.name = game, seed, effort, usual.bots
        self.pace: Pace = pace_of(game, usual.seated)
        self.steady = not (self.pace.lucky or has_secrets(game.opening()))
        self.bots = usual.seated
        self.trembles = self.steady or self.pace.stalls
        self.players = [Trembling(bot) if self.trembles else bot for bot in self.bots]
        if self.pace.stalls:
            self.pace = pace_of(game, self.players)

    @property
    def basis(self) -> str:
        trembles = f", who play at random {TREMBLE:.0%} of the time" * self.trembles
        return f"{self.name} bots{trembles}, seed {self.seed}"

    def tryouts(self, view: View[Any], *, reading: bool) -> Tryouts:
        seed = stream(self.seed, "review", len(view.history)).getrandbits(32)
        return Tryouts(view, Rollouts(self.game, self.players, seed, reading=reading))

    def games_at(self, view: View[Any]) -> float:
        work = self.effort * SEARCH_WORK / self.pace.choices
        return min(MOST * self.effort, max(FEWEST, work / self.pace.work_from(len(view.history))))

    def work_at(self, view: View[Any]) -> float:
        return self.games_at(view) * self.pace.work_from(len(view.history))

    def liked(self, view: View[Any]) -> list[Move]:
        """What the mover's bot would play, from a few askings."""
        return liked_moves(self.bots[view.actor or 0], view, self.seed)

    def verdict(self, view: View[Any], move: Move) -> Steps[Verdict | None]:
        """None unless another move is surely better."""
        forced = forced_results(view)
        wins = [m for m in forced if forced[m].won]
        open_moves = [m for m in view.legal() if m == move or m not in forced]
        if move in wins or not (wins or len(open_moves) > 1):
            return None
        shares = {m: float(result.won) for m, result in forced.items()}
        rival = wins[0] if wins else (yield from self._rival(view, move, open_moves, shares))
        if rival is None:
            return None
        found = yield from self.duel(view, move, rival, shares)
        if found and (said := reasons.forced_reason(view, move, rival, forced)):
            return found._replace(reason=said)
        return found

    def _rival(
        self, view: View[Any], move: Move, moves: list[Move], shares: dict[Move, float]
    ) -> Steps[Move | None]:
        tryouts = self.tryouts(view, reading=False)
        tryouts.proved = shares
        liked = [m for m in self.liked(view) if m in moves]
        favourite = [] if move in liked or not liked else [max(liked, key=liked.count)]
        heats = Heats(tryouts, moves, liked, [move, *favourite])
        for share in (0.25, 0.5, 1):
            yield from heats.spend(share * self.games_at(view))
            if heats.hope(move, 0.5 / share - 0.5) < SUSPECT:
                return None
        if move in liked and heats.hope(move, -1) < 0:  # among many moves, some look good by luck
            return None
        return next(m for m in heats.ranked() if m != move)

    def duel(
        self, view: View[Any], move: Move, rival: Move, shares: dict[Move, float]
    ) -> Steps[Verdict | None]:
        """Play both in fresh worlds, until the rival is surely better or is unlikely to be."""
        tryouts, aim = self.tryouts(view, reading=True), aim_of(self.game)
        tryouts.proved = shares
        sure = not self.steady or move in shares
        least = (LEAST if sure else LEAST_WITHOUT_LUCK) * spread_of(aim)
        most = max(LOOKS[3], DUEL * self.games_at(view) * sure)
        looks = [n for n in LOOKS if n <= most]
        worse: list[Story] = []
        best: list[Story] = []
        for worlds in looks:
            more = yield from stories(
                tryouts, (move, rival), range(FRESH + len(worse), FRESH + worlds)
            )
            worse, best = worse + more[0], best + more[1]
            played, other = ([worth(aim, story.end) for story in own] for own in (worse, best))
            loss = sure_gain(aim, [s.end for s in worse], [s.end for s in best])
            if loss.low >= least and worlds >= reasons.GAMES:
                if not sure and not (yield from search_prefers(view, rival, move)):
                    break
                said = reasons.reason(view, move, rival, worse, best)
                return Verdict(rival, loss, fmean(played), fmean(other), said)
            error = standard_error([b - a for a, b in zip(played, other, strict=True)])
            if loss.value + error / 2 < least + REPEATED_Z * error * sqrt(worlds / looks[-1]):
                break
        return None
