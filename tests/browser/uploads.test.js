import assert from "node:assert/strict";

import { button, downloaded, drawn, scenario, shows } from "./support.js";

const choose = (page, name, text) =>
  page.setInputFiles(`#file-input-${name}`, {
    name: `${name}.csv`,
    mimeType: "text/csv",
    buffer: Buffer.from(text),
  });
const table = (rows, columns, entry) =>
  Array.from({ length: rows }, (_, i) => Array.from({ length: columns }, (_, j) => entry(i, j)).join()).join(
    "\n",
  );
const valueOf = (page, name) => page.locator(`#report tr:has(th:text-is("${name}")) .value`).textContent();

scenario("files go to each tool, and their results are shown", {}, async (page) => {
  await page.goto("/");
  await drawn(page);
  await page.getByRole("link", { name: "Your own data" }).click();
  const entry = (i, j) => Math.sin(1 + 7 * i * i + 3 * i * j * j + j);
  await choose(page, "A", table(12, 20, entry));
  await choose(page, "y", "1.5\n2.5");
  await button(page, "Run").click();
  await shows(page, "#file-error-y", "12 entries");
  await choose(
    page,
    "y",
    table(12, 1, (i) => 2 * entry(i, 5)),
  );
  await button(page, "Run").click();
  await shows(page, "#report-body b", /^recovered/);
  const x = String(await downloaded(page, button(page.locator("#report"), "CSV"))).split("\n");
  assert.ok(Math.abs(x[5] - 2) < 1e-9);

  await page.selectOption("#upload-input-tool", "communities");
  const pairs = table(8, 1, (i) =>
    Array.from({ length: i }, (_, j) => `<img>${i},<img>${j}\nb${i},b${j}`).join("\n"),
  );
  await choose(page, "graph", pairs);
  await button(page, "Run").click();
  assert.deepEqual([await valueOf(page, "groups"), await valueOf(page, "<img>3")], ["2", "0"]);
  assert.equal(await page.locator("main img").count(), 0);

  await page.selectOption("#upload-input-tool", "marginals");
  await page.fill("#upload-input-external_fields", "0.5");
  await choose(page, "graph", "a b");
  await button(page, "Run").click();
  assert.equal(await valueOf(page, "stable"), "true");

  await page.selectOption("#upload-input-tool", "factorize");
  await choose(
    page,
    "Y",
    table(30, 20, (i, j) => Math.sin(i + 1) * Math.cos(j) + 0.01 * entry(i, j)),
  );
  await button(page, "Run").click();
  await shows(page, "#report svg", "v, column 0");
  await page.reload();
  assert.equal(await valueOf(page, "significant"), "true");
  await page.locator("#job-list a", { hasText: "recover" }).click();
  assert.equal(await valueOf(page, "support_size"), "1");
  await page.getByRole("link", { name: "L1 diagram" }).click();
  await drawn(page);
});
