// A served site and a Chromium for the tests of one file.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { readFileSync } from "node:fs";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { findBrowser } from "./browsers.mjs";
import { serve } from "./server.mjs";

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 375, height: 700 };

const PATIENCE_MS = Number(process.env.WAVEBITS_PATIENCE_MS ?? 20_000);

export const launchChromium = () =>
  chromium.launch({ executablePath: findBrowser("chromium"), args: ["--disable-quic"] });

/** Each `open` is a new browser context. A test fails if its page throws or leaves the site's folder. */
export function useSite() {
  const env = {};
  let faults = [];
  before(async () => Object.assign(env, { site: await serve(), browser: await launchChromium() }));
  afterEach(async () => {
    await Promise.all(env.browser.contexts().map((context) => context.close()));
    const seen = faults;
    faults = [];
    assert.deepEqual(seen, []);
  });
  after(() => Promise.all([env.browser.close(), env.site.close()]));

  env.open = async (fragment = "", { site = env.site, ...options } = {}) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await env.browser.newContext({
      viewport: DESKTOP,
      permissions,
      serviceWorkers: "block",
      ...options,
    });
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on(
      "request",
      (request) =>
        /^https?:/.test(request.url()) &&
        !request.url().startsWith(site.url) &&
        faults.push(request.url()),
    );
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(site.url + fragment);
    await page.locator("#app h1").waitFor({ state: "attached" });
    return page;
  };
  return env;
}

/** Retries until `read` gives `wanted`, or matches it if that is a pattern. After a slow render, Yew puts off the next. */
export async function eventually(read, wanted) {
  for (
    const deadline = Date.now() + PATIENCE_MS;
    ;
    await new Promise((done) => setTimeout(done, 25))
  ) {
    try {
      const got = await read();
      return wanted instanceof RegExp ? assert.match(got, wanted) : assert.deepEqual(got, wanted);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const bit = (page, name) => page.locator(`[data-bit="${name}"]`);
export const hexOf = (page, id = "bytes") => page.getByTestId(id).getAttribute("data-hex");
export const fragmentOf = (page) => page.evaluate(() => location.hash);
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** No axe-core violation, and nothing that scrolls the page sideways. */
export async function assertAccessible(page) {
  await page.evaluate(
    readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"),
  );
  await page.evaluate(() =>
    Promise.allSettled(document.getAnimations().map((animation) => animation.finished)),
  );
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(
      ({ id, nodes }) =>
        `${id}: ${nodes.slice(0, 3).map((node) => `${node.html} ${node.failureSummary}`)}`,
    ),
    [],
  );
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    "the page scrolls sideways",
  );
}
