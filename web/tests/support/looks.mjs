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
  return flaws;
}

/** In the page: pieces of text that are drawn over each other. */
function findOverlaps() {
  const meet = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const hasArea = ({ left, right, top, bottom }) => right - left > 0.5 && bottom - top > 0.5;
  const ancestry = (element) => (element ? [element, ...ancestry(element.parentElement)] : []);
  const clips = (element) => {
    const { overflow, display } = getComputedStyle(element);
    return overflow !== "visible" && display !== "contents";
  };
  // A dock or a menu hides what is under it, so only text on the same layer can collide.
  const isLayer = (element) => {
    const { position, backgroundColor } = getComputedStyle(element);
    return /sticky|fixed|absolute/.test(position) && backgroundColor.startsWith("rgb(");
  };

  const pieces = [];
  const root = document.querySelector("dialog") ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    const text = node.data.trim();
    if (!text || element.closest("option, textarea, .wordmark, .view-start")) continue;
    if (!element.checkVisibility({ visibilityProperty: true })) continue;
    const around = ancestry(element);
    const windows = around.filter(clips).map((holder) => holder.getBoundingClientRect());
    const layer = around.find(isLayer);
    const range = document.createRange();
    range.selectNode(node);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box has room above and below its letters.
      const ink = { left, right, top: top + height / 5, bottom: bottom - height / 5 };
      const seen = windows.reduce(meet, ink);
      if (hasArea(seen)) pieces.push({ node, text, layer, seen });
    }
  }
  return pieces.flatMap((one, index) =>
    pieces
      .slice(index + 1)
      .filter((other) => one.node !== other.node && one.layer === other.layer)
      .filter((other) => hasArea(meet(one.seen, other.seen)))
      .map((other) => `overlap: ${one.text} and ${other.text}`),
  );
}

export async function flawsOf(page) {
  const flaws = [...(await page.evaluate(findFlaws)), ...(await page.evaluate(findOverlaps))];
  return [...new Set(flaws)];
}

/** The pixels of its content that it must scroll sideways to show. */
export const hiddenWidthOf = (locator) =>
  locator.evaluate((element) => element.scrollWidth - element.clientWidth);

/** Whether all of it is inside the window, and nothing covers its middle. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    const isInside = top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
    return isInside && element.contains(onTop);
  });
