"""How long a whole game takes to export, and how large its hand-out is.

python -m tests.benchmarks.handouts [GAME ...]
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import explorer

SEEDS = range(3)


def whole_game(name, seed):
    """A game of the best rule-of-thumb bots; The Boss at its fullest table."""
    t = explorer.load(name, **({"players": 5} if name == "boss" else {})).start(seed)
    bot = next(iter(t.game.bots()), "random")
    while t.actor is not None:
        t.play(explorer.bot_move(t, bot))
    return t


def main(names):
    print("The longest of seeds 0 to 2. Seconds are the whole command's, Python's start included.")
    print(f"{'game':<14}{'steps':>6}  {'seat':<9}{'seconds':>8}{'MB':>7}")
    with tempfile.TemporaryDirectory() as folder:
        record, page = Path(folder, "game.json"), Path(folder, "game.html")
        for name in names:
            t = max((whole_game(name, seed) for seed in SEEDS), key=lambda t: len(t.line()))
            t.save(record)
            for seat in ("red", "referee"):
                words = ["export", record, "--seat", seat, "-o", page]
                start = time.perf_counter()
                subprocess.run(
                    [sys.executable, "-m", "explorer", *words], check=True, capture_output=True
                )
                seconds, size = time.perf_counter() - start, page.stat().st_size / 1e6
                print(f"{name:<14}{len(t.line()) - 1:>6}  {seat:<9}{seconds:>8.1f}{size:>7.2f}")


if __name__ == "__main__":
    main(sys.argv[1:] or explorer.catalogue())
