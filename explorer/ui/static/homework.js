// A homework page. It keeps a draft in the browser, and saves the answers as a file.
const about = JSON.parse(document.getElementById("offline-data").text);
const fields = [...document.forms].map((form) => form.elements.answer); // the name comes last
const dark = matchMedia("(prefers-color-scheme: dark)").matches;
document.documentElement.dataset.theme = dark ? "dark" : "light";

const read = (field) => (field.type === "radio" && !field.checked ? "" : field.value);
try {
  for (const [n, value] of JSON.parse(localStorage.getItem(about.homework) ?? "[]").entries()) {
    if (fields[n].type === "radio") fields[n].checked = Boolean(value);
    else fields[n].value = value;
  }
  addEventListener("input", () => localStorage.setItem(about.homework, JSON.stringify(fields.map(read))));
} catch {} // some browsers allow a file no storage

addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target.id !== "hand-in") return;
  const answers = fields.map(read), name = answers.pop().trim();
  const file = new Blob([JSON.stringify({ ...about, name, answers })], { type: "application/json" });
  const download = `${name.replace(/[^\p{L}\p{N}]+/gu, "-")}-answers.json`;
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
  const given = `${answers.filter(Boolean).length} of ${answers.length}`;
  document.getElementById("saved").textContent = `Saved ${download}, with ${given} answers. Hand that file in.`;
});
