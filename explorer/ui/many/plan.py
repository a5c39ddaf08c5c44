"""A run of the Many games stage, as it stood in the form when Run was pressed."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from explorer.analysis.simulation import Study, study
from explorer.analysis.simulation.playing import Lineup
from explorer.analysis.simulation.study import MAX_GAMES
from explorer.bots.lookup import FAST, LEARNED, names_learned
from explorer.engine import Game, Options
from explorer.match.jobs import Job
from explorer.match.learned_bots import already_learned
from explorer.text.arguments import whole_number

if TYPE_CHECKING:
    from explorer.learning.bot import LearnedBot
    from explorer.learning.learner import Learner


class Plan:
    """One game to simulate, two to compare, or those of a `sweep`. `bots` is one, or one a seat.

    Players adapt to rules, so the name "learned" gives each game a bot of its own.
    """

    def __init__(
        self,
        variants: list[Game[Any]],
        bots: Any,
        games: int,
        seed: int,
        sweep: tuple[Game[Any], Mapping[str, list[Any]]] | None = None,
    ) -> None:
        self._variants, self._bots, self._seed, self._sweep = variants, bots, seed, sweep
        self._games = whole_number("games", games, 1, MAX_GAMES)
        self._learned: dict[Options, LearnedBot] = {}
        self._learner: Learner | None = None
        self.stage = "The bots are about to learn."
        self.unlearned: list[Game[Any]] = []
        for game in variants:
            if any(names_learned(game, bot) for bot in self._seats(game)):
                if bot := already_learned(game, LEARNED):
                    self._learned[game.options] = bot
                else:
                    self.unlearned.append(game)

    def _seats(self, game: Game[Any]) -> list[Any]:
        several = isinstance(self._bots, list)
        return self._bots[: game.players] if several else [self._bots] * game.players

    def learn(self, earlier: Job[Any] | None, job: Job[None]) -> None:
        from explorer.learning.cache import keep
        from explorer.learning.learner import Learner

        if earlier:
            earlier.ends_within(2)  # a cancelled run may still be stopping the workers
        for done, game in enumerate(self.unlearned):
            learner = self._learner = Learner(game)
            if job.cancelled:
                return

            def report(done: int = done, learner: Learner = learner) -> None:
                self.stage = f"Bot {done + 1} of {len(self.unlearned)} is learning."
                job.report((done + learner.progress) / len(self.unlearned))

            learner.watchers.append(report)
            report()
            bot = self._learned[game.options] = learner.run()
            keep(bot)

    def cancel(self) -> None:
        if self._learner:
            self._learner.cancel()

    def _lineup(self, game: Game[Any], _: object = None) -> Lineup:
        def seated(bot: Any) -> Any:
            if not names_learned(game, bot):
                return bot
            return self._learned[game.options].fast if bot == FAST else self._learned[game.options]

        return Lineup.of(game, [seated(bot) for bot in self._seats(game)])

    def study(self) -> Study[Any]:
        games, seed = self._games, self._seed
        if self._sweep:
            return study.sweeping(*self._sweep, self._bots, games, seed, lineup=self._lineup)
        a, *b = map(self._lineup, self._variants)
        if b:
            return study.comparison(a, b[0], games, seed)
        return Study([a.measuring(None)], lambda runs: runs[0], games, seed)
