// Loads the parts of the page that are wasm modules of their own. See `web/src/island.rs`.

/**
 * @typedef {(link: string, serial: number, name: string, text: string, file?: File) => void} Update
 * @typedef {{ update?: Update, link: string, request: [number, string, string, File?] }} Island
 */

/** @type {Map<string, Island>} */
const islands = new Map();
/** @type {(link: string, isEdit: boolean) => void} */
let open = () => {};
let link = "";

/** @param {typeof open} callback */
export function onIslandLink(callback) {
  open = callback;
}

/** Islands keep their names from build to build, so a page that has outlived its own loads none. */
async function requireSameBuild() {
  const served = await (await fetch("build.txt", { cache: "no-cache" })).text();
  if (served !== document.querySelector("meta[name=build]")?.getAttribute("content")) throw new Error("the site has a new build");
}

/** @param {string} name @param {Island} island */
async function load(name, island) {
  const host = /** @type {HTMLElement} */ (document.getElementById(name));
  const style = Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${name}.css` });
  const styled = new Promise((onload, onerror) => Object.assign(style, { onload, onerror }));
  document.head.append(style);
  host.ariaBusy = "true";
  try {
    const module = await import(new URL(`${name}.js`, document.baseURI).href);
    await Promise.all([module.default(), styled]);
    await requireSameBuild();
    host.replaceChildren();
    island.update = module.mount(host, open);
    island.update?.(island.link, ...island.request);
  } catch (error) {
    console.error(error);
    const textContent = "This part of the page could not be loaded: the connection is down, or the site was updated. Reload to try again.";
    host.replaceChildren(Object.assign(document.createElement("p"), { className: "failure", role: "alert", textContent }));
  }
  host.ariaBusy = null;
}

/** @param {string} name @param {Island["request"]} [request] */
function send(name, request) {
  let island = islands.get(name);
  if (!island) {
    island = { link, request: [0, "", ""] };
    islands.set(name, island);
    load(name, island);
  }
  Object.assign(island, { link }, request && { request });
  island.update?.(link, ...island.request);
}

/**
 * Shows the island that is the current view, and keeps the helpers up to date.
 * @param {string} current @param {string} view @param {boolean} teaching
 */
export function showIslands(current, view, teaching) {
  link = current;
  if (document.body.dataset.view !== view) document.body.dataset.view = view;
  for (const name of ["r600", "files"]) {
    document.getElementById(name)?.toggleAttribute("hidden", name !== view);
    if (name === view) send(name);
  }
  if (teaching || islands.has("teach")) send("teach");
}

/** @param {string} island @param {string} name @param {string} text @param {File} [file] */
export function askIsland(island, name, text, file) {
  send(island, [(islands.get(island)?.request[0] ?? 0) + 1, name, text, file]);
}
