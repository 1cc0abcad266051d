// Keeps one whole build for use offline. `web/stamp-build.sh` puts BUILD and FILES above this.
/* global BUILD, FILES */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other copies of the site may share this origin, and with it the caches.
const family = `wavebits ${scope} `;
const cacheName = family + BUILD;
const developing = BUILD === "development";

/** Refuses a file of another build, as a host serves halfway through an upload. @param {string} path */
async function fetchChecked(path) {
  const response = await fetch(new URL(path, scope), { cache: "no-cache" });
  const body = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (hash !== FILES[path]) throw new Error(`${path} is not from build ${BUILD}`);
  // A new response, since one that was redirected cannot answer a navigation.
  return new Response(body, {
    headers: { "content-type": response.headers.get("content-type") ?? "" },
  });
}

/** All or nothing: a failure leaves the last build in charge. */
async function install() {
  if (developing) return worker.skipWaiting();
  const paths = Object.keys(FILES);
  const responses = await Promise.all(paths.map(fetchChecked));
  const cache = await caches.open(cacheName);
  await Promise.all(paths.map((path, index) => cache.put(new URL(path, scope), responses[index])));
}

/** A development server took over the address, so the pages of the kept build are out of date. */
async function retire() {
  const pages = await worker.clients.matchAll();
  await worker.registration.unregister();
  for (const page of pages) page.postMessage("reload");
}

async function activate() {
  const stale = (await caches.keys()).filter(
    (name) => name.startsWith(family) && name !== cacheName,
  );
  await Promise.all(stale.map((name) => caches.delete(name)));
  await (developing ? retire() : worker.clients.claim());
}

/** @param {string} path @param {Request} request */
async function respond(path, request) {
  const kept = await caches.match(new URL(path, scope), { cacheName });
  if (kept) return kept;
  // The cache was cleared under us. If the host has moved on as well, start afresh with its build.
  try {
    return await fetchChecked(path);
  } catch (error) {
    if (request.mode !== "navigate") throw error;
    await worker.registration.unregister();
    return fetch(request);
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
// A new build waits until every page of the old one has closed, or the user asks for it.
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const path = address.slice(scope.length) || "index.html";
  if (!developing && address.startsWith(scope) && Object.hasOwn(FILES, path))
    event.respondWith(respond(path, event.request));
});
