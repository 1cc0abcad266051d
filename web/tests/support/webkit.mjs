// WebKitGTK, through its WebDriver. It has no headless mode, so it runs under Xvfb.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { eventually } from "./page.mjs";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

export async function launchWebKit({ width, height }) {
  const port = await freePort();
  const screen = `--server-args=-screen 0 ${width}x${height}x24`;
  const driver = spawn(
    "xvfb-run",
    ["--auto-servernum", screen, "WebKitWebDriver", `--port=${port}`],
    { detached: true, stdio: "ignore" },
  );
  // Its process group holds Xvfb and the browser too.
  const stop = () => process.kill(-driver.pid);

  async function call(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  }

  let session;
  try {
    await eventually(async () => (await call("/status")).ready, true);
    session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
    await call(`${session}/window/rect`, { width, height });
    await call(`${session}/timeouts`, { implicit: 20_000 });
  } catch (error) {
    stop();
    throw error;
  }

  async function find(selector) {
    const found = await call(`${session}/element`, { using: "css selector", value: selector });
    return `${session}/element/${found[ELEMENT]}`;
  }

  return {
    goto: (url) => call(`${session}/url`, { url }),
    reload: () => call(`${session}/refresh`, {}),
    back: () => call(`${session}/back`, {}),
    click: async (selector) => call(`${await find(selector)}/click`, {}),
    type: async (selector, text) => call(`${await find(selector)}/value`, { text }),
    property: async (selector, name) => call(`${await find(selector)}/property/${name}`),
    attribute: async (selector, name) => call(`${await find(selector)}/attribute/${name}`),
    style: async (selector, name) => call(`${await find(selector)}/css/${name}`),
    screenshot: async () => Buffer.from(await call(`${session}/screenshot`), "base64"),
    close: () => call(session, undefined, "DELETE").finally(stop),
  };
}
