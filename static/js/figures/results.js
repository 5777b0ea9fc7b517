// The model's results, with the measured values beside them.

import { html } from "../dom.js";
import { t } from "../theme-strings.js";

/**
 * @param {Record<string, string>} results
 * @param {import("./types.js").FigureData} data
 * @param {{key: string, name: string} | undefined} gpu
 * @param {import("./types.js").Preset | undefined} preset The one whose settings are the present ones.
 */
export function drawResults(results, data, gpu, preset) {
  /** @param {import("./types.js").Preset | undefined} each */
  const measuredFor = (each) => (gpu && each?.captures[gpu.key]?.measured) ?? {};
  const measured = measuredFor(preset);
  // Rows stay as the reader leaves a preset, so that nothing shifts under a finger.
  const measurable = data.presets.flatMap((each) => Object.keys(measuredFor(each)));
  const compared = measurable.length > 0;
  const rows = [...new Set([...Object.keys(results), ...measurable])].map((name) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      cell("modelled", results[name]),
      compared && cell("measured", measured[name]),
    ),
  );
  const heading = html(
    "tr",
    {},
    html("td"),
    html("th", { scope: "col", class: "modelled" }, t("model")),
    compared && html("th", { scope: "col", class: "measured" }, t("measured_heading")),
  );

  let note = "";
  if (Object.keys(measured).length > 0) note = t("figure_measured", { gpu: gpu?.name });
  else if (compared) note = t("presets_measured", { gpu: gpu?.name });
  else if (data.gpus.length > 0) note = t("figure_elsewhere");
  else if (data.measurable) note = t("figure_unmeasured");
  if (preset && Object.keys(measured).length === 0 && Object.keys(preset.compiled).length > 0) {
    note += " These settings are the compiler's.";
  }
  return [
    html("table", {}, html("thead", {}, heading), html("tbody", {}, rows)),
    html("div", { class: "fig-note" }, note),
  ];
}

/**
 * @param {string} style
 * @param {string | undefined} text
 */
const cell = (style, text) => html("td", { class: text === undefined ? "absent" : style }, text ?? "–");
