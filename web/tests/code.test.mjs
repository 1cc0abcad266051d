import assert from "node:assert/strict";
import { test } from "node:test";
import {
  block,
  box,
  button,
  goTo,
  paste,
  pickGpu,
  textOf,
  typeOver,
  viewOf,
} from "./support/actions.mjs";
import {
  PHONE,
  assertAccessible,
  bit,
  eventually,
  fragmentOf,
  hexOf,
  useSite,
} from "./support/page.mjs";

const site = useSite();

const linkTo = (asm, gpu = "gfx942") => `#${new URLSearchParams({ v: "1", gpu, asm })}`;
const source = (page) => textOf(page, "code");
const state = (page) => () => page.getByTestId("run-state").innerText();
const elements = (page, name) => page.locator(`[data-buffer=${name}] li > span`).allInnerTexts();
const lanes = (page, name) => page.locator(`tr[data-register=${name}] td`).allInnerTexts();

async function openPreset(title, options) {
  const page = await site.open("#v=1&view=code", options);
  await button(page, title).click();
  await eventually(state(page), /^Finished/);
  return page;
}

test("a toggle changes one bit and one line, through Undo, a reload and Back", async () => {
  const text = "top: v_add_f32 v0, v1, v2 ; mine\n  s_branch top\n";
  const page = await site.open(linkTo(text));
  assert.equal(await hexOf(page), "01050002feff82bf");
  await bit(page, "INSTRUCTION.17").click();
  const toggled = "top: v_add_f32_e32 v1, v1, v2 ; mine\n  s_branch top\n";
  await eventually(() => source(page), toggled);
  await page.keyboard.press("Control+z");
  await eventually(() => source(page), text);
  await page.keyboard.press("Control+Shift+z");
  await eventually(() => fragmentOf(page), /code=01050202feff82bf/);
  await page.reload();
  await goTo(page, "numbers");
  await page.goBack();
  await eventually(() => source(page), toggled);
  assert.equal(await page.locator(".branch.up").count(), 1);
});

test("text and bytes are typed key by key, and each follows the other", async () => {
  const page = await site.open("#v=1&gpu=gfx1100&code=f70389bf");
  assert.equal(await source(page), "  s_waitcnt vmcnt(0)\n");
  await page.getByTestId("code").press("Control+End");
  await page.keyboard.type("v_mov_b32 v1, ");
  await page.locator("[data-testid=code-problems] .error").waitFor();
  assert.equal(await hexOf(page), "f70389bf");
  await page.keyboard.type("65 ; why");
  await eventually(() => hexOf(page), "f70389bfff02027e41000000");
  await bit(page, "INSTRUCTION.63").waitFor();
  await typeOver(page.getByTestId("bytes"), "f7 03 89 bf 81 02 02 7e");
  await eventually(() => source(page), "  s_waitcnt vmcnt(0)\nv_mov_b32_e32 v1, 1 ; why");
  await page.locator('[data-line="0"] .line-number').click();
  await page.getByRole("button", { name: /^Open the wait/ }).click();
  await eventually(() => viewOf(page), "numbers");
  assert.match(await fragmentOf(page), /kind=waitcnt&words=3f7/);
});

test("a kernel runs, steps both ways, and its link holds the step", async () => {
  const page = await openPreset("Vector add");
  assert.deepEqual((await elements(page, "out")).slice(0, 3), ["0.0", "101.0", "202.0"]);
  await typeOver(box(page, "Workgroup"), "1");
  const store = (await source(page)).split("\n").findIndex((line) => line.includes("_store_"));
  await page.locator(`[data-line="${store}"] .line-number`).click();
  await button(page, `Run to line ${store + 1}`).click();
  await eventually(() => page.getByTestId("exec").getAttribute("data-mask"), "fffffffff");
  assert.equal((await lanes(page, "v2"))[0], "6464.0");
  await button(page, "Step back").click();
  await button(page, "Step back").click();
  await eventually(() => page.getByTestId("in-flight").innerText(), /v2.*\n.*v3/);
  await assertAccessible(page);
  const count = await state(page)();
  await eventually(() => fragmentOf(page), new RegExp(`ran=${count.match(/run (\d+)/)[1]}`));
  const again = await site.open(await fragmentOf(page));
  await eventually(state(again), count);
});

test("a bit of the descriptor breaks the run, and a fix mends it", async () => {
  const page = await openPreset("Vector add");
  await goTo(page, "descriptor");
  await bit(page, "KERNEL_CODE_PROPERTIES.3").click();
  await goTo(page, "code");
  await page.locator(".margin:is(.warning, .error) .lens").first().waitFor();
  await page.keyboard.press("Control+z");
  await goTo(page, "code");
  await eventually(state(page), /^Finished/);
  await page.getByRole("switch", { name: /Workgroup id X/i }).click();
  await page.locator("[data-code=register-not-set] .fix").first().click();
  await eventually(state(page), /^Finished/);
  assert.equal(await page.getByTestId("code-problems").count(), 0);
  await pickGpu(page, "gfx1201");
  await eventually(() => source(page), /global_load_b32/);
  await eventually(state(page), /^Finished/);
});

test("a loop that never ends leaves the page free", async () => {
  const page = await site.open(linkTo("top: s_branch top"));
  await button(page, "Run").click();
  await eventually(state(page), /^Running/);
  await typeOver(page.getByTestId("code"), "s_endpgm");
  await eventually(state(page), /^Finished: 1 instruction/);
});

test("bank conflicts show, on a phone too", async () => {
  const page = await openPreset("A transpose, with bank conflicts", { viewport: PHONE });
  assert.deepEqual(await page.locator(".margin .conflict").allTextContents(), ["32-way"]);
  await button(page, "Step").click();
  await assertAccessible(page);
});

test("search and a paste lead here, and a matrix points both ways", async () => {
  const page = await site.open();
  await paste(page, "; gfx942\nv_mov_b32 v0, 1 ; kept\ns_endpgm\n");
  await eventually(() => viewOf(page), "code");
  assert.match(await source(page), /; kept/);
  await button(page, "Search").click();
  await page.getByRole("combobox", { name: /^Search/ }).fill("v_mfma_f32_16x16x16_f16");
  await page.keyboard.press("Enter");
  const element = () => page.getByTestId("matrix-element").innerText();
  await page.locator('.held [data-at="2 17 2"]').hover();
  await eventually(element, /^D\[6\]\[1\] is in lane 17, v2/);
  await page.locator('.grid [data-at="0 35 1"]').hover();
  await eventually(element, /^A\[3\]\[9\] is in lane 35, v4, bits 31:16/);
  await assertAccessible(page);
});

test("LDS of unknown size makes the occupancy a bound, until the launch gives it", async () => {
  const page = await site.open();
  const code = "k:\n  ds_write_b32 v0, v0\n  s_endpgm\n";
  const descriptor = block("k", "next_free_vgpr 8", "next_free_sgpr 8", "accum_offset 8");
  await paste(page, `.amdgcn_target "amdgcn-amd-amdhsa--gfx942"\n${code}.rodata\n${descriptor}`);
  await page.getByTestId("read-as").waitFor();
  await goTo(page, "descriptor");
  const headline = () => page.locator(".occupancy .headline").innerText();
  await eventually(headline, /^at most 8 of 8/);
  await box(page, "LDS added at launch").fill("32768");
  await eventually(headline, /^2 of 8/);
});

test("a link with no code fetches nothing of it", async () => {
  const before = site.site.requests.length;
  const page = await site.open();
  await bit(page, "COMPUTE_PGM_RSRC1.0").click();
  for (const view of ["launch", "config", "numbers", "r600", "files", "lessons"])
    await goTo(page, view);
  const late = site.site.requests.slice(before).filter((path) => /opcodes|_code|_tools/.test(path));
  assert.deepEqual(late, []);
});
