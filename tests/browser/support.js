import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const BINARY = process.env.PHASELINE ?? "target/debug/phaseline";

export const scratch = mkdtempSync(join(tmpdir(), "phaseline-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

async function serve(flags) {
  const data = mkdtempSync(join(scratch, "data-"));
  const server = spawn(BINARY, [
    "serve",
    "--listen",
    "127.0.0.1:0",
    "--threads",
    "1",
    "--data-dir",
    data,
    ...flags,
  ]);
  for await (const line of createInterface(server.stderr)) {
    const url = /http:\/\/[\d.:]+/.exec(line)?.[0];
    if (url) return { server, url };
  }
  throw new Error("The service did not start.");
}

/** A test with a service and a page of its own. Any script error or request to another host fails it. */
export function scenario(name, { flags = [], ...options }, body) {
  test(name, async () => {
    const { server, url } = await serve(flags);
    server.stderr.resume();
    const context = await browser.newContext({
      viewport: { width: 1280, height: 860 },
      baseURL: url,
      ...options,
    });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on(
      "console",
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      "request",
      (request) =>
        /^http/.test(request.url()) && !request.url().startsWith(url) && faults.push(request.url()),
    );
    try {
      await body(page, url);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
      server.kill();
      await once(server, "exit");
    }
  });
}

/** The picture's metadata, once it is drawn. */
export async function drawn(page) {
  await page.locator('#stage[aria-busy="false"] svg').waitFor();
  return JSON.parse(await page.locator("#picture metadata").textContent());
}

/** Where values of linear axes lie in the window. */
export async function pixelOf(page, across, up) {
  const { area, x, y } = await drawn(page);
  const corner = await page.locator("#picture svg").boundingBox();
  return [
    corner.x + area[0] + (area[2] * (across - x.low)) / (x.high - x.low),
    corner.y + area[1] + (area[3] * (y.high - up)) / (y.high - y.low),
  ];
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const shows = (page, selector, hasText) =>
  page.locator(selector).filter({ hasText }).first().waitFor();
