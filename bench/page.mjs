// The page's first load, and how long a click or a key takes beside one run of llvm-mc.
// Exits with status 1 when one of them misses its target.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DESKTOP, launchChromium } from "../web/tests/support/page.mjs";
import { dist, serve } from "../web/tests/support/server.mjs";

const MOST_BYTES = 1_100_000;
const MOST_BYTES_WITH_CODE = 1_500_000;
const CLICK_SHARE = 0.6;
const ROUNDS = 60;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

const KERNEL =
  ".amdhsa_kernel k\n.amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 8\n.amdhsa_accum_offset 8\n.end_amdhsa_kernel\n";

function llvmMilliseconds() {
  // Timed by the shell, since Node is slow to start a process and that would flatter the ratio.
  const command =
    "TIMEFORMAT=%R; time llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=obj -o /dev/null";
  const { status, stderr } = spawnSync("bash", ["-c", command], {
    input: KERNEL,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(stderr);
  return 1000 * Number(stderr);
}

const stream = (pairs) =>
  `#v=1&gpu=gfx942&cfg=b848:00af0084,${Array(pairs - 1).fill("b84c:00000084")}`;

function program(lines) {
  const block = [
    "PRED_SETGT * ExecMask,PredicateBit (MASKED), T0.X, 1.0",
    "IF",
    ...Array(17).fill("MOV * T1.Y, T0.Y"),
    "ENDIF",
  ];
  const body = Array(lines / block.length).fill(block.join("\n"));
  const r600 = [".stage pixel", "MOV * T1.X, T0.X", ...body, "EXPORT_DONE T1.XYZW PIXEL:0"];
  return `#${new URLSearchParams({ gpu: "cedar", r600: r600.join("\n") })}`;
}

function kernel(instructions) {
  const block = (number) => [
    `.L${number}: global_load_dword v2, v1, s[4:5] ; the next`,
    "s_waitcnt vmcnt(0)",
    ...Array(17).fill("v_add_f32 v3, v2, v3"),
    `s_cbranch_execz .L${number}`,
  ];
  const body = Array.from({ length: instructions / 20 }, (_, number) => block(number)).flat();
  const asm = ["v_mov_b32 v3, 0", ...body, "s_endpgm"].join("\n");
  return `#${new URLSearchParams({ gpu: "gfx942", asm })}`;
}

const KEY_IN_CODE = {
  type: "[data-testid=code]",
  after: "v_mov_b32 v3, ",
  changes: "[data-testid=bytes]",
};

const bits = (word, ...numbers) => numbers.map((number) => `[data-bit="${word}.${number}"]`);
const PAIRS = "[data-testid=pairs]";
const CODE = "[data-testid=r600-code]";
const RSRC1 = { click: bits("COMPUTE_PGM_RSRC1", 23, 4, 16, 12), changes: PAIRS };
const KEY_IN_R600 = { type: "[data-testid=r600-source]", after: "T1.X, T", changes: CODE };

/** `target` is a share of one llvm-mc run. Rows without one show how the time grows. */
const WORK = [
  { label: "a click, Descriptor", link: "", target: CLICK_SHARE, ...RSRC1 },
  { label: "a tap, Descriptor", link: "", target: CLICK_SHARE, ...RSRC1, taps: true },
  { label: "a click, Config stream", link: "#v=1&view=config", target: CLICK_SHARE, ...RSRC1 },
  {
    label: "a click, Numbers",
    link: "#v=1&view=numbers",
    target: CLICK_SHARE,
    click: bits("SQ_BUF_RSRC_WORD3", 0, 12),
    changes: "[data-testid=bytes]",
  },
  {
    label: "a click, Launch",
    link: "#v=1&view=launch",
    target: CLICK_SHARE,
    click: ['[aria-label="Wave 0"]', '[aria-label="Wave 2"]'],
    changes: "[data-pane=wave] h2",
  },
  {
    label: "a click, R600",
    link: "#v=1&view=r600",
    target: CLICK_SHARE,
    click: ['[data-slot="1"]', '[data-slot="2"]'],
    changes: ".r6-instruction",
    focuses: false,
  },
  {
    label: "a key, Descriptor",
    link: "",
    type: "[data-testid=amdhsa]",
    after: "ieee_mode ",
    changes: PAIRS,
  },
  { label: "a key, 40 instructions", link: kernel(40), ...KEY_IN_CODE },
  { label: "a key, 5,000 instructions", link: kernel(5000), target: 1, ...KEY_IN_CODE },
  {
    label: "a step, vector add",
    link: "#v=1&view=code",
    first: ["Vector add", "Step", "Step"],
    target: 1,
    click: [2, 2, 2, 3, 3, 3].map((place) => `.run-buttons > :nth-child(${place})`),
    changes: "[data-testid=run-state]",
  },
  { label: "a click, 410 pairs", link: stream(410), ...RSRC1 },
  { label: "a click, 4,096 pairs", link: stream(4096), target: 1, ...RSRC1 },
  { label: "a key, 200 lines of R600", link: program(200), ...KEY_IN_R600 },
  { label: "a key, 2,000 lines of R600", link: program(2000), target: 1, ...KEY_IN_R600 },
];

/** In the page: edits 20 ms apart, each timed from its event until the DOM has changed and layout is done. */
async function timeEdits([{ click, type, after, changes, focuses = true, taps }, count]) {
  const watched = document.querySelector(changes);
  const read = () => watched.dataset.hex ?? watched.textContent;
  const times = [];
  for (let round = 0; round < count; round++) {
    const control = document.querySelector(type ?? click[round % click.length]);
    // A mouse or a keyboard lights a field before it is used. A finger does both at once.
    if (focuses && !taps) control.focus();
    const at = type && control.value.indexOf(after) + after.length;
    if (type) control.setSelectionRange(at, at + 1);
    const key = type && (control.value[at] === "1" ? "0" : "1");
    await new Promise((idle) => requestAnimationFrame(() => setTimeout(idle, 20)));
    const before = read();
    const start = performance.now();
    if (taps) control.focus();
    if (type) document.execCommand("insertText", false, key);
    else control.click();
    for (let turn = 0; turn < 100 && read() === before; turn++) await null;
    // After a slow render, Yew leaves the rest of its work to a timer.
    for (let turn = 0; turn < 100 && read() === before; turn++)
      await new Promise((go) => setTimeout(go));
    void document.body.offsetHeight;
    times.push(performance.now() - start);
    if (read() === before) throw new Error("the edit changed nothing");
  }
  return times;
}

async function open(link) {
  const page = await browser.newPage({ viewport: DESKTOP, serviceWorkers: "block" });
  await page.goto(site.url + link, { waitUntil: "networkidle" });
  await page.locator("#app").waitFor();
  return page;
}

/** Gives whether it met its target. */
async function measure(work) {
  const page = await open(work.link);
  for (const name of work.first ?? [])
    await page.getByRole("button", { name, exact: true }).click();
  const [ours, theirs] = [[], []];
  while (ours.length < ROUNDS) {
    ours.push(...(await page.evaluate(timeEdits, [work, 20])));
    // In turns, so that both see the same load; but only once the page has stopped animating.
    await page.waitForTimeout(1000);
    for (let run = 0; run < 5; run++) theirs.push(llvmMilliseconds());
  }
  await page.close();
  const share = median(ours) / median(theirs);
  const times = `${median(ours).toFixed(1)} ms; llvm-mc-22 ${median(theirs).toFixed(1)} ms`;
  console.log(`${work.label}: ${times}; ${share.toFixed(2)} of it`);
  return share <= (work.target ?? Infinity);
}

async function firstLoad(label, link, most) {
  site.requests.length = 0;
  await (await open(link)).close();
  const folder = new URL(site.url).pathname;
  const files = new Set(site.requests.map((path) => path.slice(folder.length) || "index.html"));
  const sizes = [...files].map((file) => gzipSync(readFileSync(join(dist, file))).length);
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  console.log(
    `first load, ${label}: ${(bytes / 1000).toFixed(1)} KB gzipped, in ${files.size} files`,
  );
  return bytes <= most;
}

const [site, browser] = [await serve(), await launchChromium()];
const met = [
  await firstLoad("no code", "#v=1&lesson=r600-flow", MOST_BYTES),
  await firstLoad("with code", "#v=1&gpu=gfx1100&code=f70389bf", MOST_BYTES_WITH_CODE),
];
for (const work of WORK) met.push(await measure(work));
await Promise.all([browser.close(), site.close()]);
process.exitCode = Number(met.includes(false));
