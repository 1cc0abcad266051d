// The Numbers view: buffers, waits, wave state, lane patterns, cache policies, images and samplers.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  assertAccessible,
  bit,
  clipboard,
  eventually,
  fragmentOf,
  useSite,
} from "./support/page.mjs";

const env = useSite();
const open = (gpu, kind, words, options) =>
  env.open(`#v=1&gpu=${gpu}&kind=${kind}&words=${words}`, options);
const keyOf = async (page, key) => new URLSearchParams((await fragmentOf(page)).slice(1)).get(key);
const wordsOf = (page) => () => keyOf(page, "words");
const textOf = (page, id) => () => page.getByTestId(id).innerText();
const operandOf = (page) => () => page.getByTestId("operand").inputValue();
const value = (page, label) => page.getByTestId("values").getByLabel(label, { exact: true });

async function pickGpu(page, name) {
  await page.getByTestId("gpu").click();
  await page.getByLabel("Search GPUs").fill(name);
  await page.keyboard.press("Enter");
}

const typeOperand = (text) => (page) => page.getByTestId("operand").fill(text);
const typeValue = (label, text) => (page) => value(page, label).fill(text);

// A kind and its GPU; its words; a bit, its field and the words after it; typing, and what follows.
// prettier-ignore
const KINDS = [
  ["buffer", "gfx1100", "1000,0,40,31004000", "SQ_BUF_RSRC_WORD3.28", "OOB_SELECT", "1000,0,40,21004000",
    typeValue("Base address", "0x7f0000002000"), "2000,7f00,40,21004000", /range is not checked/],
  ["waitcnt", "gfx942", "c07f", "WAITCNT.8", "LGKM_CNT", "c17f",
    typeOperand("vmcnt(3)"), "f73", /at most 3 vector memory/],
  ["depctr", "gfx1100", "f9f", "DEPCTR.0", "SA_SDST", "f9e",
    typeOperand("depctr_va_vcc(0)"), "ff9d", /no vector ALU writes to VCC/],
  ["hwreg", "gfx942", "1901", "HWREG.8", "OFFSET", "1801",
    typeOperand("hwreg(HW_REG_HW_ID, 8, 4)"), "1a04", /bits 11:8 of HW_ID: CU_ID/],
  ["wave", "gfx942", "2,10000", "SQ_WAVE_STATUS.12", "IN_BARRIER", "2,11000",
    (page) => page.getByTestId("words").fill("2 0x12000\n3 0x100"), "2,12000,3,100", /Halted.*memory violation/s],
  ["swizzle", "gfx942", "41f", "SWIZZLE_BITMASK.11", "XOR_MASK", "c1f",
    typeOperand("swizzle(ROTATE,0,1)"), "c020", /reads lane i \+ 1/],
  ["dpp", "gfx942", "111", "DPP_ROW.1", "AMOUNT", "113",
    typeOperand("quad_perm:[1,0,3,2]"), "b1", /read lanes 1, 0, 3 and 2/],
  ["load_policy", "gfx942", "0", "LOAD_POLICY.1", "NT", "2",
    typeOperand("sc1 sc0"), "11", /whole system/],
  ["store_policy", "gfx1201", "0", "STORE_POLICY.4", "SCOPE", "10",
    typeOperand("th:TH_STORE_NT"), "1", /non-temporal/],
  ["image", "gfx1100", "0,2a00000,0,90000fac,0,0,0,0", "SQ_IMG_RSRC_WORD2.14", "HEIGHT", "0,2a00000,4000,90000fac,0,0,0,0",
    typeValue("Width", "1920"), "0,c2a00000,41df,90000fac,0,0,0,0", /1920 × 2 texels/],
  ["sampler", "gfx1100", "0,0,0,0", "SQ_IMG_SAMP_WORD0.0", "CLAMP_X", "1,0,0,0",
    typeValue("LOD bias", "-0.5"), "1,0,3f80,0", /MIRROR in X/],
];

for (const [kind, gpu, words, name, field, toggled, type, typed, effect] of KINDS) {
  test(`${kind} toggles, compares, takes typing, is shared and undoes`, async () => {
    const page = await open(gpu, kind, words);
    await page.getByRole("button", { name: "Pin to compare" }).click();
    await bit(page, name).click();
    await eventually(wordsOf(page), toggled);
    await eventually(textOf(page, "compare"), new RegExp(field));

    await type(page);
    await eventually(wordsOf(page), typed);
    await eventually(textOf(page, "effect"), effect);
    await assertAccessible(page);

    const other = await env.open(await fragmentOf(page));
    await eventually(textOf(other, "effect"), effect);
    await eventually(textOf(other, "compare"), await textOf(page, "compare")());

    await page.getByRole("button", { name: "Undo" }).click();
    await eventually(wordsOf(page), toggled);
  });
}

test("one tab lists every kind, and each keeps its work across the others and a reload", async () => {
  const page = await env.open();
  await page.locator('[data-view="numbers"]').click();
  for (const [kind] of KINDS) {
    await eventually(
      () => page.locator(`button[data-kind="${kind}"] span`).innerText(),
      /\w+.*\.$/,
    );
  }
  await page.locator('button[data-kind="waitcnt"]').click();
  await page.getByTestId("operand").fill("vmcnt(99)");
  await page.locator('button[data-kind="image"]').click();
  await eventually(textOf(page, "effect"), /1920 × 1080/);
  await page.reload();
  await page.locator('button[data-kind="waitcnt"]').click();
  await eventually(operandOf(page), "vmcnt(99)");
  await eventually(() => page.locator('[data-pane="operand"]').innerText(), /use 0 to 63/);
  assert.ok(await page.getByTestId("copies").getByRole("button").first().isDisabled());
  await page.goBack();
  await eventually(() => keyOf(page, "kind"), "image");
});

test("a change of GPU keeps the intent or the bits, as chosen", async () => {
  const page = await open("gfx942", "waitcnt", "c07f");
  await pickGpu(page, "gfx1100");
  await eventually(wordsOf(page), "fc07");
  await pickGpu(page, "gfx942");
  await page.getByLabel("On another GPU, keep").selectOption("the bits");
  await page.getByRole("button", { name: "Pin to compare" }).click();
  await pickGpu(page, "gfx1100");
  await eventually(operandOf(page), "vmcnt(48) lgkmcnt(7)");
  await eventually(textOf(page, "compare"), /operand.*lgkmcnt\(0\)\s+vmcnt\(48\)/s);
  await page.getByRole("button", { name: /Fix: for lgkmcnt\(0\)/ }).click();
  await eventually(wordsOf(page), "fc07");

  await pickGpu(page, "gfx1250");
  await eventually(textOf(page, "notices"), /gfx1250 has no waitcnt/);
  assert.equal(await keyOf(page, "gpu"), "gfx1100");
});

test("where nothing does the same, the bits stay and the page says so", async () => {
  const page = await open("gfx942", "dpp", "138");
  await pickGpu(page, "gfx1100");
  await eventually(textOf(page, "notices"), /no equivalent of wave_shr:1/);
  await eventually(textOf(page, "problems"), /0x138 is no DPP control on gfx1100/);
});

test("an operand that the GPU refuses is read again on the next", async () => {
  const page = await open("gfx803", "waitcnt", "0");
  await page.getByTestId("operand").fill("vmcnt(40)");
  await pickGpu(page, "gfx942");
  await eventually(wordsOf(page), "8f78");
});

test("word 3 alone shows each generation, and the right word for this one", async () => {
  const page = await open("gfx1100", "buffer", "20000");
  const here = page.getByTestId("elsewhere").locator("[aria-current]");
  await eventually(() => here.innerText(), /every access is out of range.*0x31004000/s);
  await here.getByRole("button", { name: "0x31004000" }).click();
  await eventually(wordsOf(page), "31004000");
  await page.getByRole("button", { name: "Add the other three words" }).click();
  await eventually(wordsOf(page), "12345000,7f00,1000,31004000");
  await page.getByTestId("words").fill("0x20000");
  await pickGpu(page, "gfx942");
  await eventually(() => keyOf(page, "gpu"), "gfx942");
  await eventually(wordsOf(page), "20000");
});

test("an access has an address, a verdict and arithmetic, and goes in the link", async () => {
  const page = await open("gfx1100", "buffer", "1000,100000,4,16fac");
  await page.getByLabel("Index", { exact: true }).fill("3");
  await page.getByLabel("Offset", { exact: true }).fill("12");
  await eventually(textOf(page, "access"), /0x103c ✓ in range.*3 × 16 \+ 12 = 60/s);
  await value(page, "Size in bytes").pressSequentially("x");
  await eventually(textOf(page, "values"), /multiple of the stride, 16.*still 64/);
  await value(page, "Size in bytes").fill("48");
  const other = await env.open(await fragmentOf(page));
  await eventually(textOf(other, "access"), /out of range.*The index, 3, is not below/s);
});

test("the lanes are drawn for the wave's size", async () => {
  const page = await open("gfx1100", "dpp", "111");
  const bands = () =>
    page
      .getByTestId("lanes")
      .getByRole("img")
      .evaluateAll((all) => all.map((band) => band.ariaLabel.slice(0, 35)));
  await eventually(bands, ["Lanes 0 to 31 read none, 0, 1, 2, 3"]);
  await page.getByLabel("Wave size").selectOption("64");
  await eventually(async () => (await bands())[1], "Lanes 32 to 63 read none, 32, 33, 3");
  await page.locator('.after [data-f="lane-5"]').hover();
  await eventually(() => page.getByTestId("lanes").locator("[data-lit]").count(), 3);
});

test("an hwreg shows the fields that it reaches, and a click selects one", async () => {
  const page = await open("gfx942", "hwreg", "1901");
  await eventually(() => page.getByLabel("Fields that it reaches").innerText(), /^FP_DENORM/);
  await page.getByRole("button", { name: "IEEE", exact: true }).click();
  await eventually(operandOf(page), "hwreg(HW_REG_MODE, 9, 1)");
});

test("a copied builtin pastes back, and search leads to a kind and its fields", async () => {
  const page = await open("gfx942", "swizzle", "41f");
  await page.getByRole("group", { name: "Builtin" }).getByRole("button").click();
  await eventually(() => clipboard(page), "__builtin_amdgcn_ds_swizzle(value, 0x41f)");
  await page.locator('[data-view="descriptor"]').click();
  await page.keyboard.press("Control+v");
  await eventually(operandOf(page), "swizzle(SWAP,1)");

  const search = async (query) => {
    await page.getByRole("button", { name: "Search" }).click();
    await page.getByRole("combobox", { name: /Search fields/ }).fill(query);
    await eventually(
      () => page.getByRole("dialog").getByRole("option").first().innerText(),
      new RegExp(query),
    );
    await page.keyboard.press("Enter");
  };
  await search("sampler");
  await eventually(() => keyOf(page, "kind"), "sampler");
  await search("OOB_SELECT");
  await eventually(() => page.getByRole("dialog").innerText(), /SQ_BUF_RSRC_WORD3.*gfx1250/s);
});

test("on a phone the kinds fold behind one button", async () => {
  const page = await open("gfx942", "buffer", "20000", { viewport: PHONE, colorScheme: "dark" });
  await assertAccessible(page);
  await page.getByRole("button", { name: /other kinds/ }).click();
  await page.locator('button[data-kind="swizzle"]').click();
  await eventually(() => page.getByTestId("lanes").getByRole("img").count(), 4);
  await assertAccessible(page);
});
