"""One run of card balance, from learning the game to the verdicts."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

from explorer.analysis.simulation.cluster import Cluster, connected
from explorer.design.bench import Bench, Cancelled, Failed
from explorer.design.headlines import headlines
from explorer.design.learned_player import PILOT, Pupil, fit_for_gifts
from explorer.design.prices.discovery import CHARGED, MOST_CARDS, shop_of
from explorer.design.prices.shop import prices_of
from explorer.design.prices.weighing import MOST_GAMES, Weighing, Weights
from explorer.design.results import UNSURE
from explorer.design.survey import Survey
from explorer.engine import Bot, Game
from explorer.text.wording import counted, listed, unknown

SELF_PLAY = 4  # games of learning for each that a card is allowed
LEARNING = 0.45  # of the progress bar


class Request(NamedTuple):
    """With no `bot`, one is learned. `games` is for each card."""

    column: str
    bot: str | Bot | None = None
    games: int | None = None
    seed: int = 0
    only: Sequence[str] = ()
    kind: str | None = None
    jobs: int | None = None
    cluster: Cluster = None


def asked_of(every: Sequence[str], only: Sequence[str]) -> list[str]:
    for name in only:
        if name not in every:
            raise unknown("card", name, every[:MOST_CARDS])
    names = [name for name in every if not only or name in only]
    if len(names) > MOST_CARDS:
        raise ValueError(
            f"At most {MOST_CARDS} cards are weighed in one run, not {len(names):,}. Name some of "
            "them, with only=[...] or --only."
        )
    return names


class Audit:
    """Any thread may read it, or cancel it. `fresh` makes the bot learn with the request's seed."""

    def __init__(
        self, game: Game[Any], request: Request, *, pairs: bool = True, fresh: bool = False
    ) -> None:
        self.game, self.request, self._pairs = game, request, pairs
        if request.column not in ("", CHARGED):  # before any game is played
            asked_of(list(prices_of(game, request.column)), request.only)
        self.shop = shop_of(game, request.column, request.kind)
        self.names = asked_of(self.shop.names, request.only)
        self.watchers: list[Callable[[], None]] = []
        self.bench = Bench(request.seed, None, self._tell)
        games = request.games
        effort = (games or MOST_GAMES) / MOST_GAMES
        self.pupil = Pupil(game, games and SELF_PLAY * games, effort, request.seed * fresh, False)
        self.stage: str | None = "Starting"  # None once it has stopped
        self.bot_name, self.complete = "", False
        self.error: Exception | None = None
        self._weighing: Weighing | None = None
        self._span: tuple[float, float] | None = None
        self._own_bot = False  # whether the pupil's bot plays
        self._learning = 0.0  # its share of the work

    @property
    def weights(self) -> Weights | None:
        return self._weighing.weights if self._weighing else None

    @property
    def progress(self) -> float:
        if self._span is None:
            return self._learning * self.pupil.progress
        start, end = self._span
        done = start + (end - start) * self.bench.done / self.bench.total
        return self._learning + (1 - self._learning) * done

    def _tell(self) -> None:
        for watcher in self.watchers[:]:
            watcher()

    def _reach(self, stage: str, start: float, end: float) -> None:
        self.stage, self._span, self.bench.done = stage, (start, end), 0
        self._tell()

    def run(self) -> None:
        """After `cancel` or an interrupt, the verdicts so far are kept."""
        request, bench = self.request, self.bench
        try:
            with nullcontext() if request.cluster is None else connected(request.cluster) as client:
                bench.jobs, bench.cluster, bot = request.jobs, client, request.bot
                if bot is None:
                    self.stage, self._learning = (
                        "Learning the game",
                        LEARNING * (not self.pupil.ready),
                    )
                    bot = self.pupil.learn(request.jobs, client, self._tell)
                survey = fit_for_gifts(Survey(bench, self.game, bot, PILOT))
                self.bot_name = survey.bot_name
                self._own_bot = self.request.bot is None and survey.bot is bot
                self._weighing = Weighing(
                    survey, self.shop, self.names, request.games, 1, self._reach
                )
                self._weighing.weigh()
                if self._pairs:
                    self._weighing.pair()
                self.complete = True
        except (Cancelled, KeyboardInterrupt):
            self.cancel()
        except Failed as error:
            self.error = ValueError(f"The cards could not be weighed. {error}.")
        except Exception as error:
            self.error = error
        finally:
            self.stage, bench.cluster = None, None
            self._tell()

    def cancel(self) -> None:
        self.pupil.cancel()
        self.bench.cancel()

    def summary(self) -> list[str]:
        lines = summary_of(self.weights) if self.weights else []
        stopped = not (self.stage or self.complete or self.error)
        return lines + ["It was stopped before it had finished."] * stopped

    def basis(self) -> str:
        if not (weights := self.weights):
            return ""
        learned = f", which {self.pupil.account}" if self._own_bot else "."
        unfinished = f" Unfinished: {weights.unfinished:,}."
        prices = ""
        if self.request.column == CHARGED:
            found = f"The prices are what the rules charge in {self.shop.column}. "
            prices = found if self.shop.column else "No fixed prices were found in the rules. "
        return (
            f"{prices}About {weights.games:,} games, seed {self.request.seed}. "
            f"Brackets are 95% intervals. Every seat is played by the bot {self.bot_name}{learned}"
        ) + unfinished * bool(weights.unfinished)


def summary_of(weights: Weights) -> list[str]:
    unsure = [name for name, card in weights.cards.items() if card.verdict == UNSURE]
    lines = headlines(weights.findings)
    if not lines:
        priced = "is fairly priced" if weights.lab.shop.column else "has its place"
        lines = ["No fault was found." if unsure else f"Every card {priced}, for these bots."]
    if unsure:
        lines.append(
            f"Can't tell: {listed(unsure) if len(unsure) < 7 else counted(len(unsure), 'card')}."
        )
    return lines
