// Launch state, occupancy, lint and comparison.

import assert from "node:assert/strict";
import { test } from "node:test";
import { bit, clipboard, eventually, fragmentOf, hexOf, useSite } from "./support/page.mjs";

const env = useSite();
const place = (page, holds) => page.locator(`[data-holds=${holds}] b`).innerText();
const waves = (page) => page.getByTestId("occupancy").getAttribute("data-waves");

test("a user SGPR shifts what follows it, and the layout copies as .set lines", async () => {
  const page = await env.open();
  await eventually(() => place(page, "workgroup_id_x"), "s2");
  await page.getByLabel("Dispatch pointer").check();
  await eventually(
    async () => [await place(page, "kernarg_segment_ptr"), await place(page, "workgroup_id_x")],
    ["s[2:3]", "s4"],
  );
  await page.getByText("Copy .set lines").click();
  await eventually(
    () => clipboard(page),
    /^\.set s_dispatch_ptr, 0 ; s\[0:1\]\n.*\.set s_workgroup_id_x, 4/s,
  );
});

test("occupancy names its limit, follows a click on a chart, and shows LLVM's figure", async () => {
  const page = await env.open();
  await eventually(
    () => page.getByTestId("occupancy").innerText(),
    /Limited by VGPRs\. To gain a wave: 5 fewer VGPRs/,
  );
  await page.getByLabel("VGPRs 0 to 64: 8 waves").click();
  await eventually(() => waves(page), "8");
  await eventually(() => page.getByTestId("amdhsa").inputValue(), /next_free_vgpr 64/);
  await page.getByLabel("LDS", { exact: true }).fill("13000");
  await eventually(() => waves(page), "4");
  await eventually(
    () => page.locator(".llvm").innerText(),
    /LLVM 22 says 5, because it does not round 13000 bytes of LDS up to 13312/,
  );
});

test("cutting a padded kernel's LDS shows the figure after a rebuild", async () => {
  const bytes = `00600000${"0".repeat(80)}0c0000001503af00840000000800000000000000`;
  const usage = "used_by=metadata&used_vgprs=50&used_sgprs=8&workgroup_size=256";
  const page = await env.open(`#v=1&gpu=gfx942&kd=${bytes}&${usage}`);
  const rebuilt = page.getByTestId("rebuilt");
  await page.getByLabel("LDS", { exact: true }).fill("16k");
  await eventually(() => rebuilt.innerText(), /uses 50 VGPRs.*126 more.*rebuild: 4 waves/);
  assert.equal(await waves(page), "2");
  await rebuilt.getByRole("button").click();
  await eventually(() => waves(page), "4");
  await page.getByLabel("LDS added at launch").fill("16k");
  await eventually(() => waves(page), "2");
});

test("a fault is named, and one click mends it", async () => {
  const page = await env.open();
  await page.getByLabel("Scratch per lane").fill("64");
  await page.locator("[data-code=scratch-not-enabled]").getByRole("button").click();
  await eventually(() => bit(page, "COMPUTE_PGM_RSRC2.0").getAttribute("aria-pressed"), "true");
  await eventually(() => page.locator(".problem.warning").count(), 0);
});

test("code typed above the block is held against it", async () => {
  const page = await env.open();
  const area = page.getByTestId("amdhsa");
  await area.fill(`stencil:\n v_mov_b32 v90, 0\n${await area.inputValue()}`);
  await page.locator("[data-code=vgprs-not-allocated]").getByRole("button").click();
  await eventually(() => area.inputValue(), /next_free_vgpr 91/);
});

test("a comparison lists edits and GPU differences, and is a link", async () => {
  const page = await env.open();
  await page.getByText("Pin to compare").click();
  await bit(page, "COMPUTE_PGM_RSRC1.26").click();
  await eventually(
    () => page.locator("[data-testid=compare] tbody code").allInnerTexts(),
    ["FP16_OVFL"],
  );
  await page.getByTestId("gpu").click();
  await page.getByRole("button", { name: /^gfx1200/ }).click();
  await eventually(
    () => page.locator("[data-testid=compare] [data-f$=ACCUM_OFFSET]").getAttribute("data-kind"),
    "removed",
  );
  await eventually(() => fragmentOf(page), /gpu=gfx1200.*&pin=/);
  const again = await env.open(await fragmentOf(page));
  await eventually(
    () => again.getByTestId("compare").innerText(),
    await page.getByTestId("compare").innerText(),
  );
  await eventually(() => hexOf(again), await hexOf(page));
});
