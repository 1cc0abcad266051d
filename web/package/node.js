// Node's `fetch` cannot read a `file:` URL. This one hides it from the code above, so that
// `await init()` finds the wasm file there too.
// eslint-disable-next-line no-unused-vars
function fetch(source) {
  const fs = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  const isFile = fs && source instanceof URL && source.protocol === "file:";
  return isFile ? fs.readFile(source) : globalThis.fetch(source);
}
