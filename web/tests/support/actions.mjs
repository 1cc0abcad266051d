// What users do on the page.

import { eventually } from "./page.mjs";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const box = (page, label) => page.getByLabel(label, { exact: true });
export const textOf = (page, id = "amdhsa") => page.getByTestId(id).inputValue();
export const gpuOf = (page) => page.locator("[data-testid=gpu] b").innerText();
export const viewOf = (page) => page.locator("[data-view][aria-current]").getAttribute("data-view");

export const block = (name, ...directives) =>
  [
    `.amdhsa_kernel ${name}`,
    ...directives.map((line) => `  .amdhsa_${line}`),
    ".end_amdhsa_kernel\n",
  ].join("\n");

export async function goTo(page, view) {
  await page.locator(`[data-view=${view}]`).click();
  await eventually(() => viewOf(page), view);
}

export async function pickGpu(page, name) {
  await page.getByTestId("gpu").click();
  await page.getByLabel("Search GPUs").fill(name);
  await page.keyboard.press("Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

/** Selects a box's text, and types over it key by key. */
export async function typeOver(locator, text) {
  await locator.selectText();
  await locator.pressSequentially(text);
}

export const openFile = (page, name, contents) =>
  page
    .getByTestId("file")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
