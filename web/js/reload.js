// Carries the history entry's state across a reload. In Chromium, a reload that overtakes a change
// of address arrives with the older address and no state, and would open as somebody else's link.
// It runs before the wasm arrives, so that a link reloaded while still loading takes no older state.

const KEY = "wavebits history state";

function restoreState() {
  const left = sessionStorage.getItem(KEY);
  sessionStorage.removeItem(KEY);
  const [arrival] = performance.getEntriesByType("navigation");
  const isReload = arrival instanceof PerformanceNavigationTiming && arrival.type === "reload";
  if (isReload && history.state === null && left) history.replaceState(JSON.parse(left), "");
}

function keepState() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(history.state));
  } catch {
    // Storage is full, and the page has said so.
  }
}

try {
  // Frames share their tab's storage with the host page.
  if (self === top) {
    restoreState();
    addEventListener("pagehide", keepState);
  }
} catch {
  // Storage is turned off, so there is no workspace to return to.
}
