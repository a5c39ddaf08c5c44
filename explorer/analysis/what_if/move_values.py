"""Another move: what each legal move is worth, judged on the same sampled worlds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.analysis.statistics.estimates import Estimate, paired, rate
from explorer.analysis.statistics.limits import GAP, NONE
from explorer.analysis.statistics.scores import mean_score
from explorer.analysis.what_if.rollouts import Bots, Rollouts, Sharpening, liked_moves
from explorer.analysis.what_if.tryouts import FRESH, End, Tryouts, sure_gain
from explorer.engine import CHANCE, Move, Timeline, View, seat_name
from explorer.engine.play.aims import Aim, aim_of
from explorer.engine.play.argument_types import movers_view
from explorer.engine.play.position import legal_move
from explorer.engine.rules.streams import stream
from explorer.text.arguments import whole_number
from explorer.text.tables import aligned
from explorer.text.wording import counted, unknown

if TYPE_CHECKING:
    from explorer.analysis.what_if.heats import Heats

GAMES = 200
MANY = 12  # with more moves than this, a race begins with heats
FINALISTS, KEPT = 4, 3  # moves that leave the heats, and that always play to the end
HEATS, FINAL = 2, 3  # their work, as that of so many moves with all their games
FIRST_LOOK = 50  # games, after which and at each doubling the moves clearly behind stop
FIELD = "the rest, on average"


class MoveValue(NamedTuple):
    """The chance of winning and final score of the mover's side, and the unfinished games."""

    win: Estimate
    score: Estimate
    unfinished: int

    @classmethod
    def of(cls, ends: Sequence[End], aim: Aim) -> "MoveValue":
        wins, scores = [end.share for end in ends], [end.score for end in ends]
        return cls(rate(wins), mean_score(scores, aim), sum(not end.finished for end in ends))


class MoveValues(Sharpening, Mapping[str, MoveValue]):
    """Each move's value, the best first. A world counts once all its moves have been tried.

    The best wins most often or, where the scores are stakes, scores best. In a `race`, moves that
    are clearly behind stop early, and of many moves only a few `finalists` are played in earnest.
    Their figures come from fresh worlds, which had no part in choosing them.
    """

    def __init__(
        self,
        view: View[Any],
        games: int,
        bots: Bots = None,
        seed: int = 0,
        moves: Iterable[str] | None = None,
        *,
        race: bool = False,
        also: Move | None = None,
    ) -> None:
        """`also` is a move that is to be a finalist in any case."""
        if view.actor is None or view.actor is CHANCE:
            raise ValueError("No seat is to move, so there are no moves to value.")
        if not (legal := view.legal()):
            mover = seat_name(view.actor)
            raise ValueError(f"It is {mover}'s turn, and only {mover} knows its moves.")
        self.view, self.seat, self.aim = view, view.actor, aim_of(view.game)
        self.wanted = whole_number("games", games, 1)
        self._rollouts = Rollouts(view.game, bots, seed)
        self.tryouts = Tryouts(view, self._rollouts)
        self.bots, self.seed = self._rollouts.bots, seed
        self.moves = legal if moves is None else self._named(moves)
        self._race, self._also = race, [also] if also and also in self.moves else []
        self.sifts = race and len(self.moves) > MANY
        self.finalists: list[Move] = [] if self.sifts else self.moves
        self.games = 0  # of each move that is still playing
        self._heats: Heats | None = None
        self._playing = self.finalists
        self._ends: dict[str, dict[int, End]] = {}  # by world
        super().__init__()

    def _named(self, texts: Iterable[str]) -> list[Move]:
        position = self.tryouts.world(0)
        moves = [
            legal_move(position, text) for text in ([texts] if isinstance(texts, str) else texts)
        ]
        if not moves:
            raise ValueError("moves is empty. Leave it out to value every legal move.")
        return list(dict.fromkeys(moves))

    def _work(self) -> Iterator[None]:
        if not self.finalists:
            yield from self._sift()
        others = [move for move in self.moves if move not in self.finalists]
        while self.games < self.wanted and not (self.sifts and self._spent >= FINAL * self.wanted):
            number = self.games + FRESH * self.sifts
            row: dict[str, End] = {}
            for move in self._playing:
                row[move] = yield from self.tryouts.end(move, number)
                if not self.games:  # so that the first figures show at once
                    self._ends[move] = {number: row[move]}
                yield
            if others:
                any_other = stream(self.seed, "field", number).choice(others)
                row[FIELD] = yield from self.tryouts.end(any_other, number)
            for name, end in row.items():
                self._ends.setdefault(name, {})[number] = end
            self.games += 1
            looks, rest = divmod(self.games, FIRST_LOOK)
            if self._race and not rest and looks.bit_count() == 1:
                self._stop_the_beaten()

    def _sift(self) -> Iterator[None]:
        from explorer.analysis.what_if.heats import Heats

        choices = liked_moves(self._rollouts.seated[self.seat], self.view, self.seed)
        liked = [move for move in choices if move in self.moves]
        heats = self._heats = Heats(self.tryouts, self.moves, liked)
        yield from heats.try_each()
        yield from heats.spend(max(HEATS * self.wanted, heats.spent + self.wanted))
        named = [*self._also, *([max(liked, key=liked.count)] if liked else [])]
        finalists = list(dict.fromkeys([*named, *heats.ranked()]))[: FINALISTS + len(self._also)]
        self._ends = {}
        for number, row in enumerate(heats.rows):
            for move in (move for move in row if move not in finalists):
                self._ends.setdefault(move, {})[number] = row[move]
        self.finalists = self._playing = finalists

    def _stop_the_beaten(self) -> None:
        best, *rest = sorted(self._playing, key=self._merit, reverse=True)
        beaten = [move for move in rest[KEPT - 1 :] if self.gain(move, best).low > 0]
        self._playing = [move for move in self._playing if move not in beaten]

    @property
    def _spent(self) -> int:
        return sum(len(self._ends.get(name, ())) for name in (*self.finalists, FIELD))

    @property
    def progress(self) -> float:
        if self.done or not self.sifts:
            return 1.0 if self.done else self.games / self.wanted
        heats = min(self._heats.spent, HEATS * self.wanted) if self._heats else 0
        return min(1.0, (heats + self._spent) / (HEATS + FINAL) / self.wanted)

    @property
    def leading(self) -> list[Move]:
        """The moves that lead the heats, once every move has had a game."""
        heats = self._heats
        return heats.ranked()[:KEPT] if heats and heats.spent > len(self.moves) else []

    def _of(self, move: str) -> dict[int, End]:
        if move not in self._ends:
            if move in self.moves:
                raise KeyError(f"{move} has not been tried yet.")
            raise KeyError(str(unknown("move", move, self.moves)))
        return self._ends[move]

    def __getitem__(self, move: str) -> MoveValue:
        return MoveValue.of(list(self._of(move).values()), self.aim)

    def __iter__(self) -> Iterator[str]:
        tried = [move for move in self.finalists if move in self._ends]
        ranked = sorted(tried, key=lambda m: (m in self._playing, self._merit(m)), reverse=True)
        sifted = self._heats.ranked() if self._heats and self.finalists else []
        return iter([*ranked, *(move for move in sifted if move not in self.finalists)])

    def _merit(self, move: str) -> tuple[float, float]:
        ends = self._ends[move].values()
        win = fmean(end.share for end in ends)
        score = self.aim.direction * fmean(end.score for end in ends)
        return (score, win) if self.aim.for_score else (win, score)

    def __len__(self) -> int:
        return len(self._ends.keys() - {FIELD})

    @property
    def best(self) -> list[str]:
        """The moves that were played in earnest, the best first."""
        return [move for move in self if move in self.finalists]

    @property
    def field(self) -> MoveValue | None:
        """The value of a move drawn at random from those that the heats set aside."""
        return self[FIELD] if FIELD in self._ends else None

    def _pairs(self, a: str, b: str) -> tuple[list[End], list[End]]:
        """Their games in the same worlds. If they met in none, any games will do."""
        first, second = self._of(a), self._of(b)
        both = [(first[n], second[n]) for n in first if n in second]
        both = both or list(zip(first.values(), second.values(), strict=False))
        return [pair[0] for pair in both], [pair[1] for pair in both]

    def difference(self, a: str, b: str) -> Estimate:
        """The chance of winning after `b` minus that after `a`, paired world by world."""
        wins = ([end.share for end in ends] for ends in self._pairs(a, b))
        return paired(next(wins), next(wins), NONE if a == b else GAP)

    def gain(self, a: str, b: str) -> Estimate:
        """The same in what the side plays for, with a wider interval that bears repeated looks."""
        return sure_gain(self.aim, *self._pairs(a, b))

    @property
    def unfinished(self) -> int:
        return sum(not end.finished for ends in self._ends.values() for end in ends.values())

    @property
    def basis(self) -> str:
        """Where the figures come from, in a sentence."""
        stopped = "up to " * (self._playing != self.finalists)
        chosen = f" {len(self.finalists)} of {len(self.moves)} moves, chosen on other games."
        return (
            f"95% intervals from {stopped}{counted(self.games or 1, 'game')} a move with the same "
            f"luck, as {seat_name(self.view.seat)} knows things; {self.bots} bots"
            f"{self._rollouts.worlds}, seed {self.seed}; "
            f"{self.unfinished or 'none'} unfinished.{chosen * self.sifts}"
        )

    def __repr__(self) -> str:
        names = [*self.best, *([FIELD] if self.field else [])]
        rows = aligned(
            (name, f"wins {self[name].win:.0%}, scores {self[name].score:.2f}") for name in names
        )
        return "\n".join((*rows, self.basis))


def move_values(
    view: View[Any] | Timeline,
    games: int | None = None,
    *,
    bots: Bots = None,
    seed: int = 0,
    moves: Iterable[str] | None = None,
) -> MoveValues:
    """Each legal move's chance of winning and expected score, as the seat to move knows things.

    `bots` play `games` games on from each move, the n-th of each in the same world. By default a
    move gets up to 200, and the games go to the moves that may still be the best. A draw between
    rivals counts as a shared win. A timeline stands for the view of the seat to move.
    """
    view, wanted = movers_view("move_values", view), GAMES if games is None else games
    return MoveValues(view, wanted, bots, seed, moves, race=games is None).sharpen()
