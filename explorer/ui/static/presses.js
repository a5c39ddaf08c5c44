// Put before page.js. One press of a hand is one action, whatever comes under the pointer.
const QUICK = 300; // milliseconds; a touch screen does not count its clicks
const NEAR = 8; // pixels
const TEXT_FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select";

function guardPresses(panel, listen) {
  let last = null;
  const inside = (event) => panel()?.contains(event.target);
  const near = (event) => last && Math.hypot(event.clientX - last.x, event.clientY - last.y) < NEAR;
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  // `data-second-click` marks the panel until the next press. host.js reads it too.
  let stepper = null, repeats = false;
  const mark = (second) => panel().toggleAttribute("data-second-click", second && !repeats);
  listen("pointermove", (event) => near(event) || (last = null));
  listen("pointerdown", (event) => {
    if (!inside(event)) return;
    repeats = Boolean(stepper?.contains(event.target));
    stepper = event.target.closest(".rx-repeats");
    mark(Boolean(near(event)) && event.timeStamp - last.time < QUICK);
    last = { x: event.clientX, y: event.clientY, time: event.timeStamp };
  });
  listen("mousedown", (event) => inside(event) && event.detail === 2 && mark(true));
  listen("click", (event) => {
    const second = inside(event) && event.detail && panel().hasAttribute("data-second-click");
    if (second && !event.target.closest(TEXT_FIELDS)) drop(event);
  });

  listen("keydown", (event) => {
    if (!inside(event)) return;
    const typing = event.target.closest(TEXT_FIELDS), entering = event.target.closest(".rx-enter");
    const presses = event.key === "Enter" ? entering || !typing : event.key === " " && !typing;
    if (presses && event.repeat && !event.target.closest(".rx-repeats")) drop(event);
    else if (presses && entering && !event.isComposing) {
      // ipywidgets would tell the kernel of Enter before the text. See on_enter in widgets.py.
      event.target.dispatchEvent(new Event("change", { bubbles: true }));
    }
  });
}
