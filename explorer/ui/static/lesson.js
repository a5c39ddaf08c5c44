// The page's half of Form in lessons/boxes.py.
const REPEAT = 1000; // milliseconds between counts of a poll
const PATIENCE = 5000; // until then, a press waits for the last one's answer
const QUICK = 400; // a second click as soon as this is the rest of a double click

function entry(field) {
  if (field.dataset.field === "text") return field.querySelector("[type=text]").value;
  const picked = [...field.querySelectorAll(":checked")].map((input) => input.value);
  return field.dataset.field === "several" ? picked : (picked[0] ?? "");
}

// A slider shows no position until it is moved, or its box holds a plain number.
function follow(slider) {
  const text = slider.parentElement.querySelector("[type=text]").value.trim();
  let value = /^-?[\d.]+ ?%?$/.test(text) ? parseFloat(text) : NaN;
  if (slider.dataset.unit && !text.endsWith("%") && value <= 1) value *= 100;
  if (!slider.classList.toggle("rx-q-unset", Number.isNaN(value))) slider.value = value;
}

function render({ model, el }) {
  let timer, sentAt = -Infinity;
  const key = (event) => {
    if (!el.contains(event.target)) return;
    // JupyterLab gets no shortcut but Save, or typing "dd" on a button would delete the cell.
    const saving = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
    el.toggleAttribute("data-lm-suppress-shortcuts", !saving);
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, button")) return;
    event.preventDefault(); // JupyterLab would keep Enter from the form
    event.stopPropagation();
    const button = event.target.closest("button") ?? el.querySelector("button");
    if (!event.repeat) button.form.requestSubmit(button);
  };
  window.addEventListener("keydown", key, true);
  el.classList.add("tex2jax_ignore", "mathjax_ignore");
  const draw = () => {
    const focused = el.contains(document.activeElement) && document.activeElement;
    el.innerHTML = model.get("html");
    el.querySelectorAll("[type=range]").forEach(follow);
    if (focused) {
      const controls = [...el.querySelectorAll("[name]")].filter(({ name }) => name === focused.name);
      const again = controls.find(({ value }) => value === focused.value) ?? controls[0];
      Object.assign(el, { tabIndex: -1 });
      (again ?? el).focus({ preventScroll: true });
      if (again?.type === "text") again.selectionStart = again.value.length;
    }
    clearInterval(timer);
    const act = el.querySelector("[data-repeat]")?.dataset.repeat;
    if (act) timer = setInterval(() => model.send({ act, value: null }), REPEAT);
  };
  const slide = ({ target }) => {
    const slider = target.parentElement?.querySelector(":scope > [type=range]");
    if (!slider || !target.matches("input")) return;
    if (target === slider) {
      slider.parentElement.querySelector("[type=text]").value = slider.value + slider.dataset.unit;
    }
    follow(slider);
  };
  el.addEventListener("input", slide);
  el.addEventListener("click", (event) => {
    if (event.target.type === "range") slide(event); // a click on the very middle moves nothing
    const again = event.detail > 1 && event.timeStamp - sentAt < QUICK;
    if (again && event.target.closest("button")) event.preventDefault();
  });
  el.addEventListener("submit", (event) => {
    event.preventDefault();
    if (el.classList.contains("rx-q-busy") && event.timeStamp - sentAt < PATIENCE) return;
    el.classList.add("rx-q-busy");
    sentAt = event.timeStamp;
    const { name, value } = event.submitter;
    model.send({ act: name, value: value || [...el.querySelectorAll("[data-field]")].map(entry) });
  });
  const done = () => el.classList.remove("rx-q-busy");
  model.on("change:html", draw);
  model.on("msg:custom", done);
  draw();
  return () => {
    clearInterval(timer);
    window.removeEventListener("keydown", key, true);
    model.off("change:html", draw);
    model.off("msg:custom", done);
  };
}

export default { initialize: revive, render };
