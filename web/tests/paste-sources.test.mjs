// Naming a paste's GPU afterwards, several files, large text and R600 code.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import {
  block,
  box,
  button,
  gpuOf,
  openFile,
  paste,
  pickGpu,
  textOf,
  viewOf,
} from "./support/actions.mjs";
import { assertAccessible, bit, eventually, fragmentOf, hexOf, useSite } from "./support/page.mjs";

const env = useSite();
const kernel = (name, vgprs) => block(name, `next_free_vgpr ${vgprs}`, "next_free_sgpr 8");
const TARGET = '.amdgcn_target "amdgcn-amd-amdhsa--gfx900"\n';
const banner = (page) => page.getByTestId("read-as").innerText();
const problems = (page) => page.locator("dialog [role=status]").innerText();
const files = (contents) =>
  Object.entries(contents).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
const nameGpu = (within, label) => within.getByLabel("Made for").selectOption({ label });
const VEGA = "gfx900 (Radeon RX Vega 64)";

test("naming the GPU reads the same bits again, from the banner or the box", async () => {
  const ways = [
    async (page) => {
      await paste(page, "RSRC1=0x00ac0089");
      await nameGpu(page.getByTestId("read-as"), VEGA);
    },
    async (page) => {
      await page.locator("[data-request=paste]").click();
      await page.getByTestId("paste").fill("RSRC1=0x00ac0089");
      await nameGpu(page.getByRole("dialog"), VEGA);
      await button(page, "Open").click();
    },

    // UTF-16 goes by way of the worker.
    async (page) => {
      await openFile(page, "log.txt", Buffer.from("\ufeffRSRC1=0x00ac0089", "utf16le"));
      await eventually(() => banner(page), /gfx942 is assumed/);
      await nameGpu(page.getByTestId("read-as"), VEGA);
    },
  ];
  for (const way of ways) {
    const page = await env.open();
    await way(page);
    await eventually(() => fragmentOf(page), /gpu=gfx900&.*00ac0089/);
    assert.doesNotMatch(await banner(page), /is assumed/);
  }
});

test("an edit survives the naming, and after it another GPU keeps the intent", async () => {
  const page = await env.open();
  await paste(page, "RSRC1=0x00ac0089");
  await bit(page, "COMPUTE_PGM_RSRC1.1").click();
  await nameGpu(page, VEGA);
  await eventually(() => fragmentOf(page), /gpu=gfx900&.*00ac008b/);
  await assertAccessible(page);
  await page.reload();
  await pickGpu(page, "gfx942");
  await eventually(() => fragmentOf(page), /gpu=gfx942&.*00ac0085/);
});

test("files that come together are all offered, and an empty one says so", async () => {
  const page = await env.open();
  const given = { "a.s": TARGET + kernel("a", 10), "b.s": TARGET + kernel("b", 20), "none.s": "" };
  await page.getByTestId("file").setInputFiles(files(given));
  await eventually(() => textOf(page), /kernel a\n/);
  await page.getByLabel("File to open").selectOption({ label: "b.s" });
  await eventually(() => textOf(page), /kernel b\n/);
  await assertAccessible(page);
  await page.getByLabel("File to open").selectOption({ label: "none.s" });
  await eventually(() => problems(page), /none\.s is empty/);
  await eventually(() => textOf(page), /kernel b\n/);
});

test("a missing include is named, and can then be given alone", async () => {
  const page = await env.open();
  const main = `${TARGET}.include "near.inc"\n${kernel("k", "regs")}`;
  await page
    .getByTestId("file")
    .setInputFiles(files({ "near.inc": '.include "lib/far.inc"', "k.s": main }));
  await eventually(() => problems(page), /lib\/far\.inc was not found/);
  await openFile(page, "far.inc", "regs = 37\n");
  await eventually(() => textOf(page), /next_free_vgpr 37/);
});

test("a folder is opened by choice or by a drop", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "wavebits-"));
  context.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "lib"));
  writeFileSync(join(folder, "lib", "sizes.inc"), "regs = 37\n");
  writeFileSync(join(folder, "k.s"), `${TARGET}.include "sizes.inc"\n${kernel("k", "regs")}`);

  const chooser = await env.open();
  await chooser.locator("[data-request=paste]").click();
  await chooser.getByTestId("folder").setInputFiles(folder);
  await eventually(() => textOf(chooser), /next_free_vgpr 37/);

  const page = await env.open();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 700, y: 20, data });
  }
  await eventually(() => textOf(page), /next_free_vgpr 37/);
});

test("large text is read in the worker, and only an excerpt is shown", async () => {
  const code = "  v_mov_b32 v1, v2 ; a line of the kernel's code, with a long comment\n".repeat(
    30_000,
  );
  for (const inBox of [false, true]) {
    const page = await env.open();
    const before = await hexOf(page);
    if (inBox) {
      await page.locator("[data-request=paste]").click();
      await page.locator("[data-testid=paste]:focus").waitFor();
    }
    const worker = page.waitForEvent("worker");
    await paste(page, TARGET + code + kernel("k", "regs"));
    await worker;
    await eventually(
      () => page.locator(".excerpt mark").innerText(),
      /30003 .*next_free_vgpr regs/,
    );
    assert.ok((await page.getByRole("dialog").innerText()).length < 2000);
    assert.equal(await hexOf(page), before);
    await assertAccessible(page);
    await page.getByLabel("Supply symbols").pressSequentially("regs=37");
    await eventually(() => problems(page), /Reads as assembly/);
    await button(page, "Open").click();
    await eventually(() => textOf(page), /next_free_vgpr 37/);
  }
});

test("the R600 view's own download and hex open again, with their own stage", async () => {
  const source = ".stage pixel\nMOV * T0.X, 1.0\nEXPORT_DONE T0.XXXX PIXEL:0\n";
  const first = await env.open(`#v=1&gpu=cedar&r600=${encodeURIComponent(source)}`);
  const hex = await textOf(first, "r600-code");
  const downloading = first.waitForEvent("download");
  await button(first, "Download").click();
  const path = await (await downloading).path();

  for (const open of [
    (page) => page.getByTestId("file").setInputFiles(path),
    (page) => paste(page, hex),
  ]) {
    const page = await env.open();
    await open(page);
    await eventually(() => viewOf(page), "r600");
    await eventually(() => textOf(page, "r600-code"), hex);
    assert.match(await textOf(page, "r600-source"), /^\.stage pixel/);
    assert.match(await banner(page), /R600 machine code.*is assumed/s);
    await nameGpu(page, "juniper (Radeon HD 5770)");
    await eventually(() => gpuOf(page), "juniper");
  }
});

test("a name cannot turn the text around it", async () => {
  const page = await env.open();
  await paste(page, "gfx900\nFunction Name: a\u009bb\nVGPRs: 4\nFunction Name: c\nVGPRs: 8");
  await eventually(() => box(page, "Program to show").innerText(), /a\\u\{9b\}b/);
});

test("a PM4 dispatch keeps its wave size when its GPU is named, or changed", async () => {
  const page = await env.open();
  await paste(
    page,
    "0xc0027600, 0x212, 0xaf0001, 0x988, 0xc0037600, 0x207, 64, 1, 1, 0xc0031502, 4, 1, 1, 0x45",
  );
  await page.getByLabel("Made for").selectOption({ label: "gfx1100 (Radeon RX 7900 XTX)" });
  await eventually(() => fragmentOf(page), /gpu=gfx1100/);
  await page.getByRole("button", { name: /Open dispatch 1: .* in wave64/ }).click();
  await pickGpu(page, "gfx1030");
  await page.getByText("64 of 64 lanes run").waitFor();
});

test("the R600 view takes a descriptor, and the .long box takes llc's section", async () => {
  const page = await env.open();
  const hex = await page.getByTestId("bytes").getAttribute("data-hex");
  await page.locator("[data-view=r600]").click();
  await paste(page, hex);
  await eventually(() => banner(page), /descriptor/);
  await page.locator("[data-view=config]").click();
  const section =
    '\t.section\t.AMDGPU.config,"",@progbits\n\t.long\t47176\n\t.long\t9\n\t.text\nmain:\n\ts_endpgm\n';
  await page.getByTestId("longs").fill(section);
  await eventually(() => fragmentOf(page), /cfg=b848:00000009/);
});
