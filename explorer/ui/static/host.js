// The page's half of host.py.
const text = (buffer) => new TextDecoder().decode(buffer);
const ASK_AGAIN = 3000;
const MOST_KEPT = 200;

// The snapshot that came unasked and the patches since, until a view takes them. Each widget has
// its own copy of this module.
let ahead = null;

// BokehJS comes from the kernel once a page, and is never part of a widget's saved state.
function library(version) {
  return ((globalThis.ruleExplorerBokeh ??= {})[version] ??= { Bokeh: null, asked: -ASK_AGAIN });
}

function initialize({ model }) {
  revive({ model });
  const lib = library(model.get("version"));
  model.on("msg:custom", (message, buffers) => {
    if (message.t === "lib" && !lib.Bokeh) {
      const root = {}; // a private copy: window.Bokeh stays as it was
      new Function(text(buffers[0])).call(root);
      lib.Bokeh = root.Bokeh;
      lib.Bokeh.set_log_level("warn");
      // Bokeh would look in the page's CSS for each colour and font at every paint. Ours has none.
      lib.Bokeh.require("core/visuals/visual").VisualProperties.prototype._get_css_value = () => "";
    } else if (message.t === "doc") {
      ahead = message.view === null ? [[message, buffers]] : null;
    } else if (message.t === "patch" && ahead?.push([message, buffers]) > MOST_KEPT) {
      ahead = null;
    }
  });
}

function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  const lib = library(model.get("version"));
  let doc = null, views = null, number = null, greeted = -ASK_AGAIN;
  el.classList.add("rx-plot");
  el.textContent = "Waiting for the kernel…";

  const clear = () => {
    views?.then((manager) => manager.clear());
    views = null;
  };

  // Ask for whatever is missing. A busy kernel answers late, so this repeats only slowly.
  const ask = () => {
    const now = performance.now();
    if (!lib.Bokeh && now - lib.asked >= ASK_AGAIN) {
      lib.asked = now;
      model.send({ t: "lib" });
    } else if (lib.Bokeh && number === null && ahead) {
      const kept = ahead;
      ahead = null;
      for (const [message, buffers] of kept) receive({ ...message, view }, buffers);
    } else if (lib.Bokeh && number === null && now - greeted >= ASK_AGAIN) {
      greeted = now;
      model.send({ t: "hello", view });
    }
  };

  const show = (snapshot) => {
    clear();
    el.textContent = "";
    el.bokehDocument = doc = lib.Bokeh.require("document").Document.from_json(snapshot);
    let tapped = false;
    for (const source of ["dots", "cells"].map((name) => doc.get_model_by_name(name))) {
      source.selected.properties.indices.change.connect(() => {
        const target = [...source.selected.indices].map((i) => source.data.target[i]).find(Boolean);
        if (target && !tapped && !el.closest("[data-second-click]")) {
          model.send({ t: "tap", target });
        }
        tapped ||= Boolean(target); // one tap can hit both layers
        setTimeout(() => {
          tapped = false;
          if (source.selected.indices.length) source.selected.indices = [];
        });
      });
    }
    views = lib.Bokeh.embed.add_document_standalone(doc, el);
    views.then((manager) => (el.bokehViews = manager));
  };

  const receive = (message, buffers) => {
    if (message.t === "lib") {
      ask();
    } else if (message.t === "doc" && message.view === view) {
      number = message.number;
      show(JSON.parse(text(buffers[0])));
    } else if (message.t === "patch" && number !== null) {
      if (message.number === number + 1) {
        number = message.number;
        doc.apply_json_patch(JSON.parse(text(buffers[0])));
      } else {
        number = null;
        greeted = -ASK_AGAIN;
        ask();
      }
    }
  };

  const fade = () => el.classList.toggle("rx-stale", model.get("stale"));
  model.on("change:stale", fade);
  model.on("msg:custom", receive);
  const timer = setInterval(ask, 200);
  ask();
  return () => {
    clearInterval(timer);
    model.off("change:stale", fade);
    model.off("msg:custom", receive);
    clear();
  };
}

export default { initialize, render };
