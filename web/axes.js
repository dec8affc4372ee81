// The axes of a request, and where their values lie in a picture.

/**
 * @param {Side} side
 * @param {number} value
 */
export function positionOf({ low, high, log, zero_band }, value) {
  if (!log) return (value - low) / (high - low);
  if (value === 0) return zero_band / 2;
  return zero_band + ((1 - zero_band) * Math.log(value / low)) / Math.log(high / low);
}

/**
 * @param {Side} side
 * @param {number} position
 */
export function valueAt({ low, high, log, zero_band }, position) {
  const share = (Math.max(position, zero_band) - zero_band) / (1 - zero_band);
  return log ? low * (high / low) ** share : low + share * (high - low);
}

export class Axis {
  /**
   * @param {string} name
   * @param {string} text A list or a range that the service has accepted.
   * @param {boolean} isWhole
   */
  constructor(name, text, isWhole) {
    const range = text.startsWith("{") ? JSON.parse(text) : undefined;
    const [start, stop, num, scale] = range
      ? [range.start, range.stop, range.num, range.scale]
      : text.split(":");
    this.name = name;
    this.isWhole = isWhole;
    this.isLog = scale?.trim() === "log";
    this.listed =
      num === undefined
        ? text
            .replace(/[[\]"]/g, "")
            .split(",")
            .map(Number)
        : undefined;
    this.ends = [Number(start), Number(stop)];
    this.count = this.listed?.length ?? Number(num);
    /** A list's indices by rising value. */
    this.order = this.listed?.map((_, index) => index).sort((a, b) => this.value(a) - this.value(b));
  }

  /**
   * @param {number} index
   * @returns {number}
   */
  value(index) {
    if (this.listed) return this.listed[index];
    if (index === 0 || index === this.count - 1) return this.ends[Math.sign(index)];
    const [from, to] = this.isLog ? this.ends.map(Math.log10) : this.ends;
    const between = index * ((to - from) / (this.count - 1)) + from;
    const value = this.isLog ? 10 ** between : between;
    return this.isWhole ? Math.round(value) : value;
  }

  /** @param {number} rank 0 for the least value; it is kept within the axis. */
  index(rank) {
    const kept = Math.max(0, Math.min(rank, this.count - 1));
    return this.order?.[kept] ?? (this.ends[0] > this.ends[1] ? this.count - 1 - kept : kept);
  }

  /** @param {number} rank */
  ranked(rank) {
    return this.value(this.index(rank));
  }

  /** @param {(value: number) => number} miss It rises with the value, and is 0 at the target. */
  nearestRank(miss) {
    let [below, above] = [0, this.count - 1];
    while (above - below > 1) {
      const middle = (below + above) >> 1;
      if (miss(this.ranked(middle)) < 0) below = middle;
      else above = middle;
    }
    return Math.abs(miss(this.ranked(below))) <= Math.abs(miss(this.ranked(above))) ? below : above;
  }

  /**
   * The range between two positions, as text; undefined if it has no room for two values.
   * @param {Side} side
   * @param {number[]} positions
   * @param {number} count
   */
  between(side, positions, count) {
    const inside = (/** @type {number} */ value) =>
      Math.max(this.ranked(0), Math.min(value, this.ranked(this.count - 1)));
    const [low, high] = positions.map((position) => inside(valueAt(side, position))).sort((a, b) => a - b);
    const digits = Math.min(17, 3 + Math.max(0, Math.ceil(Math.log10(high / (high - low)))));
    const [start, stop] = [low, high].map((end) =>
      this.isWhole ? Math.round(end) : inside(Number(end.toPrecision(digits || 17))),
    );
    if (!(stop - start > 1e-12 * stop)) return undefined;
    if (!this.isWhole) return `${start}:${stop}:${count}${side.log ? ":log" : ""}`;
    // Whole values may not repeat, so no step may be below 1.
    const most = side.log ? Math.log(stop / start) / Math.log1p(1 / start) : stop - start;
    return `${start}:${stop}:${Math.max(2, Math.min(count, Math.floor(most) + 1))}${side.log ? ":log" : ""}`;
  }
}

/**
 * @param {Parameter} parameter
 * @param {Pairs} request
 */
export const isAxis = ({ name, type }, request) =>
  ["number", "integer"].includes(type) && /[,:[]/.test(request[name] ?? "");

/**
 * In the order in which a result nests them.
 * @param {Model} model
 * @param {Pairs} request
 */
export function axesOf(model, request) {
  return model.parameters
    .filter((parameter) => isAxis(parameter, request))
    .map(({ name, type }) => new Axis(name, request[name].trim(), type === "integer"));
}
