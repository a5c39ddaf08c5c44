// The page's half of CardTable in card_fields.py. A user's text is only ever set as text.
function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function render({ model, el }) {
  const send = (act, value = null) => model.send({ act, value });
  const button = (text, act, value) => make("button", { onclick: () => send(act, value) }, text);
  const title = make("b"), said = make("p", { role: "status" }), place = make("span");
  const find = make("input", { type: "text", placeholder: "Find", ariaLabel: "Find a card" });
  const earlier = button("‹", "page", -1), later = button("›", "page", 1);
  const undo = button("Undo changes", "undo"), save = button("Save to the sheet", "save");
  const scroller = make("div", { className: "rx-card-rows" });
  const bar = make("div", { className: "rx-card-bar" }, title, find, earlier, place, later, undo, save);
  for (const pager of [earlier, later]) pager.classList.add("rx-repeats");
  el.append(bar, scroller, said);
  let timer, shape, fields = [];
  find.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => send("find", find.value), 200);
  };

  const field = (name, [column, numeric], row, across) => {
    const made = make(numeric ? "input" : "textarea", { ariaLabel: `${name}: ${column}`, spellcheck: false });
    if (numeric) made.onfocus = () => made.select();
    else made.rows = 1;
    made.oninput = () => (made.typing = true);
    made.onchange = made.onblur = () => {
      if (made.typing) send("cell", [name, column, made.value]);
      made.typing = false;
    };
    made.onkeydown = (event) => {
      if (event.isComposing) return; // Enter then only confirms the Japanese being typed
      const arrow = numeric ? { ArrowDown: 1, ArrowUp: -1 }[event.key] : 0;
      const step = event.key === "Enter" && !event.altKey && !event.shiftKey ? 1 : arrow;
      if (event.key === "Escape") Object.assign(made, { value: made.held, typing: false });
      else if (step) {
        made.onchange();
        fields[row + step]?.[across].focus();
      } else return;
      event.preventDefault();
      event.stopPropagation();
    };
    return made;
  };

  // The fields are kept while the rows are the same, so that typing is never interrupted.
  const build = ({ headings, columns, names }) => {
    fields = names.map((name, row) => columns.map((column, across) => field(name, column, row, across)));
    const head = headings.map((text, n) => make("th", { className: columns[n - 1]?.[1] ? "rx-number" : "" }, text));
    const rows = names.map((name, row) =>
      make("tr", {}, make("th", {}, name), ...fields[row].map((each) => make("td", {}, each))),
    );
    scroller.replaceChildren(make("table", {}, make("thead", {}, make("tr", {}, ...head)), make("tbody", {}, ...rows)));
    scroller.scrollTop = 0;
  };

  const draw = () => {
    const shown = model.get("shown");
    if (!shown.cells) return;
    const now = JSON.stringify([shown.headings, shown.columns, shown.names]);
    if (now !== shape) build(shown);
    shape = now;
    shown.cells.forEach((cells, row) =>
      cells.forEach(([text, className, tip], across) => {
        const made = Object.assign(fields[row][across], { className, title: tip, held: text });
        if (!made.typing && made.value !== text) made.value = text;
      }),
    );
    const [first, last, all] = shown.pages;
    title.textContent = shown.title;
    place.textContent = `${first + 1}–${last} of ${all}`;
    for (const part of [earlier, place, later]) part.hidden = last - first === all;
    earlier.disabled = first === 0;
    later.disabled = last === all;
    find.hidden = !shown.many;
    save.hidden = !shown.saves;
    // They stay clickable, since the click that leaves a cell is what sends its edit.
    for (const part of [undo, save]) part.classList.toggle("rx-idle", !shown.edited);
    said.textContent = shown.said;
    said.className = shown.failed ? "rx-refused" : "";
  };
  model.on("change:shown", draw);
  draw();
  return () => {
    clearTimeout(timer);
    model.off("change:shown", draw);
  };
}

export default { initialize: revive, render };
