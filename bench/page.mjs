// The page's first load, and how long a click and a keystroke take beside one run of llvm-mc.
// Exits with status 1 when the load passes 250 KB or a click a quarter of that run.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { DESKTOP, launchChromium } from "../web/tests/support/page.mjs";
import { dist, serve } from "../web/tests/support/server.mjs";

const ROUNDS = 120;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function llvmMilliseconds(source) {
  // Timed by the shell, since Node is slow to start a process and that would flatter the ratio.
  const command = "TIMEFORMAT=%R; time llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj -o /dev/null";
  const { status, stderr } = spawnSync("bash", ["-c", command], { input: source, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return 1000 * Number(stderr);
}

/** In the page: one edit, from its event until the DOM has changed and layout is done. */
async function timeEdit([kind, round]) {
  const pairs = document.querySelector("[data-testid=pairs]");
  const before = pairs.dataset.hex;
  const area = document.querySelector("[data-testid=amdhsa]");
  const bits = ["RSRC1.23", "RSRC1.4", "RSRC2.9", "RSRC1.16", "RSRC2.7", "RSRC1.12"];
  const button = document.querySelector(`[data-bit="COMPUTE_PGM_${bits[(round >> 1) % bits.length]}"]`);
  if (kind === "key") {
    const at = area.value.indexOf("ieee_mode ") + 10;
    area.focus();
    area.setSelectionRange(at, at + 1);
  } else {
    // Mouse, touch and keyboard all reach a bit, and light its field, before they click it.
    button.focus();
  }
  // As fast as a person goes. Any sooner, and the edit before is still being painted.
  await new Promise((idle) => requestAnimationFrame(() => setTimeout(idle, 100)));
  const start = performance.now();
  if (kind === "key") document.execCommand("insertText", false, area.value[area.selectionStart] === "1" ? "0" : "1");
  else button.click();
  for (let turn = 0; turn < 100 && pairs.dataset.hex === before; turn++) await null;
  void document.body.offsetHeight;
  const taken = performance.now() - start;
  if (pairs.dataset.hex === before) throw new Error("the edit changed nothing");
  return taken;
}

async function ratio(page, label, kind, source) {
  const [ours, theirs] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await page.evaluate(timeEdit, [kind, round]));
    if (round % 12 !== 11) continue;
    // In turns, so that both see the same load; but only once the page has stopped animating.
    await page.waitForTimeout(1000);
    for (let run = 0; run < 5; run++) theirs.push(llvmMilliseconds(source));
  }
  const share = median(ours) / median(theirs);
  console.log(`${label}: ${median(ours).toFixed(1)} ms; llvm-mc-22 ${median(theirs).toFixed(1)} ms; ${share.toFixed(2)} of it`);
  return share;
}

const [site, browser] = [await serve(), await launchChromium()];
const page = await browser.newPage({ viewport: DESKTOP, serviceWorkers: "block" });
await page.goto(site.url, { waitUntil: "networkidle" });
const block = await page.getByTestId("amdhsa").inputValue();

const files = new Set(site.requests.map((path) => path.slice(new URL(site.url).pathname.length) || "index.html"));
const sizes = [...files].map((file) => [basename(file), gzipSync(readFileSync(join(dist, file))).length]);
const bytes = sizes.reduce((sum, [, size]) => sum + size, 0);
console.log(`first load: ${(bytes / 1000).toFixed(1)} KB gzipped, in ${files.size} files`);

const click = await ratio(page, "click", "click", block);
await ratio(page, "keystroke", "key", block);
const tenKernels = Array.from({ length: 10 }, (_, index) => block.replace("stencil", `k${index}`)).join("\n");
await page.getByTestId("amdhsa").fill(tenKernels);
await ratio(page, "keystroke, ten kernels", "key", tenKernels);
await page.goto(`${site.url}#v=1&gpu=gfx942&cfg=${Array(10).fill("b848:00af0084,b84c:00000084,b860:00000000,4:00000000,8:00000000")}`);
await ratio(page, "click, a stream of 50 pairs", "click", tenKernels);

await Promise.all([browser.close(), site.close()]);
process.exitCode = Number(bytes > 250_000 || click > 0.25);
