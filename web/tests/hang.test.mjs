import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, gpuOf, paste, viewOf } from "./support/actions.mjs";
import { assertAccessible, eventually, fragmentOf, useSite } from "./support/page.mjs";
import { root } from "./support/server.mjs";

const site = useSite();

const banner = (page) => () => page.getByTestId("read-as").innerText();
const effect = (page) => () => page.locator("[data-pane=effect]").innerText();

test("a pasted log opens as a fault, in words", async () => {
  const page = await site.open("#v=1&gpu=gfx1030");
  await paste(page, readFileSync(join(root, "core/tests/hang/inputs/gfx1030-dmesg.txt"), "utf8"));
  await eventually(effect(page), /A shader's vector load, of a page that is not mapped/);
  assert.match(await fragmentOf(page), /kind=fault/);
  await assertAccessible(page);
});

test("a dump's wave is found in its source, and the code opens there", async () => {
  const page = await site.open("#v=1&gpu=gfx1100");
  await paste(page, readFileSync(join(root, "docs/examples/relay-waves.txt"), "utf8"));
  await eventually(effect(page), /The wave is at/);
  await page.getByTestId("wave-binary").setInputFiles(join(root, "docs/examples/relay.s"));
  await eventually(banner(page), /is at relay\+0x24 \(line 16\)/);
  await eventually(effect(page), /s_waitcnt vmcnt\(0\)/);
  assert.match(await gpuOf(page), /gfx1030/);
  await button(page, "Open the code there").click();
  await eventually(() => viewOf(page), "code");
  await eventually(() => fragmentOf(page), /pc=36/);
});
