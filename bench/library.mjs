// Times the page on a large HIP library, beside LLVM's route to the same facts. See docs/performance.md.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { DESKTOP, launchChromium } from "../web/tests/support/page.mjs";
import { serve } from "../web/tests/support/server.mjs";

const ROUNDS = 3;
const LEAST_SPEEDUP = 2;
const MOST_MS = { firstRows: 1000, longestPause: 200, search: 200, sort: 200 };

const library = process.argv[2] ?? process.env.WAVEBITS_LIBRARY;
if (!library) {
  console.log("library benchmark skipped: set WAVEBITS_LIBRARY, as docs/performance.md describes");
  process.exit(0);
}

/** Runs in the page. Swaps the chosen file for an `ar` archive of copies, which takes no disk space. */
function multiply(input, copies) {
  const [file] = input.files;
  const member = (index) => [
    `${`${index}.so/`.padEnd(48)}${String(file.size).padEnd(10)}\`\n`,
    file,
    "\n".repeat(file.size % 2),
  ];
  const transfer = new DataTransfer();
  transfer.items.add(
    new File(
      ["!<arch>\n", ...Array.from({ length: copies }, (_, index) => member(index)).flat()],
      "copies.a",
    ),
  );
  input.files = transfer.files;
}

/** Runs in the page. Times count from the choice of the file, so they include loading the reader. */
async function measure(copies) {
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

  await new Promise((chosen) => {
    addEventListener("change", ({ target }) => chosen(copies > 1 && multiply(target, copies)), {
      capture: true,
      once: true,
    });
  });
  const chosenAt = performance.now();
  await until(firstRow);
  await frame();
  const [firstRows, pauseUntilRows] = [performance.now() - chosenAt, longestPause];
  longestPause = 0;
  await until(() => find("[data-phase=done], [data-phase=stopped]"));
  const all = performance.now() - chosenAt;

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

  const box = Object.assign(find("#files input[type=search]"), { value: "kernel float" });
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
  const search = await until(() => count("selected-count") !== count("kernel-count"));
  return {
    kernels: Number(count("kernel-count")),
    firstRows,
    pauseUntilRows,
    all,
    longestPause,
    search,
    sort,
    scrollJump: median(jumps),
  };
}

function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

const [site, browser] = [await serve(), await launchChromium()];

function llvmMilliseconds() {
  const script = fileURLToPath(new URL("library.py", import.meta.url));
  return (
    1000 * Number(execFileSync("python3", [script, "--llvm-only", library], { encoding: "utf8" }))
  );
}

async function round(copies) {
  const page = await browser.newPage({ viewport: DESKTOP });
  await page.goto(site.url);
  await page.getByTestId("file").waitFor({ state: "attached" });
  await page.evaluate(
    `{ ${median}; ${multiply}; ${measure}; window.measured = measure(${copies}); undefined }`,
  );
  await page.getByTestId("file").setInputFiles(library);
  const measured = await page.evaluate("measured");
  await page.close();
  return measured;
}

const rounds = [];
while (rounds.length < ROUNDS) rounds.push({ llvm: llvmMilliseconds(), ...(await round(1)) });
const tenCopies = await round(10);
await Promise.all([browser.close(), site.close()]);

const medians = (of) =>
  Object.fromEntries(
    Object.keys(of[0]).map((key) => [key, Math.round(median(of.map((each) => each[key])))]),
  );
const result = medians(rounds);
console.log(`medians of ${ROUNDS} rounds, in ms:`, result);
console.log(`${(result.llvm / result.all).toFixed(1)} times LLVM's speed`);
console.log("ten copies, up to the table's limit:", medians([tenCopies]));
const missed = Object.entries({ ...MOST_MS, all: Math.round(result.llvm / LEAST_SPEEDUP) }).filter(
  ([key, most]) => result[key] > most,
);
for (const [key, most] of missed) console.error(`${key} is above ${most} ms`);
process.exitCode = missed.length ? 1 : 0;
