// The page's half of Hand in payoffs/layout.py. A place is a part of the dragged box's width and height.
const PATIENCE = 2000;

function render({ model, el }) {
  const stop = new AbortController();
  const listen = (type, handler) =>
    document.addEventListener(type, handler, { capture: true, signal: stop.signal });

  const mine = (target) => el.closest(".rx-panel")?.contains(target);

  // One change is on its way at a time, and only the latest one waits behind it.
  let held = null, waiting = null, sentAt = -Infinity;
  const send = () => {
    if (!waiting || performance.now() - sentAt < PATIENCE) return;
    model.send(waiting);
    waiting = null;
    sentAt = performance.now();
  };
  const move = (event) => {
    if (held?.pointer !== event.pointerId) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(held.toBoard);
    const { name, box } = held;
    waiting = { act: "drag", value: [name, (x - box.x) / box.width, (y - box.y) / box.height] };
    event.preventDefault();
    send();
  };
  listen("pointerdown", (event) => {
    const target = event.target.closest?.("[data-drag]");
    if (!target || event.button || !mine(target)) return;
    const toBoard = target.getScreenCTM().inverse();
    held = { name: target.dataset.drag, box: target.getBBox(), toBoard, pointer: event.pointerId };
    target.closest(".rx-mix").setPointerCapture(event.pointerId); // the board's parts are redrawn
    move(event);
  });
  listen("pointermove", move);
  for (const type of ["pointerup", "pointercancel"]) listen(type, () => (held = null));

  const slide = (kind) => ({ target }) => {
    if (target.type !== kind || !target.dataset.dial || !mine(target)) return;
    if (Number.isNaN(target.valueAsNumber)) return follow("number");
    waiting = { act: "slide", value: [target.dataset.dial, target.valueAsNumber] };
    send();
  };
  listen("input", slide("range"));
  listen("change", slide("number"));
  listen("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.dataset?.dial || !mine(event.target)) return;
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab takes the key, and edits the cell
    slide("number")(event);
  });

  // A field that the user has touched no longer follows its attribute by itself.
  const dials = () => el.closest(".rx-panel")?.querySelector(".rx-dials");
  const redrawn = new MutationObserver(() => ["range", "number"].forEach(follow));
  const follow = (kind) => {
    if (!dials()) return;
    redrawn.observe(dials(), { subtree: true, attributes: true });
    for (const field of waiting ? [] : dials().querySelectorAll(`[type=${kind}]`)) {
      field.value = field.getAttribute("value");
    }
  };

  const receive = () => {
    sentAt = -Infinity;
    follow("number"); // a refused number goes back to what it was
    send();
  };
  model.on("msg:custom", receive);
  return () => {
    stop.abort();
    redrawn.disconnect();
    model.off("msg:custom", receive);
  };
}

export default { initialize: revive, render };
