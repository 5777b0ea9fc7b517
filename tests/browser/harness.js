// Builds sites with the real binary and opens them in the Chromium on PATH.
//
//   const out = build(writeSite({ "content/a.md": "---\ntitle: A\n---\nText" }));
//   for (const base of BASES) {
//     test(`shows the page under ${base}`, async (t) => {
//       const page = await visit(t, await host(out, base), "a/");
//       await assertAccessible(page);
//       await assertFitsNarrowScreen(page);
//     });
//   }
//
// WARPBOOK names the binary; the default is what `cargo build` makes. WARPBOOK_BROWSER=firefox uses Firefox.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { IS_FIREFOX, borrowTab, returnTab } from "./tabs.js";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
export const BINARY =
  process.env.WARPBOOK ?? path.resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target", "debug/warpbook");

/** The options of a test that taps or turns scripts off. */
export const CHROMIUM_ONLY = { skip: IS_FIREFOX && "Firefox's driver can neither tap nor turn scripts off" };

/** The places a site must work from: a host's root, and a sub-path. */
export const BASES = ["/", "/courses/gpu/"];

const AXE = fs.readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "warpbook-browser-"));
const servers = [];

after(() => {
  for (const server of servers) server.close().closeAllConnections();
  fs.rmSync(scratch, { recursive: true });
});

/** Makes a site from `{path: text}` and the named files or folders of the project, and returns its root. */
export function writeSite(files, { borrow = [] } = {}) {
  const root = fs.mkdtempSync(path.join(scratch, "site-"));
  for (const name of borrow) fs.cpSync(path.join(PROJECT, name), path.join(root, name), { recursive: true });
  for (const [name, text] of Object.entries({ "site.yaml": "title: Test\n", ...files })) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
  return root;
}

/** Builds the site at `root`, which may be PROJECT, and returns the output folder. */
export function build(root) {
  const out = path.join(fs.mkdtempSync(path.join(scratch, "out-")), "public");
  execFileSync(BINARY, ["build", "--root", root, "--out", out], { stdio: "pipe", maxBuffer: 1 << 26 });
  return out;
}

/** Serves a folder on loopback as a static host would, and returns the site's URL. A browser may reuse what it fetched. */
export async function host(out, base = "/", { cacheControl = "max-age=600" } = {}) {
  const server = http.createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url, "http://localhost");
      assert(pathname.startsWith(base));
      const name = decodeURIComponent(pathname.slice(base.length)) + (pathname.endsWith("/") ? "index.html" : "");
      const body = await fs.promises.readFile(path.join(out, path.join("/", name)));
      response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream", "cache-control": cacheControl });
      response.end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  // A test that computes for a while would come back to a connection that is being closed as idle.
  server.keepAliveTimeout = 0;
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}${base}`;
}

/**
 * Opens `address` within `site`, as a reader who has never been there. The test fails if the page logs an error, throws,
 * or asks for anything outside the site. `expected` matches errors that the test provokes; other options are those of `borrowTab`.
 */
export async function visit(t, site, address = "", { expected, ...options } = {}) {
  const tab = await borrowTab(site + address, options);
  const context = tab.page.context();
  const faults = [];
  const listeners = Object.entries({
    weberror: (thrown) => faults.push(thrown.error().stack),
    console(message) {
      if (message.type() === "error") faults.push(`${message.text()} (${message.location().url})`);
    },
    // A route could stop such a request, but it would turn the cache off and delay every other request.
    request(request) {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(site)) faults.push(`a request left the site: ${url}`);
    },
  });
  for (const [event, listener] of listeners) context.on(event, listener);
  t.after(async () => {
    for (const [event, listener] of listeners) context.off(event, listener);
    await returnTab(tab, t);
    assert.deepEqual(faults.filter((fault) => !expected?.test(fault)), []);
  });
  await tab.page.goto(site + address);
  return tab.page;
}

/** Presses Back and waits for `address`. A page saves its history entry as it leaves, which `goBack` takes for arriving. */
export async function goBackTo(page, address) {
  await page.evaluate(() => history.back());
  await page.waitForURL(address, { waitUntil: "networkidle" });
}

/** Reloads the page as in a browser that is set to keep no data of its site. */
export async function blockStorage(page) {
  await page.addInitScript((blocked) => {
    if (location.origin !== blocked) return;
    const get = () => {
      throw new DOMException("Access is denied.", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  }, new URL(page.url()).origin);
  // Firefox reports an error for a script that a reload cuts short.
  await page.waitForLoadState("networkidle");
  await page.reload();
}

/** Asserts that axe-core finds no violation in the page as it stands, in the light theme and the dark. */
export async function assertAccessible(page, axeOptions = {}) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  // The themes differ only in colours, so any other rule would repeat its answer.
  for (const [colorScheme, rules] of Object.entries({ light: {}, dark: { runOnly: COLOUR_RULES } })) {
    const options = { resultTypes: ["violations"], ...rules, ...axeOptions };
    // Without motion, no colour is caught halfway through a transition.
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const violations = await page.evaluate(async (own) => (await window.axe.run(own)).violations, options);
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
    assert.deepEqual(found, [], `${page.url()} in the ${colorScheme} theme:\n${found.join("\n")}`);
  }
  await page.emulateMedia({ colorScheme: "light", reducedMotion: null });
}

/** Asserts that neither the page nor an open dialog scrolls sideways at 360 px. */
export async function assertFitsNarrowScreen(page) {
  const before = page.viewportSize();
  await page.setViewportSize({ width: 360, height: 740 });
  const tooWide = await page.evaluate(async () => {
    // A figure learns its width in one frame, and is drawn again in the next.
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    return [document.documentElement, ...document.querySelectorAll("dialog[open]")]
      .filter((box) => box.scrollWidth > box.clientWidth)
      .map((box) => `${box.localName} is ${box.scrollWidth} px wide`);
  });
  await page.setViewportSize(before);
  assert.deepEqual(tooWide, [], `${page.url()}: ${tooWide}`);
}

/** Presses Tab until a control has the focus, and fails if the keyboard cannot reach it. */
export async function tabTo(control) {
  // A locator would search the page again at every press.
  const target = await control.elementHandle();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    assert(presses < 200, `Tab does not reach ${control}`);
    await control.page().keyboard.press("Tab");
  }
}

/** Scrolls until an element is `top` pixels down the screen, and pauses there as a reader would. */
export function bringTo(page, selector, top) {
  return page.locator(selector).evaluate(async (element, wanted) => {
    dispatchEvent(new Event("wheel"));
    scrollBy({ top: element.getBoundingClientRect().top - wanted, behavior: "instant" });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 300)));
  }, top);
}

/** Asserts that an element is `top` pixels down the screen once the page has stopped loading. */
export async function assertStaysAt(page, selector, top) {
  await page.waitForLoadState("networkidle");
  const { y } = await page.locator(selector).boundingBox();
  assert(Math.abs(y - top) <= 2, `${selector} is at ${y}, not ${top}`);
}
