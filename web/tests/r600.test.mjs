import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DESKTOP,
  PHONE,
  assertAccessible,
  eventually,
  fragmentOf,
  hexOf,
  useSite,
} from "./support/page.mjs";

const site = useSite();

// From `oracle/r600.py --target cedar`.
const SOURCE = `.stage pixel
LOOP
  PRED_SETGT * ExecMask,PredicateBit (MASKED), T2.Y, literal(2.5)
  IF
    BREAK
  ENDIF
ENDLOOP
EXPORT_DONE T2.XYZW PIXEL:0
`;
const CODE =
  "060000000000808108000000000004a40500000001008082050000000000408205000000010080830100000000004081000001c088060095000000000000208002a41f80841000000000204000000000";

const linkTo = (source, gpu = "cedar") => `#${new URLSearchParams({ v: "1", gpu, r600: source })}`;
const editor = (page) => page.getByTestId("r600-source");
const button = (page, name) => page.locator("#r600").getByRole("button", { name, exact: true });
const texts = async (rows) =>
  (await rows.locator(".text").allTextContents()).map((text) => text.trim());
const flow = (page, kind = "") => texts(page.getByTestId("r600-cf").locator(`.r6-row${kind}`));
const said = (page, id) => () => page.getByTestId(id).textContent();
const names = (page, kind) =>
  page.locator(`.r6-banks ${kind}`).evaluateAll((cells) => cells.map((cell) => cell.dataset.name));

test("a link brings back an edit", async () => {
  const page = await site.open();
  await page.getByRole("button", { name: "R600", exact: true }).click();
  await editor(page).fill(`; <b>100% & more</b>\n${SOURCE}`);
  await eventually(() => fragmentOf(page), /ENDLOOP/);
  const again = await site.open(await fragmentOf(page));
  await eventually(() => editor(again).inputValue(), `; <b>100% & more</b>\n${SOURCE}`);
  await eventually(() => hexOf(again, "r600-code"), await hexOf(page, "r600-code"));
});

test("typing changes the program, and a half-typed line keeps the last good one", async () => {
  const page = await site.open(linkTo(SOURCE));
  await eventually(() => hexOf(page, "r600-code"), CODE);
  await eventually(() => hexOf(page, "r600-pairs"), "28844:00000203,2880c:00000000");
  await eventually(() => page.locator(".r6-arrow").count(), 4);

  await editor(page).focus();
  await editor(page).evaluate((area) => area.setSelectionRange(13, 13));
  await page.keyboard.type("\n");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("KILLGT * T9.X, 0.5, T0");
  await eventually(
    () => page.locator("#r600 .problem.error").textContent(),
    /line 2: an ALU instruction cannot read/,
  );
  await eventually(() => hexOf(page, "r600-code"), CODE);
  await page.keyboard.type(".W");
  await eventually(() => hexOf(page, "r600-pairs"), "28844:0000020a,2880c:00000040");
  await eventually(
    async () => (await editor(page).inputValue()).split("\n")[1],
    "KILLGT * T9.X, 0.5, T0.W",
  );

  // The move of the caret ended a burst, and so may any wait above.
  const undo = page.getByRole("button", { name: "Undo" });
  for (let bursts = 0; bursts < 10; bursts++) await page.keyboard.press("Control+z");
  await eventually(() => editor(page).inputValue(), SOURCE);
  assert.equal(await undo.isEnabled(), false);
});

test("pointing at a line lights its entry and words, and shows their fields", async () => {
  const page = await site.open(linkTo(SOURCE));
  await editor(page).hover({ position: { x: 60, y: 6 + 16 * 2.5 } });
  await eventually(() => flow(page, ".lit"), ["ALU_PUSH_BEFORE 1, @8, KC0[], KC1[]"]);
  await eventually(
    async () => (await texts(page.getByTestId("r600-clauses").locator(".lit")))[1],
    "literals 2.5, 0",
  );
  await eventually(said(page, "r600-bits"), /SRC1_SEL = 253 \(literal\(2\.5\)\)/);

  await page.locator('[data-slot="0"]').focus();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("ArrowDown");
  await eventually(() => page.locator(".r6-band").getAttribute("data-line"), "5");
  await eventually(said(page, "r600-bits"), /CF_INST = 9 \(LOOP_BREAK\)/);
});

test("the stepper shows addresses being patched and the stack growing", async () => {
  const page = await site.open(linkTo(SOURCE));
  await button(page, "Step through").click();
  await eventually(() => flow(page), ["LOOP_START_DX10 @?"]);
  await eventually(said(page, "r600-frames"), /1 loop \+ ceil\(0 \/ 4\) = 1/);
  await button(page, "Next").click();
  await eventually(said(page, "r600-frames"), /1 loop \+ ceil\(2 \/ 4\) = 2/);
  await page.getByRole("slider").fill("5");
  await eventually(() => flow(page, ".patched"), ["LOOP_START_DX10 @6", "LOOP_BREAK @5"]);
  await button(page, "Finish").click();
  await eventually(async () => (await flow(page)).at(-1), "CF_END");
});

test("a change of processor says what differs", async () => {
  const page = await site.open(linkTo(SOURCE));
  await button(page, "Stack bug").click();
  await eventually(
    async () => (await flow(page)).filter((row) => row.startsWith("PUSH")).length,
    1,
  );
  await button(page, "juniper").click();
  await eventually(said(page, "r600-difference"), /redwood to juniper.*PUSH instructions: 1 → 0/);
  assert.ok((await flow(page, ".differs")).some((row) => row.startsWith("ALU_PUSH_BEFORE")));
  await eventually(() => fragmentOf(page), /gpu=juniper/);
});

test("pasted code is disassembled, or listed flat", async () => {
  const page = await site.open("#v=1&gpu=cedar&view=r600");
  await page.getByTestId("r600-code").fill(CODE);
  await eventually(() => editor(page).inputValue(), SOURCE);
  await page.getByTestId("r600-code").fill(`07${CODE.slice(2)}`);
  await eventually(() => page.locator(".r6-flat").textContent(), /LOOP_START_DX10 @7/);
});

test("the explorer shows a class's members, a register's classes, and what is used", async () => {
  const page = await site.open(linkTo(SOURCE));
  await button(page, "Register file").click();
  await button(page, "Reg64Vertical").click();
  await button(page, "V23_Y").click();
  await eventually(() => names(page, ".chosen"), ["T2.Y", "T3.Y"]);
  await eventually(
    () => names(page, ".used"),
    ["T2.X", "T2.Y", "T2.Z", "T2.W", "literal.x", "PredicateBit"],
  );
  await page.locator('.r6-banks [data-name="KC1[1].Z"]').click();
  await eventually(
    said(page, "r600-choice"),
    /select 161 \| channel 2 << 9 = 0x04a1.*Reg32KC1KC1_Z/,
  );
  await page.getByRole("searchbox", { name: "Find a register" }).fill("oqap");
  await eventually(() => names(page, ".chosen"), ["OQAP"]);
});

test("a link for the wrong processor says so and keeps its source", async () => {
  const page = await site.open(linkTo(SOURCE, "gfx900"));
  await eventually(() => page.getByTestId("notices").textContent(), /gfx900 has no R600 programs/);
  await eventually(() => editor(page).inputValue(), SOURCE);
});

for (const [colorScheme, viewport] of [
  ["light", DESKTOP],
  ["dark", DESKTOP],
  ["light", PHONE],
]) {
  test(`accessible in ${colorScheme} at ${viewport.width} pixels`, async () => {
    const page = await site.open(linkTo(SOURCE), { colorScheme, viewport });
    await button(page, "rv770").click();
    await assertAccessible(page);
    await page.getByRole("slider").fill("5");
    await assertAccessible(page);
    await editor(page).fill("ENDIF");
    await button(page, "Register file").click();
    await assertAccessible(page);
  });
}
