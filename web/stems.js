// A vector as stems from zero. Where entries outnumber pixels, each stem spans a run of them.

import { rounded } from "./point.js";

const [HEIGHT, LEFT, MARGIN] = [190, 64, 24];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {number[]} values */
const extent = (values) => [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b), 0));

/**
 * @param {string} title
 * @param {number[]} values
 * @param {number} width
 */
export function stems(title, values, width) {
  const [[low, high], span] = [extent(values), width - LEFT - 8];
  const count = Math.min(values.length, Math.floor(span));
  const across = (/** @type {number} */ stem) => LEFT + (span * (stem + 0.5)) / count;
  const up = (/** @type {number} */ value) =>
    HEIGHT - MARGIN - ((HEIGHT - 2 * MARGIN - 6) * (value - low)) / (high - low || 1);
  const path = Array.from({ length: count }, (_, stem) => {
    const [start, end] = [stem, stem + 1].map((edge) => Math.floor((edge * values.length) / count));
    const [bottom, top] = extent(values.slice(start, end));
    return `M${across(stem)} ${up(bottom)}V${up(top)}`;
  });
  const isClear = [low, high].every((value) => Math.abs(up(value) - up(0)) > 14);
  const ticks = new Set([low, high, ...(isClear ? [0] : [])]);
  return shape(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": title, class: "stems" },
    shape("text", { x: LEFT, y: 14 }, title),
    shape("path", { d: `M${LEFT} ${up(0)}h${span}`, class: "zero" }),
    shape("path", { d: path.join(""), "stroke-width": Math.min(Math.max(1, (0.6 * span) / count), 40) }),
    ...[...ticks].map((value) =>
      shape("text", { x: LEFT - 6, y: up(value) + 4, "text-anchor": "end" }, rounded(value, 3)),
    ),
    shape("text", { x: across(0), y: HEIGHT - 6, "text-anchor": "middle" }, "0"),
    shape(
      "text",
      { x: across(count - 1), y: HEIGHT - 6, "text-anchor": count > 99 ? "end" : "middle" },
      String(values.length - 1),
    ),
  );
}
