// What a person would see as wrong at a glance.

/** In the page: text under 11 pixels, and text that its own box cuts or that runs out of its control. */
function findFlaws() {
  const flaws = [];
  const walker = document.createTreeWalker(
    document.querySelector("dialog") ?? document.body,
    NodeFilter.SHOW_TEXT,
  );
  while (walker.nextNode()) {
    const text = walker.currentNode.data.trim();
    const element = walker.currentNode.parentElement;
    if (
      !text ||
      element.closest("option, textarea, .wordmark") ||
      element.getClientRects().length === 0
    )
      continue;
    const scale = element instanceof SVGElement ? element.getScreenCTM().a : 1;
    const size = scale * parseFloat(getComputedStyle(element).fontSize);
    if (size < 10.95) flaws.push(`${size.toFixed(1)}px: ${text}`);

    const holder = element.closest("button, .bracket, label, th, td, h2, h3");
    if (!holder || holder.closest(".kernel-scroller td")) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const [inner, outer] = [range.getBoundingClientRect(), holder.getBoundingClientRect()];
    const spill = Math.max(
      outer.left - inner.left,
      inner.right - outer.right,
      inner.bottom - outer.bottom - 2,
    );
    // A row of the R600 listing may leave out its hex words whole.
    const isLeftOut = element.matches(".r6-placed .words") && inner.top >= outer.bottom;
    if (inner.width > 0 && spill > 1.5 && !isLeftOut) flaws.push(`cut: ${text}`);
  }
  return [...new Set(flaws)];
}

export const flawsOf = (page) => page.evaluate(findFlaws);

/** Whether all of it is inside the window, and nothing covers its middle. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isInside = top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
    return isInside && element.contains(onTop);
  });
