// The map of verdicts with a movable point, beside each headline's contributors under their maximum.

import { svg } from "../../dom.js";
import { WIDE, axes, box, canvas, clamp, dot, group, label, letterAreas, line, linear, measuredPoints } from "../draw.js";
import { faithfully } from "../format.js";
import { CONTRIBUTORS, GAP, HIGH, LOW, headline, scaleTo, verdict } from "../models/verdict.js";

/** @typedef {Record<string, number>} Settings */

/**
 * @param {Settings} settings
 * @param {import("../types.js").Context} context
 * @returns {import("../types.js").Scene}
 */
export function describe(settings, { data, points, gpuName }) {
  const [compute, memory] = [CONTRIBUTORS.compute, CONTRIBUTORS.memory].map((names) => headline(names, settings));
  const found = verdict(compute.value, memory.value, settings.waves);
  const labels = Object.fromEntries(data.settings.map(({ name, label: text }) => [name, text]));
  const [Compute, Memory] = faithfully([compute.value, memory.value], (c, m) => verdict(c, m, settings.waves)).map((text) => `${text}%`);
  const [busiest, share] = compute.value > memory.value ? [compute.name, Compute] : [memory.name, Memory];
  const sentence = `${VERDICTS[found].name}: ${VERDICTS[found].advice} The busiest part is “${labels[busiest]}”, at ${share}.`;
  const plotted = points.filter(({ facts }) => "compute_throughput" in facts && "memory_throughput" in facts);
  /** @type {[string, string][]} */
  const measured = plotted.length > 0 ? [["measured round", `Measured on ${gpuName}`]] : [];
  return {
    sentence,
    results: { Compute, Memory, Verdict: VERDICTS[found].name },
    legend: [["handle round", "The model; drag it"], ...measured],
    sliderEnds: { waves: 100 },
    drag(x, y, width) {
      const area = mapArea(width);
      const [across, up] = [(x - area.x) / area.width, 1 - (y - area.y) / area.height];
      if (across > 1.08 || up < -0.08) return undefined;
      return {
        ...scaleTo(CONTRIBUTORS.memory, settings, Math.round(100 * clamp(across, 0, 1))),
        ...scaleTo(CONTRIBUTORS.compute, settings, Math.round(100 * clamp(up, 0, 1))),
      };
    },
    draw({ width }) {
      const area = mapArea(width);
      const mapWidth = area.x + area.width + 12;
      return [
        canvas(
          { width: mapWidth, height: area.y + area.height + 36 },
          `Compute against Memory throughput. ${sentence}`,
          drawMap(area, { compute: compute.value, memory: memory.value, waves: settings.waves }, plotted),
        ),
        drawContributors(settings, labels, { Compute, Memory }, width < WIDE ? width : width - mapWidth - 24),
      ];
    },
  };
}

/** @type {Record<ReturnType<typeof verdict>, {name: string, advice: string}>} */
const VERDICTS = {
  "high-throughput": { name: "High throughput", advice: `one part is at ${HIGH}% of its peak or more, so give it less to do.` },
  "high-compute": { name: "High compute", advice: `Compute leads by ${GAP} points or more, so start with its breakdown.` },
  "high-memory": { name: "High memory", advice: `Memory leads by ${GAP} points or more, so start with its breakdown.` },
  balanced: { name: "Balanced", advice: "both are fairly busy, so both must shrink to gain much." },
  latency: { name: "Latency", advice: `nothing reaches ${LOW}%, so look at what the warps are waiting for.` },
  "small-grid": { name: "Small grid", advice: "there is less than one wave of blocks, too few to keep the GPU busy." },
};

/** Each region's corners as Memory and Compute, the middle of its name, and the degrees that the name is turned by. */
const REGIONS = [
  { verdicts: ["latency", "small-grid"], at: [30, 30], corners: [[0, 0], [LOW, 0], [LOW, LOW], [0, LOW]] },
  { verdicts: ["high-memory"], at: [70, 28], turn: -90, corners: [[LOW, 0], [HIGH, 0], [HIGH, HIGH - GAP], [LOW, LOW - GAP]] },
  { verdicts: ["high-compute"], at: [28, 70], corners: [[0, LOW], [0, HIGH], [HIGH - GAP, HIGH], [LOW - GAP, LOW]] },
  {
    verdicts: ["balanced"],
    at: [68, 68],
    turn: -45,
    corners: [[LOW, LOW], [LOW, LOW - GAP], [HIGH, HIGH - GAP], [HIGH, HIGH], [HIGH - GAP, HIGH], [LOW - GAP, LOW]],
  },
  { verdicts: ["high-throughput"], at: [50, 89], corners: [[0, HIGH], [HIGH, HIGH], [HIGH, 0], [100, 0], [100, 100], [0, 100]] },
];

/** @param {number} width */
function mapArea(width) {
  const side = Math.min(300, width - 42);
  return { x: 30, y: 28, width: side, height: side };
}

/**
 * @param {import("../draw.js").Area} area
 * @param {{compute: number, memory: number, waves: number}} model
 * @param {import("../types.js").Context["points"]} points
 */
function drawMap(area, { compute, memory, waves }, points) {
  const x = linear([0, 100], [area.x, area.x + area.width]);
  const y = linear([0, 100], [area.y + area.height, area.y]);
  const found = verdict(compute, memory, waves);
  const ticks = [0, 20, 40, LOW, HIGH, 100];
  const nameAt = (/** @type {number[]} */ [across, up]) => VERDICTS[verdict(up, across, waves)].name;
  const names = REGIONS.flatMap(({ at, turn }) => letterAreas(nameAt(at), x(at[0]), y(at[1]), turn));
  const regions = REGIONS.map(({ verdicts, at: [across, up], turn = 0, corners }) => {
    const current = verdicts.includes(found);
    const name = label(`middle${current ? " modelled strong" : ""}`, 0, 0, nameAt([across, up]));
    return group(
      "",
      svg("polygon", { class: `region${current ? " current" : ""}`, points: corners.map(([m, c]) => [x(m), y(c)]).join(" ") }),
      svg("g", { transform: `translate(${x(across)} ${y(up)}) rotate(${turn})` }, name),
    );
  });
  const placed = points.map(({ facts, ...point }) => ({ ...point, x: x(Math.min(100, facts.memory_throughput)), y: y(Math.min(100, facts.compute_throughput)) }));
  return [
    axes(area, { scale: x, ticks, title: "Memory, % of peak" }, { scale: y, ticks, title: "Compute, % of peak" }),
    ...regions,
    line("guide", [area.x, y(compute)], [x(memory), y(compute)], [x(memory), area.y + area.height]),
    dot("handle", x(memory), y(compute), 8),
    ...measuredPoints(placed, area, names),
  ];
}

/**
 * @param {Settings} settings
 * @param {Record<string, string>} labels
 * @param {Record<string, string>} headlines As the results give them.
 * @param {number} width
 */
function drawContributors(settings, labels, headlines, width) {
  const [left, rowHeight, groupHeight] = [112, 28, 124];
  const x = linear([0, 100], [left, width - 2]);
  const groups = Object.entries({ Compute: CONTRIBUTORS.compute, Memory: CONTRIBUTORS.memory }).map(([title, names], position) => {
    const top = 12 + position * groupHeight;
    const leader = headline(names, settings);
    const rows = names.flatMap((name, row) => {
      const bar = { x: left, y: top + 16 + row * rowHeight, height: rowHeight - 8 };
      return [
        label(name === leader.name ? "strong" : "", 0, bar.y + bar.height / 2, labels[name]),
        box("empty", { ...bar, width: x(100) - left }, 2),
        box(name === leader.name ? "modelled" : "reused", { ...bar, width: x(settings[name]) - left }, 2),
      ];
    });
    return group(
      "",
      label("heading", 0, top, `${title}, ${headlines[title]}, is the largest of`),
      rows,
      line("cursor", [x(leader.value), top + 12], [x(leader.value), top + 14 + names.length * rowHeight]),
    );
  });
  return canvas({ width, height: 2 * groupHeight - 8 }, "Each headline is the largest of its three contributors.", groups);
}
