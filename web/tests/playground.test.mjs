// The Descriptor and Config stream views: every form follows every other.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  DESKTOP,
  PHONE,
  assertAccessible,
  bit,
  clipboard,
  eventually,
  fragmentOf,
  hexOf,
  useSite,
} from "./support/page.mjs";

const env = useSite();
const text = (page) => page.getByTestId("amdhsa").inputValue();
const rsrc = async (page, n) => (await hexOf(page, "pairs")).split(",")[n - 1].split(":")[1];
const retype = async (page, from, to) =>
  page.getByTestId("amdhsa").fill((await text(page)).replace(from, to));

async function pickGpu(page, name) {
  await page.getByTestId("gpu").click();
  await page.getByLabel("Search GPUs").fill(name);
  await page.keyboard.press("Enter");
}

test("a bit changes the text, the bytes and the pairs", async () => {
  const page = await env.open();
  await eventually(() => text(page), /ieee_mode 1/);
  await bit(page, "COMPUTE_PGM_RSRC1.23").click();
  await eventually(() => bit(page, "COMPUTE_PGM_RSRC1.23").getAttribute("aria-pressed"), "false");
  await eventually(() => text(page), /next_free_vgpr 69\n.*ieee_mode 0/s);
  await eventually(async () => (await hexOf(page)).slice(96, 104), "c8002f00");
  await eventually(() => rsrc(page, 1), "002f00c8");
});

test("text, bytes, pairs and controls each change the bits", async () => {
  const page = await env.open();
  await retype(page, "workgroup_id_z 0", "workgroup_id_z (3-2)");
  await eventually(() => bit(page, "COMPUTE_PGM_RSRC2.9").getAttribute("aria-pressed"), "true");
  await eventually(() => text(page), /\(3-2\)/);

  await page.getByTestId("bytes").fill((await hexOf(page)).replace(/^0010/, "0020"));
  await eventually(() => text(page), /group_segment_fixed_size 8192/);
  await page.getByTestId("pairs").fill("B84C 00000084");
  await eventually(() => text(page), /workgroup_id_y 0/);

  await page.getByLabel("VGPRs", { exact: true }).fill("37");
  await eventually(() => rsrc(page, 1), "00af00c4");
  await eventually(() => page.getByTestId("meaning").innerText(), /ceil\(37 \/ 8\) - 1 = 4/);
  await page.getByLabel("f32 denormals").selectOption({ label: "flush both" });
  await eventually(() => rsrc(page, 1), "00ac00c4");
});

test("a half-typed edit keeps its text and the last good bytes, and marks the place", async () => {
  const page = await env.open();
  const good = await hexOf(page);
  await retype(page, "kernarg_size 32", "kernarg_size (32 +");
  await eventually(() => hexOf(page), good);
  await eventually(() => page.locator(".line.wrong").textContent(), /kernarg_size \(32 \+$/);
  await eventually(
    () => page.locator(".draft-problems .error").innerText(),
    /line 4: expected a value/,
  );

  await bit(page, "COMPUTE_PGM_RSRC1.23").click();
  await page.getByLabel("Undo").click();
  await eventually(() => text(page), /kernarg_size \(32 \+\n.*ieee_mode 1/s);
  await retype(page, "(32 +", "(32 + 8)");
  await eventually(async () => (await hexOf(page)).slice(16, 18), "28");
});

test("typing in the middle of the text leaves the caret there", async () => {
  const page = await env.open();
  await page.getByTestId("amdhsa").evaluate((area) => {
    area.focus();
    area.selectionStart = area.selectionEnd = area.value.indexOf("kernarg_size 32") + 15;
  });
  await page.keyboard.type("+16");
  await eventually(() => text(page), /kernarg_size 32\+16\n/);
  await eventually(async () => (await hexOf(page)).slice(16, 18), "30");
});

test("a change of GPU keeps the counts, says what was lost, and can be undone", async () => {
  const page = await env.open();
  await bit(page, "COMPUTE_PGM_RSRC3.16").click();
  await eventually(() => text(page), /tg_split 1/);
  const before = await hexOf(page);
  await pickGpu(page, "rx 9070");
  await eventually(() => page.getByTestId("gpu").innerText(), /gfx1201/);
  await eventually(() => text(page), /wavefront_size32 1.*next_free_vgpr 69/s);
  await eventually(() => page.getByTestId("notices").innerText(), /gfx1201 has no TG_SPLIT/);
  const after = await hexOf(page);
  await page.keyboard.press("Control+z");
  await eventually(() => hexOf(page), before);
  await page.keyboard.press("Control+Shift+z");
  await eventually(() => hexOf(page), after);
});

test("the address always opens the same state", async () => {
  const page = await env.open();
  await page.getByLabel("VGPRs", { exact: true }).fill("37");
  await bit(page, "COMPUTE_PGM_RSRC1.28").click();
  await eventually(() => fragmentOf(page), new RegExp(`kd=${await hexOf(page)}`));
  const again = await env.open(await fragmentOf(page));
  await eventually(
    async () => [await hexOf(again), await text(again)],
    [await hexOf(page), await text(page)],
  );
});

test("old links open, and a damaged one keeps what it can", async () => {
  const page = await env.open();
  const lines = readFileSync(new URL("../../core/tests/old-links.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  for (const { link, target } of lines.map((line) => JSON.parse(line))) {
    await page.evaluate((link) => (location.hash = link), link);
    await eventually(() => page.locator("[data-testid=gpu] b").innerText(), target);
    const keys = new URLSearchParams(link.slice(1));
    if (keys.has("lesson")) await page.getByRole("button", { name: "All panes" }).click();
    if (keys.has("code")) await eventually(() => hexOf(page), keys.get("code"));
    if (keys.has("kd") && keys.has("view")) await page.locator("[data-view=descriptor]").click();
    if (keys.has("kd")) await eventually(() => hexOf(page), keys.get("kd"));
    if (keys.has("cfg")) await eventually(() => hexOf(page, "pairs"), keys.get("cfg"));
    await eventually(() => page.getByTestId("notices").count(), 0);
  }
  const damaged = await env.open("#v=1&gpu=gfx900&kd=00100000&name=%3Cimg+src%3Dx%3E");
  await eventually(
    () => damaged.getByTestId("notices").innerText(),
    /breaks off after 4 of 64 bytes/,
  );
  await eventually(() => text(damaged), /"<img src=x>"\n.*group_segment_fixed_size 4096/);
  await eventually(() => fragmentOf(damaged), /kd=00100000&/);
});

test("a stream follows its stage, its bits and its .long lines", async () => {
  const page = await env.open();
  await page.getByRole("button", { name: "Config stream", exact: true }).click();
  await page.getByLabel("Stage").selectOption({ label: "pixel" });
  await bit(page, "SPI_PS_INPUT_ADDR.8").click();
  await eventually(() => hexOf(page, "pairs"), /^b028:000000c9,.*286d0:00000101/);
  await page.getByTestId("longs").fill(".long 47176\n.long 5\n.long 1234, 7");
  await eventually(() => hexOf(page, "pairs"), "b848:00000005,4d2:00000007");
  await eventually(() => page.getByTestId("bytes").inputValue(), /^00: 48 b8 00 00 {2}05 00/);
});

test("pointing at a bit lights its field in every pane", async () => {
  const page = await env.open();
  await bit(page, "COMPUTE_PGM_RSRC2.8").hover();
  for (const pane of ["fields", "text", "bytes", "pairs", "launch"])
    assert.ok(await page.locator(`[data-pane=${pane}] [data-lit]`).count(), pane);
  await eventually(() => page.getByTestId("meaning").innerText(), /TGID_Y_EN/);
  const { x, y } = await page.locator(".line .name", { hasText: "kernarg_size" }).boundingBox();
  await page.mouse.move(x + 20, y + 5);
  await eventually(() => page.getByTestId("meaning").innerText(), /KERNARG_SIZE/);
});

test("copy and download give the state", async () => {
  const page = await env.open();
  const hex = await hexOf(page);
  await page.getByRole("button", { name: "Export" }).click();
  for (const [label, wanted] of [
    ["Hex", hex],
    ["Text", /gfx942"\n.*\.end_amdhsa_kernel/s],
    ["C array", /stencil_kd\[64\] = \{\n +0x00, 0x10,/],
    ["JSON", new RegExp(`"bytes": "${hex}"`)],
  ]) {
    await page.getByRole("button", { name: label, exact: true }).click();
    await eventually(() => clipboard(page), wanted);
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByLabel("Download .bin").click(),
  ]);
  assert.equal(readFileSync(await download.path(), "hex"), hex);
});

test("the bits work from the keyboard", async () => {
  const page = await env.open();
  await bit(page, "COMPUTE_PGM_RSRC1.31").focus();
  for (const key of ["ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await eventually(() => rsrc(page, 1), "00af40c8");
});

test("a panic is announced, with the last good link", async () => {
  const page = await env.open();
  await eventually(() => fragmentOf(page), /kd=/);
  await page.evaluate(() => dispatchEvent(new Event("wavebits-panic")));
  await eventually(
    () => page.getByRole("link", { name: "Reload the last good state" }).getAttribute("href"),
    await fragmentOf(page),
  );
});

for (const [viewport, colorScheme] of [DESKTOP, PHONE].flatMap((size) => [
  [size, "light"],
  [size, "dark"],
])) {
  test(`accessible at ${viewport.width} pixels, ${colorScheme}`, async () => {
    const page = await env.open("", { viewport, colorScheme });
    await page.getByText("Pin to compare").click();
    await bit(page, "COMPUTE_PGM_RSRC2.12").click();
    await pickGpu(page, "gfx90a:sramecc+:xnack-");
    await retype(page, "ieee_mode 1", "ieee_mode 2");
    await assertAccessible(page);
    await page.getByTestId("gpu").click();
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Config stream", exact: true }).click();
    await page.getByLabel("Preset").selectOption({ label: "Textured pixel shader" });
    await assertAccessible(page);
    await page.locator("[data-request=paste]").click();
    await page.getByText("A gdb dump").click();
    await assertAccessible(page);
    await page.getByRole("button", { name: "Open", exact: true }).click();
    await assertAccessible(page);
  });
}
