// The WebAssembly module must say what the command line says, about every sample.
// WARPBOOK_REBUILT_WASM names a second module to test beside the committed one, unless their bytes are the same.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { ask } from "../../static/js/explain/module.js";
import { BINARY, PROJECT } from "../browser/harness.js";

const SHARED = path.join(PROJECT, "../shared");
const skip = !fs.existsSync(SHARED) && "../shared is absent";
const committed = fs.readFileSync(path.join(PROJECT, "static/js/explain/report.wasm"));
const rebuilt = process.env.WARPBOOK_REBUILT_WASM ? fs.readFileSync(process.env.WARPBOOK_REBUILT_WASM) : committed;
const modules = (rebuilt.equals(committed) ? [committed] : [committed, rebuilt]).map((bytes) => new WebAssembly.Module(bytes));

function samples(folder) {
  const entries = fs.readdirSync(path.join(SHARED, folder), { recursive: true, withFileTypes: true });
  return entries.filter((it) => it.isFile()).map((it) => path.relative(SHARED, path.join(it.parentPath, it.name))).sort();
}

/** Returns whether the command succeeded. */
async function assertSame(names, options) {
  const native = spawnSync(BINARY, [...options, "--format", "json", ...names], { cwd: SHARED, encoding: "utf8", maxBuffer: 1 << 28 });
  const inputs = names.map((name) => ({ name, file: new Blob([fs.readFileSync(path.join(SHARED, name))]) }));
  for (const module of modules) {
    const { text, error } = await ask(module, { inputs, format: "json", root: "", pages: [], limit: Infinity }, () => {});
    if (native.status === 0) assert(text === native.stdout, `${names}: ${error ?? "the JSON differs"}`);
    else assert(error && native.stderr.includes(error), `${names}: ${error}\n${native.stderr}`);
  }
  return native.status === 0;
}

test("explain gives the same JSON, or the same error, for every sample", { skip }, async (t) => {
  const names = ["public-reports", "ncu-samples", "inputs"].flatMap(samples);
  let read = 0;
  for (const name of names) read += await assertSame([name], ["explain", "--no-sass"]);
  t.diagnostic(`${read} of ${names.length} files are reports`);
  assert(read > 100);
});

test("compare gives the same for neighbouring reports of each set", { skip }, async () => {
  const names = samples("public-reports");
  let compared = 0;
  for (const [n, name] of names.entries()) {
    if (path.dirname(names[n + 1] ?? "") === path.dirname(name)) compared += await assertSame([name, names[n + 1]], ["compare"]);
  }
  assert(compared > 40);
});
