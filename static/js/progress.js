// Which lessons and cases the reader has finished, kept in this browser only.
import { recall, remember } from "./storage.js";
import { t } from "./theme-strings.js";

export function showProgress() {
  const button = document.querySelector("button[data-finish]");
  if (button instanceof HTMLElement) {
    const lesson = button.dataset.finish ?? "";
    button.addEventListener("click", () => finish(lesson, !isFinished(lesson)));
    document.querySelector(".pager [rel=next]")?.addEventListener("click", () => finish(lesson, true));
  }
  // A page that the Back button restores runs no script again.
  addEventListener("pageshow", paint);
  paint();
}

/** @param {string | undefined} lesson */
function isFinished(lesson) {
  return recall(`finished:${lesson}`) === "true";
}

/**
 * @param {string} lesson
 * @param {boolean} finished
 */
export function finish(lesson, finished) {
  remember(`finished:${lesson}`, String(finished));
  paint();
}

function paint() {
  const lessons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-lesson]")]);
  const left = lessons.filter((item) => !item.classList.toggle("done", isFinished(item.dataset.lesson)));

  const button = document.querySelector("button[data-finish]");
  if (button instanceof HTMLElement) button.ariaPressed = String(isFinished(button.dataset.finish));

  const start = document.querySelector("a[data-continue]");
  if (start instanceof HTMLAnchorElement && lessons.length > 0) leadOn(start, left[0], lessons.length - left.length, lessons.length);
}

/**
 * Points the course's main button at the next lesson, or past the course when none is left.
 * @param {HTMLAnchorElement} button
 * @param {HTMLElement | undefined} next
 * @param {number} finished
 * @param {number} total
 */
function leadOn(button, next, finished, total) {
  const { afterwards, afterwardsTitle } = button.dataset;
  button.dataset.label ??= button.textContent ?? "";
  button.href = next?.querySelector("a")?.href ?? afterwards ?? button.href;
  const onwards = afterwards ? t("afterwards", { title: afterwardsTitle }) : t("read_again");
  if (finished === 0) button.textContent = button.dataset.label;
  else if (next) button.textContent = t("continue_course", { finished, total });
  else button.textContent = `${t("course_finished", { course: button.dataset.continue || t("course") })} ${onwards}`;
}
