"""The design report's hits and false alarms: python -m tests.benchmarks.planted_faults

Each game has one planted fault and a fair twin. Any finding on a twin is a false alarm.
"""

import argparse
from time import process_time
from typing import NamedTuple

from explorer.analysis.statistics.estimates import rate
from explorer.design.inquiry import PLANS
from tests.design import genres, held_out, planted
from tests.design.quick import report_on

QUICK = [name for name, plan in PLANS.items() if plan.quick]


class Pair(NamedTuple):
    fair: type
    faulty: type
    kinds: tuple[str, ...]  # the findings that name the fault
    about: tuple[str, ...] = ("",)
    moves: bool = False  # whether restricted play runs too
    follow: tuple[str, ...] = ()  # other kinds that the fault makes true


SETS = {
    "Used in development": [
        Pair(planted.Taught, planted.HeadStart, ("seat edge",), ("Blue", "Red")),
        Pair(planted.Taught, planted.Nap, ("wasted",), ("nap",), True),
        Pair(genres.Golf, genres.LongFirstHole, ("runaway",)),
        Pair(genres.Flood, genres.Deluge, ("too hard",)),
        Pair(genres.Flood, genres.Puddle, ("too easy",)),
        Pair(genres.Heist, genres.SlipperyThief, ("role edge",), ("thief", "guard")),
        Pair(genres.Bookmaker, genres.LongOdds, ("seat edge",), ("Red", "Blue")),
    ],
    "Held out": [
        Pair(held_out.Pearls, held_out.NoSharks, ("dominant",), ("dive",), True, ("wasted",)),
        Pair(
            held_out.Skirmish, held_out.BluntSpear, ("wasted", "dominated"), ("draw spear",), True
        ),
        Pair(held_out.Regatta, held_out.PaintedSails, ("chrome",), ("jib", "reef"), True),
        Pair(held_out.Ducks, held_out.SittingDuck, ("seat edge",), ("Red",)),
        Pair(held_out.Auction, held_out.EldestHeir, ("seat edge",), ("Red", "Blue")),
        Pair(held_out.Crypt, held_out.DeathTrap, ("too hard",)),
        Pair(held_out.Siege, held_out.HighWalls, ("draws",)),
        Pair(held_out.Village, held_out.SleepyVillage, ("role edge",), ("wolf", "villager")),
    ],
}


def findings(game, pair, seed, games):
    parts = QUICK + ["moves"] * pair.moves
    report = report_on(game, games=games, seed=seed, parts=parts)
    return [(finding.kind, finding.about) for finding in report.findings]


def measured(pair, seeds, games):
    """For each seed: a hit, a false alarm on the twin, and a wrong finding beside the fault."""
    rows, wrong = [], set()
    for seed in seeds:
        faulty, fair = (findings(game, pair, seed, games) for game in (pair.faulty, pair.fair))
        hits = [each for each in faulty if each[0] in pair.kinds and each[1] in pair.about]
        strays = [each for each in faulty if each not in hits and each[0] not in pair.follow]
        rows.append((bool(hits), bool(fair), bool(strays)))
        wrong.update(fair, strays)
    hits, alarms, strays = map(sum, zip(*rows, strict=True))
    print(
        f"  {pair.faulty.__name__} ({pair.kinds[0]}): {hits} hits, {strays} with a wrong finding; "
        f"{pair.fair.__name__}: {alarms} false alarms",
        *sorted(wrong),
        flush=True,
    )
    return rows


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--games", type=int, default=400)
    args, first = parser.parse_args(), 0
    print(f"{args.games} games a report, {args.seeds} seeds a pair, each game's default bots")
    for title, pairs in SETS.items():
        print(title)
        rows = []
        for pair in pairs:  # each on other seeds, since some share a twin
            rows += measured(pair, range(first, first := first + args.seeds), args.games)
        names = "Hits", "False alarms", "Wrong findings beside a fault"
        for name, column in zip(names, zip(*rows, strict=True), strict=True):
            print(f"  {name}: {sum(column)} of {len(column)}, {rate(column):.0%}")
    print(f"CPU: {process_time():.0f} s")
