// Shrinks the type on each card until it fits. Copies of a card take the sizes of the first.
const SMALLEST = 4, WHOLE_WORDS = 9, STEP = 0.93; // in pixels: below the second, words may break

const tooWide = (box) => box.scrollWidth > box.clientWidth;
const overflows = (box) => tooWide(box) || box.scrollHeight > box.clientHeight;

// The size asked for: a browser may refuse to go below a size of its own.
const sizeOf = (box) => parseFloat(box.style.fontSize || getComputedStyle(box).fontSize);

function fitCards() {
  const firsts = new Map(), copies = [];
  for (const card of document.querySelectorAll(".card")) {
    if (firsts.has(card.dataset.alike)) copies.push(card);
    else firsts.set(card.dataset.alike, card);
  }
  const boxes = [...firsts.values()].flatMap((card) => [...card.querySelectorAll(".fit")]);
  for (const box of boxes) {
    box.style.fontSize = "";
    box.classList.remove("broken", "cut-short");
  }
  // All are measured and then all are changed, since each turn costs a layout of the page.
  const cut = [];
  for (let left = boxes; left.length; ) {
    const measured = left.filter(overflows).map((box) => [box, sizeOf(box), tooWide(box)]);
    left = [];
    for (const [box, size, wide] of measured) {
      if (wide && size <= WHOLE_WORDS && !box.classList.contains("broken")) box.classList.add("broken");
      else if (size > SMALLEST) box.style.fontSize = `${Math.max(SMALLEST, size * STEP)}px`;
      else {
        cut.push(box);
        continue;
      }
      left.push(box);
    }
  }
  const texts = cut.filter((box) => !box.matches(".index, small"));
  for (const box of texts) box.classList.add("cut-short");
  for (const card of copies) card.replaceChildren(firsts.get(card.dataset.alike).firstElementChild.cloneNode(true));
  const names = new Set(texts.map((box) => box.closest(".card").querySelector(".name, .middle").textContent.slice(0, 40)));
  document.getElementById("cut-short").textContent = names.size
    ? `Too long for a card, and cut short at a red line: ${[...names].slice(0, 10).join(", ")}.`
    : "";
  document.body.dataset.fitted = "";
}

// A preview may be laid out only later, when its panel is shown.
if (document.body.clientWidth) fitCards();
else {
  const shown = new ResizeObserver(() => document.body.clientWidth && (shown.disconnect(), fitCards()));
  shown.observe(document.body);
}
document.getElementById("print").onclick = () => print();
