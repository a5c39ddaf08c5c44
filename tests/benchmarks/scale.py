"""Time and peak memory at the usual size and at ten times that: python -m tests.benchmarks.scale

Each run has a process of its own. The time is the work's CPU time, after a warm-up on a small
size; the memory is the whole process's, libraries included.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from time import process_time

import explorer
from explorer.games.battle_chase.pools import standings
from tests.benchmarks.battle_chase import POSITIONS, thread
from tests.benchmarks.parts import sheet_json


def long_game(moves):
    timeline = explorer.load("pig", goal=1000, turn_limit=moves).start(1)
    while timeline.actor is not None:
        timeline.play("roll")
    return timeline


def record(moves, folder):
    long_game(moves).save(folder / "game.json")
    explorer.read(folder / "game.json")


def table(cells, _):
    rng, side = Random(1), round(cells**0.5)
    explorer.solve([[rng.randint(-9, 9) for _ in range(side)] for _ in range(side)])


WORK = {
    "games of tic-tac-toe": (
        10_000,
        lambda n, _: repr(explorer.simulate("tic-tac-toe", n, jobs=1)),
    ),
    "games of The Boss": (100, lambda n, _: repr(explorer.simulate("boss", n, "sensible", jobs=1))),
    "games in a report on Kuhn": (1000, lambda n, _: explorer.report("kuhn", games=n, jobs=1)),
    "moves played, saved and opened": (1000, record),
    "moves in a hand-out": (100, lambda n, to: explorer.export(long_game(n), to / "game.html")),
    "cells solved": (100, table),
    "parts read and written": (9000, lambda n, _: explorer.parse_parts(sheet_json(n)).to_text()),
    "posts settled": (1000, lambda n, _: standings(thread(n), POSITIONS)),
}


def measure(name, times):
    size, work = WORK[name]
    with tempfile.TemporaryDirectory() as folder:
        work(size // 10, Path(folder))
        start = process_time()
        work(size * times, Path(folder))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{process_time() - start:.3g} s, {megabytes:.0f} MB", end="")


def main():
    for name, (size, _) in WORK.items():
        command = [sys.executable, "-m", "tests.benchmarks.scale", name]
        usual, large = (subprocess.check_output([*command, n], text=True) for n in ("1", "10"))
        print(f"{size:,} {name}: {usual}; ten times as many: {large}", flush=True)


if __name__ == "__main__":
    measure(sys.argv[1], int(sys.argv[2])) if sys.argv[1:] else main()
