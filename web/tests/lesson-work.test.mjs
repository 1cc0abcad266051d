// A lesson being written or read outlives whatever else is done on the page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, button, goTo, paste, viewOf } from "./support/actions.mjs";
import { bit, eventually, hexOf, useSite } from "./support/page.mjs";

const env = useSite();
const note = (page) => page.getByLabel("Note");
const solved = (page) => () => page.getByTestId("goal").getAttribute("data-solved");

/** Step N has the note "note N" and 10 N VGPRs. */
async function writeThreeSteps() {
  const page = await env.open();
  await button(page, "Share").click();
  await button(page, "Add a note or exercise").click();
  for (const step of [1, 2, 3]) {
    if (step > 1) await button(page, "Add a step").click();
    await note(page).fill(`note ${step}`);
    await box(page, "VGPRs").fill(`${10 * step}`);
  }
  return page;
}

async function assertSteps(page, ...steps) {
  for (const [index, step] of steps.entries()) {
    await button(page, `Step ${index + 1}`).click();
    await eventually(
      async () => [await note(page).inputValue(), await box(page, "VGPRs").inputValue()],
      [`note ${step}`, `${10 * step}`],
    );
  }
}

test("the editor outlives other views, Remove and Undo, and a reload in mid-word", async () => {
  const page = await writeThreeSteps();
  for (const view of ["files", "lessons", "descriptor"]) await goTo(page, view);
  await assertSteps(page, 1, 2, 3);
  await button(page, "Step 2").click();
  await button(page, "Remove").click();
  await button(page, "Undo").click();
  await assertSteps(page, 1, 2, 3);
  await note(page).fill("the very lat");
  await page.reload();
  await eventually(() => note(page).inputValue(), "the very lat");

  await page.goto(`${env.site.url}#v=1&lesson=granules`);
  await goTo(page, "lessons");
  await button(page, "Continue writing your lesson").click();
  await assertSteps(page, 1, 2);
});

test("a preset or a paste sets the step's start, and Share sends what was previewed", async () => {
  const page = await writeThreeSteps();
  await button(page, "Step 2").click();
  await page.getByLabel("Preset").selectOption({ label: "Vector add" });
  await button(page, "Step 1").click();
  await paste(page, "gfx900 RSRC1=0xac0089");
  await eventually(() => viewOf(page), "config");
  await page.getByLabel("Goal").fill("wavs >= 8");
  await eventually(() => button(page, "Get the link").isEnabled(), false);
  await button(page, "Share").click();
  await page.getByRole("dialog").getByText("the goal of step 1 cannot be read").waitFor();
  await page.keyboard.press("Escape");
  await page.getByLabel("Goal").fill("vgprs > start");
  await bit(page, "COMPUTE_PGM_RSRC1.1").click();
  await button(page, "Share").click();

  const reader = await env.open(new URL(await box(page, "Link").inputValue()).hash);
  await eventually(() => hexOf(reader, "pairs"), "b848:00ac008b");
  await eventually(solved(reader), "false");
  await button(reader, "Next →").click();
  await eventually(() => reader.getByTestId("amdhsa").inputValue(), /vector_add/);
});

for (const embed of ["", "&embed=1"]) {
  test(`an exercise goes on through other work${embed && ", in an embed"}`, async () => {
    const page = await env.open(`#v=1&lesson=r600-flow&at=2${embed}`);
    if (!embed) await button(page, "Pixel kill").click();
    await button(page, "Edit as a stream").click();
    await eventually(() => hexOf(page, "pairs"), /^28844/);
    await paste(page, "gfx900 RSRC1=0xac0089");
    await eventually(() => hexOf(page, "pairs"), "b848:00ac0089");
    assert.equal(await solved(page)(), "false");
    assert.equal(await page.locator("#app").isVisible(), !embed);
    await button(page, "Reset").click();
    await eventually(() => page.getByTestId("r600-stack").textContent(), "STACK_SIZE = 2");
  });
}

test("a solved step is still solved after Next and Back", async () => {
  const step = (keys) => new URLSearchParams({ gpu: "gfx900", cfg: "b848:00000000", ...keys });
  const steps = [step({ goal: "RSRC1 = 1" }), step({ note: "More." })];
  const page = await env.open(`#${new URLSearchParams(steps.map((keys) => ["step", keys]))}`);
  await bit(page, "COMPUTE_PGM_RSRC1.0").click();
  await button(page, "Next →").click();
  await button(page, "← Back").click();
  await eventually(solved(page), "true");
  await button(page, "Reset").click();
  await eventually(solved(page), "false");
});
