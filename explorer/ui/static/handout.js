// Steps through the instants that packing.py wrote. Users' text only ever goes into text nodes.
(() => {
  const { seats, rules, instants, shapes, frames, layers } = offline.data;
  const LEGIBLE = 11, MOST_ZOOM = 1.5; // pixels of the smallest label; times the board's own size
  const $ = (id) => document.getElementById(id);
  const make = (tag, properties, ...children) => {
    const el = Object.assign(document.createElement(tag), properties);
    el.append(...children);
    return el;
  };
  const unpack = (pool, runs) =>
    runs.flatMap((start, i) => (i % 2 ? [] : pool.slice(start, start + runs[i + 1])));

  // The tree. `next` is the child that a step forward goes to: at first, the saved line's.
  const top = { children: [] };
  for (const instant of instants) {
    Object.assign(instant, { children: [], parent: instants[instant.parent] ?? top });
    instant.parent.children.push(instant);
    instant.parent.next ??= instant;
    instant.aside = instant.parent.aside ?? (instant.parent.next === instant ? null : instant);
  }
  let here = top.next, tab = "Odds", uncovered = null;

  function line() {
    const all = [];
    for (let instant = top.next; instant; instant = instant.next) all.push(instant);
    return all;
  }
  const asking = (instant) => instant.notes.find((note) => note.choices && !note.revealed);

  function jump(instant) {
    for (let at = instant; at !== top; at = at.parent) at.parent.next = at;
    here = instant;
    draw();
    const question = $("notes").querySelector(".rx-question");
    if (asking(here)) question.scrollIntoView({ block: "nearest" });
  }

  // Go along this line, but not past a question that is still to come.
  function go(place) {
    const all = line(), to = Math.max(0, Math.min(place, all.length - 1));
    jump(all.slice(all.indexOf(here) + 1, to).find(asking) ?? all[to]);
  }

  function reveal(question) {
    question.revealed = true;
    draw();
  }

  function step(by) {
    if (by > 0 && asking(here)) reveal(asking(here));
    else go(line().indexOf(here) + by);
  }

  function chip(seat) {
    const [name, background, color] = seats[seat];
    const el = make("span", { className: "rx-seat" }, name);
    Object.assign(el.style, { background, color });
    return el;
  }

  function cite(id) {
    const rule = rules.find(([name]) => name === id);
    if (!rule) return "";
    const onclick = () => {
      tab = "Rules";
      drawSide();
      for (const el of $("rules").querySelectorAll(".rx-rule")) {
        if (el.classList.toggle("rx-wanted", el.dataset.rule === id)) el.focus();
      }
    };
    return make("button", { className: "rx-cite", title: rule[1], onclick }, id, rule[2] ? " ⌂" : "");
  }

  // With no answer written, the answer is what the saved line did next.
  function whatHappened() {
    const [later] = here.children;
    if (!later) return "The saved line ends here.";
    return later.events.map(([, text]) => text).join(" ") || `${later.move}.`;
  }

  function question(note, voice) {
    const asked = make("p", {}, ...voice, make("b", {}, "Predict: "), note.text);
    const card = make("div", { className: "rx-question", tabIndex: -1 }, asked);
    if (note.revealed) {
      if (note.guess) card.append(make("p", { className: "rx-faint" }, `You said: ${note.guess}`));
      const answer = [make("b", {}, "Answer: "), note.answer || whatHappened()];
      card.append(make("p", { className: "rx-answer" }, ...answer));
      return card;
    }
    const answerWith = (guess) => {
      note.guess = guess;
      reveal(note);
      $("notes").children[here.notes.indexOf(note)].focus();
    };
    const field = make("input", { type: "text", placeholder: "Your prediction", value: note.guess ?? "" });
    field.setAttribute("aria-label", "Your prediction");
    field.oninput = () => (note.guess = field.value);
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) answerWith(field.value);
    });
    const choices = note.choices.map((name) => make("button", { onclick: () => answerWith(name) }, name));
    const show = make("button", { className: "rx-main", onclick: () => answerWith(field.value) }, "Reveal");
    card.append(make("div", { className: "rx-choices" }, ...(choices.length ? choices : [field]), show));
    return card;
  }

  function drawNotes() {
    const cards = here.notes.map((note) => {
      const voice = note.voice === null ? [] : [chip(note.voice), " "];
      return note.choices ? question(note, voice) : make("div", {}, make("p", {}, ...voice, note.text));
    });
    $("notes").replaceChildren(...cards);
  }

  function drawBranches() {
    const button = (instant, label) => {
      const onclick = () => {
        jump(instant);
        $("next").focus({ preventScroll: true });
      };
      return make("button", { onclick }, label);
    };
    const row = (heading, children) => {
      if (children.length < 2) return [];
      const named = children.map((child, i) => {
        const alike = children.filter((other) => other.move === child.move).length > 1;
        return button(child, `${child.move}${alike ? ` ${i + 1}` : ""}${child.aside ? "" : " (main line)"}`);
      });
      return [make("span", { className: "rx-faint" }, heading), ...named];
    };
    const nodes = here.parent === top ? row("Saved starts:", top.children) : [];
    if (!asking(here)) nodes.push(...row("Saved lines:", here.children));
    if (here.aside) {
      const fork = here.aside.parent, back = button(fork === top ? instants[0] : fork, "↩ Back to the main line");
      back.addEventListener("click", () => {
        for (const instant of instants) instant.next = instant.children[0];
        draw();
      });
      nodes.push(back);
    }
    $("branches").replaceChildren(...nodes);
  }

  function drawStatus() {
    const { actor, status, rule, events } = here;
    const news = events.slice(-2).map(([, text]) => text).join(" ");
    $("news").textContent = status && news;
    let nodes = [status || news];
    if (seats[actor]) nodes = [chip(actor), status.slice(seats[actor][0].length)];
    else if (rule) nodes = [make("b", {}, status), " ", cite(rule)];
    $("status").replaceChildren(...nodes);
    $("headline").textContent = here.headline && `, ${here.headline.replace(/ (?=\d)/g, "\u00a0")}`;
  }

  function drawLog(past) {
    const rows = past.flatMap((instant) =>
      (instant.rows ??= instant.events.map(([rule, text]) => make("div", {}, make("span", {}, text), cite(rule)))),
    );
    rows.forEach((row, i) => row.classList.toggle("rx-fresh", i >= rows.length - here.events.length));
    const log = $("log"), kept = rows.findIndex((row, i) => row !== log.children[i]);
    const same = kept < 0 ? rows.length : kept;
    while (log.children.length > same) log.lastChild.remove();
    log.append(...rows.slice(same));
    log.scrollTop = log.scrollHeight;
  }

  const showChart = offline.plot($("plot"), (target) => {
    const [kind, number] = target.split(" ");
    const stop = line().find((instant) => instant.step === Number(number) && !instant.frame);
    if (kind === "at") jump(instants[number]);
    else if (kind === "step" && stop) go(line().indexOf(stop));
  });

  // Add the curves, rounds and clickable steps so far to a score chart, as curves.py does.
  function addCurves(chart) {
    const all = line(), past = all.slice(0, all.indexOf(here) + 1).filter((i) => !i.frame || i === here);
    const { start: low, end: high } = chart.y;
    chart.dots.forEach(([, y, colour], side) => {
      const xs = past.flatMap(({ step }) => [step, step]).slice(1);
      const ys = past.flatMap(({ scores }) => Array(2).fill(scores[side] + y - here.scores[side]));
      chart.lines.push([xs, ys.slice(0, -1), colour, 2.5, 1, "solid"]);
    });
    const starts = past.filter(({ round }, i) => round && round !== past[i - 1]?.round);
    for (const { step, round } of starts.filter((_, i) => i % (1 + Math.floor(starts.length / 12)) === 0)) {
      chart.lines.push([[step, step], [low, high], "faint", 1, 0.6, "dotted"]);
      chart.labels.push([step, high, `R${round}`, "faint", "11px", "left", "normal", 3, 8]);
    }
    chart.cells = past.map(({ step, tip }) => [step, (low + high) / 2, 1, high - low, "faint", 0, tip, `step ${step}`]);
  }

  // A narrow screen shows part of the board at a size that can be read, and follows what changes.
  const sizes = shapes.map((shape) => shape.match(/^<text[^>]* font-size="([\d.]+)"[^>]*>./)?.[1]);
  const smallest = sizes.reduce((least, size) => Math.min(least, size ?? least), LEGIBLE * 2);
  let whole = false;
  function fitBoard() {
    const board = $("board"), svg = board.firstElementChild;
    const legible = svg.viewBox.baseVal.width * Math.min(LEGIBLE / smallest, MOST_ZOOM);
    board.style.setProperty("--legible", whole ? "0px" : `${Math.ceil(legible)}px`);
    $("zoom").hidden = legible <= board.clientWidth;
    $("zoom").textContent = whole ? "Enlarge the board" : "Show the whole board";
    const changed = [...svg.querySelectorAll("[data-changed]")].map((el) => el.getBoundingClientRect());
    const box = board.getBoundingClientRect();
    if (changed.length && !changed.some(({ left, right }) => left >= box.left && right <= box.right)) {
      board.scrollLeft += (changed[0].left + changed[0].right - box.left - box.right) / 2;
    }
  }

  function drawSide() {
    const count = $("odds").options.length;
    for (const el of $("tabs").querySelectorAll("button")) el.setAttribute("aria-pressed", el.dataset.tab === tab);
    $("odds").hidden = tab !== "Odds" || count < 2;
    $("rules").hidden = !($("chart").hidden = tab === "Rules");
    if (tab === "Rules") return;
    const [frame, ...runs] = here.charts[{ Odds: $("odds").selectedIndex, Scores: count, Tree: count + 1 }[tab]];
    const chart = { ...frames[frame] }, covered = Boolean(asking(here)) && uncovered !== here;
    offline.layers.forEach((name, i) => (chart[name] = unpack(layers[name], runs[i])));
    if (tab === "Scores") addCurves(chart);
    showChart(chart);
    $("plot").setAttribute("aria-label", chart.title);
    $("reading").textContent = covered ? "" : chart.reading;
    $("cover").hidden = !covered;
  }

  function draw() {
    const all = line(), place = all.indexOf(here), board = $("board");
    board.innerHTML = unpack(shapes, here.board).join(""); // a scene's SVG, whose text is escaped
    for (const el of board.querySelectorAll("[tabindex]")) {
      el.removeAttribute("tabindex");
      el.setAttribute("role", "group");
    }
    fitBoard();
    Object.assign($("scrubber"), { max: Math.max(1, all.length - 1), value: place });
    $("place").textContent = `${here.step}/${all.at(-1).step}`;
    $("scrubber").setAttribute("aria-valuetext", `Step ${here.step} of ${all.at(-1).step}`);
    for (const id of ["start", "back"]) $(id).setAttribute("aria-disabled", !place);
    for (const id of ["next", "end"]) $(id).setAttribute("aria-disabled", !here.next && !asking(here));
    drawStatus();
    drawNotes();
    drawBranches();
    drawSide();
    drawLog(all.slice(0, place + 1));
  }

  const controls = {
    start: () => go(0),
    back: () => step(-1),
    next: () => step(1),
    end: () => go(Infinity),
    zoom: () => {
      whole = !whole;
      fitBoard();
    },
    uncover: () => {
      uncovered = here;
      drawSide();
    },
  };
  for (const [id, act] of Object.entries(controls)) $(id).onclick = act;
  const keys = { Home: controls.start, ArrowLeft: controls.back, ArrowRight: controls.next, End: controls.end };
  $("tabs").querySelectorAll("button").forEach((el, i) => {
    keys[i + 1] = el.onclick = () => {
      tab = el.dataset.tab;
      drawSide();
    };
  });
  // The second half of a double click would answer whichever question came under the pointer.
  $("lesson").addEventListener("click", (event) => event.detail === 2 && event.stopPropagation(), true);
  addEventListener("resize", fitBoard);
  $("odds").onchange = drawSide;
  $("scrubber").oninput = () => go(Number($("scrubber").value));
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(keys, event.key)) return;
    if (event.target.closest('input[type="text"], select')) return;
    event.preventDefault();
    keys[event.key]();
  });
  draw();
})();
