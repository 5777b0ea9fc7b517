// A practice case: its answers are kept, and come back on the next visit. The stylesheet hides what is still to come.
import { setText } from "../dom.js";
import { finish } from "../progress.js";
import { clearAnswer, showAnswer } from "../quiz.js";
import { t } from "../theme-strings.js";
import { answersTo, keepAnswers, scoreOf } from "./answers.js";

const restart = /** @type {HTMLElement} */ (document.querySelector("[data-restart]"));
const scoreLine = /** @type {HTMLElement} */ (document.querySelector(".score"));
const url = restart.dataset.restart ?? "";
/** A question has one for each GPU. */
const quizzes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".quiz")]);
const keyOf = (/** @type {HTMLElement} */ quiz) => quiz.dataset.key ?? "";

/**
 * @param {HTMLElement} quiz
 * @param {import("./answers.js").Answer} answer
 */
function record(quiz, answer) {
  keepAnswers(url, { [keyOf(quiz)]: answer, ...answersTo(url) });
  show();
}

function show() {
  const answers = answersTo(url);
  for (const quiz of quizzes.filter((each) => !each.matches(".answered"))) {
    const answer = answers[keyOf(quiz)];
    if (answer) showAnswer(quiz, quiz.querySelectorAll(".choice")[answer.choice ?? -1]);
  }
  const { answered, right, total } = scoreOf(url, [...new Set(quizzes.map(keyOf))]);
  const isFinished = total > 0 && answered === total;
  setText(scoreLine, isFinished ? t("case_score", { right, total }) : "");
  restart.hidden = !quizzes.some((quiz) => quiz.matches(".answered"));
  finish(url, isFinished);
}

for (const quiz of quizzes) {
  quiz.querySelectorAll(".choice").forEach((button, choice) => {
    button.addEventListener("click", () => record(quiz, { choice, isRight: button.hasAttribute("data-right") }));
  });
  quiz.querySelector("details")?.addEventListener("toggle", () => {
    if (quiz.matches(":not(.answered):has(details[open])")) record(quiz, { isRight: false });
  });
}

restart.addEventListener("click", () => {
  keepAnswers(url, {});
  quizzes.forEach(clearAnswer);
  show();
  document.querySelector("main")?.scrollIntoView();
  const first = quizzes.find((quiz) => quiz.checkVisibility())?.querySelector("button.choice");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
});

show();
