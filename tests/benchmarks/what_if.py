"""How soon the what-if answers come: `python -m tests.benchmarks.what_if [GAME ...]`.

A game without bots is played on at random here, so that no learning is timed.
"""

import platform
import sys
from time import process_time

import explorer
from explorer import Timeline
from explorer.analysis.what_if.another_roll import redeal
from explorer.analysis.what_if.another_rule import another_rule
from explorer.analysis.what_if.move_values import GAMES, MoveValues
from explorer.analysis.what_if.win_chances import WinChances
from explorer.charts.what_if import FEWEST_GAMES

SEED = 7


def finished(name: str) -> Timeline:
    timeline = explorer.load(name).start(SEED)
    bot = next(iter(timeline.game.bots()), "random")
    while timeline.actor is not None:
        timeline.play(explorer.bot_move(timeline, bot))
    return timeline


def another_move(name: str) -> None:
    """At the decision with the most moves, until `move_values` has finished."""
    timeline = finished(name)
    node = max(timeline.line(), key=lambda node: len(node.position.legal()))
    view, start = explorer.View(node.position, node.position.actor), process_time()
    values = MoveValues(view, GAMES, race=True)
    while not values.games:
        values.sharpen(0.03)
    first = process_time() - start
    values.sharpen()
    took = f"{first:11.1f} s {process_time() - start:6.1f} s"
    print(f"{name:12} {len(values.moves):5} {took}  {values.bots}")


def whole_line(name: str) -> None:
    timeline, start = finished(name), process_time()
    chances = WinChances(timeline.game, 0, 200).follow(timeline.line())
    while chances.games < FEWEST_GAMES:
        chances.sharpen(0.03)
    drawn, start = process_time() - start, process_time()
    while chances.games < 2 * FEWEST_GAMES:
        chances.sharpen(0.03)
    curve = drawn + (process_time() - start) * (200 / FEWEST_GAMES - 1)
    start = process_time()
    another_rule(timeline)
    replay, dealt = process_time() - start, "-"
    if timeline.view(0).zones:
        start = process_time()
        redeal(timeline, 0)
        dealt = f"{process_time() - start:.2f} s"
    took = f"{drawn:9.1f} s {curve:16.0f} s {replay:10.2f} s {dealt:>9}"
    print(f"{name:12} {len(timeline.history):5} {took}")


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}; CPU time, seed {SEED}\n")
    print("Another move moves first figures finished  bots")
    for name in sys.argv[1:] or explorer.catalogue():
        another_move(name)
    print("\nA whole game moves first curve  all 200 (projected)  another rule   re-deal")
    for name in sys.argv[1:] or explorer.catalogue():
        whole_line(name)


if __name__ == "__main__":
    main()
