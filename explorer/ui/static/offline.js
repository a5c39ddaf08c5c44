// What an offline page's own script may use: offline.data, and offline.plot(element, onTap).
// The theme follows the system's, and a button with data-theme-switch changes it.
const offline = (() => {
  const { figure, layers, themes, data } = JSON.parse(document.getElementById("offline-data").text);
  const root = document.documentElement, system = matchMedia("(prefers-color-scheme: dark)");
  const repaints = [];
  Bokeh.set_log_level("warn");

  const darken = (dark) => {
    root.dataset.theme = dark ? "dark" : "light";
    for (const repaint of repaints) repaint();
  };
  darken(system.matches);
  system.addEventListener("change", () => darken(system.matches));
  for (const button of document.querySelectorAll("[data-theme-switch]")) {
    button.addEventListener("click", () => darken(root.dataset.theme !== "dark"));
  }

  function setAxis(axis, range, { start, end, ticks, look }) {
    range.setv({ start, end });
    axis.ticker.ticks = ticks.map(([place]) => place);
    axis.setv({ ...look, visible: Boolean(look.axis_label), major_label_overrides: new Map(ticks) });
  }

  // The page's half of Canvas.show.
  function paint(doc, chart) {
    const theme = themes[root.dataset.theme], [plot] = doc.roots();
    const [x] = plot.below, [y] = plot.left, grid = plot.center.find((g) => g.dimension === 1);
    plot.setv({ background_fill_color: theme.paper, border_fill_color: theme.paper });
    grid.setv({ visible: chart.grid, grid_line_color: theme.faint });
    for (const axis of [x, y]) {
      axis.setv({ axis_label_text_color: theme.faint, major_label_text_color: theme.ink });
    }
    setAxis(x, plot.x_range, chart.x);
    setAxis(y, plot.y_range, chart.y);
    for (const [name, fields] of Object.entries(layers)) {
      const read = (field, value) => {
        if (field === "colour" || field === "outline") return theme[value] ?? value;
        return Array.isArray(value) ? value.map((number) => number ?? NaN) : (value ?? NaN);
      };
      const column = (field, i) => [field, chart[name].map((row) => read(field, row[i]))];
      doc.get_model_by_name(name).data = Object.fromEntries(fields.map(column));
    }
  }

  // Put a figure in an element. Returns the function that shows a chart on it.
  function plot(el, onTap = () => {}) {
    const doc = Bokeh.require("document").Document.from_json(structuredClone(figure));
    let shown = null, tapped = false;
    for (const source of ["dots", "cells"].map((name) => doc.get_model_by_name(name))) {
      source.selected.properties.indices.change.connect(() => {
        const target = [...source.selected.indices].map((i) => source.data.target[i]).find(Boolean);
        if (target && !tapped) setTimeout(() => onTap(target), 1);
        tapped ||= Boolean(target); // one tap can hit both layers
        setTimeout(() => {
          tapped = false;
          if (source.selected.indices.length) source.selected.indices = [];
        });
      });
    }
    repaints.push(() => shown && paint(doc, shown));
    el.bokehDocument = doc;
    let views = null;
    return (chart) => {
      paint(doc, (shown = chart));
      views ??= Bokeh.embed.add_document_standalone(doc, el).then((all) => (el.bokehViews = all));
    };
  }

  for (const script of document.querySelectorAll(".rx-chart > script")) {
    plot(script.parentElement)(JSON.parse(script.text));
  }
  return { data, plot, layers: Object.keys(layers) };
})();
