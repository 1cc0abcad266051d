// The main flows in WebKit, which is Safari's engine.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { DESKTOP, eventually } from "./support/page.mjs";
import { root, serve } from "./support/server.mjs";
import { launchWebKit } from "./support/webkit.mjs";

const missing = ["WebKitWebDriver", "xvfb-run", "llvm-mc-22"].find(
  (tool) => spawnSync(tool, ["--help"]).error,
);
assert.ok(!(missing && process.env.CI), `CI must have ${missing}`);

const ENTER = "\uE007";

test("no style needs a newer browser than the manual names", () => {
  for (const name of readdirSync(join(root, "web/style"))) {
    assert.doesNotMatch(readFileSync(join(root, "web/style", name), "utf8"), /light-dark\(/, name);
  }
});

describe("WebKit", { skip: missing && `${missing} is not installed` }, () => {
  let site, page;
  before(async () => {
    site = await serve();
    page = await launchWebKit(DESKTOP);
  });
  after(() => Promise.all([page?.close(), site.close()]));

  const text = () => page.property("[data-testid=amdhsa]", "value");
  const pairs = () => page.attribute("[data-testid=pairs]", "data-hex");

  test("bits, switches, a change of GPU, undo, a reload and Back", async () => {
    await page.goto(site.url);
    await page.click('[data-bit="COMPUTE_PGM_RSRC1.23"]');
    await eventually(text, /ieee_mode 0/);
    assert.match(await page.style(".switch input:checked", "background-color"), /^rgb\(/);

    await page.click("[data-testid=gpu]");
    await page.type("dialog input", `7900 xtx${ENTER}`);
    await eventually(text, /wavefront_size32 1/);
    await page.click("[aria-label=Undo]");
    await eventually(text, /accum_offset.*ieee_mode 0/s);

    await page.click("[data-view=r600]");
    await page.reload();
    await eventually(() => page.property("[data-testid=r600-cf]", "textContent"), /CF_END/);
    await page.back();
    await eventually(text, /accum_offset.*ieee_mode 0/s);
  });

  test("the paste box", async () => {
    await page.click("[data-request=paste]");
    await page.type("[data-testid=paste]", "gfx900 rsrc1=0xac0089");
    await page.click("dialog .primary");
    await eventually(pairs, "b848:00ac0089");
  });

  test("a lesson in the Launch view", async () => {
    await page.goto(`${site.url}#v=1&lesson=launch&at=2`);
    await page.click('[aria-label="Workgroup 3,0,0"]');
    await eventually(() => page.property("html", "baseURI"), /group=3/);
  });

  test("a binary, read in the worker", async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "wavebits-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const input = ".rodata\nonly.kd: .zero 64";
    const options = ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj"];
    writeFileSync(join(folder, "k.o"), spawnSync("llvm-mc-22", options, { input }).stdout);
    await page.type("[data-testid=file]", join(folder, "k.o"));
    await eventually(() => page.attribute("[data-testid=kernel-count]", "data-count"), "1");
  });
});
