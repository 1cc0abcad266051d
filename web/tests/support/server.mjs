// Serves a built site from a sub-path on loopback, as a static host would.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const dist = process.env.WAVEBITS_DIST ?? join(root, "dist");

const subPath = "/some/folder/";
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

/** `site.folder` can be changed while it runs, and `site.requests` lists the paths asked for. */
export async function serve(folder = dist) {
  const site = { folder, requests: [] };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    site.requests.push(pathname);
    const name = pathname.slice(subPath.length) || "index.html";
    const body =
      pathname.startsWith(subPath) && (await readFile(join(site.folder, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, {
      "content-type": types[extname(name)] ?? "text/plain",
      "cache-control": "no-cache",
    });
    response.end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.url = `http://127.0.0.1:${server.address().port}${subPath}`;
  site.close = () => new Promise((closed) => server.close(closed).closeAllConnections());
  return site;
}
