"""The runs that the Many games stage keeps, so that a new one never costs a finished one."""

from dataclasses import dataclass

from explorer.analysis.simulation import Comparison, Simulation, Sweep
from explorer.text.wording import listed

Results = Simulation | Comparison | Sweep
KEPT = 10  # runs, each of which holds all its games


@dataclass(eq=False)
class Run:
    """One press of Run. `results` is None until its first games are in."""

    number: int
    title: str  # of the game on the table
    about: str
    results: Results | None = None
    failure: Exception | None = None

    @property
    def complete(self) -> bool:
        return self.results is not None and self.results.complete


def _about(results: Results) -> str:
    if isinstance(results, Comparison):
        return results.change
    return f"sweep of {listed(results.options)}" if isinstance(results, Sweep) else "as it is"


class History:
    """The latest runs, oldest first. When there are too many, the unfinished ones go first."""

    def __init__(self) -> None:
        self.runs: list[Run] = []

    def begin(self, title: str, planned: Results) -> Run:
        run = Run(self.runs[-1].number + 1 if self.runs else 1, title, _about(planned))
        if len(self.runs) == KEPT:
            self.runs.remove(min(self.runs, key=lambda each: each.complete))
        self.runs.append(run)
        return run

    def last_complete(self) -> Run | None:
        return next((run for run in reversed(self.runs) if run.complete), None)
