"""The design report's speed, power and false alarms: python -m tests.benchmarks.report

`--full GAME...` times the full report instead, a part at a time.
"""

import argparse
from time import perf_counter

from explorer.analysis.statistics.estimates import rate
from explorer.api.design_report import prepared
from explorer.design.bench import GAMES
from tests.design import planted
from tests.design.quick import report_on


def timed(name, full, jobs):
    inquiry, times = prepared(name, jobs=jobs, full=full), {}
    start = perf_counter()

    def note():
        for part in inquiry.done:
            times.setdefault(part, perf_counter() - start)

    inquiry.watchers.append(note)
    inquiry.run(jobs, None)
    if inquiry.error:
        raise inquiry.error
    target = " (target 60 s)" * (name == "boss" and not full)
    print(
        f"{'Full' if full else 'Quick'} report on {name}, {inquiry.survey.main.run.games:,} games, "
        f"{jobs} workers with their start: {perf_counter() - start:.1f} s{target}"
    )
    print(f"  Parts done at: {', '.join(f'{part} {at:.1f}' for part, at in times.items())}")
    print(f"  {' '.join(inquiry.summary())}")


def alarms(game, seeds, **how):
    reports = (report_on(game, seed=seed, **how) for seed in range(seeds))
    return rate([float(bool(report.findings)) for report in reports])


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--full", nargs="+", metavar="GAME")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seeds", type=int, default=100)
    args = parser.parse_args()
    for name in args.full or ["boss"]:
        timed(name, bool(args.full), args.jobs)
    if not args.full and args.seeds:
        found = alarms(planted.Coin, args.seeds, parts="seats", games=GAMES)
        print(f"A 55:45 edge is found by {GAMES:,} games in {found:.0%} of {args.seeds} seeds")
        false = alarms(planted.Taught, args.seeds, games=GAMES)
        print(f"A fair game's quick report has a finding in {false:.0%} of {args.seeds} seeds")
