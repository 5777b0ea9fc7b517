// Starts the browser and lends its tabs to tests. A new tab needs a new process, which costs more than most tests.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";

import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.WARPBOOK_BROWSER === "firefox";

const VIEWPORT = { width: 1280, height: 720 };

/** By whether they keep pages for the Back button. */
const browsers = new Map();
/** The tabs of tests that have passed, each in a profile of its own. */
const free = new Set();

after(async () => {
  for (const browser of browsers.values()) await (await browser).close();
});

/**
 * A blank tab whose profile has never opened the origin of `url`, and so has no storage or cache for it.
 * `keepsPages` turns on the back/forward cache; other options are those of Playwright's `newContext`.
 */
export async function borrowTab(url, { keepsPages = false, viewport = VIEWPORT, ...options }) {
  const kind = JSON.stringify([keepsPages, options]);
  const { origin } = new URL(url);
  const tab = [...free].find((it) => it.kind === kind && !it.origins.has(origin));
  if (!tab) return { kind, origins: new Set([origin]), page: await openPage(keepsPages, { viewport, ...options }) };
  free.delete(tab);
  tab.origins.add(origin);
  await tab.page.setViewportSize(viewport);
  return tab;
}

/** Undoes what a test may have left in a tab. After a failure that could be anything, so the tab is closed. */
export async function returnTab(tab, { passed }) {
  const { page } = tab;
  if (!passed) return page.context().close();
  await page.goto("about:blank");
  for (const owner of [page, page.context()]) await owner.unrouteAll({ behavior: "ignoreErrors" });
  await page.mouse.move(0, 0);
  free.add(tab);
}

async function openPage(keepsPages, options) {
  if (!browsers.has(keepsPages)) browsers.set(keepsPages, launch(keepsPages));
  const context = await (await browsers.get(keepsPages)).newContext(options);
  context.setDefaultTimeout(20_000);
  return context.newPage();
}

function launch(keepsPages) {
  if (IS_FIREFOX) return launchFirefox(keepsPages);
  const off = ["gpu", "quic", "background-networking", "component-update", "sync"];
  return chromium.launch({
    // The shell has the same engine and no interface of its own, so a page costs half as much to open.
    executablePath: onPath(["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]),
    args: [
      ...off.map((feature) => `--disable-${feature}`),
      // No page here lives long enough for optimised JavaScript to repay its compiling.
      "--js-flags=--max-opt=1",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ...(keepsPages ? ["--enable-bfcache"] : []),
    ],
    ignoreDefaultArgs: keepsPages ? ["--disable-back-forward-cache"] : [],
  });
}

/** Playwright is pinned to 1.64, since later versions open every profile with a command that Firefox ESR lacks. */
function launchFirefox(keepsPages) {
  return firefox.launch({
    // This channel drives a stock Firefox through WebDriver BiDi, where the default needs Playwright's own build.
    channel: "moz-firefox",
    executablePath: onPath(["firefox-esr", "firefox"]),
    firefoxUserPrefs: keepsPages ? {} : { "browser.sessionhistory.max_total_viewers": 0 },
  });
}

function onPath(names) {
  const candidates = process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name)));
  const found = candidates.find((candidate) => fs.existsSync(candidate));
  assert(found, `these tests need ${names[0]} on PATH`);
  return found;
}
