// The two roofs on logarithmic axes, a movable intensity, and the measured variants.

import { svg } from "../../dom.js";
import { WIDE, axes, canvas, clamp, dot, label, letterAreas, line, logarithmic, measuredPoints } from "../draw.js";
import { faithfully, percent, prefixed } from "../format.js";
import { roofline } from "../models/roofline.js";
import { upTo } from "../models/warp.js";

/** @typedef {import("../models/roofline.js").Roofs} Roofs */
/** @typedef {{label: string, active: boolean, intensity: number, rate: number}} Point */

/**
 * @param {{intensity: number, precision: "fp32" | "fp64"}} settings
 * @param {import("../types.js").Context} context
 * @returns {import("../types.js").Scene}
 */
export function describe({ intensity, precision }, { points: variants, gpuName }) {
  const { rate, peak, example } = PRECISIONS[precision];
  // Clocks, and so roofs, differ a little between captures: the chosen variant's come first.
  const facts = [...variants.filter(({ active }) => active), ...variants]
    .map((variant) => variant.facts)
    .find((each) => each[peak] > 0 && each.peak_dram_bandwidth > 0);
  const roofs = facts ? { peak: facts[peak], bandwidth: facts.peak_dram_bandwidth } : example;
  // A measured point under example roofs would read as a measured share of them.
  const points = (facts ? variants : [])
    .map(({ facts: own, ...point }) => ({ ...point, rate: own[rate], intensity: own[rate] / own.dram_bandwidth }))
    .filter((point) => point.rate > 0 && Number.isFinite(point.intensity));
  const { ridge, attainable, memoryBound } = roofline(intensity, roofs);

  const [intensityText, ridgeText] = faithfully([intensity, ridge], (own, turn) => Math.sign(own - turn));
  const limit = memoryBound
    ? `left of the ridge at ${ridgeText}: DRAM allows at most ${flops(attainable)}, ${percent((100 * attainable) / roofs.peak)} of the arithmetic peak`
    : `${intensity === ridge ? "on" : "right of"} the ridge at ${ridgeText}: arithmetic is the limit, at ${flops(attainable)}`;
  const chosen = variants.find(({ active }) => active);
  const point = points.find(({ active }) => active);
  let remark = "";
  if (point) remark = ` The measured kernel reaches ${percent((100 * point.rate) / roofline(point.intensity, roofs).attainable)} of its roof.`;
  else if (chosen) remark = ` The capture ${lack(chosen.facts, precision)}, so this kernel has no point.`;
  const sentence = `${facts ? "" : "With these example roofs, "}${intensityText} FLOP per byte is ${limit}.${remark}`;
  const title = facts ? `Roofs of the ${gpuName}` : "Example roofs: not a real GPU";
  /** @type {[string, string][]} */
  const measured = points.length > 0 ? [["measured round", `Measured on ${gpuName}`]] : [];
  return {
    sentence,
    results: {
      "FLOP per byte": intensityText,
      "Arithmetic rate": `≤ ${flops(attainable)}`,
      "DRAM traffic": `≤ ${prefixed(attainable / intensity, "B/s")}`,
      "Roof above it": memoryBound ? "DRAM" : precision.toUpperCase(),
    },
    legend: [["handle round", "The best possible at this intensity; drag it"], ...measured],
    drag(x, _y, width) {
      const area = plotArea(width);
      const share = clamp((x - area.x) / area.width, 0, 1);
      return { intensity: Number((LOWEST * (HIGHEST / LOWEST) ** share).toPrecision(2)) };
    },
    draw: ({ width }) => [draw({ intensity, roofs, points, title, real: facts !== undefined }, width, sentence)],
  };
}

/** The metrics that give each precision's points and roof, and the roofs to draw with no capture. */
const PRECISIONS = {
  fp32: { rate: "flops", peak: "peak_flops", example: { peak: 10e12, bandwidth: 1e12 } },
  fp64: { rate: "fp64_flops", peak: "peak_fp64_flops", example: { peak: 1e12, bandwidth: 1e12 } },
};
const [LOWEST, HIGHEST] = [0.01, 1000];
/** Pixels from a roof to the middle of its name. */
const ABOVE_ROOF = 16;

/** @param {number} value */
const flops = (value) => prefixed(value, "FLOP/s");

/** @param {number} width */
const plotArea = (width) => ({ x: 42, y: 28, width: width - 58, height: 250 });

/**
 * Why a capture gives no point. A missing value is not a zero.
 * @param {Record<string, number>} facts
 * @param {"fp32" | "fp64"} precision
 */
function lack(facts, precision) {
  const needed = { [PRECISIONS[precision].rate]: `${precision.toUpperCase()} arithmetic`, dram_bandwidth: "DRAM traffic" };
  for (const [name, words] of Object.entries(needed)) {
    if (!(name in facts)) return `did not measure ${words}`;
    if (facts[name] === 0) return `shows no ${words}`;
  }
  return "did not measure the roofs";
}

/** @param {Point} point */
function nameOf({ label: name, intensity }) {
  if (intensity < LOWEST) return `${name} (← off the scale)`;
  return intensity > HIGHEST ? `${name} (off the scale →)` : name;
}

/**
 * @param {{intensity: number, roofs: Roofs, points: Point[], title: string, real: boolean}} plot
 * @param {number} width
 * @param {string} description
 */
function draw({ intensity, roofs, points, title, real }, width, description) {
  const area = plotArea(width);
  const { ridge, attainable, memoryBound } = roofline(intensity, roofs);
  const lowest = Math.floor(Math.log10(Math.min(LOWEST * roofs.bandwidth, ...points.map(({ rate }) => rate))));
  const decades = upTo(Math.floor(Math.log10(roofs.peak * 3)) - lowest + 1).map((decade) => 10 ** (lowest + decade));
  const [right, bottom] = [area.x + area.width, area.y + area.height];
  const x = logarithmic([LOWEST, HIGHEST], [area.x, right]);
  const y = logarithmic([decades[0], roofs.peak * 3], [bottom, area.y]);
  const roof = [[area.x, y(LOWEST * roofs.bandwidth)], [x(ridge), y(roofs.peak)], [right, y(roofs.peak)]];
  const style = real ? "measured" : "modelled";

  const [slopeName, peakName] = [`DRAM ${prefixed(roofs.bandwidth, "B/s")}`, flops(roofs.peak)];
  const angle = Math.atan2(roof[1][1] - roof[0][1], roof[1][0] - roof[0][0]);
  const slopeX = (roof[0][0] + roof[1][0]) / 2 + ABOVE_ROOF * Math.sin(angle);
  const slopeY = (roof[0][1] + roof[1][1]) / 2 - ABOVE_ROOF * Math.cos(angle);
  const degrees = (angle * 180) / Math.PI;
  const [peakX, peakY] = [right - 36, y(roofs.peak) - ABOVE_ROOF];
  return canvas(
    { width, height: bottom + 36 },
    `A roofline chart. ${description}`,
    svg("polygon", { class: `${style} tint`, points: [...roof, [right, bottom], [area.x, bottom]].join(" ") }),
    axes(
      area,
      { scale: x, ticks: [0.01, 0.1, 1, 10, 100, 1000], title: "FLOP per byte of DRAM traffic" },
      { scale: y, ticks: decades, format: (tick) => prefixed(tick, ""), title: `FLOP/s · ${title}` },
    ),
    line(`curve ${style}${real ? "" : " dashed"}`, ...roof),
    svg("g", { transform: `translate(${slopeX} ${slopeY}) rotate(${degrees})` }, label(`${style} middle`, 0, 0, slopeName)),
    label(`${style} middle`, peakX, peakY, peakName),
    line("guide", [x(intensity), bottom], [x(intensity), y(attainable)]),
    line("grid", [x(ridge), bottom], [x(ridge), y(roofs.peak)]),
    label(`halo end${memoryBound ? " modelled strong" : ""}`, x(ridge) - 6, bottom - 12, width < WIDE ? "← DRAM" : "← DRAM limits"),
    label(`halo${memoryBound ? "" : " modelled strong"}`, x(ridge) + 6, bottom - 12, width < WIDE ? "FLOPs →" : "FLOPs limit →"),
    label("small middle", x(ridge), peakY, right - x(ridge) > 110 ? "ridge" : ""),
    dot("handle", x(intensity), y(attainable), 8),
    measuredPoints(
      points.map((point) => ({
        ...point,
        label: nameOf(point),
        x: x(clamp(point.intensity, LOWEST, HIGHEST)),
        y: y(point.rate),
      })),
      area,
      [...letterAreas(slopeName, slopeX, slopeY, degrees), ...letterAreas(peakName, peakX, peakY)],
    ),
  );
}
