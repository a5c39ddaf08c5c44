"""Speed and memory over many games: python -m tests.benchmarks.simulation"""

import subprocess
import sys
import threading
from time import perf_counter, process_time, sleep

import explorer
from explorer.analysis.simulation import study
from explorer.bots.lookup import bots_of

LONG_RUN = 40  # seconds for one worker
# In a process of its own, so that nothing else counts toward the peak.
MEMORY = """import explorer, multiprocessing, resource, sys
def peak(who):
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
r = explorer.simulate("tic-tac-toe", 100_000, seed=1, jobs=2)
for worker in multiprocessing.active_children():
    worker.terminate()
    worker.join()
repr(r), r.to_frame()
print(r.games, peak(resource.RUSAGE_SELF), peak(resource.RUSAGE_CHILDREN))"""


def seconds(game, games, bots="random", jobs=1):
    start = perf_counter()
    explorer.simulate(game, games, bots, seed=1, jobs=jobs)
    return perf_counter() - start


def speeds():
    seconds("boss", 2)  # imports, which are no part of any rate
    for name in explorer.catalogue():
        game, rates = explorer.load(name), []
        for bot in dict.fromkeys((next(iter(bots_of(game))), "random")):
            games, took = 1, 0
            while took < 0.7:
                games, start = 3 * games, process_time()
                run = explorer.simulate(game, games, bot, seed=1, jobs=1)
                took = process_time() - start
            rate = games / took
            rates.append(f"{bot} {rate * run.length().value:,.0f} ({rate:,.0f} games)")
        print(f"Decisions a second, one worker, {name}: {', '.join(rates)}")


def comparison():
    """A pilot finds how many pairs pin every seat's change to 2 points, and then those are run."""

    def run(pairs):
        changed = explorer.load("boss", last_turn_order=False)
        result = explorer.compare("boss", changed, pairs, "sensible", seed=1, jobs=2)
        return max(result.win_rate(s).high - result.win_rate(s).value for s in range(4))

    pairs, start = round(1.1 * 300 * (run(300) / 0.02) ** 2), perf_counter()
    width = run(pairs)
    print(
        f"The Boss without its last-turn order, {pairs:,} pairs on two workers: "
        f"{perf_counter() - start:.0f} s, good to {100 * width:.2f} points"
    )


def scaling():
    games = round(LONG_RUN * 20 / seconds("boss", 20, "sensible"))
    one, two = (seconds("boss", games, "sensible", jobs) for jobs in (1, 2))
    print(
        f"{games:,} games of The Boss: one worker {one:.1f} s, two {two:.1f} s with their start: "
        f"{one / two:.2f} times"
    )


def ceiling():
    """What two processes gain on this machine when they share nothing at all."""
    code = "import explorer; explorer.simulate('boss', 300, 'sensible', jobs=1)"

    def took(count):
        start = perf_counter()
        for process in [subprocess.Popen([sys.executable, "-c", code]) for _ in range(count)]:
            process.wait()
        return perf_counter() - start

    print(f"Two separate programs, for comparison: {2 * took(1) / took(2):.2f} times")


def linearity():
    each = (f"{1e6 * seconds('kuhn', n) / n:.0f} µs of {n:,}" for n in (2_000, 8_000, 32_000))
    print(f"A game of Kuhn poker takes {', '.join(each)}")


def cancelling():
    def slow(view, rng):
        sleep(60)

    run = study.simulation(explorer.load("kuhn"), slow, 100, 1)
    thread = threading.Thread(target=run.play, args=(2,))
    thread.start()
    sleep(2)
    start = perf_counter()
    run.cancel()
    thread.join()
    print(f"Cancel to workers stopped, mid-move: {perf_counter() - start:.2f} s")


def memory():
    done = subprocess.run([sys.executable, "-c", MEMORY], capture_output=True, check=True)
    games, main, worker = map(float, done.stdout.split())
    print(
        f"{games:,.0f} games of tic-tac-toe, their report and frame: peak {main:.0f} MB, "
        f"and {worker:.0f} MB in each of 2 workers: {main + 2 * worker:.0f} MB"
    )


def main():
    memory()  # first, since a new process inherits this one's peak
    speeds()
    scaling()
    comparison()
    ceiling()
    linearity()
    cancelling()


if __name__ == "__main__":
    main()
