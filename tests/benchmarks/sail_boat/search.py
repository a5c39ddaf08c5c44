"""The search for a repair: a stage for each target, with successive halving inside it.

A stage varies a few options of the best rules so far. Its test gives each candidate a margin,
which is above 0 if the target is met. A margin counts only up to the stage's `enough`, so that
beyond it fewer changes win, and so does the designer's wish for different victory conditions.
"""

from collections.abc import Callable
from itertools import product
from statistics import fmean
from typing import NamedTuple

from joblib import Parallel, delayed

import explorer
from explorer.games.sail_boat.probes import Resetter, Staller
from explorer.games.sail_boat.trials import trial

FIRST_SEED = 100  # each rung has the next
START = {"turn_order": "seat order", "import_points": 2}
CHANGE, WISH = 0.01, 0.05  # what a changed option costs, and what the wish is worth


def load(rules, players):
    return explorer.load("sail-boat", players=players, **rules)


def pace(rules, laps, seed):
    """Games end, last 12 to 30 turns a player, have 3 trades a player, and seldom a reset."""
    margins = []
    for players in (4, 7):
        if margins and min(margins) < -0.5:  # hopeless, and often very long
            break
        table = trial(load(rules, players), games=laps * players, seed=seed)
        turns = table.turns().value
        margins += [table.trades().value / 3 - 1, turns / 12 - 1, 1 - turns / 30]
        margins += [0.5 - table.resets().value] * (table.resets().value > 0.5)
        margins += [table.ended().value - 0.99] * (table.ended().value < 0.99)
    return min(margins)


def seats(rules, laps, seed):
    """No seat is 5 points from its fair share."""
    tables = [trial(load(rules, n), games=laps * n, seed=seed) for n in (5, 6)]
    return 0.05 - max(abs(t.edge(seat).value) for t in tables for seat in range(t.game.players))


def edge(rules, laps, seed, *bots, **more):
    trials = (trial(load(rules, n), *bots, **more, games=laps * n, seed=seed) for n in (4, 7))
    return fmean(share for run in trials for share in run.edges())


def temptation(rules, laps, seed):
    """A raider beats traders. Without that, tit-for-tat would be best against everyone."""
    return edge(rules, laps, seed, "trader", "raider")


def styles(rules, laps, seed):
    """That, and tit-for-tat beats the raider, and the trader beats the stay-at-home."""
    return min(
        temptation(rules, laps, seed),
        -edge(rules, laps, seed, "tit-for-tat", "raider"),
        -edge(rules, laps, seed, "trader", "stay-at-home"),
        edge(rules, laps, seed, "stay-at-home", "trader", strangers="trader"),
    )


def everything(rules, laps, seed):
    """Those, unless the pace is lost or an exploiter gains more than 10 points."""
    gain = max(edge(rules, laps, seed, "trader", bot) for bot in (Resetter(), Staller()))
    flaw = min(pace(rules, laps // 2, seed), 0.1 - gain)
    return flaw if flaw < 0 else styles(rules, laps, seed)


class Stage(NamedTuple):
    name: str
    grid: dict[str, tuple]
    enough: float
    rungs: list[tuple[Callable, int, int]]  # the test, laps of the seats, candidates kept


STAGES = [
    Stage(
        "Pace",
        {
            "rounds": (0, 20),
            "fresh_imports": (False, True),
            "both_stances": (False, True),
            "back_to_stock": ("none", "all"),
            "unloading": ("never", "trades"),
            "gentle_ones": (False, True),
        },
        0.5,
        [(pace, 1, 4), (pace, 3, 1)],
    ),
    Stage(
        "Seats",
        {"turn_order": ("alternate groups", "seat order", "rotating start", "by lot")},
        0,
        [(seats, 15, 1)],
    ),
    Stage(
        "Styles",
        {
            "victory": ("same", "B sells", "B only sells"),
            "import_points": (2, 3),
            "surprise": (0, 2, 3),
            "unloading": ("trades", "all meetings"),
        },
        0.2,
        [(temptation, 2, 9), (styles, 2, 3), (everything, 4, 1)],
    ),
]


def merit(rules, margin, enough):
    draft = explorer.load("sail-boat").options
    changes = sum(value != getattr(draft, name) for name, value in rules.items())
    return min(margin, enough) - CHANGE * changes + WISH * (rules.get("victory", "same") != "same")


def halve(best, stage, seed, jobs):
    grid = [dict(zip(stage.grid, row, strict=True)) for row in product(*stage.grid.values())]
    for rung, (test, laps, kept) in enumerate(stage.rungs):
        margins = Parallel(jobs)(delayed(test)(best | c, laps, seed + rung) for c in grid)
        ranked = sorted(
            zip(grid, margins, strict=True),
            key=lambda row: (-merit(best | row[0], row[1], stage.enough), -row[1]),
        )
        print(f"\n{stage.name}: {len(grid)} candidates, {laps} laps, seed {seed + rung}")
        for place, (candidate, margin) in enumerate(ranked):
            print(f"{'kept' if place < kept else '':4} {margin:+.2f} {candidate}", flush=True)
        grid = [candidate for candidate, _ in ranked[:kept]]
    return best | grid[0]


def main(jobs):
    best, seed = START, FIRST_SEED
    for stage in STAGES:
        best = halve(best, stage, seed, jobs)
        seed += len(stage.rungs)
    same = load(best, 4).options == explorer.load("sail-boat", "repaired").options
    print(f"\nBest: {best}\nThat is {'' if same else 'not '}the preset `repaired`.")
