"""Another move: what each legal move is worth, judged on the same sampled worlds."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate, mean, paired, rate
from explorer.analysis.statistics.limits import GAP, NONE
from explorer.analysis.what_if.rollouts import Bots, Rollouts, Sharpening
from explorer.engine import CHANCE, Move, Timeline, View, seat_name
from explorer.engine.play.aims import aim_of
from explorer.engine.play.argument_types import movers_view
from explorer.engine.play.position import after, legal_move
from explorer.text.arguments import whole_number
from explorer.text.tables import aligned
from explorer.text.wording import counted, unknown


class MoveValue(NamedTuple):
    """The chance of winning and final score of the mover's side, and the unfinished games."""

    win: Estimate
    score: Estimate
    unfinished: int


class MoveValues(Sharpening, Mapping[str, MoveValue]):
    """Each move's value, the best first. A world counts once every move has been tried in it.

    The best wins most often or, where the scores are stakes, scores best. Until the first world is
    complete, only the moves tried in it so far are here.
    """

    def __init__(
        self,
        view: View[Any],
        games: int,
        bots: Bots = None,
        seed: int = 0,
        moves: Iterable[str] | None = None,
    ) -> None:
        if view.actor is None or view.actor is CHANCE:
            raise ValueError("No seat is to move, so there are no moves to value.")
        if not (legal := view.legal()):
            mover = seat_name(view.actor)
            raise ValueError(f"It is {mover}'s turn, and only {mover} knows its moves.")
        self.view, self.seat, self.aim = view, view.actor, aim_of(view.game)
        self.wanted = whole_number("games", games, 1)
        self._rollouts = Rollouts(view.game, bots, seed)
        self.bots, self.seed = self._rollouts.bots, seed
        self.moves = legal if moves is None else self._named(moves)
        self.games = 0
        self._ends: dict[str, list[tuple[float, float, bool]]] = {move: [] for move in self.moves}
        super().__init__()

    def _named(self, texts: Iterable[str]) -> list[Move]:
        position = self._rollouts.world(self.view, 0)
        moves = [
            legal_move(position, text) for text in ([texts] if isinstance(texts, str) else texts)
        ]
        if not moves:
            raise ValueError("moves is empty. Leave it out to value every legal move.")
        return list(dict.fromkeys(moves))

    def _work(self) -> Iterator[None]:
        for number in range(self.games, self.wanted):
            world = self._rollouts.world(self.view, number)
            for move in (move for move in self.moves if len(self._ends[move]) == number):
                end = after(world, move)
                yield from self._rollouts.finish(end, number)
                share = self.aim.shares(end.outcome, split_draws=True)[self.seat]
                finished = bool(end.outcome and end.outcome.finished)
                self._ends[move].append((share, self.aim.score(end.scores(), self.seat), finished))
                yield
            self.games = number + 1

    def _column(self, move: str, column: int) -> list[float]:
        if move not in self._ends:
            raise KeyError(str(unknown("move", move, self.moves)))
        if not self._ends[move]:
            raise KeyError(f"{move} has not been tried yet.")
        return [end[column] for end in self._ends[move][: self.games or 1]]

    def __getitem__(self, move: str) -> MoveValue:
        wins, scores, finished = (self._column(move, column) for column in range(3))
        return MoveValue(rate(wins), mean(scores), finished.count(False))

    def __iter__(self) -> Iterator[str]:
        tried = (move for move, ends in self._ends.items() if ends)
        return iter(sorted(tried, key=self._merit, reverse=True))

    def _merit(self, move: str) -> tuple[float, float]:
        win, score = sum(self._column(move, 0)), self.aim.direction * sum(self._column(move, 1))
        return (score, win) if self.aim.stakes else (win, score)

    def __len__(self) -> int:
        return sum(map(bool, self._ends.values()))

    def difference(self, a: str, b: str) -> Estimate:
        """The chance of winning after `b` minus that after `a`, paired world by world."""
        return paired(self._column(a, 0), self._column(b, 0), NONE if a == b else GAP)

    @property
    def unfinished(self) -> int:
        return sum(not end[2] for ends in self._ends.values() for end in ends[: self.games or 1])

    @property
    def basis(self) -> str:
        """Where the figures come from, in a sentence."""
        return (
            f"95% intervals from {counted(self.games or 1, 'game')} a move with the same luck, "
            f"as {seat_name(self.view.seat)} knows things; {self.bots} bots"
            f"{self._rollouts.worlds}, seed {self.seed}; "
            f"{self.unfinished or 'none'} unfinished."
        )

    def __repr__(self) -> str:
        rows = aligned(
            (move, f"wins {value.win:.0%}, scores {value.score:.2f}")
            for move, value in self.items()
        )
        return "\n".join((*rows, self.basis))


def move_values(
    view: View[Any] | Timeline,
    games: int = 200,
    *,
    bots: Bots = None,
    seed: int = 0,
    moves: Iterable[str] | None = None,
) -> MoveValues:
    """Each legal move's chance of winning and expected score, as the seat to move knows things.

    `bots` play `games` games on from each move, the n-th of each in the same world. A draw between
    rivals counts as a shared win. A timeline stands for the view of the seat to move.
    """
    return MoveValues(movers_view("move_values", view), games, bots, seed, moves).sharpen()
