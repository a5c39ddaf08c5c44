"""This checkout beside another, as ratios of CPU time: python -m tests.benchmarks.releases FOLDER

Each plays in a process of its own, and the two take turns, so that both meet the same machine.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median

HERE = Path(__file__).parent
GAMES = {"boss": 8, str(HERE / "homestead" / "homestead.py"): 100}
PLAYER = """
import sys, time, explorer
for line in sys.stdin:
    seed, games, game = line.strip().split(" ", 2)
    start = time.process_time()
    played = explorer.simulate(game, int(games), lambda v, rng: rng.choice(v.legal()), int(seed), 1)
    print(played.length().value * played.games / (time.process_time() - start), flush=True)
"""


def player(folder):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"PYTHONPATH": str(folder)}
    return subprocess.Popen([sys.executable, "-c", PLAYER], cwd=folder, env=env, **pipes)


def rate(process, seed, games, game):
    print(seed, games, game, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main(other, rounds=31):
    with player(HERE.parents[1]) as ours, player(Path(other).resolve()) as theirs:
        for game, games in GAMES.items():
            seeds = range(int(rounds) + 1)
            rates = [[rate(each, n, games, game) for each in (ours, theirs)] for n in seeds][1:]
            ratios = [a / b for a, b in rates]
            print(
                f"{Path(game).stem}: {median(a for a, _ in rates):,.0f} decisions a second beside "
                f"{median(b for _, b in rates):,.0f}; {median(ratios):.2f} times "
                f"({min(ratios):.2f} to {max(ratios):.2f})"
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
