// The page's half of Hand in payoffs/parts.py. A place is a part of the dragged box's width and height.
const PATIENCE = 2000;

function render({ model, el }) {
  const stop = new AbortController();
  const listen = (type, handler) =>
    document.addEventListener(type, handler, { capture: true, signal: stop.signal });

  // One drag is on its way at a time, and only the latest one waits behind it.
  let held = null, waiting = null, sentAt = -Infinity;
  const send = () => {
    if (!waiting || performance.now() - sentAt < PATIENCE) return;
    model.send({ drag: waiting });
    waiting = null;
    sentAt = performance.now();
  };
  const move = (event) => {
    if (held?.pointer !== event.pointerId) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(held.toBoard);
    const { name, box } = held;
    waiting = [name, (x - box.x) / box.width, (y - box.y) / box.height];
    event.preventDefault();
    send();
  };
  listen("pointerdown", (event) => {
    const target = event.target.closest?.("[data-drag]");
    if (!target || event.button || !el.closest(".rx-panel")?.contains(target)) return;
    const toBoard = target.getScreenCTM().inverse();
    held = { name: target.dataset.drag, box: target.getBBox(), toBoard, pointer: event.pointerId };
    target.closest(".rx-mix").setPointerCapture(event.pointerId); // the board's parts are redrawn
    move(event);
  });
  listen("pointermove", move);
  for (const type of ["pointerup", "pointercancel"]) listen(type, () => (held = null));

  const receive = () => {
    sentAt = -Infinity;
    send();
  };
  model.on("msg:custom", receive);
  return () => {
    stop.abort();
    model.off("msg:custom", receive);
  };
}

export default { render };
