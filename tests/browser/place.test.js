// What a reader finds on coming back to a page, or on switching its GPU.

import assert from "node:assert/strict";
import { test } from "node:test";

import { OTHER_GPU, REAL_GPU, addOtherGpu, block, markdown, siteWithSamples } from "./fixtures.js";
import { assertStaysAt, blockStorage, bringTo, build, host, visit } from "./harness.js";

const paragraphs = (name) => Array.from({ length: 30 }, (_, n) => `${name} paragraph ${n}.`).join("\n\n");

const LESSON = markdown(
  { title: "Padding", experiment: "sample_transpose" },
  block("quiz", {
    question: "Which is faster?",
    options: [
      { text: "The padded tile", when: "padded.duration < tiled.duration", predicted: true },
      { text: "The plain tile", when: "padded.duration >= tiled.duration", why: "Look at its conflicts." },
    ],
  }),
  "> [!EXERCISE]\n> Why?",
  "> [!ANSWER]\n> Because of the banks.",
  block("measured", { metrics: ["duration"] }),
  block("figure", { model: "banks" }),
  paragraphs("Early"),
  block("figure", { model: "waves" }),
  "## The fix",
  "It takes `{ncu} padded.duration`. See [more](02-more.md), or [the end](#the-end).",
  paragraphs("Late"),
  "## The end",
);

const site = siteWithSamples({
  "content/lessons/01-padding.md": LESSON,
  "content/lessons/02-more.md": markdown({ title: "More" }, "The last lesson."),
});
const out = build(addOtherGpu(site, { padded: { "gpu__time_duration.sum": 10 } }));

// The place is hardest to keep when the figures' scripts arrive late.
const open = async (t, options) => visit(t, await host(out, "/", { cacheControl: "no-cache" }), "lessons/padding/", options);
const visible = (page, selector) => page.locator(selector).filter({ visible: true });

async function startFigures(page) {
  for (const figure of await page.locator("figure.model").all()) {
    await figure.scrollIntoViewIfNeeded();
    await figure.locator(".fig").waitFor();
  }
}

const RETURNS = {
  "a reload": (page) => page.reload(),
  "a reload with storage blocked": blockStorage,
  async Back(page) {
    await page.locator(".pager a").first().evaluate((link) => link.click());
    await page.waitForURL("**/more/");
    await page.goBack();
  },
};

for (const [how, comeBack] of Object.entries(RETURNS)) {
  for (const viewport of [{ width: 1280, height: 800 }, { width: 360, height: 640 }]) {
    test(`the same text is in view after ${how}, at ${viewport.width} px`, async (t) => {
      const page = await open(t, { viewport });
      await startFigures(page);
      // Just below a figure, far below one, and with little but a figure on the screen.
      for (const [selector, top] of [["#the-fix", 100], ["text=Late paragraph 9.", 200], ["#figure-2", -250]]) {
        await bringTo(page, selector, top);
        await comeBack(page);
        await assertStaysAt(page, selector, top);
      }
    });
  }
}

test("Back from a link within the page returns to the link", async (t) => {
  const page = await open(t);
  await startFigures(page);
  await bringTo(page, "#the-fix", 150);
  await page.locator(".prose").getByRole("link", { name: "the end", exact: true }).click();
  await page.waitForURL("**/#the-end");
  await page.goBack();
  await assertStaysAt(page, "#the-fix", 150);
});

test("a link to a heading below a figure shows the heading", async (t) => {
  const page = await visit(t, await host(out), "lessons/padding/#the-fix");
  await page.locator("#figure-2[data-ready]").waitFor();
  await assertStaysAt(page, "#the-fix", 80);
});

test("open answers and quiz choices outlive a GPU switch, a reload and Back", async (t) => {
  const page = await open(t);
  await visible(page, ".quiz").getByRole("button", { name: "The plain tile" }).click();
  await visible(page, ".answer summary").click();
  await visible(page, ".provenance summary").click();
  const switchGpu = (page) => page.getByRole("combobox", { name: "GPU" }).selectOption(OTHER_GPU.key);
  for (const act of [switchGpu, ...Object.values(RETURNS)]) {
    await act(page);
    await visible(page, '.choice[aria-pressed="true"]').getByText("The plain tile").waitFor();
    for (const details of [".quiz details", "details.answer", "details.provenance"]) await visible(page, `${details}[open]`).waitFor();
  }
});

test("an open triage case is still open after following its link and coming back", async (t) => {
  const page = await visit(t, await host(out), "why-is-my-kernel-slow/");
  const cases = page.locator("details.case");
  await cases.nth(3).locator("summary").click();
  await page.locator(".steps a").first().click();
  await page.waitForURL((url) => !url.pathname.includes("slow"));
  await page.goBack();
  await page.locator("details.case[open]").waitFor();
  assert.equal(await cases.evaluateAll((all) => all.findIndex(({ open }) => open)), 3);
});

test("the text stays in view when another GPU's version above it has another height", async (t) => {
  const page = await open(t, { viewport: { width: 1280, height: 800 } });
  await startFigures(page);
  // As in a browser that does not hold the text by itself.
  await page.addStyleTag({ content: `* { overflow-anchor: none } div[data-gpu="${OTHER_GPU.key}"] { padding: 50px }` });
  await bringTo(page, "#the-fix", 100);
  await page.getByRole("combobox", { name: "GPU" }).selectOption(OTHER_GPU.key);
  await assertStaysAt(page, "#the-fix", 100);
});

/** Chooses a GPU and a theme on a report, and asserts that the lesson has them. Returns whether the browser had kept the lesson. */
async function carryChoicesBack(t, keepsPages) {
  const page = await open(t, { keepsPages });
  await page.evaluate(() => (window.wasKept = true));
  await visible(page, "a.value").click();
  await page.waitForURL("**/reports/**");
  await page.getByRole("navigation", { name: "GPUs" }).getByRole("link", { name: OTHER_GPU.name }).click();
  await page.waitForURL(`**/${OTHER_GPU.key}/**`);
  await page.getByRole("button", { name: "light and dark" }).click();
  await page.evaluate(() => history.go(-2));
  await page.waitForURL("**/lessons/padding/", { waitUntil: "commit" });
  await page.waitForFunction((gpu) => document.documentElement.dataset.gpu === gpu, OTHER_GPU.key);
  assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), "dark");
  return page.evaluate(() => window.wasKept ?? false);
}

test("the GPU and theme chosen on a report carry back to a lesson that was loaded again", async (t) => {
  assert.equal(await carryChoicesBack(t, false), false);
});

test("the GPU and theme chosen on a report carry back to a lesson that was kept", async (t) => {
  // A browser may drop a page that it kept, and a busy Chromium sometimes does.
  for (let tries = 1; !(await carryChoicesBack(t, true)); tries++) assert(tries < 8, "the browser never kept the lesson");
});

test("a figure's link opens on the GPU that it was copied on, and a later choice stands", async (t) => {
  const page = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const gpu = page.getByRole("combobox", { name: "GPU" });
  await gpu.selectOption(OTHER_GPU.key);
  await startFigures(page);
  await page.locator("#figure-2").getByRole("button", { name: "Copy link" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  await gpu.selectOption(REAL_GPU.key);
  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await page.locator("#figure-2").getByText(`Measured on ${OTHER_GPU.name}`).waitFor();
  await gpu.selectOption(REAL_GPU.key);
  await page.reload();
  assert.equal(await gpu.inputValue(), REAL_GPU.key);
});

test("a finished course leads on", async (t) => {
  const page = await open(t);
  await page.locator("a[rel=next]").click();
  await page.waitForURL("**/more/");
  await page.getByRole("button", { name: "I have finished" }).click();
  assert.match(await page.locator("a[rel=next]").getAttribute("href"), /why-is-my-kernel-slow\/$/);
  for (const list of ["../", "../../"]) {
    await page.goto(new URL(list, page.url()).href);
    await page.getByRole("link", { name: /^Course finished/ }).click();
    await page.waitForURL("**/why-is-my-kernel-slow/");
    await page.goto(new URL("../lessons/more/", page.url()).href);
  }
});
