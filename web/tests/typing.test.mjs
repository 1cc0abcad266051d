// Keys as people press them: one at a time, with pauses, in every box.

import assert from "node:assert/strict";
import { test } from "node:test";
import { box, button, goTo, textOf, viewOf } from "./support/actions.mjs";
import { eventually, useSite } from "./support/page.mjs";

const env = useSite();
const BOXES = ":is(textarea, input:not([type]), input[type=search]):not([readonly])";
const PAUSE_MS = 900;

/** Types into each box that shows. Each must keep the focus, its element and every key. */
async function typeInEveryBox(page, within, least) {
  await page.locator(`${within} ${BOXES}`).first().waitFor();
  await page.locator(`${within} details`).evaluateAll((all) => all.map((it) => (it.open = true)));
  const boxes = page.locator(`${within} ${BOXES}:visible`);
  const count = await boxes.count();
  assert.ok(count >= least, `${within} has only ${count} boxes`);
  for (let index = 0; index < count; index++) {
    const element = await boxes.nth(index).elementHandle();
    const before = await element.inputValue();
    await element.selectText();
    // Good as a number, then bad, and at last nothing.
    await page.keyboard.type("16x");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const state = () =>
      element.evaluate((it) => [
        it.ariaLabel ?? it.labels[0]?.textContent,
        it.matches(":focus"),
        it.value,
      ]);
    await eventually(state, [(await state())[0], true, "16x"]);
    await element.fill(before);
  }
}

for (const [name, link, least] of [
  ["Descriptor", "", 12],
  ["Launch", "#v=1&view=launch", 15],
  ["Config stream", "#v=1&view=config", 5],
  ["buffer", "#v=1&gpu=gfx1100&kind=buffer&words=0,0,1000,31004000", 8],
  ["wait", "#v=1&gpu=gfx900&kind=waitcnt&words=c07f", 4],
  ["PM4", "#v=1&gpu=gfx900&kind=pm4&words=c0017600,213,84", 2],
  ["R600", "#v=1&view=r600", 2],
]) {
  test(`every box of the ${name} view takes keys one by one`, async () => {
    await typeInEveryBox(await env.open(link), ".view", least);
  });
}

test("every box of the Code view takes keys one by one", async () => {
  const page = await env.open("#v=1&view=code");
  await button(page, "Vector add").click();
  await page.locator("[data-pane=instruction]").waitFor();
  await typeInEveryBox(page, ".view", 2);
});

test("so does every box of the lesson editor and the dialogs", async () => {
  const page = await env.open("#v=1&view=r600");
  await button(page, "Register file").click();
  await typeInEveryBox(page, ".r6-explorer", 1);
  await goTo(page, "descriptor");
  for (const opener of ["[data-testid=gpu]", "[data-request=search]", "[data-request=paste]"]) {
    await page.locator(opener).click();
    await typeInEveryBox(page, "dialog", 1);
    await button(page, "Close").click();
  }
  await button(page, "Share").click();
  await button(page, "Add a note or exercise").click();
  await typeInEveryBox(page, ".author", 4);
  await page.getByLabel("Goal").pressSequentially("waves >= 8 and lds >= 8k");
  await eventually(() => page.getByLabel("Goal").inputValue(), "waves >= 8 and lds >= 8k");
  await page.getByText("Bytes of LDS ≥ 8192").waitFor();
});

test("Undo takes back one burst, and Redo outlives a look at another tab", async () => {
  const page = await env.open("#v=1&view=r600");
  const source = () => textOf(page, "r600-source");
  await page.getByTestId("r600-source").fill("");
  await page.waitForTimeout(PAUSE_MS);
  await page.keyboard.type("NOP");
  await page.waitForTimeout(PAUSE_MS);
  await page.keyboard.type(" x");
  await page.keyboard.press("Home");
  await page.keyboard.type("; ");
  for (const left of ["NOP x", "NOP"]) {
    await page.keyboard.press("Control+z");
    await eventually(source, left);
  }
  await goTo(page, "config");
  await button(page, "Redo").click();
  await eventually(() => viewOf(page), "r600");
  await eventually(source, "NOP x");
});

test("Undo in a box with a refused number drops that text, and no earlier edit", async () => {
  const page = await env.open();
  await box(page, "LDS").fill("512");
  await box(page, "VGPRs").fill("9999");
  await page.keyboard.press("Control+z");
  await eventually(() => box(page, "VGPRs").inputValue(), "69");
  assert.equal(await box(page, "LDS").inputValue(), "512");
  assert.equal(await box(page, "LDS").getAttribute("inputmode"), "numeric");
});
