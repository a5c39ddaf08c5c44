"""How soon the what-if answers come: `python -m tests.benchmarks.what_if`."""

import platform
from time import process_time, sleep

import explorer
from explorer import Timeline
from explorer.analysis.what_if.another_roll import redeal
from explorer.analysis.what_if.another_rule import another_rule
from explorer.analysis.what_if.win_chances import WinChances

SEED = 7
SECONDS = 3  # for each rate


def finished(name: str) -> Timeline:
    timeline = explorer.load(name).start(SEED)
    bot = next(iter(timeline.game.bots()), "random")
    while timeline.actor is not None:
        timeline.play(explorer.bot_move(timeline, bot))
    return timeline


def another_move(name: str) -> None:
    """Through the panel, drawing included, at the decision with the most moves."""
    timeline = finished(name)
    timeline.jump(max(timeline.line(), key=lambda node: len(node.position.legal())))
    panel = explorer.explore(timeline, seen_by=timeline.actor)
    side, start = panel._layout.side, process_time()
    side.tabs.value = "What if"
    values, first, every, longest = side.estimates.shown, 0.0, 0.0, 0.0
    while panel._page.alarm and (not every or process_time() - start < SECONDS):
        number, pause = panel._page.alarm
        sleep(pause / 1000)
        tick = process_time()
        panel._act("tick", number)
        now = process_time()
        longest = max(longest, now - tick)
        first = first or (now - start if len(values) else 0)
        every = every or (now - start if values.games else 0)
    pace = values.games / (process_time() - start)
    print(
        f"{name:12} {len(values.moves):5} {first:9.2f} s {every:9.2f} s {pace:9.1f} "
        f"{longest:11.2f} s  {values.bots}"
    )
    panel.close()


def whole_line(name: str) -> None:
    timeline, start = finished(name), process_time()
    chances = WinChances(timeline.game, 0, 200).follow(timeline.line()).sharpen(SECONDS)
    curve = (process_time() - start) * 200 / max(chances.games, 1)
    start = process_time()
    another_rule(timeline)
    replay, dealt = process_time() - start, "-"
    if timeline.view(0).zones:
        start = process_time()
        redeal(timeline, 0)
        dealt = f"{process_time() - start:.2f} s"
    print(f"{name:12} {len(timeline.history):5} {curve:16.1f} s {replay:10.2f} s {dealt:>9}")


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}; CPU time, seed {SEED}\n")
    print("Another move moves first values  every move  worlds/s  longest tick  bots")
    for name in explorer.catalogue():
        another_move(name)
    print("\nA whole game moves curve (projected)  another rule   re-deal")
    for name in explorer.catalogue():
        whole_line(name)


if __name__ == "__main__":
    main()
