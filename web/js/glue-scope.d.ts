// What the page's glue declares, for the scripts that are appended to it.
declare const STEM: string;
declare const ON_DEMAND: string[];
declare function fetchNow(path: string): Uint8Array<ArrayBuffer>;
/** The first part's exports. */
declare const wasm: WebAssembly.Exports;
