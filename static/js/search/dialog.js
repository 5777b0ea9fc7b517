// The search dialog: a combobox over the results, and the decoder when the query is a metric's name.

import { VERBATIM, html, loadStyles } from "../dom.js";
import { t } from "../theme-strings.js";
import { decode } from "./decoder.js";
import { decoderView } from "./decoder-view.js";
import { MAX_QUERY_LENGTH, search } from "./search.js";
import { Store } from "./store.js";

const ROOT = new URL("../../", import.meta.url);
const RESULTS_AT_A_TIME = 8;
/** Few enough to leave the decoder in sight below them. */
const RESULTS_FOR_A_METRIC = 2;
const HINT = t("search_hint");

const input = html("input", {
  type: "search",
  role: "combobox",
  "aria-label": t("search"),
  "aria-controls": "search-results",
  "aria-autocomplete": "list",
  "aria-expanded": "false",
  placeholder: t("search"),
  enterkeyhint: "go",
  maxlength: String(MAX_QUERY_LENGTH),
  ...VERBATIM,
});
const closeButton = html("button", { type: "button" }, t("close"));
const status = html("p", { class: "search-status", role: "status" }, HINT);
const list = html("div", { id: "search-results", role: "listbox", "aria-label": t("search_results") });
const moreButton = html("button", { type: "button", class: "search-more", hidden: "" }, t("more_results"));
const decoded = html("div");
const body = html("div", { class: "search-body", role: "group", "aria-label": t("search_answers"), tabindex: "0" });
const dialog = html("dialog", { class: "search-dialog", "aria-label": t("search") });

/** @type {Promise<Store> | undefined} */
let store;
/** Counts searches, so that a slow answer never replaces a newer one. */
let latest = 0;
let shown = Promise.resolve();
let selected = 0;
/** @type {Promise<void> | undefined} */
let styled;

assemble();

/**
 * The last query stays, selected so that typing replaces it.
 * @param {string} [begun] The start of a new query, to go on from.
 */
export function open(begun) {
  styled ??= applyStyles();
  if (!dialog.open) dialog.showModal();
  input.focus();
  if (begun) input.value = begun;
  else input.select();
  shown = update();
}

/** The dialog takes keys at once, and shows when its styles have come. It works without them, and asks again next time. */
async function applyStyles() {
  dialog.style.opacity = "0";
  await loadStyles("search").catch(() => (styled = undefined));
  dialog.style.removeProperty("opacity");
}

function assemble() {
  body.append(status, list, moreButton, decoded);
  dialog.append(html("div", { class: "search-bar" }, input, closeButton), body);
  document.body.append(dialog);

  input.addEventListener("input", () => (shown = update()));
  input.addEventListener("keydown", onKey);
  closeButton.addEventListener("click", () => dialog.close());
  moreButton.addEventListener("click", async () => {
    const first = list.children.length;
    input.focus();
    shown = update(first + RESULTS_AT_A_TIME);
    if (await answered()) select(first);
  });
  list.addEventListener("click", (event) => {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!opensElsewhere) dialog.close();
  });
  // The dialog has no padding, so only a press on the backdrop has it as the target.
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog) dialog.close();
  });
}

/** @param {KeyboardEvent} event */
async function onKey(event) {
  if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
  event.preventDefault();
  if (event.key === "Escape") return dialog.close();
  if (!(await answered())) return;
  const count = list.children.length;
  if (count === 0) return;
  if (event.key === "Enter") /** @type {HTMLElement} */ (list.children[selected]).click();
  else select((selected + (event.key === "ArrowDown" ? 1 : count - 1)) % count);
}

/** Waits for the search under way. False if the reader has meanwhile typed on or closed the dialog. */
async function answered() {
  const turn = latest;
  await shown;
  return turn === latest && dialog.open;
}

/** @param {number} [limit] */
async function update(limit) {
  const turn = ++latest;
  const query = input.value.slice(0, MAX_QUERY_LENGTH);
  const metric = decode(query);
  list.setAttribute("aria-busy", "true");
  const { results, more, message } = await answer(query, limit ?? (metric ? RESULTS_FOR_A_METRIC : RESULTS_AT_A_TIME));
  if (turn !== latest) return;
  list.removeAttribute("aria-busy");
  list.replaceChildren(...results.map(resultView));
  list.hidden = results.length === 0;
  moreButton.hidden = !more;
  status.textContent = message;
  decoded.replaceChildren(metric ? decoderView(metric) : "");
  input.setAttribute("aria-expanded", String(results.length > 0));
  select(0);
  body.scrollTop = 0;
}

/**
 * @param {string} query
 * @param {number} limit
 */
async function answer(query, limit) {
  try {
    const opened = await (store ??= Store.open(ROOT));
    if (!query.trim()) return { results: [], more: false, message: HINT };
    const { results, more } = await search(opened, query, limit);
    const count = results.length;
    const message = count === 0 ? t("no_results", { query: query.trim() }) : more ? t("best_results", { count }) : t("result_count", { count });
    return { results, more, message };
  } catch {
    // The next key tries afresh, which also picks up an index that was rebuilt meanwhile.
    store = undefined;
    return { results: [], more: false, message: t("index_failed") };
  }
}

/** @param {number} index */
function select(index) {
  selected = index;
  [...list.children].forEach((option, n) => option.setAttribute("aria-selected", String(n === index)));
  const option = list.children[index];
  if (option) input.setAttribute("aria-activedescendant", option.id);
  else input.removeAttribute("aria-activedescendant");
  option?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {import("./search.js").Result} result
 * @param {number} index
 */
function resultView({ url, title, kind, heading, excerpt }, index) {
  const place = html("span", { class: "search-place" }, html("strong", {}, title), heading && ` › ${heading}`);
  const pieces = excerpt.map(({ text, hit }) => (hit ? html("mark", {}, text) : text));
  return html(
    "a",
    { id: `search-result-${index}`, role: "option", tabindex: "-1", href: new URL(`./${url}`, ROOT).href },
    place,
    html("span", { class: "search-kind" }, t(`kind_${kind.toLowerCase()}`)),
    html("span", { class: "search-excerpt" }, ...pieces),
  );
}
