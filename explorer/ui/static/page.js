// The page's half of Page in surface.py.
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const FIELDS = "input, textarea, select, [contenteditable=true], .noUi-handle";

let lastClicked = null;

// A reload shows the notebook as it is on disk, so one that has a new panel is saved at once.
// Saves take turns: JupyterLab would mistake an overlapping one for another program's.
function saveNotebook(context) {
  const save = () => context?.model.dirty && context.contentsModel?.writable && context.save();
  const before = globalThis.ruleExplorerSaving ?? Promise.resolve();
  globalThis.ruleExplorerSaving = before.then(save).catch(() => {}); // JupyterLab reports a failure
}

function render({ model, el }) {
  const panel = () => el.closest(".rx-panel");
  const stop = new AbortController();
  const listen = (type, handler) =>
    window.addEventListener(type, handler, { capture: true, signal: stop.signal });
  // A tool inside the panel may be a panel too, which then has the keys.
  const within = ({ target }) => panel() && target.closest?.(".rx-panel") === panel() && !target.closest(FIELDS);
  guardPresses(panel, listen);

  // Keys pressed while the kernel is drawing are added up and sent as one.
  let owed = 0, sentAt = -Infinity, clickedAt = -Infinity;
  const step = () => {
    if (!owed || performance.now() - sentAt < 2000) return;
    model.send({ act: "step", value: owed });
    owed = 0;
    sentAt = performance.now();
  };
  listen("keydown", (event) => {
    if (!panel()?.contains(event.target)) return;
    // JupyterLab gets no shortcut but Save, or typing "dd" would delete the cell.
    const saving = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    panel().toggleAttribute("data-lm-suppress-shortcuts", !saving);
    if (!within(event) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in STEPS) {
      owed += STEPS[event.key];
      step();
    } else if (event.key === "Escape" && model.get("presenting")) {
      model.send({ act: "present", value: false });
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
  listen("pointerdown", (event) => {
    if (within(event)) panel().tabIndex = 0;
  });
  listen("click", (event) => {
    if (!within(event)) return;
    clickedAt = performance.now();
    lastClicked = stop;
    setTimeout(() => panel()?.focus({ preventScroll: true }));
  });

  // A game's file or its sheet of cards may have been edited while the user was elsewhere.
  let returnedAt = performance.now();
  const returned = () => {
    const live = panel()?.matches(".rx-play:not(.jupyter-widgets-disconnected)");
    if (!live || performance.now() - returnedAt < 2000) return;
    returnedAt = performance.now();
    model.send({ act: "returned", value: null });
  };
  listen("focus", (event) => event.target === window && returned());
  listen("pointerover", (event) => within(event) && !panel().contains(event.relatedTarget) && returned());

  let timer;
  const wind = () => {
    clearTimeout(timer);
    const [number, delay] = model.get("alarm");
    if (delay) timer = setTimeout(() => model.send({ act: "tick", value: number }), delay);
  };

  const theme = () => {
    const dark = document.body.dataset.jpThemeLight === "false";
    const behind = el.classList.toggle("rx-theme-behind", dark !== model.get("dark"));
    const dead = panel()?.classList.contains("jupyter-widgets-disconnected");
    if (behind && !dead) model.send({ act: "theme", value: dark });
  };
  const themes = new MutationObserver(theme);
  themes.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });

  // Of several views of one panel, only the one last clicked goes full screen or downloads.
  // A long game's hand-out can take a minute to come.
  const mine = () => lastClicked === stop && performance.now() - clickedAt < 120000;
  const present = () => {
    if (model.get("presenting") && mine()) panel()?.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement === panel()) document.exitFullscreen();
    if (!model.get("presenting")) panel()?.removeAttribute("popover");
  };
  // A page may go full screen only at a click, so after a reload Present fills the window instead.
  const presentAgain = () => {
    const taken = document.fullscreenElement || document.querySelector(".rx-panel[popover]");
    if (!model.get("presenting") || lastClicked || taken || !panel()?.isConnected) return;
    Object.assign(panel(), { popover: "manual", tabIndex: 0 }).showPopover();
    panel().focus();
  };
  listen("fullscreenchange", (event) => {
    if (event.target === panel() && !document.fullscreenElement) {
      model.send({ act: "present", value: false });
    }
  });

  const receive = (message, buffers) => {
    if (message.t === "stepped") {
      sentAt = -Infinity;
      step();
    } else if (message.t === "empty") {
      for (const field of panel()?.querySelectorAll(".rx-own :is(input, textarea)") ?? []) field.value = "";
    } else if (message.t === "download" && mine()) {
      const link = document.createElement("a");
      link.href = URL.createObjectURL(new Blob([buffers[0]], { type: "application/octet-stream" }));
      link.download = message.name;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    }
  };

  const handlers = {
    "change:alarm": wind,
    "change:dark": () => el.classList.remove("rx-theme-behind"),
    "change:presenting": present,
    "msg:custom": receive,
  };
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  wind();
  theme();
  saveNotebook(model.widget_manager.context);
  const shown = new IntersectionObserver(() => {
    el.closest(".jp-OutputArea-child")?.classList.add("rx-output");
    el.closest(".jp-Cell-outputWrapper")?.classList.add("rx-outputs");
    el.closest(".jp-Notebook")?.classList.add("rx-notebook");
    presentAgain();
  });
  shown.observe(el);
  return () => {
    stop.abort();
    themes.disconnect();
    shown.disconnect();
    clearTimeout(timer);
    for (const [name, handler] of Object.entries(handlers)) model.off(name, handler);
  };
}

// After a reload, JupyterLab waits two seconds for a widget. On a slow machine the widget can arrive
// just as that wait ends, which leaves "model not found" for good. Such outputs are drawn again.
function initialize({ model }) {
  revive({ model });
  const timer = setTimeout(() => {
    const outputs = [...document.querySelectorAll(".jp-OutputArea-output.jupyter-widgets")];
    if (!outputs.some((node) => node.textContent.endsWith("model not found"))) return;
    const manager = model.widget_manager;
    for (const cell of manager.context?.model.cells ?? []) {
      for (let i = 0; i < (cell.outputs?.length ?? 0); i++) {
        const output = cell.outputs.get(i).toJSON();
        const id = output.data?.["application/vnd.jupyter.widget-view+json"]?.model_id;
        if (id && manager.has_model(id)) cell.outputs.set(i, output);
      }
    }
  }, 1000);
  return () => clearTimeout(timer);
}

export default { initialize, render };
