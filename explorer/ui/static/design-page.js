// The design report's own page: a click on a step of a game shows the board after it.
for (const replay of document.querySelectorAll(".rx-design-replay")) {
  const [board, steps] = replay.children;
  const show = (step) => {
    const scene = step?.querySelector("template");
    if (!scene) return;
    board.replaceChildren(scene.content.cloneNode(true));
    steps.querySelector("[aria-current]")?.removeAttribute("aria-current");
    step.setAttribute("aria-current", "step");
  };
  steps.addEventListener("focusin", (event) => show(event.target.closest("li")));
  const key = steps.querySelector(".rx-design-key");
  show(key);
  steps.scrollTop = key.offsetTop - steps.clientHeight / 2;
}
