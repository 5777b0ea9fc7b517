// Going through a scene one request, wavefront, cycle or instruction at a time. Nothing moves until asked.

import { button, html, setText } from "../dom.js";
import { t } from "../theme-strings.js";
import { clamp } from "./draw.js";

// A replay takes about this long, within limits on how long each step is held.
const REPLAY_MS = 8000;
const [SHORTEST_STEP_MS, LONGEST_STEP_MS] = [30, 800];

/** @param {(step: number) => void} go */
export function createStepper(go) {
  let [at, last, timer] = [0, 0, 0];
  const range = html("input", { type: "range", min: 0 });
  range.addEventListener("input", () => go(range.valueAsNumber));
  const back = button("‹", {}, () => go(at === 0 ? last : at - 1));
  const forward = button("›", {}, () => go(at === last ? 0 : at + 1));
  const account = html("span", { class: "fig-step", "aria-live": "polite" });
  const play = button(t("play"), {}, () => {
    if (timer) return pause();
    const interval = clamp(REPLAY_MS / last, SHORTEST_STEP_MS, LONGEST_STEP_MS);
    timer = window.setInterval(() => (at < last ? go(at + 1) : pause()), interval);
    play.textContent = t("pause");
    // A screen reader could not keep up.
    account.ariaLive = "off";
    if (at === last) at = 0;
    go(at + 1);
  });

  function pause() {
    clearInterval(timer);
    timer = 0;
    play.textContent = t("play");
    account.ariaLive = "polite";
  }

  const element = html("div", { class: "fig-stepper" }, play, back, range, forward, account);
  return {
    element,
    /**
     * @param {import("./types.js").Scene["steps"]} steps
     * @param {number} step
     */
    show(steps, step) {
      // Only the replay's own next step keeps it going.
      if (step !== at + 1) pause();
      [at, last] = [step, steps?.count ?? 0];
      element.hidden = !steps;
      if (!steps) return;
      range.max = String(last);
      range.value = String(at);
      range.ariaLabel = `Step through each ${steps.name}`;
      back.ariaLabel = `Previous ${steps.name}`;
      forward.ariaLabel = `Next ${steps.name}`;
      setText(account, at === 0 ? `${range.ariaLabel}.` : steps.describe(at));
    },
  };
}
