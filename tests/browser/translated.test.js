// A site's own strings reach the words that scripts write.

import assert from "node:assert/strict";
import { test } from "node:test";

import { block, markdown } from "./fixtures.js";
import { build, host, visit, writeSite } from "./harness.js";

const STRINGS = {
  search: "Suche",
  result_count: "Treffer: {count}",
  no_results: "<b>Nichts</b> zu „{query}“",
  kind_lesson: "Lektion",
  copy: 'Kopieren"</script>$&',
  reset: "Zurücksetzen",
  continue_course: "Weiter: {finished}/{total}",
};
const out = build(
  writeSite({
    "templates/strings.yaml": JSON.stringify(STRINGS),
    "content/lessons/1-banks.md": markdown({ title: "Banks" }, "```sh\nncu ./app\n```", block("figure", { model: "banks" })),
    "content/lessons/2-zebra.md": markdown({ title: "Zebra" }, "Text."),
  }),
);

test("search speaks the site's language, and a query stays text", async (t) => {
  const page = await visit(t, await host(out));
  await page.getByRole("button", { name: "Suche" }).click();
  const field = page.getByRole("combobox", { name: "Suche" });
  await field.fill("zebra");
  // The site gives only the plural, so the English singular must not show.
  await page.getByText("Treffer: 1", { exact: true }).waitFor();
  assert.equal(await page.locator(".search-kind").textContent(), "Lektion");
  await field.fill("xqz$&{query}");
  await page.getByText("<b>Nichts</b> zu „xqz$&{query}“", { exact: true }).waitFor();
});

test("so do buttons and progress, and a string that the site leaves out stays English", async (t) => {
  const site = await host(out);
  const page = await visit(t, site, "lessons/banks/");
  assert.equal(await page.locator(".copy").textContent(), STRINGS.copy);
  for (const name of ["Zurücksetzen", "Copy link"]) await page.getByRole("button", { name, exact: true }).waitFor();
  await page.getByRole("button", { name: "I have finished" }).click();
  await page.goto(site);
  await page.getByRole("link", { name: "Weiter: 1/2" }).waitFor();
});
