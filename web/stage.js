// The picture on the page, and pointing at it with a mouse, a finger or the keyboard.

import { Diagram } from "./diagram.js";
import { attempt, element, pause } from "./dom.js";
import { brief } from "./point.js";

const [stage, picture, box, cursor, readout] = ["stage", "picture", "box", "cursor", "readout"].map(element);
/** A press that moves fewer pixels is a click. */
const LEAST_DRAG = 6;
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };

/** @typedef {import("./diagram.js").Reading} Reading */
/** @typedef {(diagram: Diagram) => Promise<Reading>} Aim */

/** @type {Diagram | undefined} */
let diagram;
/** @type {number[] | undefined} Where the cursor is. */
let ranks;
/** @type {Aim | undefined} Where it should be next, once the reading in flight is in. */
let aim;
let isReading = false;

/** Not much wider than high, however wide the window. */
export function stageSize() {
  const height = stage.clientHeight;
  return {
    width: String(Math.max(100, Math.min(stage.clientWidth, Math.round(1.45 * height)))),
    height: String(height),
  };
}

/**
 * @param {string} svg
 * @param {import("./cells.js").Cells} cells
 */
export function showPicture(svg, cells) {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const title = root.querySelector("title");
  stage.ariaLabel = title?.textContent ?? "Diagram";
  // Its tooltip would cover the readout.
  title?.remove();
  if (cells.view !== diagram?.cells.view) hideCursor();
  diagram = new Diagram(cells, JSON.parse(root.querySelector("metadata")?.textContent ?? ""));
  root.style.margin = "auto";
  picture.replaceChildren(root);
}

export function clearPicture() {
  hideCursor();
  diagram = undefined;
  picture.replaceChildren();
}

function hideCursor() {
  cursor.hidden = readout.hidden = true;
  ranks = aim = undefined;
}

/** How far the centred picture starts from the stage's left edge. */
const inset = () => (stage.clientWidth - (picture.firstElementChild?.clientWidth ?? 0)) / 2;

/** @param {PointerEvent} event */
function pixelOf(event) {
  const { left, top } = stage.getBoundingClientRect();
  return [event.clientX - left - inset(), event.clientY - top];
}

/** @param {number[]} spot */
const isInside = (spot) => spot.every((position) => position >= 0 && position <= 1);

/** @param {Aim} next */
async function moveCursor(next) {
  aim = next;
  if (isReading) return;
  isReading = true;
  for (let done; diagram && aim && aim !== done; await pause(30)) {
    const [on, reading] = [diagram, aim(diagram)];
    done = aim;
    await attempt(element("view-error"), async () => {
      const read = await reading;
      if (aim && on.cells.view === diagram?.cells.view) showCursor(on, read);
    });
  }
  isReading = false;
}

/**
 * @param {Diagram} on
 * @param {Reading} reading
 */
function showCursor(on, reading) {
  const [x, y] = on.pixel(on.spotOf(reading));
  ranks ??= reading.ranks;
  readout.textContent = brief(on.cells.axes, reading, on.geometry.fields);
  cursor.hidden = readout.hidden = false;
  const [left, width, height] = [x + inset(), readout.offsetWidth, readout.offsetHeight];
  const beside = left + 14 + width < stage.clientWidth ? left + 14 : Math.max(0, left - 14 - width);
  Object.assign(cursor.style, { left: `${left}px`, top: `${y}px` });
  Object.assign(readout.style, {
    left: `${beside}px`,
    top: `${y > height + 14 ? y - 14 - height : y + 14}px`,
  });
}

/**
 * @param {Diagram} on
 * @param {number[][]} corners
 */
function showBox(on, corners) {
  const [[left, top], [right, bottom]] = [0, 1].map((end) => {
    // Lines are zoomed along their axis only.
    const span = (/** @type {number} */ side) =>
      on.shown[side] < 0
        ? [0, 1]
        : corners.map((spot) => Math.max(0, Math.min(spot[side], 1))).sort((a, b) => a - b);
    return on.pixel([span(0)[end], span(1)[1 - end]]);
  });
  box.hidden = false;
  Object.assign(box.style, {
    left: `${left + inset()}px`,
    top: `${top}px`,
    width: `${right - left}px`,
    height: `${bottom - top}px`,
  });
}

/**
 * @param {object} handlers
 * @param {(cells: import("./cells.js").Cells, reading: Reading) => void} handlers.pick
 * @param {(request: Pairs) => void} handlers.zoom
 * @param {() => void} handlers.unzoom
 */
export function startStage({ pick, zoom, unzoom }) {
  /** @type {number[] | undefined} */
  let pressed;
  const choose = (/** @type {Diagram} */ on, /** @type {Aim} */ where) => {
    moveCursor(where);
    attempt(element("view-error"), async () => pick(on.cells, await where(on)));
  };
  const zoomTo = (/** @type {Pairs | undefined} */ request) => request && zoom(request);
  const endDrag = () => {
    pressed = undefined;
    box.hidden = true;
  };

  stage.onpointerdown = (event) => {
    if (event.button !== 0 || !diagram || !isInside(diagram.spot(pixelOf(event)))) return;
    pressed = pixelOf(event);
    stage.setPointerCapture(event.pointerId);
  };
  stage.onpointermove = (event) => {
    if (!diagram) return;
    const [x, y] = pixelOf(event);
    const spot = diagram.spot([x, y]);
    const isDragging = pressed && (!box.hidden || Math.hypot(x - pressed[0], y - pressed[1]) >= LEAST_DRAG);
    if (pressed && isDragging) showBox(diagram, [diagram.spot(pressed), spot]);
    if (isDragging || !isInside(spot)) return hideCursor();
    ranks = undefined;
    moveCursor((on) => on.readAt(spot));
  };
  stage.onpointerup = (event) => {
    if (diagram && pressed) {
      const from = diagram.spot(pressed);
      if (box.hidden) choose(diagram, (on) => on.readAt(from));
      else zoomTo(diagram.zoomed(from, diagram.spot(pixelOf(event))));
    }
    endDrag();
  };
  stage.onpointercancel = endDrag;
  stage.onpointerleave = (event) => event.pointerType === "mouse" && hideCursor();
  stage.onblur = hideCursor;

  stage.onkeydown = async (event) => {
    const [on, arrow] = [diagram, ARROWS[event.key]];
    const isOurs = arrow || ["Enter", " ", "+", "=", "-", "Escape"].includes(event.key);
    if (!on || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const start = ranks ?? on.ranksAt([0.5, 0.5]);
    const here = (ranks = arrow ? on.moved(start, arrow[0], arrow[1] * (event.shiftKey ? 10 : 1)) : start);
    if (arrow) moveCursor((shown) => shown.read(here));
    else if (event.key === "-") unzoom();
    else if (event.key === "Escape") [endDrag, hideCursor].forEach((end) => end());
    else if (["Enter", " "].includes(event.key)) choose(on, (shown) => shown.read(here));
    else {
      const centre = on.spotOf({ ranks: here, fields: {} });
      zoomTo(
        on.zoomed(
          centre.map((at) => at - 0.2),
          centre.map((at) => at + 0.2),
        ),
      );
    }
  };
}
