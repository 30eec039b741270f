// All that the reader has chosen. It lives in the address, so a view can be reloaded and sent.

import { allRows, data, figures, hasTree, keys, named, playing, sums, titles } from "./data.js";

export const connectors = new Set(sums(data.connectors));

/** The worst row of a ranking, if it has any. */
function leader({ columns: [by], is_of_infinite: isOfInfinite }) {
  const { values } = named(by);
  const counts = (row) => (isOfInfinite ? values[row] === null : values[row] > 0);
  const rows = allRows.filter((row) => counts(row) && !connectors.has(row));
  return rows.reduce((worst, row) => (values[row] > values[worst] ? row : worst), rows[0]);
}

export const rankings = data.rankings.filter((ranking) => leader(ranking) !== undefined);

/** The row that the headline is about. That of a list of trips is about what is closed. */
function headline() {
  if (rankings.length > 0) return keys.link || !keys.from ? leader(rankings[0]) : null;
  return allRows.length > 0 && (keys.rank || figures.length === 0) ? 0 : null;
}

export const canGroup = Boolean(
  keys.link && rankings.length > 0 && new Set(titles).size < titles.length,
);

const DEFAULTS = {
  /** The column that colours the map and sorts the table. */
  measure:
    rankings[0]?.columns[0] ??
    (playing("Severity") ?? (keys.rank ? figures.at(-1) : playing("Measure")) ?? figures[0])?.name,
  /** "most" first, "least" first, or the answer's "own" order. */
  order: keys.rank || playing("LinkCost") ? "own" : hasTree ? "least" : "most",
  filter: "",
  limit: null,
  cuts: true,
  connectors: false,
  grouped: canGroup,
  row: headline(),
  /** The middle of the map and its scale, once the reader has moved it. */
  at: null,
};

const IS_VALID = {
  measure: (name) => figures.some((column) => column.name === name),
  order: (order) => ["most", "least", "own"].includes(order),
  limit: (limit) => Number.isFinite(limit),
  row: (row) => row === null || (Number.isInteger(row) && row in allRows),
  at: (at) => Array.isArray(at) && at.length === 3 && at.every(Number.isFinite),
};

/** Browsers refuse to change the address many times a second. */
const SAVE_MILLISECONDS = 150;

function parsed(name, text) {
  if (typeof DEFAULTS[name] === "string") return text;
  return name === "at" ? text.split("_").map(Number) : text === "none" ? null : Number(text);
}

function inAddress() {
  const given = [...new URLSearchParams(location.hash.slice(1))]
    .filter(([name]) => Object.hasOwn(DEFAULTS, name))
    .map(([name, text]) => [name, parsed(name, text)])
    .filter(([name, value]) => IS_VALID[name]?.(value) ?? true);
  return { ...DEFAULTS, ...Object.fromEntries(given) };
}

function save() {
  const text = (value) =>
    Array.isArray(value)
      ? value.join("_")
      : typeof value === "boolean"
        ? +value
        : (value ?? "none");
  const changed = Object.entries(state)
    .map(([name, value]) => [name, text(value)])
    .filter(([name, value]) => value !== text(DEFAULTS[name]));
  history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
}

export const state = inAddress();
const watchers = [];
let saving;

/** Has `watcher` told of each change, and of the part of the page that made it. */
export const watch = (watcher) => watchers.push(watcher);

export function change(changes, source) {
  Object.assign(state, changes);
  clearTimeout(saving);
  if (changes.at) saving = setTimeout(save, SAVE_MILLISECONDS);
  else save();
  for (const watcher of watchers) watcher(changes, source);
}

addEventListener("hashchange", () => change(inAddress(), location));
