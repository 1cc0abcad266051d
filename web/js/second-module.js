// `web/split.sh` appends this to the page's glue. A function that was moved to the second module
// has left a placeholder in the table. The first call of any fetches them all.
/* global SECOND_MODULE, wasm */

/** It waits for the answer, as its caller cannot. Such a request gives bytes only as text. */
function fetchSecondModule() {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(SECOND_MODULE, import.meta.url), false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  const text = request.responseText;
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

function loadSecondModule() {
  try {
    new WebAssembly.Instance(new WebAssembly.Module(fetchSecondModule()), { primary: wasm });
  } catch (error) {
    dispatchEvent(new Event("wavebits-unloaded"));
    throw error;
  }
}

/** Each is imported under its index in the table. */
export function placeholders() {
  /** @param {object} _ @param {string} index */
  const get =
    (_, index) =>
    (/** @type {unknown[]} */ ...given) => {
      loadSecondModule();
      // The table of placeholders is the last to be exported.
      const table = Object.values(wasm).findLast((part) => part instanceof WebAssembly.Table);
      return table?.get(Number(index))(...given);
    };
  return new Proxy({}, { get });
}
