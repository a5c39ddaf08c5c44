"""Running a report's parts in turn, and summing up what they found."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import Any, NamedTuple

from explorer.analysis.simulation import Simulation, SimulationError
from explorer.analysis.simulation.cluster import Cluster, connected
from explorer.bots.lookup import names_learned
from explorer.bots.search.thinking import Search
from explorer.design.bench import GAMES, Bench, Cancelled, Failed
from explorer.design.headlines import KINDS, headlines
from explorer.design.learned_player import Pupil
from explorer.design.results import NOT_RUN, PROVISIONAL, UNSURE, Finding, Part
from explorer.design.sections import pace
from explorer.design.sections.cards import cards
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
from explorer.text.wording import counted, listed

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
    "cards": Plan("Card prices", OPTIONS, cards, True),
    "luck": Plan("Luck", PLAYERS, luck),
    "choices": Plan("Interesting choices", OPTIONS, choices),
    "moves": Plan("Restricted play", OPTIONS, restricted, needs=("choices",)),
    "styles": Plan("Styles", OPTIONS, styles),
    "drama": Plan("Drama", PLAYERS, drama),
    "ladder": Plan("Skill ladder", GAME, ladder),
    "labels": Plan("Weight class", OVERALL, labels, True, ("branching",)),
}
LEARNING = "learning"  # in the place of a part's name, while the bot learns
PREVIEWED, PREVIEW = ("seats", "length", "branching", "leads"), 100  # parts, and their games
SELF_PLAY = 4  # games of learning for each game of a main sample that is smaller than usual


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
        self.pupil: Pupil | None = None
        self._asked, self._unlearned = bots is not None, ""  # why it fell back on random play
        if names_learned(game, bots) or (bots is None and not game.bots()):
            small = games is not None and games < GAMES and bots is None
            self.pupil = (
                Pupil(game, SELF_PLAY * games, games / GAMES) if games and small else Pupil(game)
            )
        self.survey = Survey(self.bench, game, None if self.pupil else bots)
        self.done: Mapping[str, Part] = {}  # replaced, never changed
        self.provisional: Mapping[str, Part] = {}  # likewise
        self.previews = False  # whether a panel would show provisional parts
        self.at: str | None = LEARNING if self.pupil else self.wanted[0]  # the part being measured
        self.error: Exception | None = None

    def _tell(self) -> None:
        for watcher in self.watchers[:]:
            watcher()

    def run(self, jobs: int | None, cluster: Cluster) -> None:
        """Measure each part. After `cancel` or an interrupt, those that were finished are kept."""
        try:
            with nullcontext() if cluster is None else connected(cluster) as client:
                self.bench.jobs, self.bench.cluster = jobs, client
                if self.pupil:
                    self._learn(self.pupil)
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

    def _learn(self, pupil: Pupil) -> None:
        """Rules that break can't be learned. Random play then shows the fault as a finding."""
        bench = self.bench

        def follow() -> None:
            bench.done, bench.total = round(100 * pupil.progress), 100
            self._tell()

        if self.previews and not pupil.ready:
            self._preview()
        follow()  # or the bar would stay as full as the preview left it
        try:
            bot = pupil.learn(bench.jobs, bench.cluster, follow)
        except SimulationError as error:
            self.pupil, self._unlearned = None, str(error).splitlines()[0]
            self.survey = Survey(bench, self.game, "random")
        else:
            self.survey = Survey(bench, self.game, bot)

    def _preview(self) -> None:
        """A few parts from a little random play, to look at while the bot learns."""
        survey = Survey(self.bench, self.game, "random", min(PREVIEW, self.bench.games or PREVIEW))
        for name in (name for name in PREVIEWED if name in self.wanted):
            with suppress(Failed):
                part = PLANS[name].measure(survey)
                text = f"From random play, before a bot has learned the game. {part.text}"
                plot = None if isinstance(part.plot, Simulation) else part.plot
                shown = Part(PROVISIONAL, text, part.figures, (), part.basis, plot=plot)
                shown = replace(shown, name=name, title=PLANS[name].title)
                self.provisional = {**self.provisional, name: shown}

    def cancel(self) -> None:
        self.bench.cancel()
        if pupil := self.pupil:
            pupil.cancel()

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
        done, parts = {**self.provisional, **self.done}, {}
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
        from explorer.learning.bot import LearnedBot

        name, bot, pupil = self.survey.bot_name, self.survey.bot, self.pupil
        why = "" if self._asked or not pupil else "The game has no bots of its own. "
        if pupil and not pupil.bot:
            return f"{why}A bot {'is' if self.at else 'was'} learning it, by playing itself."
        if self._unlearned:
            why = f"No bot could learn the game, since it broke. {self._unlearned} "
        blind = (
            "follows rules of thumb. It can't find a strategy that its author didn't think of, "
            "and it neither learns nor adapts to its rivals."
        )
        if bot in RANDOM_BOTS.values():
            blind = (
                "has no plan, so it can't detect an edge or a strategy that takes skill to use. "
                "Where the full report can afford a search in its place, the part says so."
            )
        elif pupil:
            blind = pupil.account
        elif isinstance(bot, LearnedBot):
            blind = "learned this game by playing itself. It can miss a plan that it never tried."
        elif isinstance(bot, Search):
            blind = "looks one round ahead at most. It can't detect long plans, or bluffs."
        if start := self.survey.random_start:
            blind += (
                " The game has no luck, and the bots would repeat one game of it, so each game "
                f"begins with {counted(start, 'random move')}."
            )
        return (
            f"{why}Unless a part names others, every seat is played by the bot {name}, which "
            f"{blind} No bot can tell what is fun."
        )
