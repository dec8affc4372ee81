// One cell's values, in brief and in full.

import { element, make } from "./dom.js";

/** @typedef {import("./diagram.js").Reading} Reading */
/** @typedef {import("./axes.js").Axis} Axis */

/**
 * @param {Value} value
 * @param {number} digits
 */
export function rounded(value, digits) {
  if (typeof value !== "number" || Number.isSafeInteger(value)) return String(value ?? "none");
  const short = Number(value.toPrecision(digits));
  return Math.abs(short) < 1e-4 ? short.toExponential() : String(short);
}

/**
 * In brief, with the digits that tell a value from its neighbours.
 * @param {Axis[]} axes
 * @param {number[]} ranks
 */
function coordinates(axes, ranks) {
  return axes.map((axis, i) => {
    const value = axis.ranked(ranks[i]);
    const step = Math.max(axis.ranked(ranks[i] + 1) - value, value - axis.ranked(ranks[i] - 1));
    const digits = Math.max(4, Math.min(Math.ceil(Math.log10(value / step)) + 2 || 4, 16));
    return { name: axis.name, brief: rounded(value, digits), full: rounded(value, 15) };
  });
}

/**
 * @param {Axis[]} axes
 * @param {Reading} reading
 * @param {string[]} names
 */
export function brief(axes, { ranks, fields }, names) {
  const place = coordinates(axes, ranks).map(({ name, brief }) => `${name} = ${brief}`);
  if (!fields.converged)
    return [...place, fields.computed === false ? "not computed" : "not converged"].join("\n");
  return [...place, ...names.map((name) => `${name} = ${rounded(fields[name], 5)}`)].join("\n");
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} [meaning]
 */
export const row = (name, value, meaning = "") =>
  make(
    "tr",
    {},
    make("th", { scope: "row" }, name),
    make("td", { className: "value" }, value),
    make("td", { className: "hint" }, meaning),
  );

/**
 * @param {Model} model
 * @param {Axis[]} axes
 * @param {Reading} reading
 */
export function showPoint(model, axes, { ranks, fields }) {
  const place = coordinates(axes, ranks).map(({ name, full }) => `${name} = ${full}`);
  const fieldRow = (/** @type {Model["fields"][0]} */ { name, meaning }) =>
    row(name, String(fields[name] ?? "none, or infinite"), meaning);
  element("point-title").textContent =
    [model.name, ...place].join(", ") + (fields.computed === false ? ": not computed" : "");
  element("point-fields").replaceChildren(...(fields.computed === false ? [] : model.fields.map(fieldRow)));
  element("point").hidden = false;
  element("point").scrollIntoView({ block: "nearest" });
}

export function hidePoint() {
  element("point").hidden = true;
}
