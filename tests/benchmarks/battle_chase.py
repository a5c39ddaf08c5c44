"""Race odds a step, and reading a thread: `python -m tests.benchmarks.battle_chase`."""

from random import Random
from statistics import median
from time import perf_counter

import explorer
from explorer.charts.story import Story
from explorer.games.battle_chase.finishes import finishes
from explorer.games.battle_chase.pools import standings

LARGEST = {"players": 8, "goal": 40, "characters": {f"F{i}": [1, 1, 2, 3, i] for i in range(8)}}
POSITIONS = {f"選手{i}": 30 - i for i in range(20)}


def steps(chart, **options):
    """Milliseconds for a chart after each die of one race, with nothing remembered."""
    t, times = explorer.load("battle-chase", **options).start(1, chance="manual"), []
    while t.actor is not None:
        if t.actor is explorer.CHANCE:
            t.roll()
            finishes.cache_clear()
            start = perf_counter()
            t.game.charts()[chart](Story(t, 0))
            times.append(1000 * (perf_counter() - start))
        else:
            t.play(explorer.bot_move(t, "random"))
    return times


def thread(posts):
    """Every post comes with chatter, and one in ten is faulty."""
    rng, lines = Random(0), []
    for number in range(posts):
        ticket = rng.sample(list(POSITIONS), 4 if number % 10 else 3)
        lines += [f"{number} 名前:名無しさん", "【馬券】", f"【HN】：参加者{number}"]
        lines += [f"{place}位：{name}" for place, name in enumerate(ticket, 1)]
        lines += ["今回は本命で勝負します。よろしくお願いします。", ""]
    return "\n".join(lines)


def main():
    steps("Places", goal=3)  # loads SciPy
    for name, options in (("6 characters, goal 20", {}), ("8 characters, goal 40", LARGEST)):
        for chart in explorer.load("battle-chase").charts():
            times = steps(chart, **options)
            print(f"{name}, {chart:30} median {median(times):5.0f} ms, worst {max(times):5.0f} ms")
    for posts in (1000, 2000, 4000, 16_000):
        text, start = thread(posts), perf_counter()
        result = standings(text, POSITIONS)
        took = 1000 * (perf_counter() - start)
        print(
            f"{posts:6,} posts ({len(result.faults):,} faulty): {took:5.0f} ms, "
            f"{1000 * took / posts:.0f} µs a post"
        )


if __name__ == "__main__":
    main()
