"""The review of a seat's game, a hint, and puzzles."""

import warnings
from collections.abc import Iterable, Sequence
from numbers import Real
from os import PathLike
from textwrap import fill
from typing import TYPE_CHECKING, Any, Self, overload

from explorer.analysis.simulation.study import in_live_notebook
from explorer.analysis.what_if.rollouts import Bots, Rollouts, usual_bots
from explorer.api.finding import GameLike, class_of, of_record
from explorer.api.games import explore
from explorer.bots.lookup import names_learned
from explorer.engine import Game, Timeline, View, seat_name
from explorer.engine.play.argument_types import movers_view, timeline_for
from explorer.engine.play.record import MAX_BYTES
from explorer.formats.text import read_text
from explorer.playtester import with_learned
from explorer.system.saving import JSON, write_whole
from explorer.text.arguments import worker_count
from explorer.text.wording import counted, quoted

if TYPE_CHECKING:
    from explorer.coach.reviewing.hints import Hint
    from explorer.coach.reviewing.luck import Luck
    from explorer.coach.reviewing.puzzles import Puzzle
    from explorer.coach.reviewing.reviewer import Mistake
    from explorer.match.coaching import Reviewing

LEAST_EFFORT, MOST_EFFORT = 0.01, 100
PRINTED = 5  # mistakes


class Puzzles(Sequence["Puzzle"]):
    """Some puzzles. In a notebook they show as a panel in which to play them."""

    def __init__(self, puzzles: "Iterable[Puzzle]") -> None:
        self._puzzles = list(puzzles)

    def __len__(self) -> int:
        return len(self._puzzles)

    @overload
    def __getitem__(self, index: int) -> "Puzzle": ...
    @overload
    def __getitem__(self, index: slice) -> "Puzzles": ...
    def __getitem__(self, index: int | slice) -> "Puzzle | Puzzles":
        return Puzzles(self._puzzles[index]) if isinstance(index, slice) else self._puzzles[index]

    def __add__(self, more: "Iterable[Puzzle]") -> "Puzzles":
        return Puzzles([*self, *more])

    def save(self, path: str | PathLike[str]) -> None:
        """Write them as one JSON file, for `explorer.read_puzzles`."""
        from explorer.formats.puzzles import puzzles_text

        write_whole(path, puzzles_text(self._puzzles), JSON)

    def keep(self) -> None:
        """Add them to `explorer.kept_puzzles`."""
        from explorer.formats.puzzles import keep

        for puzzle in self:
            keep(puzzle)

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'puzzle')}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from explorer.ui.reviewing.puzzle_panel import PuzzlePanel

        return PuzzlePanel(self._puzzles)._repr_mimebundle_(**kwargs)


class Review:
    """One seat's game, reviewed. Reading a result waits for it; its panel shows them coming."""

    def __init__(self, reviewing: "Reviewing") -> None:
        self._reviewing, self._reviewer = reviewing, reviewing.reviewer
        self.timeline, self.seat = self._reviewer.timeline, self._reviewer.seat
        self._panel: Any = None

    def wait(self) -> Self:
        """Wait until it is finished or cancelled. An interrupt cancels it."""
        if self._reviewing.job:
            self._reviewing.job.wait()
        return self

    def cancel(self) -> None:
        """Stop, and keep what has been found."""
        self._reviewing.cancel()

    @property
    def mistakes(self) -> "list[Mistake]":
        """All that were found, the gravest first."""
        return self.wait()._reviewer.mistakes

    @property
    def luck(self) -> "Luck | None":
        """What luck did, apart from the play. None unless the game is over and the seat chose."""
        return self.wait()._reviewer.luck

    @property
    def unit(self) -> str:
        """What a loss is counted in: "chance of winning", from 0 to 1, or the name of the score."""
        return self.wait()._reviewer.measure.name

    @property
    def summary(self) -> str:
        return self.wait()._reviewer.summary

    @property
    def basis(self) -> str:
        """Where the figures come from."""
        return self.wait()._reviewer.basis

    @property
    def puzzles(self) -> Puzzles:
        """A puzzle for each mistake."""
        from explorer.coach.reviewing.puzzles import Puzzle

        return Puzzles(map(Puzzle.of, self.mistakes))

    @property
    def _title(self) -> str:
        return f"Review of {seat_name(self.seat)}'s game of {self.timeline.game.title}"

    def __str__(self) -> str:
        mistakes, luck = self.mistakes, self.luck
        lines = [f"{self._title}. {self.summary}", *map(repr, mistakes[:PRINTED])]
        lines += [f"And {len(mistakes) - PRINTED} more, in .mistakes."] * (len(mistakes) > PRINTED)
        lines += [repr(luck)] * bool(luck)
        return "\n".join(fill(line, 100, subsequent_indent="  ") for line in (*lines, self.basis))

    def __repr__(self) -> str:
        return f"<{self._title}>" if self._reviewing.running else str(self)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from explorer.ui.reviewing.review_panel import ReviewAndTable

        self._panel = self._panel or ReviewAndTable(self._reviewing, explore)
        return {**self._panel._repr_mimebundle_(**kwargs), "text/plain": repr(self)}


def _checked(game: Game[Any], bots: Bots, seed: int, effort: object) -> None:
    """Refuse a bad request, even one that a solved game would never use."""
    if (
        isinstance(effort, bool)
        or not isinstance(effort, Real)
        or not LEAST_EFFORT <= float(effort) <= MOST_EFFORT
    ):
        raise ValueError(
            f"effort is a number from {LEAST_EFFORT} to {MOST_EFFORT}, not {quoted(effort)}."
        )
    each: Any = bots if isinstance(bots, list | tuple) else [bots] * game.players
    Rollouts(game, ["random" if bots is None or names_learned(game, b) else b for b in each], seed)


def review(
    timeline: Timeline,
    seat: int | str,
    *,
    bots: Bots = None,
    seed: int = 0,
    effort: float = 1,
    jobs: int | None = None,
) -> Review:
    """A seat's mistakes along a timeline's line, judged by what it knew then, and its luck.

    It is exact where the game can be solved. Elsewhere `bots` play on: by default the game's best,
    or else the learned bot. `effort` scales the number of their games. In a notebook it returns at
    once, and shows as a panel that fills as mistakes are found.
    """
    from explorer.coach.reviewing.reviewer import Reviewer
    from explorer.match.coaching import Reviewing

    reviewer, game = Reviewer(timeline_for("review", timeline), seat), timeline.game
    _checked(game, bots, seed, effort)
    worker_count(jobs)
    if isinstance(bots, list | tuple):
        bots = with_learned(game, bots, jobs, fast=True)
    reviewing = Reviewing(reviewer, bots, seed, effort, jobs)
    if in_live_notebook():
        reviewing.start()
        return Review(reviewing)
    reviewer.solve()
    if reviewer.needs_bots:
        players = with_learned(game, usual_bots(game)[0] if bots is None else bots, jobs, fast=True)
        reviewer.sample(players, seed, effort, jobs)
    return Review(reviewing)


def hint(
    view: View[Any] | Timeline, *, bots: Bots = None, seed: int = 0, effort: float = 1
) -> "Hint":
    """A good move for the seat to move, by what it knows, and why. The arguments are `review`'s.

    A timeline stands for the view of the seat to move.
    """
    from explorer.coach.reviewing.hints import exact_hint, sampled_hint
    from explorer.coach.reviewing.judging import Judge, finished

    view = movers_view("hint", view)
    _checked(game := view.game, bots, seed, effort)
    if exact := finished(exact_hint(view)):
        return exact
    players = with_learned(game, usual_bots(game)[0] if bots is None else bots, fast=True)
    return finished(sampled_hint(view, Judge(game, players, seed, effort)))


def read_puzzles(path: str | PathLike[str], game: GameLike | None = None) -> Puzzles:
    """Open a file of puzzles. Those of a game of your own need that `game`."""
    from explorer.formats.puzzles import parse_puzzles

    def find(name: str) -> type[Game[Any]]:
        if game is not None and (own := class_of(game)).id == name:
            return own
        return of_record(name, 'name it as well: explorer.read_puzzles(path, game="my_game.py")')

    return Puzzles(parse_puzzles(read_text(path, MAX_BYTES), str(path), find))


def kept_puzzles(game: GameLike) -> Puzzles:
    """The puzzles that have been kept from reviews of a game, the newest first."""
    from explorer.formats.puzzles import kept

    puzzles, faults = kept(class_of(game))
    for fault in faults:
        warnings.warn(fault, stacklevel=2)
    return Puzzles(puzzles)
