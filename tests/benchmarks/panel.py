"""The panel's speed and memory: python -m tests.benchmarks.panel"""

import gc
import tempfile
import tracemalloc
from pathlib import Path
from random import Random
from statistics import median, quantiles

from ipywidgets.widgets.widget import _instances

import explorer
from tests.browser.lab import Lab, Server, chromium

CLICKS = 60
CELL = """import explorer, ipywidgets as w
t = explorer.load("boss", players=4).start(seed=7)
while t.outcome is None:
    t.play(explorer.bot_move(t, "sensible"))
t.jump(t.line()[0])
label, bare = w.Label("0"), w.Button(description="Bare")
bare.on_click(lambda _: setattr(label, "value", str(int(label.value) + 1)))
w.VBox([w.HBox([bare, label.add_class("bare")]), explorer.explore(t, seen_by=0)])"""

# From a click until the frame after the last thing that it changed: the HTML, or the plot's paint.
TIME_A_CLICK = """async ([button, area]) => {
  let last = 0;
  const frame = () => new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  const painted = () => setTimeout(() => (last = performance.now()));
  const watcher = new MutationObserver(() => requestAnimationFrame(painted));
  watcher.observe(area, { subtree: true, childList: true, characterData: true });
  const plot = area.querySelector(".rx-plot")?.bokehViews.roots[0];
  plot?.repainted.connect(painted);
  const start = performance.now();
  button.click();
  while (!last || performance.now() - last < 250) await new Promise((go) => setTimeout(go, 50));
  await frame();
  watcher.disconnect();
  plot?.repainted.disconnect(painted);
  return last - start;
}"""


def click_to_paint(lab):
    lab.open(CELL)
    page = lab.page
    bare = [page.get_by_role("button", name="Bare"), page.locator(".bare")]
    step = [lab.panel.get_by_title("Step (→)"), lab.panel]
    pairs = [[part.element_handle() for part in pair] for pair in (bare, step)]
    for tab in ("Odds", "Scores", "Tree"):
        lab.press("To the start")
        lab.press(tab)
        page.wait_for_timeout(1000)
        times = [[page.evaluate(TIME_A_CLICK, pair) for pair in pairs] for _ in range(CLICKS)]
        base, ours = zip(*times, strict=True)
        print(
            f"Click to paint, {tab}: median {median(ours):.0f} ms, "
            f"95th percentile {quantiles(ours, n=20)[-1]:.0f} ms; "
            f"bare button {median(base):.0f} ms; ratio {median(ours) / median(base):.2f}"
        )


def memory():
    panel, rng = explorer.explore("boss", seed=7, seen_by=0), Random(1)
    timeline = panel.timeline
    gc.collect()
    widgets = len(_instances)
    tracemalloc.start()
    for step in range(1000):
        if step % 250 == 0:
            panel._layout.side.tabs.value = ("Odds", "Scores", "Tree", "Odds")[step // 250]
        if timeline.outcome or step % 25 == 24:
            timeline.jump(rng.choice(timeline.line()))
        else:
            timeline.play(rng.choice(timeline.legal()))
    gc.collect()
    grown = tracemalloc.get_traced_memory()[0] / 2**20
    tracemalloc.stop()
    print(f"1,000 steps and jumps: {len(_instances) - widgets} new widgets, {grown:.1f} MB")


def main():
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        server = Server(Path(home))
        try:
            click_to_paint(Lab(browser, server))
        finally:
            server.stop()
    memory()


if __name__ == "__main__":
    main()
