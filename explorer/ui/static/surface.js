// The page's half of Surface in surface.py.
const TARGETS = "[data-move], [data-pick], [data-act]";
const REACH = 48;
const MOST_ROOM = 150; // pixels that are added for moves; any more of them scroll

function describe(target) {
  const { move, pick, act, value } = target.dataset;
  if (move !== undefined) return { act: "move", value: move };
  return pick !== undefined ? { act: "pick", value: pick } : { act, value: value ?? "" };
}

// Where a node's equal is among the few from `start` on, or -1.
function find(node, nodes, start) {
  // Text matches only in place, since one line break is like any other.
  const end = Math.min(nodes.length, start + (node.tagName ? REACH : 1));
  for (let i = start; i < end; i++) if (node.isEqualNode(nodes[i])) return i;
  return -1;
}

// Make `old` like `fresh`, touching only what differs: laying out a whole board again is slow.
function morph(old, fresh) {
  const have = [...old.childNodes], coming = [...fresh.childNodes];
  let next = 0;
  for (const [place, node] of coming.entries()) {
    const same = find(node, have, next);
    const spare = have[next];
    if (same >= 0) {
      while (next < same) have[next++].remove();
      next++;
    } else if (node.tagName && spare?.tagName === node.tagName && find(spare, coming, place + 1) < 0) {
      for (const name of spare.getAttributeNames()) {
        if (!node.hasAttribute(name)) spare.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) {
        if (spare.getAttribute(name) !== value) spare.setAttribute(name, value);
      }
      morph(spare, node);
      next++;
    } else old.insertBefore(node, spare ?? null);
  }
  while (next < have.length) have[next++].remove();
}

function render({ model, el }) {
  const showWanted = () => {
    const wanted = el.querySelector(".rx-wanted");
    if (wanted) el.scrollTop += wanted.getBoundingClientRect().top - el.getBoundingClientRect().top;
    // A long comparison opens at its first difference, under its heading.
    const box = el.querySelector("[data-scrolls]"), first = box?.querySelector(".rx-first");
    if (first) box.scrollTop = first.offsetTop - box.querySelector("thead").offsetHeight;
  };
  // The room for moves grows until all are in sight. It does not shrink, so the table stays still.
  let more = 0, table = "";
  const makeRoom = () => {
    const moves = el.querySelector(".rx-moves"), panel = el.closest(".rx-panel");
    if (!panel || !moves?.clientWidth) return;
    const set = (pixels) => panel.style.setProperty("--more", `${(more = pixels)}px`);
    const now = `${el.clientWidth} ${el.querySelector("svg")?.ariaLabel}`;
    if (table !== now) set(0);
    table = now;
    for (let cut; more < MOST_ROOM && (cut = moves.scrollHeight - moves.clientHeight) > 0; ) {
      set(Math.min(MOST_ROOM, more + cut));
    }
  };
  const settle = () => {
    makeRoom();
    showWanted();
  };
  // Its HTML may come before it is shown.
  const resized = new ResizeObserver(() => requestAnimationFrame(settle));
  resized.observe(el);
  const draw = () => {
    const focused = el.contains(document.activeElement);
    const fresh = document.createElement("template");
    fresh.innerHTML = model.get("html");
    morph(el, fresh.content);
    const picked = el.querySelector("[data-picked]")?.dataset.picked.split("\n") ?? [];
    for (const part of el.querySelectorAll("[data-pick]")) {
      part.classList.toggle("rx-picked", picked.includes(part.dataset.pick));
    }
    if (focused && !el.contains(document.activeElement)) {
      el.closest(".rx-panel")?.focus({ preventScroll: true });
    }
    requestAnimationFrame(settle);
  };
  const press = (event) => {
    const target = event.target.closest(TARGETS);
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    const serial = target.closest("[data-serial]")?.dataset.serial;
    model.send({ ...describe(target), serial });
  };
  el.addEventListener("click", press);
  el.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && press(event));
  model.on("change:html", draw);
  draw();
  return () => {
    resized.disconnect();
    model.off("change:html", draw);
  };
}

export default { initialize: revive, render };
