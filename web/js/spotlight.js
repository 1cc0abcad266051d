// Opens each step of a lesson at its spotlights. Only panes scroll: the page stays at the note.

/** @param {Element} element */
function scrollerOf(element) {
  for (let around = element.parentElement; around?.closest("main"); around = around.parentElement) {
    const scrolls = getComputedStyle(around).overflowY === "auto";
    if (scrolls && around.scrollHeight > around.clientHeight) return around;
  }
  return null;
}

function showSpotlights() {
  // A listing has already gone to the next instruction of its run.
  for (const scrolled of document.querySelectorAll(".view :not(.listing:has(.next))")) {
    if (scrolled.scrollTop > 0) scrolled.scrollTop = 0;
  }
  // The first comes last, so it wins where they do not all fit.
  for (const spot of [...document.querySelectorAll(".spot")].reverse()) {
    const scroller = scrollerOf(spot);
    if (!scroller) continue;
    const inner = (spot.querySelector(".bits") ?? spot).getBoundingClientRect();
    const outer = scroller.getBoundingClientRect();
    const margin = 8;
    const below = Math.max(0, inner.bottom + margin - outer.bottom);
    scroller.scrollTop += Math.min(below, inner.top - margin - outer.top);
  }
}

addEventListener("wavebits-step", () => requestAnimationFrame(showSpotlights));
