import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, eventually, useSite } from "./support/page.mjs";
import { dist, root } from "./support/server.mjs";

const site = useSite();

const SOURCE =
  ".amdhsa_kernel k\n.amdhsa_next_free_vgpr 37\n.amdhsa_next_free_sgpr 16\n.end_amdhsa_kernel\n";

async function call(page, name, ...args) {
  const run = async ([name, args]) => {
    const module = await import("./module.js");
    await module.default();
    return module[name](...args);
  };
  return page.evaluate(run, [name, args]);
}

test("the example reports, and builds an exercise", async () => {
  const page = await site.open();
  await page.goto(`${site.site.url}example.html`);
  const answer = () => page.locator("output").textContent();
  await eventually(answer, "COMPUTE_PGM_RSRC1 is 0xac0089. Waves per SIMD: 6.");
  await assertAccessible(page);
  await page.locator("input").fill("64");
  await eventually(answer, /0xac008f.*: 4/);
  await page.getByRole("link").click();
  await eventually(() => page.getByTestId("goal").textContent(), /Waves per SIMD ≥ 8now 4/);
});

test("reports equal the command line's, and fit their types", async (context) => {
  const page = await site.open();
  const cli = (input, ...args) =>
    JSON.parse(
      execFileSync(
        process.env.WAVEBITS_CLI ?? join(root, "target/release/wavebits"),
        [...args, "--json"],
        { input },
      ),
    );
  const program = { stage: "pixel", vgprs: 24 };
  const reports = [
    await call(page, "assemble", SOURCE, "gfx900"),
    await call(page, "explain", "RSRC1=0xaf0084", "mi300x"),
    await call(page, "encodeConfig", program, "gfx1030"),
  ];
  assert.deepEqual(reports, [
    cli(SOURCE, "kd", "encode", "-t", "gfx900"),
    cli("RSRC1=0xaf0084", "explain", "-t", "mi300x"),
    cli(JSON.stringify(program), "config", "encode", "-t", "gfx1030"),
  ]);

  reports.push(
    await call(page, "assemble", SOURCE, "gfx90a"),
    await call(page, "explain", "#v=1&gpu=cedar&r600=EXPORT_DONE+T0.XYZW+PIXEL:0"),
  );
  const folder = mkdtempSync(join(tmpdir(), "wavebits-"));
  context.after(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(dist, "module.d.ts"), join(folder, "module.d.ts"));
  writeFileSync(
    join(folder, "use.ts"),
    `import { explain } from "./module.js";\nexport const all: ReturnType<typeof explain>[] = ${JSON.stringify(reports)};`,
  );
  execFileSync(join(root, "node_modules/.bin/tsc"), ["--strict", "--noEmit", "use.ts"], {
    cwd: folder,
    stdio: "inherit",
  });
});

test("a link that would not work is refused", async () => {
  const page = await site.open();
  const state = "#v=1&gpu=gfx900&cfg=b848:9";
  await assert.rejects(
    call(page, "link", { steps: [{ state, goal: "wavs > 1" }] }),
    /did you mean `waves`/,
  );
  await assert.rejects(
    call(page, "link", { steps: [{ state, spot: ["RSRC1.NOPE"] }] }),
    /has no field/,
  );
  await assert.rejects(call(page, "link", { steps: [{ state: "" }] }), /holds no descriptor/);
  await assert.rejects(call(page, "link", {}), /steps/);
});
