// Figures in the units that people think in. They read as those of words/units.rs do.

import { data } from "./data.js";

const format = (options) => new Intl.NumberFormat("en", options).format;
const WHOLE = format({ maximumFractionDigits: 0 });
const [THREE, FOUR] = [3, 4].map((digits) => format({ maximumSignificantDigits: digits }));
const LARGE = format({ maximumSignificantDigits: 3, notation: "compact", compactDisplay: "long" });
const PERCENT = format({ style: "percent" });

/** The whole part of a number, and decimals up to `digits`. From a million up, it has a word. */
export function about(number, digits = FOUR) {
  const size = Math.abs(number);
  if (size >= 1e15 || (size > 0 && size < 1e-6)) return number.toExponential(3);
  return (size >= 999_500 ? LARGE : size >= 1000 ? WHOLE : digits)(number);
}

export const counted = (count, noun) => `${about(count)} ${noun}${count === 1 ? "" : "s"}`;

function duration(seconds) {
  const inTwo = (count, large, small) => {
    const [whole, rest] = [Math.floor(Math.round(count) / 60), Math.round(count) % 60];
    return rest ? `${whole} ${large} ${rest} ${small}` : `${whole} ${large}`;
  };
  if (seconds < 59.95) return `${about(seconds, THREE)} s`;
  if (seconds < 3599.5) return inTwo(seconds, "min", "s");
  if (seconds < 360_000) return inTwo(seconds / 60, "h", "min");
  return `${about(seconds / 3600, THREE)} h`;
}

export const distance = (metres) =>
  metres < 999.5 ? `${about(metres, THREE)} m` : `${about(metres / 1000, THREE)} km`;

export const isCost = (unit) => unit === "Cost" || unit === "TripCost";

/** An amount of one of a column's units. */
export function quantity(amount, unit) {
  if (amount < 0) return `-${quantity(-amount, unit)}`;
  if (unit === "Ratio") return PERCENT(amount);
  if (!isCost(unit) || !data.unit) return about(amount);
  const { one, many, seconds } = data.unit;
  if (seconds) return duration(amount * seconds);
  return one === "metre" ? distance(amount) : `${about(amount)} ${amount === 1 ? one : many}`;
}

/** The unit in which amounts of about `size` are round: its name, and its own size. */
export function scaleOf(size, unit) {
  if (!isCost(unit) || !data.unit) return ["", 1];
  const { one, many, seconds } = data.unit;
  const times = Object.entries({ seconds: 1, minutes: 60, hours: 3600 });
  const lengths = one === "metre" ? Object.entries({ metres: 1, km: 1000 }) : [[many, 1]];
  const scales = seconds ? times.map(([name, each]) => [name, each / seconds]) : lengths;
  return scales.findLast(([, each]) => each <= size) ?? scales[0];
}

/** The least round amount that is no less than `least`. */
export function roundStep(least, unit) {
  const [, scale] = scaleOf(least, unit);
  const power = scale * 10 ** Math.floor(Math.log10(least / scale));
  const sizes = isCost(unit) && data.unit?.seconds ? [1, 2, 3, 5, 6, 10] : [1, 2, 5, 10];
  return sizes.map((size) => size * power).find((size) => size >= least);
}

/** The first two digits of an amount, in the unit that suits it. */
export function roundedDown(amount, unit) {
  const [, scale] = scaleOf(amount, unit);
  const last = scale * 10 ** Math.floor(Math.log10(amount / scale) - 1);
  return Number((Math.floor(amount / last) * last).toPrecision(12));
}
