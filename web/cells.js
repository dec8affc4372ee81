// The numbers behind a picture.

import { axesOf } from "./axes.js";
import { json, queryText, resultPath } from "./api.js";

/** A larger grid is not worth fetching whole: its cells are cheap, and are solved again one by one. */
const FETCHED_WHOLE = 20_000;

export class Cells {
  /** @type {Promise<{fields: Record<string, any>}> | undefined} */
  #whole;

  /**
   * @param {Model} model
   * @param {View} view
   * @param {Pairs} options
   */
  constructor(model, view, options) {
    this.view = view;
    this.options = options;
    this.axes = axesOf(model, view.request);
    this.count = this.axes.reduce((cells, axis) => cells * axis.count, 1);
  }

  /**
   * Every field of one cell.
   * @param {number[]} ranks One for each axis.
   * @returns {Promise<Fields>}
   */
  async read(ranks) {
    if (this.count > FETCHED_WHOLE) {
      const values = Object.fromEntries(
        this.axes.map((axis, i) => [axis.name, String(axis.ranked(ranks[i]))]),
      );
      return (await json(`solve?${queryText({ ...this.view.request, ...values })}`)).result;
    }
    this.#whole ??= json(resultPath(this.view, this.options)).catch((error) => {
      this.#whole = undefined;
      throw error;
    });
    const fields = Object.entries((await this.#whole).fields);
    const pick = (/** @type {any} */ nested) =>
      this.axes.reduce((inner, axis, i) => inner[axis.index(ranks[i])], nested);
    return Object.fromEntries(fields.map(([name, nested]) => [name, pick(nested)]));
  }
}
