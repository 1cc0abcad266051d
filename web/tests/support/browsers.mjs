// Finds the installed browsers. As a script, prints the path of the one named, or fails.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const names = {
  chromium: [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "Google Chrome.app/Contents/MacOS/Google Chrome",
  ],
  firefox: ["firefox-esr", "firefox", "Firefox.app/Contents/MacOS/firefox"],
};

/** WAVEBITS_CHROMIUM or WAVEBITS_FIREFOX names one that is somewhere else. */
export function findBrowser(kind) {
  const folders = [...process.env.PATH.split(delimiter), "/Applications"];
  const paths = names[kind].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[`WAVEBITS_${kind.toUpperCase()}`] ?? paths.find((path) => existsSync(path));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = findBrowser(process.argv[2]);
  if (!path) process.exit(1);
  console.log(path);
}
