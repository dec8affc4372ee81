// A recovered signal: images as the service draws them, and vectors as stems.

import { json } from "./api.js";
import { figure } from "./figure.js";
import { stems } from "./stems.js";

/** A longer vector is drawn by the service, and never downloaded as JSON. */
const MAX_FETCHED = 1 << 16;
const MAX_COLUMNS = 8;
const IMAGES = { x: "the estimate", back_projection: "plain Aᴴy", mask: "white where measured" };

/**
 * From the header Phaseline-Shapes, as `x=256x256, mask=256x256`.
 * @param {Response} response
 * @returns {Record<string, number[]>}
 */
export function shapesOf(response) {
  const pairs = (response.headers.get("Phaseline-Shapes") ?? "").matchAll(/(\w+)=([\dx]+)/g);
  return Object.fromEntries([...pairs].map(([, name, sides]) => [name, sides.split("x").map(Number)]));
}

/**
 * A real vector for each column and each part.
 * @param {string} name
 * @param {Shaped} array
 * @param {number | undefined} columns
 * @returns {[string, number[]][]}
 */
function vectorsOf(name, array, columns) {
  const parts = Array.isArray(array)
    ? { "": array }
    : { ", real part": array.re, ", imaginary part": array.im };
  return Array.from({ length: Math.min(columns ?? 1, MAX_COLUMNS) }).flatMap((_, column) =>
    Object.entries(parts).map(([part, nested]) => {
      const values = /** @type {number[]} */ (nested.flat(3)).filter((_, i) => i % (columns ?? 1) === column);
      const title = `${name}${columns ? `, column ${column} of ${columns}` : ""}${part}`;
      return /** @type {[string, number[]]} */ ([title, values]);
    }),
  );
}

/**
 * Adds the drawings to `place`, each as it arrives.
 * @param {HTMLElement} place
 * @param {{result: string, shapes: Record<string, number[]>, columns?: number}} about
 * @param {AbortSignal} signal
 * @returns {Promise<[string, number[]][]>} The vectors of x, if they were fetched.
 */
export async function showSignal(place, { result, shapes, columns }, signal) {
  const sides = columns ? shapes.x.slice(0, -1) : shapes.x;
  const size = (/** @type {string} */ name) => shapes[name].join(" × ");
  if (sides.filter((side) => side > 1).length > 1) {
    place.className = "images";
    // In turn, since the service holds the whole result for each.
    for (const [name, meaning] of Object.entries(IMAGES).filter(([name]) => name in shapes))
      place.append(
        await figure(result, name, `${name}: ${meaning}${name === "x" ? `, ${size(name)}` : ""}`, signal),
      );
    return [];
  }
  const names = ["x", "coefficients"].filter((name) => name in shapes);
  if (shapes.x.reduce((a, b) => a * b) > MAX_FETCHED) {
    for (const name of names) place.append(await figure(result, name, `${name}, ${size(name)}`, signal));
    return [];
  }
  const arrays = await json(`${result}?fields=${names.join()}`, { signal });
  const vectors = names.map((name) => vectorsOf(name, arrays[name], columns));
  place.append(...vectors.flat().map(([title, values]) => stems(title, values, place.clientWidth)));
  return vectors[0];
}
