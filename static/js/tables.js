import { t } from "./theme-strings.js";

/**
 * Marks each table that is wider than its box, since a phone shows no scroll bar.
 * @param {ParentNode} within
 */
export function markWideTables(within = document) {
  /** @param {Element} box */
  const mark = (box) => box.classList.toggle("overflows", box.scrollWidth > box.clientWidth + 1);
  // The mark changes the height, which an observer must not do within its own callback.
  const observer = new ResizeObserver((entries) => requestAnimationFrame(() => entries.forEach(({ target }) => mark(target))));
  for (const box of within.querySelectorAll(".table-scroll")) {
    box.setAttribute("data-hint", t("scroll_sideways"));
    mark(box);
    observer.observe(box);
  }
}
