"""What `learn` gives: a bot, with an account of how good it became."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from os import PathLike
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.analysis.simulation.cluster import Cluster
from explorer.bots.learned.layout import Layout
from explorer.bots.learned.policy import Policy
from explorer.bots.learned.table import Table
from explorer.bots.learned.thinking import Thinker
from explorer.bots.lookup import FAST, LEARNED
from explorer.engine import Game, View
from explorer.learning.probes import kinds_of_move
from explorer.learning.trials import WINS, Trial
from explorer.system.saving import JSON, write_whole
from explorer.text.wording import counted

if TYPE_CHECKING:
    from explorer.learning.guide import Guide
    from explorer.learning.strategies import Strategies

SOLVED, SETTLED, IMPROVING, UNCLEAR, CANCELLED = (
    "solved", "settled", "improving", "unclear", "cancelled"
)  # fmt: skip
STATUSES = {
    SOLVED: "The game was small enough to solve, so this is best play.",
    SETTLED: "It stopped early, as it had stopped improving.",
    IMPROVING: "It was still improving when its games ran out, so more games should help.",
    UNCLEAR: "Its last {games} brought no clear gain, though more may still help.",
    CANCELLED: "It was stopped before it had finished, and this is the best so far.",
}
NEVER_WON = (
    "It won none of its trials. If the game has no score, a method scores(s) that measures "
    "progress toward the win gives it something to learn from."
)


class Point(NamedTuple):
    """A point of the learning curve: trials against a fixed rival, and against the point before."""

    games: int
    yardstick: Trial
    earlier: Trial | None  # the first point is of the untrained network


@dataclass(frozen=True, eq=False, repr=False)
class LearnedBot:
    """A bot like any other: call it with a view and a generator."""

    game: Game[Any]
    player: Table | Policy | Thinker
    layout: Layout
    games: int  # of self-play
    seed: int
    status: str
    curve: tuple[Point, ...]
    strength: tuple[Trial, ...]
    longest: int  # decisions, at which its trials cut a game off
    game_work: float  # of one game in which it takes every seat
    fast_work: float  # likewise, of its fast form
    pruned: Policy | None = None  # a network that reads less than its own, for that form
    challenges: tuple[Trial, ...] = ()
    failures: tuple[str, ...] = ()  # of trials against the game's own bots
    name: str = field(default=LEARNED)

    def __call__(self, view: View[Any], rng: Random) -> str:
        if isinstance(self.player, Table) and self._is_lost(self.player, view):
            raise ValueError(
                f"It solved {repr(self.game)[1:-1]}, and has no move for this turn of "
                f'{repr(view.game)[1:-1]}. With bots="learned", each game gets its own bot.'
            )
        return self.player(view, rng)

    def _is_lost(self, table: Table, view: View[Any]) -> bool:
        """Whether other rules have led to a turn that the table lacks."""
        own, other = self.game, view.game
        limit = {"turn_limit": other.options.turn_limit}
        same = own is other or (
            own.id == other.id and vars(own.options) | limit == vars(other.options)
        )
        return not same and len(view.legal()) > 1 and not table.mix_at(view)

    @property
    def __name__(self) -> str:
        return self.name

    def _refuse_if_strange(self, game: Game[Any]) -> None:
        """It may be seated at a variant of its game, but not at one with none of its moves."""
        if game.id == self.game.id or not (kinds := kinds_of_move(game)):
            return
        if kinds.isdisjoint([*self.layout.questions, *kinds_of_move(self.game)]):
            raise ValueError(
                f"The bot `{self.name}` was made for {self.game.title}, and knows none of the "
                f"moves of {game.title}. Give that game a bot of its own with explorer.learn."
            )

    @property
    def quick_player(self) -> Table | Policy:
        return self.player.policy if isinstance(self.player, Thinker) else self.player

    @cached_property
    def fast(self) -> "LearnedBot":
        """For thousands of games: it does not search, and skips what hardly sways its choices."""
        if (player := self.pruned or self.quick_player) is self.player:
            return self
        strength, challenges = (
            tuple(replace(trial, fast=False) for trial in trials if trial.fast)
            for trials in (self.strength, self.challenges)
        )
        return replace(
            self,
            player=player,
            pruned=None,
            strength=strength,
            challenges=challenges,
            game_work=self.fast_work,
            name=FAST,
        )

    def called(self, name: str) -> "LearnedBot":
        """The same bot under another name, by which results tell it from other learned ones."""
        return replace(self, name=name)

    def odds(self, view: View[Any]) -> dict[str, Fraction]:
        """The chance of each move, for odds that assume this bot. A search is left out of it."""
        return self.quick_player.odds(view)

    @property
    def method(self) -> str:
        if isinstance(self.player, Thinker):
            return self.player.method
        if isinstance(self.player, Table):
            return "a table of best play"
        if tricks := self.player.tricks:
            return f"networks that practised {tricks.hands:,} hands in a model of its tricks"
        return "a network's priorities"

    @cached_property
    def guide(self) -> "Guide":
        """Its strategy in sentences, from some games that it plays when this is first read."""
        from explorer.learning.guide import guide_to

        return guide_to(self)

    def strategies(
        self, games: int = 200, seed: int = 0, jobs: int | None = None, cluster: Cluster = None
    ) -> "Strategies":
        """Other ways to play that do about as well, and the payoff table among them."""
        from explorer.learning.strategies import strategies_near

        return strategies_near(self, games, seed, jobs, cluster)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as JSON, for `explorer.read_bot`."""
        from explorer.learning.files import bot_text

        write_whole(path, bot_text(self), JSON)

    def __getstate__(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in self.__dataclass_fields__}

    def __repr__(self) -> str:
        learned = f", from {counted(self.games, 'game')} against itself with seed {self.seed}"
        checked = max((point.games for point in self.curve if point.games < self.games), default=0)
        lines = [
            f"A bot for {repr(self.game)[1:-1]}, which plays by {self.method}"
            f"{learned * bool(self.games)}.",
            STATUSES[self.status].format(games=counted(self.games - checked, "game")),
        ]
        if self.strength and all(t.unit == WINS and not t.result.value for t in self.strength):
            lines.append(NEVER_WON)
        trials = (f"{trial!r}." for trial in (*self.strength, *self.challenges))
        return "\n".join([*lines, *trials, *self.failures])
