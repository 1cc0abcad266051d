// Times the page on a large HIP library, beside LLVM's route to the same facts. See docs/files.md.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { DESKTOP, launchChromium } from "../web/tests/support/page.mjs";
import { serve } from "../web/tests/support/server.mjs";

const ROUNDS = 3;
const MOST_MS = { firstRows: 1000, longestPause: 200, search: 200, sort: 200 };

const library = process.argv[2] ?? process.env.WAVEBITS_LIBRARY;
if (!library) {
  console.log("library benchmark skipped: set WAVEBITS_LIBRARY, as docs/files.md describes");
  process.exit(0);
}

/** Runs in the page. Times count from the choice of the file, so they include loading the reader. */
async function measure() {
  const find = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  let longestPause = 0;
  async function until(condition) {
    const start = performance.now();
    for (let last = start; !condition(); last = performance.now()) {
      await frame();
      longestPause = Math.max(longestPause, performance.now() - last);
    }
    return performance.now() - start;
  }
  const firstRow = () => find("#files tbody tr[aria-rowindex]");
  const count = (id) => find(`[data-testid=${id}]`).dataset.count;

  await new Promise((chosen) => addEventListener("change", chosen, { capture: true }));
  const firstRows = await until(firstRow);
  const all = firstRows + (await until(() => find("[data-phase=done]")));

  const unsorted = firstRow();
  find("#files thead button").click();
  const sort = await until(() => firstRow() !== unsorted);

  const scroller = find(".kernel-scroller");
  const jumps = [];
  for (let jump = 1; jump <= 50; jump++) {
    const before = firstRow();
    scroller.scrollTop = (scroller.scrollHeight * jump) / 51;
    jumps.push(await until(() => firstRow() !== before));
  }

  const box = Object.assign(find("#files input"), { value: "kernel float" });
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
  const search = await until(() => count("selected-count") !== count("kernel-count"));
  return { kernels: Number(count("kernel-count")), firstRows, all, longestPause, search, sort, scrollJump: median(jumps) };
}

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

const [site, browser] = [await serve(), await launchChromium()];
const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  const script = fileURLToPath(new URL("library.py", import.meta.url));
  const llvm = 1000 * Number(execFileSync("python3", [script, "--llvm-only", library], { encoding: "utf8" }));
  const page = await browser.newPage({ viewport: DESKTOP });
  await page.goto(site.url);
  await page.getByTestId("file").waitFor({ state: "attached" });
  await page.evaluate(`{ ${median}; ${measure}; window.measured = measure(); undefined }`);
  await page.getByTestId("file").setInputFiles(library);
  rounds.push({ ...(await page.evaluate("measured")), llvm });
  await page.close();
}
await Promise.all([browser.close(), site.close()]);

const result = Object.fromEntries(Object.keys(rounds[0]).map((key) => [key, Math.round(median(rounds.map((round) => round[key])))]));
console.log(`medians of ${ROUNDS} rounds, in ms:`, result);
const missed = Object.entries({ ...MOST_MS, all: result.llvm }).filter(([key, most]) => result[key] > most);
for (const [key, most] of missed) console.error(`${key} is above ${most} ms`);
process.exitCode = missed.length ? 1 : 0;
