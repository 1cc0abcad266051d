// Work is never lost: not to another view, a reload, Back, a change of GPU or a slip of the keys.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  block,
  box,
  button,
  goTo,
  gpuOf,
  pickGpu,
  textOf,
  typeOver,
  viewOf,
} from "./support/actions.mjs";
import { bit, eventually, fragmentOf, hexOf, useSite } from "./support/page.mjs";

const env = useSite();
const COUNTS = ["next_free_vgpr 8", "next_free_sgpr 8"];
const PROGRAM =
  "; mine\n.stage pixel\nMOV * T1.X, T0.X ; a copy\nMOV * T1.Y, T0.Y\nEXPORT_DONE T1.XYZW PIXEL:0\n";
const value = (page, label) => () => box(page, label).inputValue();

test("every view's work outlives other views, a reload and a visit elsewhere", async () => {
  const page = await env.open();
  await button(page, "Pin to compare").click();
  await box(page, "VGPRs").fill("37");
  await goTo(page, "r600");
  await page.getByTestId("r600-source").fill(PROGRAM);
  await goTo(page, "files");
  await page.reload();
  await eventually(() => viewOf(page), "files");
  await page.goto(`${env.site.url}example.html`);
  await page.goto(env.site.url);
  await goTo(page, "descriptor");
  await eventually(value(page, "VGPRs"), "37");
  await eventually(() => page.getByTestId("compare").innerText(), /VGPRS/);
  await goTo(page, "r600");
  await eventually(() => textOf(page, "r600-source"), PROGRAM);
});

test("a reload that overtakes the address keeps the latest work", async () => {
  const page = await env.open();
  await eventually(() => fragmentOf(page), /kd=/);
  const older = await fragmentOf(page);
  await box(page, "VGPRs").fill("37");
  await eventually(() => fragmentOf(page), /next_free_vgpr=37/);
  // This is how Chromium leaves the entry when the two cross.
  await page.addInitScript((address) => history.replaceState(null, "", address), older);
  await page.reload();
  await eventually(value(page, "VGPRs"), "37");
  await eventually(() => fragmentOf(page), /next_free_vgpr=37/);
});

test("a damaged link is still in the address after a reload", async () => {
  const page = await env.open();
  await page.goto(`${env.site.url}#v=1&gpu=gfx9999`);
  await page.getByTestId("notices").waitFor();
  await page.reload();
  await page.getByTestId("notices").waitFor();
  assert.equal(await fragmentOf(page), "#v=1&gpu=gfx9999");
});

test("Back retraces tabs and links, and takes back no edit", async () => {
  const page = await env.open();
  await goTo(page, "config");
  await goTo(page, "descriptor");
  await box(page, "VGPRs").fill("37");
  await page.goBack();
  await eventually(() => viewOf(page), "config");
  await page.goBack();
  await eventually(() => viewOf(page), "descriptor");
  await eventually(value(page, "VGPRs"), "37");
  await eventually(() => fragmentOf(page), /next_free_vgpr=37/);

  await page.goto(`${env.site.url}#v=1&lesson=granules`);
  await button(page, "Next →").click();
  await page.getByText("Step 2 of").waitFor();
  await page.goBack();
  await page.getByText("Step 1 of").waitFor();
  await page.goBack();
  await eventually(() => textOf(page), /kernel stencil.*next_free_vgpr 37/s);
  assert.equal(await page.getByTestId("lesson").count(), 0);
});

test("a draft with an error is kept, and read again for another GPU", async () => {
  const page = await env.open();
  const typed = block("mine", ...COUNTS, "wavefront_size32 1");
  await page.getByTestId("amdhsa").fill(typed);
  await goTo(page, "config");
  await page.reload();
  await goTo(page, "descriptor");
  await eventually(() => page.locator(".draft-problems .error").innerText(), /wavefront_size32/);
  await pickGpu(page, "gfx1100");
  await eventually(() => fragmentOf(page), /gpu=gfx1100.*name=mine/);
  assert.equal(await textOf(page), typed);
  assert.equal(await page.locator(".draft-problems .error").count(), 0);
});

test("a switch changes one line of typed text, and keeps its other kernel", async () => {
  const page = await env.open("#v=1&gpu=gfx900");
  await page.getByTestId("amdhsa").fill(block("a", ...COUNTS) + block("b", ...COUNTS));
  await box(page, "IEEE mode").click();
  await eventually(
    () => textOf(page),
    block("a", ...COUNTS, "ieee_mode 0") + block("b", ...COUNTS),
  );
});

test("Undo brings back an R600 program, and a key in its code keeps the comments", async () => {
  const page = await env.open("#v=1&view=r600");
  await eventually(() => gpuOf(page), "cedar");
  await page.getByTestId("r600-source").fill(PROGRAM);
  await button(page, "cayman").click();
  await eventually(() => gpuOf(page), "cayman");
  await button(page, "Undo").click();
  await eventually(() => gpuOf(page), "cedar");
  assert.equal(await textOf(page, "r600-source"), PROGRAM);

  const code = page.getByTestId("r600-code");
  await code.fill((await code.inputValue()).replace("80000000 00200c90", "80000002 00200c90"));
  await eventually(() => textOf(page, "r600-source"), /^; mine\n.*T1\.X, T2\.X.* ; a copy\n/s);
  await button(page, "Undo").click();
  await eventually(() => textOf(page, "r600-source"), PROGRAM);
});

test("a number is judged whole, from the state before its first key", async () => {
  const page = await env.open();
  const before = await fragmentOf(page);
  for (const [label, text] of [
    ["SGPRs", "104"],
    ["Workgroup size", "2048"],
  ]) {
    await typeOver(box(page, label), text);
    await page.keyboard.press("Tab");
    await eventually(() => box(page, label).getAttribute("aria-invalid"), "true");
    await eventually(() => fragmentOf(page), before);
    assert.equal(await box(page, label).inputValue(), text);
  }
  assert.equal(await button(page, "Undo").isEnabled(), false);

  await typeOver(box(page, "First AGPR"), "16");
  await typeOver(box(page, "VGPRs"), "144");
  await eventually(() => textOf(page), /next_free_vgpr 144\n.*accum_offset 16\n/s);
  await page.keyboard.press("Control+z");
  await eventually(value(page, "VGPRs"), "69");
  await typeOver(box(page, "VGPRs"), "8");
  await eventually(value(page, "First AGPR"), "8");

  for (const [text, bytes] of [
    ["64k", 65536],
    ["32,768", 32768],
    ["24576-8192", 16384],
  ]) {
    await typeOver(box(page, "LDS"), text);
    await eventually(() => textOf(page), new RegExp(`group_segment_fixed_size ${bytes}\n`));
  }
});

test("a new block inherits neither usage nor hidden bits", async () => {
  const page = await env.open("#v=1&gpu=gfx900");
  const area = page.getByTestId("amdhsa");
  await area.fill(`stencil:\n v_mov_b32 v60, 0\n${await area.inputValue()}`);
  await bit(page, "COMPUTE_PGM_RSRC1.20").click();
  await eventually(() => fragmentOf(page), /used_vgprs=61/);
  await area.fill(block("other", ...COUNTS));
  await eventually(() => fragmentOf(page), /name=other/);
  assert.doesNotMatch(await fragmentOf(page), /used_/);
  assert.equal(await bit(page, "COMPUTE_PGM_RSRC1.20").getAttribute("aria-pressed"), "false");
});

test("a stream outlives a change of stage, and an R600 GPU picked in another view", async () => {
  const pixel = "b028:00000005,286cc:00000302,286d0:00000302";
  const page = await env.open(`#v=1&gpu=gfx1030&cfg=${pixel}`);
  await page.getByLabel("Stage").selectOption({ label: "vertex" });
  await eventually(() => hexOf(page, "pairs"), /^b128/);
  await page.getByLabel("Stage").selectOption({ label: "pixel" });
  await eventually(() => hexOf(page, "pairs"), pixel);

  await goTo(page, "descriptor");
  await pickGpu(page, "cypress");
  await eventually(
    () => page.getByTestId("notices").innerText(),
    /cypress has no kernel descriptors/,
  );
  await goTo(page, "config");
  assert.deepEqual([await gpuOf(page), await hexOf(page, "pairs")], ["gfx1030", pixel]);
});

test("keys on the closed Preset menu load nothing", async () => {
  const page = await env.open();
  const before = await hexOf(page);
  for (const key of ["ArrowDown", "End", "v"]) {
    await page.getByLabel("Preset").press(key);
    await page.keyboard.press("Escape");
  }
  assert.equal(await hexOf(page), before);
});

test("state too long for an address is kept, and Share says why it has no link", async () => {
  const page = await env.open("#v=1&view=r600");
  const long = `; ${"%".repeat(360_000)}\n${PROGRAM}`;
  await page.getByTestId("r600-source").fill(long);
  await eventually(() => fragmentOf(page), "#v=1&view=r600");
  await page.reload();
  await eventually(async () => (await textOf(page, "r600-source")) === long, true);
  await button(page, "Share").click();
  await page.getByRole("dialog").getByText("too large").waitFor();
});

test("while text has an error, nothing passes the old result off as current", async () => {
  const page = await env.open();
  await page.getByTestId("amdhsa").fill(".amdhsa_kernel");
  await eventually(() => page.locator(".verdict").innerText(), "the text has an error");
  await page.getByRole("button", { name: "Export" }).click();
  assert.equal(await button(page, "Hex").isEnabled(), false);
  await button(page, "Discard my text").click();
  await eventually(() => page.locator(".verdict").innerText(), /no warnings/);

  await goTo(page, "r600");
  await page.getByTestId("r600-source").fill("ENDIF");
  await eventually(() => button(page, "Copy bytes").isEnabled(), false);
});

test("the header is painted before the wasm arrives, and any link loads one module", async () => {
  const page = await env.open();
  const tabs = await page.locator("[data-view]").allTextContents();
  await page.route("**/*.wasm", () => {});
  await page.reload({ waitUntil: "commit" });
  await eventually(() => page.locator("header nav span").allInnerTexts(), tabs);

  env.site.requests.length = 0;
  const lesson = await env.open("#v=1&lesson=r600-flow");
  await lesson.getByTestId("r600-source").waitFor();
  assert.equal(new Set(env.site.requests.filter((path) => path.endsWith(".wasm"))).size, 1);
});

test("a v2 header has toggles, hex, a link and a comparison", async () => {
  const page = await env.open(`#v=1&gpu=gfx803&kind=kernel_code&words=${Array(64).fill(0)}`);
  await button(page, "Pin to compare").click();
  await bit(page, "COMPUTE_PGM_RSRC1.23").click();
  await eventually(async () => (await hexOf(page)).slice(96, 104), "00008000");
  await eventually(() => fragmentOf(page), /800000/);
  const again = await env.open(await fragmentOf(page));
  await eventually(() => again.getByTestId("compare").innerText(), /IEEE_MODE/);
});

test("Back never brings back an older copy of a program", async () => {
  const page = await env.open("#v=1&view=r600");
  await page.getByTestId("r600-source").fill(PROGRAM);
  await button(page, "Edit as a stream").click();
  await goTo(page, "r600");
  await page.getByTestId("r600-source").fill(`; second\n${PROGRAM}`);
  await page.goBack();
  await eventually(() => viewOf(page), "config");
  await page.goBack();
  await eventually(() => textOf(page, "r600-source"), `; second\n${PROGRAM}`);
});

test("a link says what it replaced, and Back or one click brings that back", async () => {
  const page = await env.open("#v=1&gpu=gfx900");
  const typed = `; my own\n${block("mine", ...COUNTS)}`;
  await page.getByTestId("amdhsa").fill(typed);
  await eventually(() => fragmentOf(page), /name=mine/);
  const link = `${env.site.url}#v=1&gpu=gfx900&kd=${"00".repeat(64)}&name=theirs`;
  await page.goto(link);
  await button(page, "Bring it back").click();
  await eventually(() => textOf(page), typed);
  await page.goto(link);
  await box(page, "LDS").fill("512");
  await eventually(() => fragmentOf(page), /kd=0002/);
  await page.reload();
  await page.getByTestId("amdhsa").waitFor();
  await page.goBack();
  await eventually(() => textOf(page), typed);
  await page.goForward();
  await eventually(value(page, "LDS"), "512");
});

test("a workspace that version 1 saved opens after an update", async () => {
  const page = await env.open();
  const saved = readFileSync(
    new URL("../src/store/tests/version-1/everything.json", import.meta.url),
    "utf8",
  );
  await page.addInitScript((saved) => {
    sessionStorage.setItem(`wavebits workspace ${location.pathname}`, saved);
    history.replaceState(JSON.parse(saved).visit, "");
  }, saved);
  await page.reload();
  await eventually(() => textOf(page), /; my kernel/);
  await page.getByText("Step 2 of 3").waitFor();
});

test("nothing moves under the pointer when a notice comes and goes", async () => {
  const page = await env.open();
  await pickGpu(page, "gfx1100");
  await page.getByTestId("notices").waitFor();
  const before = await hexOf(page);
  const { x, y } = await bit(page, "COMPUTE_PGM_RSRC1.23").boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await page.getByTestId("notices").waitFor({ state: "detached" });
  await page.mouse.click(x + 5, y + 5);
  await eventually(() => hexOf(page), before);
});
