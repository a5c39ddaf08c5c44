// Turns the pages of a tour, in a panel or a hand-out. ui/touring/pages.py makes `pages` and `boards`.
const TOUR_FRAME = `
  <div class="rx-tour-board"></div>
  <button class="rx-tour-zoom" data-zoom aria-pressed="false">Enlarge the board</button>
  <nav class="rx-tour-nav">
    <button data-turn="-1">Back</button>
    <select aria-label="Stops"></select>
    <button data-turn="1"></button>
  </nav>`;

function playTour(root, pages, boards, turned) {
  const tour = Object.assign(document.createElement("div"), { className: "rx-tour", innerHTML: TOUR_FRAME });
  root.replaceChildren(tour);
  const one = (selector) => tour.querySelector(selector);
  const board = one(".rx-tour-board"), list = one("select"), next = one('[data-turn="1"]');
  list.append(...pages.map((page, place) => new Option(page.title, place)));
  let place = -1, page;

  const waiting = () => tour.classList.contains("rx-tour-open");
  const reply = (text, tone = "") => Object.assign(one(".rx-tour-reply"), { textContent: text, className: `rx-tour-reply ${tone}` });
  const wanted = ({ move, pick }) => (move === undefined ? page.parts.includes(pick) : move === page.wanted);

  function settle(done) {
    tour.classList.toggle("rx-tour-open", !done);
    board.innerHTML = boards[page.boards.at(done ? -1 : 0)];
    const moving = !done && page.kind !== "question";
    for (const part of board.querySelectorAll("[data-move], [data-pick]")) {
      if (!moving) for (const name of ["role", "tabindex"]) part.removeAttribute(name);
      else if (wanted(part.dataset)) part.classList.add("rx-beckons");
    }
    next.textContent = done ? (page.kind === "end" ? "Side trips" : "Next") : "Skip";
    next.classList.toggle("rx-main", done);
  }

  function show(to) {
    if (to === place) return;
    page = pages[(place = Math.max(0, Math.min(to, pages.length - 1)))];
    for (const old of tour.querySelectorAll(".rx-tour-rule, .rx-tour-do")) old.remove();
    tour.insertAdjacentHTML("afterbegin", page.html);
    tour.dataset.kind = page.kind;
    list.value = place;
    one('[data-turn="-1"]').disabled = place === 0;
    next.disabled = place === pages.length - 1;
    settle(!page.wanted);
  }

  function go(to) {
    show(to);
    turned(place);
  }

  function finish() {
    settle(true);
    (next.disabled ? list : next).focus({ preventScroll: true });
    one(".rx-tour-outcome").scrollIntoView({ block: "nearest" });
  }

  function attempt(clicked) {
    if (wanted(clicked)) return reply(""), finish();
    const { move, pick } = clicked, why = page.replies[move === undefined ? `pick ${pick}` : `move ${move}`];
    const back = page.kind === "move" ? `This game goes on with “${page.label}”.` : `Now try “${page.label}”.`;
    if (why) reply(`Not allowed. ${why}`, "rx-tour-wrong");
    else reply(`${why === "" ? "That is allowed too. " : ""}${back}`);
  }

  function press(event) {
    const data = event.target.closest("[data-turn], [data-go], [data-zoom], [data-answer], [data-move], [data-pick]")?.dataset;
    if (!data) return;
    event.preventDefault();
    if (data.turn) go(place + Number(data.turn));
    else if (data.go) go(Number(data.go));
    else if ("zoom" in data) {
      const large = tour.classList.toggle("rx-tour-large");
      Object.assign(one("[data-zoom]"), { ariaPressed: large, textContent: large ? "Fit the board" : "Enlarge the board" });
    } else if (!waiting()) return;
    else if ("answer" in data) {
      const right = data.answer === page.wanted;
      reply(right ? "Right." : `Not quite. You chose: ${data.answer}`, right ? "rx-tour-right" : "rx-tour-wrong");
      finish();
    } else if (page.kind !== "question") attempt(data);
  }

  tour.addEventListener("click", press);
  board.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && press(event));
  list.addEventListener("change", () => go(Number(list.value)));
  return { show, turn: (by) => go(place + by) };
}
