// The project's own course and glossary, as published.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { BASES, PROJECT, assertAccessible, assertFitsNarrowScreen, build, host, visit } from "./harness.js";

const FIRST_LOAD_BYTES = 100_000;

const out = build(PROJECT);
const addresses = fs
  .readdirSync(out, { recursive: true })
  .filter((path) => path.endsWith("index.html"))
  .map((path) => path.slice(0, -"index.html".length))
  .sort();
const lessons = addresses.filter((address) => /^lessons\/./.test(address));

/** Every top-level page and guide, a report, a term, a measured lesson and an unmeasured one. */
const KINDS = [
  ...addresses.filter((address) => /^([^/]+\/)?$|^guides\//.test(address)),
  "reports/sample_transpose/rtx-a4500/tiled/",
  "glossary/bank-conflict/",
  "lessons/case-bank-conflicts/",
  "lessons/stride/",
];

const boxes = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

async function startFigures(page) {
  for (const figure of await page.locator("figure.model").all()) {
    await figure.scrollIntoViewIfNeeded();
    await figure.locator(".fig-drawing svg").first().waitFor();
  }
}

test("every page loads under a sub-path with no error, and fits a phone", async (t) => {
  const site = await host(out, BASES[1]);
  const page = await visit(t, site, "", { viewport: { width: 360, height: 740 } });
  assert(addresses.length > 100);
  for (const address of addresses) {
    await page.goto(site + address);
    await startFigures(page);
    // Every preset's settings must be ones that its model can draw.
    const faults = await page.locator(".fig-presets button").evaluateAll((presets) =>
      presets.flatMap((preset) => {
        preset.click();
        return preset.closest(".fig").querySelector(".fig-fault")?.textContent || [];
      }),
    );
    assert.deepEqual(faults, [], address);
    await assertFitsNarrowScreen(page);
  }
});

for (const address of KINDS) {
  test(`/${address} passes axe in both themes`, async (t) => {
    const page = await visit(t, await host(out), address, { viewport: { width: 1440, height: 900 } });
    await startFigures(page);
    await assertAccessible(page);
  });
}

test("a lesson's first load is under 100 kB compressed", async (t) => {
  const site = await host(out);
  const page = await visit(t, site);
  const weights = [];
  for (const address of lessons) {
    await page.goto(site + address, { waitUntil: "networkidle" });
    const fetched = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    const files = [`${address}index.html`, ...fetched.map((url) => new URL(url).pathname.slice(1))];
    weights.push(files.reduce((total, file) => total + gzipSync(fs.readFileSync(`${out}/${file}`)).length, 0));
    assert(weights.at(-1) < FIRST_LOAD_BYTES, `${address} takes ${weights.at(-1)} bytes`);
  }
  assert(weights.length > 20);
  t.diagnostic(`${Math.min(...weights)} to ${Math.max(...weights)} bytes`);
});

test("a pasted metric name or label finds its term first", async (t) => {
  const page = await visit(t, await host(out));
  await page.getByRole("button", { name: "Search" }).click();
  const expected = {
    "smsp__average_warps_issue_stalled_long_scoreboard_per_issue_active.ratio": "stall-long-scoreboard",
    "Stall MIO Throttle": "stall-mio-throttle",
    "sm__warps_active.avg.pct_of_peak_sustained_active": "achieved-occupancy",
    "bank conflicts": "bank-conflict",
  };
  for (const [query, slug] of Object.entries(expected)) {
    await page.getByRole("combobox", { name: "Search" }).fill(query);
    await page.locator(`#search-result-0[href$="/glossary/${slug}/"]`).waitFor();
  }
});

test("a link to a figure shows its top, though the figure grows as it starts", async (t) => {
  const site = await host(out);
  // What the browser holds still turns on a fraction of a pixel, so one width is not enough.
  for (const width of [380, 1200, 1280]) {
    const page = await visit(t, site, "lessons/roofline/#figure-1", { viewport: { width, height: 850 } });
    const { y } = await page.locator("#figure-1[data-ready]").boundingBox();
    assert(y >= 0 && y < 200, `at ${width} px wide, its top is at ${y}`);
  }
});

test("on a phone, no measured point's name covers the name of a verdict", async (t) => {
  const page = await visit(t, await host(out), "lessons/memory-compute-or-latency/", { viewport: { width: 360, height: 740 } });
  await startFigures(page);
  const [points, regions] = [await boxes(page, ".measured-point text"), await boxes(page, ".region + g text")];
  assert(points.length > 0 && regions.length > 0);
  assert.deepEqual(points.filter((point) => regions.some((region) => overlap(point, region))), []);
});

test("on a phone, no measured point's name covers the name of a roof", async (t) => {
  const page = await visit(t, await host(out), "lessons/roofline/", { viewport: { width: 360, height: 740 } });
  await startFigures(page);
  const points = await boxes(page, ".measured-point text");
  // A box around the whole of a sloping name would be mostly empty.
  const letters = await page.locator(".fig-drawing text", { hasText: /^DRAM \d|^[\d.]+\s\wFLOP\/s$/ }).evaluateAll((all) =>
    all.flatMap(({ firstChild }) =>
      [...firstChild.data].map((_, index) => {
        const letter = new Range();
        letter.setStart(firstChild, index);
        letter.setEnd(firstChild, index + 1);
        return letter.getBoundingClientRect().toJSON();
      }),
    ),
  );
  assert(points.length === 2 && letters.length > 0);
  assert.deepEqual(points.filter((point) => letters.some((letter) => overlap(point, letter))), []);
});
