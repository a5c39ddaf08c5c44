// A page of the class room: a phone, the teacher's or the projector's.
// The server sends the parts that have changed, as HTML, and the page sends taps and forms.
const { kind, room } = document.body.dataset;
const $ = (selector) => document.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const FRAME = 1600, SILENCE = 25000, PATIENCE = 8000, DOUBLE_TAP = 400; // milliseconds
const MOST_BYTES = 5e6;

let socket = null, ready = false, heard = 0, retry = 0, failures = 0;
let greeting = null, serial = "", count = 0, waiting = [];

// A phone keeps its token for this tab, and for any new tab in which the code is scanned again.
const kept = {
  each(use) {
    for (const name of ["sessionStorage", "localStorage"]) {
      try {
        const found = use(window[name]);
        if (found) return found;
      } catch {} // some browsers allow no storage
    }
  },
  get: () => kept.each((store) => store.getItem(room)),
  set: (token) => kept.each((store) => store.setItem(room, token)),
  clear: () => kept.each((store) => store.removeItem(room)),
};

// The connection

function connect() {
  clearTimeout(retry);
  hangUp();
  if (kind === "phone" && !greeting) return;
  const path = kind === "phone" ? "" : `/${kind}`, query = kind === "projector" ? location.search : "";
  socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}/socket${query}`);
  heard = Date.now();
  socket.onopen = () => (greeting ? socket.send(JSON.stringify(greeting)) : arrive());
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => {
    hangUp();
    $("#lost").hidden = false;
    retry = setTimeout(connect, Math.min(3000, 250 * 2 ** failures++) * (0.5 + Math.random()));
  };
}

function hangUp() {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  [socket, ready] = [null, false];
  if (kind !== "phone") waiting = []; // only a phone's messages are safe to send twice
}

function arrive() {
  [ready, failures, $("#lost").hidden] = [true, 0, true];
  for (const message of waiting) socket.send(JSON.stringify(message));
}

function send(message) {
  if (kind !== "phone" && !ready) return;
  if (!waiting.length) heard = Date.now();
  waiting.push({ ...message, id: ++count });
  document.body.classList.add("rx-busy");
  if (ready) socket.send(JSON.stringify(waiting.at(-1)));
}

// A socket can die without a word, as when a screen locks.
setInterval(() => {
  const limit = kind === "phone" && (waiting.length || !ready) ? PATIENCE : SILENCE;
  if (socket && Date.now() - heard > limit) socket.onclose();
}, 1000);
addEventListener("online", connect);
document.addEventListener("visibilitychange", () => kind === "phone" && !document.hidden && connect());

function receive(message) {
  heard = Date.now();
  if ("bye" in message) return showDoor(message.bye, message.forget);
  if (message.joined) {
    kept.set(greeting.form.token[0]);
    greeting = { act: "hello", form: { token: greeting.form.token } };
    [$("#door").hidden, $("#inside").hidden] = [true, false];
    arrive();
  }
  if ("done" in message) waiting = waiting.filter(({ id }) => id > message.done);
  document.body.classList.toggle("rx-busy", waiting.length > 0);
  const { parts, ...rest } = message;
  Object.assign(due.parts, parts);
  Object.assign(due, rest);
  draw();
}

// Drawing

const due = { parts: {} }, shown = {};
let pressed = 0, frames = [], frameTimer = 0;

// Nothing changes under a finger, or around a field that is being filled in.
function draw() {
  if (Date.now() - pressed < 1500) return void setTimeout(draw, 50);
  if ("serial" in due) serial = due.serial;
  for (const [name, html] of Object.entries(due.parts)) {
    const el = $(`[data-part="${name}"]`), focused = document.activeElement;
    const typing = el.contains(focused) && focused.matches("select, textarea, [type=text], [type=number]");
    if (typing && kind === "teacher") continue;
    delete due.parts[name];
    if (shown[name] === html) continue;
    const open = $$("details[id][open]", el).map(({ id }) => id);
    el.innerHTML = shown[name] = html;
    for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  }
  if (due.frames) showFrames([...frames, ...due.frames].slice(-4));
  delete due.frames;
  delete due.serial;
  const picked = $("[data-picked]")?.dataset.picked.split("\n") ?? [];
  for (const part of $$("[data-pick]")) part.classList.toggle("rx-picked", picked.includes(part.dataset.pick));
  if (kind === "phone") $("#zoom").hidden = !shown.board;
}
addEventListener("pointerdown", () => (pressed = Date.now()));
for (const name of ["pointerup", "pointercancel"]) addEventListener(name, () => setTimeout(() => (pressed = 0)));
addEventListener("focusout", () => setTimeout(draw, 50));

// The instants on the way to a position, such as a full trick before it is gathered.
function showFrames(coming) {
  clearTimeout(frameTimer);
  frames = coming;
  const [board, words] = frames[0] ?? ["", ""];
  [$("#frame").innerHTML, $("#told span").textContent] = [board, words];
  $("#frame").hidden = $("#told").hidden = !board;
  $('[data-part="board"]').hidden = $("#turn").hidden = Boolean(board);
  if (board) frameTimer = setTimeout(() => showFrames(frames.slice(1)), Math.max(FRAME, 40 * words.length));
}

// Taps and forms

const serialOf = (el) => el.closest("[data-serial]")?.dataset.serial ?? serial;
let tapped = 0;

function tap(event) {
  if (event.target.closest("#frame, #told")) return showFrames(frames.slice(1));
  const target = event.target.closest("[data-move], [data-pick], button[data-act], [data-tab]");
  if (!target || kind === "projector") return;
  event.preventDefault();
  const { move, pick, act, value = "", sure, tab } = target.dataset;
  if (tab) return showTab(tab);
  const twice = event.detail > 1 && Date.now() - tapped < DOUBLE_TAP;
  tapped = Date.now();
  if (twice || (sure && !confirm(sure))) return;
  const order = move !== undefined ? ["move", move] : pick !== undefined ? ["pick", pick] : [act, value];
  send({ act: order[0], value: order[1], serial: serialOf(target) });
}
addEventListener("click", tap);
addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && event.target.closest("svg") && tap(event));

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

async function submit(el) {
  const form = {}, fields = [...new FormData(el)], { act, value = "" } = el.dataset;
  if (fields.reduce((sum, [, given]) => sum + (given.size ?? given.length), 0) > MOST_BYTES) {
    return alert("That is over 5 MB, which is the most that the room takes at once.");
  }
  for (const [name, given] of fields) {
    const texts = typeof given === "string" ? [given] : given.name ? [given.name, await base64(given)] : [];
    (form[name] ??= []).push(...texts);
  }
  send({ act, value, serial: serialOf(el), form });
}

addEventListener("submit", (event) => {
  const el = event.target, unfinished = Number($("[data-unfinished]")?.dataset.unfinished);
  event.preventDefault();
  document.activeElement?.blur();
  if (el.id === "door") return join(el);
  if (kind === "teacher" && waiting.some(({ act }) => act === el.dataset.act)) return;
  if (el.dataset.act === "seat" && unfinished && !confirm("End the games that are going on? They are kept.")) return;
  submit(el);
});
addEventListener("change", ({ target }) => {
  if (!target.form || !("auto" in target.form.dataset)) return;
  submit(target.form);
  if (target.matches("select")) target.blur();
});

// The door, and each page's start

function join(door) {
  const random = () => [...crypto.getRandomValues(new Uint8Array(24))].map((n) => n.toString(16).padStart(2, "0"));
  const token = greeting?.form.token[0] ?? random().join(""), { code, name } = door.elements;
  greeting = { act: "join", form: { token: [token], code: [code.value], name: [name.value] } };
  kept.set(token);
  connect();
}

function showDoor(why, forget) {
  hangUp();
  clearTimeout(retry);
  if (forget) kept.clear();
  [greeting, waiting, $("#lost").hidden] = [null, [], true];
  [$("#door").hidden, $("#inside").hidden, $("#refused").textContent] = [false, true, why];
  for (const el of $$("[data-part]")) el.innerHTML = shown[el.dataset.part] = "";
  $("#door").elements.code.value ||= new URLSearchParams(location.search).get("code") ?? "";
}

function showTab(name) {
  for (const el of $$("[data-tab]")) el.setAttribute("aria-pressed", el.dataset.tab === name);
  for (const el of $$("[data-page]")) el.hidden = el.dataset.page !== name;
}

if (kind === "phone") {
  $("#zoom").onclick = () => $("#zoom").setAttribute("aria-pressed", $("#felt").classList.toggle("rx-zoomed"));
  $("#forget").onclick = () => confirm("Give up this seat?") && showDoor("", true);
  if (kept.get()) greeting = { act: "hello", form: { token: [kept.get()] } };
  else showDoor("");
}
if (kind === "teacher") history.replaceState(null, "", "/teacher");
const dark = matchMedia("(prefers-color-scheme: dark)");
(dark.onchange = () => (document.documentElement.dataset.theme = dark.matches ? "dark" : "light"))();
connect();
