"""Try every turn-based game of OpenSpiel, each in a process of its own, and count those that open.

A game opens if random play runs to its end or to 300 decisions, its record reads back, a simulation
runs, and every tab of the panel draws without an error at three points, for three viewers.

    python -m tests.benchmarks.openspiel [ID ...]
"""

import multiprocessing
import sys
import tempfile
from collections import Counter
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path

import explorer
from explorer.adapters.openspiel import turn_based

DECISIONS = 300
TABS = {"Play": ("Odds", "Scores", "Tree", "What if", "Rules"), "Debrief": ("Scores", "Beliefs")}


def draw_every_tab(panel):
    layout = panel._layout
    for viewer in (0, explorer.SPECTATOR, explorer.REFEREE):
        panel._act("look", viewer)
        for stage, tabs in TABS.items():
            panel._act("stage", stage)
            for tab in tabs:
                layout.side.tabs.value = tab
                for variant in layout.side.variant.options or [None]:
                    if not str(variant).startswith("Best"):  # most games are too large for it
                        layout.side.variant.value = variant
                        assert not panel._notice, f"{stage}, {tab}, {variant}: {panel._notice.text}"


def try_game(name):
    """What the game offers, in words. It raises, or the process dies, if the game does not open."""
    game = explorer.load(name, turn_limit=DECISIONS)
    t = game.start(1)
    while t.actor is not None:
        t.play(explorer.bot_move(t))
    with tempfile.TemporaryDirectory() as folder:
        t.save(Path(folder, "game.json"))
        again = explorer.read(Path(folder, "game.json"))
    assert again.view(explorer.REFEREE).log == t.view(explorer.REFEREE).log
    assert again.view(0).log == t.view(0).log and again.scores == t.scores
    assert explorer.simulate(game, 2, jobs=1).complete
    line, counted = t.line(), []
    panel = explorer.explore(t, bots="random")
    for node in (line[0], line[len(line) // 2], line[-1]):
        t.jump(node)
        draw_every_tab(panel)
        try:
            counted.append(t.belief(0).exact)
        except ValueError:
            counted.append(False)
    if not t.view(0).zones:
        return "opens, and hides nothing"
    if not any(counted):
        return "opens, without odds"
    return f"opens, with odds {'throughout' if all(counted) else 'at first'}"


def main(names):
    explorer.explore("kuhn").close()  # so that each process starts with everything imported
    results = Counter()
    for name in names:
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as apart:
            try:
                words = apart.submit(try_game, name).result()
            except BrokenExecutor:
                words = "does not open: it kills the process"
            except Exception as error:
                words = f"does not open: {error!r}"
        results[words.partition(":")[0]] += 1
        print(f"{name:<40}{words}", flush=True)
    print(f"\n{len(names) - results['does not open']} of {len(names)} open.")
    for words, count in results.most_common():
        print(f"{count:>4}  {words}")


if __name__ == "__main__":
    main(sys.argv[1:] or turn_based())
