// Sorts rows into a few classes by the measure, and explains them in a legend.

import { allRows, named } from "./data.js";
import { html } from "./elements.js";
import { isCut, isInScope } from "./rows.js";
import { rankings, state } from "./state.js";
import { quantity, roundedDown, roundStep } from "./units.js";

// Each is darker and wider than the last, so that the order survives any colour blindness.
const CLASSES = [
  { colour: "#f2c45f", width: 1.4 },
  { colour: "#f0923b", width: 2.1 },
  { colour: "#dc5428", width: 3 },
  { colour: "#ab1a45", width: 4 },
  { colour: "#5a0f54", width: 5.2 },
];
export const STYLES = {
  plain: { colour: "#c3c8cf", width: 1 },
  cut: { colour: "#1f77c4", width: 1.5, dash: [5, 3] },
  less: { colour: "#6aa9de", width: 2.5 },
  gain: { colour: "#0a8f62", width: 3 },
  area: { colour: "#c4def6", width: 9, leastWidth: 9 },
  closed: { colour: "#1b232c", width: 4, leastWidth: 4 },
  slowed: { colour: "#1b232c", width: 3, leastWidth: 3, dash: [4, 3] },
};

export const swatch = ({ colour, width, dash }) =>
  html("i", { style: `border-top: ${width + 1}px ${dash ? "dashed" : "solid"} ${colour}` });

// In a ranking a few rows matter far more than the rest. A class starts at both a quantile and a
// share of the greatest.
const QUANTILES = [0.4, 0.7, 0.85, 0.95];
const SHARES = [0.01, 0.04, 0.15, 0.5];
/** Even bands span this share of the rows, so that a few far ones cannot flatten the rest. */
const BANDED = 0.98;
const RATIOS = [0.5, 0.8, 1, 1.25];

function rankedFloors(sorted, unit) {
  return QUANTILES.map((quantile, index) => {
    const floor = Math.max(
      sorted[Math.floor(quantile * sorted.length)],
      SHARES[index] * sorted.at(-1),
    );
    return roundedDown(floor, unit);
  });
}

function evenFloors(sorted, unit) {
  const top = sorted[Math.floor(sorted.length * BANDED)];
  const step = roundStep((top - sorted[0]) / (CLASSES.length + 1), unit);
  return [1, 2, 3, 4].map((count) => (Math.floor(sorted[0] / step) + count) * step);
}

export class Shading {
  constructor() {
    const { values = [], unit } = named(state.measure) ?? {};
    const isRanked = rankings.length > 0;
    const counts = (row) => (isRanked ? values[row] > 0 : Number.isFinite(values[row]));
    const rows = allRows.filter((row) => counts(row) && isInScope(row));
    const sorted = Float64Array.from(rows, (row) => values[row]).sort();
    const steps = unit === "Ratio" ? RATIOS : (isRanked ? rankedFloors : evenFloors)(sorted, unit);
    const within = new Set(steps.filter((step) => step > sorted[0] && step <= sorted.at(-1)));
    Object.assign(this, {
      values,
      unit,
      counts,
      floors: rows.length ? [sorted[0], ...within] : [],
    });
    const last = this.floors.length - 1;
    this.styles = this.floors.map((_, index) => CLASSES[last ? Math.round((index * 4) / last) : 3]);
  }

  /** The style of a row, if it has one. */
  styleOf(row) {
    const value = this.values[row];
    if (this.counts(row)) return this.styles[this.floors.findLastIndex((floor) => floor <= value)];
    return isCut(row) ? STYLES.cut : value < 0 ? STYLES.less : undefined;
  }

  legend(kept) {
    const entry = (style, words) => html("li", {}, swatch(style), words);
    const classes = this.styles.map((style, index) => {
      const [low, high] = this.floors.slice(index).map((floor) => quantity(floor, this.unit));
      return entry(style, high && index === 0 ? `under ${high}` : `from ${low}`);
    });
    const hasLess = kept.some((row) => this.styleOf(row) === STYLES.less);
    return hasLess ? [entry(STYLES.less, "less than before"), ...classes] : classes;
  }
}
