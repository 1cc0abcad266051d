// `web/split.sh` appends this to the page's glue. A function that was moved to a later part has
// left a placeholder in a table. The first call of any fetches that part.
/* global STEM, fetchNow, wasm */

/** Gives the table in which its functions have replaced their placeholders. @param {string} part */
function loadPart(part) {
  try {
    const module = new WebAssembly.Module(fetchNow(`${STEM}_${part}.wasm`));
    new WebAssembly.Instance(module, { primary: wasm });
  } catch (error) {
    dispatchEvent(new Event("wavebits-unloaded"));
    throw error;
  }
  const own = Object.keys(wasm).filter((name) => name.startsWith(`${part}.`));
  return own.map((name) => wasm[name]).findLast((item) => item instanceof WebAssembly.Table);
}

/** Each is imported under its index in the table. @param {string} part */
export function placeholders(part) {
  /** @param {object} _ @param {string} index */
  const get =
    (_, index) =>
    (/** @type {unknown[]} */ ...given) =>
      loadPart(part)?.get(Number(index))(...given);
  return new Proxy({}, { get });
}
