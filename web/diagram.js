// A picture that is on show: which cell lies where, and what a box in it stands for.

import { positionOf } from "./axes.js";

/** The most values on an axis after a zoom: about one for each pixel of a map, or of a line. */
const FULL_RESOLUTION = { map: 501, line: 1001 };

/** @typedef {{ranks: number[], fields: Fields}} Reading */

export class Diagram {
  /**
   * @param {import("./cells.js").Cells} cells
   * @param {Geometry} geometry
   */
  constructor(cells, geometry) {
    this.cells = cells;
    this.geometry = geometry;
    this.sides = [geometry.x, geometry.y];
    const names = cells.axes.map((axis) => axis.name);
    /** For x and y, the axis that it shows, or −1 where it shows the values of lines. */
    this.shown = this.sides.map((side) => names.indexOf(side.parameter ?? ""));
    /** The axis that has a line for each value, or −1. */
    this.series = names.findIndex((name, i) => !this.shown.includes(i) && !(name in geometry.held));
  }

  /**
   * From pixels to positions between 0 and 1, with y running up.
   * @param {number[]} pixel
   */
  spot([x, y]) {
    const [left, top, width, height] = this.geometry.area;
    return [(x - left) / width, 1 - (y - top) / height];
  }

  /** @param {number[]} spot */
  pixel([x, y]) {
    const [left, top, width, height] = this.geometry.area;
    return [left + x * width, top + (1 - y) * height];
  }

  /** @param {number[]} spot */
  ranksAt(spot) {
    return this.cells.axes.map((axis, i) => {
      const side = this.shown.indexOf(i);
      if (side >= 0) return axis.nearestRank((value) => positionOf(this.sides[side], value) - spot[side]);
      return i === this.series ? 0 : axis.nearestRank((value) => value - this.geometry.held[axis.name]);
    });
  }

  /** @param {Reading} reading */
  spotOf({ ranks, fields }) {
    return this.shown.map((axis, side) => {
      const value = axis >= 0 ? this.cells.axes[axis].ranked(ranks[axis]) : fields[this.geometry.fields[0]];
      const position = typeof value === "number" ? positionOf(this.sides[side], value) : 0.5;
      return Math.max(0, Math.min(position || 0, 1));
    });
  }

  /**
   * @param {number[]} ranks
   * @returns {Promise<Reading>}
   */
  async read(ranks) {
    return { ranks, fields: await this.cells.read(ranks) };
  }

  /**
   * The cell at a spot; among several lines, that of the nearest.
   * @param {number[]} spot
   */
  async readAt(spot) {
    const ranks = this.ranksAt(spot);
    if (this.series < 0) return this.read(ranks);
    const lines = Array.from({ length: this.cells.axes[this.series].count }, (_, rank) =>
      ranks.with(this.series, rank),
    );
    const side = this.shown.indexOf(-1);
    const miss = (/** @type {Reading} */ reading) => Math.abs(this.spotOf(reading)[side] - spot[side]);
    const readings = await Promise.all(lines.map((line) => this.read(line)));
    return readings.reduce((best, reading) => (miss(reading) < miss(best) ? reading : best));
  }

  /**
   * A step along x or y, or from line to line. A step is never too small to see.
   * @param {number[]} ranks
   * @param {number} side
   * @param {number} steps
   */
  moved(ranks, side, steps) {
    const axis = this.shown[side] >= 0 ? this.shown[side] : this.series;
    if (axis < 0) return ranks;
    const { count } = this.cells.axes[axis];
    return ranks.with(axis, Math.max(0, Math.min(ranks[axis] + steps * Math.ceil(count / 501), count - 1)));
  }

  /**
   * The request for the box between two spots; undefined if it is too small.
   * @param {number[]} from
   * @param {number[]} to
   */
  zoomed(from, to) {
    const request = { ...this.cells.view.request };
    const most = FULL_RESOLUTION[this.shown.includes(-1) ? "line" : "map"];
    for (const [side, index] of this.shown.entries()) {
      if (index < 0) continue;
      const axis = this.cells.axes[index];
      const range = axis.between(this.sides[side], [from[side], to[side]], Math.min(axis.count, most));
      if (!range) return undefined;
      request[axis.name] = range;
    }
    return request;
  }
}
