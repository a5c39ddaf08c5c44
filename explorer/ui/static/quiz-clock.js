// The page's half of Clock in the quiz host's clock.py.
function render({ model, el }) {
  const [label, seconds, bar] = ["span", "b", "i"].map((tag) => el.appendChild(document.createElement(tag)));
  seconds.setAttribute("role", "timer");
  const write = (node, text) => node.textContent !== text && (node.textContent = text);
  let started, timer;
  const paint = () => {
    const { stages = [], end = "" } = model.get("run");
    let past = (performance.now() - started) / 1000;
    const stage = stages.find(([, length]) => (past -= length) < 0);
    write(label, stage ? stage[0] : end);
    write(seconds, stage ? String(Math.ceil(-past)) : "");
    bar.style.width = stage ? `${(100 * -past) / stage[1]}%` : "0";
    el.dataset.stage = stage ? (-past <= 3 ? "ending" : "running") : end ? "over" : "idle";
    if (!stage) clearInterval(timer);
  };
  const start = (elapsed) => {
    started = performance.now() - 1000 * elapsed;
    clearInterval(timer);
    timer = setInterval(paint, 100);
    paint();
  };
  const restart = () => start(0);
  const catchUp = ({ number, elapsed }) => number === model.get("run").number && start(elapsed);
  model.on("change:run", restart);
  model.on("msg:custom", catchUp);
  el.dataset.stage = "idle";
  model.send({}); // this page may have opened in the middle of a count
  return () => {
    clearInterval(timer);
    model.off("change:run", restart);
    model.off("msg:custom", catchUp);
  };
}

export default { initialize: revive, render };
