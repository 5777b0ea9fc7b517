// Turns a figure's plain fallback into its interactive model.

import { copyButton } from "../copy.js";
import { button, html, loadStyles, setText } from "../dom.js";
import { holdInPlace, keepPlace } from "../place.js";
import { t } from "../theme-strings.js";
import { createControls } from "./controls.js";
import { list } from "./format.js";
import { ExpressionError } from "./models/integers.js";
import { drawResults } from "./results.js";
import { createStage } from "./stage.js";
import { activePreset, applies, fromQuery, initialState, settingsOf, toQuery, withChanges } from "./state.js";
import { createStepper } from "./stepper.js";
import { limitsOf } from "./typed.js";

/** @typedef {import("./types.js").FigureData} FigureData */
/** @typedef {import("./types.js").Scene} Scene */
/** @typedef {import("./state.js").State} State */
/** @typedef {(settings: import("./types.js").Settings, context: import("./types.js").Context) => Scene} View */

/**
 * If anything fails to load, the fallback stays.
 * @param {HTMLElement} element A `figure.model`.
 */
export async function mount(element) {
  const source = element.querySelector('script[type="application/json"]');
  if (!source) return;
  source.remove();
  const [view] = await Promise.all([import(`./views/${element.dataset.model}.js`), stylesheet]);
  const figure = new Figure(element, JSON.parse(source.textContent ?? ""), view.describe);
  keepPlace(() => figure.start());
}

const stylesheet = loadStyles("figures");

// Browsers limit how often the address may change, and a slider would pass that limit.
const ADDRESS_DELAY_MS = 150;

class Figure {
  /** The last scene that could be drawn; it stays, dimmed, while a field is at fault. @type {Scene | undefined} */
  scene;
  addressTimer = 0;

  /**
   * @param {HTMLElement} element
   * @param {FigureData} data
   * @param {View} view
   */
  constructor(element, data, view) {
    this.element = element;
    this.data = data;
    this.view = view;
    this.state = fromQuery(data, new URLSearchParams(location.search));

    /** @type {(changes: import("./types.js").Settings, refused?: Record<string, string>) => void} */
    const change = (changes, refused) => {
      const state = withChanges(data, this.state, this.gpuKey, changes);
      this.go({ ...state, refused: { ...state.refused, ...refused } });
    };
    this.stage = createStage(change);
    this.controls = createControls(data, change);
    this.stepper = createStepper((step) => this.go({ ...this.state, step }, () => this.showStep()));
    this.presets = data.presets.map(({ label }, preset) =>
      button(label, {}, () => this.go({ ...initialState(data), preset })),
    );
    this.results = html("div", { class: "fig-results" });
    this.sentence = html("div", { class: "fig-sentence", role: "status" });
  }

  /** A link cannot lead to a figure of the reader's own report, and the address must hold nothing of it. */
  get isLinkable() {
    return !this.element.closest("[data-no-links]");
  }

  get gpuKey() {
    return document.documentElement.dataset.gpu ?? this.data.gpus[0]?.key ?? "";
  }

  get gpu() {
    return this.data.gpus.find(({ key }) => key === this.gpuKey);
  }

  start() {
    const reset = button(t("reset"), { class: "fig-action" }, () => this.go(initialState(this.data)));
    const share = copyButton(t("copy_link"), "fig-action", () => this.link().href, () => this.showLinkInAddress());
    const title = html("span", { class: "fig-title" }, this.data.title);
    const body = html(
      "div",
      { class: "fig" },
      html("div", { class: "fig-head" }, html("span", { class: "fig-badge" }, t("model")), title, this.isLinkable && share, reset),
      this.presets.length > 0 && html("div", { class: "fig-presets", role: "group", "aria-label": t("presets") }, this.presets),
      html(
        "div",
        { class: "fig-body" },
        this.stage.element,
        this.stepper.element,
        html("div", { class: "fig-panel" }, this.controls.element, this.results, this.sentence),
      ),
    );
    this.element.querySelector(".model-fallback")?.remove();
    this.element.prepend(body);
    // Should a link hold a faulty expression, the author's own scene shows beside it.
    if (Object.keys(this.state.changes).length > 0) this.describe(initialState(this.data));
    this.show();
    document.addEventListener("gpuchange", () => this.show());
    // Going back within the page brings an older address, but leaves the figure as it is.
    addEventListener("popstate", () => this.updateAddress());
    this.element.dataset.ready = "";
  }

  /**
   * @param {State} state
   * @param {() => void} show Redraws what may have changed.
   */
  go(state, show = () => this.show()) {
    this.state = state;
    // What is under the reader's finger stays there, even if the drawing above it changes height.
    holdInPlace(this.element.querySelector(".fig-control:focus-within, .fig-stepper:focus-within"), show);
    clearTimeout(this.addressTimer);
    this.addressTimer = window.setTimeout(() => this.updateAddress(), ADDRESS_DELAY_MS);
  }

  show() {
    const { data, state, gpuKey } = this;
    const settings = settingsOf(data, state, gpuKey);
    const faults = this.describe(state);
    const faulty = data.settings.filter(({ name }) => name in faults).map(({ label }) => `“${label}”`);
    const active = faulty.length > 0 ? undefined : activePreset(data, state, gpuKey);

    this.presets.forEach((each, preset) => {
      each.ariaPressed = String(preset === active);
      each.classList.toggle("has-capture", gpuKey in data.presets[preset].captures);
    });
    this.controls.show(settings, this.scene, state.refused, faults);
    for (const part of [this.stage.element, this.stepper.element, this.results]) part.inert = faulty.length > 0;
    setText(this.sentence, faulty.length > 0 ? `There is no result until you correct ${list(faulty)}.` : (this.scene?.sentence ?? ""));
    if (!this.scene) return;
    this.showStep();
    const preset = active === undefined ? undefined : data.presets[active];
    this.results.replaceChildren(...drawResults(this.scene.results, data, this.gpu, preset));
  }

  /**
   * Runs the model for a new scene, and returns what is wrong with each setting that is at fault.
   * @param {State} state
   * @returns {Record<string, string>}
   */
  describe(state) {
    const { data, gpuKey } = this;
    const settings = settingsOf(data, state, gpuKey);
    const active = activePreset(data, state, gpuKey);
    const points = data.presets.flatMap(({ label, captures }, preset) =>
      captures[gpuKey] ? [{ label, active: preset === active, facts: captures[gpuKey].facts }] : [],
    );
    const shown = data.settings.filter((setting) => applies(data, setting, settings));
    const faults = shown.filter(({ name }) => name in state.refused).map((setting) => [setting.name, limitsOf(setting)]);
    try {
      this.scene = this.view(settings, { data, gpuName: this.gpu?.name, points });
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      faults.push(...shown.filter(({ kind }) => kind === "expression").map(({ name }) => [name, error.message]));
    }
    return Object.fromEntries(faults);
  }

  /** Leaves the model alone: the scheduler's can take longer to run than a replay holds a step. */
  showStep() {
    const { scene, state } = this;
    if (!scene) return;
    state.step = Math.min(state.step, scene.steps?.count ?? 0);
    this.stage.show(scene, state.step);
    this.stepper.show(scene.steps, state.step);
  }

  /** An address that opens at this figure as it stands, on the same GPU. */
  link() {
    const query = new URLSearchParams(toQuery(this.data, this.state));
    if (this.data.gpus.length > 1) query.set("gpu", this.gpuKey);
    return Object.assign(new URL(location.href), { search: query.toString(), hash: this.data.id });
  }

  showLinkInAddress() {
    history.replaceState(history.state, "", this.link());
    return t("link_in_address");
  }

  updateAddress() {
    if (!this.isLinkable) return;
    const address = new URL(location.href);
    const others = [...address.searchParams].filter(([key]) => !key.startsWith(`${this.data.id}.`));
    address.search = new URLSearchParams([...others, ...toQuery(this.data, this.state)]).toString();
    history.replaceState(history.state, "", address);
  }
}
