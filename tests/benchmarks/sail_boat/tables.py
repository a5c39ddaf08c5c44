"""Running trials side by side, and printing their figures as the docs' tables."""

from joblib import Parallel, delayed

import explorer
from explorer.games.sail_boat.trials import trial


def plan(preset, players, *bots, games, seed, strangers=None, **options):
    """A trial to run, of at least so many games, in which each seat is challenged as often."""
    game = explorer.load("sail-boat", preset, players=players, **options)
    games += -games % players
    return delayed(trial)(game, *bots, strangers=strangers, games=games, seed=seed)


def run(plans, jobs):
    return dict(zip(plans, Parallel(jobs, batch_size=1)(plans.values()), strict=True))


def points(e):
    """A difference of shares, in points."""
    return f"{100 * e.value:+.1f} ({100 * e.low:+.1f} to {100 * e.high:+.1f})"


def table(title, head, rows):
    print(f"\n{title}\n\n| {' | '.join(map(str, head))} |\n|{'---|' * len(head)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
