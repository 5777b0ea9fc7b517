// Shapes, scales and axes. Drawings are made at the size they are shown, so text never shrinks on a phone.

import { svg } from "../dom.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Area */
/** @typedef {import("../dom.js").Child} Child */
/** @typedef {(value: number) => number} Scale */

/** From this width, the parts of a drawing stand side by side. */
export const WIDE = 540;

const CHARACTER_WIDTH = 6.4;
const BOLD_CHARACTER_WIDTH = 7.6;
const LABEL_HEIGHT = 14;

/**
 * @param {{width: number, height: number}} size
 * @param {string} description
 * @param {(Child | Child[])[]} shapes
 */
export const canvas = ({ width, height }, description, ...shapes) =>
  svg("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description }, ...shapes);

/**
 * @param {string} style
 * @param {(Child | Child[])[]} shapes
 */
export const group = (style, ...shapes) => svg("g", { class: style }, ...shapes);

/**
 * @param {string} style
 * @param {Area} area
 * @param {number} [radius]
 */
export const box = (style, { x, y, width, height }, radius) =>
  svg("rect", { class: style, x, y, width: Math.max(0, width), height: Math.max(0, height), rx: radius });

/**
 * Many boxes as one element.
 * @param {string} style
 * @param {Area[]} areas
 */
export const boxes = (style, areas) =>
  svg("path", {
    class: style,
    d: areas.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join(""),
  });

/**
 * @param {string} style
 * @param {number[][]} points
 */
export const line = (style, ...points) => svg("polyline", { class: style, points: points.join(" ") });

/**
 * @param {string} style
 * @param {number} cx
 * @param {number} cy
 * @param {number} r
 */
export const dot = (style, cx, cy, r) => svg("circle", { class: style, cx, cy, r });

/**
 * @param {string} style
 * @param {number} x
 * @param {number} y The middle of the text.
 * @param {string | number} text
 */
export const label = (style, x, y, text) => svg("text", { class: style, x, y }, String(text));

/**
 * @param {[number, number]} from
 * @param {[number, number]} to
 * @returns {Scale}
 */
export function linear([low, high], [start, end]) {
  return (value) => start + ((value - low) / (high - low)) * (end - start);
}

/**
 * @param {[number, number]} from
 * @param {[number, number]} to
 * @returns {Scale}
 */
export function logarithmic([low, high], to) {
  const scale = linear([Math.log(low), Math.log(high)], to);
  return (value) => scale(Math.log(value));
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @typedef {{scale: Scale, ticks: number[], format?: (value: number) => string, title?: string}} Axis */

/**
 * Grid lines, tick labels and titles around `area`.
 * @param {Area} area
 * @param {Axis} across
 * @param {Axis} up
 */
export function axes({ x, y, width, height }, across, up) {
  const bottom = y + height;
  return group(
    "axes",
    up.ticks.flatMap((tick) => [
      line("grid", [x, up.scale(tick)], [x + width, up.scale(tick)]),
      label("small end", x - 5, up.scale(tick), (up.format ?? String)(tick)),
    ]),
    across.ticks.flatMap((tick) => [
      line("grid", [across.scale(tick), y], [across.scale(tick), bottom]),
      label("small middle", across.scale(tick), bottom + 11, (across.format ?? String)(tick)),
    ]),
    across.title && label("middle", x + width / 2, bottom + 27, across.title),
    up.title && label("heading", 0, y - 16, up.title),
  );
}

/**
 * Measured variants as points. Each is named if its name covers no other point or name.
 * @param {{label: string, active: boolean, x: number, y: number}[]} points
 * @param {Area} area
 * @param {Area[]} [kept] Where other words already are.
 */
export function measuredPoints(points, area, kept = []) {
  const taken = [...kept, ...points.map(({ x, y }) => ({ x: x - 5, y: y - 5, width: 10, height: 10 }))];
  const byImportance = [...points].sort((a, b) => Number(b.active) - Number(a.active));
  return byImportance.map(({ label: name, active, x, y }) => {
    const width = name.length * (active ? BOLD_CHARACTER_WIDTH : CHARACTER_WIDTH);
    const centred = clamp(x - width / 2, area.x, area.x + area.width - width);
    const level = clamp(y - LABEL_HEIGHT / 2, area.y, area.y + area.height - LABEL_HEIGHT);
    const corners = [[x + 12, level], [x - 12 - width, level], [centred, y + 11], [centred, y - 25]];
    const place = corners
      .map(([left, top]) => ({ x: left, y: top, width, height: LABEL_HEIGHT }))
      .find((spot) => contains(area, spot) && !taken.some((other) => overlap(spot, other)));
    if (place) taken.push(place);
    const text = place && label(`measured halo middle${active ? " strong" : ""}`, place.x + width / 2, place.y + place.height / 2, name);
    return group("measured-point", svg("title", {}, name), dot("measured", x, y, 4.5), text);
  });
}

/**
 * Roughly what each letter of a label covers, even when it is bold.
 * @param {string} text
 * @param {number} x Its middle.
 * @param {number} y
 * @param {number} degrees By which it is turned.
 * @returns {Area[]}
 */
export function letterAreas(text, x, y, degrees = 0) {
  const [cosine, sine] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const width = Math.abs(cosine) * BOLD_CHARACTER_WIDTH + Math.abs(sine) * LABEL_HEIGHT;
  const height = Math.abs(sine) * BOLD_CHARACTER_WIDTH + Math.abs(cosine) * LABEL_HEIGHT;
  return [...text].map((_, index) => {
    const along = (index + 0.5 - text.length / 2) * BOLD_CHARACTER_WIDTH;
    return { x: x + along * cosine - width / 2, y: y + along * sine - height / 2, width, height };
  });
}

/**
 * @param {Area} outer
 * @param {Area} inner
 */
const contains = (outer, inner) =>
  inner.x >= outer.x &&
  inner.y >= outer.y &&
  inner.x + inner.width <= outer.x + outer.width + 1 &&
  inner.y + inner.height <= outer.y + outer.height;

/**
 * @param {Area} a
 * @param {Area} b
 */
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
