// The main flows in Firefox. Playwright drives only its own build of it, so this uses Puppeteer.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { findBrowser } from "./support/browsers.mjs";
import { DESKTOP, eventually } from "./support/page.mjs";
import { serve } from "./support/server.mjs";

let site, browser;
before(async () => {
  site = await serve();
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("firefox"),
    defaultViewport: DESKTOP,
    timeout: 120_000,
  });
});
after(() => Promise.all([browser.close(), site.close()]));

async function open(fragment = "") {
  const page = await browser.newPage();
  await page.goto(site.url + fragment);
  await page.waitForSelector("#app h1");
  return page;
}

const text = (page) => page.$eval("[data-testid=amdhsa]", (area) => area.value);
const hex = (page) => page.$eval("[data-testid=bytes]", (area) => area.dataset.hex);
const shown = (page, selector) => page.$eval(selector, (element) => element.textContent);

test("bits, typing, a change of GPU, undo and the link", async () => {
  const page = await open();
  await page.click('[data-bit="COMPUTE_PGM_RSRC1.23"]');
  await eventually(() => text(page), /ieee_mode 0/);

  const good = await hex(page);
  await page.$eval("[data-testid=amdhsa]", (area) => {
    area.focus();
    area.selectionStart = area.selectionEnd = area.value.indexOf("kernarg_size 32") + 15;
  });
  await page.keyboard.type("+");
  await eventually(() => shown(page, ".draft-problems"), /expected a value/);
  assert.equal(await hex(page), good);
  await page.keyboard.type("16");
  await eventually(async () => (await hex(page)).slice(16, 18), "30");

  const typed = await hex(page);
  await page.click("[data-testid=gpu]");
  await page.keyboard.type("7900 xtx");
  await page.keyboard.press("Enter");
  await eventually(() => text(page), /wavefront_size32/);
  assert.match(await text(page), /kernarg_size 32\+16/);
  await page.click("[aria-label=Undo]");
  await eventually(() => hex(page), typed);

  await eventually(() => page.evaluate(() => location.hash), new RegExp(typed));
  assert.equal(await hex(await open(await page.evaluate(() => location.hash))), typed);
});

test("the paste box", async () => {
  const page = await open();
  await page.click("[data-request=paste]");
  await page.waitForSelector("[data-testid=paste]");
  await page.type("[data-testid=paste]", "gfx900 RSRC1=0xac0089");
  await page.click("dialog .primary");
  await eventually(
    () => page.$eval("[data-testid=pairs]", (area) => area.dataset.hex),
    "b848:00ac0089",
  );
});

test("an R600 program from a link", async () => {
  const page = await open(
    `#v=1&gpu=cedar&r600=${encodeURIComponent(".stage pixel\nMOV * T0.X, 1.0\nEXPORT T0.XYZW PIXEL:0")}`,
  );
  await eventually(() => shown(page, "#r600"), /CF_END/);
});

test("a binary, read in the worker", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "wavebits-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const input =
    ".rodata\n.amdhsa_kernel only\n.amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n.text\nonly: s_endpgm";
  const { stdout, error } = spawnSync(
    "llvm-mc-22",
    ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj"],
    { input },
  );
  if (error && !process.env.CI) return t.skip("llvm-mc-22 is not installed");
  writeFileSync(join(folder, "k.o"), stdout);
  const page = await open();
  await (await page.$("[data-testid=file]")).uploadFile(join(folder, "k.o"));
  await eventually(
    () => page.$eval("[data-testid=kernel-count]", (count) => count.dataset.count),
    "1",
  );
});
