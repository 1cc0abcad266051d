// The Launch view, and the ways into it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
  PHONE,
  assertAccessible,
  clipboard,
  eventually,
  fragmentOf,
  useSite,
} from "./support/page.mjs";

const env = useSite();
const LAUNCH = "#v=1&view=launch";

const box = (page, name) => page.getByRole("textbox", { name, exact: true });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const scalar = (page, name) => page.locator(`[data-register="${name}"] code`).textContent();
const lanes = (page, name) => page.locator(`[data-register="${name}"] li`).allTextContents();
const exec = (page) => page.getByTestId("exec").textContent();

async function paste(page, text) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("a signature and a grid lead to a wave's values, and back through a link", async () => {
  const page = await env.open(LAUNCH);
  await box(page, "Signature").fill("char tag, float* a, int n");
  const offsets = () =>
    page.locator("[data-testid=argument-buffer] tbody td:first-child").allTextContents();
  await eventually(offsets, ["0", "1", "8", "16"]);
  await box(page, "Value of n").fill("1000");
  await box(page, "Preloaded dwords").fill("5");
  await box(page, "Blocks").fill("3000000, 2");
  await box(page, "Threads").fill("50, 2");
  await box(page, "Workgroup").fill("2999999,1");
  await button(page, "Wave 1").click();

  const check = async (page) => {
    await eventually(() => exec(page), "0xfffffffff");
    assert.deepEqual(await Promise.all(["s6", "s7", "s8"].map((name) => scalar(page, name))), [
      "0x000003e8",
      "2999999",
      "1",
    ]);
    assert.deepEqual((await lanes(page, "v0")).slice(34, 37), ["430", "431", "·"]);
  };
  await check(page);
  await check(await env.open(await fragmentOf(page)));
  await page.reload();
  await check(page);
});

test("pointing at a value lights where it came from, and says so", async () => {
  const page = await env.open(LAUNCH);
  await page.locator('[data-register="s1"]').hover();
  await eventually(
    () => page.getByTestId("story").textContent(),
    /high half of the packet's kernarg_address/,
  );
  assert.deepEqual(await page.locator("[data-testid=packet] [data-lit] th").allTextContents(), [
    "kernarg_address",
  ]);
  assert.equal(
    await page.locator("[data-pane=program] [data-lit]").textContent(),
    "Kernarg pointer",
  );
  await page.locator('[data-register="v0"] li').nth(3).hover();
  await eventually(
    () => page.getByTestId("story").textContent(),
    /X = 3, Y = 4, Z = 0.*2 × 16 \+ 3 = 35/,
  );
});

test("it shares its descriptor, and Undo and Back keep both", async () => {
  const page = await env.open(LAUNCH);
  await page.getByRole("switch", { name: "Dispatch pointer" }).check();
  await eventually(() => scalar(page, "s4"), "2");
  await page.locator("[data-view=descriptor]").click();
  await page.locator('[data-bit="KERNEL_CODE_PROPERTIES.1"][aria-pressed=true]').waitFor();
  await box(page, "LDS").fill("8k");
  await page.goBack();
  await eventually(() => box(page, "group_segment_size").inputValue(), "8192");
  await button(page, "Workgroup 5,3,0").click();
  await eventually(() => scalar(page, "s4"), "5");
  await button(page, "Undo").click();
  await eventually(() => scalar(page, "s4"), "2");
});

test("text that fails changes nothing, says why, and survives a reload", async () => {
  const page = await env.open(LAUNCH);
  const before = await fragmentOf(page);
  await box(page, "Signature").fill("Params p");
  await box(page, "Threads").fill("");
  await box(page, "Threads").pressSequentially("2048");
  await page.reload();
  const said = () => page.locator("[data-pane=call] .refusals").textContent();
  await eventually(said, /2048 work-items.*bytes\(24, 8\) p/);
  assert.equal(await box(page, "Signature").inputValue(), "Params p");
  assert.equal(await box(page, "workgroup_size").inputValue(), "16, 10, 1");
  assert.equal(
    new URLSearchParams(await fragmentOf(page)).get("kd"),
    new URLSearchParams(before).get("kd"),
  );
  await box(page, "Signature").fill("bytes(24, 8) p");
  await eventually(
    () => page.locator("[data-pane=arguments] .pane-tools").textContent(),
    "24 bytes",
  );
});

test("a pasted PM4 stream leads to a dispatch, its buffer, and back through a link", async () => {
  const page = await env.open("#v=1&gpu=gfx1100");
  const setUp = [0xc0027600, 0x212, 0x602f0001, 0x988, 0xc0037600, 0x207, 8, 5, 1, 0xffff1000];
  const dispatch = (size) => [
    0xc0047600,
    0x240,
    0x100000,
    0x7f00,
    size,
    0x30016fac,
    0xc0031502,
    4,
    4,
    1,
    0x8045,
  ];
  const words = [...setUp, ...Array.from({ length: 274 }, (_, at) => dispatch(at + 1)).flat()];
  await paste(
    page,
    "gfx1100\n" + words.map((word) => `0x${word.toString(16).padStart(8, "0")}`).join(", "),
  );
  await eventually(() => page.locator("[data-testid=packets] b").nth(2).textContent(), "NOP");
  await button(page, "Last dispatches").click();
  await page
    .getByRole("button", { name: /Open dispatch 274: 4 × 4 workgroups of 8 × 5, in wave32/ })
    .click();
  await button(page, "Workgroup 3,2,0").click();
  await button(page, "Wave 1").click();

  const check = async (page) => {
    await eventually(() => exec(page), "0xff");
    assert.deepEqual(await Promise.all(["s2", "s4", "s5"].map((name) => scalar(page, name))), [
      "0x00000112",
      "3",
      "2",
    ]);
  };
  await check(page);
  await check(await env.open(await fragmentOf(page)));
  await button(page, "Open as a buffer").click();
  await eventually(() => fragmentOf(page), /kind=buffer&words=100000,7f00,112,30016fac/);
  await page.goBack();
  await check(page);
  await button(page, "← The stream").click();
  await page.getByTestId("dispatches").waitFor();
});

test("a buffer that starts after the first word of user data opens too", async () => {
  const page = await env.open("#v=1&gpu=gfx1100");
  await paste(
    page,
    `gfx1100
    0xc0027600, 0x212, 0x602f0001, 0x98a, 0xc0037600, 0x207, 8, 5, 1,
    0xc0057600, 0x240, 7, 0x100000, 0x7f00, 0x112, 0x30016fac, 0xc0031502, 4, 4, 1, 0x8045`,
  );
  await page.getByRole("button", { name: /Open dispatch 1:/ }).click();
  await button(page, "1 to 4").click();
  await eventually(() => fragmentOf(page), /kind=buffer&words=100000,7f00,112,30016fac/);
});

test("a packet from HIP's log is checked against the descriptor", async () => {
  const page = await env.open();
  await paste(
    page,
    "Dispatch Header = 0xb02 (type=2), setup=3, grid=[1024, 1, 1], workgroup=[256, 1, 1], private_seg_size=0, group_seg_size=512",
  );
  await button(page, "Launch my descriptor with it →").click();
  await eventually(
    () => page.getByTestId("launch-faults").textContent(),
    /needs 4096 bytes of LDS, but the packet gives 512/,
  );
  assert.equal(await box(page, "Blocks").inputValue(), "4");
});

test("a launch can be a lesson's step", async () => {
  const start = await env.open(LAUNCH);
  await eventually(() => fragmentOf(start), /kd=/);
  const step = "&note=Find+the+short+wave.&goal=active_lanes+%3C+64&panes=waves,wave";
  const page = await env.open((await fragmentOf(start)) + step);
  await button(page, "Wave 2").click();
  await page.locator('[data-testid="goal"][data-solved="true"]').waitFor();
  assert.equal(await page.locator("[data-pane=call]").count(), 0);
});

test("each example fits a slide and a phone", async () => {
  for (const viewport of [{ width: 1280, height: 720 }, PHONE]) {
    const page = await env.open(LAUNCH, { viewport });
    for (const index of ["0", "1", "2", "3"]) {
      await page.getByLabel("Preset").selectOption(index);
      await assertAccessible(page);
    }
  }
});

const lacksLlvm = spawnSync("ld.lld-22", ["--version"]).error && !process.env.CI;

test(
  "the download builds under its own name, with the commands that are shown",
  { skip: lacksLlvm && "LLVM 22 is not installed" },
  async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "wavebits-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const page = await env.open(LAUNCH);
    await page.getByText("Build the exported .s").click();
    await button(page, "Copy the commands").click();
    const shown = await page.getByTestId("build-commands").innerText();
    await eventually(() => clipboard(page), `${shown}\n`);
    await page.getByRole("button", { name: "Export" }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download .s").click(),
    ]);
    await download.saveAs(join(folder, download.suggestedFilename()));
    for (const [tool, ...args] of shown.split("\n").map((command) => command.split(" "))) {
      execFileSync(`${tool}-22`, args, { cwd: folder });
    }
    await page.getByTestId("file").setInputFiles(join(folder, "stencil-gfx942.hsaco"));
    await page.getByRole("link", { name: "stencil" }).waitFor();
  },
);

test("it shows the descriptor's warnings, exports nothing refused, and leads a search on", async () => {
  const page = await env.open(LAUNCH);
  await box(page, "Signature").fill("Params p");
  await page.getByRole("button", { name: "Export" }).click();
  await eventually(() => button(page, "Download .s").isEnabled(), false);
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox", { name: /^Search/ }).fill(".amdhsa_private_segment_fixed_size");
  await page.keyboard.press("Enter");
  await page.locator("[data-f*=PRIVATE_SEGMENT_FIXED_SIZE] input:focus").fill("64");
  await page.locator("[data-view=launch]").click();
  await eventually(() => page.getByTestId("launch-faults").textContent(), /scratch/);
});
