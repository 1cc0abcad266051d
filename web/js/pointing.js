// Feedback that needs no re-render: lighting a field everywhere, flashing what changed, and
// arrow keys within a group. An element names its fields in `data-f`, and a group the
// length of its rows in `data-arrows`.

let lit = "";

/** @param {Element | null | undefined} element */
function light(element) {
  const keys = element?.getAttribute("data-f") ?? "";
  if (keys === lit) return;
  lit = keys;
  for (const old of document.querySelectorAll("[data-lit]")) old.removeAttribute("data-lit");
  if (!keys) return;
  const each = keys.split(" ");
  const selector = each.map((key) => `[data-f~="${CSS.escape(key)}"]`).join();
  for (const same of document.querySelectorAll(selector)) same.setAttribute("data-lit", "");
  dispatchEvent(new CustomEvent("wavebits-point", { detail: each[0] }));
}

/** @param {Element} target */
const paintOf = (target) =>
  target.matches(".sheet > textarea") ? target.previousElementSibling : null;

/** The mark under the caret, or else the first of its line. @param {HTMLTextAreaElement} area */
function markAtCaret(area) {
  const lines = area.value.slice(0, area.selectionStart).split("\n");
  const line = paintOf(area)?.querySelector(`[data-number="${lines.length}"]`);
  let column = lines[lines.length - 1].length;
  for (const piece of line?.childNodes ?? []) {
    column -= piece.textContent?.length ?? 0;
    if (column <= 0 && piece instanceof Element && piece.matches("[data-f]")) return piece;
  }
  return line?.querySelector("[data-f]");
}

addEventListener("pointermove", ({ target, clientX, clientY }) => {
  if (!(target instanceof Element)) return;
  const under = paintOf(target) ? document.elementsFromPoint(clientX, clientY)[1] : target;
  light(
    under?.closest("[data-f]") ?? (under?.matches(".line") ? under.querySelector(".name") : null),
  );
});

for (const type of ["focusin", "keyup", "click"]) {
  addEventListener(type, ({ target }) => {
    if (target instanceof HTMLTextAreaElement) light(markAtCaret(target));
    else if (target instanceof Element) light(target.closest("[data-f]"));
  });
}

addEventListener("keydown", (event) => {
  const { target, key } = event;
  const group = target instanceof HTMLButtonElement && target.closest("[data-arrows]");
  if (!group || event.altKey) return;
  const buttons = [...group.querySelectorAll("button")];
  const at = buttons.indexOf(target);
  const row = Number(group.getAttribute("data-arrows")) || 1;
  const next = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - row,
    ArrowDown: at + row,
    Home: 0,
    End: buttons.length - 1,
  }[key];
  if (next === undefined) return;
  event.preventDefault();
  buttons[next]?.focus();
});

/** @type {Set<Element>} */
const changed = new Set();
/** @type {Animation[]} */
let flashes = [];
// A few steps look like a fade, and spare the repaint of every frame between them.
const FADE = { duration: 800, easing: "steps(5)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function flash() {
  const typedIn = document.activeElement && paintOf(document.activeElement);
  const elsewhere = [...changed].filter((element) => !typedIn?.contains(element));
  changed.clear();
  // When nearly everything changed, flashing says nothing.
  if (elsewhere.length > 40) return;
  for (const earlier of flashes) earlier.cancel();
  flashes = calm.matches
    ? []
    : elsewhere.map((element) =>
        element.animate({ backgroundColor: ["var(--flash)", "transparent"] }, FADE),
      );
  const last = elsewhere.findLast((element) => element.closest("[data-pane=text]"));
  const scroller = last?.closest(".editor");
  if (!last || !scroller) return;
  const offset = last.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  if (offset < 0 || offset > scroller.clientHeight - 20)
    scroller.scrollTop += offset - scroller.clientHeight / 2;
}

new MutationObserver((records) => {
  if (changed.size === 0) requestAnimationFrame(flash);
  for (const { target } of records) {
    if (target.parentElement?.closest("[data-flash]")) changed.add(target.parentElement);
  }
}).observe(document.body, { characterData: true, subtree: true });
