// The npm package, installed from its tarball outside the checkout, and used from Node.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "./support/server.mjs";

const folder = mkdtempSync(join(tmpdir(), "wavebits-"));
const run = (command, ...args) => execFileSync(command, args, { cwd: folder, encoding: "utf8" });

const program = process.env.WAVEBITS_CLI ?? join(root, "target/release/wavebits");
const presetSource = () =>
  run(program, ..."run -t gfx1100 --preset vector-add --source".split(" "));

function cli(args, input = "") {
  const options = { input, maxBuffer: Infinity };
  return JSON.parse(spawnSync(program, [...args.split(" "), "--json"], options).stdout);
}

/** Checks that each value fits the result type of the function that it is listed under. */
function assertTypes(results) {
  const lines = Object.entries(results).map(
    ([name, values]) =>
      `export const ${name}: ReturnType<typeof all.${name}>[] = ${JSON.stringify(values)};`,
  );
  writeFileSync(join(folder, "use.mts"), `import * as all from "wavebits";\n${lines.join("\n")}`);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "use.mts"];
  const { status, stdout } = spawnSync(join(root, "node_modules/.bin/tsc"), flags, { cwd: folder });
  assert.equal(status, 0, String(stdout).slice(0, 2000));
}

let wavebits;
before(async () => {
  writeFileSync(join(folder, "package.json"), "{}");
  const tarball = run("npm", "pack", "--silent", join(root, "target/npm")).trim();
  run("npm", "install", "--silent", "--offline", "--no-audit", `./${tarball}`);
  wavebits = await import(pathToFileURL(join(folder, "node_modules/wavebits/module.js")));
  await wavebits.default();
});
after(() => rmSync(folder, { recursive: true }));

test("the documented example runs, and gives what its comments say", () => {
  const [, example] = readFileSync(join(root, "docs/library.md"), "utf8").match(/```js\n(.*?)```/s);
  const checked = example.replace(/^(\w.*); \/\/ (".*"|\d+)$/gm, "assert.equal($1, $2);");
  assert.equal(checked.match(/assert\.equal/g).length, 6);
  writeFileSync(
    join(folder, "example.mjs"),
    `import assert from "node:assert/strict";\n${checked}`,
  );
  run(process.execPath, "example.mjs");
});

test("decode and encode equal the command line", () => {
  const { decode, encode } = wavebits;
  const words = [0x12340000, 0x107f00, 4096, 0x31004000];
  const expected = cli(`decode buffer -t gfx1100 ${words.join(" ")}`);
  assert.deepEqual(decode("buffer", words, "gfx1100"), expected);
  assert.deepEqual(decode("buffer", Uint32Array.from(words), "gfx1100"), expected);
  const bytes = new Uint8Array(Uint32Array.from(words).buffer);
  assert.deepEqual(decode("buffer", bytes, "gfx1100"), expected);
  assert.deepEqual(decode("waitcnt", 0xc07f, "gfx900"), cli("decode waitcnt -t gfx900 0xc07f"));
  const dump = words.map((word) => `0x${word.toString(16).padStart(8, "0")}`).join(", ");
  assert.deepEqual(decode("buffer", dump, "gfx1100").programs, expected.programs);
  assert.deepEqual(
    encode("buffer", { base_address: 0x7f0012340000n, stride: 16 }, "gfx942"),
    cli("encode buffer -t gfx942 base_address=0x7f0012340000 stride=16"),
  );
  assert.equal(decode("bufer", words, "gfx1100").diagnostics[0].code, "unknown-kind");
  assert.equal(decode("buffer", [0.5], "gfx1100").diagnostics[0].severity, "error");
  assert.throws(() => decode("buffer", null, "gfx1100"), /expected a number/);
});

test("a wrong type throws a TypeError, and a Map or an ArrayBuffer is read", () => {
  const { assemble, decode, edit, encode, encodeConfig, explain, inspect, link } = wavebits;
  const state = "#v=1&gpu=gfx900&cfg=b848:9";
  const loop = [];
  loop.push(loop);
  const calls = [
    () => explain(5),
    () => explain("RSRC1=9", 900),
    () => assemble(null, "gfx900"),
    () => decode("buffer", [0], undefined),
    () => decode("buffer", new Float32Array(4), "gfx900"),
    () => decode("buffer", loop, "gfx900"),
    () => encode("buffer", new Set(["stride"]), "gfx900"),
    () => encodeConfig([], "gfx900"),
    () => edit(state, { "RSRC1.VGPRS": {} }),
    () => inspect("kernel.hsaco"),
    () => link({ steps: [{ state, gaol: "waves > 1" }] }),
    () => link({ steps: [{ state, spot: "RSRC1" }] }),
    () => link({ steps: [{ state }], embed: "yes" }),
  ];
  for (const call of calls) assert.throws(call, TypeError, String(call));
  const stride = (settings) => encode("buffer", settings, "gfx942").programs[0].values.stride;
  assert.equal(stride(new Map([["stride", 16]])), 16);
  const { buffer } = Uint32Array.of(0, 16 << 16, 4, 0x20000);
  assert.equal(decode("buffer", buffer, "gfx942").programs[0].values.stride, 16);
  assert.deepEqual(inspect(buffer), inspect(new Uint8Array(buffer)));
  assert.equal(explain("RSRC1=9", null).programs.length, 1);
});

test("edit changes the named bits alone, or refuses", () => {
  const { link, programs } = wavebits.encode("descriptor", "next_free_vgpr=37", "gfx1100");
  const edited = wavebits.edit(link, { "KERNEL_CODE_PROPERTIES.ENABLE_SGPR_QUEUE_PTR": true });
  const flipped = edited.programs[0].words.map((word, at) => word ^ programs[0].words[at]);
  assert.deepEqual(flipped, [...Array(14).fill(0), 4, 0]);
  assert.equal(wavebits.edit(link, { "RSRC1.VGPRS": 64 }).diagnostics[0].code, "out-of-range");
  assert.equal(wavebits.edit(link, { "RSRC1.NOPE": 1 }).diagnostics[0].code, "unknown-field");
  assert.equal(wavebits.edit(link.slice(0, 40), {}).diagnostics[0].code, "damaged-link");
});

test("inspect lists a binary as the command line does", () => {
  const cases = readFileSync(join(root, "core/tests/vectors/cases.jsonl"), "utf8").split("\n");
  const objects = cases
    .filter((line) => line.includes('"args": ["inspect"') && line.includes('"figures"'))
    .map((line) => Buffer.from(JSON.parse(line).input_hex, "hex"));
  assert.ok(objects.length > 2);
  for (const object of objects) {
    const expected = cli("inspect --details", object);
    delete expected.file;
    assert.deepEqual(wavebits.inspect(object), { kernels: [expected], diagnostics: [] });
  }
  const refusal = wavebits.inspect(Buffer.from("not a binary"));
  assert.deepEqual([refusal.kernels, refusal.diagnostics[0].severity], [[], "error"]);
  assertTypes({ inspect: objects.map((object) => wavebits.inspect(object)) });
});

test("occupancy, launch, disasm and asm equal the command line", () => {
  const { occupancy, launch, disasm, asm } = wavebits;
  const source = presetSource();
  const results = {
    occupancy: [occupancy({ target: "gfx942", vgprs: 84 }), occupancy({ vgprs: 200 }, source)],
    launch: [launch(source, { grid: [128, 2], workgroup: 64, wave: 1 })],
    disasm: [disasm(Uint8Array.of(0xf7, 0x03, 0x89, 0xbf), "gfx1100")],
    asm: [asm(source)],
  };
  for (const report of [...results.disasm, ...results.asm]) {
    assert.match(report.link, /&code=/);
  }
  assert.deepEqual(results, {
    occupancy: [cli("occupancy -t gfx942 --vgprs 84"), cli("occupancy - --vgprs 200", source)],
    launch: [cli("launch --grid 128,2 --workgroup 64 --wave 1", source)],
    disasm: [cli("disasm -t gfx1100", Uint8Array.of(0xf7, 0x03, 0x89, 0xbf))],
    asm: [cli("asm", source)],
  });
  assertTypes({ ...results, explain: [wavebits.explain(source)] });
  assert.throws(() => occupancy({ target: "gfx942", vpgrs: 84 }), /unknown field `vpgrs`/);
});

test("a run that finishes writes into its arrays, and one that faults does not", () => {
  const add = (count, out) => {
    const args = [count, out, Float32Array.of(1, 2, 3), Float32Array.of(10, 20, 30)];
    return wavebits.run(presetSource(), { grid: 64, workgroup: 64, args });
  };
  const whole = new Float32Array(5);
  const finished = add(3, whole.subarray(1, 4));
  assert.deepEqual([...whole], [0, 11, 22, 33, 0]);
  const untouched = new Float32Array(3);
  const faulted = add(4, untouched);
  assert.equal(faulted.diagnostics[0].code, "memory-fault");
  assert.deepEqual([...untouched], [0, 0, 0]);
  assertTypes({ run: [finished, faulted] });
});

test("the types cover every kind, and every key of the written cases' reports", () => {
  const kinds = cli("tables -t gfx1100").kinds.map((kind) => kind.name);
  const encode = kinds.map((kind) => wavebits.encode(kind, "", "gfx1100"));
  const cases = readFileSync(join(root, "core/tests/vectors/cases.jsonl"), "utf8").trim();
  const explain = cases.split("\n").map((line) => {
    const { input = "", args } = JSON.parse(line);
    return wavebits.explain(input, args.includes("-t") ? args[args.indexOf("-t") + 1] : undefined);
  });
  assertTypes({ encode, explain });
});
