import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { button, openFile, paste } from "./support/actions.mjs";
import { eventually, hexOf, useSite } from "./support/page.mjs";
import { dist, root, serve } from "./support/server.mjs";

const env = useSite();

const STREAM = "b848:00af0089";
const RELAY = join(root, "docs/examples/relay.s");
const buildIn = (folder) => readFileSync(join(folder, "build.txt"), "utf8");
const buildOf = (page) => () => page.locator("meta[name=build]").getAttribute("content");

/** A copy of the site in which one file differs, stamped as Trunk would. */
function nextBuild(context, extraHtml = "") {
  const folder = mkdtempSync(join(tmpdir(), "wavebits-"));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(dist, folder, { recursive: true });
  appendFileSync(join(folder, "reader.js"), "// A new build.");
  writeFileSync(
    join(folder, "index.html"),
    readFileSync(join(dist, "index.html"), "utf8").replace(buildIn(dist), "unstamped") + extraHtml,
  );
  execFileSync("bash", [join(root, "web/stamp-build.sh")], {
    env: { ...process.env, TRUNK_STAGING_DIR: folder },
  });
  return folder;
}

async function visit(context) {
  const site = await serve();
  context.after(site.close);
  const page = await env.open(`#v=1&gpu=gfx900&cfg=${STREAM}`, { site, serviceWorkers: "allow" });
  assert.ok(
    !site.requests.some((path) => path.includes("service-worker")),
    "the first load comes first",
  );
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return { site, page };
}

test("after one visit, every part works with the server stopped", async (context) => {
  const { site, page } = await visit(context);
  await site.close();
  await page.reload();
  await eventually(() => hexOf(page, "pairs"), STREAM);
  await page.goto(`${site.url}?from=slides#v=1&lesson=r600-flow&at=2`);
  await eventually(() => page.getByTestId("r600-stack").textContent(), "STACK_SIZE = 2");
  await page.goto(`${site.url}#v=1&gpu=gfx1100&code=f70389bf`);
  await eventually(() => page.getByTestId("instruction").textContent(), "s_waitcnt vmcnt(0)");
  await page.getByLabel("Help").click();
  await page.getByRole("heading", { name: "Using the page" }).waitFor();
  const parts = readdirSync(dist).filter(
    (name) => /\.(js|wasm|css)$/.test(name) && name !== "service-worker.js",
  );
  const sizes = await page.evaluate(
    (names) => Promise.all(names.map(async (name) => (await (await fetch(name)).blob()).size)),
    parts,
  );
  assert.deepEqual(
    sizes,
    parts.map((name) => readFileSync(join(dist, name)).length),
  );
});

test("offline, the reader still gets its opcodes", async (context) => {
  const { site, page } = await visit(context);
  await site.close();
  await page.reload();
  await eventually(() => hexOf(page, "pairs"), STREAM);
  await paste(page, readFileSync(join(root, "docs/examples/relay-waves.txt"), "utf8"));
  // Only a reader that has assembled this source can say which line the wave is at.
  await page.getByTestId("wave-binary").setInputFiles(RELAY);
  await eventually(() => page.getByTestId("read-as").innerText(), /relay\+0x24 \(line 16\)/);
});

test("offline, a binary shows its details and its code", async (context) => {
  const options = ["-triple=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-filetype=obj", "-o", "-"];
  const assembled = spawnSync("llvm-mc-22", [...options, RELAY]);
  if (assembled.error && !process.env.CI) return context.skip("llvm-mc-22 is not installed");
  const { site, page } = await visit(context);
  await site.close();
  await page.reload();
  await openFile(page, "relay.o", assembled.stdout);
  await page.locator("[data-view=files]").click();
  await button(page, "Details").click();
  await eventually(() => page.getByRole("dialog").innerText(), /relay/);
  await page.keyboard.press("Escape");
  await button(page.locator("#files"), "Code").click();
  await eventually(() => page.getByTestId("code").inputValue(), /s_barrier/);
});

test("a new build takes over in the tab that asks, and another tab keeps its work", async (context) => {
  const { site, page } = await visit(context);
  site.folder = nextBuild(context);
  const other = await page.context().newPage();
  await other.goto(site.url);
  const update = (tab) => tab.getByRole("button", { name: "Update and reload" });
  await update(other).waitFor();
  await other.getByTestId("amdhsa").fill("half a thought");
  await update(page).click();
  await eventually(buildOf(page), buildIn(site.folder));
  await eventually(() => hexOf(page, "pairs"), STREAM);
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);

  assert.equal(await buildOf(other)(), buildIn(dist));
  assert.equal(await other.getByLabel("Undo").isEnabled(), true);
  await update(other).click();
  await eventually(buildOf(other), buildIn(site.folder));
  await eventually(() => other.getByTestId("amdhsa").inputValue(), "half a thought");
});

test("a half-uploaded build is not installed", async (context) => {
  const { site, page } = await visit(context);
  const folder = nextBuild(context);
  cpSync(join(dist, "reader.js"), join(folder, "reader.js"));
  site.folder = folder;
  const outcome = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    return new Promise((settled) => (installing.onstatechange = () => settled(installing.state)));
  });
  assert.equal(outcome, "redundant");
  await page.reload();
  assert.equal(await buildOf(page)(), buildIn(dist));
});

test("a development server on the same address removes the worker", async (context) => {
  const { site, page } = await visit(context);
  site.folder = nextBuild(context, "<!-- __TRUNK_ADDRESS__ -->");
  await page.reload();
  await eventually(buildOf(page), "development");
  await eventually(
    () => page.evaluate(async () => (await navigator.serviceWorker.getRegistrations()).length),
    0,
  );
});
