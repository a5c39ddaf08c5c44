"""What a report is made of: parts, with their figures, findings and the games that show them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from explorer.analysis.simulation import Simulation
from explorer.analysis.simulation.measures import LENGTH, WIN, Measure
from explorer.analysis.simulation.playing import Lineup
from explorer.analysis.statistics.estimates import Estimate
from explorer.engine import Timeline
from explorer.text.tables import aligned
from explorer.text.wording import unknown

ATTENTION, UNSURE, CLEAN = "attention", "can't tell", "clean"
MEASURED, NO_MATTER, NOT_RUN = "measured", "does not apply", "not run"
PROVISIONAL = "provisional"
RATE, POINTS, NUMBER, CHANGE = "rate", "points", "number", "change"
BROKE = "Every game broke, so there is nothing to measure."


def written(estimate: Estimate, form: str = RATE) -> str:
    """A figure with its interval."""
    return Figure("", estimate, form).text


def below(estimate: Estimate, threshold: float) -> str:
    """The status of a figure that raised no finding: clean only if it is surely under the bar."""
    return CLEAN if estimate.high <= threshold else UNSURE


class Figure(NamedTuple):
    """A line of a part's table. A line with nothing to estimate has only its note."""

    name: str
    estimate: Estimate | None
    form: str = RATE
    note: str = ""
    seat: int | None = None  # whose colour it has
    mark: float | None = None  # what it is measured against
    unit: str = ""  # of a score

    def _written(self, write: Callable[[Measure, Estimate, bool], str]) -> str:
        measure = Measure(WIN if self.form in (RATE, POINTS) else LENGTH)
        return write(measure, self.estimate, self.form in (POINTS, CHANGE)) if self.estimate else ""

    @property
    def amount(self) -> str:
        amount = self._written(Measure.amount)
        return f"{amount} {self.unit}" if amount and self.unit else amount

    @property
    def interval(self) -> str:
        return self._written(Measure.interval)

    @property
    def text(self) -> str:
        return f"{self.amount} ({self.interval})" if self.interval else self.amount


class Dots(NamedTuple):
    """A plot of figures of one form, each with its interval."""

    title: str
    axis: str
    figures: Sequence[Figure]
    reading: str = ""
    margin: float = 0


class Curve(NamedTuple):
    """A plot of a chance at even shares of the game."""

    title: str
    axis: str
    points: Mapping[float, Estimate]
    reading: str
    mark: float


class Crosstable(NamedTuple):
    """A plot of each row's win rate against each column."""

    title: str
    names: Sequence[str]
    rates: Sequence[Sequence[Estimate]]
    reading: str


class Prices(NamedTuple):
    """A plot of each card's fair price against its price."""

    column: str
    cards: Sequence[tuple[str, float, Estimate, str]]  # a name, a price, a fair price, a verdict


class Exhibit(NamedTuple):
    """A game that shows something, after `step` of its moves."""

    lineup: Lineup
    seed: int
    moves: Sequence[str]
    step: int
    caption: str

    def timeline(self) -> Timeline:
        """The game, with the cursor at `step`. One that breaks stops short of the break."""
        game = self.lineup.game
        try:
            timeline = game.start(self.seed)
        except Exception:
            return game.start(self.seed, chance="manual")
        nodes = [timeline.node]
        for move in self.moves:
            try:
                timeline.play(move)
            except Exception:
                break
            nodes.append(timeline.node)
        timeline.jump(nodes[min(self.step, len(nodes) - 1)])
        return timeline


@dataclass(frozen=True)
class Finding:
    """Something that needs the designer's attention. `about` is a seat, a move or a rule."""

    kind: str
    about: str
    text: str
    exhibit: Exhibit = field(compare=False)
    gist: str = ""  # a few words for the summary, where `about` is not enough

    def timeline(self) -> Timeline:
        """A game that shows it, with the cursor at the place. `explorer.explore` opens it."""
        return self.exhibit.timeline()

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.kind}: {self.text}>"


@dataclass
class Part:
    """One measure, or a few that belong together. `part[name]` is a figure's estimate."""

    verdict: str  # its status if it has no finding
    text: str
    figures: Sequence[Figure] = ()
    findings: Sequence[Finding] = ()
    basis: str = ""
    limits: str = ""  # what its method can't detect
    plot: Dots | Curve | Crosstable | Prices | Simulation | None = None
    facts: dict[str, Any] = field(default_factory=dict)  # for the parts that come later
    name: str = ""
    title: str = ""

    @property
    def status(self) -> str:
        return ATTENTION if self.findings else self.verdict

    def __getitem__(self, name: str) -> Estimate:
        estimates = {figure.name: figure.estimate for figure in self.figures if figure.estimate}
        if name not in estimates:
            raise unknown(f"figure of {self.name}", name, estimates)
        return estimates[name]

    def __repr__(self) -> str:
        rows = aligned((figure.name, figure.text, figure.note) for figure in self.figures)
        lines = [self.text, *(f"! {finding}" for finding in self.findings), *rows, self.basis]
        return "\n  ".join([f"{self.title}: {self.status}", *filter(None, lines)])
