// The page's half of Surface in surface.py.
const TARGETS = "[data-move], [data-pick], [data-act]";

function describe(target) {
  const { move, pick, act, value } = target.dataset;
  if (move !== undefined) return { act: "move", value: move };
  return pick !== undefined ? { act: "pick", value: pick } : { act, value: value ?? "" };
}

function render({ model, el }) {
  const draw = () => {
    const focused = el.contains(document.activeElement);
    el.innerHTML = model.get("html");
    const picked = el.querySelector("[data-picked]")?.dataset.picked.split("\n") ?? [];
    for (const part of el.querySelectorAll("[data-pick]")) {
      part.classList.toggle("rx-picked", picked.includes(part.dataset.pick));
    }
    if (focused) el.closest(".rx-panel")?.focus({ preventScroll: true });
    requestAnimationFrame(() => {
      const wanted = el.querySelector(".rx-wanted");
      if (wanted) el.scrollTop += wanted.getBoundingClientRect().top - el.getBoundingClientRect().top;
    });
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
  return () => model.off("change:html", draw);
}

export default { render };
