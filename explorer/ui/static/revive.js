// Put before each widget's module by `script` in surface.py.
// anywidget gives a module two seconds to load. One that a busy page loads later is still drawn, but
// every message from the kernel is then refused. Such a widget gets its messages the plain ipywidgets
// way instead, and asks again for the state that it missed.
// No public method tells of this or mends it. If the private one changes, the widget is left as it is.
function revive({ model }) {
  reconnect(model).catch((error) => console.warn("Rule Explorer can't revive widgets:", error));
}

async function reconnect(model) {
  let real; // `model` is a stand-in, but its events name the real one
  const catchReal = (changed) => (real = changed);
  model.on("change:_probe", catchReal);
  model.set("_probe", Math.random());
  model.off("change:_probe", catchReal);
  const nothing = { content: { data: { method: "none" } } };
  const refused = await real._handle_comm_msg(nothing).then(() => false, () => true);
  if (!refused) return;
  const plain = Object.getPrototypeOf(Object.getPrototypeOf(real));
  real.comm?.on_msg(plain._handle_comm_msg.bind(real));
  real.on("change:_dom_classes", async (_, classes) => {
    for (const view of Object.values(real.views)) (await view).el.classList.add(...classes);
  });
  real.comm?.send({ method: "request_state" }, {});
}
