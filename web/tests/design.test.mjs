// The page on a laptop, a projector and a phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { box, button, goTo, gpuOf, paste, pickGpu, textOf } from "./support/actions.mjs";
import { flawsOf, hiddenWidthOf, isInView } from "./support/looks.mjs";
import {
  DESKTOP,
  PHONE,
  assertAccessible,
  bit,
  eventually,
  fragmentOf,
  hexOf,
  useSite,
} from "./support/page.mjs";

const env = useSite();
const SLIDE = { width: 1280, height: 720 };
const TABLET = { width: 768, height: 1024 };
const panes = (page) => () =>
  page.locator("[data-pane]").evaluateAll((all) => all.map((pane) => pane.dataset.pane));

for (const [screen, viewport, link, colorSchemes] of [
  ["laptop", DESKTOP, "", ["light", "dark"]],
  ["projector", SLIDE, "#v=1&view=descriptor&present=1", ["dark"]],
  ["phone", PHONE, "", ["light"]],
  ["phone that is sent a slide", PHONE, "#v=1&view=descriptor&present=1", ["dark"]],
  ["tablet that is sent a slide", TABLET, "#v=1&view=descriptor&present=1", ["light"]],
]) {
  for (const colorScheme of colorSchemes) {
    test(`every view is legible and accessible on a ${screen}, ${colorScheme}`, async () => {
      const page = await env.open(link, { viewport, colorScheme, reducedMotion: "reduce" });
      const views = await page
        .locator("[data-view]")
        .evaluateAll((all) => all.map((tab) => tab.dataset.view));
      const flaws = [];
      for (const view of views) {
        await goTo(page, view);
        flaws.push(...(await flawsOf(page)).map((flaw) => `${view}, ${flaw}`));
        await assertAccessible(page).catch((error) =>
          flaws.push(`${view}, ${error.actual || error.message}`),
        );
      }
      assert.deepEqual(flaws, []);
    });
  }
}

for (const [screen, viewport] of [
  ["laptop", DESKTOP],
  ["phone", PHONE],
]) {
  test(`every kind of number is legible on a ${screen}`, async () => {
    const page = await env.open("#v=1&view=numbers", { viewport });
    const kinds = await page
      .locator("[data-kind]")
      .evaluateAll((all) => all.map((entry) => entry.dataset.kind));
    assert.ok(kinds.length > 10);
    const flaws = [];
    for (const kind of kinds) {
      await page.locator(`[data-kind=${kind}]`).dispatchEvent("click");
      await page.locator(`[data-kind=${kind}][aria-current]`).waitFor({ state: "attached" });
      flaws.push(...(await flawsOf(page)).map((flaw) => `${kind}, ${flaw}`));
    }
    assert.deepEqual(flaws, []);
  });

  test(`a run and a whole matrix are legible on a ${screen}`, async () => {
    const run = await env.open("#v=1&lesson=run-first&at=2", { viewport });
    await run.getByTestId("in-flight").waitFor();
    assert.deepEqual(await flawsOf(run), []);
    const asm = "v_mfma_f32_16x16x16_f16 v[0:3], v[4:5], v[6:7], v[0:3]";
    const matrix = await env.open(`#${new URLSearchParams({ gpu: "gfx942", asm })}`, { viewport });
    assert.equal(await hiddenWidthOf(matrix.getByRole("application")), 0);
    assert.deepEqual(await flawsOf(matrix), []);
  });

  test(`the bytes fit, and a chart's labels stand apart, on a ${screen}`, async () => {
    const page = await env.open("", { viewport });
    assert.equal(await hiddenWidthOf(page.locator("[data-pane=bytes] .editor")), 0);
    const gaps = await page.locator(".ticks span + span").evaluateAll((labels) =>
      labels.map((label) => {
        const toItsRight = label.previousElementSibling.getBoundingClientRect();
        return toItsRight.left - label.getBoundingClientRect().right;
      }),
    );
    assert.ok(gaps.length > 0 && Math.min(...gaps) >= 10, `${gaps}`);
  });
}

test("on a laptop, every preset's comments show whole", async () => {
  const page = await env.open("#v=1&view=code");
  const titles = await page
    .locator(".code-welcome .row")
    .first()
    .getByRole("button")
    .allInnerTexts();
  assert.ok(titles.length > 5);
  await button(page, titles[0]).click();
  for (const label of titles) {
    await page.getByLabel("Preset").selectOption({ label });
    await eventually(() => page.getByTestId("run-state").innerText(), /^Finished/);
    assert.equal(await hiddenWidthOf(page.locator(".listing")), 0, label);
  }
});

test("the first screen says what this is, sums the SGPRs, and can hide the defaults", async () => {
  const page = await env.open();
  assert.match(await page.locator(".intro").innerText(), /AMD GPU\. Click one/);
  await page.getByText("24 + 6 special = 30 SGPRs").waitFor();
  const before = await hexOf(page);
  await button(page, "Hide defaults").click();
  await eventually(async () => /ieee_mode/.test(await textOf(page)), false);
  assert.equal(await hexOf(page), before);
  await box(page, "IEEE mode").click();
  await eventually(() => textOf(page), /ieee_mode 0/);
});

test("a preset is named, and keeps the GPU where it can", async () => {
  const page = await env.open();
  const named = () =>
    page.getByLabel("Preset").evaluate((select) => select.selectedOptions[0].text);
  await pickGpu(page, "gfx1100");
  await page.getByLabel("Preset").selectOption({ label: "Vector add" });
  await eventually(async () => [await named(), await gpuOf(page)], ["Vector add", "gfx1100"]);
  await box(page, "VGPRs").fill("9");
  await eventually(named, "Vector add, edited");
  await page.getByLabel("Preset").selectOption({ label: "Matrix multiply with AGPRs" });
  await eventually(() => gpuOf(page), "gfx90a");
});

test("a presentation has large type, the chosen panes, and cause and effect on one slide", async () => {
  const page = await env.open("#v=1&lesson=user-sgprs&at=2", { viewport: SLIDE });
  await page.getByLabel("Present", { exact: true }).click();
  await eventually(
    () =>
      page.evaluate(() => parseFloat(getComputedStyle(document.documentElement).fontSize) >= 20),
    true,
  );
  for (const part of [
    box(page, "Dispatch pointer"),
    page.getByTestId("launch"),
    page.getByTestId("goal"),
  ]) {
    assert.ok(await isInView(part), `${part}`);
  }
  await page.getByRole("button", { name: /^Panes/ }).click();
  await button(page, "Text").click();
  await eventually(() => fragmentOf(page), /present=fields,problems,launch/);
  const again = await env.open(await fragmentOf(page), { viewport: SLIDE });
  await eventually(panes(again), ["fields", "problems", "launch"]);
  await again.keyboard.press("Escape");
  await again.getByLabel("Present", { exact: true }).waitFor();
});

test("the picture of every generation is the shape of a slide, and holds its text", async () => {
  const page = await env.open();
  await page.locator('[data-request="diagram:COMPUTE_PGM_RSRC1"]').click();
  assert.deepEqual(await flawsOf(page), []);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "SVG of every generation").click(),
  ]);
  await page.setContent(`<body style="margin: 0">${readFileSync(await download.path(), "utf8")}`);
  assert.deepEqual(await page.locator("svg").boundingBox(), { x: 0, y: 0, ...SLIDE });
  const edges = await page
    .locator("text")
    .evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
  assert.ok(
    edges.every(
      ({ left, right, bottom }) => left >= 0 && right <= SLIDE.width && bottom <= SLIDE.height,
    ),
  );
});

test("on a phone the bits come first, and what a tap did stays in view", async () => {
  const page = await env.open("", { viewport: PHONE });
  const { y, width } = await bit(page, "COMPUTE_PGM_RSRC1.31").boundingBox();
  assert.ok(y < PHONE.height / 2 && width >= 24, `${y} down, ${width} wide`);
  await box(page, "Scratch per lane").fill("64");
  await bit(page, "COMPUTE_PGM_RSRC1.23").click();
  await eventually(
    () => page.getByTestId("dock").innerText(),
    /IEEE_MODE = 0.*0x002f00c8.*NaN.*⚠.*scratch/is,
  );
  assert.ok(await isInView(page.getByTestId("dock")));
});

test("on a phone every kind of number starts with its bits", async () => {
  const page = await env.open("#v=1&view=numbers", { viewport: PHONE });
  const kinds = await page
    .locator("[data-kind]:not([data-kind=pm4])")
    .evaluateAll((all) => all.map((entry) => entry.dataset.kind));
  assert.ok(kinds.length > 10);
  for (const kind of kinds) {
    await page.locator(".kinds > .opener").click();
    await page.locator(`[data-kind=${kind}]`).click();
    await page.locator(".kinds > .opener", { hasText: kind }).waitFor();
    const { y, height, width } = await page.locator("[data-bit]").first().boundingBox();
    assert.ok(y + height < PHONE.height / 2 && width >= 24, `${kind}: ${y} down, ${width} wide`);
  }
});

test("on a phone, a lesson's run opens at its next instruction", async () => {
  const page = await env.open("#v=1&lesson=run-banks", { viewport: PHONE });
  await page.locator(".margin.next").waitFor();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  const bottomOf = (selector) =>
    page.locator(selector).evaluate((element) => element.getBoundingClientRect().bottom);
  assert.ok((await bottomOf(".margin.next")) <= (await bottomOf(".listing")));
});

test("an embed keeps its goal in view", async () => {
  const page = await env.open("#v=1&lesson=user-sgprs&at=2&embed=1", {
    viewport: { width: 700, height: 640 },
  });
  await page.getByTestId("launch").scrollIntoViewIfNeeded();
  assert.ok(await isInView(page.getByTestId("goal")));
});

test("Tab follows the visible order, and the focus outlives a Fix", async () => {
  const phone = await env.open("", { viewport: PHONE });
  let lowest = 0;
  for (let presses = 0; presses < 18; presses++) {
    await phone.keyboard.press("Tab");
    const { top, bottom } = await phone.evaluate(() =>
      document.activeElement.getBoundingClientRect().toJSON(),
    );
    assert.ok(bottom > lowest, `stop ${presses} is above the one before`);
    lowest = top;
  }
  const page = await env.open();
  await box(page, "Scratch per lane").fill("64");
  await page.getByRole("button", { name: /^Fix/ }).press("Enter");
  await page.locator(".verdict:focus", { hasText: "no warnings" }).waitFor();
});

test("R600 keeps room to type, its messages in view, and the stepper's place", async () => {
  const page = await env.open("#v=1&view=r600", { viewport: SLIDE });
  await page.getByRole("slider").fill("2");
  await button(page, "cayman").click();
  await page.getByText("What differs").waitFor();
  assert.match(await page.getByTestId("r600-step").innerText(), /^Step 3 of/);
  await page.getByTestId("r600-code").fill("not code");
  await eventually(() => isInView(page.locator("[data-pane=r600-code] .problem")), true);
  await page.getByTestId("r600-source").fill("NOTHING T0\n".repeat(8));
  await page.getByText("Out of date").waitFor();
  assert.ok((await page.locator(".r6-source").boundingBox()).height > 100);
});

test("long programs and streams draw only what shows, and all of it can be reached", async () => {
  const moves = Array.from({ length: 2000 }, (_, line) =>
    line % 50 === 0 ? "EXPORT T1.XXXX PIXEL:0\n" : `MOV * T1.X, T${line % 100}.Y\n`,
  );
  const r600 = `.stage pixel\n${moves.join("")}EXPORT_DONE T1.XXXX PIXEL:0`;
  const page = await env.open(`#${new URLSearchParams({ v: 1, gpu: "cedar", r600 })}`);
  await page.locator(".r6-source").evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await page.locator('.line[data-number="2002"]', { hasText: "EXPORT_DONE" }).waitFor();
  await page.getByTestId("r600-code").scrollIntoViewIfNeeded();
  await page.locator(".r6-row", { hasText: "T99.Y" }).last().waitFor();
  assert.ok((await page.locator(".line, .r6-row").count()) < 400);

  const stream = await env.open(`#v=1&gpu=gfx900&cfg=${Array(4095).fill("b860:0")},b84c:84`);
  await stream
    .locator("[data-pane=pairs] .editor")
    .evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await stream.locator('[data-pane=pairs] [data-number="4096"] [data-f*=USER_SGPR]').waitFor();
  assert.ok((await stream.locator(".line").count()) < 400);
});

test("on a phone, a paste and a pair lead with the answer", async () => {
  const page = await env.open("#v=1&gpu=gfx900&cfg=b848:9&pin=gpu%3Dgfx900%26cfg%3Db848:1", {
    viewport: PHONE,
  });
  assert.ok((await page.getByTestId("compare").boundingBox()).y < PHONE.height / 2);
  await paste(page, "0xc07f");
  await page.getByTestId("read-as").waitFor();
  assert.ok((await page.locator(".effects").boundingBox()).y < 0.7 * PHONE.height);
});
