"""Running a report's parts in turn, and summing up what they found."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any, NamedTuple

from explorer.analysis.simulation.cluster import Cluster, connected
from explorer.bots.lookup import FAST, LEARNED
from explorer.bots.search.thinking import Search
from explorer.design.bench import Bench, Cancelled, Failed
from explorer.design.headlines import KINDS, headlines
from explorer.design.results import NOT_RUN, UNSURE, Finding, Part
from explorer.design.sections import pace
from explorer.design.sections.choices import choices
from explorer.design.sections.coverage import coverage
from explorer.design.sections.drama import drama
from explorer.design.sections.labels import labels
from explorer.design.sections.ladder import ladder
from explorer.design.sections.leads import leads
from explorer.design.sections.luck import luck
from explorer.design.sections.restricted import restricted
from explorer.design.sections.seats import seats
from explorer.design.sections.stalls import stalls
from explorer.design.sections.styles import styles
from explorer.design.survey import Survey
from explorer.engine import Bot, Game
from explorer.engine.play.random_bots import RANDOM_BOTS
from explorer.text.wording import listed

PLAYERS, GAME, OPTIONS = "Player against player", "Player against game", "Option against option"
OVERALL = "The game as a whole"
GROUPS = {
    PLAYERS: "Neither the seat nor luck should decide, and a lead should not be the end of it.",
    GAME: "Learning should pay, with no chores and no way to get stuck.",
    OPTIONS: "Every move, style and rule should have its moment, and none outclass the rest.",
    OVERALL: "",
}


class Plan(NamedTuple):
    title: str
    group: str
    measure: Callable[..., Part]
    quick: bool = False
    needs: tuple[str, ...] = ()  # parts whose facts it reads


PLANS = {  # in the order in which they run
    "seats": Plan("Seat balance", PLAYERS, seats, True),
    "length": Plan("Length", GAME, pace.length, True),
    "branching": Plan("Branching", GAME, pace.branching, True),
    "leads": Plan("Lead changes", PLAYERS, leads, True),
    "rules": Plan("Rule coverage", OPTIONS, coverage, True),
    "stalls": Plan("Stalls", GAME, stalls, True),
    "luck": Plan("Luck", PLAYERS, luck),
    "choices": Plan("Interesting choices", OPTIONS, choices),
    "moves": Plan("Restricted play", OPTIONS, restricted, needs=("choices",)),
    "styles": Plan("Styles", OPTIONS, styles),
    "drama": Plan("Drama", PLAYERS, drama),
    "ladder": Plan("Skill ladder", GAME, ladder),
    "labels": Plan("Weight class", OVERALL, labels, True, ("branching",)),
}


class Inquiry:
    """A report as far as it has got. Any thread may read it, or cancel it."""

    def __init__(
        self,
        game: Game[Any],
        names: list[str],
        games: int | None,
        bots: str | Bot | None,
        seed: int,
    ) -> None:
        game.opening()  # a game that can't even be set up is an error, and not a finding
        wanted = {*names, *(need for name in names for need in PLANS[name].needs)}
        wanted |= {"stalls"} if "length" in wanted else set()  # it says why games don't end
        self.game, self.wanted = game, [name for name in PLANS if name in wanted]
        self.watchers: list[Callable[[], None]] = []
        self.bench = Bench(seed, games, self._tell)
        self.survey = Survey(self.bench, game, bots)
        self.done: Mapping[str, Part] = {}  # replaced, never changed
        self.at: str | None = self.wanted[0]  # the part being measured
        self.error: Exception | None = None

    def _tell(self) -> None:
        for watcher in self.watchers[:]:
            watcher()

    def run(self, jobs: int | None, cluster: Cluster) -> None:
        """Measure each part. After `cancel` or an interrupt, those that were finished are kept."""
        try:
            with nullcontext() if cluster is None else connected(cluster) as client:
                self.bench.jobs, self.bench.cluster = jobs, client
                for name in self.wanted:
                    self.at, self.bench.done = name, 0
                    self._tell()
                    part = self._measure(PLANS[name])
                    part.name, part.title = name, PLANS[name].title
                    self.done = {**self.done, name: part}
        except (Cancelled, KeyboardInterrupt):
            self.bench.cancel()
        except Exception as error:
            self.error = error
        finally:
            self.at, self.bench.cluster = None, None
            self._tell()

    def cancel(self) -> None:
        self.bench.cancel()

    def _measure(self, plan: Plan) -> Part:
        if self.bench.cancelled:
            raise Cancelled
        try:
            if not plan.quick and self.survey.stuck:
                return Part(UNSURE, "Too few games end to measure this. See Stalls.")
            return plan.measure(self.survey, *[self.done] * bool(plan.needs))
        except Failed as error:
            return Part(UNSURE, f"It could not be measured. {error}.")

    @property
    def complete(self) -> bool:
        return len(self.done) == len(self.wanted)

    def parts(self) -> dict[str, Part]:
        """Every part in reading order, with a stand-in for each that has not been measured."""
        done, parts = self.done, {}
        for group in GROUPS:
            for name, plan in PLANS.items():
                if plan.group == group:
                    why = "The full report measures this."
                    if name in self.wanted:
                        why = "Still to come." if self.at else "The report stopped before this."
                    parts[name] = done.get(name) or Part(NOT_RUN, why, name=name, title=plan.title)
        return parts

    def findings(self) -> list[Finding]:
        found = [finding for part in self.done.values() for finding in part.findings]
        return sorted(found, key=lambda finding: list(KINDS).index(finding.kind))

    def summary(self) -> list[str]:
        """A few plain sentences on what most needs attention, and on what is still unknown."""
        done, findings = self.done, self.findings()
        unsure = [part.title.lower() for part in done.values() if part.status == UNSURE]
        lines = headlines(findings)
        if done and not findings:
            sure = self.complete and not unsure
            lines.append(
                "Nothing that was measured needs attention."
                if sure
                else "No fault was found, but that is not yet a clean report."
            )
        if unsure:
            lines.append(f"Can't tell yet: {listed(unsure)}.")
        if not self.at and not self.complete:
            lines.append(f"It was stopped after {len(done)} of {len(self.wanted)} parts.")
        if left := [plan.title.lower() for n, plan in PLANS.items() if n not in self.wanted]:
            lines.append(f"The full report also looks at {listed(left)}.")
        return lines

    def about_bots(self) -> str:
        """Which bots played, and what they can't detect."""
        name, bot = self.survey.bot_name, self.survey.bot
        blind = (
            "follows rules of thumb. It can't find a strategy that its author didn't think of, "
            "and it neither learns nor adapts to its rivals."
        )
        if bot in RANDOM_BOTS.values():
            blind = (
                "has no plan, so it can't detect an edge or a strategy that takes skill to use. "
                "Where the full report can afford a search in its place, the part says so."
            )
        elif name in (LEARNED, FAST) and name not in self.game.bots():
            blind = "learned this game by playing itself. It can miss a plan that it never tried."
        elif isinstance(bot, Search):
            blind = "looks one round ahead at most. It can't detect long plans, or bluffs."
        return (
            f"Unless a part names others, every seat is played by the bot {name}, which {blind} "
            "No bot can tell what is fun."
        )
