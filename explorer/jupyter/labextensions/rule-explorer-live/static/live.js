// A JupyterLab extension that runs a notebook of the course when it is opened.
//
// It runs only cells whose SHA-256 the launcher has taken from the installed package, and only if
// the notebook has its shipped name, lies in the course's folder itself, and holds all those cells
// in their order. Nothing that a notebook says about itself counts, and nor does Jupyter's trust.
//
// It is written as the container that JupyterLab loads, so it needs no build.
(() => {
  const NAME = "rule-explorer-live";
  const VIEW = "application/vnd.jupyter.widget-view+json";
  const STYLE = `
    .rx-course .jp-CodeCell:has(> .jp-Cell-inputWrapper .jp-InputPlaceholder) { padding-top: 0; }
    .rx-course .jp-CodeCell .jp-InputPlaceholder .jp-Placeholder-content { display: none; }
    .rx-course .jp-CodeCell .jp-InputPlaceholder { height: 0; overflow: hidden; }
    .rx-course .jp-CodeCell.jp-mod-active .jp-cell-toolbar, .rx-course .jp-MarkdownCell .jp-cell-toolbar,
    .rx-course .jp-OutputArea-promptOverlay { display: none; }
    .rx-course .jp-OutputPrompt { visibility: hidden; }
    .rx-waiting > .jp-Cell-inputWrapper::after {
      content: "Getting ready…"; padding: 8px 0 8px 72px; color: var(--jp-ui-font-color2); white-space: nowrap;
    }
    .rx-waiting > .jp-Cell-inputWrapper > .jp-InputPlaceholder { display: none; }`;
  let shared;

  const load = async (name) => (await Object.values(shared[name])[0].get())();

  async function digest(text) {
    const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
    return [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  // The cells that are ours, each with its text; or none, if any of ours is missing.
  async function ourCells(notebook, wanted) {
    const found = [];
    for (const cell of notebook.widgets.filter(({ model }) => model.type === "code")) {
      const source = cell.model.sharedModel.getSource();
      if ((await digest(source)) === wanted[found.length]) found.push({ cell, source });
    }
    return found.length === wanted.length ? found : [];
  }

  // After a reload the kernel still holds the panels that the saved notebook shows.
  async function isLive(cells, kernel) {
    const models = cells.map(({ cell }) => cell.model);
    const shown = models.some(({ outputs }) => outputs.toJSON().some(({ data }) => data?.[VIEW]));
    if (!shown || models.some(({ executionCount }) => executionCount === null)) return false;
    const { content } = await kernel.requestExecute({ code: "", silent: true }).done;
    return content.execution_count > 0;
  }

  async function bringToLife(panel, course, CodeCell) {
    const { context, content, sessionContext } = panel;
    await context.ready;
    if (!Object.hasOwn(course, context.path)) return;
    const cells = await ourCells(content, course[context.path]);
    if (!cells.length) return;
    if (cells.every(({ cell }) => cell.model.getMetadata("jupyter")?.source_hidden)) {
      content.addClass("rx-course");
    }
    await sessionContext.ready;
    const kernel = sessionContext.session?.kernel;
    if (!kernel || (await isLive(cells, kernel))) return;
    for (const { cell } of cells) {
      cell.model.clearExecution();
      if (cell.inputHidden) cell.addClass("rx-waiting");
    }
    try {
      // One at a time, so that the first questions answer while the later ones are worked out.
      for (const { cell, source } of cells) {
        if (panel.isDisposed || cell.model.sharedModel.getSource() !== source) return;
        const reply = await CodeCell.execute(cell, sessionContext);
        cell.removeClass("rx-waiting");
        if (reply?.content.status !== "ok") return;
      }
    } finally {
      if (!panel.isDisposed) for (const { cell } of cells) cell.removeClass("rx-waiting");
    }
    // A reload shows what is on disk. Saves take turns: see page.js.
    const save = () => context.model.dirty && context.contentsModel?.writable && context.save();
    const before = globalThis.ruleExplorerSaving ?? Promise.resolve();
    globalThis.ruleExplorerSaving = before.then(save).catch(() => {});
  }

  async function get() {
    const names = ["@jupyterlab/notebook", "@jupyterlab/cells", "@jupyterlab/coreutils"];
    // The app loads extensions too, and has no notebooks.
    if (names.some((name) => !shared[name])) return () => ({ __esModule: true, default: [] });
    const [{ INotebookTracker }, { CodeCell }, { PageConfig }] = await Promise.all(names.map(load));
    const activate = (_, notebooks) => {
      document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
      const course = JSON.parse(PageConfig.getOption("ruleExplorerCourse") || "{}");
      const seen = new WeakSet(); // a second view of a notebook is not a second opening
      const opened = (panel) => {
        if (seen.has(panel.context)) return;
        seen.add(panel.context);
        bringToLife(panel, course, CodeCell).catch((error) => console.warn(NAME, error));
      };
      notebooks.forEach(opened);
      notebooks.widgetAdded.connect((_, panel) => opened(panel));
    };
    const plugin = { id: `${NAME}:plugin`, autoStart: true, requires: [INotebookTracker], activate };
    return () => ({ __esModule: true, default: plugin });
  }

  (globalThis._JUPYTERLAB ??= {})[NAME] = { init: (scope) => void (shared = scope), get };
})();
