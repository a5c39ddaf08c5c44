"""The design report on a game given by id, class or object."""

import sys
from collections.abc import Iterable
from os import PathLike
from textwrap import fill
from typing import TYPE_CHECKING, Any, Self

from explorer.analysis.simulation.cluster import Cluster
from explorer.api.finding import GameLike
from explorer.api.games import explore, load
from explorer.api.recorded_games import PlaytestReport, is_folder, playtest_report
from explorer.design.inquiry import GROUPS, PLANS, Inquiry
from explorer.design.results import NOT_RUN, UNSURE, Finding, Part
from explorer.engine import Bot
from explorer.match.jobs import Job
from explorer.system.saving import HTML, write_whole
from explorer.text.arguments import whole_number, without_options, worker_count
from explorer.text.wording import quoted, unknown

if TYPE_CHECKING:
    from explorer.ui.design.panel import ReportPanel

MAX_GAMES = 1_000_000


class Report:
    """A design report. Whatever reads its results waits for them; its panel shows them coming."""

    def __init__(self, inquiry: Inquiry, job: Job[None] | None = None) -> None:
        self.game, self._inquiry, self._job = inquiry.game, inquiry, job
        self._panel: ReportPanel | None = None

    def wait(self) -> Self:
        """Wait until it is finished or cancelled. An interrupt cancels it."""
        if self._job:
            self._job.wait()
        if self._inquiry.error:
            raise self._inquiry.error
        return self

    def cancel(self) -> None:
        """Stop, and keep the parts that are finished."""
        self._inquiry.cancel()

    @property
    def _finished(self) -> Inquiry:
        return self.wait()._inquiry

    @property
    def summary(self) -> str:
        """A few sentences on what most needs attention."""
        return " ".join(self._finished.summary())

    @property
    def findings(self) -> list[Finding]:
        """The gravest first."""
        return self._finished.findings()

    @property
    def parts(self) -> dict[str, Part]:
        return self._finished.parts()

    def __getitem__(self, name: str) -> Part:
        if name not in PLANS:
            raise unknown("part", name, PLANS)
        return self.parts[name]

    @property
    def complete(self) -> bool:
        """False if it was cancelled."""
        return self._finished.complete

    @property
    def clean(self) -> bool:
        """True if every part asked for is finished, with no finding and no "can't tell"."""
        unsure = any(part.status == UNSURE for part in self.parts.values())
        return self.complete and not unsure and not self.findings

    @property
    def weight(self) -> str | None:
        """The class: light, middle, heavy, or two of them. None if it is not known."""
        return self["labels"].facts.get("weight")

    @property
    def mind_sport(self) -> bool | None:
        """None if it is not known."""
        return self["labels"].facts.get("mind_sport")

    def save(self, path: str | PathLike[str]) -> None:
        """Write the report as one HTML file that needs no network."""
        from explorer.ui.design.page import ReportPage

        write_whole(path, ReportPage(self._finished).html(), HTML)

    def __str__(self) -> str:
        parts = self.parts
        lines = [f"Design report: {repr(self.game)[1:-1]}", fill(self.summary, 100)]
        for group in GROUPS:
            own = [p for n, p in parts.items() if PLANS[n].group == group and p.status != NOT_RUN]
            lines += ["", group.upper(), *map(repr, own)] * bool(own)
        return "\n".join([*lines, "", fill(self._inquiry.about_bots(), 100)])

    def __repr__(self) -> str:
        return f"<Design report: {repr(self.game)[1:-1]}>" if self._job else str(self)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        from explorer.ui.design.panel import ReportPanel

        if self._panel is None:
            self._panel = ReportPanel(self._inquiry, explore)
        return {**self._panel._repr_mimebundle_(**kwargs), "text/plain": repr(self)}


def prepared(
    game: GameLike,
    games: int | None = None,
    bots: str | Bot | None = None,
    seed: int = 0,
    jobs: int | None = None,
    *,
    full: bool = False,
    parts: str | Iterable[str] | None = None,
    cluster: Cluster = None,
) -> Inquiry:
    """A report that is ready to run. A ValueError says what is wrong with the request."""
    if not isinstance(full, bool):
        raise ValueError(f"full is True or False, not {quoted(full)}.")
    names = [name for name, plan in PLANS.items() if full or plan.quick]
    if parts is not None:
        names = (
            list(parts) if isinstance(parts, Iterable) and not isinstance(parts, str) else [parts]
        )
        for name in names or [""]:
            if not isinstance(name, str) or name not in PLANS:
                raise unknown("part", name, PLANS)
    if games is not None and (games := whole_number("games", games, 2)) > MAX_GAMES:
        raise ValueError(f"games must be at most {MAX_GAMES:,}, not {games:,}.")
    worker_count(jobs)
    game = load(game)
    listing = isinstance(bots, str) and "," in bots and bots not in game.bots()
    if listing or not (bots is None or isinstance(bots, str) or callable(bots)):
        raise ValueError(
            "A report plays the same bot in every seat, or the seats would not be equal. Name one "
            f"bot, not {quoted(bots)}. To set bots against each other, use simulate."
        )
    seed = whole_number("seed", seed)
    return Inquiry(game, names, games, bots, seed)


@without_options
def report(
    game: GameLike,
    games: int | None = None,
    bots: str | Bot | None = None,
    seed: int = 0,
    jobs: int | None = None,
    *,
    full: bool = False,
    parts: str | Iterable[str] | None = None,
    cluster: Cluster = None,
    records: str | PathLike[str] | None = None,
) -> Report | PlaytestReport:
    """Measure a game's balance, and say what most needs its designer's attention.

    The quick report covers seats, length, branching, leads, rules, stalls and card prices. `full`
    adds luck, choices, moves, styles, drama and the ladder; `parts` names just some. `games` sets
    the size of the main sample, and the others in proportion. `bots` is by default the game's best
    or, if it has none, one that first learns the game.
    In a notebook it returns at once, and shows as a panel that fills as the parts finish.
    Given a folder of records, or `records` of a game of your own, it sets people beside bots.
    """
    if records is not None or is_folder(game):
        return playtest_report(game, records, games, bots, seed, jobs, full, parts)
    inquiry = prepared(game, games, bots, seed, jobs, full=full, parts=parts, cluster=cluster)
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel"):
        inquiry.run(jobs, cluster)
        return Report(inquiry).wait()
    inquiry.previews = True
    return Report(inquiry, Job(lambda _: inquiry.run(jobs, cluster), inquiry.cancel))
