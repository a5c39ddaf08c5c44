"""Card balance for a game given by id, class or object."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from textwrap import fill
from typing import TYPE_CHECKING, Any, Self

from explorer.analysis.simulation.cluster import Cluster
from explorer.analysis.simulation.study import in_live_notebook
from explorer.api.finding import GameLike
from explorer.api.games import explore, load
from explorer.bots.lookup import find_bot, names_learned
from explorer.design.results import Finding
from explorer.engine import Bot, Game
from explorer.engine.rules.card_lists import UnknownCard
from explorer.match.jobs import Job
from explorer.text.arguments import whole_number, without_options, worker_count
from explorer.text.wording import quoted, unknown

if TYPE_CHECKING:
    import pandas

    from explorer.design.prices.audit import Audit
    from explorer.design.prices.pairs import Synergy
    from explorer.design.prices.repricing import Repricing
    from explorer.design.prices.verdicts import CardResult
    from explorer.design.prices.weighing import Weights
    from explorer.ui.design.balance import BalancePanel

MAX_GAMES = 100_000


def _started(run: Callable[[], None], cancel: Callable[[], None]) -> Job[None] | None:
    """A notebook goes on while the work is done. Anywhere else, it is done here and now."""
    if in_live_notebook():
        return Job(lambda _: run(), cancel)
    run()
    return None


class Balance(Mapping[str, "CardResult"]):
    """Each card's result by its name. Whatever reads them waits; the panel shows them coming."""

    def __init__(self, audit: "Audit", job: Job[None] | None = None) -> None:
        self.game, self._audit, self._job = audit.game, audit, job
        self._panel: BalancePanel | None = None

    def wait(self) -> Self:
        """Wait until it is finished or cancelled. An interrupt cancels it."""
        if self._job:
            self._job.wait()
        if self._audit.error:
            raise self._audit.error
        return self

    def cancel(self) -> None:
        """Stop, and keep the verdicts so far."""
        self._audit.cancel()

    @property
    def _weights(self) -> "Weights":
        if (weights := self.wait()._audit.weights) is None:
            raise ValueError("It was stopped before any card had been weighed.")
        return weights

    def __getitem__(self, name: str) -> "CardResult":
        if name not in self:
            raise UnknownCard(str(unknown("card", name, self)))
        return self._weights.cards[name]

    def __contains__(self, name: object) -> bool:
        return name in self._audit.names

    def __iter__(self) -> Iterator[str]:
        return iter(self._audit.names)

    def __len__(self) -> int:
        return len(self._audit.names)

    @property
    def complete(self) -> bool:
        """False if it was cancelled."""
        return self.wait()._audit.complete

    @property
    def summary(self) -> str:
        return " ".join(self.wait()._audit.summary())

    @property
    def findings(self) -> Sequence[Finding]:
        """The gravest first."""
        return self._weights.findings

    @property
    def pairs(self) -> Sequence["Synergy"]:
        """Cards that are worth more together. Each pair has `.cards` and `.extra`."""
        return self._weights.pairs or ()

    def suggest_prices(self) -> "Suggestion":
        """Search for a sheet in which every card is used and none dominates. No file is changed."""
        from explorer.design.prices.repricing import Repricing

        repricing = Repricing(self.wait()._audit)
        if self._panel:
            self._panel.follow(repricing)
        return Suggestion(repricing, _started(repricing.run, repricing.cancel))

    def to_frame(self) -> "pandas.DataFrame":
        """A row for each card, with the ends of each figure's interval."""
        import pandas

        from explorer.design.prices.tables import records

        return pandas.DataFrame(records(self._weights)).set_index("card")

    def __str__(self) -> str:
        from explorer.design.prices.tables import text_lines

        audit = self.wait()._audit
        lines = [f"Card balance: {repr(self.game)[1:-1]}", fill(self.summary, 100)]
        if audit.weights:
            lines += ["", *text_lines(audit.weights), "", fill(audit.basis(), 100)]
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Card balance: {repr(self.game)[1:-1]}>" if self._job else str(self)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from explorer.ui.design.balance import BalancePanel

        self._panel = self._panel or BalancePanel.of(self._audit, explore)
        return {**self._panel._repr_mimebundle_(**kwargs), "text/plain": repr(self)}


class Suggestion:
    """New prices, and how they did on fresh seeds. Whatever reads them waits."""

    def __init__(self, repricing: "Repricing", job: Job[None] | None = None) -> None:
        self._repricing, self._job = repricing, job
        self._panel: BalancePanel | None = None

    @property
    def _finished(self) -> "Repricing":
        if self._job:
            self._job.wait()
        if self._repricing.error:
            raise self._repricing.error
        return self._repricing

    def cancel(self) -> None:
        """Stop, and keep the last prices that were checked."""
        self._repricing.cancel()

    @property
    def changes(self) -> dict[str, tuple[float, float]]:
        """Each changed card's old price and its new one."""
        return self._finished.changes

    @property
    def game(self) -> Game[Any]:
        """The game at the new prices."""
        return self._finished.game

    @property
    def balance(self) -> Balance:
        """The check of the new prices."""
        return Balance(self._finished.last)

    @property
    def confirmed(self) -> bool:
        """Whether that check found no card too cheap, too dear or unused."""
        return self._finished.confirmed

    def save(self) -> str:
        """Write the changed cells into the sheet's own file, and say what was done."""
        from explorer.ui.design.new_prices import save_prices

        return save_prices(self._finished.cells())

    def __str__(self) -> str:
        from explorer.design.prices.tables import change_lines

        repricing = self._finished
        return "\n".join([fill(" ".join(repricing.summary()), 100), *change_lines(repricing)])

    def __repr__(self) -> str:
        return (
            f"<Suggested prices: {repr(self._repricing.first.game)[1:-1]}>"
            if self._job
            else str(self)
        )

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from explorer.ui.design.balance import BalancePanel

        if self._panel is None:
            self._panel = BalancePanel.of(self._repricing.first, explore)
            self._panel.follow(self._repricing)
        return {**self._panel._repr_mimebundle_(**kwargs), "text/plain": repr(self)}


def prepared(game: GameLike, price: str | None = "cost", **how: Any) -> "Audit":
    """A run that is ready to start, from `balance`'s arguments. A ValueError says what is wrong."""
    from explorer.design.prices.audit import Audit, Request
    from explorer.design.prices.discovery import price_column

    game, bots = load(game), how.pop("bots", None)
    asked = Request("", **how)
    seed, games, only = whole_number("seed", asked.seed), asked.games, asked.only
    games = None if games is None else whole_number("games", games, 20, MAX_GAMES)
    worker_count(asked.jobs)
    if names_learned(game, bots):
        bots = None
    elif bots is not None and not (isinstance(bots, str) or callable(bots)):
        raise ValueError(f"bots is one bot, which plays every seat, not {quoted(bots)}.")
    elif bots is not None:
        find_bot(game, bots)
    names = list(only) if isinstance(only, Iterable) and not isinstance(only, str) else [only]
    column = price_column(game, price)
    return Audit(game, asked._replace(column=column, bot=bots, games=games, seed=seed, only=names))


@without_options
def balance(
    game: GameLike,
    price: str | None = "cost",
    seed: int = 0,
    *,
    games: int | None = None,
    bots: str | Bot | None = None,
    only: str | Iterable[str] = (),
    kind: str | None = None,
    jobs: int | None = None,
    cluster: Cluster = None,
) -> Balance:
    """Say of each card whether it is too cheap or too dear, and what it should cost.

    A bot learns the game. Each card is then banned, and given away, to see what it is worth.
    `price` is the card list's column. With no card list, the prices are what the rules charge.
    With None, or if they charge none, the things that moves name are judged against each other.
    `games` is about how many each card gets.
    In a notebook it returns at once, and shows as a panel that fills as the verdicts come.
    """
    audit = prepared(
        game,
        price,
        seed=seed,
        games=games,
        bots=bots,
        only=only,
        kind=kind,
        jobs=jobs,
        cluster=cluster,
    )
    job = _started(audit.run, audit.cancel)
    return Balance(audit, job) if job else Balance(audit).wait()
