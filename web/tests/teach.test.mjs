import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import jsQR from "jsqr";
import {
  DESKTOP,
  PHONE,
  assertAccessible,
  bit,
  clipboard,
  eventually,
  fragmentOf,
  hexOf,
  useSite,
} from "./support/page.mjs";
import { box } from "./support/actions.mjs";

const site = useSite();

const STREAM = { v: "1", gpu: "gfx900", cfg: "b848:00af0089,b84c:00000084" };
const linkTo = (keys) => `#${new URLSearchParams({ ...STREAM, ...keys })}`;
const button = (page, name) => page.locator("#teach").getByRole("button", { name, exact: true });
const solved = (page) => () => page.getByTestId("goal").getAttribute("data-solved");
const heading = (page) => () => page.locator(".lesson-bar h2").textContent();
const panes = (page) => () =>
  page.locator("[data-pane]:visible").evaluateAll((all) => all.map((pane) => pane.dataset.pane));
const control = (page, key) => page.locator(`.control[data-f="${key}"] input`);
const share = (page) => page.locator("#app").getByRole("button", { name: "Share" }).click();

async function retype(page, pane, change) {
  const area = page.locator(`[data-pane="${pane}"] textarea`);
  await area.fill(change(await area.inputValue()));
}

async function flip(page, register, ...bits) {
  for (const number of bits) await bit(page, `${register}.${number}`).click();
}

// Each follows its lesson's hint.
async function recode(page, old, mended) {
  const area = page.getByTestId("code");
  await area.fill((await area.inputValue()).replace(old, mended));
}

const SOLUTIONS = {
  launch: (page) => box(page, "Threads").fill("256"),
  arguments: (page) => box(page, "Signature").fill("float* out, size_t stride, int n, float value"),
  workgroups: (page) => box(page, "Workgroup size").fill("256"),
  buffers: (page) => box(page, "Size in bytes").fill("4100"),
  waits: (page) => page.getByTestId("operand").fill("vmcnt(2)"),
  lanes: (page) => page.getByTestId("operand").fill("quad_perm:[1,0,3,2]"),
  instruction: (page) => page.getByTestId("code").fill("v_add_f32 v0, v1, -v2"),
  constants: (page) => page.getByTestId("code").fill("v_lshlrev_b32 v0, 8, v1"),
  "run-first": (page) => recode(page, "v_add_f32 v2, v2, v3", "v_sub_f32 v2, v3, v2"),
  "run-exec": (page) => recode(page, "v_lshlrev_b32", "s_and_b64 exec, exec, vcc\n$&"),
  "run-waits": (page) => recode(page, "v_cmp_gt_u32", "s_waitcnt lgkmcnt(0)\n$&"),
  "run-lds": (page) => recode(page, "v_add_u32 v2, s10", "s_barrier\n$&"),
  "run-banks": (page) => recode(page, "PITCH, 32", "PITCH, 33"),
  "run-lines": (page) => recode(page, /128(?<between>.*\n.*ROUND_STEP, )4/, "4$<between>256"),
  matrix: (page) =>
    page.getByTestId("code").fill("v_mfma_f32_32x32x8_f16 a[0:15], v[0:1], v[2:3], a[0:15]"),
  "bug-zeros": (page) => flip(page, "SQ_BUF_RSRC_WORD3", 28, 29),
  "bug-barrier": (page) => page.getByTestId("words").fill("0xfc07"),
  "bug-sgpr": (page) => recode(page, "s2,", "s15,"),
  "bug-wait": (page) => recode(page, "v_add_u32", "s_waitcnt vmcnt(0)\n$&"),
  "bug-wave": (page) =>
    recode(
      page,
      /(?<load>.*offset:80\n).*vmcnt\(4\)(?<sums>\n.*\n.*\n)/,
      "s_waitcnt vmcnt(3)$<sums>$<load>",
    ),
  "bug-hang": (page) => box(page, "VGPRs").fill("128"),
  "bug-dump": async (page) => {
    await page.getByTestId("packets").getByRole("button").last().click();
    await control(page, "PM4_REFERENCE.REFERENCE").fill("1");
  },
  pairs: (page) => flip(page, "COMPUTE_PGM_RSRC2", 8),
  history: (page) => retype(page, "pairs", (text) => `${text}\n000286d0 00000002`),
  granules: (page) => flip(page, "COMPUTE_PGM_RSRC1", 0, 2),
  descriptor: (page) => retype(page, "bytes", (text) => text.replace("00 00 00 00", "00 10 00 00")),
  "user-sgprs": async (page) => {
    for (const name of ["DISPATCH_PTR", "QUEUE_PTR"])
      await control(page, `KERNEL_CODE_PROPERTIES.ENABLE_SGPR_${name}`).click();
  },
  "wave-size": async (page) => {
    await flip(page, "KERNEL_CODE_PROPERTIES", 10);
    await eventually(() => control(page, "COMPUTE_PGM_RSRC1.VGPRS").inputValue(), "80");
    await flip(page, "COMPUTE_PGM_RSRC1", 0, 1, 2, 3);
  },
  agprs: async (page) => {
    await control(page, "COMPUTE_PGM_RSRC3.ACCUM_OFFSET").fill("48");
    await control(page, "COMPUTE_PGM_RSRC1.VGPRS").fill("112");
  },
  memory: (page) => flip(page, "COMPUTE_PGM_RSRC2", 0),
  occupancy: (page) => control(page, "COMPUTE_PGM_RSRC1.VGPRS").fill("64"),
  "pixel-inputs": (page) => flip(page, "SPI_PS_INPUT_ADDR", 2),
  "r600-flow": (page) =>
    retype(page, "r600-source", (text) => text.replace(/^(END)?LOOP$/gm, "$&\n$&")),
  "r600-registers": (page) => retype(page, "r600-source", (text) => text.replaceAll("T9", "T1")),
};

test("a newcomer finds the course, and solves each exercise in turn", async () => {
  const page = await site.open();
  await page.getByRole("link", { name: /short course/ }).click();
  await page.locator("[data-lesson]").first().waitFor();
  const names = await page
    .locator("[data-lesson]")
    .evaluateAll((all) => all.map((link) => link.dataset.lesson));
  await page.getByRole("link", { name: "Start the course" }).click();
  for (const name of names) {
    await eventually(() => fragmentOf(page), new RegExp(`lesson=${name}$`));
    const steps = Number((await heading(page)()).match(/Step 1 of (\d+)$/)?.[1] ?? 1);
    for (let step = 2; step <= steps; step++) {
      await button(page, "Next →").click();
      await eventually(heading(page), new RegExp(`Step ${step} of`));
    }
    assert.equal(await solved(page)(), "false", name);
    assert.equal(await page.locator(".lesson .problem, [data-testid=notices]").count(), 0, name);
    await SOLUTIONS[name](page);
    await eventually(async () => `${name} ${await solved(page)()}`, `${name} true`);
    await button(page, name === names.at(-1) ? "All lessons →" : "Next lesson →").click();
  }
  await page.getByText(`${names.length} of ${names.length} solved`).waitFor();
});

test("a lesson is written in the page, opened elsewhere, solved and reset", async () => {
  const author = await site.open(linkTo({}));
  await share(author);
  await button(author, "Add a note or exercise").click();
  await author.getByLabel("Title").fill("Waves & more");
  await author.getByLabel("Note").fill("Look at the VGPRs.");
  await author.getByLabel("Spotlight").selectOption("COMPUTE_PGM_RSRC1.VGPRS");
  await button(author, "Fields").click();
  await button(author, "Occupancy").click();
  await button(author, "Add a step").click();
  await control(author, "COMPUTE_PGM_RSRC1.VGPRS").fill("64");
  const goal = author.getByLabel("Goal");
  await goal.fill("wavs >= 8");
  await author.getByText("did you mean").waitFor();
  await goal.fill("waves >= 1");
  await author.getByText("starts solved").waitFor();
  await goal.fill("waves >= 8 and lds >= start");
  await author.getByLabel("Hint").fill("Try 32.");
  await button(author, "Get the link").click();
  await button(author, "Copy link").click();
  await button(author, "Copied ✓").waitFor();

  const page = await site.open(new URL(await clipboard(author)).hash);
  await eventually(heading(page), "Waves & moreStep 1 of 2");
  await eventually(() => page.getByTestId("note").textContent(), "Look at the VGPRs.");
  await eventually(panes(page), ["fields", "occupancy"]);
  const outline = (key) =>
    page
      .locator(`.control[data-f="${key}"]`)
      .evaluate((element) => getComputedStyle(element).outlineStyle);
  await eventually(
    async () => [
      await outline("COMPUTE_PGM_RSRC1.VGPRS"),
      await outline("COMPUTE_PGM_RSRC1.SGPRS"),
    ],
    ["solid", "none"],
  );
  const vgprs = control(page, "COMPUTE_PGM_RSRC1.VGPRS");
  await eventually(() => vgprs.inputValue(), "40");
  await button(page, "Next →").click();
  await eventually(solved(page), "false");
  await page.getByText("Hint").click();
  await page.getByText("Try 32.").waitFor();
  await vgprs.fill("32");
  await eventually(solved(page), "true");
  await button(page, "Reset").click();
  await eventually(() => vgprs.inputValue(), "64");
  await button(page, "All panes").click();
  await eventually(async () => (await panes(page)()).includes("pairs"), true);
});

test("a link written by a script can be reset after a reload", async () => {
  const page = await site.open(linkTo({ note: "Flip it.", goal: "RSRC2 = 0x85" }));
  await eventually(solved(page), "false");
  await flip(page, "COMPUTE_PGM_RSRC2", 0);
  await eventually(() => fragmentOf(page), /cfg=b848:00af0089,b84c:00000085/);
  await page.reload();
  await eventually(solved(page), "true");
  await button(page, "Reset").click();
  await eventually(() => hexOf(page, "pairs"), STREAM.cfg);
});

test("a built-in lesson opens by name alone", async () => {
  const page = await site.open("#v=1&lesson=granules&at=2");
  await eventually(heading(page), "GranulesStep 2 of 3");
  await eventually(async () => (await hexOf(page)).slice(96, 104), "8900af00");
  await (await site.open("#v=1&lesson=granule")).getByText("did you mean").waitFor();
});

test("HTML in a link stays text, and damaged keys are explained", async () => {
  const html = `<img src=x onerror="window.ran=1"><script>window.ran=1</script><a href="javascript:1">x</a></style>`;
  const page = await site.open(
    linkTo({
      title: html,
      note: html,
      hint: html,
      goal: "waves > 8",
      spot: `"]){}*{display:none}`,
      panes: html,
    }),
  );
  await eventually(() => page.getByTestId("note").textContent(), html);
  await eventually(heading(page), html);
  await eventually(() => page.locator(".goal details p").textContent(), html);
  await eventually(() => page.locator("#teach :is(img, script, a)").count(), 0);
  await eventually(() => page.evaluate(() => window.ran), undefined);
  await eventually(() => page.locator("main style").count(), 0);
  await eventually(() => page.locator(".lesson .problem").count(), 2);
  await (await site.open(linkTo({ goal: "waves >> 8" }))).getByText("neither a number").waitFor();
  await (
    await site.open(linkTo({}) + "&step=".repeat(101))
  )
    .getByText("the limit is 100 steps")
    .waitFor();
});

test("a note takes links, lists and tables, and loads nothing", async () => {
  const note = [
    "One line, where 2*3*4 is a sum.",
    "[web](https://example.org/a) [script](javascript:alert(1)) [file](links.md) ![picture](https://example.org/b.png)",
    "",
    "- first",
    "- second",
    "",
    "| a | b |",
    "|---|---|",
    "| 1 | 2 |",
  ];
  const shown = (await site.open(linkTo({ note: note.join("\n") }))).getByTestId("note");
  assert.deepEqual(await shown.locator("p").allTextContents(), [
    note[0],
    "web [script](javascript:alert(1)) [file](links.md) picture",
  ]);
  assert.deepEqual(
    await shown.locator("a, img").evaluateAll((all) => all.map((link) => link.href)),
    ["https://example.org/a"],
  );
  assert.deepEqual(await shown.locator("li, th, td").allTextContents(), [
    "first",
    "second",
    "a",
    "b",
    "1",
    "2",
  ]);
});

test("progress stored by an earlier version still counts", async () => {
  const page = await site.open("#v=1&view=lessons");
  await page.evaluate(() => localStorage.setItem("wavebits solved pixel-inputs", "1"));
  await page.reload();
  await page.locator("[data-lesson=pixel-inputs]").getByText("✓ Solved").waitFor();
});

test("Help opens each page of the manual, and follows its links", async () => {
  const page = await site.open();
  await page.getByLabel("Help").click();
  await page.getByRole("article").getByRole("button", { name: "command line" }).click();
  await page.getByRole("article").getByText("kd encode").first().waitFor();
  const entries = page
    .getByLabel("Pages of the manual")
    .getByRole("button")
    .filter({ hasNotText: "Glossary" });
  for (const entry of await entries.all()) {
    await entry.click();
    await eventually(() => entry.getAttribute("aria-current"), "page");
    await page.locator("article .level-1").waitFor();
  }
  await page.keyboard.press("Escape");
  await page.locator("[aria-label=Help]:focus").waitFor();
});

test("a link in Help leads to its section, on its own page or another", async () => {
  const page = await site.open();
  await page.getByLabel("Help").click();
  await page.getByRole("button", { name: "Five walk-throughs" }).click();
  const article = page.getByRole("article");
  const isInView = (heading) =>
    heading.evaluate((it) => it.getBoundingClientRect().bottom < innerHeight);
  for (const [link, title] of [
    ["The other words", "Words"],
    ["The other words", "Words"],
    ["where the registers go", "Live registers"],
  ]) {
    await article.getByRole("button", { name: link }).click();
    const heading = article.getByRole("heading", { name: title, exact: true });
    await eventually(() => isInView(heading), true);
  }
});

test("the snippet embeds a working exercise", async () => {
  const page = await site.open(linkTo({ note: "Flip it.", goal: "RSRC2 = 0x85", panes: "fields" }));
  await page.getByTestId("goal").waitFor();
  await share(page);
  const snippet = await page.getByLabel("Embed in a page").inputValue();
  await page.goto(`${site.site.url}example.html`);
  // The page's own script needs its elements until the module has loaded.
  await page.getByText("Waves per SIMD").waitFor();
  await page.evaluate((snippet) => (document.body.innerHTML = snippet), snippet);
  const frame = page.frameLocator("iframe");
  await eventually(solved(frame), "false");
  await eventually(() => frame.locator("#app").isVisible(), false);
  await flip(frame, "COMPUTE_PGM_RSRC2", 0);
  await eventually(solved(frame), "true");
  await button(frame, "Reset").click();
  await eventually(solved(frame), "false");
  await eventually(() => frame.locator("#app").isVisible(), false);
  assert.doesNotMatch(
    await frame.getByRole("link", { name: "Open in wavebits" }).getAttribute("href"),
    /embed/,
  );
});

test("the QR code scans as the link, or says that the link is too long", async () => {
  const page = await site.open();
  await share(page);
  const side = 600;
  const pixels = await page.getByAltText("QR code").evaluate(async (image, side) => {
    await image.decode();
    const context = new OffscreenCanvas(side, side).getContext("2d");
    context.drawImage(image, 0, 0, side, side);
    return context.getImageData(0, 0, side, side).data.join();
  }, side);
  assert.equal(jsQR(Uint8ClampedArray.from(pixels.split(",")), side, side).data, page.url());
  const long = await site.open(linkTo({ note: "x".repeat(3000) }));
  await share(long);
  await long.getByText("Too long for a QR code").waitFor();
});

test("keys that are typed while search is still loading reach its box", async () => {
  const page = await site.open();
  await page.route(/_tools\.wasm/, (route) => setTimeout(() => route.continue(), 300));
  await page.keyboard.down("Control");
  const opening = [page.keyboard.press("k"), page.keyboard.up("Control")];
  await Promise.all([...opening, ...[..."vgpr"].map((key) => page.keyboard.press(key))]);
  await eventually(() => page.locator(".finder input").inputValue(), "vgpr");
});

test("search leads to a control, a layout or a definition, from the keyboard", async () => {
  const page = await site.open();
  const find = async (query) => {
    await page.keyboard.press("Control+k");
    await page.locator(".finder input:focus").waitFor();
    await page.keyboard.type(query);
    await page.keyboard.press("Enter");
  };
  await find("exception_fp_ieee_div_zero");
  await eventually(
    () => page.evaluate(() => document.activeElement.closest("[data-f]")?.dataset.f),
    "COMPUTE_PGM_RSRC2.EXCP_EN_DIV_ZERO",
  );
  await find("mimg");
  await eventually(
    () => page.getByRole("dialog", { name: "SIInstrFlags" }).getByRole("status").textContent(),
    /^MIMG, bit 3/,
  );
  await page.keyboard.press("Escape");
  await find("little-endian");
  await page.getByRole("dialog", { name: "little-endian" }).waitFor();
});

test("every term that a view offers has a definition", async () => {
  for (const fragment of ["", linkTo({}), "#v=1&lesson=r600-flow"]) {
    const page = await site.open(fragment);
    const terms = page.locator('[data-request^="glossary:"]:visible');
    await terms.first().waitFor();
    for (const term of await terms.all()) {
      await term.click();
      await page.locator("dialog.definition").waitFor();
      await page.keyboard.press("Escape");
      await page.locator("dialog").waitFor({ state: "detached" });
    }
  }
});

test("a register's generations show what changed, and save as SVG", async () => {
  const page = await site.open(linkTo({}));
  await page.locator('[data-request="diagram:COMPUTE_PGM_RSRC1"]').click();
  await eventually(() => page.locator(".era[aria-current]").textContent(), /Adds FP16_OVFL/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "SVG with my value").click(),
  ]);
  const texts = await page.evaluate(
    (svg) =>
      [
        ...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll(":root > text"),
      ].map((text) => text.textContent),
    readFileSync(await download.path(), "utf8"),
  );
  for (const text of ["COMPUTE_PGM_RSRC1", "0x00af0089 on gfx900", "IEEE_MODE"])
    assert.ok(texts.includes(text), text);
});

for (const [viewport, colorScheme] of [
  [DESKTOP, "light"],
  [PHONE, "dark"],
]) {
  test(`teaching is accessible at ${viewport.width} pixels, ${colorScheme}`, async () => {
    const page = await site.open("#v=1&view=lessons", {
      viewport,
      colorScheme,
      reducedMotion: "reduce",
    });
    const check = async (selector) => {
      await page.locator(selector).first().waitFor();
      await assertAccessible(page);
    };
    await check(".course");
    await button(page, "Glossary").click();
    await check("dialog dl");
    await page.keyboard.press("Control+k");
    await check(".finder li");
    await page.keyboard.press("Escape");
    await page.goto(`${site.site.url}#v=1&lesson=pairs&at=2`);
    await check(".goal");
    await button(page, "COMPUTE_PGM_RSRC2").click();
    await check(".era");
    await page.keyboard.press("Escape");
    await share(page);
    await check(".qr img");
    await button(page, "Edit the lesson").click();
    await check(".author");
    await page.goto(`${site.site.url}#v=1&lesson=r600-flow&at=2&embed=1`);
    await page.getByTestId("r600-source").waitFor();
    await check(".embedded");
  });
}

test("without WebAssembly the page says so", async () => {
  const page = await site.open();
  await page.addInitScript(() => delete window.WebAssembly);
  // The app's own loader fails too, which is expected here.
  await page.addInitScript(() => addEventListener("error", (event) => event.preventDefault()));
  await page.reload();
  await page.getByText("needs WebAssembly").waitFor();
});
