// The page's half of Player in ui/touring/panel.py. While `html` is set, it is shown in place of the tour.
function render({ model, el }) {
  let player = null;
  const send = (act, value, source) => model.send({ act, value, serial: source.closest("[data-serial]")?.dataset.serial });
  const turned = (place) => {
    model.set("place", place);
    model.save_changes();
  };
  const draw = () => {
    const html = model.get("html"), pages = model.get("pages"), old = el.firstElementChild;
    if (!html && pages.length) {
      player = playTour(el, pages, model.get("boards"), turned);
      return player.show(model.get("place"));
    }
    player = null;
    // A new wording changes no serial. Drawing again would wipe what is being typed in the next box.
    if (old?.dataset.serial && html.includes(`data-serial="${old.dataset.serial}"`)) {
      const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
      const boxes = [...old.querySelectorAll("textarea")], texts = fresh.querySelectorAll("textarea");
      const names = (list) => [...list].map((box) => box.ariaLabel).join();
      if (names(boxes) === names(texts)) {
        return boxes.forEach((box, i) => box === document.activeElement || (box.value = texts[i].value));
      }
    }
    const top = old?.scrollTop ?? 0;
    el.innerHTML = html;
    el.firstElementChild?.scrollTo(0, top);
  };
  el.addEventListener("click", (event) => {
    const target = event.target.closest("[data-act]");
    if (target) send(target.dataset.act, target.dataset.value ?? "", target);
  });
  el.addEventListener("change", ({ target }) => {
    if (target.dataset.stop) send("reword", [target.dataset.stop, target.value], target);
  });
  const follow = () => player?.show(model.get("place"));
  const handlers = { "change:html": draw, "change:pages": draw, "change:place": follow };
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  draw();
  return () => Object.entries(handlers).forEach(([name, handler]) => model.off(name, handler));
}

export default { initialize: revive, render };
