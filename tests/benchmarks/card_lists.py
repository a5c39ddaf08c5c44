"""How long a sheet of 2,000 cards takes: python -m tests.benchmarks.card_lists"""

import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.cards.market import RULES

CARDS = 2000


def rows():
    rng = random.Random(0)
    yield ["Name", "Cost", "Count", "Victory points", "Attack", "Rate", "Type", "Text"]
    for n in range(CARDS):
        numbers = [rng.randint(1, 9) for _ in range(4)]
        text = f"Draw {n % 3 + 1} cards, then discard one. カードを{n}枚引く。"
        yield [f"Card {n}", *numbers, round(rng.random(), 2), rng.choice(["Unit", "Spell"]), text]


def measure(file):
    """In a new process, so that the readers' imports count too."""
    import explorer

    def timed(label, work):
        start = time.process_time()
        result = work()
        print(f"  {label}: {time.process_time() - start:.3f} s")
        return result

    game = timed("first load", lambda: explorer.load(file))
    assert len(game.cards) == CARDS
    timed("load again", lambda: explorer.load(file))
    changed = timed("change a cell", lambda: explorer.load(game, cards={"Card 7": {"cost": 11}}))
    timed("save it", changed.cards.save)


def main():
    from explorer.formats.tables import csv_bytes, xlsx_bytes

    with TemporaryDirectory() as folder:
        for name, write in (("cards.csv", csv_bytes), ("cards.xlsx", xlsx_bytes)):
            Path(folder, name).write_bytes(write(rows()))
            (file := Path(folder, "market.py")).write_text(RULES.replace("cards.csv", name))
            print(f"{name}, {CARDS:,} cards, CPU time", flush=True)
            subprocess.run([sys.executable, "-m", __spec__.name, file], check=True)


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
