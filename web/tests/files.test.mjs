// The Files view, on binaries that LLVM makes from the core tests' sources.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import {
  assertAccessible,
  DESKTOP,
  eventually,
  fragmentOf,
  hexOf,
  PHONE,
  useSite,
} from "./support/page.mjs";

const missing = ["clang-22", "llvm-mc-22", "llc-14"].find(
  (tool) => spawnSync(tool, ["--version"]).error,
);
assert.ok(!(missing && process.env.CI), `CI must have ${missing}`);

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "wavebits-"));
after(() => rmSync(folder, { recursive: true }));

/** Runs a command among the sources, and gives the path of what it made. */
function make(name, command, input) {
  const [tool, ...args] = command.split(" ");
  execFileSync(tool, [...args, "-o", join(folder, name)], {
    cwd: inRepository("core/tests/object/sources"),
    input,
  });
  return join(folder, name);
}

const assemble = (name, gpu, source) =>
  make(name, `llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=${gpu} -filetype=obj`, source);
const hipLibrary = () =>
  make(
    "hip.o",
    "clang-22 -x hip -nogpulib -nogpuinc -O2 -c --target=x86_64-linux-gnu --offload-compress --offload-arch=gfx803 --offload-arch=gfx942 kernels.hip",
  );
const faulty = () =>
  make("faulty.o", "llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1030 -filetype=obj faulty.s");

/** A file of bundles, one for each code object. */
function bundles(name, objects) {
  const bundle = (object) => {
    const numbers = Buffer.from(BigUint64Array.of(1n, 57n, BigInt(object.length), 1n).buffer);
    return [Buffer.from("__CLANG_OFFLOAD_BUNDLE__"), numbers, Buffer.from("x"), object];
  };
  writeFileSync(join(folder, name), Buffer.concat(objects.flatMap(bundle)));
  return join(folder, name);
}

/** Thousands of kernels, where `kN` has N bytes of LDS. */
function thousands(count) {
  const kernels = Array.from({ length: 1000 }, (_, n) => `k${n}.kd: .long ${n}\n.zero 60\n`);
  const object = readFileSync(assemble("thousand.o", "gfx900", `.rodata\n${kernels.join("")}`));
  return bundles("thousands", Array(count).fill(object));
}

const cli = (...args) =>
  execFileSync(process.env.WAVEBITS_CLI ?? inRepository("target/release/wavebits"), args, {
    cwd: folder,
    encoding: "utf8",
  });
const inspect = (...args) => cli("inspect", ...args);
const counter = (page) => page.getByTestId("kernel-count");
const rows = (page) => page.locator("#files tbody tr[aria-rowindex]");
const names = (page) => rows(page).locator("a").allTextContents();
const button = (page, name) => page.locator("#files").getByRole("button", { name, exact: true });

async function load(page, path) {
  await page.getByTestId("file").setInputFiles(path);
  await page.locator("#files h2", { hasText: path.split("/").at(-1) }).waitFor();
  await eventually(() => counter(page).getAttribute("data-phase"), "done");
  return Number(await counter(page).getAttribute("data-count"));
}

describe("Files", { skip: missing && `${missing} is not installed` }, () => {
  const env = useSite();

  test("a row opens its code, as the command lists it", async () => {
    const page = await env.open("#v=1&view=files");
    await load(page, hipLibrary());
    await page.getByLabel("Search kernel names").fill("reverse");
    await page.getByLabel("Target", { exact: true }).selectOption({ label: "gfx942 (4)" });
    await eventually(() => names(page), ["reverse"]);
    await button(page, "Code").click();
    const listed = JSON.parse(cli("disasm", "--json", "-t", "gfx942", "-k", "reverse", "hip.o"));
    const bytes = listed.programs[0].instructions.map((instruction) => instruction.bytes);
    await eventually(() => hexOf(page), bytes.join(""));
  });

  test("the reader loads on first use, and a row's link works without the file", async () => {
    const page = await env.open("#v=1&view=files");
    await button(page, "Choose a file").waitFor();
    assert.equal(page.workers().length, 0);
    assert.equal(await load(page, hipLibrary()), 8);

    const expected = JSON.parse(inspect("--json", "-t", "gfx942", "-k", "reverse", "hip.o"));
    await page.getByLabel("Search kernel names").fill("REVERSE");
    await page.getByLabel("Target", { exact: true }).selectOption({ label: "gfx942 (4)" });
    await eventually(() => names(page), ["reverse"]);
    const cells = await rows(page).locator("td").allTextContents();
    assert.deepEqual(cells.slice(1, 9), [
      "gfx942",
      `${expected.vgprs}`,
      "0",
      `${expected.sgprs}`,
      "1,024",
      "0",
      "0",
      "8/8",
    ]);

    await rows(page).locator("td").nth(2).click();
    await eventually(() => hexOf(page), expected.bytes);
    const fresh = await env.open(await fragmentOf(page));
    await eventually(() => hexOf(fresh), expected.bytes);
    await eventually(() => fresh.locator("#document").textContent(), /global.buffer/);

    await page.goBack();
    await rows(page).waitFor();
    assert.deepEqual(await names(page), ["reverse"]);
  });

  test("exports hold the chosen rows, as the CLI prints them", async () => {
    const page = await env.open();
    await load(page, hipLibrary());
    await page.getByLabel("Search kernel names").pressSequentially("fill float", { delay: 30 });
    await eventually(() => rows(page).count(), 2);
    for (const format of ["CSV", "JSON"]) {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        button(page, `Export ${format}`).click(),
      ]);
      assert.equal(
        readFileSync(await download.path(), "utf8"),
        inspect(`--${format.toLowerCase()}`, "-k", "fill float", "hip.o"),
      );
    }
  });

  test("two builds are compared, and a pair opens in Compare", async () => {
    const build = (name, counts) => {
      const block = ([kernel, vgprs]) =>
        `${kernel}:\n.amdhsa_kernel ${kernel}\n.amdhsa_next_free_vgpr ${vgprs}\n` +
        ".amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n";
      return assemble(name, "gfx900", Object.entries(counts).map(block).join(""));
    };
    const older = build("old.o", { same: 8, gone: 8, faster: 128, slower: 64 });
    const newer = build("new.o", { fresh: 8, slower: 128, faster: 32, same: 8 });
    const verdicts = () => rows(page).locator(".fate").allTextContents();
    const page = await env.open();
    await load(page, newer);
    await page.getByTestId("baseline").setInputFiles(older);
    await eventually(() => names(page), ["slower", "gone", "fresh", "faster"]);
    assert.deepEqual(await verdicts(), ["worse", "removed", "added", "better"]);
    assert.match(await rows(page).first().innerText(), /waves 4 → 2, VGPRs 64 → 128/);
    assert.match(await page.getByTestId("tally").textContent(), /1 worse.*1 the same/);
    await assertAccessible(page);

    await rows(page).first().click();
    const compared = () => page.getByTestId("compare").innerText();
    await eventually(compared, /VGPRS\s+COMPUTE_PGM_RSRC1, changed\s+15 .*\s+31 /);
    await page.goBack();
    await button(page, "All kernels").click();
    await eventually(() => names(page), ["fresh", "slower", "faster", "same"]);
    await button(page, "Swap").click();
    await eventually(() => names(page), ["faster", "fresh", "gone", "slower"]);

    // The baseline stays for the next build.
    await load(page, newer);
    await page.getByText("The two builds launch every kernel alike.").waitFor();
    await page.getByTestId("baseline").setInputFiles(inRepository("Cargo.toml"));
    await eventually(() => page.getByTestId("notices").innerText(), /Cargo.toml.* gave no kernels/);
    await page.getByText("The two builds launch every kernel alike.").waitFor();
    await button(page, "Stop comparing").click();
    await eventually(() => names(page), ["fresh", "slower", "faster", "same"]);
  });

  test("two builds that are dropped together are compared, though one is text", async () => {
    const source = (vgprs) =>
      `.amdgcn_target "amdgcn-amd-amdhsa--gfx900"\nk:\n.amdhsa_kernel k\n.amdhsa_next_free_vgpr ${vgprs}\n` +
      ".amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n";
    mkdirSync(join(folder, "before"));
    const older = join(folder, "before", "k.out");
    writeFileSync(older, source(32));
    utimesSync(older, 1e9, 1e9);
    const page = await env.open();
    await page.getByTestId("file").setInputFiles([assemble("k.out", "gfx900", source(64)), older]);
    await button(page, "Details").waitFor();
    const labels = await page.getByLabel("File to open").locator("option").allTextContents();
    assert.match(labels[1], /^2: k\.out, \d+ bytes, written .*2001/);
    await page.getByRole("button", { name: "Compare the two" }).click();
    await eventually(() => rows(page).first().innerText(), /worse\s+waves 8 → 4/);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Export CSV").click(),
    ]);
    assert.equal(download.suggestedFilename(), "k.out.differences.csv");
    assert.match(readFileSync(await download.path(), "utf8"), /\nworse,gfx900,k,,"waves 8 -> 4/);

    await rows(page).locator("a").press("Enter");
    await page.locator(".view-start:focus").waitFor({ state: "attached" });
  });

  test("a folder opens as its kernels, each with what Triton wrote beside it", async () => {
    const cache = join(folder, "cache");
    const kernel = (name) =>
      `${name}:\n.amdhsa_kernel ${name}\n.amdhsa_next_free_vgpr 8\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n`;
    for (const part of ["1", "2"]) mkdirSync(join(cache, part), { recursive: true });
    assemble("cache/1/add.hsaco", "gfx900", kernel("add"));
    const text = `.amdgcn_target "amdgcn-amd-amdhsa--gfx900"\n${kernel("mul")}`;
    writeFileSync(join(cache, "2", "mul.amdgcn"), text);
    for (const json of ["1/add.json", "2/mul.json"])
      writeFileSync(join(cache, json), '{"shared": 32768, "num_warps": 4}');
    writeFileSync(join(cache, "0-notes.txt"), "first by name");
    const page = await env.open();
    await page.locator("[data-request=paste]").click();
    await page.getByTestId("folder").setInputFiles(cache);
    await eventually(() => names(page), ["add", "mul"]);
    assert.deepEqual(await rows(page).locator("td:nth-child(9)").allTextContents(), [
      "2/10",
      "2/10",
    ]);

    await page
      .getByTestId("file")
      .setInputFiles(["mul.amdgcn", "mul.json"].map((name) => join(cache, "2", name)));
    await eventually(() => page.getByTestId("occupancy").getAttribute("data-waves"), "2");
  });

  test("an export of less than the whole file is named so", async () => {
    const page = await env.open();
    await page.getByTestId("file").setInputFiles(thousands(400));
    await rows(page).first().waitFor();
    assert.ok(await button(page, "Export CSV").isDisabled());
    await button(page, "Cancel").click();
    await page.getByLabel("Search kernel names").fill("k999");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Export CSV").click(),
    ]);
    assert.equal(download.suggestedFilename(), "thousands.partial.csv");
  });

  test("100,000 rows scroll, sort and search with few of them in the page", async () => {
    const page = await env.open();
    assert.equal(await load(page, thousands(100)), 100_000);
    await page.getByLabel("Kernel table").press("End");
    await eventually(() => rows(page).last().getAttribute("aria-rowindex"), "100001");
    const inView = () =>
      rows(page)
        .last()
        .evaluate((row) => row.getBoundingClientRect().bottom <= innerHeight);
    await eventually(inView, true);
    assert.ok((await rows(page).count()) < 100);

    await rows(page).last().locator("a").click();
    await page.getByTestId("amdhsa").waitFor();
    await page.goBack();
    await rows(page).last().waitFor();
    await eventually(inView, true);
    assert.equal(await rows(page).last().getAttribute("aria-rowindex"), "100001");

    await page.locator("#files thead").getByRole("button", { name: "LDS" }).click();
    await eventually(async () => (await names(page))[0], "k999");
    await page.getByLabel("Search kernel names").fill("k12");
    await eventually(() => page.getByTestId("selected-count").textContent(), "1,100 of 100,000");
    assert.equal((await names(page))[0], "k129");
  });

  test("cancelling keeps the rows so far, and another file replaces the worker", async () => {
    const page = await env.open();
    await page.getByTestId("file").setInputFiles(thousands(450));
    await rows(page).first().waitFor();
    await page.getByRole("progressbar").waitFor();
    await button(page, "Cancel").click();
    await eventually(() => counter(page).getAttribute("data-phase"), "stopped");
    const count = await counter(page).getAttribute("data-count");
    assert.ok(count > 0 && count < 450_000, count);
    await page.getByLabel("Search kernel names").fill("k999");
    await eventually(
      () => page.getByTestId("selected-count").getAttribute("data-count"),
      `${count / 1000}`,
    );

    assert.equal(await load(page, faulty()), 7);
    await eventually(() => page.workers().length, 1);
  });

  test("a damaged entry is named, the rest are listed, and names stay text", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const object = readFileSync(
      assemble("markup.o", "gfx900", `.rodata\n"${markup}.kd": .zero 64\n`),
    );
    const page = await env.open();
    assert.equal(
      await load(page, bundles("damaged", [object, object.subarray(0, 100), object])),
      2,
    );
    assert.match(
      await page.locator("#files .problem").textContent(),
      /^errorbundle at 0x\w+ > x: the section table/,
    );
    assert.deepEqual(await names(page), [markup, markup]);
  });

  test("a v2 header is shown field by field, from the keyboard", async () => {
    const page = await env.open();
    await load(
      page,
      make(
        "v2.o",
        "llc-14 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx803 --amdhsa-code-object-version=2 -filetype=obj kernels.ll",
      ),
    );
    await page.getByRole("link", { name: "share" }).focus();
    // Past the button that opens its code.
    await page.keyboard.press("Tab");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await eventually(
      () => page.getByRole("dialog").textContent(),
      /global_bufferout.*workgroup_group_segment_byte_size512/,
    );
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal(await page.evaluate(() => document.activeElement.textContent), "Details");
  });

  test("a reader that does not load is reported", async () => {
    const page = await env.open();
    await page
      .context()
      .route("**/reader_loader.js", (route) =>
        route.fulfill({ contentType: "text/javascript", body: "" }),
      );
    await page.clock.install();
    await page.getByTestId("file").setInputFiles(faulty());
    await counter(page).waitFor();
    await page.clock.fastForward(20_000);
    assert.match(await page.locator("#files").getByRole("alert").textContent(), /has not started/);
  });

  for (const [viewport, colorScheme] of [
    [DESKTOP, "light"],
    [PHONE, "dark"],
  ]) {
    test(`it is accessible at ${viewport.width} px in ${colorScheme}`, async () => {
      const page = await env.open("#v=1&view=files", { viewport, colorScheme });
      await button(page, "Choose a file").waitFor();
      await assertAccessible(page);
      await load(page, bundles("mixed", [readFileSync(faulty()), Buffer.from("junk")]));
      await page.getByLabel("Only kernels with").getByRole("button", { name: "Warnings" }).click();
      await eventually(
        () => names(page),
        ["misaligned", "other_lds", "other_wave_size", "arguments_overflow", "too_few_vgprs"],
      );
      await assertAccessible(page);
      await button(page, "1 warning").first().click();
      await eventually(() => page.getByRole("dialog").textContent(), /not 256-byte aligned/);
      await assertAccessible(page);
    });
  }
});
