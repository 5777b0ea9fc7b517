// The list of cases: the reader's score in each, and the lessons that their mistakes point to.
import { html, setText } from "../dom.js";
import { t } from "../theme-strings.js";
import { answersTo, scoreOf } from "./answers.js";

/** @typedef {{url: string, title: string, number: number}} Lesson */
/** By the URL of their case. @typedef {Record<string, {key: string, lesson: Lesson | null}[]>} Questions */

/** @type {Questions} */
const questions = JSON.parse(document.getElementById("practice-questions")?.textContent ?? "{}");
const review = /** @type {HTMLElement} */ (document.querySelector(".review"));

function showScores() {
  for (const tag of document.querySelectorAll("[data-lesson] .score")) {
    const url = tag.closest("li")?.dataset.lesson ?? "";
    const { answered, right, total } = scoreOf(url, questions[url].map(({ key }) => key));
    if (answered === 0) setText(tag, "");
    else setText(tag, answered < total ? t("score_answered", { answered, total }) : t("score_right", { right, total }));
  }
}

/** The lesson with the most mistakes comes first, and of two with as many, the earlier. */
function showLessons() {
  const missed = Object.entries(questions).flatMap(([url, asked]) => {
    const answers = answersTo(url);
    return asked.flatMap(({ key, lesson }) => (lesson && answers[key]?.isRight === false ? lesson : []));
  });
  const lessons = [...new Map(missed.map((lesson) => [lesson.url, lesson])).values()]
    .map((lesson) => ({ ...lesson, mistakes: missed.filter(({ url }) => url === lesson.url).length }))
    .sort((a, b) => b.mistakes - a.mistakes || a.number - b.number);
  const items = lessons.map(({ url, title, number, mistakes }) =>
    html(
      "li",
      {},
      html("a", { href: new URL(`../../${url}`, import.meta.url).href }, `${t("lesson_number", { number })}: ${title}`),
      ` (${t("mistake_count", { count: mistakes })})`,
    ),
  );
  review.querySelector("ul")?.replaceChildren(...items);
  review.hidden = items.length === 0;
}

function show() {
  showScores();
  showLessons();
}

// A page that the Back button restores runs no script again.
addEventListener("pageshow", show);
show();
