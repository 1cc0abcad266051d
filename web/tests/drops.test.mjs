// A paste or a drop that fails loses nothing, and one that works leaves nothing stale behind.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { block, button, goTo, openFile, paste, textOf, viewOf } from "./support/actions.mjs";
import { bit, eventually, useSite } from "./support/page.mjs";

const env = useSite();
const TARGET = '.amdgcn_target "amdgcn-amd-amdhsa--gfx900"\n';
const kernel = (name) => block(name, "next_free_vgpr 8", "next_free_sgpr 8");

const { stdout: object, error } = spawnSync(
  "llvm-mc-22",
  ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj"],
  {
    input: `.rodata\n${kernel("only")}.text\nonly: s_endpgm`,
  },
);
const skip = error && !process.env.CI && "llvm-mc-22 is not installed";

test("a failed drop leaves the chooser, and the banner goes with its kernel", async () => {
  const page = await env.open();
  await openFile(page, "two.s", TARGET + kernel("a") + kernel("b"));
  await page.getByLabel("Program to show").selectOption({ index: 1 });
  await openFile(page, "notes.txt", "nothing that can be read");
  await page.locator("dialog .error").waitFor();
  await page.keyboard.press("Escape");
  await eventually(() => page.getByLabel("Program to show").inputValue(), "1");

  const banners = () => page.getByTestId("read-as").count();
  await goTo(page, "config");
  await eventually(banners, 0);
  await goTo(page, "descriptor");
  await eventually(banners, 1);
  await page.getByLabel("Preset").selectOption({ label: "Vector add" });
  await eventually(banners, 0);
});

test(
  "a failed drop leaves the kernel list, and no Details dialog outlives its view",
  { skip },
  async () => {
    const page = await env.open();
    await openFile(page, "good.o", object);
    await page.getByRole("link", { name: "only" }).click();
    await eventually(() => viewOf(page), "descriptor");
    await page.goBack();
    await page.getByLabel("Search kernel names").pressSequentially("onl");
    await openFile(page, "cut.o", object.subarray(0, 100));
    await eventually(() => page.getByTestId("notices").innerText(), /cut\.o/);
    assert.equal(await page.getByLabel("Search kernel names").inputValue(), "onl");

    await button(page, "Details").click();
    await page.getByRole("dialog").waitFor();
    await page.goForward();
    await bit(page, "COMPUTE_PGM_RSRC1.23").click();
    await goTo(page, "files");
    await button(page, "Details").click();
    await page.getByRole("dialog").waitFor();
    await openFile(page, "other.s", TARGET + kernel("other"));
    await eventually(() => textOf(page), /kernel other/);
    await bit(page, "COMPUTE_PGM_RSRC1.23").click();
    assert.equal(await page.locator("dialog").count(), 0);
  },
);

test("files can be dragged onto the text pane again and again", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "wavebits-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const page = await env.open();
  const browser = await page.context().newCDPSession(page);
  for (const name of ["first", "second", "third"]) {
    const path = join(folder, `${name}.s`);
    writeFileSync(path, TARGET + kernel(name));
    const { x, y } = await page.getByTestId("amdhsa").boundingBox();
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await browser.send("Input.dispatchDragEvent", { type, x: x + 80, y: y + 200, data });
    }
    await eventually(() => textOf(page), new RegExp(`kernel ${name}\n`));
    await bit(page, "COMPUTE_PGM_RSRC1.23").click();
  }
});

test("the paste box holds each paste once, and alone", async () => {
  const page = await env.open();
  await paste(page, "unreadable words");
  await eventually(() => textOf(page, "paste"), "unreadable words");
  await page.keyboard.press("Escape");
  for (const line of ["gfx900 RSRC1=0xac0089", "gfx900 RSRC2=0x84"]) {
    await page.locator("[data-request=paste]").click();
    await page.locator("[data-testid=paste]:focus").waitFor();
    await paste(page, line);
    await eventually(() => textOf(page, "paste"), line);
    await button(page, "Open").click();
  }
});

test("a wrong drop names its cause, and leaves what was typed in the paste box", async () => {
  const page = await env.open();
  await page.locator("[data-request=paste]").click();
  await page.getByTestId("paste").fill("half of a log");
  await openFile(page, "photo.jpg", [0xff, 0xd8, 0xff, 0xe1, 0, 16, 0, 0, 0]);
  await page.getByRole("dialog").getByText("is a JPEG image").waitFor();
  assert.equal(await textOf(page, "paste"), "half of a log");
});
