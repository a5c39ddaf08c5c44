"""Running the checks on a game, and the report of how they went."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from explorer.checks.brute_force import exact_beliefs
from explorer.checks.play import legality, random_play, uncited_rules
from explorer.checks.playouts import Fault, playout
from explorer.checks.secrecy import no_leaks, sound_worlds
from explorer.engine import Game, Timeline


class Result(NamedTuple):
    name: str
    status: str  # "passed", "failed", "warning" or "skipped"
    detail: str


@dataclass(frozen=True)
class CheckReport:
    """One result a check. It is true, and `ok`, when none failed."""

    game: str
    results: tuple[Result, ...]

    @property
    def ok(self) -> bool:
        return all(result.status != "failed" for result in self.results)

    def __bool__(self) -> bool:
        return self.ok

    def __getitem__(self, name: str) -> Result:
        return {result.name: result for result in self.results}[name]

    def __repr__(self) -> str:
        rows = (f"  {r.name:<9}{r.status:<8}{r.detail}" for r in self.results)
        return "\n".join([f"{self.game}: {'ok' if self.ok else 'FAILED'}", *rows])


def check(game: Game[Any], games: int = 6, seed: int = 0) -> CheckReport:
    if games < 1:
        raise ValueError(f"The checks need at least 1 game, not {games}.")

    @cache
    def played(of: Game[Any] = game) -> list[Timeline]:
        return [playout(of, seed + i) for i in range(games)]

    def hidden(test: Callable[[Game[Any], list[Timeline]], str]) -> tuple[str, str]:
        if not game.opening().zones():
            return "skipped", "The game has no cards."
        if test is not exact_beliefs:
            return "passed", test(game, played())
        if "tiny" not in game.presets:
            return "skipped", "The game has no tiny preset."
        tiny = type(game)(preset="tiny")
        return "passed", test(tiny, played(tiny))

    def coverage() -> tuple[str, str]:
        if uncited := uncited_rules(game, played()):
            return "warning", f"Random play never cited: {', '.join(uncited)}."
        return "passed", "Every rule was cited."

    tests: dict[str, Callable[[], tuple[str, str]]] = {
        "play": lambda: ("passed", random_play(game, played())),
        "legality": lambda: ("passed", legality(game, played())),
        "secrecy": lambda: hidden(no_leaks),
        "worlds": lambda: hidden(sound_worlds),
        "beliefs": lambda: hidden(exact_beliefs),
        "rules": coverage,
    }
    return CheckReport(game.title, tuple(Result(name, *_run(test)) for name, test in tests.items()))


def _run(test: Callable[[], tuple[str, str]]) -> tuple[str, str]:
    try:
        return test()
    except Fault as fault:
        return "failed", str(fault)
    except Exception as error:  # an author's bug is a finding, not a crash
        place = traceback.extract_tb(error.__traceback__)[-1]
        return "failed", f"{type(error).__name__}: {error} (in {place.name}, line {place.lineno})"
