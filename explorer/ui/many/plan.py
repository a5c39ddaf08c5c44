"""A run of the Many games stage, as it stood in the form when Run was pressed."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from explorer.analysis.simulation import Study, study
from explorer.analysis.simulation.playing import Lineup
from explorer.analysis.simulation.study import MAX_GAMES
from explorer.bots.lookup import FAST, names_learned
from explorer.design.bench import Cancelled
from explorer.design.learned_player import Pupil
from explorer.engine import Game
from explorer.match.jobs import Job
from explorer.text.arguments import whole_number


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
        self._pupils = {
            game.options: Pupil(game)
            for game in variants
            if any(names_learned(game, bot) for bot in self._seats(game))
        }
        self.unlearned = [pupil for pupil in self._pupils.values() if not pupil.ready]
        self.stage = "The bots are about to learn."

    def _seats(self, game: Game[Any]) -> list[Any]:
        several = isinstance(self._bots, list)
        return self._bots[: game.players] if several else [self._bots] * game.players

    def learn(self, earlier: Job[Any] | None, job: Job[None]) -> None:
        def report() -> None:
            job.report(fmean(pupil.progress for pupil in self.unlearned))

        if earlier:
            earlier.ends_within(2)  # a cancelled run may still be stopping the workers
        try:
            for number, pupil in enumerate(self.unlearned, 1):
                self.stage = f"Bot {number} of {len(self.unlearned)} is learning."
                report()
                pupil.learn(None, None, report)
        except Cancelled:
            job.cancel()

    def cancel(self) -> None:
        for pupil in self.unlearned:
            pupil.cancel()

    def _lineup(self, game: Game[Any], _: object = None) -> Lineup:
        def seated(bot: Any) -> Any:
            learned = self._pupils[game.options].bot if names_learned(game, bot) else None
            return learned.fast if learned and bot == FAST else learned or bot

        return Lineup.of(game, [seated(bot) for bot in self._seats(game)])

    def study(self) -> Study[Any]:
        games, seed = self._games, self._seed
        if self._sweep:
            return study.sweeping(*self._sweep, self._bots, games, seed, lineup=self._lineup)
        a, *b = map(self._lineup, self._variants)
        if b:
            return study.comparison(a, b[0], games, seed)
        return Study([a.measuring(None)], lambda runs: runs[0], games, seed)
