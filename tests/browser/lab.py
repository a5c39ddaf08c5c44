"""A real JupyterLab, started by the launcher, and a handle on a panel in it."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import expect, sync_playwright

SHOTS = Path(__file__).parents[2] / ".screenshots"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
CONFIG = {
    "LabApp": {"expose_app_in_browser": True},
    "LanguageServerManager": {"autodetect": False},  # the search slows each start
}
expect.set_options(timeout=30_000)

# The page position of the first row of a plot's layer whose column starts with some text.
SPOT = """([el, layer, column, text]) => {
  const data = el.bokehDocument.get_model_by_name(layer).data;
  const i = data[column].findIndex((value) => value.includes(text));
  if (i < 0 || !el.bokehViews) return null;
  const view = el.bokehViews.roots[0], box = view.canvas_view.el.getBoundingClientRect();
  const { x_scale, y_scale } = view.frame;
  return [box.x + x_scale.compute(data.x[i]), box.y + y_scale.compute(data.y[i])];
}"""

HAS_PANEL = "document.querySelector('.rx-panel') !== null"
LEGAL = ".rx-moves button:not(.rx-illegal)"
# The instant shown and its buttons, read together: the clock may move the game on at any time.
CHOICES = """(panel, legal) => [
  panel.querySelector("[data-serial]").dataset.serial,
  [...panel.querySelectorAll(legal)].map((button) => button.dataset.act),
]"""

MOVED = """async (panel, before) => {
  const end = performance.now() + 30_000; // a locator would soon look only twice a second
  while ((panel.querySelector("[data-serial]")?.dataset.serial ?? before) === before) {
    if (performance.now() > end) throw new Error(`The panel still shows instant ${before}.`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}"""

# Replace all the cells of the open notebook.
FILL = """(sources) => {
  const { content, model } = jupyterapp.shell.currentWidget;
  const cells = model.sharedModel, old = cells.cells.length;
  cells.insertCells(old, sources.map((source) => ({ cell_type: "code", source })));
  cells.deleteCellRange(0, old);
  content.activeCellIndex = 0;
}"""

# Leave the kernel with no widgets, names or history, and the page without the widgets' styles.
FORGET = """async () => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const code = "import ipywidgets; ipywidgets.Widget.close_all(); get_ipython().reset()";
  const { content } = await kernel.requestExecute({ code, silent: true }).done;
  if (content.status !== "ok") throw new Error(content.evalue);
  for (const style of document.querySelectorAll("style[id]")) {
    if (style.textContent.includes(".rx-")) style.remove();
  }
}"""

# A test clicks faster than a hand, so its pointer leaves between clicks: they are no double click.
APART = """addEventListener("pointerdown", () => {
  if (!window.steadyHand) dispatchEvent(new PointerEvent("pointermove", { clientX: -99 }));
}, true)"""


def shot(page, name):
    """With SHOTS=1, save a screenshot under .screenshots/. No test compares them."""
    if os.environ.get("SHOTS"):
        page.wait_for_timeout(400)
        page.screenshot(path=SHOTS / f"{name}.png")


def find_chromium():
    names = (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next((path for name in names if name and (path := shutil.which(name))), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


class Server:
    """`rule-explorer --no-browser`, with all of Jupyter's folders inside `home`."""

    def __init__(self, home, command=(sys.executable, "-m", "explorer")):
        self.folder, self.notebooks = home / "notebooks", 0
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        env = os.environ | {name: str(home / name.lower()) for name in folders}
        self.data = home / "data"
        env["RULE_EXPLORER_DATA"] = str(self.data)
        settings = Path(env["JUPYTER_CONFIG_DIR"], "jupyter_lab_config.json")
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(json.dumps(CONFIG))
        flags = ["--no-browser", "--port", str(self.port), "--dir", str(self.folder)]
        self.process = subprocess.Popen(
            [*command, *flags], env=env, cwd=home, stdout=subprocess.PIPE, text=True
        )
        found = (re.search(r"http\S+", line) for line in self.process.stdout)
        self.url = next(match for match in found if match)[0]
        self.address, self.token = self.url.partition("/lab")[0], self.url.rpartition("=")[2]

    def call(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.address}/api/{path}", headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=30) as reply:
            return json.loads(reply.read() or "null")

    def stop(self):
        self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()


class Lab:
    """One browser page at 1366 x 768. `errors` gathers console errors and outside requests."""

    def __init__(self, browser, server):
        self.server, self.errors = server, []
        self._cleared = False  # the page shows an empty notebook
        self._opened = set()
        self.context = browser.new_context(viewport={"width": 1366, "height": 768})
        self.context.add_init_script(APART)
        shutil.rmtree(server.data, ignore_errors=True)
        self.page = page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda m: m.type == "error" and self.errors.append(m.text))
        page.on("request", self._check_request)
        self.panel = page.locator(".rx-panel:visible").first

    def _check_request(self, request):
        if not request.url.startswith((self.server.address, "blob:", "data:")):
            self.errors.append(f"A request left the machine: {request.url}")

    def open(self, *cells):
        """Run these cells in an empty notebook, and wait for the panel that the last one shows."""
        self.load()
        self.page.evaluate(FILL, list(cells))
        self._run_all()

    def load(self):
        """Show an empty notebook, unless the page already does."""
        if not self._cleared:
            name = f"test-{self.server.notebooks + 1}.ipynb"
            notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()])
            notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(notebook, self.server.folder / name)
            self._go_to(name)
            self._cleared = True

    def open_notebook(self, name):
        self._go_to(name)
        self._run_all()

    def _go_to(self, name):
        self.server.notebooks += 1
        self._opened.add(name)
        workspace = f"lab/workspaces/w{self.server.notebooks}/tree/{name}"
        self.page.goto(f"{self.server.address}/{workspace}?token={self.server.token}")
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("Idle")

    def _run_all(self):
        self._cleared = False
        self.page.evaluate('void jupyterapp.commands.execute("notebook:run-all-cells")')
        # A locator would look only twice a second.
        self.page.wait_for_function(HAS_PANEL, polling=50, timeout=60_000)
        self.wait()

    def wait(self):
        self.panel.wait_for(timeout=60_000)
        self.panel.evaluate("el => el.scrollIntoView({block: 'end'})")
        expect(self.panel.locator(".rx-plot canvas").first).to_be_attached()

    def visit(self, url=None):
        """Load a page whose panel is already live in the kernel; by default, reload this one."""
        self._cleared = False
        self.page.goto(url) if url else self.page.reload()
        self.wait()
        # On a slow machine JupyterLab logs this before the panel mends it; see page.js.
        self.errors[:] = [error for error in self.errors if "widget model not found" not in error]

    def menu(self, *path):
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(path[0], exact=True).click()
        for item in path[1:]:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def theme(self, name):
        """Switch to "Light" or "Dark"."""
        self.menu("Settings", "Theme", f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    @property
    def status(self):
        return self.panel.locator(".rx-status")

    @property
    def log(self):
        return self.panel.locator(".rx-log")

    @property
    def notice(self):
        return self.panel.locator(".rx-notice")

    @property
    def serial(self):
        return self.panel.locator("[data-serial]").first.get_attribute("data-serial")

    @contextmanager
    def moving(self, before=None):
        """Wait, on leaving, until the panel shows another instant."""
        before = before or self.serial
        yield
        self.panel.evaluate(MOVED, before)

    def press(self, name):
        """Click a button by its label or its tooltip."""
        named = self.panel.locator("button:visible").filter(
            has_text=re.compile(rf"^\s*{re.escape(name)}\s*$")
        )
        named.or_(self.panel.locator(f'button[title="{name}"]:visible')).first.click()

    def double_click(self, target, between=lambda: None):
        """Click twice on one spot. `between` may wait for the first click's answer."""
        target.click()
        between()
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)

    def pick(self, part):
        """Click the thing on the board that stands for a part of a move."""
        self.panel.locator(f'.rx-board [data-pick="{part}"]').first.click()

    def attempt(self, move):
        """Click a move on the board or, if it isn't there, its button."""
        target = f'.rx-board [data-move="{move}"], .rx-moves [data-act="move"][data-value="{move}"]'
        self.panel.locator(target).first.click()

    def play(self, move):
        with self.moving():
            self.attempt(move)

    def type(self, move):
        field = self.panel.get_by_placeholder("Type a move")
        field.fill(move)
        field.press("Enter")

    def choose(self, label):
        """Choose from whichever visible list offers this label."""
        option = self.page.get_by_role("option", name=label, exact=True)
        self.panel.locator("select:visible").filter(has=option).first.select_option(label=label)

    def play_out(self, limit=2000):
        """Click the first legal move, or step on, until the game is over."""
        buttons = self.panel.locator(LEGAL)
        for _ in range(limit):
            serial, acts = self.panel.evaluate(CHOICES, LEGAL)
            if acts == ["stage"]:
                return
            if acts and acts[0] in ("narrow", "uncover"):
                shown = self.panel.locator(".rx-moves").inner_text()
                buttons.first.click()
                expect(self.panel.locator(".rx-moves")).not_to_have_text(shown, use_inner_text=True)
                continue
            with self.moving(serial):
                if acts and acts[0] == "move":
                    buttons.first.click()
                else:
                    self.press("Step (→)")
        raise AssertionError(f"The game did not end in {limit} clicks.")

    def plotted(self, layer="labels", column="text", once=bool):
        """A column of the live plot, `once` it passes a test: the plot may trail the words."""
        read = "(el, [l, c]) => [...(el.bokehDocument?.get_model_by_name(l).data[c] ?? [])]"
        for _ in range(300):
            values = self.panel.locator(".rx-plot:visible").evaluate(read, [layer, column])
            if values and once(values):
                return values
            self.page.wait_for_timeout(100)
        raise AssertionError(f"The plot's {layer} never had the {column} expected: {values}")

    def drawn(self, text, layer="dots", column="tip"):
        """Wait for a plot's item that contains some text, and return the plot."""
        plot = self.panel.locator(".rx-plot:visible").element_handle()
        self.page.wait_for_function(SPOT, arg=[plot, layer, column, text])
        return plot

    def spot(self, text, layer="dots", column="tip"):
        """Where such an item comes to rest on the page."""
        plot, places = self.drawn(text, layer, column), []
        while len(places) < 3 or places[-3:] != places[-1:] * 3:  # until the layout has settled
            assert len(places) < 100, "The plot never came to rest."
            self.page.wait_for_timeout(150)
            places.append(self.page.evaluate(SPOT, [plot, layer, column, text]))
        return places[-1]

    def tap(self, text, layer="dots"):
        self.page.mouse.click(*self.spot(text, layer))
        self.page.mouse.move(0, 0)

    def shot(self, name):
        shot(self.page, name)

    def clear(self):
        """Empty the notebook and its kernel, so that the next `open` need not start them."""
        for other in self.context.pages[1:]:
            other.close()
        self.page.mouse.move(0, 0)
        self.page.evaluate(FILL, [""])
        self.page.evaluate(FORGET)
        shutil.rmtree(self.server.data, ignore_errors=True)
        if self.page.locator("body").get_attribute("data-jp-theme-light") == "false":
            self.theme("Light")
        expect(self.page.locator(".rx-panel")).to_have_count(0)
        self.panel, self._cleared = self.page.locator(".rx-panel:visible").first, True

    def close(self):
        self.context.close()
        for session in self.server.call("sessions"):
            if session["path"] in self._opened - {"start.ipynb"}:
                self.server.call(f"sessions/{session['id']}", "DELETE")
