// Opens search, whose code is fetched on first use.
import { button, html } from "./dom.js";
import { t } from "./theme-strings.js";

/** @type {typeof import("./search/dialog.js") | undefined} */
let dialog;
let [loading, hasFailed] = [false, false];
/** What the reader typed while the code was on its way. */
let begun = "";

const notice = html(
  "p",
  { class: "search-failure", role: "alert" },
  `${t("search_failed")} `,
  button(t("try_again"), { class: "button" }, open),
);

export function startSearch() {
  const buttons = document.querySelectorAll("[data-search]");
  if (!buttons.length) return;
  buttons.forEach((each) => each.addEventListener("click", open));
  document.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey;
    const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (event.key === "Escape") notice.remove();
    if (modified ? event.key.toLowerCase() === "k" : event.key === "/" && !typing) {
      event.preventDefault();
      open();
    }
  });

  const { warpbookSearch, ...others } = history.state ?? {};
  if (warpbookSearch === undefined) return;
  history.replaceState(others, "");
  begun = warpbookSearch;
  open();
}

async function open() {
  if (dialog) return dialog.open();
  if (loading) return;
  notice.remove();
  loading = true;
  try {
    dialog = await takingKeys(import("./search/dialog.js"));
    dialog.open(begun);
  } catch {
    if (hasFailed && (await isOnline())) reloadAndOpen();
    else document.body.append(notice);
    hasFailed = true;
  }
  loading = false;
}

/**
 * Keeps what is typed or pasted until `wait` settles.
 * @template Result
 * @param {Promise<Result>} wait
 */
function takingKeys(wait) {
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = html("input", { class: "visually-hidden", "aria-label": t("search") });
  field.style.cssText = "position: fixed; top: 0";
  document.body.append(field);
  field.focus();
  return wait.finally(() => {
    begun = field.value || begun;
    field.remove();
    opener?.focus({ preventScroll: true });
  });
}

const isOnline = () => fetch(import.meta.url, { cache: "no-store" }).then(({ ok }) => ok, () => false);

/** A browser may never ask again for a module that failed once. The reader's place outlives the reload. */
function reloadAndOpen() {
  history.replaceState({ ...history.state, warpbookSearch: begun }, "");
  location.reload();
}
