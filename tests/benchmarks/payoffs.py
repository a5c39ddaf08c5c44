"""How fast the payoff lab answers a slider: python -m tests.benchmarks.payoffs [--no-browser]"""

import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

import numpy as np

import explorer
from explorer.ui.payoffs.layout import TABS
from explorer.ui.payoffs.sliders import knobs
from tests.browser.lab import Lab, Server, chromium

MOVES = 40
CELL = """import explorer, numpy as np
cells = np.random.default_rng(1).integers(50, 200, (10, 10))
explorer.payoff_lab(cells, model="per-gold", costs=range(100, 150, 5))"""

# From a slider's move until the frame after the panel's answer.
TIME_A_SLIDE = """async ([slider, value]) => {
  const area = slider.closest(".rx-panel");
  let last = 0;
  const painted = () => setTimeout(() => (last = performance.now()));
  const watcher = new MutationObserver(() => requestAnimationFrame(painted));
  watcher.observe(area, { subtree: true, childList: true, characterData: true, attributes: true });
  const plot = area.querySelector(".rx-plot").bokehViews?.roots[0];
  plot?.repainted.connect(painted);
  const start = performance.now();
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
  while (!last || performance.now() - last < 150) await new Promise((go) => setTimeout(go, 30));
  watcher.disconnect();
  plot?.repainted.disconnect(painted);
  return last - start;
}"""


def labs():
    rng = np.random.default_rng(1)
    strengths = rng.integers(50, 200, (10, 10))
    costs = range(100, 150, 5)
    yield "strengths and costs", explorer.payoff_lab(strengths, model="per-gold", costs=costs)
    yield "zero-sum", explorer.payoff_lab(rng.integers(-9, 10, (10, 10)))
    yield "degenerate", explorer.payoff_lab(rng.integers(0, 2, (10, 10)))
    yield "general-sum", explorer.payoff_lab(rng.integers(0, 100, (10, 10, 2)))


def summary(times):
    return f"median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"


def in_the_kernel():
    for kind, lab in labs():
        dial = knobs(lab._tables)[0].dial
        for tab in TABS[:-1]:
            lab._layout.tabs.value, times = tab, []
            for value in np.linspace(dial.low, dial.high, MOVES).tolist():
                start = perf_counter()
                lab._act("slide", (dial.label, value))
                times.append(1000 * (perf_counter() - start))
            print(f"10 x 10, {kind}, {tab}, in the kernel: {summary(times)}")


def in_the_browser(lab):
    lab.open(CELL)
    slider = lab.panel.get_by_role("slider").first.element_handle()
    for tab in TABS[:-1]:
        lab.press(tab)
        lab.page.wait_for_timeout(1000)
        times = [lab.page.evaluate(TIME_A_SLIDE, [slider, 60 + 2 * k]) for k in range(MOVES)]
        print(f"10 x 10, strengths and costs, {tab}, slide to paint: {summary(times)}")


def main():
    in_the_kernel()
    if "--no-browser" not in sys.argv:
        with tempfile.TemporaryDirectory() as home, chromium() as browser:
            server = Server(Path(home))
            try:
                in_the_browser(Lab(browser, server))
            finally:
                server.stop()


if __name__ == "__main__":
    main()
