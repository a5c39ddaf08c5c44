"""Running the checks on a game, and the report of how they went."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from textwrap import fill
from typing import Any, NamedTuple

from tqdm import tqdm

from explorer.authoring.checks.announcements import blind_seats, untold
from explorer.authoring.checks.brute_force import exact_beliefs
from explorer.authoring.checks.coverage import uncited_rules, why_uncited
from explorer.authoring.checks.direction import doubted_direction
from explorer.authoring.checks.faults import FailingGame, Fault
from explorer.authoring.checks.leaks import NamedCard
from explorer.authoring.checks.own_bots import own_bots
from explorer.authoring.checks.play import legality, random_play
from explorer.authoring.checks.playouts import Reach, playout
from explorer.authoring.checks.routes import shown_choice
from explorer.authoring.checks.secrecy import (
    misplaced_secret,
    no_leaks,
    no_plain_leaks,
    sound_worlds,
)
from explorer.authoring.checks.shortest import shortest
from explorer.authoring.checks.slips import short_deal, slips
from explorer.engine import Game, Timeline
from explorer.engine.play.sample_games import has_secrets
from explorer.system.source_lines import SourceLine, modules_of
from explorer.text.arguments import whole_number
from explorer.text.wording import unknown

WIDTH, INDENT = 100, 19
NO_CARDS = "skipped", "The game has no cards or secret moves."


class Result(NamedTuple):
    name: str
    status: str  # "passed", "failed", "warning" or "skipped"
    detail: str


@dataclass(frozen=True)
class CheckReport:
    """One result a check. It is true, and `ok`, when none failed."""

    game: str
    results: tuple[Result, ...]
    _examples: Mapping[str, FailingGame] = field(default_factory=dict, compare=False)

    @property
    def ok(self) -> bool:
        return all(result.status != "failed" for result in self.results)

    def __bool__(self) -> bool:
        return self.ok

    def __getitem__(self, name: str) -> Result:
        results = {result.name: result for result in self.results}
        if name not in results:
            raise unknown("check", name, results)
        return results[name]

    def example(self, name: str | None = None) -> Timeline:
        """The shortest game found that shows a check's failure, by default the first one's."""
        if not self._examples:
            raise ValueError("No check failed with a game to show.")
        if name is not None and name not in self._examples:
            raise unknown("failed check", name, self._examples)
        return self._examples[name or next(iter(self._examples))].timeline()

    def __repr__(self) -> str:
        rows = [f"{self.game}: {'ok' if self.ok else 'FAILED'}"]
        for result in self.results:
            text = "\n".join(map(_wrapped, result.detail.split("\n")))
            rows.append(f"  {result.name:<9}{result.status:<8}{text[INDENT:]}")
        if sum(result.status == "failed" for result in self.results) > 1:
            rows.append("Mend the first failure first: the others may follow from it.")
        return "\n".join(rows)


def _wrapped(line: str) -> str:
    margin = " " * INDENT
    if line.startswith(" "):  # the author's code
        return margin + line
    return fill(
        line, WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
    )


def _has_bots(game: Game[Any]) -> bool:
    with suppress(Exception):  # the check reports it
        return bool(game.bots())
    return True


def check(game: Game[Any], games: int, seed: int) -> CheckReport:
    games, seed = whole_number("games", games, 1), whole_number("seed", seed)
    if type(game).opening is not Game.opening:
        raise ValueError(f"{game.title} runs on another engine, so there is nothing here to check.")

    skipped: dict[str, str] = {}  # each with the check to mend first

    @cache
    def played(of: Game[Any] = game) -> list[Timeline]:
        try:
            return [playout(of, seed + i) for i in range(games)]
        except Fault as fault:
            raise shortest(fault) from None

    @cache
    def reach() -> Reach:
        return Reach.of(played())

    def play() -> tuple[str, str]:
        detail = random_play(game, played())
        return doubted_direction(game) or short_deal(played()) or ("passed", detail)

    def secrecy() -> tuple[str, str]:
        slips(played(), "secrecy")
        misplaced = misplaced_secret(played())
        if not has_secrets(game.opening()):
            return ("warning", misplaced) if misplaced else NO_CARDS
        try:
            no_plain_leaks(played())
        except NamedCard:
            if game._odds != "told":
                skipped.update(worlds="secrecy", beliefs="secrecy")
            raise
        detail, doubt = no_leaks(game, played(), reach())
        doubt = doubt or misplaced or shown_choice(played()) or blind_seats(played())
        return ("warning", doubt) if doubt else ("passed", detail)

    def worlds() -> tuple[str, str]:
        return (
            ("passed", sound_worlds(game, played(), reach()))
            if has_secrets(game.opening())
            else NO_CARDS
        )

    def beliefs() -> tuple[str, str]:
        if not has_secrets(game.opening()):
            return NO_CARDS
        result = "skipped", "The game has no tiny preset, so its odds were not compared in full."
        if "tiny" in game.presets:
            tiny = type(game)(preset="tiny")
            try:
                result = "passed", exact_beliefs(tiny, played(tiny))
            except Fault as fault:
                fault.what = f"With the tiny preset: {fault.what}"
                raise
        return ("warning", doubt) if (doubt := untold(played(), reach())) else result

    def coverage() -> tuple[str, str]:
        if uncited := uncited_rules(game, played()):
            why = why_uncited(game, played(), uncited)
            return "warning", f"Random play never cited: {', '.join(uncited)}.\n{why}"
        return "passed", "Every rule was cited."

    tests: dict[str, Callable[[], tuple[str, str]]] = {
        "play": play,
        "legality": lambda: ("passed", legality(game, played())),
        **({"bots": lambda: own_bots(game, games, seed)} if _has_bots(game) else {}),
        "secrecy": secrecy,
        "worlds": worlds,
        "beliefs": beliefs,
        "rules": coverage,
    }
    results, examples = [], {}
    bar = tqdm(tests.items(), leave=False, disable=None, bar_format="{l_bar}{bar}| {elapsed}")
    for name, test in bar:
        bar.set_description(f"Checking {name}")
        try:
            mend = skipped.get(name)
            status, detail = ("skipped", f"Mend {mend} first.") if mend else test()
        except Fault as fault:
            status, detail = "failed", str(fault)
            if name == "play":
                later = tests if fault.crash else ("secrecy", "worlds", "beliefs")
                skipped |= dict.fromkeys(later, "play")
            elif name == "bots":
                skipped.setdefault("secrecy", "bots")
            if fault.example:
                examples[name] = fault.example
        except Exception as error:  # an author's bug is a finding, not a crash
            line = SourceLine.raising(error, modules_of(game))
            status, detail = "failed", str(Fault(f"{type(error).__name__}: {error}", None, line))
        results.append(Result(name, status, detail))
    return CheckReport(game.title, tuple(results), examples)
