// `web/post-build.sh` appends this to the page's glue: the files that load when first needed.
/* global ON_DEMAND */

/** @type {Map<string, Uint8Array>} */
const atHand = new Map();

// Chromium sends a request that waits past the service worker, so it would fail offline.
// Once the site is stored, the files are therefore taken from there ahead of need.
async function takeFromStore() {
  if (!navigator.serviceWorker?.controller) return;
  const take = async (/** @type {string} */ path) => {
    const response = await fetch(new URL(path, import.meta.url));
    if (response.ok) atHand.set(path, new Uint8Array(await response.arrayBuffer()));
  };
  await Promise.allSettled(ON_DEMAND.filter((path) => !atHand.has(path)).map(take));
}

/** It waits for the answer, as its caller cannot. @param {string} path */
export function fetchNow(path) {
  const taken = atHand.get(path);
  if (taken) return taken;
  const request = new XMLHttpRequest();
  request.open("GET", new URL(path, import.meta.url), false);
  // Such a request gives bytes only as text.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${path}: status ${request.status}`);
  const text = request.responseText;
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

navigator.serviceWorker?.addEventListener("controllerchange", takeFromStore);
await takeFromStore();
