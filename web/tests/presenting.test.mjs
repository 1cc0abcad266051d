// The course on a projector, driven by a clicker, and lessons in other people's pages.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { button, gpuOf, viewOf } from "./support/actions.mjs";
import { flawsOf } from "./support/looks.mjs";
import { eventually, fragmentOf, useSite } from "./support/page.mjs";

const env = useSite();
const SLIDE = { width: 1280, height: 720 };
const lessons = new URL("../lessons/", import.meta.url);
const stepsOf = (name) =>
  readFileSync(new URL(name, lessons), "utf8")
    .split(/^step=/m)
    .slice(1);
const heading = (page) => page.locator(".lesson-bar h2").textContent();

/** In the page: the spotlights, panes, drawings and parts of the lesson that an audience cannot see. */
function unseen({ spots, panes }) {
  const shows = (element, part = 1) => {
    const { top, bottom, left, width } = element.getBoundingClientRect();
    const edges = [top + 3, Math.min(bottom - 3, top + part * (bottom - top))];
    return edges.every((y) => element.contains(document.elementFromPoint(left + width / 2, y)));
  };
  const missing = [];
  for (const spot of spots) {
    const selector = spot.includes(".")
      ? `.spot[data-f="${spot}"]`
      : `.spot[aria-label^="${spot}"] .bits`;
    const marked = [...document.querySelectorAll(selector)];
    const hasControls = panes.length === 0 || panes.includes("fields");
    const wanted = marked.length > 0 ? marked : document.querySelectorAll(".spot");
    if (wanted.length === 0 && hasControls) missing.push(`${spot} is not marked`);
    if (![...wanted].every((element) => shows(element))) missing.push(spot);
  }
  for (const pane of document.querySelectorAll(".view [data-pane]")) {
    if (panes.includes(pane.dataset.pane) && !shows(pane, 0.1)) missing.push(pane.dataset.pane);
  }
  for (const part of document.querySelectorAll(".lesson-body > *")) {
    if (part.scrollHeight > part.clientHeight + 1) missing.push(part.className);
  }
  for (const drawing of document.querySelectorAll(".drawings figure")) {
    if (!shows(drawing)) missing.push(drawing.firstChild.textContent);
  }
  const listing = document.querySelector(".listing");
  if (listing?.scrollWidth > listing?.clientWidth) missing.push("the end of a line of code");
  return missing;
}

test("a clicker leads through every step, and each opens with its spotlights on screen", async () => {
  const page = await env.open("#v=1&lesson=launch&present=1", { viewport: SLIDE });
  const count = readdirSync(lessons).flatMap(stepsOf).length;
  const faults = [];
  for (let slide = 0; slide < count; slide++) {
    const title = await heading(page);
    const at = Number(title.match(/Step (\d+) of/)?.[1] ?? 1);
    const name = new URLSearchParams(await fragmentOf(page)).get("lesson");
    const listed = (key) =>
      stepsOf(`${name}.txt`)[at - 1].match(`\n${key}=(.*)`)?.[1].split(",") ?? [];
    const step = { spots: listed("spot"), panes: listed("panes") };
    await page.locator(".view [data-pane]").first().waitFor();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    const found = [...(await page.evaluate(unseen, step)), ...(await flawsOf(page))];
    faults.push(...found.map((fault) => `${name} ${at}: ${fault}`));
    if (slide === count - 1) break;
    await page.keyboard.press(slide % 2 ? "PageDown" : "ArrowRight");
    await eventually(async () => (await heading(page)) !== title, true);
  }
  assert.deepEqual(faults, []);

  await page.keyboard.press("PageUp");
  await eventually(() => heading(page), /register file.*Step 1 of/);
  await button(page, "Register file").click();
  await page.locator("[data-pane=r600-registers]").waitFor();
});

test("the wave size switch does not solve its own exercise", async () => {
  const page = await env.open("#v=1&lesson=wave-size&at=2");
  await page.locator('.control[data-f$="ENABLE_WAVEFRONT_SIZE32"] input').click();
  await page.locator(".checks .met").waitFor();
  assert.equal(await page.getByTestId("goal").getAttribute("data-solved"), "false");
});

test("an embed can change its GPU for a goal, and return from the bits", async () => {
  const launch = await env.open("#v=1&view=launch");
  await eventually(() => fragmentOf(launch), /kd=/);
  const page = await env.open(`${await fragmentOf(launch)}&goal=gpu+%3D+gfx1100&embed=1`);
  await button(page, "The packet's bits").click();
  await button(page, "↩ Return to the step").click();
  await eventually(() => viewOf(page), "launch");
  await button(page, "Choose a GPU").click();
  await page.getByLabel("Search GPUs").fill("RX 7900");
  const top = await page.locator(".gpus button b").first().textContent();
  await page.keyboard.press("Enter");
  await eventually(() => gpuOf(page), top);
  await page.locator("[data-solved=true]").waitFor();
});

test("a lesson's link that was cut short says so", async () => {
  const author = await env.open("#v=1&lesson=granules");
  await button(author, "Edit").click();
  await button(author, "Get the link").click();
  const { hash } = new URL(await author.getByLabel("Link", { exact: true }).inputValue());
  const page = await env.open(hash.slice(0, -60));
  await eventually(() => page.getByTestId("notices").innerText(), /cut short.*in step 3/);
});
