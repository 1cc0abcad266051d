// The paste box, Ctrl+V and text files.

import { test } from "node:test";
import { eventually, hexOf, useSite } from "./support/page.mjs";

const env = useSite();
const block = (name, vgprs) =>
  `.amdhsa_kernel ${name}\n.amdhsa_next_free_vgpr ${vgprs}\n.amdhsa_next_free_sgpr 8\n.end_amdhsa_kernel\n`;

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

test("Ctrl+V opens a dump, says how it was read, and offers the other reading", async () => {
  const page = await env.open();
  const words = [
    ...Array(12).fill("0x00000000"),
    "0x00af0084",
    "0x00000084",
    "0x00000008",
    "0x00000000",
  ];
  await paste(
    page,
    [0, 1, 2, 3]
      .map((row) => `0x${row + 1}0:\t${words.slice(4 * row, 4 * row + 4).join("\t")}`)
      .join("\n"),
  );
  await eventually(
    () => page.getByTestId("read-as").innerText(),
    /each group is byte-swapped.*gfx942 is assumed/s,
  );
  await eventually(async () => (await hexOf(page)).slice(96, 104), "8400af00");
  await page.getByRole("button", { name: /^Read it as/ }).click();
  await eventually(async () => (await hexOf(page)).slice(96, 104), "00af0084");
});

test("what cannot be read goes to the box with its cause, and a symbol can be supplied", async () => {
  const page = await env.open();
  const before = await hexOf(page);
  await paste(page, `; gfx900\n.include "sizes.inc"\n${block("k", "regs")}`);
  await eventually(() => page.locator("dialog .error").innerText(), /regs.*sizes\.inc/);
  await eventually(() => hexOf(page), before);
  await page.getByLabel("Supply symbols").fill("regs = 37");
  await page.getByRole("button", { name: "Open", exact: true }).click();
  await eventually(() => page.getByTestId("amdhsa").inputValue(), /next_free_vgpr 37/);
});

test("a text file with several kernels lets each be chosen", async () => {
  const page = await env.open();
  const buffer = Buffer.from(
    `.amdgcn_target "amdgcn-amd-amdhsa--gfx906"\n${block("a", 10)}${block("b", 20)}`.replaceAll(
      "\n",
      "\r\n",
    ),
  );
  await page.getByTestId("file").setInputFiles({ name: "two.s", mimeType: "text/plain", buffer });
  await page.getByLabel("Program to show").selectOption({ index: 1 });
  await eventually(() => page.getByTestId("amdhsa").inputValue(), /kernel b\n.*next_free_vgpr 20/s);
  await eventually(() => page.getByTestId("gpu").innerText(), /gfx906/);
});
