// What the glue that `second-module.js` is appended to declares.
declare const SECOND_MODULE: string;
/** The first module's exports. */
declare const wasm: WebAssembly.Exports;
